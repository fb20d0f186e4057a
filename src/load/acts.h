// The readers of the verbs that direct a body, for the table in beats.c.
#ifndef FL_LOAD_ACTS_H
#define FL_LOAD_ACTS_H

#include "load/score.h"

// "left" or "right"; -1 if it is not given.
int fl_as_arm(fl_json field, const fl_actor *actor);

bool fl_read_walk_to(fl_score_reader *reader, const fl_json *item, fl_beat *beat);
bool fl_read_jump(fl_score_reader *reader, const fl_json *item, fl_beat *beat);
bool fl_read_look(fl_score_reader *reader, const fl_json *item, fl_beat *beat);
bool fl_read_reach(fl_score_reader *reader, const fl_json *item, fl_beat *beat);
bool fl_read_gesture(fl_score_reader *reader, const fl_json *item, fl_beat *beat);
bool fl_read_emote(fl_score_reader *reader, const fl_json *item, fl_beat *beat);
bool fl_read_react(fl_score_reader *reader, const fl_json *item, fl_beat *beat);

bool fl_read_showing(fl_score_reader *reader, const fl_json *item, fl_beat *beat);
// pick-up, give and put-down.
bool fl_read_handling(fl_score_reader *reader, const fl_json *item, fl_beat *beat);
bool fl_read_cut(fl_score_reader *reader, const fl_json *item, fl_beat *beat);

#endif

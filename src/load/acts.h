// The readers of the verbs that direct a body, for the table in beats.c.
#ifndef FL_LOAD_ACTS_H
#define FL_LOAD_ACTS_H

#include "load/score.h"

bool fl_read_walk_to(fl_score_reader *reader, const fl_json *item, fl_beat *beat);
bool fl_read_jump(fl_score_reader *reader, const fl_json *item, fl_beat *beat);
bool fl_read_look(fl_score_reader *reader, const fl_json *item, fl_beat *beat);
bool fl_read_reach(fl_score_reader *reader, const fl_json *item, fl_beat *beat);
bool fl_read_gesture(fl_score_reader *reader, const fl_json *item, fl_beat *beat);
bool fl_read_emote(fl_score_reader *reader, const fl_json *item, fl_beat *beat);
bool fl_read_react(fl_score_reader *reader, const fl_json *item, fl_beat *beat);

#endif

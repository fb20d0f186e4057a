// Limits on the lengths of a file's lists, checked before any is read so that a refusal is quick.
#ifndef FL_LOAD_COUNTS_H
#define FL_LOAD_COUNTS_H

#include "load/json.h"

bool fl_score_fits(const fl_json *root);
// Marks are counted over all the sets.
bool fl_set_fits(const fl_json *root, int earlier_marks);
// A cast entry or an actor file.
bool fl_actor_fits(const fl_json *root);
// A skeleton.
bool fl_rig_fits(const fl_json *root);

#endif

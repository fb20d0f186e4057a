// What ships with footlight: stock actors, schemas and the starter score.
#ifndef FL_LOAD_STOCK_H
#define FL_LOAD_STOCK_H

#include "core/file.h"

#define FL_STOCK "stock:"

// The path of one of the shipped folders, such as "actors". It is sought where FOOTLIGHT_DATA says,
// or else from the running program: in share/footlight of its prefix, or in its checkout.
const char *fl_data_folder(fl_arena *arena, const char *name, fl_error *err);

bool fl_is_stock(const char *name);
// The path of "stock:NAME", an actor file, or of "stock:NAME/FILE" beside it. Any other name is
// returned as it is.
const char *fl_stock_path(fl_arena *arena, const char *name, fl_error *err);

#endif

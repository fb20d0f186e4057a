// Finding a name in a list, and saying what was meant when it is not there.
#ifndef FL_CORE_NAMES_H
#define FL_CORE_NAMES_H

#include "core/arena.h"

// A view of the names in an array whose items each begin with a `const char *`.
typedef struct fl_names {
    const void *items;
    int count;
    size_t stride;
} fl_names;

#define FL_NAMES(items, count) ((fl_names){(items), (count), sizeof *(items)})
#define FL_TABLE(array) FL_NAMES(array, (int)(sizeof(array) / sizeof *(array)))

const char *fl_names_at(fl_names names, int index);
// The first exact match, or -1.
int fl_names_find(fl_names names, const char *name);

// For a list that is too long to search from its start each time.
typedef struct fl_name_index {
    fl_names names;
    int *slots; // places in `names`, counting from 1
    size_t size;
} fl_name_index;

// It starts empty, and reads no name until that is added.
bool fl_name_index_init(fl_name_index *index, fl_names names, fl_arena *arena, fl_error *err);
// False if it has that name already.
bool fl_name_index_add(fl_name_index *index, int place);
// As fl_names_find. A zeroed index has no names.
int fl_name_index_find(const fl_name_index *index, const char *name);

typedef struct fl_hint {
    char text[512];
} fl_hint;

// What to add to "unknown X": `; did you mean "walk"?` if one is near, else the first few choices.
fl_hint fl_names_hint(fl_names names, const char *name);

#endif

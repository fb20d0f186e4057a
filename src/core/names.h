// Finding a name in a list, and saying what was meant when it is not there.
#ifndef FL_CORE_NAMES_H
#define FL_CORE_NAMES_H

#include <stddef.h>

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

typedef struct fl_hint {
    char text[512];
} fl_hint;

// What to add to "unknown X": `; did you mean "walk"?` if one is near, else the first few choices.
fl_hint fl_names_hint(fl_names names, const char *name);

#endif

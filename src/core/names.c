#include "core/names.h"

#include "core/random.h"
#include "core/vec.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST = 63, LISTED = 16 };

const char *fl_names_at(fl_names names, int index) {
    return *(const char *const *)((const char *)names.items + (size_t)index * names.stride);
}

int fl_names_find(fl_names names, const char *name) {
    for (int i = 0; i < names.count; i++)
        if (strcmp(fl_names_at(names, i), name) == 0)
            return i;
    return -1;
}

bool fl_name_index_init(fl_name_index *index, fl_names names, fl_arena *arena, fl_error *err) {
    const size_t size = 2 * (size_t)names.count + 1;
    *index = (fl_name_index){names, FL_NEW(arena, int, size, err), size};
    return index->slots != NULL;
}

// The slot that holds a name, or the empty one that would.
static int *slot_for(const fl_name_index *index, const char *name) {
    size_t at = fl_random_keyed((fl_random){0}, name).state % index->size;
    while (index->slots[at] && strcmp(fl_names_at(index->names, index->slots[at] - 1), name) != 0)
        at = (at + 1) % index->size;
    return &index->slots[at];
}

bool fl_name_index_add(fl_name_index *index, int place) {
    int *slot = slot_for(index, fl_names_at(index->names, place));
    if (*slot)
        return false;
    *slot = place + 1;
    return true;
}

int fl_name_index_find(const fl_name_index *index, const char *name) {
    return index->slots ? *slot_for(index, name) - 1 : -1;
}

static bool alike(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// Edits between two names, case aside; swapping two neighbours is one edit.
static int edits(const char *a, const char *b) {
    const int n = (int)strnlen(a, LONGEST), m = (int)strnlen(b, LONGEST);
    int d[LONGEST + 1][LONGEST + 1] = {{0}};
    for (int i = 0; i <= n; i++)
        for (int j = 0; j <= m; j++) {
            if (i == 0 || j == 0) {
                d[i][j] = i + j;
                continue;
            }
            d[i][j] = fl_mini(fl_mini(d[i - 1][j], d[i][j - 1]) + 1,
                              d[i - 1][j - 1] + !alike(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1]))
                d[i][j] = fl_mini(d[i][j], d[i - 2][j - 2] + 1);
        }
    return d[n][m];
}

static int nearest(fl_names names, const char *name) {
    int best = -1, fewest = 2 + (int)strnlen(name, LONGEST) / 4;
    for (int i = 0; i < names.count; i++) {
        const char *choice = fl_names_at(names, i);
        const int count = edits(name, choice);
        if (*choice && count < fewest) {
            fewest = count;
            best = i;
        }
    }
    return best;
}

fl_hint fl_names_hint(fl_names names, const char *name) {
    fl_hint hint = {"; there are none"};
    const int best = nearest(names, name);
    if (best >= 0) {
        snprintf(hint.text, sizeof hint.text, "; did you mean \"%s\"?", fl_names_at(names, best));
        return hint;
    }
    size_t used = 0;
    for (int i = 0; i < names.count; i++) {
        const char *choice = fl_names_at(names, i);
        if (!*choice) // a default, which has no name to offer
            continue;
        if (i == LISTED || used + strlen(choice) + 64 > sizeof hint.text) {
            snprintf(hint.text + used, sizeof hint.text - used, " and %d more", names.count - i);
            break;
        }
        used += (size_t)snprintf(hint.text + used, sizeof hint.text - used, "%s%s",
                                 used ? ", " : "; expected one of: ", choice);
    }
    return hint;
}

// Memory that is freed all at once.
#ifndef FL_CORE_ARENA_H
#define FL_CORE_ARENA_H

#include "core/error.h"

#include <stddef.h>

// Starts zeroed. For one thread at a time.
typedef struct fl_arena {
    struct fl_block *blocks;
} fl_arena;

// Zeroed memory for `count` items, or NULL with `err` set. A count of 0 succeeds.
void *fl_arena_calloc(fl_arena *arena, size_t count, size_t size, fl_error *err);
// The same, not zeroed, for pixels that are about to be written: on huge pages where it can be.
void *fl_arena_large(fl_arena *arena, size_t count, size_t size, fl_error *err);
void *fl_arena_copy(fl_arena *arena, const void *items, size_t count, size_t size, fl_error *err);
char *fl_arena_text(fl_arena *arena, const char *text, fl_error *err);
char *fl_arena_printf(fl_arena *arena, fl_error *err, const char *format, ...) FL_PRINTF(3, 4);

// Frees everything but the newest block, which is used again: for memory that lasts one frame.
void fl_arena_reset(fl_arena *arena);
void fl_arena_free(fl_arena *arena);

#define FL_NEW(arena, type, count, err)                                                            \
    ((type *)fl_arena_calloc(arena, (size_t)(count), sizeof(type), err))

// Appends a zeroed item to `items`, which holds `count`, and yields its address or NULL. The
// list may move, and must only ever have grown this way.
#define FL_APPEND(arena, items, count, err)                                                        \
    ((__typeof__(items))fl_arena_append(arena, (void *)&(items), &(count),                         \
                                        sizeof(__typeof__(*(items))), err))
void *fl_arena_append(fl_arena *arena, void *list, int *count, size_t size, fl_error *err);

#define FL_COUNT(array) ((int)(sizeof(array) / sizeof(__typeof__(*(array)))))

#endif

#include "core/arena.h"

#include "core/limits.h"

#include <limits.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

// Under AddressSanitizer each allocation is a block of its own, so that overruns are seen.
#ifdef __SANITIZE_ADDRESS__
enum { FIRST_BLOCK = 0, LARGEST_BLOCK = 0 };
#else
enum { FIRST_BLOCK = 1 << 14, LARGEST_BLOCK = 1 << 22 };
#endif

typedef struct fl_block {
    struct fl_block *next;
    size_t size, used;
    size_t total; // the size of this block and all the older ones
    alignas(max_align_t) unsigned char bytes[];
} fl_block;

static fl_block *add_block(fl_arena *arena, size_t needed, fl_error *err) {
    size_t size = arena->blocks ? 2 * arena->blocks->size : FIRST_BLOCK;
    if (size > LARGEST_BLOCK)
        size = LARGEST_BLOCK;
    if (size < needed)
        size = needed;
    const size_t total = size + (arena->blocks ? arena->blocks->total : 0);
    if (total >> 20 >= FL_MAX_ARENA_MIB) {
        fl_fail(err, "the input needs more than the limit of %d MiB of memory", FL_MAX_ARENA_MIB);
        return NULL;
    }
    fl_block *block = malloc(sizeof *block + size);
    if (!block)
        return NULL;
    *block = (fl_block){.next = arena->blocks, .size = size, .total = total};
    return arena->blocks = block;
}

static void *allocate(fl_arena *arena, size_t count, size_t size, fl_error *err) {
    fl_block *block = NULL;
    const size_t unit = alignof(max_align_t);
    const size_t needed = (count * size + unit - 1) / unit * unit;
    if (size == 0 || count <= SIZE_MAX / 4 / size) {
        block = arena->blocks;
        if (!block || block->size - block->used < needed)
            block = add_block(arena, needed, err);
    }
    if (!block) {
        fl_fail_memory(err);
        return NULL;
    }
    block->used += needed;
    return block->bytes + block->used - needed;
}

void *fl_arena_calloc(fl_arena *arena, size_t count, size_t size, fl_error *err) {
    void *memory = allocate(arena, count, size, err);
    return memory ? memset(memory, 0, count * size) : NULL;
}

void *fl_arena_large(fl_arena *arena, size_t count, size_t size, fl_error *err) {
    unsigned char *memory = allocate(arena, count, size, err);
#ifdef MADV_HUGEPAGE
    const size_t page = 2 << 20, before = -(uintptr_t)memory % page;
    if (memory && count * size >= before + page)
        madvise(memory + before, (count * size - before) / page * page, MADV_HUGEPAGE);
#endif
    return memory;
}

void *fl_arena_copy(fl_arena *arena, const void *items, size_t count, size_t size, fl_error *err) {
    void *memory = allocate(arena, count, size, err);
    return memory && count ? memcpy(memory, items, count * size) : memory;
}

char *fl_arena_text(fl_arena *arena, const char *text, fl_error *err) {
    return fl_arena_copy(arena, text, strlen(text) + 1, 1, err);
}

char *fl_arena_printf(fl_arena *arena, fl_error *err, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    const size_t size = length < 0 ? 1 : (size_t)length + 1;
    char *text = fl_arena_calloc(arena, size, 1, err);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, size, format, arguments);
        va_end(arguments);
    }
    return text;
}

void *fl_arena_append(fl_arena *arena, void *list, int *count, size_t size, fl_error *err) {
    if (*count >= INT_MAX / 2) {
        fl_fail_memory(err);
        return NULL;
    }
    unsigned char *items;
    memcpy((void *)&items, list, sizeof items);
    // The capacity is implied: the next power of two, and at least 4.
    const size_t used = (size_t)*count;
    if (used == 0 || (used >= 4 && (used & (used - 1)) == 0)) {
        unsigned char *larger = allocate(arena, used ? 2 * used : 4, size, err);
        if (!larger)
            return NULL;
        if (used)
            memcpy(larger, items, used * size);
        items = larger;
        memcpy(list, (void *)&items, sizeof items);
    }
    ++*count;
    return memset(items + used * size, 0, size);
}

void fl_arena_reset(fl_arena *arena) {
    if (!arena->blocks)
        return;
    fl_arena older = {arena->blocks->next};
    fl_arena_free(&older);
    arena->blocks->next = NULL;
    arena->blocks->used = 0;
    arena->blocks->total = arena->blocks->size;
}

void fl_arena_free(fl_arena *arena) {
    while (arena->blocks) {
        fl_block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
}

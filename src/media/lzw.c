#include "media/lzw.h"

#include <string.h>

enum {
    CODE_BITS = 12,
    CODES = 1 << CODE_BITS,
    SLOT_BITS = 13,
    SLOTS = 1 << SLOT_BITS,
    BLOCK = 255
};

typedef struct coder {
    FILE *file;
    int root_bits, width, next; // of an index, of a code now; the next code to define
    uint32_t waiting;
    int waiting_bits;
    uint8_t block[BLOCK];
    size_t block_size;
    // A hash table whose entries are a prefix's code, the index that follows it, and their own
    // code.
    uint32_t slots[SLOTS];
} coder;

static void end_block(coder *lzw) {
    fputc((int)lzw->block_size, lzw->file);
    (void)fwrite(lzw->block, 1, lzw->block_size, lzw->file); // the caller asks ferror
    lzw->block_size = 0;
}

static void put_bits(coder *lzw, uint32_t value, int bits) {
    lzw->waiting |= value << lzw->waiting_bits;
    for (lzw->waiting_bits += bits; lzw->waiting_bits >= 8; lzw->waiting_bits -= 8) {
        if (lzw->block_size == BLOCK)
            end_block(lzw);
        lzw->block[lzw->block_size++] = (uint8_t)lzw->waiting;
        lzw->waiting >>= 8;
    }
}

// The decoder defines a code for each that it reads, and widens when the next would not fit.
static void put_code(coder *lzw, uint32_t code) {
    put_bits(lzw, code, lzw->width);
    if (lzw->next == 1 << lzw->width && lzw->width < CODE_BITS)
        lzw->width++;
}

static void restart(coder *lzw) {
    put_bits(lzw, 1u << lzw->root_bits, lzw->width);
    memset(lzw->slots, 0, sizeof lzw->slots);
    lzw->width = lzw->root_bits + 1;
    lzw->next = (1 << lzw->root_bits) + 2;
}

static uint32_t *find_slot(coder *lzw, uint32_t key) {
    uint32_t at = key * 0x9e3779b1u >> (32 - SLOT_BITS);
    while (lzw->slots[at] && lzw->slots[at] >> CODE_BITS != key)
        at = (at + 1) % SLOTS;
    return &lzw->slots[at];
}

void fl_lzw_write(FILE *file, const uint8_t *indices, size_t count, int bits) {
    coder lzw = {.file = file, .root_bits = bits, .width = bits + 1};
    fputc(bits, file);
    restart(&lzw);
    uint32_t prefix = indices[0];
    for (size_t i = 1; i < count; i++) {
        const uint32_t key = prefix << 8 | indices[i];
        uint32_t *slot = find_slot(&lzw, key);
        if (*slot) {
            prefix = *slot % CODES;
            continue;
        }
        put_code(&lzw, prefix);
        prefix = indices[i];
        if (lzw.next < CODES)
            *slot = key << CODE_BITS | (uint32_t)lzw.next++;
        else
            restart(&lzw);
    }
    put_code(&lzw, prefix);
    put_bits(&lzw, (1u << bits) + 1, lzw.width + 7); // the end, and padding to a byte
    end_block(&lzw);
    fputc(0, file);
}

// Packing painted parts onto atlas pages.
#ifndef FL_TOOLS_PAINT_PACK_H
#define FL_TOOLS_PAINT_PACK_H

#include "part.h"

typedef struct art_region {
    const art_painted *painted;
    int page, x, y;
} art_region;

typedef struct art_packing {
    art_region *regions; // in the file's order
    int region_count;
    fl_image *pages;
    int page_count;
} art_packing;

// Packs those of `painted` whose role is ART_PART.
bool art_pack(fl_arena *arena, const art_painted *painted, int count, art_packing *out,
              fl_error *err);

#endif

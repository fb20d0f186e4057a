// Where each picture lies on its page.
#ifndef FL_RIG_ATLAS_H
#define FL_RIG_ATLAS_H

#include "core/image.h"
#include "core/vec.h"

#include <stdbool.h>

typedef struct fl_page {
    const char *name;
    const char *path;
    fl_vec2 size; // the pixels that region coordinates refer to; 0 until known
    bool premultiplied, says_alpha;
    bool is_loose;  // one picture in a file of its own, with no atlas
    fl_image image; // has no pixels unless the scene was loaded for painting
} fl_page;

typedef struct fl_region {
    const char *name;
    fl_page *page;
    fl_vec2 at;       // top left corner on the page, y down
    fl_vec2 size;     // of the kept pixels, before rotation
    fl_vec2 stripped; // pixels removed from the left and the bottom
    fl_vec2 whole;    // the size before stripping
    int turns;        // quarter turns counter-clockwise on the page
} fl_region;

typedef struct fl_atlas {
    const char *path;
    fl_page **pages;
    fl_region *regions;
    int page_count, region_count;
    bool old_style; // it spells regions as Spine did before 4.0
} fl_atlas;

// Maps a point of the unstripped image, (0, 0) top left to (1, 1), to the same measure of its page.
fl_vec2 fl_region_to_page(const fl_region *region, fl_vec2 uv);

#endif

#include "rig/atlas.h"

fl_vec2 fl_region_to_page(const fl_region *region, fl_vec2 uv) {
    const double w = region->size.x, h = region->size.y;
    const double i = uv.x * region->whole.x - region->stripped.x;
    const double j = uv.y * region->whole.y - (region->whole.y - region->stripped.y - h);
    const fl_vec2 turned[] = {{i, j}, {j, w - i}, {w - i, h - j}, {h - j, i}};
    const fl_vec2 pixel = fl_add(region->at, turned[region->turns]);
    const fl_vec2 page = region->page->size;
    return (fl_vec2){pixel.x / fmax(page.x, 1), pixel.y / fmax(page.y, 1)};
}

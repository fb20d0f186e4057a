// Drawing on the frame itself, in front of the set, with y down and square units.
#ifndef FL_STAGE_CARD_H
#define FL_STAGE_CARD_H

#include "frame/draws.h"

// A failure is recorded in `err`, for the caller to look at once when all is drawn.
typedef struct fl_card {
    fl_picture *picture;
    fl_vec2 size; // of the frame, in the card's units
    double alpha; // of all that is drawn
    const char *font;
    fl_arena *arena;
    fl_error *err;
} fl_card;

void fl_card_polygon(const fl_card *card, const fl_vec2 *points, int count, fl_color color);
void fl_card_box(const fl_card *card, fl_box box, fl_color color);
// `at`, `size` and `wrap` are in the card's units, and the font is the card's.
void fl_card_text(const fl_card *card, fl_text text);
void fl_card_image(const fl_card *card, const fl_image *image, fl_vec2 centre, double height,
                   fl_color tint);

#endif

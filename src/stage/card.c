#include "stage/card.h"

static fl_vec2 on_frame(const fl_card *card, fl_vec2 at) {
    return (fl_vec2){at.x / card->size.x, 1 - at.y / card->size.y};
}

static fl_color faded(const fl_card *card, fl_color color) {
    color.a *= card->alpha;
    return color;
}

static fl_draw *add_fixed(const fl_card *card, fl_draw_kind kind) {
    fl_draw *draw = fl_picture_add(card->picture, kind, card->arena, card->err);
    if (draw)
        draw->fixed = true;
    return draw;
}

void fl_card_polygon(const fl_card *card, const fl_vec2 *points, int count, fl_color color) {
    fl_vec2 *placed = FL_NEW(card->arena, fl_vec2, count, card->err);
    fl_draw *draw = placed ? add_fixed(card, FL_DRAW_SHAPE) : NULL;
    if (!draw)
        return;
    for (int i = 0; i < count; i++)
        placed[i] = on_frame(card, points[i]);
    draw->shape = (fl_shape){placed, count, true, .fill = faded(card, color)};
}

void fl_card_box(const fl_card *card, fl_box box, fl_color color) {
    const fl_vec2 corners[] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    fl_card_polygon(card, corners, FL_COUNT(corners), color);
}

void fl_card_text(const fl_card *card, fl_text text) {
    fl_draw *draw = text.text ? add_fixed(card, FL_DRAW_TEXT) : NULL;
    if (!draw)
        return;
    text.font = card->font;
    text.at = on_frame(card, text.at);
    text.size /= card->size.y;
    text.wrap /= card->size.x;
    text.color = faded(card, text.color);
    text.outline = faded(card, text.outline);
    text.plate = faded(card, text.plate);
    draw->text = text;
}

void fl_card_image(const fl_card *card, const fl_image *image, fl_vec2 centre, double height,
                   fl_color tint) {
    const fl_vec2 size = {height * image->width / image->height / card->size.x,
                          height / card->size.y};
    fl_draw *draw = fl_picture_add_image(card->picture, image, on_frame(card, centre), size,
                                         card->arena, card->err);
    if (!draw)
        return;
    draw->fixed = true;
    draw->mesh.light = faded(card, tint);
}

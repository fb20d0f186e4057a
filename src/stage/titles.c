// What is written over a frame: its titles, and then its caption.
#include "score/captions.h"
#include "stage/chart.h"
#include "stage/stage.h"

static bool shows_at(double from, double to, double t) {
    return t + FL_KEY_TOLERANCE >= from && t + FL_KEY_TOLERANCE < to;
}

// A title that lasts to the film's end does not fade out: the last frame is the one that stays.
static double opacity(const fl_scene *scene, const fl_title *title, double t) {
    if (!shows_at(title->from, title->to, t))
        return 0;
    if (title->fade == 0)
        return 1;
    const bool stays = title->to > fl_frame_time(scene->rate, scene->frame_count - 1);
    return fmin(fl_smooth(t - title->from, 0, title->fade),
                stays ? 1 : fl_smooth(title->to - t, 0, title->fade));
}

static void add_title(fl_card card, const fl_scene *scene, const fl_title *title) {
    const fl_vec2 at = {title->at.x * card.size.x, title->at.y};
    if (title->background.a * card.alpha >= 1)
        *card.picture = (fl_picture){title->background, .camera = card.picture->camera};
    else if (title->background.a > 0)
        fl_card_box(&card, (fl_box){{0, 0}, card.size}, title->background);
    // Centred text keeps within the nearer margin.
    const double room = fmax(2 * fmin(title->at.x, 1 - title->at.x) - 0.1, 0.3) * card.size.x;
    if (title->timeline >= 0)
        fl_draw_chart(card, scene, title);
    else if (title->image.pixels)
        fl_card_image(&card, &title->image, at, title->height, title->color);
    else
        fl_card_text(&card, (fl_text){title->text, .at = at, .anchor = {0.5, 0.5},
                                      .size = title->height, .wrap = room, .color = title->color});
}

// With its plate, it stays within the middle 90% of the frame each way.
static void add_caption(const fl_card *card, const fl_scene *scene, const char *text) {
    const double size = fl_caption_size(scene);
    fl_card_text(card,
                 (fl_text){text, .at = {card->size.x / 2, 0.93}, .anchor = {0.5, 0}, .size = size,
                           .wrap = 0.9 * card->size.x - 1.2 * size, .shrinks = true,
                           .color = {1, 0.98, 0.94, 1}, .plate = {0.04, 0.035, 0.07, 0.62}});
}

bool fl_stage_add_titles(const fl_stage *stage, fl_picture *picture, fl_arena *arena,
                         fl_error *err) {
    const fl_scene *scene = stage->scene;
    const double t = stage->frame.time;
    fl_card card = {picture, {(double)scene->width / scene->height, 1}, .arena = arena, .err = err};
    for (int i = 0; i < scene->title_count; i++) {
        card.alpha = opacity(scene, &scene->titles[i], t);
        card.font = scene->titles[i].font;
        if (card.alpha > 0)
            add_title(card, scene, &scene->titles[i]);
    }
    const fl_captions *captions = &scene->captions;
    card.alpha = 1;
    card.font = captions->font;
    const int last = FL_LAST_UP_TO(captions->list, captions->count, t + FL_KEY_TOLERANCE);
    if (captions->burn && last >= 0 &&
        shows_at(captions->list[last].from, captions->list[last].to, t))
        add_caption(&card, scene, captions->list[last].text);
    return err->status == FL_OK;
}

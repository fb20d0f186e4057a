#include "support/films.h"

bool reel_picture(void *context, int frame, fl_arena *arena, fl_picture *out, fl_error *err) {
    reel *source = context;
    assert_true(frame >= source->next);
    source->next = frame + 1;
    if (frame && frame == source->fail_at)
        return fl_fail(err, "the reel broke");
    if (frame && frame == source->cancel_at)
        source->cancelled = 1;
    *out = source->picture;
    out->camera.centre.x -= frame * source->speed;
    out->draws = fl_arena_copy(arena, out->draws, (size_t)out->draw_count, sizeof *out->draws, err);
    return out->draws != NULL;
}

static void keep_progress(void *context, int done, int total) {
    reel *source = context;
    assert_int_equal(done, source->done + 1);
    assert_true(done <= total);
    source->done = done;
}

static void keep_remark(void *context, fl_remark kind, const char *message) {
    (void)kind;
    reel *source = context;
    source->remark = format("%s", message);
}

fl_film_def reel_film(reel *source, const char *name, int frames) {
    source->next = source->done = source->cancelled = 0;
    source->log = (fl_log){keep_remark, source, 0};
    source->remark = "";
    fl_film_def def = fl_film_default_def();
    def.path = scratch(name);
    def.width = (int)(2 * source->picture.camera.centre.x);
    def.height = (int)source->picture.camera.height;
    def.last = frames - 1;
    def.transparent = source->picture.background.a < 1;
    def.source = reel_picture;
    def.context = source;
    def.progress = keep_progress;
    def.cancel = &source->cancelled;
    def.log = &source->log;
    return def;
}

decoded_film bake_and_decode(const fl_film_def *def) {
    fl_error err = {0};
    assert_done(fl_film_bake(def, &err), err);
    return decode_film(def->path);
}

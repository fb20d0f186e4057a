#include "footlight/footlight.h"

#include "bake/soundtrack.h"
#include "bake/take.h"
#include "bake/trial.h"
#include "load/load.h"
#include "load/stock.h"
#include "paint/painter.h"
#include "proof/reports.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

struct footlight_film {
    fl_arena arena;
    fl_arena scratch;      // for one call
    const fl_scene *scene; // NULL if it failed to open
    fl_stage stage;
    fl_painter *painter;
    int frame;
    fl_error err;
    locale_t plain, hosts; // numbers are read and written with a point, whatever the host's locale
};

// Begins a call. A film that failed to open keeps that failure.
static bool begin(footlight_film *film) {
    film->hosts = uselocale(film->plain);
    if (film->scene)
        film->err = (fl_error){0};
    fl_arena_free(&film->scratch);
    return film->scene != NULL;
}

static footlight_status end(const footlight_film *film) {
    uselocale(film->hosts);
    return (footlight_status)film->err.status;
}

footlight_status footlight_open(const char *path, const char *clip, footlight_film **film) {
    footlight_film *opened = *film = calloc(1, sizeof **film);
    if (!opened)
        return FOOTLIGHT_MACHINE_FAILED;
    opened->plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    begin(opened);
    const fl_load_def def = {.path = fl_stock_path(&opened->arena, path, &opened->err),
                             .clip = clip,
                             .pixels = true,
                             .sound = true};
    const fl_scene *scene = def.path ? fl_scene_load(&def, &opened->arena, &opened->err) : NULL;
    if (scene && fl_stage_open(&opened->stage, scene, &opened->err))
        opened->scene = scene;
    return end(opened);
}

void footlight_close(footlight_film *film) {
    if (!film)
        return;
    fl_painter_free(film->painter);
    fl_stage_close(&film->stage);
    fl_arena_free(&film->scratch);
    fl_arena_free(&film->arena);
    if (film->plain)
        freelocale(film->plain);
    free(film);
}

const char *footlight_message(const footlight_film *film) {
    return film ? film->err.message : "out of memory";
}

int footlight_width(const footlight_film *film) {
    return film->scene ? film->scene->width : 0;
}

int footlight_height(const footlight_film *film) {
    return film->scene ? film->scene->height : 0;
}

int footlight_frame_count(const footlight_film *film) {
    return film->scene ? film->scene->frame_count : 0;
}

double footlight_fps(const footlight_film *film) {
    return film->scene ? fl_rate_fps(film->scene->rate) : 0;
}

footlight_status footlight_seek(footlight_film *film, int frame) {
    if (!begin(film))
        return end(film);
    if (frame >= 0 && frame < film->scene->frame_count)
        film->frame = frame;
    else
        fl_fail(&film->err, "%s has frames 0 to %d", film->scene->path,
                film->scene->frame_count - 1);
    return end(film);
}

static int find(footlight_film *film, fl_names names, const char *what, const char *name) {
    const int index = fl_names_find(names, name);
    if (index < 0)
        fl_fail(&film->err, "unknown %s \"%s\"%s", what, name, fl_names_hint(names, name).text);
    return index;
}

footlight_status footlight_bone(footlight_film *film, const char *actor, const char *bone,
                                double world[6]) {
    const int who = begin(film) ? find(film, fl_actor_names(film->scene), "actor", actor) : -1;
    const int which =
        who < 0
            ? -1
            : find(film, fl_bone_names(film->scene->actors[who].figure.outfit.rig), "bone", bone);
    const fl_frame *frame =
        which < 0 ? NULL : fl_stage_frame(&film->stage, film->frame, &film->err);
    if (frame)
        fl_affine_numbers(&frame->actors[who].pose->world[which], world);
    return end(film);
}

footlight_status footlight_paint(footlight_film *film, uint32_t *pixels) {
    if (begin(film) && !film->painter)
        film->painter = fl_painter_new(film->scene->width, film->scene->height, NULL, &film->err);
    fl_take take = {.stage = &film->stage};
    fl_picture picture;
    fl_image image;
    if (film->painter &&
        fl_take_picture(&take, film->frame, &film->scratch, &picture, &film->err) &&
        fl_painter_paint(film->painter, &picture, &image, &film->err))
        memcpy(pixels, image.pixels, (size_t)image.width * (size_t)image.height * sizeof *pixels);
    return end(film);
}

footlight_status footlight_render(footlight_film *film, const char *path) {
    if (!begin(film))
        return end(film);
    fl_take take = {.stage = &film->stage};
    fl_film_def def = fl_take_film(film->scene, &take, path);
    if (fl_scene_spares(film->scene, path, &film->err) &&
        fl_gather_soundtrack(&film->stage, film->scene->frame_count, &def.sound, &film->scratch,
                             &film->err))
        fl_film_bake(&def, &film->err);
    return end(film);
}

footlight_status footlight_check(footlight_film *film, const char *folder) {
    if (!begin(film))
        return end(film);
    const char *path = film->scene->path;
    const fl_proving how = {.base = fl_path_folder(&film->scratch, path, &film->err),
                            .bare_rate = FL_BARE_RATE,
                            .levels = folder != NULL,
                            .trace = folder && fl_scene_needs_pixels(film->scene)};
    fl_subject subject = {.label = fl_path_name(path), .path = path};
    const fl_report report = {.subjects = &subject, .count = 1};
    if (!how.base ||
        (folder &&
         !fl_proof_spares(folder, film->scene->inputs, film->scene->input_count, &film->err)) ||
        !fl_prove(film->scene, &film->stage, &how, &subject, &film->scratch, &film->err) ||
        (folder && !fl_write_proof(&report, folder, &film->err)))
        return end(film);
    for (fl_row_cursor at = {0}; fl_report_next(&report, &at);)
        if (at.row->fails)
            fl_error_set(&film->err, FL_FAILED_CHECK, "%s: %s", at.row->id,
                         fl_describe_row(at.row).text);
    return end(film);
}

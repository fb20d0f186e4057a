#include "support/readers.h"

#include "bake/soundtrack.h"
#include "bake/take.h"
#include "bake/trial.h"
#include "load/load.h"
#include "paint/painter.h"
#include "proof/reports.h"
#include "puppetry/leap.h"
#include "puppetry/message.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A longer film is only loaded, so that runs stay quick.
enum { WIDTH = 32, HEIGHT = 24, FPS = 3, LONGEST = 10 };

// Inputs are written to "input" in a scratch folder of links to the files beside the seeds.
static char folder[PATH_MAX / 2];
static fl_arena memory;
static fl_listing links;

static void insist(bool condition, const char *what) {
    if (condition)
        return;
    fprintf(stderr, "readers: %s\n", what);
    abort();
}

static const char *add_to_folder(const char *name) {
    fl_error err = {0};
    const char *path = fl_arena_printf(&memory, &err, "%s/%s", folder, name);
    insist(fl_listing_add(&memory, &links, path, &err), err.message);
    return path;
}

static void remove_folder(void) {
    for (int i = 0; i < links.count; i++)
        unlink(links.names[i]);
    rmdir(folder);
    fl_arena_free(&memory);
}

static void make_folder(void) {
    const char *parent = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/footlight-fuzz-XXXXXX", parent ? parent : "/tmp");
    insist(mkdtemp(folder) && atexit(remove_folder) == 0, "cannot make a scratch folder");
    add_to_folder("input");
    const fl_listing files = reader_seeds(&(reader){.name = "beside"}, &memory);
    for (int i = 0; i < files.count; i++) {
        char real[PATH_MAX];
        insist(realpath(files.names[i], real) &&
                   symlink(real, add_to_folder(fl_path_name(real))) == 0,
               "cannot make a link");
    }
}

static const char *save(fl_bytes input) {
    if (!folder[0])
        make_folder();
    // Some file systems flush a file that is written over.
    unlink(links.names[0]);
    FILE *file = fopen(links.names[0], "wb");
    insist(file && fwrite(input.data, 1, input.size, file) == input.size && fclose(file) == 0,
           "cannot save the input");
    return links.names[0];
}

static bool prove(fl_stage *stage, fl_arena *arena, fl_error *err) {
    const fl_proving how = {
        .base = folder, .bare_rate = {FPS, 1}, .bare_duration = 1, .every_clip = true};
    fl_subject subject = {.label = "input", .path = "input"};
    const fl_report report = {.subjects = &subject, .count = 1};
    fl_proof_texts texts;
    if (!fl_prove(stage->scene, stage, &how, &subject, arena, err) ||
        !fl_print_proof(&report, &texts, arena, err))
        return false;
    for (fl_row_cursor at = {0}; fl_report_next(&report, &at);)
        fl_describe_row(at.row);
    return true;
}

static bool paint(fl_stage *stage, fl_arena *arena, fl_error *err) {
    fl_painter *painter = fl_painter_new(WIDTH, HEIGHT, NULL, err);
    fl_take take = {.stage = stage};
    const int count = stage->scene->frame_count;
    bool ok = painter != NULL;
    for (int frame = count / 3; ok && frame < count; frame += count / 2 + 1) {
        fl_picture picture;
        fl_image image;
        ok = fl_take_picture(&take, frame, arena, &picture, err) &&
             fl_painter_paint(painter, &picture, &image, err);
    }
    fl_painter_free(painter);
    return ok;
}

static bool hear(fl_stage *stage, fl_arena *arena, fl_error *err) {
    fl_soundtrack track;
    if (!fl_gather_soundtrack(stage, stage->scene->frame_count, &track, arena, err))
        return false;
    if (track.count == 0)
        return true;
    fl_sample samples[256];
    fl_sample *const buses[FL_BUS_COUNT + 1] = {[FL_BUS_COUNT] = samples};
    fl_mixdown *mix = fl_mixdown_new(&track, 0, err);
    const bool ok = mix && fl_mixdown_read(mix, buses, FL_COUNT(samples), err);
    fl_mixdown_free(mix);
    return ok;
}

static bool perform(fl_load_def def, bool shallow, fl_error *err) {
    def.pixels = def.sound = def.choose_clip = true;
    def.width = WIDTH;
    def.height = HEIGHT;
    def.rate = (fl_rate){FPS, 1};
    fl_arena arena = {0};
    fl_stage stage = {0};
    const fl_scene *scene = fl_scene_load(&def, &arena, err);
    const bool ok = scene && (shallow || fl_scene_duration(scene) > LONGEST ||
                              (fl_stage_open(&stage, scene, err) && prove(&stage, &arena, err) &&
                               paint(&stage, &arena, err) && hear(&stage, &arena, err)));
    fl_stage_close(&stage);
    fl_arena_free(&arena);
    return ok;
}

// Loads a score from beside the seeds, which names the input.
static bool perform_within(const char *score, fl_bytes input, bool shallow, fl_error *err) {
    char path[PATH_MAX];
    save(input);
    snprintf(path, sizeof path, "%s/%s", folder, score);
    return perform((fl_load_def){.path = path}, shallow, err);
}

static bool read_score(fl_bytes input, bool shallow, fl_error *err) {
    return perform((fl_load_def){.path = save(input)}, shallow, err);
}

static bool read_skeleton(fl_bytes input, bool shallow, fl_error *err) {
    char atlas[PATH_MAX];
    const char *path = save(input);
    snprintf(atlas, sizeof atlas, "%s/figure.atlas", folder);
    return perform((fl_load_def){.path = path, .atlas = atlas, .skip_missing = true}, shallow, err);
}

static bool read_atlas(fl_bytes input, bool shallow, fl_error *err) {
    return perform_within("with-atlas.json", input, shallow, err);
}

static bool read_log(fl_bytes input, bool shallow, fl_error *err) {
    return perform_within("with-take.json", input, shallow, err);
}

// What is written must read back the same, and whatever it poses is taken in.
static void use_message(json_t *value, bool shallow, fl_error *err) {
    fl_leap_stream stream = {0};
    fl_error unsent = {0};
    if (!shallow && fl_leap_send(&stream, "pump", json_incref(value), &unsent)) {
        json_t *copy = fl_leap_next(&stream, &unsent);
        insist(!copy || json_equal(json_object_get(copy, "data"), value),
               "LLSD reads back changed");
        json_decref(copy);
    }
    fl_leap_free(&stream);
    fl_arena arena = {0};
    fl_capture *capture = FL_NEW(&arena, fl_capture, 1, err);
    if (capture && fl_capture_add(capture, 0, json_object_get(value, "data"), &arena, err))
        fl_capture_finish(capture, false, &arena, err);
    json_decref(capture ? capture->unknown : NULL);
    fl_arena_free(&arena);
    json_decref(value);
}

// One value, or after a digit a stream of LEAP frames.
static bool read_llsd(fl_bytes input, bool shallow, fl_error *err) {
    fl_leap_stream stream = {0};
    json_t *value;
    if (input.size < 2 || input.data[0] < '1' || input.data[0] > '9') {
        if ((value = fl_llsd_parse(input.data, input.size, err)))
            use_message(value, shallow, err);
    } else if (fl_leap_feed(&stream, input.data, input.size, err)) {
        while (!err->status && (value = fl_leap_next(&stream, err)))
            use_message(value, shallow, err);
    }
    fl_leap_free(&stream);
    return !err->status;
}

const reader readers[READER_COUNT] = {
    {"score", true, read_score}, {"skeleton", true, read_skeleton}, {"atlas", false, read_atlas},
    {"llsd", false, read_llsd},  {"log", false, read_log},
};

fl_listing reader_seeds(const reader *of, fl_arena *arena) {
    fl_error err = {0};
    fl_listing seeds = {0};
    const char *path = fl_arena_printf(arena, &err, READER_SEEDS "/%s", of->name);
    insist(path && fl_folder_walk(arena, path, &seeds, &err) && seeds.count > 0,
           "no seeds in " READER_SEEDS);
    return seeds;
}

fl_status reader_try(const reader *with, fl_bytes input, bool shallow) {
    fl_error err = {0};
    const bool ok = with->read(input, shallow, &err);
    insist(ok || (err.status != FL_OK && err.message[0]), "a failure has no message");
    insist(!ok || err.status == FL_OK, err.message);
    return err.status;
}

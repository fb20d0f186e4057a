// The calling thread takes pictures from the source, deals them to the lanes in turn, and hands
// the painted frames to the encoder in order. The encoder has threads of its own, so even a single
// lane, which paints on the calling thread, overlaps with it.
#include "bake/film.h"

#include "bake/feed.h"
#include "bake/lane.h"

#include <stdlib.h>

enum { MOST_THREADS = 64 };

typedef struct crew {
    fl_textures *textures;
    fl_lane *lanes;
    int count;
    double posing, painting; // seconds of CPU
} crew;

fl_film_def fl_film_default_def(void) {
    return (fl_film_def){
        .width = 1920, .height = 1080, .rate = {30, 1}, .preset = "veryfast", .crf = 20};
}

static int frame_count(const fl_film_def *def) {
    return def->first < 0 || def->last < def->first ? 0 : def->last - def->first + 1;
}

static fl_video_def video_def(const fl_film_def *def) {
    return (fl_video_def){.path = def->path,
                          .width = def->width,
                          .height = def->height,
                          .rate = def->rate,
                          .first = def->first,
                          .count = frame_count(def),
                          .transparent = def->transparent,
                          .preset = def->preset,
                          .crf = def->crf,
                          .threads = fl_mini(def->threads, MOST_THREADS),
                          .subtitles = def->subtitles,
                          .subtitle_count = def->subtitle_count,
                          .parcel = def->parcel,
                          .log = def->log};
}

bool fl_film_check(const fl_film_def *def, fl_error *err) {
    const fl_video_def video = video_def(def);
    return fl_video_check(&video, err);
}

static bool hire(crew *team, const fl_film_def *def, fl_video *video, fl_error *err) {
    const int wanted = def->threads ? def->threads : fl_video_needs_of(video).painters;
    const int count = fl_maxi(fl_mini(wanted, fl_mini(frame_count(def), MOST_THREADS)), 1);
    team->textures = fl_textures_new(err);
    team->lanes = calloc((size_t)count, sizeof *team->lanes);
    if (!team->textures || !team->lanes)
        return fl_fail_memory(err);
    team->count = count;
    for (int i = 0; i < count; i++)
        if (!fl_lane_open(&team->lanes[i], video, def->width, def->height, team->textures,
                          count > 1, err))
            return false;
    return true;
}

static void dismiss(crew *team) {
    for (int i = 0; i < team->count; i++) {
        fl_lane_close(&team->lanes[i]);
        team->painting += team->lanes[i].seconds;
    }
    free(team->lanes);
    fl_textures_free(team->textures);
}

static bool start_frame(const fl_film_def *def, crew *team, int index, fl_error *err) {
    fl_lane *lane = &team->lanes[index % team->count];
    const double began = fl_thread_seconds();
    fl_arena_reset(&lane->arena);
    lane->picture = (fl_picture){0};
    lane->index = index;
    if (!def->source(def->context, def->first + index, &lane->arena, &lane->picture, err))
        return false;
    team->posing += fl_thread_seconds() - began;
    fl_lane_start(lane);
    return true;
}

static bool run(const fl_film_def *def, crew *team, fl_error *err) {
    const int total = frame_count(def);
    for (int started = 0, done = 0; done < total; done++) {
        for (; started < fl_mini(done + team->count, total); started++)
            if (!start_frame(def, team, started, err))
                return false;
        if (!fl_lane_finish(&team->lanes[done % team->count], err))
            return false;
        if (def->progress)
            def->progress(def->context, done + 1, total);
        if (!fl_film_is_wanted(def, err))
            return false;
    }
    return true;
}

static void add_stats(fl_film_stats *stats, const crew *team, const fl_feed *feed, double whole) {
    stats->pose += team->posing;
    stats->paint += team->painting;
    stats->mix += feed->seconds;
    stats->encode += fmax(whole - team->posing - team->painting - feed->seconds, 0);
}

bool fl_film_bake(const fl_film_def *def, fl_error *err) {
    const double began = fl_process_seconds();
    fl_feed feed = {.def = def};
    fl_video_def settings = video_def(def);
    if (def->sound.count)
        settings.sound = (fl_sound_feed){fl_feed_read, &feed};
    fl_video *video = fl_video_open(&settings, err);
    crew team = {0};
    bool ok = video && hire(&team, def, video, err) && run(def, &team, err);
    dismiss(&team);
    ok = ok && fl_feed_finish(&feed, err) && (!def->conclude || def->conclude(def->context, err)) &&
         fl_video_finish(video, err);
    fl_video_free(video);
    fl_feed_close(&feed);
    if (def->stats)
        add_stats(def->stats, &team, &feed, fl_process_seconds() - began);
    return ok;
}

#include "score/scene.h"

#include <string.h>

const char *const fl_feet_names[] = {"step", "lock", "clip"};

// Extends `actions` and `loops` to the ends of an actor's takes and entries of each kind.
static void measure_plays(const fl_actor *actor, double *actions, double *loops) {
    for (int i = 0; i < actor->take_count; i++) {
        double *latest = actor->takes[i].loop ? loops : actions;
        *latest = fmax(*latest, actor->takes[i].t + actor->takes[i].length);
    }
    for (int i = 0; i < actor->play_count; i++) {
        const fl_entry *entry = &actor->plays[i].entry;
        const fl_entry *next = i + 1 < actor->play_count ? &actor->plays[i + 1].entry : NULL;
        double end = entry->t + entry->mix;
        if (entry->clip && entry->speed > 0)
            end = fmax(end, entry->t + entry->clip->duration / entry->speed);
        if (next && next->track == entry->track)
            end = fmin(end, next->t + next->mix);
        double *latest = entry->loop && entry->clip ? loops : actions;
        *latest = fmax(*latest, end);
    }
}

int fl_mark_in(const fl_scene *scene, int mark, const fl_set *set) {
    for (int i = mark; i < scene->mark_count; i++)
        if (scene->marks[i].set == set->index &&
            strcmp(scene->marks[i].name, scene->marks[mark].name) == 0)
            return i;
    return -1;
}

const fl_hold *fl_hold_at(const fl_actor *prop, double t) {
    const int index = FL_LAST_UP_TO(prop->direction.holds, prop->direction.hold_count, t + 1e-6);
    return index < 0 ? NULL : &prop->direction.holds[index];
}

static double own_presence(const fl_actor *actor, double t) {
    const fl_directions *direction = &actor->direction;
    const int index = FL_LAST_UP_TO(direction->showings, direction->showing_count, t + 1e-6);
    if (index < 0)
        return !actor->hidden;
    const fl_showing *showing = &direction->showings[index];
    return fl_lerp(showing->from, showing->shown,
                   fl_ramp(t + 1e-6, showing->t, showing->t + showing->fade));
}

double fl_presence(const fl_scene *scene, int actor, double t) {
    const fl_hold *hold = fl_hold_at(&scene->actors[actor], t);
    const double own = own_presence(&scene->actors[actor], t);
    return hold && hold->holder >= 0 ? fmin(own, own_presence(&scene->actors[hold->holder], t))
                                     : own;
}

fl_vec3 fl_scene_locate(const fl_scene *scene, fl_target target, double t) {
    fl_vec3 at = target.at;
    if (target.kind == FL_TARGET_MARK) {
        const int own = fl_mark_in(scene, target.index, fl_set_at(scene, t));
        const fl_mark *mark = &scene->marks[own < 0 ? target.index : own];
        at = fl_add3(at, mark->path.count ? fl_path_at(&mark->path, t) : mark->at);
    }
    at.y = isnan(at.y) ? fl_ground_at(fl_ground_of(scene, t), at.x) : at.y;
    return at;
}

bool fl_scene_needs_pixels(const fl_scene *scene) {
    for (int i = 0; i < scene->output_rule_count; i++)
        if (scene->output_rules[i].check != FL_CHECK_LEVEL)
            return true;
    return false;
}

// Some beats take no time, but what they start does; and a cue needs a frame to be seen on.
static double last_of(const fl_scene *scene, const fl_beat *beat) {
    const double settles = 1;
    if (beat->verb == FL_VERB_SAY || beat->verb == FL_VERB_GESTURE || beat->verb == FL_VERB_REACT ||
        beat->verb == FL_VERB_HIDE)
        return beat->end;
    if (beat->verb == FL_VERB_EMOTE)
        return beat->end + (isnan(beat->act.over) ? 2 * settles : beat->act.over);
    return beat->end +
           (beat->end > beat->start ? fmax(settles / 2, fl_frame_time(scene->rate, 1)) : settles);
}

// The same for beats, sounds and titles. Rounding to whole frames must not cut a sound short.
// Music is like a loop: it ends with the film.
static void measure_words_and_sounds(const fl_scene *scene, double *actions, double *loops) {
    const double fps = fl_rate_fps(scene->rate);
    double heard = 0;
    for (int i = 0; i < scene->beat_count; i++)
        if (scene->beats[i].verb != FL_VERB_PLAY)
            heard = fmax(heard, last_of(scene, &scene->beats[i]));
    for (int i = 0; i < scene->sound_count; i++) {
        const fl_sound *sound = &scene->sounds[i];
        if (!sound->loop && sound->bus == FL_BUS_MUSIC)
            *loops = fmax(*loops, fl_sound_end(sound));
        else if (!sound->loop)
            heard = fmax(heard, fl_sound_end(sound));
        else if (isfinite(sound->source.length))
            *loops = fmax(*loops, sound->t + sound->source.length);
    }
    *actions = fmax(*actions, ceil(heard * fps - 1e-6) / fps);
    for (int i = 0; i < scene->title_count; i++) {
        const fl_title *title = &scene->titles[i];
        // One that stays to the end is given time to be read, unless it is there throughout.
        const double open_end = title->from > 0 ? title->from + title->fade + 2 : 0;
        *actions = fmax(*actions, isfinite(title->to) ? title->to : open_end);
    }
}

double fl_scene_natural_duration(const fl_scene *scene) {
    double actions = scene->camera_count ? scene->camera[scene->camera_count - 1].when.t : 0;
    double loops = 0;
    for (int i = 0; i < scene->actor_count; i++) {
        const fl_actor *actor = &scene->actors[i];
        measure_plays(actor, &actions, &loops);
        actions = fmax(actions, actor->path.keys[actor->path.count - 1].when.t);
    }
    measure_words_and_sounds(scene, &actions, &loops);
    return actions > 0 ? actions : loops;
}

bool fl_scene_set_duration(fl_scene *scene, double duration, fl_error *err) {
    if (!(duration <= FL_MAX_SECONDS))
        return fl_fail(err, "%s: would last %g s, and the limit is %d s", scene->path, duration,
                       FL_MAX_SECONDS);
    int legged = 0;
    for (int i = 0; i < scene->actor_count; i++)
        legged += scene->actors[i].figure.roles.leg_count > 0;
    if (legged * duration > FL_MAX_LEGGED_SECONDS)
        return fl_fail(err, "%s: has %d actors with legs for %g s, and the limit is %d s in all",
                       scene->path, legged, duration, FL_MAX_LEGGED_SECONDS);
    scene->frame_count = fl_maxi((int)lround(duration * fl_rate_fps(scene->rate)), 1);
    return scene->frame_count <= FL_MAX_FRAMES ||
           fl_fail(err, "%s: would have %d frames, and the limit is %d", scene->path,
                   scene->frame_count, FL_MAX_FRAMES);
}

// Exports round a clip's length to four decimals. Over many loops that error would add up, and move
// stepped keys to other frames, so a clip that is whole frames long repeats after exactly those.
static double whole_frames(double duration, double frame) {
    const double whole = frame * round(duration / frame);
    return fabs(whole - duration) <= FL_KEY_TOLERANCE ? whole : duration;
}

bool fl_scene_spares(const fl_scene *scene, const char *path, fl_error *err) {
    for (int i = 0; i < scene->input_count; i++)
        if (!fl_output_spares(path, scene->inputs[i].path, err))
            return false;
    return true;
}

bool fl_scene_play(fl_scene *scene, const fl_clip *clip, fl_playback playback, fl_arena *arena,
                   fl_error *err) {
    fl_actor *actor = &scene->actors[0];
    const double speed = playback.speed > 0 ? playback.speed : 1;
    actor->play_count = clip != NULL;
    actor->plays = FL_NEW(arena, fl_play, 1, err);
    if (!actor->plays)
        return false;
    const double period = clip ? whole_frames(clip->duration, speed / fl_rate_fps(scene->rate)) : 0;
    *actor->plays = (fl_play){
        .entry = {.clip = clip, .loop = true, .speed = speed, .alpha = 1, .period = period},
        .feet = FL_FEET_UNSAID};
    const double natural = fl_maxi(playback.loops, 1) * period / speed;
    return fl_scene_set_duration(scene, playback.duration > 0 ? playback.duration : natural, err);
}

// A score, loaded: everything that a film is made from. Read-only while it is staged.
#ifndef FL_SCORE_SCENE_H
#define FL_SCORE_SCENE_H

#include "creature/plan.h"
#include "frame/frame.h"
#include "frame/invariant.h"
#include "gait/cycle.h"
#include "gait/gait.h"
#include "gait/path.h"
#include "media/subtitle.h"
#include "puppetry/performance.h"
#include "score/beat.h"

// The sound that an actor makes at an event.
typedef struct fl_foley {
    const char *event;
    fl_sound sound; // as if the event fell at 0
} fl_foley;

typedef struct fl_actor {
    fl_figure figure;
    const fl_library *library;
    const fl_atlas *atlas; // or NULL
    fl_indices skins;
    fl_vec2 scale; // x is negative when flipped
    double facing; // 1 if the art faces +x, else -1
    double order;
    bool shadow;
    fl_play *plays; // by track, then by time
    int play_count;
    fl_path path;           // one key if it stands still
    bool clips_travel;      // "path": "clip"; the path is only where it starts
    const char *path_where; // for errors
    fl_feet feet;
    fl_gait_def gait;
    fl_voice voice;
    fl_foley *foley;
    int foley_count;
    const fl_creature *creature; // or NULL for a rig
    fl_rig_dangly *danglies;
    int dangly_count;
    // For taking direction.
    bool acts;  // it breathes, looks and listens
    bool solid; // it is not flat: it turns through every heading, and minds `face` itself
    fl_build build;
    double walk_speed; // or 0 for one that suits its legs
    fl_mood mood;      // at first
    fl_directions direction;
    fl_performance *takes; // by time
    int take_count;
} fl_actor;

typedef struct fl_layer {
    fl_image image;
    fl_vec2 at, size; // its centre and extent
    double parallax, order;
} fl_layer;

typedef struct fl_mark {
    const char *name;
    fl_vec3 at;
    fl_path path; // of one that moves; its y is from the origin, not from the ground
} fl_mark;

typedef struct fl_set {
    fl_color background;
    fl_image backdrop; // has no pixels if there is none
    fl_layer *layers;
    fl_mark *marks;
    int layer_count, mark_count;
    fl_ground ground;
    fl_color ground_color; // transparent unless given
} fl_set;

// Degrees.
#define FL_USUAL_PITCH 20.0

// A field that no key up to this one has given is NAN, and comes from the automatic framing.
typedef struct fl_camera_key {
    fl_moment when;
    double x, y, height, pitch;
    int follow; // an actor, or -1
} fl_camera_key;

// Text, an image or the chart of an actor's timeline, over the picture.
typedef struct fl_title {
    double from, to, fade;   // seconds; `to` is infinite if it stays to the end
    const char *text, *font; // either may be NULL
    fl_image image;          // has no pixels if there is none
    int timeline;            // an actor, or -1
    fl_vec2 at;              // its centre, in shares of the frame from the top left
    double height;           // of the image or the text's em, as a share of the frame's
    fl_color color;
    fl_color background; // covers the frame
} fl_title;

typedef struct fl_captions {
    fl_subtitle *list;
    int count;
    bool burn;
    const char *font; // or NULL
} fl_captions;

typedef struct fl_scene {
    const char *path;
    int width, height;
    fl_rate rate;
    int frame_count;
    uint64_t seed;
    fl_set set;
    fl_camera_key *camera;
    fl_actor *actors;
    fl_invariant *invariants; // in rising precedence
    fl_output_rule *output_rules;
    fl_input *inputs;
    fl_beat *beats; // in file order
    fl_sound *sounds;
    fl_title *titles;
    fl_captions captions;
    int output_rule_count, beat_count, sound_count, title_count;
    int camera_count, actor_count, invariant_count, input_count;
    bool skip_missing; // leave out attachments whose art is missing, rather than fail
    // A skeleton or actor file with no score: one actor and at most one clip.
    bool bare;
    double warm_up; // seconds of a bare loop to play before frame 0; NAN to decide from the clip
} fl_scene;

static inline double fl_scene_duration(const fl_scene *scene) {
    return fl_frame_time(scene->rate, scene->frame_count);
}

static inline fl_names fl_actor_names(const fl_scene *scene) {
    return FL_NAMES(scene->actors, scene->actor_count);
}

static inline fl_names fl_beat_ids(const fl_scene *scene) {
    return FL_NAMES(scene->beats, scene->beat_count);
}

static inline fl_feet fl_feet_of(const fl_actor *actor, const fl_play *play) {
    return play->feet == FL_FEET_UNSAID ? actor->feet : play->feet;
}

static inline fl_cycle_job fl_actor_cycle_job(const fl_actor *actor, const fl_clip *clip) {
    const fl_figure *figure = &actor->figure;
    return (fl_cycle_job){&figure->outfit, actor->library, &figure->roles,
                          figure->height / actor->scale.y, clip};
}

static inline const fl_ground *fl_ground_of(const fl_scene *scene, double t) {
    (void)t;
    return &scene->set.ground;
}

// Where a point or a mark is at a time.
fl_vec3 fl_scene_locate(const fl_scene *scene, fl_target target, double t);
// Whether an invariant is measured on painted pixels.
bool fl_scene_needs_pixels(const fl_scene *scene);
// When the last action ends. Loops count only if there is nothing else, and then once.
double fl_scene_natural_duration(const fl_scene *scene);
// Sets the frame count, which is at least 1. Fails past FL_MAX_SECONDS.
bool fl_scene_set_duration(fl_scene *scene, double duration, fl_error *err);

// Fails if writing to `path` would overwrite one of the scene's inputs.
bool fl_scene_spares(const fl_scene *scene, const char *path, fl_error *err);

// How a bare clip is played. Zeroed, it loops once at its own speed.
typedef struct fl_playback {
    int loops;
    double speed, duration;
} fl_playback;

// Makes a bare scene play one clip, or with NULL show the setup pose.
bool fl_scene_play(fl_scene *scene, const fl_clip *clip, fl_playback playback, fl_arena *arena,
                   fl_error *err);

#endif

// A score, loaded: everything that a film is made from. Read-only while it is staged.
#ifndef FL_SCORE_SCENE_H
#define FL_SCORE_SCENE_H

#include "core/search.h"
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

// The light that a prop adds to all that is round it.
typedef struct fl_glow {
    fl_color color;
    double radius; // in world units; 0 for none
} fl_glow;

// What an actor that is only an image adds.
typedef struct fl_prop {
    bool is_prop;
    fl_vec2 grip; // from the middle of its base, in world units
    bool swings;
    int holder, arm; // at first; the holder is -1 if it stands
    fl_glow glow;
} fl_prop;

typedef struct fl_actor {
    fl_figure figure;
    const fl_library *library;
    const fl_atlas *atlas;       // or NULL
    const fl_creature *creature; // or NULL for a rig
    fl_indices skins;
    fl_vec2 scale; // x is negative when flipped
    double facing; // 1 if the art faces +x, else -1
    double order;
    fl_play *plays;        // by track, then by time
    fl_performance *takes; // by time
    fl_rig_dangly *danglies;
    fl_foley *foley;
    int play_count, take_count, dangly_count, foley_count;
    fl_path path;           // one key if it stands still
    const char *path_where; // for errors
    fl_gait_def gait;
    double walk_speed; // or 0 for one that suits its legs
    fl_voice voice;
    fl_prop prop;
    fl_build build;
    fl_mood mood; // at first
    fl_directions direction;
    fl_feet feet;
    bool clips_travel; // "path": "clip"; the path is only where it starts
    bool shadow;
    bool hidden; // at first
    bool acts;   // it breathes, looks and listens
    bool solid;  // it is not flat: it turns through every heading, and minds `face` itself
} fl_actor;

typedef struct fl_layer {
    fl_image image;
    fl_vec2 at, size; // its centre and extent
    double parallax, order;
} fl_layer;

typedef struct fl_mark {
    const char *name;
    int set;
    bool moves;
    fl_vec3 at;
    fl_path path; // of one that moves; its y is from the origin, not from the ground
} fl_mark;

typedef struct fl_set {
    const char *name; // empty unless it is one of several
    int index;
    fl_box bounds; // that framing keeps within; empty if there are none
    fl_color background;
    fl_image backdrop; // has no pixels if there is none
    fl_layer *layers;
    int layer_count;
    fl_ground ground;
    fl_color ground_color; // transparent unless given
} fl_set;

// Degrees.
#define FL_USUAL_PITCH 20.0

typedef enum fl_shot_size { FL_SHOT_WIDE, FL_SHOT_MEDIUM, FL_SHOT_CLOSE } fl_shot_size;

// A field that no key up to this one has given is NAN, and comes from the automatic framing.
typedef struct fl_camera_key {
    fl_moment when;
    double x, y, height, pitch;
    int follow;        // an actor, or -1
    fl_indices framed; // the actors of a shot
    fl_shot_size shot;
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
    fl_set set; // the one that it opens in
    fl_set *sets;
    fl_mark *marks; // of every set; two sets may each have one of the same name
    fl_cut *cuts;   // in time order
    int set_count, mark_count, cut_count;
    double begins; // of a scene that is one shot of a film: when it is cut to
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

// Seconds for which a shot's cast has been under way before it is cut to.
#define FL_RUN_UP 1.5

// The tick from which a scene is planned and simulated.
static inline int fl_first_tick(const fl_scene *scene) {
    return fl_maxi(fl_ticks(scene->begins - FL_RUN_UP), 0);
}

static inline fl_names fl_actor_names(const fl_scene *scene) {
    return FL_NAMES(scene->actors, scene->actor_count);
}

static inline fl_feet fl_feet_of(const fl_actor *actor, const fl_play *play) {
    return play->feet == FL_FEET_UNSAID ? actor->feet : play->feet;
}

static inline fl_cycle_job fl_actor_cycle_job(const fl_actor *actor, const fl_clip *clip) {
    const fl_figure *figure = &actor->figure;
    return (fl_cycle_job){&figure->outfit, actor->library, &figure->roles,
                          figure->height / actor->scale.y, clip};
}

static inline fl_names fl_set_names(const fl_scene *scene) {
    return FL_NAMES(scene->sets, scene->set_count);
}

static inline fl_names fl_mark_names(const fl_scene *scene) {
    return FL_NAMES(scene->marks, scene->mark_count);
}

// How many cuts have come by `t`.
static inline int fl_shot_at(const fl_scene *scene, double t) {
    return FL_LAST_UP_TO(scene->cuts, scene->cut_count, t + 1e-6) + 1;
}

static inline const fl_set *fl_set_at(const fl_scene *scene, double t) {
    const int shot = fl_shot_at(scene, t);
    return shot ? &scene->sets[scene->cuts[shot - 1].set] : &scene->set;
}

static inline const fl_ground *fl_ground_of(const fl_scene *scene, double t) {
    return &fl_set_at(scene, t)->ground;
}

// The mark in `set` that has the name of another, or -1.
int fl_mark_in(const fl_scene *scene, int mark, const fl_set *set);
// Who holds a prop at a time, or where it stands; NULL if it is as its cast entry has it.
const fl_hold *fl_hold_at(const fl_actor *prop, double t);
// From 0 to 1: how far an actor shows. A prop shows no more than whoever holds it.
double fl_presence(const fl_scene *scene, int actor, double t);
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

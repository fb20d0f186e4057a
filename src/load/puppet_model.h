// What the steps that build a puppet share. Everything here has y up, and angles in radians.
#ifndef FL_LOAD_PUPPET_MODEL_H
#define FL_LOAD_PUPPET_MODEL_H

#include "load/json.h"
#include "rig/atlas.h"
#include "rig/roles.h"

// The body plan, parents first.
typedef enum fl_part_kind {
    FL_PART_PELVIS,
    FL_PART_TORSO,
    FL_PART_NECK,
    FL_PART_HEAD,
    FL_PART_UPPER_ARM,
    FL_PART_FOREARM,
    FL_PART_HAND,
    FL_PART_THIGH,
    FL_PART_SHIN,
    FL_PART_FOOT,
    FL_PART_EYE,
    FL_PART_PUPIL,
    FL_PART_LID,
    FL_PART_BROW,
    FL_PART_NOSE,
    FL_PART_MOUTH,
    FL_PART_JAW,
    FL_PART_EXTRA,
} fl_part_kind;

// The right side is near, and on the left of the screen. A single part has only that one.
enum { FL_NEAR, FL_FAR };
// The setup pose, and the middle of the turn.
enum { FL_AT_EASE, FL_FRONTAL };
// The share of the turn at which the front drawings show, until as much of it is left.
#define FL_FRONT_FROM 0.3
// By then the side drawings have faded from over them.
#define FL_FADED_BY 0.44

// Its points are measured from its pivot, but for `origin`.
typedef struct fl_drawing {
    const char *region; // NULL if there is no drawing
    bool painted;       // by footlight-paint, so its points are given in that drawing's units
    fl_vec2 origin;     // the pivot, from where the user measures
    fl_box whole, kept; // the image, and what the atlas has not stripped from it
    fl_vec2 tip;        // zero if it has none
    fl_vec2 *outline;
    int outline_count;
} fl_drawing;

// One place of a part, on its drawing for each view.
typedef struct fl_match {
    fl_vec2 at[2];
} fl_match;

typedef struct fl_part {
    const char *name;
    fl_json json;
    fl_part_kind kind;
    struct fl_part *parent;
    int sides;
    bool in_face, drape, stretch;
    fl_drawing drawing, front;
    fl_match *matches;
    int match_count;
    fl_names shape_names; // of a hand or a mouth
    fl_drawing shapes[FL_MOUTH_COUNT];
    fl_vec2 at[2]; // from the parent's pivot, in the parent's drawing
    double narrow[2];
    double angle, spread; // NAN unless given
    double rivet;         // its width; 0 for none, NAN for the usual
    double stagger;       // of the thigh: how far each ankle stands outside its hip
    fl_vec2 heel;
    fl_affine place[2];  // from the drawing to the setup pose
    int bone[2], art[2]; // the joint, and the bone that its drawings are on
} fl_part;

typedef struct fl_puppet_bone {
    const char *name;
    int parent;
    int twin; // whose pose it takes in the mirrored half of the turn; perhaps itself
    double length;
    fl_vec2 at[2]; // in the world, in each view
    double angle[2];
    double widen;     // its scale along x in the front view
    fl_vec2 flip;     // multiplies its scale while the front drawings show
    bool keeps_scale; // whatever its parent's
} fl_puppet_bone;

typedef enum fl_slot_use {
    FL_SLOT_DRAWING,
    FL_SLOT_RIVET,
    FL_SLOT_MASK,
    FL_SLOT_FADING, // a single part's side drawing, as it dissolves over the front one in a turn
} fl_slot_use;

typedef struct fl_puppet_slot {
    const char *name;
    const fl_part *part;
    int side;
    fl_slot_use use;
} fl_puppet_slot;

typedef struct fl_puppet {
    fl_loader *loader;
    fl_json list; // the user's `parts`
    fl_atlas *atlas;
    bool loose;    // the atlas is a folder, and gains regions as they are asked for
    fl_json notes; // what footlight-paint wrote beside the atlas, or absent
    fl_drawing rivet;
    bool faces_us, turns;
    fl_color far;
    fl_part *parts, *plan[FL_PART_EXTRA];
    fl_puppet_bone *bones;
    fl_puppet_slot *slots; // back to front
    int part_count, bone_count, slot_count;
    int hips, chest, face, jaw, corners, shoulders[2]; // bones, or -1
} fl_puppet;

// The steps, in order.
bool fl_puppet_open_art(fl_puppet *puppet, const char *atlas, fl_json images);
bool fl_puppet_read_parts(fl_puppet *puppet);
bool fl_puppet_find_rivet(fl_puppet *puppet);
bool fl_puppet_lay_bones(fl_puppet *puppet);
bool fl_puppet_order_slots(fl_puppet *puppet, const fl_json *list);
json_t *fl_puppet_skin(const fl_puppet *puppet);
json_t *fl_puppet_turn(const fl_puppet *puppet, const json_t *skin);

// Reads a part's `match`, once it has its drawings.
void fl_puppet_read_match(fl_puppet *puppet, fl_part *part);
// The turn's deform timelines.
json_t *fl_puppet_morphs(const fl_puppet *puppet, const json_t *skin);
// From a part's front drawing to the world, in the front view.
fl_affine fl_puppet_front_place(const fl_puppet *puppet, const fl_part *part, int side);

// The bones at the hands' tips, which are what reaches and holds.
extern const char *const fl_palm_names[2];

// Whether the art has an image of this name.
bool fl_puppet_has_image(fl_puppet *puppet, const char *image);
// Reads the `pivot`, `tip` and `outline` of an object, which may be absent. A loose image with no
// pivot of its own has that of `like`, if there is one, or else its centre.
fl_drawing fl_puppet_drawing(fl_puppet *puppet, const fl_json *object, const char *image,
                             const fl_drawing *like);
// A point as the user writes it, measured from the drawing's pivot.
fl_vec2 fl_drawing_point(const fl_drawing *drawing, fl_json at);
fl_box fl_drawing_outline_box(const fl_drawing *drawing);

// The part's name, after "right-" or "left-" if it is one of a pair, and before `ending`.
const char *fl_part_label(const fl_puppet *puppet, const fl_part *part, int side,
                          const char *ending);
// A bone's place on its parent.
fl_vec2 fl_puppet_local(const fl_puppet *puppet, int bone, int view, double *degrees);
fl_vec2 fl_puppet_into_bone(const fl_puppet *puppet, int bone, int view, fl_vec2 world);
// The slots back to front as the front view has them, with the far arm before the body.
void fl_puppet_front_order(const fl_puppet *puppet, int *order);
// The colour of a side that is `share` of the way from near to far.
const char *fl_puppet_tint(const fl_puppet *puppet, double share);

// Each takes `value`, and reports a lack of memory.
void fl_puppet_put(const fl_puppet *puppet, json_t *object, const char *key, json_t *value);
void fl_puppet_push(const fl_puppet *puppet, json_t *list, json_t *value);

// Whether it is one of two that change places as the puppet turns. The face merely mirrors.
static inline bool fl_part_swaps(const fl_part *part) {
    return part->sides == 2 && !part->in_face;
}

static inline bool fl_part_in_arm(const fl_part *part) {
    while (part && part->kind != FL_PART_UPPER_ARM)
        part = part->parent;
    return part != NULL;
}

// Whether its two drawings are bent to meet in the turn.
static inline bool fl_part_morphs(const fl_part *part) {
    return part->drawing.region && part->front.region && (part->sides == 1 || part->drape);
}

#define FL_PUPPET_TEXT(puppet, ...)                                                                \
    fl_arena_printf(&(puppet)->loader->scratch, (puppet)->loader->err, __VA_ARGS__)

#endif

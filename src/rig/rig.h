// The one skeleton model that every source is loaded into. Read-only once loaded. Things refer to
// one another by index, and -1 means none. Angles are degrees.
#ifndef FL_RIG_RIG_H
#define FL_RIG_RIG_H

#include "core/arena.h"
#include "core/color.h"
#include "core/names.h"
#include "rig/atlas.h"

// Spine converts angles with this pi, and it decides exact ties, such as a half turn.
#define FL_RIG_PI 3.1415927
#define FL_DEGREE (FL_RIG_PI / 180)

// The Spine version whose posing rules apply.
typedef enum fl_dialect {
    FL_SPINE_38 = 38,
    FL_SPINE_40 = 40,
    FL_SPINE_41 = 41,
    FL_SPINE_42 = 42,
    FL_SPINE_43 = 43,
} fl_dialect;

// Every number that a clip can key is a channel. Bones, slots and constraints each own a row of
// FL_ROW channels in one flat array, and a row of FL_HELD_ROW held (never blended) values.
enum { FL_ROW = 8, FL_HELD_ROW = 3 };
// A bone's row. A transform constraint's mixes use the first six too. FL_DEPTH is for foot bones.
enum { FL_ROTATION, FL_X, FL_Y, FL_SCALE_X, FL_SCALE_Y, FL_SHEAR_Y, FL_SHEAR_X, FL_DEPTH };
enum { FL_PROPERTY_COUNT = FL_SHEAR_Y + 1 };
enum { FL_RED, FL_GREEN, FL_BLUE, FL_ALPHA, FL_DARK_RED, FL_DARK_GREEN, FL_DARK_BLUE };
enum { FL_MIX, FL_SOFTNESS };
enum { FL_SLIDER_TIME = FL_MIX + 1 };
enum { FL_PATH_POSITION = FL_Y + 1, FL_PATH_SPACING }; // after the mixes FL_ROTATION, FL_X, FL_Y
enum { FL_INERTIA = FL_MIX + 1, FL_STRENGTH, FL_DAMPING, FL_MASS, FL_WIND, FL_GRAVITY };
// Held rows. FL_DEFORMED is the attachment whose offsets the slot's deform buffer holds.
enum { FL_INHERIT };
enum { FL_ATTACHMENT, FL_SEQUENCE_FRAME, FL_DEFORMED };
enum { FL_BEND_POSITIVE, FL_COMPRESS, FL_STRETCH };

typedef enum fl_inherit {
    FL_INHERIT_NORMAL,
    FL_INHERIT_ONLY_TRANSLATION,
    FL_INHERIT_NO_ROTATION,
    FL_INHERIT_NO_SCALE,
    FL_INHERIT_NO_SCALE_OR_REFLECTION,
} fl_inherit;

typedef struct fl_indices {
    int *at;
    int count;
} fl_indices;

// A parent precedes its children.
typedef struct fl_bone {
    const char *name;
    int parent;
    double length;
    bool needs_skin;
    double setup[FL_ROW];
    fl_inherit inherit;
} fl_bone;

typedef struct fl_slot {
    const char *name;
    int bone;
    const char *setup_key; // or NULL
    double setup[FL_ROW];
    bool has_dark;
    fl_blend blend;
    int deform_at, deform_size; // its part of a state's deform buffer
    fl_indices keys;
} fl_slot;

// A name under which skins offer attachments to one slot.
typedef struct fl_skin_key {
    const char *name;
    int slot;
} fl_skin_key;

typedef struct fl_influence {
    int bone; // -1 for the bone of the slot that shows it
    fl_vec2 at;
    double weight;
} fl_influence;

typedef struct fl_vertices {
    int count, influence_count;
    const int *ends; // vertex i's influences end at ends[i]; NULL when each has one
    const fl_influence *influences;
} fl_vertices;

// One picture of a region or mesh; a sequence has several.
typedef struct fl_sprite {
    const char *name;
    const fl_region *region; // NULL if the art lacks it
    const fl_vec2 *uvs;      // on the region's page
    fl_vec2 corners[4];      // a region's: bottom left, top left, top right, bottom right
} fl_sprite;

typedef enum fl_attachment_kind {
    FL_ATTACH_REGION,
    FL_ATTACH_MESH,
    FL_ATTACH_PATH,
    FL_ATTACH_CLIPPING,
    FL_ATTACH_BOX,
    FL_ATTACH_POINT,
} fl_attachment_kind;

typedef struct fl_attachment {
    const char *name;
    fl_attachment_kind kind;
    int skin, key;
    int follows; // the attachment whose deform and sequence keys it obeys: itself, or a link's mesh
    fl_color color;
    fl_vertices vertices;
    // Regions and meshes.
    fl_sprite *sprites;
    int sprite_count, setup_sprite;
    bool is_sequence;
    fl_affine place; // maps the unit square about the origin to a region's unstripped image
    const fl_vec2 *uvs;
    const uint16_t *triangles;
    int triangle_count;
    // Paths.
    const double *lengths;
    bool closed, constant_speed;
    // Clipping.
    int end_slot;
    bool convex, inverse;
} fl_attachment;

typedef struct fl_skin {
    const char *name;
    int first_attachment, attachment_count;
    fl_indices bones, constraints;
} fl_skin;

typedef enum fl_constraint_kind {
    FL_IK,
    FL_TRANSFORM,
    FL_PATH,
    FL_PHYSICS,
    FL_SLIDER,
    FL_CONSTRAINT_KINDS,
} fl_constraint_kind;

// What happens to a bone's y scale when a constraint stretches it.
typedef enum fl_girth { FL_GIRTH_NONE, FL_GIRTH_UNIFORM, FL_GIRTH_VOLUME } fl_girth;

typedef struct fl_ik {
    fl_girth girth;
    bool keep_world_rotation; // of the chain's children
} fl_ik;

// One property of the source driving one of each constrained bone (Spine 4.3).
typedef struct fl_mapping {
    int from, to;
    double from_offset, to_offset, scale, max;
} fl_mapping;

typedef struct fl_transform {
    double offsets[FL_PROPERTY_COUNT];
    bool local_source, local_target, additive, clamp;
    fl_mapping *mappings;
    int mapping_count;
} fl_transform;

typedef enum fl_spacing {
    FL_SPACING_LENGTH,
    FL_SPACING_FIXED,
    FL_SPACING_PERCENT,
    FL_SPACING_PROPORTIONAL,
} fl_spacing;

typedef enum fl_heading { FL_HEAD_TANGENT, FL_HEAD_CHAIN, FL_HEAD_CHAIN_SCALE } fl_heading;

typedef struct fl_path_follow {
    int slot;
    bool fixed_position;
    fl_spacing spacing;
    fl_heading heading;
    double rotation;
} fl_path_follow;

typedef struct fl_physics {
    double x, y, rotate, shear_x, scale_x; // how much of each spring shows
    double limit, step;
    fl_girth girth;
    bool global[FL_ROW]; // which channels obey keys that name no constraint
} fl_physics;

typedef struct fl_slider {
    int clip;
    int property; // of the target bone, if there is one
    bool additive, loop, local;
    double from, to, scale;
} fl_slider;

typedef struct fl_constraint {
    const char *name;
    fl_constraint_kind kind;
    bool needs_skin;
    int target;       // a bone: a path's is its slot's, a physics constraint's its own
    fl_indices bones; // those that it moves
    fl_indices below; // their descendants, less themselves
    double setup[FL_ROW];
    int setup_held[FL_HELD_ROW];
    union {
        fl_ik ik;
        fl_transform transform;
        fl_path_follow path;
        fl_physics physics;
        fl_slider slider;
    };
} fl_constraint;

typedef struct fl_event {
    const char *name;
    const char *audio; // as written, or NULL
    double volume, balance;
} fl_event;

typedef struct fl_rig {
    const char *path;
    const char *version;        // as written, or NULL
    const char *images, *audio; // the editor's folders as written, or NULL
    fl_dialect dialect;
    double reference_scale;
    fl_bone *bones;
    fl_slot *slots;
    fl_skin *skins;
    fl_skin_key *keys;
    fl_attachment *attachments;
    fl_constraint *constraints; // in the order of evaluation
    fl_event *events;
    int bone_count, slot_count, skin_count, key_count, attachment_count, constraint_count,
        event_count;
    int deform_size;   // of a state's deform buffer
    int most_vertices; // of any attachment
} fl_rig;

// A bone's row is its index.
static inline int fl_slot_row(const fl_rig *rig, int slot) {
    return rig->bone_count + slot;
}

static inline int fl_constraint_row(const fl_rig *rig, int constraint) {
    return rig->bone_count + rig->slot_count + constraint;
}

static inline int fl_row_count(const fl_rig *rig) {
    return fl_constraint_row(rig, rig->constraint_count);
}

static inline fl_names fl_bone_names(const fl_rig *rig) {
    return FL_NAMES(rig->bones, rig->bone_count);
}

static inline fl_names fl_slot_names(const fl_rig *rig) {
    return FL_NAMES(rig->slots, rig->slot_count);
}

static inline fl_names fl_skin_names(const fl_rig *rig) {
    return FL_NAMES(rig->skins, rig->skin_count);
}

static inline bool fl_attachment_draws(const fl_attachment *attachment) {
    return attachment->kind == FL_ATTACH_REGION || attachment->kind == FL_ATTACH_MESH;
}

// As files spell them, by fl_constraint_kind.
extern const char *const fl_constraint_kind_names[FL_CONSTRAINT_KINDS];

bool fl_indices_add(fl_arena *arena, fl_indices *indices, int index, fl_error *err);
bool fl_indices_have(fl_indices indices, int index);
// True also when they are one bone.
bool fl_bone_descends(const fl_rig *rig, int bone, int ancestor);
// The nearest bone that both descend from, or -1.
int fl_common_ancestor(const fl_rig *rig, int a, int b);
int fl_rig_find_key(const fl_rig *rig, int slot, const char *name);
// The attachment that a skin offers under a key, or -1.
int fl_skin_find(const fl_rig *rig, int skin, int key);

#endif

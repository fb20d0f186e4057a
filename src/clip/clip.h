// Clips: timelines that each replace one part of a state. Values are absolute, whatever the file
// held, and the same model serves every Spine version.
#ifndef FL_CLIP_CLIP_H
#define FL_CLIP_CLIP_H

#include "clip/curve.h"
#include "rig/pose.h"

// A timeline for one channel or one held value.
typedef struct fl_line {
    int at; // row * FL_ROW + channel, or row * FL_HELD_ROW + item
    fl_curve curve;
} fl_line;

// A timeline for a slot. An attachment line's values are skin keys, or -1.
typedef struct fl_slot_line {
    int slot;
    fl_curve curve;
} fl_slot_line;

// A key's value is its own index, so that between two keys the curve gives the progress.
typedef struct fl_deform_line {
    int slot, attachment;
    fl_curve curve;
    const float *offsets; // `size` numbers a key
    int size;
} fl_deform_line;

typedef enum fl_sequence_mode {
    FL_SEQUENCE_HOLD,
    FL_SEQUENCE_ONCE,
    FL_SEQUENCE_LOOP,
    FL_SEQUENCE_PINGPONG,
    FL_SEQUENCE_ONCE_REVERSE,
    FL_SEQUENCE_LOOP_REVERSE,
    FL_SEQUENCE_PINGPONG_REVERSE,
} fl_sequence_mode;

typedef struct fl_sequence_key {
    fl_sequence_mode mode;
    int index;
    double delay;
} fl_sequence_key;

typedef struct fl_sequence_line {
    int slot, attachment;
    fl_curve curve;
    const fl_sequence_key *keys;
} fl_sequence_line;

// Each key lists `slots` back to front, to fill the places that they hold in the draw order.
typedef struct fl_order_line {
    fl_indices slots;
    fl_curve curve;
    const int *orders;
} fl_order_line;

// An event, or the reset of a physics constraint (of all, with -1).
typedef struct fl_cue {
    double time;
    bool is_reset;
    int index;
    double volume, balance;
} fl_cue;

typedef struct fl_clip {
    const char *name;
    double duration;
    fl_line *numbers, *held;
    fl_slot_line *attachments;
    fl_deform_line *deforms;
    fl_sequence_line *sequences;
    fl_order_line *orders;
    fl_cue *cues; // events in time order, then resets
    int number_count, held_count, attachment_count, deform_count, sequence_count, order_count,
        cue_count;
} fl_clip;

typedef struct fl_library {
    fl_clip *clips;
    int count;
} fl_library;

static inline fl_names fl_clip_names(const fl_library *library) {
    return FL_NAMES(library->clips, library->count);
}

// How a slider's clip joins the state. The mixer blends whole states instead.
typedef struct fl_clip_weight {
    double mix;
    bool additive;
} fl_clip_weight;

#define FL_CLIP_WHOLLY ((fl_clip_weight){1, false})

// Replaces what the clip keys at `time`, which is neither wrapped nor clamped here.
void fl_clip_apply(const fl_clip *clip, double time, fl_clip_weight weight, const fl_outfit *outfit,
                   fl_state *state);
// Whether the clip keys one channel.
bool fl_clip_keys(const fl_clip *clip, int row, int channel);
// Hooks that let a rig's sliders play their clips, with no physics.
fl_solve_hooks fl_library_hooks(const fl_library *library);

#endif

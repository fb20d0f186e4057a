#include "clip/clip.h"

#include "core/rate.h"

static bool slot_is_active(const fl_outfit *outfit, int slot) {
    return outfit->bone_active[outfit->rig->slots[slot].bone];
}

static bool is_color(const fl_rig *rig, int at) {
    return at >= fl_slot_row(rig, 0) * FL_ROW && at < fl_constraint_row(rig, 0) * FL_ROW;
}

// Whether an additive slider adds a constraint's channel, rather than blending toward it.
static bool constraint_channel_adds(const fl_constraint *constraint, int channel) {
    switch (constraint->kind) {
    case FL_IK:
        return false;
    case FL_PATH:
        return channel != FL_PATH_SPACING;
    case FL_PHYSICS:
        return channel == FL_WIND || channel == FL_GRAVITY;
    default:
        return true;
    }
}

static double weighed(const fl_outfit *outfit, int at, double current, double result,
                      fl_clip_weight weight) {
    const fl_rig *rig = outfit->rig;
    const int row = at / FL_ROW, channel = at % FL_ROW;
    const int constraint = row - fl_constraint_row(rig, 0);
    if (row < rig->bone_count) {
        if (weight.additive)
            return current + weight.mix * (result - outfit->setup.values[at]);
        if (channel == FL_SCALE_X || channel == FL_SCALE_Y)
            current = copysign(current, result);
    } else if (weight.additive && constraint >= 0 &&
               constraint_channel_adds(&rig->constraints[constraint], channel)) {
        return current + weight.mix * result;
    }
    return fl_lerp(current, result, weight.mix);
}

static void apply_values(const fl_clip *clip, double time, fl_clip_weight weight,
                         const fl_outfit *outfit, fl_state *state) {
    const bool whole = weight.mix == 1 && !weight.additive;
    for (int i = 0; i < clip->number_count; i++) {
        const fl_line *line = &clip->numbers[i];
        const int key = fl_curve_find(line->curve, time);
        if (key < 0)
            continue;
        const double result = fl_curve_value(line->curve, key, time);
        double *value = &state->values[line->at];
        *value = whole ? result : weighed(outfit, line->at, *value, result, weight);
        if (is_color(outfit->rig, line->at)) // a curve may overshoot
            *value = fl_clamp(*value, 0, 1);
    }
    for (int i = 0; i < clip->held_count; i++) {
        const fl_line *line = &clip->held[i];
        const int key = fl_curve_find(line->curve, time);
        if (key >= 0)
            state->held[line->at] = (int)line->curve.keys[key].value;
    }
}

static void apply_attachment(const fl_slot_line *line, double time, const fl_outfit *outfit,
                             fl_state *state) {
    const int key = fl_curve_find(line->curve, time);
    if (key < 0 || !slot_is_active(outfit, line->slot))
        return;
    const int name = (int)line->curve.keys[key].value;
    fl_state_attach(state, outfit->rig, line->slot,
                    name < 0 ? -1 : outfit->attachment_of_key[name]);
}

// The slot's held row if it shows an attachment that obeys `attachment`'s keys, else NULL.
static int *obeying(const fl_rig *rig, const fl_state *state, int slot, int attachment) {
    int *held = fl_held(state, fl_slot_row(rig, slot));
    const int shown = held[FL_ATTACHMENT];
    return shown >= 0 && rig->attachments[shown].follows == attachment ? held : NULL;
}

static void apply_deform(const fl_deform_line *line, double time, fl_clip_weight weight,
                         const fl_rig *rig, fl_state *state) {
    int *held = obeying(rig, state, line->slot, line->attachment);
    const int key = held ? fl_curve_find(line->curve, time) : -1;
    if (key < 0)
        return;
    const double progress = fl_curve_value(line->curve, key, time) - key;
    const float *from = line->offsets + (size_t)key * (size_t)line->size;
    const float *to = key + 1 < line->curve.count ? from + line->size : from;
    double *deform = state->deform + rig->slots[line->slot].deform_at;
    double kept = weight.additive ? 1 : 1 - weight.mix;
    if (held[FL_DEFORMED] < 0)
        kept = 0;
    for (int i = 0; i < line->size; i++)
        deform[i] =
            (kept != 0 ? kept * deform[i] : 0) + weight.mix * fl_lerp(from[i], to[i], progress);
    held[FL_DEFORMED] = line->attachment;
}

static int bounce(int k, int count) {
    const int period = 2 * count - 2;
    return period == 0 ? 0 : fl_mini(k % period, period - k % period);
}

static int sequence_frame(const fl_sequence_key *key, double elapsed, int count) {
    const double steps = key->delay > 0 ? (elapsed + FL_KEY_TOLERANCE) / key->delay : 0;
    const int k = key->index + (int)fl_clamp(steps, 0, 1e9);
    switch (key->mode) {
    case FL_SEQUENCE_HOLD:
        return key->index;
    case FL_SEQUENCE_ONCE:
        return fl_mini(k, count - 1);
    case FL_SEQUENCE_LOOP:
        return k % count;
    case FL_SEQUENCE_PINGPONG:
        return bounce(k, count);
    case FL_SEQUENCE_ONCE_REVERSE:
        return fl_maxi(count - 1 - k, 0);
    case FL_SEQUENCE_LOOP_REVERSE:
        return count - 1 - k % count;
    default:
        return bounce(k + count - 1, count);
    }
}

static void apply_sequence(const fl_sequence_line *line, double time, const fl_rig *rig,
                           fl_state *state) {
    int *held = obeying(rig, state, line->slot, line->attachment);
    const int key = held ? fl_curve_find(line->curve, time) : -1;
    if (key >= 0)
        held[FL_SEQUENCE_FRAME] =
            sequence_frame(&line->keys[key], time - line->curve.keys[key].time,
                           rig->attachments[held[FL_ATTACHMENT]].sprite_count);
}

static void apply_order(const fl_order_line *line, double time, const fl_rig *rig,
                        fl_state *state) {
    const int key = fl_curve_find(line->curve, time);
    if (key < 0)
        return;
    const int *next = line->orders + (size_t)key * (size_t)line->slots.count;
    for (int i = 0; i < rig->slot_count; i++)
        if (line->slots.count == rig->slot_count || fl_indices_have(line->slots, state->order[i]))
            state->order[i] = *next++;
}

void fl_clip_apply(const fl_clip *clip, double time, fl_clip_weight weight, const fl_outfit *outfit,
                   fl_state *state) {
    apply_values(clip, time, weight, outfit, state);
    for (int i = 0; i < clip->attachment_count; i++)
        apply_attachment(&clip->attachments[i], time, outfit, state);
    for (int i = 0; i < clip->deform_count; i++)
        apply_deform(&clip->deforms[i], time, weight, outfit->rig, state);
    for (int i = 0; i < clip->sequence_count; i++)
        apply_sequence(&clip->sequences[i], time, outfit->rig, state);
    for (int i = 0; i < clip->order_count; i++)
        apply_order(&clip->orders[i], time, outfit->rig, state);
}

bool fl_clip_keys(const fl_clip *clip, int row, int channel) {
    for (int i = 0; i < clip->number_count; i++)
        if (clip->numbers[i].at == row * FL_ROW + channel)
            return true;
    return false;
}

static void slide(const void *clips, fl_pose *pose, const fl_slider *slider, double time,
                  double mix) {
    const fl_clip *clip = &((const fl_library *)clips)->clips[slider->clip];
    if (slider->loop && clip->duration > 0)
        time -= clip->duration * floor(time / clip->duration);
    fl_clip_apply(clip, fmax(time, 0), (fl_clip_weight){mix, slider->additive}, pose->outfit,
                  &pose->state);
}

fl_solve_hooks fl_library_hooks(const fl_library *library) {
    return (fl_solve_hooks){.slide = slide, .clips = library};
}

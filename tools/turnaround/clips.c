// The clip library: each clip is sampled, flattened and thinned to keys.
#include "bake.h"
#include "curve.h"
#include "steps.h"
#include "thin.h"

#include <string.h>

// How far thinning may move a value: degrees, the sheet's units, and shares of 1.
static const double angle_tolerance = 0.15, place_tolerance = 0.03, share_tolerance = 0.002;
// No planner holds the feet of a clip that has its own steps, so it is baked more finely.
static const double stepping_tolerance = 0.05;
enum { STEPPING_DECIMALS = 1 };
// A foot may be this far out of reach.
static const double reach_tolerance = 0.05;

struct baker {
    turn_writer *w;
    const turn_sheet *sheet;
    const turn_clip *clip;
    turn_flat *flats;
    turn_sample *samples; // of the timeline that is being written
    int count;
    fl_arena *arena;
    fl_error *err;
};

// How a timeline of numbers is spelt.
struct format {
    const char *name, *x, *y;
    int decimals;
    double usual, tolerance;
};

static double time_of(const struct baker *b, int sample) {
    return b->clip->length * sample / (b->count - 1);
}

static void open_key(const struct baker *b, int sample) {
    turn_open(b->w, NULL, "{");
    turn_unless(b->w, "time", time_of(b, sample), 4, 0);
}

// A key that steps falls midway from the sample before, so that no rounding can put it a frame
// late.
static void open_step(const struct baker *b, int sample) {
    turn_open(b->w, NULL, "{");
    const double before = time_of(b, fl_maxi(sample - 1, 0));
    turn_unless(b->w, "time", (before + time_of(b, sample)) / 2, 4, 0);
}

static void write_numbers(const struct baker *b, struct format format) {
    format.decimals += b->clip->stepper_count ? STEPPING_DECIMALS : 0;
    turn_open(b->w, format.name, "[");
    for (int i = 0; i < b->count; i++) {
        if (!b->samples[i].kept)
            continue;
        open_key(b, i);
        turn_unless(b->w, format.x, b->samples[i].value.x, format.decimals, format.usual);
        if (format.y)
            turn_unless(b->w, format.y, b->samples[i].value.y, format.decimals, format.usual);
        turn_close(b->w);
    }
    turn_close(b->w);
}

static void thin(const struct baker *b, double tolerance) {
    turn_thin(b->samples, b->count, tolerance * (b->clip->stepper_count ? stepping_tolerance : 1));
}

static void thin_and_write(const struct baker *b, struct format format) {
    thin(b, format.tolerance);
    write_numbers(b, format);
}

static void write_rotation(const struct baker *b, int joint) {
    double angle = b->flats[0].bones[joint].rotation;
    for (int i = 0; i < b->count; i++) {
        angle += remainder(b->flats[i].bones[joint].rotation - angle, 360);
        b->samples[i] = (turn_sample){.value = {angle, 0}};
    }
    thin(b, angle_tolerance);
    // A clip lasts until its last key, even if nothing moves then.
    b->samples[b->count - 1].kept |= joint == b->clip->only;
    write_numbers(b, (struct format){.name = "rotate", .x = "value", .decimals = 2});
}

static void write_bone(const struct baker *b, int joint) {
    turn_open(b->w, b->sheet->joints[joint].name, "{\n");
    write_rotation(b, joint);
    for (int i = 0; i < b->count; i++)
        b->samples[i] = (turn_sample){.value = b->flats[i].bones[joint].at};
    thin_and_write(b, (struct format){"translate", "x", "y", 2, 0, place_tolerance});
    for (int i = 0; i < b->count; i++)
        b->samples[i] = (turn_sample){.value = b->flats[i].bones[joint].scale};
    thin_and_write(b, (struct format){"scale", "x", "y", 3, 1, share_tolerance});
    for (int leg = 0; leg < b->sheet->leg_count; leg++) {
        if (b->sheet->legs[leg].foot != joint)
            continue;
        for (int i = 0; i < b->count; i++)
            b->samples[i] =
                (turn_sample){.value.x = turn_footing_of(b->sheet, &b->flats[i], leg).depth};
        thin_and_write(b, (struct format){"depth", "value", NULL, 2, 0, place_tolerance});
    }
    turn_close(b->w);
}

static bool keys_joint(const struct baker *b, int joint) {
    return turn_descends(b->sheet, joint, b->clip->only);
}

static bool write_target(const struct baker *b, int leg) {
    const char *name = turn_target_name(&b->sheet->legs[leg], b->arena, b->err);
    if (!name)
        return false;
    for (int i = 0; i < b->count; i++)
        b->samples[i] = (turn_sample){.value = turn_footing_of(b->sheet, &b->flats[i], leg).target};
    turn_open(b->w, name, "{");
    thin_and_write(b, (struct format){"translate", "x", "y", 2, 0, place_tolerance});
    turn_close(b->w);
    return true;
}

static bool write_bones(const struct baker *b) {
    turn_open(b->w, "bones", "{\n");
    for (int j = 0; j < b->sheet->joint_count; j++)
        if (keys_joint(b, j))
            write_bone(b, j);
    for (int leg = 0; leg < b->sheet->leg_count; leg++)
        if (keys_joint(b, b->sheet->legs[leg].upper) && !write_target(b, leg))
            return false;
    turn_close(b->w);
    return true;
}

// Whether a sample of an IK timeline changes the bend, while the mix holds on both sides of it.
static bool only_bends(const struct baker *b, int sample) {
    const turn_sample *own = &b->samples[sample], *before = &b->samples[fl_maxi(sample - 1, 0)];
    const turn_sample *after = &b->samples[fl_mini(sample + 1, b->count - 1)];
    return own->state != before->state && own->value.x == before->value.x &&
           own->value.x == after->value.x;
}

static void write_ik(const struct baker *b, int leg) {
    for (int i = 0; i < b->count; i++) {
        const turn_footing footing = turn_footing_of(b->sheet, &b->flats[i], leg);
        b->samples[i] = (turn_sample){.value.x = footing.mix, .state = footing.bend_positive};
    }
    // A planner holds a foot only while its mix is exactly 1, so this one is thinned finely.
    turn_thin(b->samples, b->count, 1e-6);
    turn_open(b->w, b->sheet->legs[leg].name, "[");
    for (int i = 0; i < b->count; i++) {
        if (!b->samples[i].kept)
            continue;
        if (only_bends(b, i))
            open_step(b, i);
        else
            open_key(b, i);
        turn_unless(b->w, "mix", b->samples[i].value.x, 3, 1);
        if (!b->samples[i].state)
            turn_flag(b->w, "bendPositive", false);
        turn_close(b->w);
    }
    turn_close(b->w);
}

static void write_tint(const struct baker *b, int slot) {
    for (int i = 0; i < b->count; i++)
        b->samples[i] = (turn_sample){.value.x = b->flats[i].farness[slot]};
    turn_thin(b->samples, b->count, 0.05);
    turn_open(b->w, "rgba", "[");
    for (int i = 0; i < b->count; i++) {
        if (!b->samples[i].kept)
            continue;
        open_key(b, i);
        turn_color(b->w, "color", turn_tint(&b->sheet->slots[slot], b->samples[i].value.x));
        turn_close(b->w);
    }
    turn_close(b->w);
}

static void write_slot(const struct baker *b, int index) {
    const turn_slot *slot = &b->sheet->slots[index];
    turn_open(b->w, slot->name, "{");
    turn_open(b->w, "attachment", "[");
    for (int i = 0; i < b->count; i++) {
        const int shown = b->flats[i].shown[index];
        if (i > 0 && shown == b->flats[i - 1].shown[index])
            continue;
        open_step(b, i);
        turn_text(b->w, "name", shown < 0 ? NULL : slot->drawings[shown].name);
        turn_close(b->w);
    }
    turn_close(b->w);
    if (slot->shaded)
        write_tint(b, index);
    turn_close(b->w);
}

static void write_draw_order(const struct baker *b) {
    turn_open(b->w, "drawOrder", "[\n");
    for (int i = 0; i < b->count; i++) {
        const int *order = b->flats[i].order;
        if (i > 0 && memcmp(order, b->flats[i - 1].order, sizeof b->flats[i].order) == 0)
            continue;
        open_step(b, i);
        turn_open(b->w, "slots", "[");
        for (int s = 0; s < b->sheet->slot_count; s++)
            turn_text(b->w, NULL, b->sheet->slots[order[s]].name);
        turn_close(b->w);
        turn_close(b->w);
    }
    turn_close(b->w);
}

static void write_events(const struct baker *b) {
    turn_open(b->w, "events", "[");
    for (int i = 0; i < b->clip->event_count; i++) {
        turn_open(b->w, NULL, "{");
        turn_number(b->w, "time", b->clip->events[i].time, 4);
        turn_text(b->w, "name", b->clip->events[i].name);
        turn_close(b->w);
    }
    turn_close(b->w);
}

static bool sample_clip(struct baker *b) {
    b->count = fl_maxi((int)lround(b->clip->length * b->sheet->rate), 1) + 1;
    b->flats = FL_NEW(b->arena, turn_flat, b->count, b->err);
    b->samples = FL_NEW(b->arena, turn_sample, b->count, b->err);
    if (!b->flats || !b->samples)
        return false;
    double worst = 0, when = 0;
    int missing = 0;
    for (int i = 0; i < b->count; i++) {
        const turn_values values = turn_clip_values(b->clip, time_of(b, i));
        turn_clip_pose(b->sheet, b->clip, time_of(b, i), &b->flats[i].pose);
        turn_project(b->sheet, &values, &b->flats[i]);
        for (int leg = 0; leg < b->sheet->leg_count; leg++)
            if (b->flats[i].pose.misses[leg] > worst) {
                worst = b->flats[i].pose.misses[leg];
                when = time_of(b, i);
                missing = leg;
            }
    }
    return worst <= reach_tolerance ||
           fl_fail(b->err, "%s: at %.2f s the leg \"%s\" misses its foot by %.2f", b->clip->where,
                   when, b->sheet->legs[missing].name, worst);
}

static bool write_clip(struct baker *b) {
    if (!sample_clip(b))
        return false;
    turn_open(b->w, b->clip->name, "{\n");
    if (!write_bones(b))
        return false;
    turn_open(b->w, "ik", "{\n");
    for (int leg = 0; leg < b->sheet->leg_count; leg++)
        if (keys_joint(b, b->sheet->legs[leg].upper))
            write_ik(b, leg);
    turn_close(b->w);
    turn_open(b->w, "slots", "{\n");
    for (int s = 0; s < b->sheet->slot_count; s++)
        if (keys_joint(b, b->sheet->slots[s].joint))
            write_slot(b, s);
    turn_close(b->w);
    write_draw_order(b);
    write_events(b);
    turn_close(b->w);
    return true;
}

bool turn_write_clips(turn_writer *w, const turn_sheet *sheet, fl_error *err) {
    turn_open(w, NULL, "{\n");
    turn_text(w, "values", "absolute");
    turn_open(w, "animations", "{\n");
    for (int c = 0; c < sheet->clip_count; c++) {
        fl_arena samples = {0};
        const bool ok = write_clip(&(struct baker){
            .w = w, .sheet = sheet, .clip = &sheet->clips[c], .arena = &samples, .err = err});
        fl_arena_free(&samples);
        if (!ok)
            return false;
    }
    turn_close(w);
    turn_close(w);
    return true;
}

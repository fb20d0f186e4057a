// A sheet's clips: keys and waves of its parameters, events and steps.
#include "curve.h"
#include "read.h"

static const double longest_clip = 600;

static void add_key(fl_loader *loader, turn_curve *curve, fl_vec2 key) {
    if (FL_ADD(loader, curve->keys, curve->count))
        curve->keys[curve->count - 1] = key;
}

// A number holds throughout. Keys that begin after time 0 set out from `start`.
static turn_curve read_curve(const fl_json *field, double start) {
    turn_curve curve = {0};
    if (!json_is_array(field->value)) {
        add_key(field->loader, &curve, (fl_vec2){0, fl_as_number(*field, 0)});
        return curve;
    }
    FL_EACH (item, field) {
        const fl_vec2 key = fl_as_pair(item, (fl_vec2){0});
        if (key.x < 0 || (curve.count && key.x <= curve.keys[curve.count - 1].x))
            fl_json_error(item, "expected [time, value], with times that rise from 0");
        if (curve.count == 0 && key.x > 0)
            add_key(field->loader, &curve, (fl_vec2){0, start});
        add_key(field->loader, &curve, key);
    }
    return curve;
}

static void read_keys(const fl_json *field, const turn_sheet *sheet, turn_clip *clip) {
    const int after = fl_as_name(fl_get(field, "after"), FL_NAMES(sheet->clips, sheet->clip_count),
                                 "earlier clip", -1);
    for (int p = 0; after >= 0 && p < sheet->parameter_count; p++) {
        const turn_clip *before = &sheet->clips[after];
        add_key(field->loader, &clip->curves[p],
                (fl_vec2){0, turn_curve_at(before->curves[p], before->length)});
    }
    const fl_json keys = fl_get(field, "keys");
    FL_EACH_FIELD (item, &keys) {
        turn_curve *curve = &clip->curves[turn_key_as_parameter(sheet, item)];
        *curve = read_curve(&item, turn_curve_at(*curve, 0));
    }
}

static void read_waves(const fl_json *waves, const turn_sheet *sheet, turn_clip *clip) {
    FL_EACH_FIELD (item, waves) {
        FL_ALLOW(&item, "size", "period", "lag");
        const fl_json size = fl_need(&item, "size");
        const turn_wave wave = {turn_key_as_parameter(sheet, item), read_curve(&size, 0),
                                fl_as_within(fl_need(&item, "period"), 1, 1e-3, 1e6),
                                fl_number(&item, "lag", 0)};
        if (FL_ADD(waves->loader, clip->waves, clip->wave_count))
            clip->waves[clip->wave_count - 1] = wave;
    }
}

static void read_events(const fl_json *events, turn_clip *clip) {
    double last = 0;
    FL_EACH (item, events) {
        if (fl_length_of(item) != 2)
            fl_json_error(item, "expected [time, name]");
        last = fl_as_within(fl_item(&item, 0), last, last, clip->length);
        const char *name = turn_sided(item, fl_as_string(fl_item(&item, 1), ""), TURN_RIGHT);
        if (FL_ADD(events->loader, clip->events, clip->event_count))
            clip->events[clip->event_count - 1] = (turn_event){name, last};
    }
}

static void add_touch_down(fl_loader *loader, turn_clip *clip, double time) {
    if (!FL_ADD(loader, clip->events, clip->event_count))
        return;
    int at = clip->event_count - 1;
    for (; at > 0 && clip->events[at - 1].time > time; at--)
        clip->events[at] = clip->events[at - 1];
    clip->events[at] = (turn_event){"touch-down", time};
}

static void read_leg_steps(const fl_json *field, turn_clip *clip, turn_steps *list) {
    double last = 0;
    FL_EACH (item, field) {
        if (fl_length_of(item) < 2 || fl_length_of(item) > 3)
            fl_json_error(item, "expected [lift, land] or [lift, land, posed], in seconds");
        const double lift = fl_as_within(fl_item(&item, 0), last, last, clip->length);
        last = fl_as_within(fl_item(&item, 1), lift, lift, clip->length);
        if (last <= lift)
            fl_json_error(item, "expected the foot to land later than it lifts");
        const turn_step step = {lift, last, fl_as_within(fl_item(&item, 2), -1, 0, clip->length)};
        if (FL_ADD(field->loader, list->steps, list->count))
            list->steps[list->count - 1] = step;
        add_touch_down(field->loader, clip, last);
    }
    for (int i = 0; i < list->count; i++) {
        turn_step *step = &list->steps[i];
        if (step->posed < 0)
            step->posed = i + 1 < list->count ? (step->land + step[1].lift) / 2 : clip->length;
    }
}

static void read_steps(const fl_json *steps, const turn_sheet *sheet, turn_clip *clip) {
    FL_EACH_FIELD (field, steps) {
        turn_steps list = {
            .leg = fl_key_as_name(field, FL_NAMES(sheet->legs, sheet->leg_count), "leg")};
        read_leg_steps(&field, clip, &list);
        if (FL_ADD(steps->loader, clip->steppers, clip->stepper_count))
            clip->steppers[clip->stepper_count - 1] = list;
    }
}

void turn_read_clips(const fl_json *root, turn_sheet *sheet) {
    const fl_json clips = fl_get(root, "clips");
    FL_EACH_FIELD (field, &clips) {
        FL_ALLOW(&field, "duration", "after", "only", "keys", "waves", "events", "steps");
        turn_clip clip = {
            .name = turn_sided(field, field.key, TURN_RIGHT),
            .where = fl_json_where(field),
            .length = fl_as_within(fl_need(&field, "duration"), 1, 0.01, longest_clip),
            .only = turn_as_joint(sheet, fl_get(&field, "only"), TURN_RIGHT, 0),
        };
        const fl_json waves = fl_get(&field, "waves"), events = fl_get(&field, "events");
        read_keys(&field, sheet, &clip);
        read_waves(&waves, sheet, &clip);
        read_events(&events, &clip);
        const fl_json steps = fl_get(&field, "steps");
        read_steps(&steps, sheet, &clip);
        if (FL_ADD(root->loader, sheet->clips, sheet->clip_count))
            sheet->clips[sheet->clip_count - 1] = clip;
    }
}

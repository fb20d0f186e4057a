#include "puppetry/message.h"

#include <string.h>

// As the viewer has them, in seconds: how long a joint, and the whole layer, outlast their last
// message.
static const double joint_expiry = 3, layer_expiry = 2;
// A loop is laid out until this long after its first lap, by when its start has left no trace.
static const double run_in = 2;

const json_t *fl_message_field(const json_t *map, const char *verbose, const char *terse) {
    const json_t *field = json_object_get(map, verbose);
    return field ? field : json_object_get(map, terse);
}

const json_t *fl_message_payload(const json_t *data, const char *verb, const char *terse) {
    const json_t *payload = fl_message_field(data, "data", "d");
    if (strcmp(fl_llsd_text(data, "command"), verb) != 0)
        return NULL;
    return payload ? payload : fl_message_field(data, verb, terse);
}

// Components are clamped, and a vector with a NaN is dropped.
static bool read_vector(const json_t *list, fl_vec3 *out) {
    double v[3];
    for (size_t i = 0; i < 3; i++) {
        const json_t *item = json_array_get(list, i);
        const char *word = fl_llsd_text(item, "$real");
        if (!json_is_number(item) && !strstr(word, "inf"))
            return false;
        const double endless = *word == '-' ? -10 : 10;
        v[i] = *word ? endless : fl_clamp(json_number_value(item), -10, 10);
    }
    *out = (fl_vec3){v[0], v[1], v[2]};
    return true;
}

// All that one message says, with its sections merged.
struct posing {
    fl_quat values[FL_AVATAR_IDS][FL_POSED_COUNT];
    bool given[FL_AVATAR_IDS][FL_POSED_COUNT];
};

static bool is_rotation(fl_posed what) {
    return what == FL_POSED_HEADING || what == FL_POSED_ROTATION;
}

static void pose(struct posing *posing, int id, fl_posed what, const json_t *field) {
    fl_vec3 v;
    if (!read_vector(field, &v))
        return;
    posing->values[id][what] =
        is_rotation(what) ? fl_quat_unpack(v)
                          : (fl_quat){fl_scale3(v, what == FL_POSED_GOAL ? FL_AVATAR_UNIT : 1), 0};
    posing->given[id][what] = posing->given[id][FL_POSED_SLACK] = true;
}

enum section { OLD_SHAPE, INVERSE_KINEMATICS, JOINT_STATE };

static void read_joint(struct posing *posing, int id, const json_t *fields, enum section section) {
    bool lifted;
    if (section == OLD_SHAPE) {
        pose(posing, id, FL_POSED_GOAL, fl_message_field(fields, "pos", "eff"));
        pose(posing, id, FL_POSED_HEADING, json_object_get(fields, "rot"));
        pose(posing, id, FL_POSED_ROTATION, json_object_get(fields, "local_rot"));
        lifted = json_is_true(json_object_get(fields, "no_constraint"));
    } else {
        const bool local = section == JOINT_STATE;
        pose(posing, id, local ? FL_POSED_OFFSET : FL_POSED_GOAL,
             fl_message_field(fields, "position", "p"));
        pose(posing, id, local ? FL_POSED_ROTATION : FL_POSED_HEADING,
             fl_message_field(fields, "rotation", "r"));
        const json_t *flag = fl_message_field(fields, "disable_constraint", "d");
        lifted = flag && !json_is_array(flag);
    }
    if (lifted) {
        posing->values[id][FL_POSED_SLACK].v.x = 1;
        posing->given[id][FL_POSED_SLACK] = true;
    }
}

static void read_section(fl_capture *capture, struct posing *posing, const json_t *joints,
                         enum section section) {
    const char *key;
    const json_t *fields;
    json_object_foreach((json_t *)joints, key, fields) {
        if (!json_is_object(fields) || (section == OLD_SHAPE && strcmp(key, "reply") == 0))
            continue;
        const int id = fl_avatar_id(key);
        if (id >= 0) {
            read_joint(posing, id, fields, section);
            continue;
        }
        if (!capture->unknown)
            capture->unknown = json_object();
        json_object_set_new(capture->unknown, key, json_null());
        capture->unknown_uses++;
    }
}

bool fl_capture_add(fl_capture *capture, double t, const json_t *data, fl_arena *arena,
                    fl_error *err) {
    const char *command = fl_llsd_text(data, "command");
    const json_t *sections = fl_message_payload(data, "set", "s");
    struct posing posing = {0};
    // A log may have been written before its lines were given a command.
    if (!*command || strcmp(command, "move") == 0)
        read_section(capture, &posing, data, OLD_SHAPE);
    read_section(capture, &posing, fl_message_field(sections, "inverse_kinematics", "i"),
                 INVERSE_KINEMATICS);
    read_section(capture, &posing, fl_message_field(sections, "joint_state", "j"), JOINT_STATE);
    bool posed = false;
    for (int id = 0; id < FL_AVATAR_IDS; id++) {
        for (int what = 0; what < FL_POSED_COUNT; what++) {
            fl_arrivals *track = &capture->tracks[id][what];
            track->turns = is_rotation((fl_posed)what);
            if (posing.given[id][what] &&
                !fl_arrivals_add(track, t, posing.values[id][what], arena, err))
                return false;
            posed |= posing.given[id][what];
        }
    }
    return !posed || fl_arrivals_add(&capture->any, t, FL_NO_TURN, arena, err);
}

// From the first message to the same again: the take's length, and time to get back.
static double loop_period(const fl_capture *capture) {
    const fl_arrivals *any = &capture->any;
    const double length = any->at[any->count - 1].t - any->at[0].t;
    double seam = length > 0 ? fmax(length / (any->count - 1), 0.01) : 0.1;
    for (int id = 0; id < FL_AVATAR_IDS; id++)
        for (int what = 0; what < FL_POSED_SLACK; what++)
            seam = fmax(seam, fmin(fl_arrivals_seam(&capture->tracks[id][what]), 1));
    return length + seam;
}

static bool finish_track(const fl_capture *capture, fl_arrivals *track, double expiry,
                         fl_arena *arena, fl_error *err) {
    const double period = capture->period;
    for (int i = 0; period > 0 && i < track->count && track->at[i].t < capture->end + run_in; i++)
        if (!fl_arrivals_add(track, track->at[i].t + period, track->at[i].value, arena, err))
            return false;
    return fl_arrivals_settle(track, expiry, arena, err);
}

bool fl_capture_finish(fl_capture *capture, bool loop, fl_arena *arena, fl_error *err) {
    const fl_arrivals *any = &capture->any;
    if (any->count == 0)
        return true;
    capture->period = loop ? loop_period(capture) : 0;
    capture->end = loop ? any->at[0].t + 2 * capture->period + run_in
                        : any->at[any->count - 1].t + layer_expiry + FL_TAKE_EASE;
    for (int id = 0; id < FL_AVATAR_IDS; id++)
        for (int what = 0; what < FL_POSED_COUNT; what++)
            if (!finish_track(capture, &capture->tracks[id][what], joint_expiry, arena, err))
                return false;
    return finish_track(capture, &capture->any, layer_expiry, arena, err);
}

fl_reading fl_capture_read(const fl_capture *capture, int id, fl_posed what, double t) {
    fl_reading reading = fl_arrivals_read(&capture->tracks[id][what], t);
    if (reading.weight > 0)
        reading.weight = fmin(reading.weight, fl_arrivals_read(&capture->any, t).weight);
    if (is_rotation(what))
        reading.value = fl_quat_unit(reading.value);
    return reading;
}

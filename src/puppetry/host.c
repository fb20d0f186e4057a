#include "puppetry/host.h"

#include "puppetry/avatar.h"
#include "puppetry/message.h"

#include <string.h>

// Any names would do. Fixed ones make two recordings of one plug-in comparable.
static const char command_pump[] = "00000000-0000-4000-8000-00000000c0de";
static const char reply_pump[] = "00000000-0000-4000-8000-000000000001";
static const char controller[] = "puppetry.controller";

static bool is(const char *text, const char *word) {
    return text && strcmp(text, word) == 0;
}

static json_t *features(void) {
    return json_pack("{s{s[ssss]s[ss]}}", "puppetry", "commands", "set", "get", "move",
                     "send_skeleton", "get", "skeleton", "camera");
}

static bool command(fl_host *host, const char *name, json_t *args, fl_error *err) {
    return fl_leap_send(&host->outbox, controller,
                        json_pack("{ssso*}", "command", name, "args", args), err);
}

// Takes over `data`.
static bool reply(fl_host *host, const json_t *request, json_t *data, fl_error *err) {
    const char *pump = fl_llsd_text(request, "reply");
    json_object_set(data, "reqid", json_object_get(request, "reqid"));
    return fl_leap_send(&host->outbox, *pump ? pump : reply_pump, data, err);
}

static json_t *vector(fl_vec3 v) {
    return json_pack("[fff]", v.x, v.y, v.z);
}

static bool send_skeleton(fl_host *host, fl_error *err) {
    json_t *args = json_pack("{sf}", "scale", 2 * FL_AVATAR_UNIT);
    for (int j = 0; j < FL_JOINT_COUNT; j++) {
        const fl_joint *joint = &fl_joints[j];
        json_t *children = json_array(); // only the first, as the viewer sends
        for (int child = j + 1; child < FL_JOINT_COUNT && !json_array_size(children); child++)
            if (fl_joints[child].parent == j)
                json_array_append_new(children, json_integer(fl_joints[child].id));
        json_object_set_new(args, fl_avatar_names[joint->id],
                            json_pack("{sisisososo}", "id", joint->id, "parent_id",
                                      joint->parent < 0 ? -1 : fl_joints[joint->parent].id,
                                      "parent_relative_position", vector(joint->tip),
                                      "tip_relative_end_position", vector(joint->end), "children",
                                      children));
    }
    return command(host, "set_skeleton", args, err);
}

static json_t *camera(const fl_host *host) {
    return json_pack("{si}", "camera_id", fl_maxi(host->camera, 0));
}

// A plug-in discards every command until its `listen` is answered, so these wait for that.
static bool brief(fl_host *host, fl_error *err) {
    return send_skeleton(host, err) &&
           (host->camera < 0 || command(host, "set_camera", camera(host), err)) &&
           (host->parts < 0 ||
            command(host, "enable_parts", json_pack("{si}", "parts_mask", host->parts), err)) &&
           (!host->stopping || fl_host_stop(host, err));
}

static bool hear_operation(fl_host *host, const json_t *data, fl_error *err) {
    const char *op = fl_llsd_text(data, "op");
    if (is(op, "listen") || is(op, "stoplistening"))
        return reply(host, data, json_pack("{sb}", "status", true), err) &&
               (!is(op, "listen") || !is(fl_llsd_text(data, "source"), controller) ||
                brief(host, err));
    if (is(op, "getFeatures"))
        return reply(host, data, features(), err);
    return reply(host, data,
                 is(op, "ping") ? json_object() : json_pack("{ss}", "error", "unsupported op"),
                 err);
}

static bool answer_get(fl_host *host, const json_t *request, const char *what, fl_error *err) {
    if (is(what, "skeleton") || is(what, "s"))
        return send_skeleton(host, err);
    return !(is(what, "camera") || is(what, "c")) || reply(host, request, camera(host), err);
}

static bool hear_request(fl_host *host, const json_t *data, fl_error *err) {
    const char *name = fl_llsd_text(data, "command");
    const json_t *asked = fl_message_payload(data, "get", "g");
    const json_t *chosen = fl_message_field(fl_message_payload(data, "set", "s"), "camera", "c");
    if (is(name, "send_skeleton") || is(name, "get_camera"))
        return answer_get(host, data, strchr(name, '_') + 1, err);
    if (is(name, "set_camera"))
        chosen = json_object_get(data, "camera_id");
    if (json_is_number(chosen)) {
        host->camera = (int)fl_clamp(json_number_value(chosen), 0, 1e9);
        return is(name, "set_camera") || command(host, "set_camera", camera(host), err);
    }
    bool ok = answer_get(host, data, json_string_value(asked), err);
    for (size_t i = 0; ok && i < json_array_size(asked); i++)
        ok = fl_leap_waiting(&host->outbox) > FL_LEAP_MAX_FRAME ||
             answer_get(host, data, json_string_value(json_array_get(asked, i)), err);
    return ok;
}

bool fl_host_greet(fl_host *host, fl_error *err) {
    return fl_leap_send(&host->outbox, reply_pump,
                        json_pack("{ssso}", "command", command_pump, "features", features()), err);
}

bool fl_host_hear(fl_host *host, const json_t *message, fl_error *err) {
    const char *pump = fl_llsd_text(message, "pump");
    const json_t *data = json_object_get(message, "data");
    // One that asks and never reads is not owed answers without end.
    if (fl_leap_waiting(&host->outbox) > FL_LEAP_MAX_FRAME)
        return true;
    if (is(pump, command_pump))
        return hear_operation(host, data, err);
    return !is(pump, "puppetry") || hear_request(host, data, err);
}

bool fl_host_stop(fl_host *host, fl_error *err) {
    host->stopping = true;
    return command(host, "stop", NULL, err);
}

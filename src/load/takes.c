#include "load/takes.h"

#include "rig/steer.h"

// Degrees that the avatar has turned from facing us toward the way that the art faces.
static double read_view(fl_json at, const fl_actor *actor, bool puppet) {
    static const struct {
        const char *name;
        double degrees;
    } views[] = {{"front", 0}, {"three-quarter", 45}, {"side", 90}, {"back", 180}};
    const int turned = puppet ? 1 : 2, usual = fl_is_frontal(&actor->build) ? 0 : turned;
    return json_is_number(at.value) ? fl_as_within(at, 0, -360, 360)
                                    : views[fl_as_name(at, FL_TABLE(views), "view", usual)].degrees;
}

// Where the roles do not say, a figure has its left arm on our right, or facing right, behind it.
static void match_arms(const fl_actor *actor, int arms[2]) {
    const fl_roles *roles = &actor->figure.roles;
    const fl_build *build = &actor->build;
    const int right = fl_is_frontal(build) ? build->outward[1] * actor->facing < 0
                                           : build->aspects[0].near ^ (actor->facing < 0);
    arms[0] = arms[1] = -1;
    for (int i = roles->arm_count - 1; i >= 0; i--)
        if (roles->arms[i].side != FL_SIDE_UNSAID)
            arms[roles->arms[i].side == FL_SIDE_RIGHT] = i;
    for (int i = 0; i < build->arm_count; i++) {
        const int side = arms[i == right] < 0 ? i == right : i != right;
        if (roles->arms[i].side == FL_SIDE_UNSAID && arms[side] < 0)
            arms[side] = i;
    }
}

// The `hand` role may be a point in the palm, and the bone that leads to it may be a twist bone at
// the elbow. The wrist is whichever lies at the forearm's end.
static bool find_wrists(const fl_actor *actor, fl_performance *take, fl_arena *scratch,
                        fl_error *err) {
    const fl_outfit *outfit = &actor->figure.outfit;
    const fl_solve_hooks hooks = fl_library_hooks(actor->library);
    fl_pose setup;
    if (!fl_pose_init(&setup, outfit, scratch, err))
        return false;
    fl_pose_solve(&setup, &outfit->setup, (fl_placement){.scale = actor->scale}, &hooks);
    take->reach = 0.5;
    for (int side = 0; side < 2; side++) {
        if (take->arms[side] < 0)
            continue;
        const fl_arm *arm = &actor->figure.roles.arms[take->arms[side]];
        const fl_vec2 elbow = setup.world[arm->lower].p;
        int wrist = fl_arm_wrist(outfit->rig, arm);
        if (wrist < 0 || fl_distance(elbow, setup.world[wrist].p) <
                             0.55 * fl_distance(elbow, setup.world[arm->hand].p))
            wrist = arm->hand;
        take->wrists[side] = wrist;
        take->reach = (fl_distance(setup.world[arm->upper].p, elbow) +
                       fl_distance(elbow, setup.world[wrist].p)) /
                      actor->figure.leg_length;
    }
    return true;
}

static bool poses(const fl_capture *capture, int first_joint, int last_joint) {
    for (int id = fl_joints[first_joint].id; id <= fl_joints[last_joint].id; id++) {
        const fl_arrivals *rotations = &capture->tracks[id][FL_POSED_ROTATION];
        for (int i = 0; i < rotations->count; i++)
            if (fl_length3(rotations->at[i].value.v) > 0)
                return true;
        if (capture->tracks[id][FL_POSED_GOAL].count > 0)
            return true;
    }
    return false;
}

static void remark_on_fit(const fl_json *item, const fl_capture *capture, const fl_actor *actor,
                          const fl_performance *take) {
    for (int arm = 0; arm < 2; arm++)
        if (take->arms[arm] < 0 &&
            poses(capture, arm * FL_RIGHT + FL_SHOULDER, arm * FL_RIGHT + FL_WRIST))
            fl_json_warn(*item, "it moves the %s arm, and \"roles\" gives the actor none",
                         arm ? "right" : "left");
    if (actor->figure.roles.head < 0 && poses(capture, FL_NECK, FL_SKULL))
        fl_json_warn(*item, "it moves the head, and \"roles\" gives the actor none");
    if (poses(capture, FL_HIP, FL_INSTEP) ||
        poses(capture, FL_RIGHT + FL_HIP, FL_RIGHT + FL_INSTEP))
        fl_note(item->loader->log, "%s: its legs are not played; the actor's own feet stay planted",
                fl_json_where(*item));
}

// Each is solved whole, however little of it is played.
static bool takes_fit(const fl_scene *scene, const fl_json *item) {
    double total = 0;
    for (int i = 0; i < scene->actor_count; i++)
        for (int k = 0; k < scene->actors[i].take_count; k++)
            total += scene->actors[i].takes[k].length;
    return total <= FL_MAX_SECONDS ||
           fl_json_fail(*item, "with this, the takes are over the limit of %d s", FL_MAX_SECONDS);
}

static bool read_take(fl_score_reader *reader, const fl_json *item, bool puppet, fl_actor *actor) {
    fl_loader *loader = &reader->loader;
    // A file's name alone will do.
    const bool named = json_is_string(item->value);
    const fl_json none = {.loader = loader}, *fields = named ? &none : item;
    FL_ALLOW(fields, "file", "t", "loop", "view");
    const char *path = fl_as_path(named ? *item : fl_need(item, "file"));
    const double view =
        read_view(fl_get(fields, "view"), actor, puppet) * actor->facing * FL_PI / 180;
    fl_performance *take = FL_ADD(loader, actor->takes, actor->take_count);
    if (!take)
        return false;
    take->t = fl_as_time(reader, fl_get(fields, "t"), 0);
    take->loop = fl_flag(fields, "loop", false);
    match_arms(actor, take->arms);
    fl_arena scratch = {0};
    fl_capture *capture = FL_NEW(&scratch, fl_capture, 1, loader->err);
    const bool ok = capture && path && fl_loader_ok(loader) &&
                    find_wrists(actor, take, &scratch, loader->err) &&
                    fl_read_capture(loader, path, take->loop, &scratch, capture, &take->length) &&
                    takes_fit(reader->scene, item) &&
                    fl_shadow_cast(&take->shadow, capture, view, loader->arena, loader->err);
    if (ok)
        remark_on_fit(item, capture, actor, take);
    fl_arena_free(&scratch);
    return ok;
}

bool fl_read_takes(fl_score_reader *reader, const fl_casting *casting, fl_actor *actor) {
    const fl_json list = fl_casting_get(casting, "take");
    FL_EACH_OR_ONE (item, &list) {
        read_take(reader, &item, fl_given(fl_casting_get(casting, "parts")), actor);
    }
    if (actor->take_count > 0)
        actor->acts = fl_as_bool(fl_casting_get(casting, "acts"), true);
    // They are played in order of time, so that a later one takes over from an earlier.
    for (int i = 1; i < actor->take_count; i++) {
        const fl_performance take = actor->takes[i];
        int at = i;
        for (; at > 0 && actor->takes[at - 1].t > take.t; at--)
            actor->takes[at] = actor->takes[at - 1];
        actor->takes[at] = take;
    }
    return fl_loader_ok(&reader->loader);
}

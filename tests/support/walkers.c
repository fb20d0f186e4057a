#include "support/walkers.h"

#include "load/load.h"
#include "proof/reports.h"

static fl_arena scene_memory;
static fl_stage stage;

// One foot's keys over a cycle: back along the ground for `duty` of it, then forward over an arc.
static const char *foot_keys(double period, double speed, double duty, double phase, double wander,
                             double travel) {
    enum { KEYS = 20 };
    const double half = speed * period * duty / 2;
    const char *keys = "";
    for (int i = 0; i <= KEYS; i++) {
        const double u = fmod((double)i / KEYS + phase + 1e-9, 1), swing = fl_ramp(u, duty, 1);
        double x = u < duty ? half - 2 * half * u / duty
                            : fl_lerp(-half, half, fl_smooth(swing, 0.1, 0.9));
        double y = 14 * sin(FL_PI * swing);
        if (u < duty) {
            x += 4 * wander * sin(2 * FL_PI * u / duty);
            y -= 3 * wander * sin(FL_PI * u / duty);
        }
        keys = format("%s%s{'time': %g, 'x': %.5f, 'y': %.5f}", keys, i ? "," : "",
                      period * i / KEYS, x + travel * i / KEYS, y);
    }
    return keys;
}

static const char *cycle(double period, double speed, double duty, double wander, double travel) {
    return format("{'bones': {'hips': {'translate': [{'y': -9}, {'time': %g, 'x': %g, 'y': -9}]},"
                  "'target-l': {'translate': [%s]}, 'target-r': {'translate': [%s]}}}",
                  period, travel, foot_keys(period, speed, duty, 0, wander, travel),
                  foot_keys(period, speed, duty, 0.5, wander, travel));
}

static const char *biped_leg(char side, int x) {
    return format(
        "{'name': 'thigh-%c', 'parent': 'hips', 'x': %d, 'rotation': -82, 'length': 45},"
        "{'name': 'shin-%c', 'parent': 'thigh-%c', 'x': 45, 'rotation': -16, 'length': 45},"
        "{'name': 'foot-%c', 'parent': 'shin-%c', 'x': 45, 'rotation': 98, 'length': 20},"
        "{'name': 'target-%c', 'parent': 'root', 'x': %d, 'y': 10.876}",
        side, x, side, side, side, side, side, x);
}

const char *write_biped(const char *name, bool ik) {
    const char *leg_ik = "'bendPositive': false, 'keepWorldRotation': true";
    const char *fold =
        "[{'bendPositive': false}, {'time': 0.5, 'mix': 0, 'bendPositive': false},"
        "{'time': 1, 'mix': 0, 'bendPositive': false}, {'time': 1.5, 'bendPositive': false}]";
    const char *constraints = format(
        "{'name': 'leg-l', 'bones': ['thigh-l', 'shin-l'], 'target': 'target-l', %s},"
        "{'name': 'leg-r', 'order': 1, 'bones': ['thigh-r', 'shin-r'], 'target': 'target-r', %s}",
        leg_ik, leg_ik);
    const char *clips = format(
        ", 'walk': %s, 'stroll': %s, 'run': %s, 'stride': %s, 'fold': {'ik': {'leg-l': %s, "
        "'leg-r': %s},"
        "'bones': {'thigh-l': {'rotate': [{}, {'time': 0.5, 'value': 70}, {'time': 1, 'value': "
        "70}, {'time': 1.5}]}}},"
        "'hop': {'bones': {'root': {'translate': [{}, {'time': 0.4, 'y': 60}, {'time': 0.8}]}}},"
        "'grow': {'bones': {'shin-l': {'scale': [{}, {'time': 1, 'x': 1.2}]}}}",
        cycle(1, WALK_SPEED, 0.6, 0, 0), cycle(1, WALK_SPEED, 0.6, 1, 0),
        cycle(0.6, RUN_SPEED, 0.35, 0, 0), cycle(1, WALK_SPEED, 0.6, 0, WALK_SPEED), fold, fold);
    return write_json(
        name,
        format("{'skeleton': {'spine': '4.2.0'}, 'bones': [{'name': 'root'}, {'name': 'hips', "
               "'parent': 'root', 'y': 100},"
               "{'name': 'torso', 'parent': 'hips', 'rotation': 90, 'length': 60},"
               "{'name': 'head', 'parent': 'torso', 'x': 60, 'length': 20}, %s, %s], 'ik': [%s],"
               "'animations': {'idle': {'bones': {'head': {'rotate': [{}, {'time': 1, 'value': 5}, "
               "{'time': 2}]}}}%s}}",
               biped_leg('l', -3), biped_leg('r', 3), ik ? constraints : "", ik ? clips : ""));
}

const char *write_many_legs(const char *name, int legs, const char **roles) {
    const char *bones = "", *list = "";
    for (int i = 0; i < legs; i++) {
        bones = format(
            "%s, {'name': 'upper-%d', 'parent': 'body', 'x': %d, 'rotation': -70, 'length': 25},"
            "{'name': 'lower-%d', 'parent': 'upper-%d', 'x': 25, 'rotation': -40, 'length': 25},"
            "{'name': 'foot-%d', 'parent': 'lower-%d', 'x': 25, 'rotation': 110, 'length': 6}",
            bones, i, 40 * (i / 2) - 10 * legs + 20, i, i, i, i);
        list = format("%s%s{'upper': 'upper-%d', 'lower': 'lower-%d', 'foot': 'foot-%d'}", list,
                      i ? "," : "", i, i, i);
    }
    *roles = format("'height': 70, 'roles': {'hips': 'body', 'legs': [%s]}", list);
    return write_json(name, format("{'skeleton': {'spine': '4.2.0'}, 'bones': [{'name': 'root'},"
                                   "{'name': 'body', 'parent': 'root', 'y': 50}%s]}",
                                   bones));
}

const char *own_actor(const char *name) {
    return format("'actor': '%s'", absolute(format("actors/%s/%s.actor.json", name, name)));
}

const char *write_score(const char *name, const char *actor, const char *top) {
    return write_json(
        name, format("{'footlight': 1, %s%s 'cast': {'a': {%s}}}", top, *top ? "," : "", actor));
}

__attribute__((destructor)) static void close_stage(void) {
    fl_stage_close(&stage);
    fl_arena_free(&scene_memory);
}

fl_stage *open_stage(const char *path) {
    close_stage();
    fl_error err = {0};
    const fl_scene *scene = fl_scene_load(&(fl_load_def){.path = path}, &scene_memory, &err);
    assert_done(scene && fl_stage_open(&stage, scene, &err), err);
    return &stage;
}

const fl_frame *frame_at(fl_stage *staged, int index) {
    fl_error err = {0};
    const fl_frame *frame = fl_stage_frame(staged, index, &err);
    assert_done(frame, err);
    return frame;
}

fl_affine bone_in(const fl_frame *frame, const char *name) {
    const fl_pose *pose = frame->actors->pose;
    return pose->world[index_of(fl_bone_names(pose->rig), name)];
}

double fastest(fl_stage *staged, const char *bone) {
    double most = 0;
    fl_vec2 before = bone_in(frame_at(staged, 0), bone).p;
    for (int i = 1; i < staged->scene->frame_count; i++) {
        const fl_vec2 at = bone_in(frame_at(staged, i), bone).p;
        most = fmax(most, fl_distance(at, before));
        before = at;
    }
    return most;
}

fl_trial try_stage(fl_stage *staged) {
    fl_error err = {0};
    fl_trial trial;
    assert_done(
        fl_run_trial(staged, "test", staged->scene->frame_count, &trial, &scene_memory, &err), err);
    return trial;
}

const fl_row *row_of(const fl_trial *trial, fl_check check) {
    for (int i = 0; i < trial->row_count; i++)
        if (trial->rows[i].check == check)
            return &trial->rows[i];
    require(false, "no row of %s", fl_check_names[check]);
    return NULL;
}

void require_all_pass(const fl_trial *trial, const char *what) {
    assert_true(trial->row_count >= FL_DEFAULT_CHECKS);
    for (int i = 0; i < trial->row_count; i++)
        require(trial->rows[i].verdict == FL_VERDICT_PASS, "%s: %s: %s", what, trial->rows[i].id,
                fl_describe_row(&trial->rows[i]).text);
}

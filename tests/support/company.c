#include "support/company.h"

#include "proof/reports.h"
#include "rig/skinning.h"
#include "support/pictures.h"

const char *stock(const char *name) {
    return format("%s, 'voice': null", own_actor(name));
}

const char *lamp(void) {
    write_page("lamp.png", flat_image(10, 30, 0xffffff00));
    return "'image': 'lamp.png', 'height': 30, 'grip': [0.5, 0]";
}

const char *write_scene(const char *fields) {
    return write_json("scene.json", format("{'footlight': 1, %s}", fields));
}

const char *write_monologue(const char *top, const char *entry, const char *beats) {
    const char *named = "", *rest = beats;
    for (const char *verb; (verb = strstr(rest, "'do'")); rest = verb + 4)
        named = format("%s%.*s'who': 'a', 'do'", named, (int)(verb - rest), rest);
    return write_scene(format("%s 'cast': {'a': {%s %s}}, 'beats': [%s%s]", top, entry,
                              stock("josef"), named, rest));
}

const fl_frame *frame_near(fl_stage *stage, double t) {
    return frame_at(stage, (int)lround(t * fl_rate_fps(stage->scene->rate)));
}

fl_affine joint_of(const fl_frame *frame, int actor, const char *bone) {
    fl_frame own = *frame;
    own.actors += actor;
    return bone_in(&own, bone);
}

const char *shown_by(const fl_frame *frame, int actor, const char *slot) {
    const fl_pose *pose = frame->actors[actor].pose;
    const int index = index_of(fl_slot_names(pose->rig), slot);
    require(fl_slot_shows(pose, index), "the slot %s shows nothing", slot);
    return pose->rig->keys[fl_slot_shows(pose, index)->key].name;
}

void require_no_problem(fl_stage *stage, const char *what) {
    const fl_trial trial = try_stage(stage);
    int passes = 0;
    for (int i = 0; i < trial.row_count; i++) {
        require(!fl_row_is_problem(&trial.rows[i]), "%s: %s: %s", what, trial.rows[i].id,
                fl_describe_row(&trial.rows[i]).text);
        passes += trial.rows[i].verdict == FL_VERDICT_PASS;
    }
    require(passes >= FL_DEFAULT_CHECKS, "%s: only %d checks were measured", what, passes);
}

#include "support/rigs.h"

#include "rig/angles.h"
#include "rig/skinning.h"
#include "stage/stage.h"
#include "support/pictures.h"

#include <png.h>

static const char *remarks = "";
static fl_stage stage; // of the scene last asked about

__attribute__((destructor)) static void close_stage(void) {
    fl_stage_close(&stage);
}

const char *write_skeleton(const char *name, const char *version, const char *body) {
    return write_json(name, format("{'skeleton': {'spine': '%s'}, %s}", version, body));
}

const char *write_page(const char *name, const fl_image *image) {
    const char *path = write_scratch(name, "");
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)image->width,
                     .height = (png_uint_32)image->height,
                     .format = PNG_FORMAT_BGRA};
    require(png_image_write_to_file(&png, path, 0, image->pixels, 0, NULL), "%s", png.message);
    return path;
}

static void keep_remark(void *context, fl_remark kind, const char *message) {
    (void)context;
    remarks = format("%s%s: %s\n", remarks, kind == FL_NOTE ? "note" : "warning", message);
}

static const fl_scene *try_load(fl_load_def def, fl_error *err) {
    fl_log log = {.write = keep_remark};
    def.log = &log;
    remarks = "";
    return fl_scene_load(&def, test_arena(), err);
}

const fl_scene *load_scene(fl_load_def def) {
    fl_error err = {0};
    const fl_scene *scene = try_load(def, &err);
    assert_done(scene, err);
    return scene;
}

const char *load_error(fl_load_def def) {
    fl_error err = {0};
    require(!try_load(def, &err), "this loads: %s", read_file(def.path).data);
    assert_int_equal(err.status, FL_BAD_INPUT);
    return format("%s", err.message);
}

const char *load_remarks(void) {
    return remarks;
}

const char *write_solo(const char *version, const char *body, const char *entry) {
    write_skeleton("solo/rig.json", version, body);
    return write_json("solo/score.json", format("{'footlight': 1, 'fps': 120, 'duration': 10,"
                                                " 'cast': {'actor': {'skeleton': 'rig.json'%s%s}}}",
                                                *entry ? ", " : "", entry));
}

const fl_scene *solo(const char *version, const char *body, const char *entry) {
    return load_scene((fl_load_def){.path = write_solo(version, body, entry)});
}

const fl_actor_frame *actor_at(const fl_scene *scene, double t) {
    fl_error err = {0};
    if (stage.scene != scene) {
        fl_stage_close(&stage);
        assert_done(fl_stage_open(&stage, scene, &err), err);
    }
    const fl_frame *frame = fl_stage_frame(&stage, (int)lround(t * fl_rate_fps(scene->rate)), &err);
    assert_done(frame, err);
    return frame->actors;
}

fl_affine bone_at(const fl_scene *scene, double t, const char *bone) {
    const fl_pose *pose = actor_at(scene, t)->pose;
    return pose->world[index_of(fl_bone_names(pose->rig), bone)];
}

double angle_at(const fl_scene *scene, double t, const char *bone) {
    return fl_degrees_of(bone_at(scene, t, bone).m.x);
}

const char *shown_at(const fl_scene *scene, double t, const char *slot) {
    const fl_pose *pose = actor_at(scene, t)->pose;
    const int index = index_of(fl_slot_names(pose->rig), slot);
    return fl_slot_shows(pose, index) ? fl_slot_sprite(pose, index)->name : "";
}

const char *order_at(const fl_scene *scene, double t) {
    const fl_pose *pose = actor_at(scene, t)->pose;
    const char *list = "";
    for (int i = 0; i < pose->rig->slot_count; i++)
        list = format("%s%s%s", list, i ? "," : "", pose->rig->slots[pose->state.order[i]].name);
    return list;
}

const char *events_at(const fl_scene *scene, double t) {
    const fl_actor_frame *actor = actor_at(scene, t);
    const char *list = "";
    for (int i = 0; i < actor->event_count; i++)
        list = format("%s%s%s", list, i ? "," : "", actor->events[i].name);
    return list;
}

fl_vec2 vertex_at(const fl_scene *scene, double t, const char *slot, int vertex) {
    const fl_pose *pose = actor_at(scene, t)->pose;
    const int index = index_of(fl_slot_names(pose->rig), slot);
    require(fl_slot_shows(pose, index), "%s shows nothing", slot);
    fl_vec2 *vertices = TEST_NEW(fl_vec2, pose->rig->most_vertices);
    fl_skin_vertices(pose, index, vertices);
    return vertices[vertex];
}

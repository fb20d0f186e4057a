#include "cli/cli.h"
#include "rig/skinning.h"
#include "stage/stage.h"

static void put_name(const char *name) {
    putchar_unlocked('"');
    for (const unsigned char *c = (const unsigned char *)name; *c; c++) {
        if (*c < ' ' || *c == 0x7f || *c == '"' || *c == '\\')
            printf("\\u%04x", *c);
        else
            putchar_unlocked(*c);
    }
    putchar_unlocked('"');
}

// To six decimals. printf would take most of this command's time.
static void put_number(double value) {
    if (!(fabs(value) < 1e12)) {
        isfinite(value) ? printf("%.9g", value) : printf("null");
        return;
    }
    char digits[24];
    int count = 0, decimals = 6;
    long long left = llround(fabs(value) * 1e6);
    if (value < 0 && left)
        putchar_unlocked('-');
    for (; decimals && left % 10 == 0; decimals--)
        left /= 10;
    for (; left || count <= decimals; left /= 10)
        digits[count++] = (char)('0' + left % 10);
    while (count--) {
        putchar_unlocked(digits[count]);
        if (count && count == decimals)
            putchar_unlocked('.');
    }
}

static void put_numbers(const char *before, const double *values, int count) {
    fputs(before, stdout);
    for (int i = 0; i < count; i++) {
        putchar_unlocked(i ? ',' : '[');
        put_number(values[i]);
    }
    putchar_unlocked(']');
}

static void put_bones(const fl_pose *pose) {
    const char *separator = "";
    for (int b = 0; b < pose->rig->bone_count; b++) {
        if (!pose->outfit->bone_active[b])
            continue;
        fputs(separator, stdout);
        put_name(pose->rig->bones[b].name);
        double numbers[6];
        fl_affine_numbers(&pose->world[b], numbers);
        put_numbers(":", numbers, 6);
        separator = ",";
    }
}

// `vertices` is scratch, or NULL to leave them out.
static void put_slot(const fl_pose *pose, int slot, const fl_attachment *attachment,
                     fl_vec2 *vertices) {
    const fl_color light = fl_slot_light(pose, slot), dark = fl_slot_dark(pose, slot);
    fputs("{\"name\":", stdout);
    put_name(pose->rig->slots[slot].name);
    fputs(",\"attachment\":", stdout);
    put_name(attachment->name);
    if (attachment->is_sequence) {
        fputs(",\"region\":", stdout);
        put_name(fl_slot_sprite(pose, slot)->name);
    }
    put_numbers(",\"color\":", (double[]){light.r, light.g, light.b, light.a}, 4);
    if (pose->rig->slots[slot].has_dark)
        put_numbers(",\"dark\":", (double[]){dark.r, dark.g, dark.b}, 3);
    if (vertices) {
        fl_skin_vertices(pose, slot, vertices);
        fputs(",\"vertices\":[", stdout);
        for (int v = 0; v < 2 * fl_vertex_count(attachment); v++) {
            if (v)
                putchar_unlocked(',');
            put_number(v % 2 ? vertices[v / 2].y : vertices[v / 2].x);
        }
        putchar_unlocked(']');
    }
    putchar_unlocked('}');
}

static void put_actor(const fl_actor_frame *actor, fl_vec2 *vertices) {
    const fl_pose *pose = actor->pose;
    put_name(actor->figure->name);
    fputs(fl_is_hidden(actor) ? ":{\"hidden\":true,\"bones\":{" : ":{\"bones\":{", stdout);
    put_bones(pose);
    fputs("},\"slots\":[", stdout);
    const char *separator = "";
    for (int i = 0; i < pose->rig->slot_count && !fl_is_hidden(actor); i++) {
        const fl_attachment *attachment = fl_slot_shows(pose, pose->state.order[i]);
        if (!attachment || !fl_attachment_draws(attachment))
            continue;
        fputs(separator, stdout);
        put_slot(pose, pose->state.order[i], attachment, vertices);
        separator = ",";
    }
    fputs("],\"events\":[", stdout);
    for (int i = 0; i < actor->event_count; i++) {
        fputs(i ? "," : "", stdout);
        put_name(actor->events[i].name);
    }
    putchar_unlocked(']');
    for (int b = 0; actor->shape && b < pose->rig->bone_count; b++) {
        const fl_vec3 at = fl_joint_at(actor, b);
        fputs(b ? "," : ",\"joints\":{", stdout);
        put_name(pose->rig->bones[b].name);
        put_numbers(":", (double[]){at.x, at.y, at.z}, 3);
    }
    fputs(actor->shape ? "}}" : "}", stdout);
}

static bool put_frames(fl_run *run, fl_stage *stage, fl_frame_range range) {
    fl_vec2 *vertices =
        run->args.vertices ? FL_NEW(&run->arena, fl_vec2, FL_MAX_VERTICES, &run->err) : NULL;
    for (int index = range.first;
         index <= range.last && run->err.status == FL_OK && !ferror(stdout); index++) {
        const fl_frame *frame = fl_stage_frame(stage, index, &run->err);
        if (!frame)
            break;
        printf("{\"frame\":%d,\"time\":", index);
        put_number(frame->time);
        fputs(",\"actors\":{", stdout);
        for (int i = 0; i < frame->actor_count; i++) {
            fputs(i ? "," : "", stdout);
            put_actor(&frame->actors[i], vertices);
        }
        fputs("}}\n", stdout);
    }
    return run->err.status == FL_OK;
}

static bool pose(fl_run *run) {
    const fl_scene *scene = fl_run_load(run, false, false);
    fl_frame_range range;
    if (!scene || !fl_run_frames(run, scene, &range))
        return false;
    fl_stage stage;
    const bool ok = fl_stage_open(&stage, scene, &run->err) && put_frames(run, &stage, range);
    fl_stage_close(&stage);
    return ok;
}

const fl_command fl_pose_command = {
    "pose",
    "INPUT",
    "print each frame's pose",
    "Prints one line of JSON for each frame: every actor's bones "
    "in world space, the slots that show\n"
    "in draw order, and the events fired; and a creature's joints in three dimensions. It\n"
    "needs no atlas.",
    FL_POSE,
    pose};

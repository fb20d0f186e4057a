#include "proof/overlay.h"

#include "frame/draws.h"
#include "proof/reports.h"

static const fl_color white = {1, 1, 1, 0.95}, faint = {1, 1, 1, 0.4},
                      dark = {0.08, 0.06, 0.12, 0.7};
static const fl_color green = {0.2, 0.95, 0.45, 1}, red = {1, 0.2, 0.2, 1},
                      amber = {1, 0.8, 0.2, 1};
static const fl_color blue = {0.35, 0.8, 1, 1};
// Of the frame's height.
static const double thin = 0.003, bold = 0.007;

struct sketch {
    fl_picture *picture;
    const fl_frame *frame;
    const fl_trial *trial;
    fl_arena *arena;
    fl_error *err;
};

// Edged in a dark colour, to read on any art.
static void stroke(const struct sketch *s, const fl_vec2 *points, int count, fl_color color,
                   double width) {
    fl_shape shape = {.points = points, .count = count, .stroke = dark, .width = width + thin};
    shape.stroke.a *= color.a;
    fl_picture_add_shape(s->picture, shape, s->arena, s->err);
    shape.stroke = color;
    shape.width = width;
    fl_picture_add_shape(s->picture, shape, s->arena, s->err);
}

static void line(const struct sketch *s, fl_vec2 from, fl_vec2 to, fl_color color, double width) {
    stroke(s, (fl_vec2[]){from, to}, 2, color, width);
}

static void draw_ground(const struct sketch *s) {
    const fl_camera camera = s->picture->camera;
    int count;
    const fl_vec2 *points =
        fl_ground_outline(s->frame->ground, camera.centre.x - 8 * camera.height,
                          camera.centre.x + 8 * camera.height, 0, &count, s->arena, s->err);
    if (points)
        stroke(s, points, count, white, thin);
}

static void draw_bones(const struct sketch *s, const fl_actor_frame *actor) {
    const fl_pose *pose = actor->pose;
    const fl_roles *roles = &actor->figure->roles;
    bool *has_role = FL_NEW(s->arena, bool, pose->rig->bone_count, s->err);
    if (!has_role)
        return;
    fl_roles_mark(roles, pose->rig, has_role);
    for (int b = 0; b < pose->rig->bone_count; b++) {
        if (!pose->outfit->bone_active[b] || (pose->rig->bones[b].length == 0 && !has_role[b]))
            continue;
        const bool main = has_role[b] || roles->leg_count == 0;
        const fl_vec2 joint = fl_seen_at(s->frame, actor, fl_joint_at(actor, b));
        line(s, joint, fl_seen_at(s->frame, actor, fl_tip_at(actor, b)), main ? blue : faint,
             main ? 1.4 * thin : thin / 2);
        if (main)
            stroke(s, &joint, 1, white, 1.5 * bold);
    }
}

static fl_vec2 on_ground(const struct sketch *s, const fl_actor_frame *actor, int leg, fl_vec3 at,
                         double below) {
    at.y = fl_ground_at(s->frame->ground, at.x) + actor->feet[leg].depth -
           below * s->picture->camera.height;
    return fl_seen_at(s->frame, actor, at);
}

static void label(const struct sketch *s, fl_vec2 at, const char *text) {
    const char *copy = fl_arena_printf(s->arena, s->err, "slip %s", text);
    fl_draw *draw = copy ? fl_picture_add(s->picture, FL_DRAW_TEXT, s->arena, s->err) : NULL;
    if (draw)
        draw->text = (fl_text){.text = copy,
                               .at = at,
                               .anchor = {0.5, 0.5},
                               .size = 0.036,
                               .color = white,
                               .outline = dark};
}

// A bar where each contact so far began, and in red how far the foot has slipped since.
static void draw_footprints(const struct sketch *s, const fl_actor_frame *actor, int leg,
                            const fl_foot_record *record) {
    const double shift = fl_treadmill_at(&s->trial->treadmill, s->frame->time),
                 height = actor->figure->height;
    const double below = 0.01 + 0.012 * (leg % 2);
    for (int i = 0; i < record->contact_count && record->contacts[i].first <= s->frame->index;
         i++) {
        const fl_contact *contact = &record->contacts[i];
        const fl_vec3 back = {shift, 0, 0};
        const fl_vec3 heel = fl_sub3(contact->heel, back), toe = fl_sub3(contact->toe, back);
        if (!(fabs(heel.x - s->picture->camera.centre.x) < 8 * s->picture->camera.height))
            continue;
        double slip = 0;
        for (int frame = contact->first; frame <= fl_mini(contact->last, s->frame->index); frame++)
            slip += record->slips[frame];
        const bool slips = slip > 0.001 * height;
        line(s, on_ground(s, actor, leg, heel, below), on_ground(s, actor, leg, toe, below),
             slips ? amber : green, bold);
        if (!slips || contact->last < s->frame->index)
            continue;
        const fl_vec3 now = fl_sole_point_at(actor, actor->figure->roles.legs[leg].sole);
        line(s, on_ground(s, actor, leg, heel, below), on_ground(s, actor, leg, now, below), red,
             bold);
        label(s, on_ground(s, actor, leg, fl_mix3(heel, now, 0.5), 0.052 + 0.042 * (leg % 2)),
              fl_describe_length(slip, height).text);
    }
}

// White in the air, green in contact, red through the floor.
static void draw_sole(const struct sketch *s, const fl_actor_frame *actor, int leg) {
    const fl_leg *role = &actor->figure->roles.legs[leg];
    const double margin = FL_CONTACT_HEIGHT * actor->figure->height;
    fl_vec2 points[FL_MAX_SOLE_POINTS] = {{0}};
    for (int i = 0; i < role->sole_count; i++)
        points[i] = fl_seen_at(s->frame, actor, fl_sole_point_at(actor, &role->sole[i]));
    stroke(s, points, role->sole_count, white, 1.4 * thin);
    for (int i = 0; i < role->sole_count; i++) {
        const double height = fl_height_above(s->frame, &actor->feet[leg],
                                              fl_xy(fl_sole_point_at(actor, &role->sole[i])));
        const fl_color down = height < -margin ? red : green;
        stroke(s, &points[i], 1, height < margin ? down : white,
               (height < margin ? 2.8 : 1.5) * bold);
    }
}

bool fl_add_overlay(fl_picture *picture, const fl_frame *frame, const fl_trial *trial,
                    fl_arena *arena, fl_error *err) {
    const struct sketch s = {picture, frame, trial, arena, err};
    draw_ground(&s);
    for (int a = 0; a < frame->actor_count; a++) {
        const fl_actor_frame *actor = &frame->actors[a];
        if (fl_is_hidden(actor))
            continue;
        draw_bones(&s, actor);
        for (int leg = 0; leg < actor->figure->roles.leg_count; leg++) {
            draw_footprints(&s, actor, leg, &trial->actors[a].feet[leg]);
            draw_sole(&s, actor, leg);
        }
    }
    return err->status == FL_OK;
}

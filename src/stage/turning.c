#include "stage/turning.h"

#include "core/search.h"

// A turn on a hop is this many H high, and leaves after this share of its time.
static const double hop_height = 0.05, hop_leaves = 0.12;

static const fl_turn *turn_at(const fl_actor *actor, double t) {
    const fl_directions *direction = &actor->direction;
    const int index = FL_LAST_UP_TO(direction->turns, direction->turn_count, t);
    return index < 0 ? NULL : &direction->turns[index];
}

// Only a biped with a front view can step round. Any other feet would sweep the ground.
static bool hops_round(const fl_actor *actor) {
    return !actor->build.turn || (actor->figure.roles.leg_count > 0 && actor->build.rear_leg < 0);
}

fl_facing fl_facing_at(const fl_actor *actor, double t) {
    const fl_turn *turn = turn_at(actor, t);
    fl_facing facing = {
        .turned = turn ? turn->mirrors : actor->scale.x < 0, .profile = 1, .width = 1};
    if (turn && t < turn->end) {
        const double u = fl_ramp(t, turn->start, turn->end), air = fl_ramp(u, hop_leaves, 1);
        const double done =
            hops_round(actor) ? fl_smooth(air, 0.2, 0.8) : fl_lerp(u, fl_smooth(u, 0, 1), 0.6);
        facing.turned = turn->mirrors ? done : 1 - done;
        if (actor->build.turn)
            facing.profile = fabs(cos(FL_PI * done));
        else
            facing.width = fmax(fabs(cos(FL_PI * done)), 0.08);
        if (hops_round(actor))
            facing.hop = 4 * hop_height * actor->figure.height * air * (1 - air);
    }
    facing.mirrored = facing.turned > 0.5;
    facing.forward = facing.mirrored ? -actor->facing : actor->facing;
    return facing;
}

// `speed` is that of leaving, in H a second.
static double in_flight(double t, double leaves, double lands, double speed) {
    const double edge = 1.6 * FL_CONTACT_HEIGHT / speed, fade = fmin(0.06, (lands - leaves) / 4);
    return fl_smooth(fmin(t - leaves, lands - t), edge, edge + fade);
}

double fl_aloft_share(const fl_actor *actor, double t) {
    const fl_directions *direction = &actor->direction;
    const fl_turn *turn = hops_round(actor) ? turn_at(actor, t) : NULL;
    const int index = FL_LAST_UP_TO(direction->jumps, direction->jump_count, t);
    double share = 0;
    if (turn) {
        const double leaves = fl_lerp(turn->start, turn->end, hop_leaves);
        share = in_flight(t, leaves, turn->end, 4 * hop_height / (turn->end - leaves));
    }
    if (index < 0)
        return share;
    const fl_jump *jump = &direction->jumps[index];
    return fmax(share, in_flight(t, jump->leaves, jump->lands,
                                 FL_GRAVITY_IN_H * (jump->lands - jump->leaves) / 2));
}

bool fl_is_leaping(const fl_actor *actor, double t) {
    const fl_directions *direction = &actor->direction;
    const int index = FL_LAST_UP_TO(direction->jumps, direction->jump_count, t);
    if (index < 0)
        return fl_aloft_share(actor, t) > 0;
    const fl_jump *jump = &direction->jumps[index];
    // A jump that is too low to free the feet is walked.
    const bool jumps = t >= jump->leaves && t <= jump->lands;
    return fl_aloft_share(actor, jumps ? (jump->leaves + jump->lands) / 2 : t) > 0;
}

fl_turn_tread fl_tread_at(const fl_actor *actor, int leg, double t) {
    const double turned = fl_facing_at(actor, t).turned, quarter = 0.24;
    if (turned <= 0 || turned >= 1 || hops_round(actor))
        return (fl_turn_tread){turned, 0};
    const bool leads = (leg == actor->build.rear_leg) == turn_at(actor, t)->mirrors;
    const bool late = turned > 0.5;
    const double u = leads ? fl_ramp(turned, late ? 1 - quarter : 0, late ? 1 : quarter)
                           : fl_ramp(turned, quarter, 1 - quarter);
    // It swivels only while it is clear of the ground.
    const double round = fl_ramp(u, 0.14, 0.86);
    return (fl_turn_tread){leads ? (late + round) / 2 : round, u < 1 ? sin(FL_PI * u) : 0};
}

double fl_tread_height(const fl_actor *actor) {
    return 5.5 * FL_CONTACT_HEIGHT * actor->figure.height;
}

double fl_swivel_share(const fl_actor *actor, double t) {
    const double margin = 0.09, fade = 0.36; // the first is a frame at 12 fps
    const fl_turn *turns[] = {turn_at(actor, t), turn_at(actor, t + fade)};
    double share = 0;
    for (int i = 0; actor->build.turn && i < FL_COUNT(turns); i++)
        if (turns[i] && turns[i]->end > turns[i]->start)
            share = fmax(share,
                         1 - fl_smooth(fmax(turns[i]->start - t, t - turns[i]->end), margin, fade));
    return share;
}

static double middle_of(const fl_turn *turn) {
    return (turn->start + turn->end) / 2;
}

// 1 once so many turns have left it facing as it first did, else -1.
static double sense_after(const fl_actor *actor, int turns) {
    return turns == 0 || actor->direction.turns[turns - 1].mirrors == (actor->scale.x < 0) ? 1 : -1;
}

double *fl_unturnings(const fl_actor *actor, fl_arena *arena, fl_error *err) {
    const fl_directions *direction = &actor->direction;
    double *offsets = FL_NEW(arena, double, direction->turn_count + 1, err);
    for (int i = 0; offsets && i < direction->turn_count; i++)
        offsets[i + 1] =
            offsets[i] + (sense_after(actor, i) - sense_after(actor, i + 1)) *
                             fl_path_at(&actor->path, middle_of(&direction->turns[i])).x;
    return offsets;
}

double fl_distance_unturned(const fl_actor *actor, const double *unturnings, double t) {
    const fl_turn *turn = turn_at(actor, t);
    const int turns = turn ? (int)(turn - actor->direction.turns) + (t >= middle_of(turn)) : 0;
    return unturnings[turns] + sense_after(actor, turns) * fl_path_at(&actor->path, t).x;
}

// The logical body: an actor's moves with their speed sprung, and its jumps under plain gravity.
#include "core/search.h"
#include "score/director.h"

// Seconds over which a spring's endless tail is taken away, so that a walk ends on its mark.
static const double closing = 0.3;

struct lag {
    fl_spring3 spring; // chases `walked`
    fl_vec3 walked;
};

static void close_in(fl_spring *spring, double kept) {
    spring->value = fl_lerp(spring->target, spring->value, kept);
    spring->velocity *= kept;
}

static fl_vec3 sprung_place(const fl_actor *actor, struct lag *lag, int tick) {
    const fl_directions *direction = &actor->direction;
    const double t = fl_tick_time(tick), before = fl_tick_time(tick - 1);
    const fl_vec3 at = fl_whereabouts(actor, t);
    const int index = FL_LAST_UP_TO(direction->moves, direction->move_count, t);
    if (index < 0)
        return at;
    const fl_move *move = &direction->moves[index];
    // What each move that this tick overlaps adds to it.
    for (int i = index; i >= 0 && (i == index || direction->moves[i + 1].start > before); i--) {
        const fl_move *part = &direction->moves[i];
        const double until = i == index ? t : direction->moves[i + 1].start;
        const double share =
            fl_ramp(until, part->start, part->end) - fl_ramp(before, part->start, part->end);
        if (part->kind == FL_MOVE_WALK)
            lag->walked = fl_add3(lag->walked, fl_scale3(fl_sub3(part->to, part->from), share));
        if (part->kind == FL_MOVE_PLACE) {
            lag->spring = fl_spring3_at(lag->walked);
            break;
        }
    }
    const fl_temper temper = actor->creature
                                 ? actor->creature->temperament.tempers[FL_CHANNEL_SPEED]
                                 : (fl_temper){fl_speed_frequency(actor), 1, 0};
    fl_spring3_step(&lag->spring, temper, lag->walked, fl_tick_time(1));
    // It closes a tick early, since a cue may fall between two.
    const double rest = move->rest - fl_tick_time(1);
    const double left = 1 - fl_smooth(t, rest - closing, rest);
    const double kept = left > 0 ? left / (1 - fl_smooth(before, rest - closing, rest)) : 0;
    close_in(&lag->spring.x, kept);
    close_in(&lag->spring.z, kept);
    const fl_vec3 behind = fl_sub3(fl_spring3_value(&lag->spring), lag->walked);
    return (fl_vec3){at.x + behind.x, at.y, at.z + behind.z};
}

// Turns the heights of a flight's keys into a parabola over whatever ground lies between its ends.
static void fly(const fl_jump *jump, fl_path_key *keys, int last, const fl_ground *ground,
                double gravity) {
    const int from = (int)floor(jump->leaves * FL_TICK_RATE),
              to = fl_mini((int)ceil(jump->lands * FL_TICK_RATE), last);
    const double start = fl_ground_at(ground, keys[from].at.x),
                 end = fl_ground_at(ground, keys[to].at.x);
    for (int tick = from + 1; tick < to; tick++) {
        const double t = fl_tick_time(tick);
        const double y = fl_lerp(start, end, fl_ramp(t, jump->leaves, jump->lands)) +
                         gravity / 2 * (t - jump->leaves) * (jump->lands - t);
        keys[tick].at.y += fmax(y - fl_ground_at(ground, keys[tick].at.x), 0);
    }
}

static double last_motion(const fl_actor *actor) {
    const fl_directions *direction = &actor->direction;
    double end = actor->path.keys[actor->path.count - 1].when.t;
    if (direction->move_count)
        end = fmax(end, direction->moves[direction->move_count - 1].rest);
    return direction->jump_count ? fmax(end, direction->jumps[direction->jump_count - 1].lands)
                                 : end;
}

// Gives an actor the keys at which its velocity changes, and frees `scratch`, which holds them all.
static bool finish(fl_actor *actor, const fl_path_key *keys, int last, fl_arena *scratch,
                   fl_arena *arena, fl_error *err) {
    fl_path path = {0};
    bool ok = keys != NULL;
    for (int i = 0; ok && i <= last; i++) {
        if (i > 0 && i < last &&
            fl_length3(fl_sub3(keys[i].at, fl_mix3(keys[i - 1].at, keys[i + 1].at, 0.5))) <=
                1e-11 * actor->figure.height)
            continue;
        ok = FL_APPEND(arena, path.keys, path.count, err) != NULL;
        if (ok)
            path.keys[path.count - 1] = keys[i];
    }
    fl_arena_free(scratch);
    if (ok)
        actor->path = path;
    return ok;
}

// A cut falls somewhere within a tick, so the path is trusted only from a tick inside each end.
static fl_vec3 run_on(const fl_path *path, double t, double from, double to) {
    const double within = fl_clamp(t, from, to), step = copysign(fl_tick_time(1), within - t);
    const fl_vec3 at = fl_path_at(path, within),
                  inner = fl_path_at(path, fl_clamp(within + step, from, to));
    const fl_vec3 beyond = fl_mix3(at, inner, (t - within) / step);
    return (fl_vec3){beyond.x, at.y, beyond.z};
}

bool fl_clip_route(fl_actor *actor, double from, double to, double margin, fl_arena *arena,
                   fl_error *err) {
    if (actor->path.count == 1)
        return true;
    const double start = from > 0 ? ceil(from * FL_TICK_RATE - 1e-3) / FL_TICK_RATE : 0;
    const double end = fmax(fmin(ceil(to * FL_TICK_RATE - 1e-3) / FL_TICK_RATE - fl_tick_time(1),
                                 last_motion(actor) + 1),
                            start);
    const int first = fl_maxi(fl_ticks(start - margin), 0), last = fl_ticks(end + margin) - first;
    fl_arena scratch = {0};
    fl_path_key *keys = FL_NEW(&scratch, fl_path_key, last + 1, err);
    for (int i = 0; keys && i <= last; i++) {
        const double t = fl_tick_time(first + i);
        keys[i] = (fl_path_key){.when.t = t, .at = run_on(&actor->path, t, start, end)};
    }
    return finish(actor, keys, last, &scratch, arena, err);
}

bool fl_lay_route(const fl_scene *scene, fl_actor *actor, fl_arena *arena, fl_error *err) {
    const fl_directions *direction = &actor->direction;
    if (direction->move_count + direction->jump_count == 0)
        return true;
    const int last = (int)ceil(last_motion(actor) * FL_TICK_RATE - 1e-6);
    fl_arena scratch = {0};
    fl_path_key *keys = FL_NEW(&scratch, fl_path_key, last + 1, err);
    struct lag lag = {0};
    for (int tick = 0; keys && tick <= last; tick++)
        keys[tick] =
            (fl_path_key){.when.t = fl_tick_time(tick), .at = sprung_place(actor, &lag, tick)};
    for (int i = 0; keys && i < direction->jump_count; i++)
        fly(&direction->jumps[i], keys, last, fl_ground_of(scene, direction->jumps[i].leaves),
            FL_GRAVITY_IN_H * actor->figure.height);
    return finish(actor, keys, last, &scratch, arena, err);
}

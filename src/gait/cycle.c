#include "gait/cycle.h"

#include <stdlib.h>
#include <string.h>

enum { SAMPLE_RATE = 240, MOST_SAMPLES = 4800, HANDOVER = 10 };
// Shares of H. Real cycles wander by `wander` while a foot is down; a foot whose lowest is above
// `aloft` never stands on the ground at all.
static const double wander = 0.03, touching = 0.01, aloft = 0.12;
// H a second: slower than `creep` a cycle is standing, and a foot slower than `shuffle` is still.
static const double creep = 0.08, shuffle = 0.25;

// A foot at one sample: its lowest point's height above its ground, and that point's velocity.
struct trace {
    double gap;
    fl_vec2 velocity;
};

struct study {
    const fl_cycle_job *job;
    fl_cycle *cycle;
    fl_pose pose;
    fl_state state;
    struct trace *traces[FL_MAX_LEGS];
    double lowest[FL_MAX_LEGS];
    double *sorted;
};

static void pose_at(struct study *s, const fl_clip *clip, double time) {
    const fl_outfit *outfit = s->job->outfit;
    const fl_solve_hooks hooks = fl_library_hooks(s->job->library);
    fl_state_copy(&s->state, &outfit->setup, outfit->rig);
    if (clip)
        fl_clip_apply(clip, time, FL_CLIP_WHOLLY, outfit, &s->state);
    fl_pose_solve(&s->pose, &s->state, (fl_placement){.scale = {1, 1}}, &hooks);
}

// How far a bone's ends have moved from `start`, less `travel`.
static double seam_of(const fl_pose *pose, int bone, const fl_affine *start, double travel) {
    const fl_affine *now = &pose->world[bone];
    const fl_affine moved = {start->m, {start->p.x + travel, start->p.y}};
    return fmax(fl_distance(now->p, moved.p),
                fl_distance(fl_pose_tip(pose, bone),
                            fl_to_world(&moved, (fl_vec2){pose->rig->bones[bone].length, 0})));
}

// A clip closes if two thirds of the body does: a cycle with a flaw at its seam is still a cycle.
static void measure_seam(struct study *s, fl_affine *start, bool *marked) {
    const fl_roles *roles = s->job->roles;
    const fl_rig *rig = s->pose.rig;
    fl_cycle *cycle = s->cycle;
    fl_roles_mark(roles, rig, marked);
    pose_at(s, s->job->clip, 0);
    memcpy(start, s->pose.world, (size_t)rig->bone_count * sizeof *start);
    pose_at(s, s->job->clip, cycle->duration);
    const double travel =
        roles->hips < 0 ? 0 : s->pose.world[roles->hips].p.x - start[roles->hips].p.x;
    cycle->travel = fabs(travel) < 0.1 * s->job->height ? 0 : travel;
    int balance = 0;
    for (int b = 0; b < rig->bone_count; b++)
        if (s->pose.outfit->bone_active[b] && (marked[b] || roles->leg_count == 0))
            balance +=
                seam_of(&s->pose, b, &start[b], cycle->travel) < 0.04 * s->job->height ? 1 : -2;
    cycle->closes = balance >= 0;
    if (!cycle->closes)
        cycle->travel = 0;
    for (int b = 0; b < rig->bone_count; b++)
        cycle->seams[b] = fmin(seam_of(&s->pose, b, &start[b], 0),
                               seam_of(&s->pose, b, &start[b], cycle->travel));
}

static void trace_feet(struct study *s) {
    const fl_roles *roles = s->job->roles;
    fl_cycle *cycle = s->cycle;
    const double step = cycle->duration / cycle->samples;
    fl_vec2 setup[FL_MAX_LEGS], before[FL_MAX_LEGS][FL_MAX_SOLE_POINTS] = {{{0}}};
    pose_at(s, NULL, 0);
    for (int l = 0; l < roles->leg_count; l++)
        setup[l] = s->pose.world[roles->legs[l].foot].p;
    for (int i = 0; i <= cycle->samples; i++) {
        pose_at(s, s->job->clip, i * step);
        for (int l = 0; l < roles->leg_count; l++) {
            const fl_leg *leg = &roles->legs[l];
            struct trace *trace = &s->traces[l][i];
            trace->gap = INFINITY;
            for (int p = 0; p < leg->sole_count; p++) {
                const fl_vec2 at = fl_sole_at(s->pose.world, &leg->sole[p]);
                const double gap = at.y - fl_values(&s->state, leg->foot)[FL_DEPTH];
                const fl_vec2 move =
                    fl_sub(at, fl_add(before[l][p], (fl_vec2){cycle->travel / cycle->samples, 0}));
                if (gap < trace->gap)
                    *trace = (struct trace){gap, fl_scale(move, step > 0 ? 1 / step : 0)};
                before[l][p] = at;
            }
            if (i == 1)
                trace[-1].velocity = trace->velocity;
            cycle->moves_feet |=
                fl_distance(s->pose.world[leg->foot].p, setup[l]) > 0.002 * s->job->height;
        }
    }
}

static double quantile(double *values, int count, double share) {
    if (count == 0)
        return 0;
    qsort(values, (size_t)count, sizeof *values, fl_by_number);
    return values[(int)(share * (count - 1))];
}

// A foot's own lowest, less any moment at which it digs in.
static double own_lowest(struct study *s, int leg) {
    for (int i = 0; i < s->cycle->samples; i++)
        s->sorted[i] = s->traces[leg][i].gap;
    return quantile(s->sorted, s->cycle->samples, 0.05);
}

static double height_of(const struct study *s, int leg, int sample) {
    return (s->traces[leg][sample].gap - s->lowest[leg]) / s->job->height;
}

// The speed that the feet agree on while they are at their lowest, or 0.
static double first_guess(struct study *s) {
    double sum = 0;
    const int legs = s->job->roles->leg_count;
    for (int l = 0; l < legs; l++) {
        int count = 0;
        for (int i = 0; i < s->cycle->samples; i++)
            if (height_of(s, l, i) < wander / 2)
                s->sorted[count++] = -s->traces[l][i].velocity.x;
        const double speed = quantile(s->sorted, count, 0.5);
        if (s->lowest[l] > aloft * s->job->height || fabs(speed) < creep * s->job->height ||
            (l > 0 && !(speed * l / sum > 0.4 && speed * l / sum < 2.5)))
            return 0;
        sum += speed;
    }
    return legs && s->cycle->closes ? sum / legs : 0;
}

// The same, but a stepping foot that is in or under the ground is as low as it gets.
static double clearance_of(const struct study *s, int leg, int sample) {
    return fmin(height_of(s, leg, sample), s->traces[leg][sample].gap / s->job->height);
}

static bool is_down(const struct study *s, int leg, int sample, double speed) {
    const fl_vec2 v = s->traces[leg][sample].velocity;
    const double height = speed == 0 ? height_of(s, leg, sample) : clearance_of(s, leg, sample);
    if (s->lowest[leg] > aloft * s->job->height || height > wander)
        return false;
    if (speed == 0)
        return height < touching / 2 || fl_length(v) < shuffle * s->job->height;
    // Above the lowest, a foot that is clearly rising or falling is already in its swing.
    return -v.x / speed > 0.25 && (height < touching || fabs(v.y) < 0.35 * fabs(speed));
}

static bool down_at(const fl_cycle *cycle, int leg, int sample) {
    return cycle->down[leg][(sample % cycle->samples + cycle->samples) % cycle->samples];
}

// The length of the run of samples like `start`, in a clip that loops.
static int run_from(const fl_cycle *cycle, int leg, int start) {
    int length = 1;
    while (length < cycle->samples &&
           down_at(cycle, leg, start + length) == down_at(cycle, leg, start))
        length++;
    return length;
}

// Flips each run of `state` that is shorter than `least` samples.
static void drop_flickers(fl_cycle *cycle, int leg, bool state, double least) {
    for (int i = 0; i < cycle->samples; i++) {
        if (down_at(cycle, leg, i) != state || down_at(cycle, leg, i - 1) == state)
            continue;
        const int length = run_from(cycle, leg, i);
        for (int k = 0; length < least && k < length; k++)
            cycle->down[leg][(i + k) % cycle->samples] = !state;
    }
    cycle->down[leg][cycle->samples] = cycle->down[leg][0];
}

// The mean speed over the middle half of each stance, where landing and leaving do not tell.
static double mid_stance_speed(const struct study *s, int leg, double fallback) {
    const fl_cycle *cycle = s->cycle;
    double sum = 0;
    int count = 0;
    for (int i = 0; i < cycle->samples; i++) {
        if (!down_at(cycle, leg, i) || down_at(cycle, leg, i - 1))
            continue;
        const int length = run_from(cycle, leg, i);
        for (int k = length / 4; k < length - length / 4; k++, count++)
            sum -= s->traces[leg][(i + k) % cycle->samples].velocity.x;
    }
    return count ? sum / count : fallback;
}

// A cycle that never has all its feet clear of the ground is a walk, so one is always down: each
// stance lasts until the next is HANDOVER samples old.
static void close_gaps(const struct study *s) {
    const fl_cycle *cycle = s->cycle;
    const int legs = s->job->roles->leg_count;
    for (int i = 0; i < cycle->samples; i++) {
        double lowest = INFINITY;
        for (int l = 0; l < legs; l++)
            lowest = fmin(lowest, clearance_of(s, l, i));
        if (lowest > wander)
            return;
    }
    for (int i = 0; i < 2 * cycle->samples; i++) {
        bool any = false;
        for (int l = 0; l < legs; l++)
            any = any || (down_at(cycle, l, i) && down_at(cycle, l, i - HANDOVER));
        for (int l = 0; !any && l < legs; l++)
            cycle->down[l][i % cycle->samples] |= down_at(cycle, l, i - 1);
    }
    for (int l = 0; l < legs; l++)
        cycle->down[l][cycle->samples] = cycle->down[l][0];
}

static void find_stances(struct study *s) {
    fl_cycle *cycle = s->cycle;
    const int legs = s->job->roles->leg_count;
    for (int l = 0; l < legs; l++)
        s->lowest[l] = own_lowest(s, l);
    const double guess = first_guess(s);
    for (int l = 0; l < legs; l++) {
        for (int i = 0; i <= cycle->samples; i++)
            cycle->down[l][i] = is_down(s, l, i, guess);
        if (guess == 0)
            continue;
        drop_flickers(cycle, l, false, 0.12 * cycle->samples);
        drop_flickers(cycle, l, true, 0.04 * cycle->samples);
        cycle->foot_speeds[l] = mid_stance_speed(s, l, guess);
        cycle->speed += cycle->foot_speeds[l] / legs;
    }
    if (guess != 0)
        close_gaps(s);
    else if (cycle->duration > 0)
        cycle->speed = cycle->travel / cycle->duration;
}

bool fl_study_cycle(fl_cycle *cycle, const fl_cycle_job *job, fl_arena *arena, fl_error *err) {
    const fl_rig *rig = job->outfit->rig;
    const int samples = (int)fl_clamp(round(job->clip->duration * SAMPLE_RATE), 1, MOST_SAMPLES);
    *cycle = (fl_cycle){.duration = job->clip->duration, .samples = samples};
    fl_arena scratch = {0};
    struct study s = {.job = job, .cycle = cycle, .sorted = FL_NEW(&scratch, double, samples, err)};
    fl_affine *start = FL_NEW(&scratch, fl_affine, rig->bone_count, err);
    bool *marked = FL_NEW(&scratch, bool, rig->bone_count, err);
    cycle->seams = FL_NEW(arena, double, rig->bone_count, err);
    bool ok = cycle->seams && s.sorted && start && marked &&
              fl_pose_init(&s.pose, job->outfit, &scratch, err) &&
              fl_state_init(&s.state, rig, &scratch, err);
    for (int l = 0; ok && l < job->roles->leg_count; l++) {
        s.traces[l] = FL_NEW(&scratch, struct trace, samples + 1, err);
        cycle->down[l] = FL_NEW(arena, bool, samples + 1, err);
        ok = s.traces[l] && cycle->down[l];
    }
    if (ok)
        measure_seam(&s, start, marked);
    if (ok && job->roles->leg_count) {
        trace_feet(&s);
        find_stances(&s);
    }
    fl_arena_free(&scratch);
    return ok;
}

bool fl_cycle_is_down(const fl_cycle *cycle, int leg, double time) {
    return cycle->down[leg][lround(fl_ramp(time, 0, cycle->duration) * cycle->samples)];
}

#include "rig/dynamics.h"

#include "rig/angles.h"
#include "rig/constraints.h"

struct wobble {
    double value, velocity;
    double lag; // what the latest steps added, for Spine 4.3's interpolation
};

struct memory {
    struct wobble x, y, turn, stretch;
    double clock, unspent;
    fl_vec2 origin, shown_origin, tip; // as of the previous frame
    bool started;
};

struct fl_dynamics {
    double clock;
    struct memory *memories;
    int count;
};

// One constraint in one frame.
struct job {
    const fl_physics *physics;
    const double *values;
    struct memory *memory;
    fl_vec2 scale;  // the skeleton's
    double elapsed; // since the constraint last ran
    double length, reference;
    int steps;
    double behind_before, behind; // the share of the latest steps not yet shown
};

fl_dynamics *fl_dynamics_new(const fl_rig *rig, fl_arena *arena, fl_error *err) {
    fl_dynamics *dynamics = FL_NEW(arena, fl_dynamics, 1, err);
    if (!dynamics)
        return NULL;
    dynamics->count = rig->constraint_count;
    dynamics->memories = FL_NEW(arena, struct memory, dynamics->count, err);
    return dynamics->memories ? dynamics : NULL;
}

void fl_dynamics_advance(fl_dynamics *dynamics, double seconds) {
    // The nanosecond makes sure that a step falling due exactly on a frame is taken.
    dynamics->clock += seconds + 1e-9;
}

void fl_dynamics_reset(fl_dynamics *dynamics, int constraint) {
    for (int c = 0; c < dynamics->count; c++)
        if (constraint < 0 || c == constraint)
            dynamics->memories[c] = (struct memory){.clock = dynamics->clock};
}

static void step(const struct job *job, struct wobble *w, double force) {
    const double h = job->physics->step, *v = job->values;
    w->velocity += h * (force - v[FL_STRENGTH] * w->value) / v[FL_MASS];
    w->value += h * w->velocity;
    w->lag += h * w->velocity;
    w->velocity *= pow(v[FL_DAMPING], 60 * h);
}

static double shown(const struct wobble *w, double behind) {
    return w->value - w->lag * behind;
}

static fl_vec2 felt(const struct job *job, fl_vec2 move) {
    const double x = job->physics->limit * job->elapsed * fabs(job->scale.x);
    const double y = job->physics->limit * job->elapsed * fabs(job->scale.y);
    return (fl_vec2){fl_clamp(move.x, -x, x), fl_clamp(move.y, -y, y)};
}

static double displace(const struct job *job, struct wobble *w, double amount, double kick,
                       double force) {
    if (!(amount > 0))
        return 0;
    w->value += kick;
    if (job->steps)
        w->lag = 0;
    for (int i = 0; i < job->steps; i++)
        step(job, w, force);
    return job->values[FL_MIX] * amount * shown(w, job->behind);
}

static void shift(const struct job *job, fl_vec2 *origin) {
    struct memory *m = job->memory;
    const double *v = job->values;
    const fl_vec2 kick = felt(job, fl_scale(fl_sub(m->origin, *origin), v[FL_INERTIA]));
    m->origin = *origin;
    origin->x +=
        displace(job, &m->x, job->physics->x, kick.x, job->reference * job->scale.x * v[FL_WIND]);
    origin->y += displace(job, &m->y, job->physics->y, kick.y,
                          -job->reference * job->scale.y * v[FL_GRAVITY]);
}

static void swing(const struct job *job, const fl_affine *bone) {
    const fl_physics *physics = job->physics;
    const double *v = job->values;
    struct memory *m = job->memory;
    const bool turns = physics->rotate > 0 || physics->shear_x > 0,
               stretches = physics->scale_x > 0;
    const double rest = fl_angle(bone->m.x);
    const double gain = turns ? v[FL_MIX] * (physics->rotate + physics->shear_x) : 0;
    const fl_vec2 jolt = felt(job, fl_sub(m->shown_origin, bone->p));
    if (turns) {
        const double off =
            fl_angle(fl_add(jolt, m->tip)) - rest - gain * shown(&m->turn, job->behind_before);
        m->turn.value += v[FL_INERTIA] * fl_fold(off / FL_DEGREE) * FL_DEGREE;
    }
    fl_vec2 along = fl_polar(1, rest + gain * shown(&m->turn, job->behind_before));
    const double span =
        job->length * fl_length(bone->m.x) - (turns ? 0 : m->stretch.lag * job->behind_before);
    if (stretches && span > 0)
        m->stretch.value += v[FL_INERTIA] * fl_dot(jolt, along) / span;
    if (job->steps)
        m->turn.lag = m->stretch.lag = 0;
    for (int i = 0; i < job->steps; i++) {
        if (stretches)
            step(job, &m->stretch, v[FL_WIND] * along.x - v[FL_GRAVITY] * along.y);
        if (turns)
            step(job, &m->turn,
                 -job->length / job->reference * (v[FL_WIND] * along.y + v[FL_GRAVITY] * along.x));
        along = fl_polar(1, rest + gain * m->turn.value);
    }
}

static void show(const struct job *job, fl_mat2 *m) {
    const fl_physics *physics = job->physics;
    const double turn = job->values[FL_MIX] * shown(&job->memory->turn, job->behind);
    const double k =
        1 + job->values[FL_MIX] * physics->scale_x * shown(&job->memory->stretch, job->behind);
    m->x = fl_scale(fl_rotate(m->x, (physics->rotate + physics->shear_x) * turn), k);
    m->y = fl_rotate(m->y, physics->rotate * turn);
    if (physics->girth == FL_GIRTH_UNIFORM)
        m->y = fl_scale(m->y, k);
    else if (physics->girth == FL_GIRTH_VOLUME)
        m->y = fl_scale(m->y, fabs(k) < 0.7 ? 4 - 3.67347 * fabs(k) : 1 / fabs(k));
}

static double behind(const fl_pose *pose, const struct job *job) {
    return pose->rig->dialect >= FL_SPINE_43
               ? fmax(0, 1 - job->memory->unspent / job->physics->step)
               : 0;
}

void fl_physics_apply(fl_pose *pose, int constraint, fl_dynamics *dynamics) {
    const fl_rig *rig = pose->rig;
    const int bone = rig->constraints[constraint].target;
    struct memory *m = &dynamics->memories[constraint];
    struct job job = {
        .physics = &rig->constraints[constraint].physics,
        .values = fl_values(&pose->state, fl_constraint_row(rig, constraint)),
        .memory = m,
        .scale = pose->placement.scale,
        .elapsed = dynamics->clock - m->clock,
        .length = rig->bones[bone].length,
        .reference = rig->reference_scale,
    };
    if (job.values[FL_MIX] == 0)
        return;
    fl_affine *world = &pose->world[bone];
    job.behind_before = behind(pose, &job);
    m->clock = dynamics->clock;
    m->unspent += job.elapsed;
    if (m->started) {
        job.steps = (int)(m->unspent / job.physics->step);
        m->unspent -= job.steps * job.physics->step;
        job.behind = behind(pose, &job);
        shift(&job, &world->p);
        swing(&job, world);
        show(&job, &world->m);
    } else {
        m->started = true;
        m->origin = world->p;
    }
    m->shown_origin = world->p;
    m->tip = fl_scale(world->m.x, job.length);
    fl_pose_recover(pose, bone);
}

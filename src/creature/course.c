#include "creature/course.h"

#include "core/search.h"

// Bearings are worked out a block at a time, from a state kept at the start of each.
enum { BLOCK = 256, KEPT_BLOCKS = 4 };
// Seconds: how far it turns ahead of its path, and how long each side of a cue it gives up its lag.
static const double foresight = 0.16, homing = 0.35;
// Seconds: a facing holds through a jump that it sees coming within this long.
static const double lately = 0.2;

struct state {
    fl_spring3 logical, visible, lean;
    fl_spring heading;
    fl_vec3 velocity;
    double wanted, aim;
    int facings_done;
    bool held; // it was told which way to face in this jump
};

struct block {
    int index;
    fl_course_point bearings[BLOCK + 1];
};

struct fl_course {
    const fl_errand *errand;
    double turn_rate; // radians a second
    struct state *starts;
    int block_count, known;
    struct block blocks[KEPT_BLOCKS];
};

static fl_vec3 level_at(const fl_path *path, double t) {
    const fl_vec3 at = fl_path_at(path, t);
    return (fl_vec3){at.x, 0, at.z};
}

bool fl_travel_heading(const fl_creature *creature, const fl_figure *figure, const fl_path *path,
                       double t, double *heading) {
    const double span = fl_tick_time(FL_HEADING_TICKS);
    const fl_vec3 way = fl_sub3(level_at(path, t + span), level_at(path, t));
    if (fl_length3(way) < 0.1 * figure->leg_length * span)
        return false;
    *heading = atan2(way.z, way.x) - creature->heading_offset;
    return true;
}

static bool travel_heading(const fl_errand *errand, double t, double *heading) {
    return fl_travel_heading(errand->creature, errand->figure, errand->path, t, heading);
}

static void hold_facing(const fl_errand *errand, struct state *s, double t) {
    if (fl_path_at(errand->path, t).y <= 0 && fl_path_at(errand->path, t + foresight).y <= 0) {
        s->held = false;
        return;
    }
    const int last = FL_LAST_UP_TO(errand->facings, errand->facing_count, errand->origin + t);
    if (last < 0 || errand->facings[last].t <= errand->origin + t - lately)
        return;
    s->held = true;
    s->wanted = errand->facings[last].heading;
}

// The aim turns no faster than feet can step round. A half turn shows the face, not the back.
static void steer(const fl_course *course, struct state *s, double t) {
    const fl_errand *errand = course->errand;
    hold_facing(errand, s, t);
    if (s->held || !travel_heading(errand, t + foresight, &s->wanted))
        while (s->facings_done < errand->facing_count &&
               errand->facings[s->facings_done].t <= errand->origin + t)
            s->wanted = errand->facings[s->facings_done++].heading;
    double turn = remainder(s->wanted - s->aim, 2 * FL_PI);
    if (fabs(turn) > FL_PI - 0.02 && sin(s->aim + turn / 2) > 0.1)
        turn = -turn;
    const double most = course->turn_rate * fl_tick_time(1);
    s->aim += fl_clamp(turn, -most, most);
}

static void advance(const fl_course *course, struct state *s, int tick) {
    const fl_errand *errand = course->errand;
    const fl_temperament *own = &errand->creature->temperament;
    const fl_temper speed = own->tempers[FL_CHANNEL_SPEED];
    const double t = fl_tick_time(tick), dt = fl_tick_time(1);
    const fl_vec3 before = fl_spring3_value(&s->logical);
    // Fed from as far ahead as it lags, the spring keeps the path's own times at a steady speed.
    const double lag = speed.z * (2 - speed.r) / (2 * FL_PI * speed.f);
    if (errand->sprung)
        s->logical = fl_spring3_at(level_at(errand->path, t));
    else
        fl_spring3_step(&s->logical, speed, level_at(errand->path, t + lag * fl_smooth(t, 0, 0.6)),
                        dt);
    const fl_vec3 logical = fl_spring3_value(&s->logical);
    const fl_vec3 velocity = fl_scale3(fl_sub3(logical, before), FL_TICK_RATE);
    const fl_vec3 push = fl_scale3(fl_sub3(velocity, s->velocity), FL_TICK_RATE);
    const double tip = 0.3 * tanh(fl_length3(push) / (7 * errand->figure->height));
    s->velocity = velocity;
    steer(course, s, t);
    fl_spring3_step(&s->visible, own->tempers[FL_CHANNEL_FOLLOW], logical, dt);
    fl_spring_step(&s->heading, own->tempers[FL_CHANNEL_HEADING], s->aim, dt);
    fl_spring3_step(&s->lean, own->tempers[FL_CHANNEL_LEAN], fl_scale3(fl_unit_or(push, push), tip),
                    dt);
}

static fl_course_point bearing_of(const fl_course *course, const struct state *s) {
    const double amount = course->errand->creature->temperament.amounts[FL_CHANNEL_LEAN];
    return (fl_course_point){fl_spring3_value(&s->logical),
                             fl_spring3_value(&s->visible),
                             s->aim,
                             s->heading.value,
                             fl_scale3(fl_spring3_value(&s->lean), amount),
                             fl_length3(s->velocity)};
}

static const struct block *fill_block(fl_course *course, int index) {
    struct block *block = &course->blocks[index % KEPT_BLOCKS];
    if (block->index == index)
        return block;
    struct state s = course->starts[index];
    block->index = index;
    block->bearings[0] = bearing_of(course, &s);
    for (int i = 1; i <= BLOCK; i++) {
        advance(course, &s, index * BLOCK + i);
        block->bearings[i] = bearing_of(course, &s);
    }
    course->starts[index + 1] = s;
    return block;
}

static double first_heading(const fl_errand *errand) {
    double heading = errand->heading;
    const double until = errand->facing_count
                             ? fmin(errand->facings[0].t - errand->origin, errand->duration)
                             : errand->duration;
    for (int tick = 0; isnan(heading) && tick < fl_ticks(until); tick += FL_HEADING_TICKS)
        travel_heading(errand, fl_tick_time(tick), &heading);
    return isnan(heading) ? -errand->creature->heading_offset : heading;
}

fl_course *fl_course_new(const fl_errand *errand, fl_arena *arena, fl_error *err) {
    const fl_creature *creature = errand->creature;
    const int blocks = fl_ticks(errand->duration) / BLOCK + 2;
    fl_course *course = FL_NEW(arena, fl_course, 1, err);
    if (!course || !(course->starts = FL_NEW(arena, struct state, blocks + 1, err)))
        return NULL;
    double radius = 0;
    for (int i = 0; i < creature->leg_count; i++)
        radius = fmax(radius, fl_length3(fl_leg_home(&creature->legs[i])));
    // A long body's outline changes fastest as it turns.
    const double nimbleness = creature->form.lengthwise ? 2.3 : 3.4;
    course->errand = errand;
    course->block_count = blocks;
    course->turn_rate = fmin(6.5, nimbleness * errand->figure->leg_length / fmax(radius, 1e-9));
    for (int i = 0; i < KEPT_BLOCKS; i++)
        course->blocks[i].index = -1;
    const double heading = first_heading(errand);
    const fl_spring3 start = fl_spring3_at(level_at(errand->path, 0));
    course->starts[0] = (struct state){.logical = start,
                                       .visible = start,
                                       .heading = fl_spring_at(heading),
                                       .wanted = heading,
                                       .aim = heading};
    return course;
}

// 1 on a cue, falling to 0 each side of it.
static double on_cue(const fl_errand *errand, double t) {
    t += errand->origin;
    const int last = FL_LAST_UP_TO(errand->cues, errand->cue_count, t);
    double nearest = INFINITY;
    for (int i = fl_maxi(last, 0); i <= last + 1 && i < errand->cue_count; i++)
        nearest = fmin(nearest, fabs(t - errand->cues[i]));
    return 1 - fl_smooth(nearest, 0, homing);
}

fl_course_point fl_course_at(fl_course *course, double t) {
    const double tick = fl_clamp(t * FL_TICK_RATE, 0, course->block_count * BLOCK - 1);
    const int index = (int)tick / BLOCK;
    for (; course->known < index; course->known++)
        fill_block(course, course->known);
    const fl_course_point *a = &fill_block(course, index)->bearings[(int)tick % BLOCK], *b = a + 1;
    const double share = tick - floor(tick);
    const fl_vec3 logical = fl_mix3(a->logical, b->logical, share);
    return (fl_course_point){
        logical,
        fl_mix3(fl_mix3(a->visible, b->visible, share), logical, on_cue(course->errand, t)),
        fl_lerp(a->aim, b->aim, share),
        fl_lerp(a->heading, b->heading, share),
        fl_mix3(a->lean, b->lean, share),
        fl_lerp(a->speed, b->speed, share)};
}

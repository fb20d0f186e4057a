#include "creature/life.h"

#include "creature/leap.h"
#include "creature/stance.h"

// Impulses. A footfall's is in H a second at full energy; the squash's are in its own scale a
// second.
static const double footfall_kick = -0.85, take_off_kick = 6, landing_kick = -6;
// Seconds: how far the head sees a turn coming and the danglies a jump, and one blink.
static const double head_lead = 0.34, aloft_lead = 0.18, blinking = 0.2;
// Radians: the most that the head turns on the body, and nods.
static const double widest_turn = 1.35, widest_nod = 0.6;

// The share of the trunk's tilt and lean that the neck and the head make up for.
static const double righting = 0.7;
// Seconds by which a wing's stroke is late, for each H out from its root.
static const double wing_lag = 0.11;
// Hz: how fast it brandishes a dangly in anger, and trembles in fear.
static const double shaking[FL_HUMOURS] = {[FL_ANGRY] = 2.6, [FL_AFRAID] = 6};

// What the springs show at one tick.
struct channels {
    double bob, squash, turn, nod, stoop, aloft;
    fl_countenance face;
    double heels[FL_MAX_LEGS];
};

struct fl_life {
    fl_errand errand;
    fl_tread tread;
    int tick; // that the springs have reached
    fl_spring bob, squash, turn, nod, stoop, aloft, glance[2], heels[FL_MAX_LEGS];
    fl_dangle *dangles;
    struct channels before, now;
    fl_affine3 *joints;
    fl_growth *growths;
    fl_shown_form shown;
};

// A number from 0 to 1 that belongs to one purpose and one stretch of time.
static double chance(const fl_life *life, const char *purpose, double stretch) {
    fl_random random = fl_random_keyed(life->errand.random, purpose);
    random.state += (uint64_t)(int64_t)stretch;
    return fl_random_range(&random, 0, 1);
}

// Once in each stretch of a few seconds, at a moment of its own.
static double eyes_shut(const fl_life *life, double t) {
    const double period = 2.9, stretch = floor(t / period);
    const double start = (stretch + 0.1 + 0.8 * chance(life, "blink", stretch)) * period;
    const double u = (t - start) / blinking;
    return fl_smooth(u, 0, 0.3) * (1 - fl_smooth(u, 0.5, 1));
}

// Displeasure and arousal together are anger in the dominant, and fear in the cowed.
static fl_countenance countenance_at(const fl_life *life, double t, fl_vec2 glance) {
    const fl_mood mood = fl_mood_at(life->errand.moods, life->errand.origin + t);
    const double upset = fl_ramp(fmin(-mood.values[FL_VALENCE], mood.values[FL_AROUSAL]), 0, 0.7);
    const double bold = fl_smooth(mood.values[FL_DOMINANCE], -0.5, 0.5);
    return (fl_countenance){upset * bold, upset * (1 - bold), glance};
}

static fl_affine3 turned_on(const fl_affine3 *parent, fl_vec3 offset, double turn, double nod) {
    return (fl_affine3){fl_multiply3(parent->m, fl_multiply3(fl_yaw(turn), fl_pitch(nod))),
                        fl_to_world3(parent, offset)};
}

// The neck takes part of each turn, and stretches out at speed while the head stays level.
// `up` is the trunk's, before a jump pitches it.
static void pose_head(const fl_creature *creature, const struct channels *c, fl_vec3 up,
                      fl_affine3 *joints) {
    if (!creature->has_head)
        return;
    joints[FL_BONE_NECK] =
        turned_on(&joints[FL_BONE_BODY], fl_sub3(creature->neck, creature->centre), 0.4 * c->turn,
                  0.4 * c->nod - c->stoop);
    const fl_mat3 m = turned_on(&joints[FL_BONE_BODY], (fl_vec3){0}, c->turn, c->nod).m;
    const fl_vec3 righted = fl_unit_or(fl_mix3(up, (fl_vec3){0, 1, 0}, righting), up);
    joints[FL_BONE_HEAD].m = (fl_mat3){fl_swing3(m.x, up, righted), fl_swing3(m.y, up, righted),
                                       fl_swing3(m.z, up, righted)};
    joints[FL_BONE_HEAD].p =
        fl_to_world3(&joints[FL_BONE_NECK], fl_sub3(creature->head, creature->neck));
}

// The direction `share` of the angle from one to another.
static fl_vec3 turned_toward(fl_vec3 from, fl_vec3 to, double share) {
    from = fl_unit_or(from, from);
    const fl_vec3 side = fl_square_to(from, to);
    const fl_vec2 turn = fl_polar(1, share * atan2(fl_dot3(to, side), fl_dot3(to, from)));
    return fl_along3(fl_scale3(from, turn.x), side, turn.y);
}

// A flight takes a whole number of beats, so that a wing is at its top, 0, at each end.
static double beat_at(const fl_life *life, double rate, double t) {
    const fl_walker *walker = &life->tread.walker;
    const int index = fl_flight_at(walker, t * FL_TICK_RATE);
    if (index < 0 || rate == 0)
        return 0;
    const double lift = fl_tick_time(walker->flights[index].lift),
                 land = fl_tick_time(walker->flights[index].land);
    return 2 * FL_PI * fmax(round(rate * (land - lift)), 1) * fl_ramp(t, lift, land);
}

static double flourish_of(const fl_creature *creature) {
    return fmin(creature->temperament.amounts[FL_CHANNEL_DANGLE], 1.3);
}

// How one link of a dangly lies in a jump: how far toward `aloft`, and how it is rolled from there.
struct spread {
    double share;
    fl_mat3 roll;
};

// A wing reaches furthest on its way down, and comes up swept back. `out` is from its root.
static struct spread spread_of(const fl_life *life, const fl_creature_dangly *dangly, double aloft,
                               double out, double t) {
    const double amount = flourish_of(life->errand.creature);
    const fl_vec2 stroke = dangly->stroke;
    if (stroke.x == stroke.y)
        return (struct spread){amount * aloft * (0.6 + 0.4 * cos(2 * FL_PI * dangly->beat * t)),
                               FL_IDENTITY3};
    const double haste = fmax(amount * amount, 1), lag = wing_lag * out / life->tread.walker.height;
    const double beat = beat_at(life, haste * dangly->beat, t - lag / haste);
    const double open = fmin(amount, 1) * aloft;
    // It is lifted before it is unfolded, or it would open down the flank.
    const double lifted = 1 - (1 - open) * (1 - open);
    const double angle =
        lifted * fl_lerp(stroke.x, stroke.y, fmax(amount, 1) * (0.5 + 0.5 * cos(beat)));
    const fl_vec2 turn = fl_polar(1, -dangly->chain.side * angle);
    const double unfolded = sqrt(fmax(amount, 1)) * (0.82 + 0.18 * cos(beat - 0.8 * FL_PI));
    return (struct spread){open * fmin(unfolded, 1),
                           {{1, 0, 0}, {0, turn.x, turn.y}, {0, -turn.y, turn.x}}};
}

// Turns the link that ends at point `i` to its pose in a mood. Each of a pair shakes in turn, and
// in anger both lean the way that it looks.
static fl_vec3 in_mood(const fl_creature_dangly *dangly, int i, fl_vec3 way,
                       const fl_countenance *face, double t) {
    for (int k = 0; k < FL_HUMOURS; k++) {
        if (!dangly->moved[k])
            continue;
        const double shake =
            0.5 + 0.5 * cos(FL_PI * (2 * shaking[k] * t + 0.5 * dangly->chain.side));
        fl_vec3 to = fl_sub3(dangly->moods[k][i], dangly->moods[k][i - 1]);
        if (k == FL_ANGRY)
            to.z += 0.9 * face->glance.x * fl_length3(to);
        way = turned_toward(way, to,
                            fl_humour_share(face, (fl_humour)k) *
                                (1 - (k == FL_ANGRY ? 0.45 : 0.06) * shake));
    }
    return way;
}

// Where a dangly would be if it had no springs: swaying a little, spread in a jump, and posed by a
// mood. Gives the roll of each link too.
static void rest_of(const fl_life *life, int index, const struct channels *c, double t,
                    fl_vec3 *rest, fl_mat3 *rolls) {
    const fl_creature *creature = life->errand.creature;
    const fl_creature_dangly *dangly = &creature->danglies[index];
    const fl_affine3 *parent = &life->joints[dangly->parent];
    const double phase = 2 * FL_PI * chance(life, "sway", index);
    const double amount = flourish_of(creature);
    // What hangs from a long trunk stays nearer to level than the trunk does.
    const bool levels = creature->form.lengthwise && dangly->parent == FL_BONE_BODY;
    const double pitch = levels ? -0.7 * parent->m.x.y : 0;
    rest[0] = fl_to_world3(parent, fl_sub3(dangly->points[0], creature->drawn[dangly->parent].p));
    for (int i = 1; i < dangly->def.count; i++) {
        const fl_vec3 link = fl_sub3(dangly->points[i], dangly->points[i - 1]);
        const struct spread spread = spread_of(
            life, dangly, c->aloft, fl_distance3(dangly->points[i - 1], dangly->points[0]), t);
        const fl_vec3 opened = fl_apply3(
            spread.roll,
            turned_toward(link, fl_sub3(dangly->aloft[i], dangly->aloft[i - 1]), spread.share));
        const fl_vec3 way = in_mood(dangly, i, opened, &c->face, t);
        rolls[i - 1] = spread.roll;
        const double wave = phase + 2.3 * t - 0.6 * i;
        const double swing = amount * dangly->sway;
        const fl_mat3 sway =
            fl_multiply3(fl_yaw(swing * sin(wave)),
                         fl_pitch(pitch * i / (i + 1) + 0.35 * swing * sin(0.71 * wave)));
        rest[i] =
            fl_along3(rest[i - 1], fl_apply3(parent->m, fl_apply3(sway, way)), fl_length3(link));
    }
}

// A slower spring is kicked less, so that its rate changes a squash's length and not its depth.
static void kick_squash(fl_life *life, double kick) {
    const double rate = life->errand.creature->temperament.tempers[FL_CHANNEL_SQUASH].f;
    fl_spring_kick(&life->squash, kick * rate / fl_temperaments->tempers[FL_CHANNEL_SQUASH].f);
}

static void kick(fl_life *life, double speed) {
    const fl_creature *creature = life->errand.creature;
    const fl_tread *tread = &life->tread;
    const double height = tread->walker.height;
    const double energy = fl_lerp(0.4, 1, fl_ramp(speed, 0, tread->steps.def.top_speed));
    for (int i = 0; i < creature->leg_count; i++) {
        const fl_step *step = fl_step_foothold(&tread->steps, i, fl_tick_time(life->tick)).step;
        // Half of the legs make one whole footfall.
        if (step->land == life->tick && step->land > step->lift && !step->leaps)
            fl_spring_kick(&life->bob, footfall_kick * energy * height * 2 / creature->leg_count);
    }
    const int leaves = fl_flight_at(&tread->walker, life->tick + 0.5),
              lands = fl_flight_at(&tread->walker, life->tick - 0.5);
    if (leaves >= 0 && leaves != lands && tread->ends[leaves].speeds[0] > 0)
        kick_squash(life, take_off_kick);
    if (lands >= 0 && leaves != lands) {
        const double impact = fmin(tread->ends[lands].speeds[1], 2 * FL_FULL_IMPACT * height);
        kick_squash(life, landing_kick * impact / (FL_FULL_IMPACT * height));
        fl_spring_kick(&life->bob, -1.4 * impact);
    }
}

// Where the head would look, as a heading and a nod: at its target, else into the coming turn, else
// idly about.
static fl_vec2 head_target(const fl_life *life, const fl_course_point *bearing,
                           const fl_affine3 *trunk) {
    const fl_errand *errand = &life->errand;
    const double t = fl_tick_time(life->tick);
    fl_vec3 at;
    if (errand->gaze && errand->gaze(errand->context, t, &at)) {
        const fl_vec3 way = fl_sub3(
            at, fl_to_world3(trunk, fl_sub3(errand->creature->head, errand->creature->centre)));
        const double turn = remainder(atan2(way.z, way.x) - bearing->aim, 2 * FL_PI);
        return (fl_vec2){bearing->aim + fl_clamp(turn, -widest_turn, widest_turn),
                         atan2(way.y, hypot(way.x, way.z))};
    }
    const double period = 1.7, phase = t / period + chance(life, "glance", -1),
                 stretch = floor(phase);
    const double idle = (1 - fl_ramp(bearing->speed, 0, errand->figure->leg_length)) *
                        fl_smooth(phase - stretch, 0, 0.15) *
                        (1 - fl_smooth(phase - stretch, 0.85, 1)) * fl_smooth(t, 0, 0.5);
    return (fl_vec2){
        fl_course_at(life->tread.course, t + head_lead * fl_smooth(t, 0, head_lead)).aim +
            0.7 * idle * (chance(life, "glance", stretch) - 0.5),
        0.3 * idle * (chance(life, "nod", stretch) - 0.5)};
}

// A target that leaps is followed at a limited rate, or a negative r would answer it with a jerk.
static double eased_toward(double from, double to) {
    const double most = 9 * fl_tick_time(1);
    return from + fl_clamp(to - from, -most, most);
}

// A jump presses it together in the crouch and at the top, and draws it out between.
static double drawn_out(const fl_life *life, double t) {
    const fl_walker *walker = &life->tread.walker;
    const int index = fl_flight_at(walker, life->tick);
    if (index < 0)
        return -0.08 * fl_crouch_at(&life->tread, t);
    const double u = fl_ramp(life->tick, walker->flights[index].lift, walker->flights[index].land);
    const double *speeds = life->tread.ends[index].speeds;
    const double speed = fabs(fl_lerp(speeds[0], -speeds[1], u));
    return fl_lerp(-0.04, 0.14, fl_smooth(speed, 0, 0.7 * FL_FULL_IMPACT * walker->height));
}

// A head in profile is turned a little toward the camera, so that both of its ears show.
static double head_turn(const fl_creature *creature, double looks, double heading) {
    const double profile = copysign(1 - fl_smooth(fabs(sin(looks)), 0, 0.8), cos(looks));
    const double turn = looks - creature->cheat * profile - heading;
    return widest_turn * tanh(creature->temperament.amounts[FL_CHANNEL_HEAD] * turn / widest_turn);
}

// The pupils make up what the head has yet to turn, or all of a look if there is no head.
static fl_vec2 step_glance(fl_life *life, fl_vec2 look, double heading) {
    const fl_temper darting = {7, 1, 0};
    const struct channels *c = &life->now;
    look.x -= heading;
    if (life->errand.creature->has_head)
        look = fl_sub(look, (fl_vec2){c->turn, c->nod});
    const double far = fl_length(look);
    look = fl_scale(look, tanh(2 * far) / fmax(far, 1e-9));
    return (fl_vec2){fl_spring_step(&life->glance[0], darting, look.x, fl_tick_time(1)),
                     fl_spring_step(&life->glance[1], darting, look.y, fl_tick_time(1))};
}

static void step_channels(fl_life *life, const fl_affine3 *trunk) {
    const fl_creature *creature = life->errand.creature;
    const fl_temper *tempers = creature->temperament.tempers;
    const double *amounts = creature->temperament.amounts;
    const double t = fl_tick_time(life->tick), dt = fl_tick_time(1);
    const fl_course_point bearing = fl_course_at(life->tread.course, t);
    const fl_vec2 look = head_target(life, &bearing, trunk);
    const double breath = 0.012 * sin(2 * FL_PI * (0.45 * t + chance(life, "breath", 0)));
    const bool flies = fl_flight_at(&life->tread.walker, life->tick) >= 0 ||
                       fl_flight_at(&life->tread.walker, life->tick + fl_ticks(aloft_lead)) >= 0;
    kick(life, bearing.speed);
    struct channels *c = &life->now;
    c->bob = creature->bob * amounts[FL_CHANNEL_BOB] *
             fl_spring_step(&life->bob, tempers[FL_CHANNEL_BOB], 0, dt);
    c->squash =
        creature->squash * amounts[FL_CHANNEL_SQUASH] *
        fl_spring_step(&life->squash, tempers[FL_CHANNEL_SQUASH], breath + drawn_out(life, t), dt);
    fl_spring_step(&life->turn, tempers[FL_CHANNEL_HEAD], eased_toward(life->turn.target, look.x),
                   dt);
    fl_spring_step(&life->nod, tempers[FL_CHANNEL_HEAD], eased_toward(life->nod.target, look.y),
                   dt);
    c->turn = head_turn(creature, life->turn.value, bearing.heading);
    const double soars = fl_soar_at(&life->tread, t);
    c->nod = widest_nod * tanh((amounts[FL_CHANNEL_HEAD] * life->nod.value +
                                2 * c->bob / life->tread.walker.height -
                                0.5 * fl_rear_at(&life->tread, t) + 0.6 * creature->soar * soars) /
                               widest_nod);
    c->face = countenance_at(life, t, step_glance(life, look, bearing.heading));
    const double pace = fl_ramp(bearing.speed, 0, life->tread.steps.def.overlap);
    c->stoop = amounts[FL_CHANNEL_LEAN] *
                   fl_spring_step(&life->stoop, tempers[FL_CHANNEL_LEAN], 0.3 * pace, dt) +
               righting * asin(fl_clamp(trunk->m.x.y, -1, 1)) + creature->soar * soars +
               0.45 * c->face.angry - 0.2 * c->face.afraid;
    c->aloft = fl_spring_step(&life->aloft, (fl_temper){1.8, 0.9, 0}, flies, dt);
    // The heel cannot go below its toe, so the spring's overshoot is a small bounce.
    for (int i = 0; i < creature->leg_count; i++)
        c->heels[i] = fmin(amounts[FL_CHANNEL_FOOT] *
                               fabs(fl_spring_step(&life->heels[i], tempers[FL_CHANNEL_FOOT],
                                                   fl_wanted_heel(&life->tread, i, t, trunk), dt)),
                           1.4);
}

static void run_tick(fl_life *life) {
    const fl_creature *creature = life->errand.creature;
    const double t = fl_tick_time(life->tick);
    const fl_affine3 trunk = fl_tread_trunk(&life->tread, t);
    life->before = life->now;
    if (life->tick > 0)
        step_channels(life, &trunk);
    life->joints[FL_BONE_BODY] = fl_leap_trunk(&life->tread, trunk, life->now.bob, t);
    pose_head(creature, &life->now, trunk.m.y, life->joints);
    for (int i = 0; i < creature->dangly_count; i++) {
        fl_vec3 rest[FL_MAX_DANGLE_POINTS];
        fl_mat3 rolls[FL_MAX_DANGLE_POINTS];
        rest_of(life, i, &life->now, t, rest, rolls);
        (life->tick ? fl_dangle_step : fl_dangle_reset)(&life->dangles[i],
                                                        &creature->danglies[i].def, rest);
    }
}

static void begin(fl_life *life) {
    life->tick = 0;
    const double heading = fl_course_at(life->tread.course, 0).heading;
    life->now = (struct channels){.turn = head_turn(life->errand.creature, heading, heading),
                                  .face = countenance_at(life, 0, (fl_vec2){0})};
    life->bob = life->squash = life->nod = life->stoop = life->aloft = fl_spring_at(0);
    life->glance[0] = life->glance[1] = fl_spring_at(0);
    life->turn = fl_spring_at(heading);
    for (int i = 0; i < FL_MAX_LEGS; i++)
        life->heels[i] = fl_spring_at(0);
    run_tick(life);
}

fl_life *fl_life_new(const fl_errand *errand, fl_arena *arena, fl_error *err) {
    const fl_creature *creature = errand->creature;
    fl_life *life = FL_NEW(arena, fl_life, 1, err);
    if (!life)
        return NULL;
    life->errand = *errand;
    life->dangles = FL_NEW(arena, fl_dangle, creature->dangly_count, err);
    life->joints = FL_NEW(arena, fl_affine3, creature->rig.bone_count, err);
    life->growths = FL_NEW(arena, fl_growth, creature->rig.bone_count, err);
    if (!life->dangles || !life->joints || !life->growths ||
        !fl_plan_tread(&life->tread, &life->errand, arena, err))
        return NULL;
    begin(life);
    return life;
}

const fl_tread *fl_life_tread(const fl_life *life) {
    return &life->tread;
}

static void pose_dangly(fl_life *life, int index, const struct channels *c, double t,
                        double share) {
    const fl_creature *creature = life->errand.creature;
    const fl_creature_dangly *dangly = &creature->danglies[index];
    fl_vec3 rest[FL_MAX_DANGLE_POINTS], points[FL_MAX_DANGLE_POINTS];
    fl_mat3 rolls[FL_MAX_DANGLE_POINTS];
    rest_of(life, index, c, t, rest, rolls);
    const double extra =
        (dangly->grow - 1) * fmin(flourish_of(creature), 1) * fl_smooth(c->aloft, 0, 1);
    fl_dangle_points(&life->dangles[index], &dangly->def, share, rest, life->errand.ground,
                     0.04 * life->tread.walker.height, points);
    for (int i = 0; i < dangly->def.count; i++) {
        const int bone = dangly->chain.first + i, link = fl_mini(i, dangly->def.count - 2);
        const fl_mat3 m = fl_multiply3(life->joints[dangly->parent].m,
                                       fl_multiply3(rolls[link], creature->drawn[bone].m));
        const fl_vec3 way = fl_unit_or(fl_sub3(points[link + 1], points[link]), m.x);
        life->joints[bone] = (fl_affine3){fl_aim3(way, fl_swing3(m.z, m.x, way)), points[i]};
        life->growths[bone] = (fl_growth){dangly->chain.first, extra};
    }
}

const fl_shown_form *fl_life_pose(fl_life *life, double t, fl_foot_frame *feet) {
    const fl_creature *creature = life->errand.creature;
    const int tick = (int)ceil(t * FL_TICK_RATE - 1e-6);
    if (tick < life->tick)
        begin(life);
    while (life->tick < tick) {
        life->tick++;
        run_tick(life);
    }
    const double share = fl_ramp(t * FL_TICK_RATE, tick - 1, tick);
    const struct channels *a = &life->before, *b = &life->now;
    struct channels c = {
        .bob = fl_lerp(a->bob, b->bob, share),
        .squash = fl_lerp(a->squash, b->squash, share),
        .turn = fl_lerp(a->turn, b->turn, share),
        .nod = fl_lerp(a->nod, b->nod, share),
        .stoop = fl_lerp(a->stoop, b->stoop, share),
        .aloft = fl_lerp(a->aloft, b->aloft, share),
        .face = countenance_at(life, t, fl_mix(a->face.glance, b->face.glance, share))};
    for (int i = 0; i < creature->leg_count; i++)
        c.heels[i] = fl_lerp(a->heels[i], b->heels[i], share);
    const fl_affine3 trunk = fl_tread_trunk(&life->tread, t);
    life->joints[FL_BONE_BODY] = fl_leap_trunk(&life->tread, trunk, c.bob, t);
    fl_solve_stance(&life->tread, t, c.heels, life->joints, feet);
    pose_head(creature, &c, trunk.m.y, life->joints);
    for (int i = 0; i < creature->dangly_count; i++)
        pose_dangly(life, i, &c, t, share);
    life->shown =
        (fl_shown_form){&creature->form,    life->joints,  1 + 0.45 * tanh(c.squash / 0.45),
                        eyes_shut(life, t), life->growths, c.face};
    return &life->shown;
}

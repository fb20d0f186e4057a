#include "proof/witness.h"

#include "proof/measures.h"
#include "proof/roles.h"

// One actor's tallies: the defaults, then its declared rules in rising precedence.
struct ledger {
    const fl_figure *figure;
    fl_watch watch;
    fl_tally *tallies;
    int count;
};

struct fl_witness {
    fl_witness_def def;
    fl_trial *trial;
    struct ledger *ledgers;
    fl_arena *arena, *scratch;
    fl_error *err;
};

static const char *kept(const fl_witness *witness, const char *text) {
    return text ? fl_arena_text(witness->arena, text, witness->err) : NULL;
}

static bool add_tally(fl_witness *witness, struct ledger *ledger, fl_invariant rule,
                      bool declared) {
    fl_tally *tally = FL_APPEND(witness->scratch, ledger->tallies, ledger->count, witness->err);
    if (!rule.max.given && !rule.min.given)
        rule.max = fl_default_limit(rule.check);
    if (tally)
        *tally = (fl_tally){.rule = rule,
                            .declared = declared,
                            .low = INFINITY,
                            .high = -INFINITY,
                            .last_frame = -2};
    return tally != NULL;
}

static bool open_ledger(fl_witness *witness, int actor) {
    struct ledger *ledger = &witness->ledgers[actor];
    const fl_figure *figure = ledger->figure = witness->def.figures[actor];
    bool ok = fl_watch_open(&ledger->watch, figure, witness->scratch, witness->err);
    for (fl_check check = 0; ok && check < FL_DEFAULT_CHECKS; check++)
        ok = add_tally(
            witness, ledger,
            (fl_invariant){
                .check = check, .actor = actor, .from = -INFINITY, .to = INFINITY, .scope = ""},
            false);
    for (int i = 0; ok && i < witness->def.invariant_count; i++)
        if (witness->def.invariants[i].actor == actor)
            ok = add_tally(witness, ledger, witness->def.invariants[i], true);
    return ok;
}

static bool open_record(fl_witness *witness, int actor) {
    const fl_figure *figure = witness->def.figures[actor];
    const int frames = witness->trial->frame_count;
    fl_actor_record *record = &witness->trial->actors[actor];
    *record = (fl_actor_record){
        .name = kept(witness, figure->name),
        .height = figure->height,
        .roles = fl_roles_text(figure, witness->arena, witness->err),
        .guessed = figure->roles.guessed,
        .doubt = figure->roles.doubt,
        .feet = FL_NEW(witness->arena, fl_foot_record, figure->roles.leg_count, witness->err),
    };
    for (int i = 0; record->feet && i < figure->roles.leg_count; i++)
        record->feet[record->foot_count++] = (fl_foot_record){
            .bone = kept(witness, figure->outfit.rig->bones[figure->roles.legs[i].foot].name),
            .heights = FL_NEW(witness->arena, float, frames, witness->err),
            .slips = FL_NEW(witness->arena, float, frames, witness->err),
        };
    return witness->err->status == FL_OK;
}

fl_witness *fl_witness_new(const fl_witness_def *def, fl_trial *trial, fl_arena *arena,
                           fl_arena *scratch, fl_error *err) {
    fl_witness *witness = FL_NEW(scratch, fl_witness, 1, err);
    if (!witness)
        return NULL;
    *witness = (fl_witness){*def,  trial,   FL_NEW(scratch, struct ledger, def->actor_count, err),
                            arena, scratch, err};
    trial->actors = FL_NEW(arena, fl_actor_record, def->actor_count, err);
    trial->actor_count = def->actor_count;
    bool ok = witness->ledgers && trial->actors;
    for (int i = 0; ok && i < def->actor_count; i++)
        ok = open_ledger(witness, i) && open_record(witness, i);
    return ok ? witness : NULL;
}

bool fl_witness_refer(fl_witness *witness, int invariant, const fl_frame *frame) {
    const int actor = witness->def.invariants[invariant].actor;
    const fl_pose *pose = frame->actors[actor].pose;
    int place = FL_DEFAULT_CHECKS;
    for (int i = 0; i < invariant; i++)
        place += witness->def.invariants[i].actor == actor;
    double *lengths = FL_NEW(witness->scratch, double, pose->rig->bone_count, witness->err);
    for (int b = 0; lengths && b < pose->rig->bone_count; b++)
        lengths[b] = fl_bone_length(&frame->actors[actor], b);
    witness->ledgers[actor].tallies[place].reference = lengths;
    return lengths != NULL;
}

static bool applies(const fl_invariant *rule, const char *const *clips, int count) {
    for (int i = 0; i < count; i++)
        if (fl_globs_match(rule->clips, clips[i]))
            return true;
    return rule->clips.count == 0;
}

static bool within(const fl_invariant *rule, double time) {
    return time >= rule->from - 1e-9 && time <= rule->to + 1e-9;
}

static bool same_point(const fl_probe *a, const fl_probe *b) {
    return a->actor == b->actor && a->bone == b->bone && a->tip == b->tip && a->at.x == b->at.x &&
           a->at.y == b->at.y;
}

// Only `above` has points, and each pair of them is a check of its own.
static bool same_check(const fl_invariant *one, const fl_invariant *other) {
    return one->check == other->check && same_point(&one->a, &other->a) &&
           same_point(&one->b, &other->b);
}

// A narrow rule runs beside the others. Of those that are not, the last to apply has the check. One
// that is off for a stretch of time exempts that from all before it.
static bool governs(const struct ledger *ledger, int index, const char *const *clips, int count,
                    double time) {
    const fl_invariant *rule = &ledger->tallies[index].rule;
    for (int later = index + 1; later < ledger->count; later++) {
        const fl_invariant *other = &ledger->tallies[later].rule;
        const bool replaces = *other->scope
                                  ? other->severity == FL_SEVERITY_OFF && within(other, time)
                                  : !*rule->scope;
        if (same_check(rule, other) && replaces && applies(other, clips, count))
            return false;
    }
    return rule->severity != FL_SEVERITY_OFF && applies(rule, clips, count);
}

static int first_not_finite(const fl_actor_frame *actor) {
    const fl_pose *pose = actor->pose;
    for (int b = 0; b < pose->rig->bone_count; b++) {
        const fl_affine *w = &pose->world[b];
        if (!isfinite(w->m.x.x + w->m.x.y + w->m.y.x + w->m.y.y + w->p.x + w->p.y +
                      fl_tip_at(actor, b).z))
            return b;
    }
    return -1;
}

// What is reported whatever the rules: time in the air, depth of the soles, and authored stretch.
static void note_facts(fl_actor_record *record, const fl_sight *sight) {
    const fl_figure *figure = sight->actor->figure;
    bool aloft = record->foot_count > 0;
    for (int i = 0; i < record->foot_count; i++) {
        aloft = aloft && !sight->watch->soles[i].contact;
        record->depth = fmax(record->depth, -sight->watch->soles[i].height);
    }
    record->air += aloft ? sight->interval : 0;
    for (int b = 0; b < figure->outfit.rig->bone_count; b++) {
        if (figure->lengths[b] < 0.001 * figure->height ||
            (record->foot_count && !sight->watch->has_role[b]))
            continue;
        const double change =
            round(1e4 * (fl_bone_length(sight->actor, b) / figure->lengths[b] - 1)) / 1e4;
        if (fabs(change) > fabs(record->stretch.value))
            record->stretch = (fl_finding){.value = change,
                                           .frame = sight->frame_number,
                                           .time = sight->time,
                                           .bone = figure->outfit.rig->bones[b].name};
    }
}

static bool watch_actor(fl_witness *witness, int index, const fl_frame *frame) {
    const fl_trial *trial = witness->trial;
    const fl_roles *roles = &frame->actors[index].figure->roles;
    fl_watch *watch = &witness->ledgers[index].watch;
    fl_watch_step(watch, frame, &frame->actors[index], &trial->treadmill);
    for (int i = 0; i < roles->leg_count; i++)
        if (!fl_sole_record(&watch->soles[i], roles->legs[i].sole_count, frame->index,
                            &trial->actors[index].feet[i], witness->arena, witness->err))
            return false;
    return true;
}

bool fl_witness_see(fl_witness *witness, const fl_frame *frame) {
    const fl_trial *trial = witness->trial;
    const int number = frame->index % trial->own_frames;
    for (int a = 0; a < frame->actor_count && watch_actor(witness, a, frame); a++) {
        struct ledger *ledger = &witness->ledgers[a];
        const fl_actor_frame *actor = &frame->actors[a];
        const fl_sight sight = {frame,
                                actor,
                                &ledger->watch,
                                number,
                                fl_frame_time(trial->rate, number),
                                fl_frame_time(trial->rate, 1),
                                frame->index >= trial->own_frames,
                                trial->own_frames,
                                witness->scratch,
                                witness->err};
        if (fl_is_hidden(actor))
            continue;
        const int broken = first_not_finite(actor);
        if (!sight.repeat)
            note_facts(&trial->actors[a], &sight);
        for (int i = 0; i < ledger->count; i++) {
            fl_tally *tally = &ledger->tallies[i];
            const bool spoilt = broken >= 0 && i == FL_CHECK_BONE_LENGTH; // whatever the rules say
            if (tally->rule.check == FL_CHECK_LOOP_SEAM)
                continue;
            tally->applied =
                tally->applied || applies(&tally->rule, actor->clips, actor->clip_count);
            if (!spoilt && !governs(ledger, i, actor->clips, actor->clip_count, sight.time))
                continue;
            tally->governed = true;
            if (broken >= 0 && within(&tally->rule, sight.time))
                fl_tally_spoil(tally, &sight, broken);
            else if (within(&tally->rule, sight.time))
                fl_measure(tally, &sight);
        }
    }
    return witness->err->status == FL_OK;
}

// The last frame before a time.
static int frame_before(const fl_trial *trial, double time) {
    return (int)fl_clamp(ceil(time * fl_rate_fps(trial->rate) - 0.01) - 1, 0,
                         trial->own_frames - 1);
}

void fl_witness_seam(fl_witness *witness, int actor, const fl_seam *seam) {
    struct ledger *ledger = &witness->ledgers[actor];
    const fl_figure *figure = ledger->figure;
    const double first = seam->start + seam->period;
    for (int i = 0; i < ledger->count; i++) {
        fl_tally *tally = &ledger->tallies[i];
        if (tally->rule.check != FL_CHECK_LOOP_SEAM)
            continue;
        const double laps =
            seam->period > 0 ? fmax(ceil((tally->rule.from - first) / seam->period - 1e-6), 0) : 0;
        const double time = first + laps * seam->period;
        tally->applied = tally->applied || applies(&tally->rule, &seam->clip, 1);
        if (!governs(ledger, i, &seam->clip, 1, time))
            continue;
        tally->governed = true;
        if (time <= tally->rule.to + FL_KEY_TOLERANCE && (laps == 0 || time <= seam->end))
            fl_measure_seam(tally, figure, seam->gaps, frame_before(witness->trial, time), time);
    }
    fl_finding *widest = &witness->trial->actors[actor].seam;
    for (int b = 0; b < figure->outfit.rig->bone_count; b++) {
        const double gap = fl_round_for(seam->gaps[b], figure->height);
        if (gap > widest->value && (ledger->watch.has_role[b] || !figure->roles.leg_count))
            *widest = (fl_finding){.value = gap,
                                   .frame = frame_before(witness->trial, first),
                                   .time = first,
                                   .bone = figure->outfit.rig->bones[b].name};
    }
}

// What tells a rule's row from the actor's others of that check.
static const char *detail_of(const fl_trial *trial, const fl_invariant *rule) {
    const char *detail = rule->id ? rule->id : rule->scope;
    return !*detail && !trial->bare && rule->clips.count ? rule->clips.names[0] : detail;
}

// A rule that never had its turn has no row, unless it was written for this very score and found
// nothing to apply to.
static bool has_row(const fl_tally *tally) {
    return tally->governed || (tally->declared && !tally->applied && !tally->rule.optional &&
                               tally->rule.severity != FL_SEVERITY_OFF);
}

bool fl_witness_finish(fl_witness *witness) {
    fl_trial *trial = witness->trial;
    for (int a = 0; a < trial->actor_count; a++) {
        struct ledger *ledger = &witness->ledgers[a];
        fl_actor_record *record = &trial->actors[a];
        record->stretch.bone = kept(witness, record->stretch.bone);
        record->seam.bone = kept(witness, record->seam.bone);
        for (int i = 0; i < ledger->count; i++) {
            fl_tally *tally = &ledger->tallies[i];
            if (!has_row(tally))
                continue;
            fl_row *row =
                fl_trial_add_row(trial, witness->def.label, record->name, tally->rule.check,
                                 detail_of(trial, &tally->rule), witness->arena, witness->err);
            if (!row)
                return false;
            *row = (fl_row){.id = row->id,
                            .who = record->name,
                            .actor = a,
                            .check = tally->rule.check,
                            .declared = tally->declared,
                            .samples = tally->samples,
                            .low = tally->low,
                            .high = tally->high,
                            .height = record->height,
                            .counted = tally->samples / fmax(tally->samples + tally->left_out, 1)};
            fl_tally_judge(tally, ledger->figure, row);
            row->worst.bone = kept(witness, row->worst.bone);
        }
    }
    return witness->err->status == FL_OK;
}

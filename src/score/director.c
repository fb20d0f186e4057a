// Hands each beat to its verb, and carries out those that are one order.
#include "score/director.h"

#include "motor/gesture.h"

bool fl_give_order(fl_director *director, fl_actor *actor, fl_order order) {
    fl_directions *direction = &actor->direction;
    if (!director->final)
        return true;
    if (!FL_DIRECT(director, direction->orders, direction->order_count))
        return false;
    int at = direction->order_count - 1;
    for (; at > 0 && direction->orders[at - 1].t > order.t; at--)
        direction->orders[at] = direction->orders[at - 1];
    direction->orders[at] = order;
    return true;
}

fl_tuning fl_told_tuning(const fl_actor *actor) {
    const fl_directions *direction = &actor->direction;
    return fl_compile_mood(direction->emote_count
                               ? &direction->emotes[direction->emote_count - 1].mood
                               : &actor->mood);
}

bool fl_time_beat(fl_director *director, fl_beat *beat, double natural, double least) {
    const double cue = beat->cued ? fl_when_time(beat->arrive, director->scene->beats) : NAN;
    if (!director->final) {
        beat->start = beat->cued ? fmax(beat->start, cue - natural) : beat->start;
        beat->end = beat->cued ? cue : beat->start + natural;
    }
    if (!(beat->end <= FL_MAX_SECONDS))
        return fl_fail(director->err, "%s: would end at %g s, and the limit is %d s", beat->where,
                       beat->end, FL_MAX_SECONDS);
    const double soonest = ceil(100 * (beat->start + least) - 1e-6) / 100;
    return !director->strict || !(cue < beat->start + least - 1e-7) ||
           fl_fail(director->err,
                   "%s.arrive: %g s is too soon; starting at %g s, the earliest that can be met is "
                   "%.2f s",
                   beat->where, cue, beat->start, soonest);
}

void fl_promise(fl_director *director, const fl_actor *actor, const fl_beat *beat, int arm,
                double until) {
    fl_standing *standing = &director->standings[actor - director->scene->actors];
    standing->promise = beat;
    standing->promised_until = until;
    standing->promised_arm = arm;
}

bool fl_keep_promise(const fl_director *director, const fl_actor *actor, const fl_beat *beat,
                     bool moves, int arm) {
    const fl_standing *standing = &director->standings[actor - director->scene->actors];
    if (!director->final || !standing->promise || beat->start >= standing->promised_until - 1e-6 ||
        !(moves || (arm >= 0 && arm == standing->promised_arm)))
        return true;
    return fl_fail(director->err,
                   "%s: starts at %.2f s, but \"%s\" is busy with the %s of beats[%d] until %.2f s",
                   beat->where, beat->start, actor->figure.name, standing->promise->verb_name,
                   (int)(standing->promise - director->scene->beats), standing->promised_until);
}

static bool emote(fl_director *director, const fl_beat *beat) {
    fl_directions *direction = &fl_actor_of(director, beat)->direction;
    fl_emote *added = FL_DIRECT(director, direction->emotes, direction->emote_count);
    if (added)
        *added = (fl_emote){beat->start, beat->act.mood, beat->act.over};
    return added != NULL;
}

static bool order(fl_director *director, fl_beat *beat, fl_order_kind kind, double length) {
    return fl_time_beat(director, beat, length, 0) &&
           fl_give_order(director, fl_actor_of(director, beat),
                         (fl_order){.t = beat->start,
                                    .kind = kind,
                                    .target = beat->act.target,
                                    .variety = beat->act.variety});
}

static bool check_mark(const fl_director *director, const fl_beat *beat) {
    const fl_scene *scene = director->scene;
    const fl_set *set = fl_set_at(scene, beat->start);
    const bool aims = beat->verb >= FL_VERB_WALK_TO && beat->verb < FL_VERB_COUNT;
    return !director->strict || !aims || beat->act.target.kind != FL_TARGET_MARK ||
           fl_mark_in(scene, beat->act.target.index, set) >= 0 ||
           fl_fail(director->err, "%s.target: at %g s the set is \"%s\", which has no mark \"%s\"",
                   beat->where, beat->start, set->name, scene->marks[beat->act.target.index].name);
}

bool fl_direct_beat(fl_director *director, fl_beat *beat) {
    if (!check_mark(director, beat))
        return false;
    switch (beat->verb) {
    case FL_VERB_SHOW:
    case FL_VERB_HIDE:
        return fl_direct_showing(director, beat);
    case FL_VERB_CUT:
        return fl_direct_cut(director, beat);
    case FL_VERB_PICK_UP:
        return fl_direct_pick_up(director, beat);
    case FL_VERB_GIVE:
        return fl_direct_give(director, beat);
    case FL_VERB_PUT_DOWN:
        return fl_direct_put_down(director, beat);
    case FL_VERB_SAY:
        return fl_direct_say(director, beat);
    case FL_VERB_WALK_TO:
        return fl_direct_walk(director, beat);
    case FL_VERB_JUMP:
        return fl_direct_jump(director, beat);
    case FL_VERB_FACE:
        return fl_direct_face(director, beat);
    case FL_VERB_LOOK_AT:
        return order(director, beat, FL_ORDER_LOOK, 0);
    case FL_VERB_REACH:
        return fl_direct_reach(director, beat);
    case FL_VERB_GESTURE:
        return fl_direct_gesture(director, beat);
    case FL_VERB_EMOTE:
        return emote(director, beat);
    case FL_VERB_REACT:
        return order(director, beat, FL_ORDER_REACT, fl_reactions[beat->act.variety].length);
    case FL_VERB_REST:
        director->standings[beat->actor].told_to_face = false;
        for (int i = 0; i < FL_ARMS; i++)
            director->standings[beat->actor].busy_until[i] = 0;
        return order(director, beat, FL_ORDER_REST, 0);
    default:
        return fl_time_beat(director, beat, beat->length, 0);
    }
}

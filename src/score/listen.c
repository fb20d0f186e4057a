// What goes on round a line that nobody scripts: the speaker's accents, and the listeners.
#include "core/random.h"
#include "motor/gesture.h"
#include "score/director.h"

static const double turns_to_speaker = 0.9, nods_on_stress = 0.45, gestures_on_stress = 1.0 / 3;
// Seconds: how long attention outlasts a line, and how far an accent's stroke leads its sound.
static const double lingering = 2, lead = 0.1;

// Keyed by the line's own words, so that no other beat reshuffles it.
static fl_random stream_for(const fl_scene *scene, const fl_actor *actor, const fl_beat *line,
                            const char *purpose) {
    const fl_random own = fl_random_keyed((fl_random){scene->seed}, actor->figure.name);
    return fl_random_keyed(fl_random_keyed(own, line->say.text), purpose);
}

static bool chance(fl_random *random, double likelihood) {
    return fl_random_range(random, 0, 1) < likelihood;
}

static bool accent(fl_director *director, const fl_beat *line) {
    fl_actor *speaker = fl_actor_of(director, line);
    const fl_lips *lips = &line->say.lips;
    const fl_tuning tuning = fl_told_tuning(speaker);
    const fl_phases phases = fl_gesture_phases(FL_GESTURE_BEAT, &tuning, NAN);
    fl_random random = stream_for(director->scene, speaker, line, "accents");
    bool ok = true;
    for (int i = 0; ok && i < lips->accent_count; i++) {
        const double t = line->start + lips->accents[i];
        ok = fl_give_order(director, speaker, (fl_order){t - lead, .kind = FL_ORDER_ACCENT}) &&
             (!chance(&random, gestures_on_stress) ||
              fl_give_order(director, speaker,
                            (fl_order){t - phases.anticipation - phases.stroke - lead,
                                       FL_ORDER_GESTURE, .arm = -1, .variety = FL_GESTURE_BEAT,
                                       .optional = true, .phases = phases}));
    }
    return ok;
}

// One that is walking, using its hands or was told which way to face looks round, and no more.
static bool is_free_to_turn(const fl_director *director, int index, double t) {
    const fl_actor *actor = &director->scene->actors[index];
    const fl_directions *direction = &actor->direction;
    const fl_standing *standing = &director->standings[index];
    return actor->build.turn && !standing->told_to_face && standing->promised_until <= t &&
           actor->path.count == 1 && standing->busy_until[0] <= t && standing->busy_until[1] <= t &&
           (!direction->move_count || direction->moves[direction->move_count - 1].rest <= t) &&
           (!direction->jump_count || direction->jumps[direction->jump_count - 1].lands <= t);
}

static bool listen(fl_director *director, int index, const fl_beat *line) {
    const fl_scene *scene = director->scene;
    fl_actor *listener = &scene->actors[index];
    const fl_target speaker = {FL_TARGET_ACTOR, .index = line->actor};
    const fl_lips *lips = &line->say.lips;
    fl_random random = stream_for(scene, listener, line, "listening");
    // A voice with nobody to be seen behind it is only heard.
    if (!chance(&random, turns_to_speaker) || fl_presence(scene, line->actor, line->end) == 0)
        return true;
    double t = line->start + fl_random_range(&random, 0.15, 0.35);
    const double way = fl_target_whereabouts(scene, speaker, t).x - fl_whereabouts(listener, t).x;
    bool ok = fl_give_order(director, listener,
                            (fl_order){t, FL_ORDER_ATTEND, speaker, .since = line->start,
                                       .until = line->end + lingering}) &&
              (!is_free_to_turn(director, index, line->start) ||
               fl_add_turn(director, listener, t + 0.25, way));
    for (int i = 0; ok && i < lips->accent_count; i++) {
        const double late = fl_random_range(&random, 0.15, 0.4);
        ok = !chance(&random, nods_on_stress) ||
             fl_give_order(director, listener,
                           (fl_order){line->start + lips->accents[i] + late, .kind = FL_ORDER_NOD});
    }
    const double looks_away = 0.1 + 0.4 * (1 - fl_told_tuning(listener).directness);
    for (t += fl_random_range(&random, 0.9, 1.6); ok && t < line->end;) {
        const double next = t + fl_random_range(&random, 0.9, 1.6);
        ok = !chance(&random, looks_away) ||
             fl_give_order(director, listener, (fl_order){t, FL_ORDER_GLANCE, .until = next});
        t = next;
    }
    return ok;
}

bool fl_direct_say(fl_director *director, fl_beat *beat) {
    const fl_scene *scene = director->scene;
    fl_actor *speaker = fl_actor_of(director, beat);
    bool ok = fl_time_beat(director, beat, beat->length, 0) &&
              fl_give_order(director, speaker,
                            (fl_order){beat->start, FL_ORDER_SPEAK, .until = beat->end,
                                       .lips = &beat->say.lips}) &&
              accent(director, beat);
    // The speaker addresses whoever is nearest.
    fl_target nearest = {FL_TARGET_NONE};
    double least = INFINITY;
    for (int i = 0; ok && i < scene->actor_count; i++) {
        const fl_actor *other = &scene->actors[i];
        if (i == beat->actor || !other->acts || fl_presence(scene, i, beat->end) == 0)
            continue;
        const double distance = fl_level_distance(fl_whereabouts(other, beat->start),
                                                  fl_whereabouts(speaker, beat->start));
        nearest = distance < least ? (fl_target){FL_TARGET_ACTOR, .index = i} : nearest;
        least = fmin(least, distance);
        ok = listen(director, i, beat);
    }
    return ok && (nearest.kind == FL_TARGET_NONE ||
                  fl_give_order(director, speaker,
                                (fl_order){beat->start - lead, FL_ORDER_ATTEND, nearest,
                                           .since = -INFINITY, .until = beat->end + lingering}));
}

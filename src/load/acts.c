// The fields of the beats that direct a body.
#include "load/acts.h"

#include "motor/gesture.h"

static const fl_actor *actor_of(const fl_score_reader *reader, const fl_beat *beat) {
    return &reader->scene->actors[beat->actor];
}

static fl_target named_target(const fl_score_reader *reader, fl_json at) {
    const fl_scene *scene = reader->scene;
    fl_loader *loader = at.loader;
    fl_listing names = {0};
    for (int i = 0; i < scene->actor_count; i++)
        fl_listing_add(&loader->scratch, &names, scene->actors[i].figure.name, loader->err);
    for (int i = 0; i < scene->mark_count; i++)
        fl_listing_add(&loader->scratch, &names, scene->marks[i].name, loader->err);
    fl_listing_add(&loader->scratch, &names, "camera", loader->err);
    const int index = fl_as_name(at, FL_NAMES(names.names, names.count), "mark or actor", -1);
    if (index < scene->actor_count)
        return (fl_target){index < 0 ? FL_TARGET_NONE : FL_TARGET_ACTOR, .index = index};
    return (fl_target){index == names.count - 1 ? FL_TARGET_CAMERA : FL_TARGET_MARK,
                       .index = index - scene->actor_count};
}

static fl_target read_target(const fl_score_reader *reader, fl_json at, const fl_beat *beat,
                             bool may_be_camera) {
    if (!fl_given(at))
        return (fl_target){FL_TARGET_NONE};
    if (!json_is_string(at.value)) {
        fl_target target = {FL_TARGET_POINT, .at = fl_as_point(reader, at, (fl_vec3){0})};
        if (json_is_object(at.value) && !fl_given(fl_get(&at, "y")))
            target.at.y = NAN;
        return target;
    }
    const fl_target target = named_target(reader, at);
    if (target.kind == FL_TARGET_ACTOR && target.index == beat->actor)
        fl_json_error(at, "this is the beat's own actor");
    if (target.kind == FL_TARGET_CAMERA && !may_be_camera)
        fl_json_error(at, "the camera can be looked at or faced, and no more");
    return target;
}

int fl_as_arm(fl_json field, const fl_actor *actor) {
    const int side = 1 + fl_as_name(field, FL_NAMES(fl_side_names + 1, 2), "hand", -1);
    const fl_arm *arms = actor->figure.roles.arms;
    const int count = actor->build.arm_count;
    for (int i = 0; side && i < count; i++)
        if ((int)arms[i].side == side)
            return i;
    // A figure that faces right has its right hand nearer.
    const int near = actor->build.aspects[0].near;
    const int likely =
        count < FL_ARMS || (side == FL_SIDE_RIGHT) == (actor->facing > 0) ? near : 1 - near;
    for (int i = 0; side && i < count; i++)
        if (arms[(likely + i) % count].side == FL_SIDE_UNSAID)
            return (likely + i) % count;
    if (side && count)
        fl_json_warn(field, "its roles have no %s arm, so another is used", fl_side_names[side]);
    return -1;
}

fl_mood fl_as_mood(const fl_json *at) {
    if (!json_is_object(at->value) && !json_is_array(at->value))
        return fl_named_moods[fl_as_name(*at, FL_TABLE(fl_named_moods), "mood", 0)].mood;
    fl_mood mood = {{0}};
    const bool listed = json_is_array(at->value);
    if (!listed)
        fl_json_allow(at, FL_TABLE(fl_mood_value_names));
    else if (fl_length_of(*at) != FL_MOOD_VALUES)
        fl_json_error(
            *at,
            "expected seven numbers: valence, arousal, dominance, time, weight, flow and space");
    for (int i = 0; i < FL_MOOD_VALUES; i++)
        mood.values[i] =
            fl_as_within(listed ? fl_item(at, i) : fl_get(at, fl_mood_value_names[i]), 0, -1, 1);
    return mood;
}

static bool refuse_path(const fl_score_reader *reader, const fl_json *item, const fl_beat *beat) {
    return !fl_given(fl_casting_get(&reader->castings[beat->actor], "path")) ||
           fl_json_fail(*item, "\"%s\" has a \"path\", and cannot also be sent to a target",
                        actor_of(reader, beat)->figure.name);
}

bool fl_read_walk_to(fl_score_reader *reader, const fl_json *item, fl_beat *beat) {
    beat->act.target = read_target(reader, fl_need(item, "target"), beat, false);
    beat->act.speed = fl_as_positive(fl_get(item, "speed"), 0);
    return refuse_path(reader, item, beat);
}

bool fl_read_jump(fl_score_reader *reader, const fl_json *item, fl_beat *beat) {
    beat->act.target = read_target(reader, fl_get(item, "target"), beat, false);
    beat->act.height = fl_as_positive(fl_get(item, "height"), NAN);
    return beat->act.target.kind == FL_TARGET_NONE || refuse_path(reader, item, beat);
}

bool fl_read_look(fl_score_reader *reader, const fl_json *item, fl_beat *beat) {
    beat->act.target = read_target(reader, fl_need(item, "target"), beat, true);
    return true;
}

bool fl_read_reach(fl_score_reader *reader, const fl_json *item, fl_beat *beat) {
    const char *bends[] = {"natural", "reverse"};
    const fl_json bend = fl_get(item, "bend");
    beat->act.target = read_target(reader, fl_need(item, "target"), beat, false);
    beat->act.arm = fl_as_arm(fl_get(item, "hand"), actor_of(reader, beat));
    const bool reversed = json_is_number(bend.value) ? fl_as_int(bend, 1, -1, 1) < 0
                                                     : fl_as_name(bend, FL_TABLE(bends), "bend", 0);
    beat->act.bend = reversed ? -1 : 1;
    beat->act.variety =
        fl_as_name(fl_get(item, "shape"), FL_TABLE(fl_hand_names), "shape", FL_HAND_REST);
    return true;
}

bool fl_read_gesture(fl_score_reader *reader, const fl_json *item, fl_beat *beat) {
    beat->act.variety = fl_as_name(fl_need(item, "kind"), FL_TABLE(fl_gestures), "gesture", 0);
    beat->act.target = read_target(reader, fl_get(item, "target"), beat, true);
    beat->act.arm = fl_as_arm(fl_get(item, "hand"), actor_of(reader, beat));
    beat->act.hold = fl_as_within(fl_get(item, "hold"), NAN, 0, FL_MAX_SECONDS);
    return true;
}

bool fl_read_emote(fl_score_reader *reader, const fl_json *item, fl_beat *beat) {
    const fl_json state = fl_need(item, "state");
    (void)reader;
    beat->act.mood = fl_as_mood(&state);
    beat->act.over = fl_as_within(fl_get(item, "over"), NAN, 0, 600);
    return true;
}

bool fl_read_react(fl_score_reader *reader, const fl_json *item, fl_beat *beat) {
    (void)reader;
    beat->act.variety = fl_as_name(fl_need(item, "kind"), FL_TABLE(fl_reactions), "reaction", 0);
    return true;
}

bool fl_read_showing(fl_score_reader *reader, const fl_json *item, fl_beat *beat) {
    (void)reader;
    beat->length = fl_as_within(fl_get(item, "fade"), 0, 0, 600);
    return true;
}

// Whoever is given a prop acts too.
static void check_receiver(fl_score_reader *reader, fl_json field, fl_target target) {
    fl_actor *receiver =
        target.kind == FL_TARGET_ACTOR ? &reader->scene->actors[target.index] : NULL;
    if (!receiver || receiver->build.arm_count == 0)
        fl_json_error(field, "expected an actor that has \"arms\" among its roles");
    else
        receiver->acts = true;
}

bool fl_read_handling(fl_score_reader *reader, const fl_json *item, fl_beat *beat) {
    const fl_scene *scene = reader->scene;
    const bool picks = beat->verb == FL_VERB_PICK_UP, gives = beat->verb == FL_VERB_GIVE;
    const fl_json prop = picks ? fl_get_either(item, "prop", "target") : fl_get(item, "prop");
    const fl_json target = gives ? fl_need(item, "target") : fl_get(item, "target");
    if (picks && !fl_given(prop))
        fl_need(item, "prop");
    beat->act.prop = fl_as_name(prop, fl_actor_names(scene), "prop", -1);
    beat->act.arm = fl_as_arm(fl_get(item, "hand"), actor_of(reader, beat));
    beat->act.hangs = fl_flag(item, "hang", false);
    if (!picks)
        beat->act.target = read_target(reader, target, beat, false);
    if (beat->act.prop >= 0 && !scene->actors[beat->act.prop].prop.is_prop)
        return fl_json_fail(prop, "expected a prop: one of the cast that is an \"image\"");
    if (actor_of(reader, beat)->build.arm_count == 0)
        return fl_json_fail(*item, "\"%s\" has no \"arms\" among its roles to hold anything with",
                            actor_of(reader, beat)->figure.name);
    if (gives)
        check_receiver(reader, target, beat->act.target);
    else if (beat->act.target.kind == FL_TARGET_ACTOR)
        fl_json_error(target, "expected a mark or a point; \"give\" hands a prop to an actor");
    return true;
}

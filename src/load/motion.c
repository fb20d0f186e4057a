// How an actor moves: its timeline, its path, and what its feet do about them.
#include "load/prop.h"
#include "load/takes.h"

#include <string.h>

static fl_feet read_feet(fl_json at, const fl_actor *actor) {
    const fl_feet feet = (fl_feet)fl_as_name(at, FL_TABLE(fl_feet_names), "value", FL_FEET_UNSAID);
    const fl_roles *roles = &actor->figure.roles;
    if (feet < FL_FEET_CLIP && roles->leg_count == 0)
        fl_json_error(at, "\"%s\" needs legs, and %s; name them in \"roles\"", fl_feet_names[feet],
                      roles->doubt ? roles->doubt : "the actor has none");
    return feet;
}

fl_play fl_read_play(const fl_json *item, const fl_actor *actor) {
    const fl_json name = fl_get(item, "clip");
    if (!name.value)
        fl_json_error(*item, "\"clip\" is missing; null fades the track out");
    const int clip = fl_as_name(name, fl_clip_names(actor->library), "clip", -1);
    return (fl_play){
        .entry = {.track = fl_as_int(fl_get(item, "track"), 0, 0, FL_MAX_TRACK),
                  .clip = clip < 0 ? NULL : &actor->library->clips[clip],
                  .loop = fl_flag(item, "loop", false),
                  .mix = fl_as_within(fl_get(item, "mix"), 0, 0, FL_MAX_NUMBER),
                  .speed = fl_as_within(fl_get(item, "speed"), 1, 0, 1000),
                  .alpha = fl_as_within(fl_get(item, "alpha"), 1, 0, 1)},
        .feet = read_feet(fl_get(item, "feet"), actor),
        .airborne = fl_flag(item, "airborne", false),
    };
}

// Keeps them by track, then by time, and ties in the order that they came.
static bool add_play(fl_loader *loader, fl_actor *actor, fl_play play, double t) {
    if (!FL_ADD(loader, actor->plays, actor->play_count))
        return false;
    play.entry.t = t;
    int at = actor->play_count - 1;
    for (; at > 0; at--) {
        const fl_entry *before = &actor->plays[at - 1].entry;
        if (before->track == play.entry.track ? before->t <= t : before->track < play.entry.track)
            break;
        actor->plays[at] = actor->plays[at - 1];
    }
    actor->plays[at] = play;
    return true;
}

static bool read_plays(fl_score_reader *reader, const fl_json *list, fl_actor *actor) {
    if (fl_length_of(*list) > FL_MAX_PLAYS)
        return fl_json_fail(*list, "more than the limit of %d entries", FL_MAX_PLAYS);
    FL_EACH (item, list) {
        FL_ALLOW(&item, "t", FL_PLAY_FIELDS);
        const double t = fl_as_time(reader, fl_get(&item, "t"), 0);
        add_play(&reader->loader, actor, fl_read_play(&item, actor), t);
    }
    return fl_json_ok(list);
}

static bool add_played_beats(fl_score_reader *reader, fl_actor *actor) {
    const fl_scene *scene = reader->scene;
    for (int i = 0; i < scene->beat_count; i++) {
        const fl_beat *beat = &scene->beats[i];
        if (beat->verb == FL_VERB_PLAY && &scene->actors[beat->actor] == actor &&
            !add_play(&reader->loader, actor, beat->play, beat->start))
            return false;
    }
    return true;
}

// Each pose blends every entry back to the last that has finished fading in.
static bool limit_fades(fl_json where, const fl_actor *actor) {
    for (int i = FL_MAX_FADES; i < actor->play_count; i++) {
        const fl_entry *newest = &actor->plays[i].entry;
        int count = 0;
        for (; count <= FL_MAX_FADES; count++) {
            const fl_entry *entry = &actor->plays[i - count].entry;
            if (entry->track != newest->track || entry->t + entry->mix <= newest->t)
                break;
        }
        if (count > FL_MAX_FADES)
            return fl_json_fail(where, "at %g s, more than the limit of %d cross-fades at once",
                                newest->t, FL_MAX_FADES);
    }
    return true;
}

// A timeline file holds the list itself, or an object with it under "timeline".
static bool read_timeline(fl_score_reader *reader, const fl_json *field, fl_actor *actor) {
    if (!json_is_string(field->value))
        return read_plays(reader, field, actor);
    const char *path = fl_as_path(*field);
    fl_json root;
    if (!path || !fl_json_open(&reader->loader, path, &root))
        return false;
    if (json_is_array(root.value))
        return read_plays(reader, &root, actor);
    const fl_json list = fl_need(&root, "timeline");
    return FL_ALLOW(&root, "footlight", "timeline") && fl_check_version(&root) &&
           read_plays(reader, &list, actor);
}

static bool add_key(fl_loader *loader, fl_path *path, fl_path_key key) {
    fl_path_key *added = FL_ADD(loader, path->keys, path->count);
    if (added)
        *added = key;
    return added != NULL;
}

static bool read_path_keys(fl_score_reader *reader, const fl_json *list, fl_vec3 start,
                           fl_path *path) {
    const int count = fl_length_of(*list), *order = fl_time_order(reader, list);
    fl_path_key key = {.at = {start.x, 0, start.z}};
    // A lone key is somewhere to go, from where the actor stands.
    if (!order || (count == 1 && !add_key(&reader->loader, path, key)))
        return false;
    for (int i = 0; i < count; i++) {
        const fl_json item = fl_item(list, order[i]);
        FL_ALLOW(&item, "t", "x", "z", "at", "lift", "ease");
        const fl_moment when = fl_read_moment(reader, &item);
        reader->set = fl_set_at(reader->scene, when.t);
        const fl_vec3 at = fl_as_point(reader, fl_get(&item, "at"), key.at);
        reader->set = &reader->scene->set;
        key = (fl_path_key){when,
                            {fl_number(&item, "x", at.x), fl_number(&item, "lift", key.at.y),
                             fl_number(&item, "z", at.z)}};
        if (!add_key(&reader->loader, path, key))
            return false;
    }
    return fl_json_ok(list);
}

static bool read_start(fl_score_reader *reader, const fl_casting *casting, fl_actor *actor) {
    const fl_ground *ground = &reader->scene->set.ground;
    const fl_json field = fl_casting_get(casting, "path");
    fl_vec3 start = {0, fl_ground_at(ground, 0), 0};
    if (actor->prop.is_prop)
        start = fl_read_prop_place(reader, casting, actor, start);
    else
        start = fl_as_point(reader, fl_casting_get(casting, "at"), start);
    actor->path_where = fl_json_where(field);
    actor->clips_travel = json_is_string(field.value);
    if (actor->clips_travel && strcmp(fl_as_string(field, ""), "clip") != 0)
        return fl_json_fail(field, "expected a list of keys, or \"clip\"");
    if (actor->clips_travel && actor->figure.roles.leg_count == 0)
        return fl_json_fail(field,
                            "\"clip\" needs legs to tell the speed by; name them in \"roles\"");
    const double lift = start.y - fl_ground_at(ground, start.x);
    if ((actor->clips_travel || fl_length_of(field) > 0) && start.y != 0 &&
        fabs(lift) > FL_CONTACT_HEIGHT * actor->figure.height)
        fl_json_warn(
            fl_casting_get(casting, "at"),
            "its height is ignored, since a path follows the ground; a path's keys take \"lift\"");
    start.y = actor->clips_travel || fl_length_of(field) > 0 ? 0 : lift;
    return add_key(&reader->loader, &actor->path, (fl_path_key){.at = start});
}

// A cut that places the actor breaks its path there.
static bool break_path(fl_loader *loader, fl_path *path, double t, fl_vec3 to) {
    const fl_path_key left = {.when.t = t, .at = fl_path_at(path, t - 1e-6)};
    const int at = FL_LAST_UP_TO(path->keys, path->count, t - 1e-6) + 1;
    for (int i = 0; i < 2; i++)
        if (!add_key(loader, path, left))
            return false;
    memmove(&path->keys[at + 2], &path->keys[at],
            (size_t)(path->count - 2 - at) * sizeof *path->keys);
    path->keys[at] = left;
    path->keys[at + 1] = (fl_path_key){left.when, to};
    // A key on the cut was the end of the way before it.
    for (int i = at + 2; i < path->count && path->keys[i].when.t <= t + 1e-6; i++)
        path->keys[i].at = to;
    return true;
}

bool fl_read_path(fl_score_reader *reader, const fl_casting *casting, fl_actor *actor) {
    const fl_scene *scene = reader->scene;
    const fl_json field = fl_casting_get(casting, "path");
    if (actor->clips_travel || fl_length_of(field) == 0)
        return true;
    actor->path = (fl_path){0};
    bool ok = read_path_keys(reader, &field,
                             fl_as_point(reader, fl_casting_get(casting, "at"), (fl_vec3){0}),
                             &actor->path);
    for (const fl_cut *cut = scene->cuts; ok && cut != scene->cuts + scene->cut_count; cut++)
        for (int i = 0; ok && i < cut->placing_count; i++)
            if (&scene->actors[cut->placings[i].actor] == actor && actor->path.count > 0)
                ok = break_path(&reader->loader, &actor->path, cut->t, cut->placings[i].at);
    return ok;
}

// Speeds are given in the skeleton's own units, so that they hold at any scale.
static fl_gait_def read_gait(const fl_json *gait, double scale) {
    const fl_gait_def usual = fl_gait_default_def();
    FL_ALLOW(gait, "speed", "top-speed", "overlap", "trot", "threshold", "tempo", "lift", "flex",
             "roll");
    return (fl_gait_def){
        .top_speed = scale * fl_as_positive(fl_get(gait, "top-speed"), 0),
        .overlap = scale * fl_as_positive(fl_get(gait, "overlap"), 0),
        .trot = scale * fl_as_positive(fl_get(gait, "trot"), 0),
        .threshold = fl_as_within(fl_get(gait, "threshold"), usual.threshold, 0.2, 2),
        .tempo = fl_as_within(fl_get(gait, "tempo"), usual.tempo, 0.2, 4),
        .lift = fl_as_within(fl_get(gait, "lift"), usual.lift, 0, 5),
        .flex = fl_as_within(fl_get(gait, "flex"), usual.flex, 0, 2),
        .roll = fl_as_within(fl_get(gait, "roll"), usual.roll, 0, 1),
    };
}

bool fl_read_stance(fl_score_reader *reader, const fl_casting *casting, fl_actor *actor) {
    const fl_json gait = fl_casting_get(casting, "gait");
    actor->gait = read_gait(&gait, actor->scale.y);
    actor->walk_speed = actor->scale.y * fl_as_positive(fl_get(&gait, "speed"), 0);
    return read_start(reader, casting, actor);
}

// Whether beats ask anything of the legs. With no clips to move them, so does merely acting.
static bool directs_legs(const fl_actor *actor) {
    const fl_directions *direction = &actor->direction;
    bool needed = false;
    for (int i = 0; i < direction->order_count; i++)
        needed = needed || direction->orders[i].stoop.crouch + direction->orders[i].stoop.lean > 0;
    for (int i = 0; i < direction->move_count; i++)
        needed = needed || direction->moves[i].kind != FL_MOVE_PLACE;
    for (int i = 0; i < direction->turn_count; i++)
        needed = needed || direction->turns[i].end > direction->turns[i].start;
    return needed || actor->take_count > 0 || direction->jump_count > 0 ||
           (actor->acts && actor->play_count == 0);
}

static void settle_feet(const fl_casting *casting, fl_actor *actor) {
    const fl_roles *roles = &actor->figure.roles;
    const fl_json field = fl_casting_get(casting, "feet");
    const bool has_path =
        actor->path.count > 1 && (fl_given(fl_casting_get(casting, "path")) || directs_legs(actor));
    actor->feet = read_feet(field, actor);
    // A cycle that is pinned to the ground has to go somewhere.
    if (actor->feet == FL_FEET_LOCK && !has_path)
        actor->clips_travel = true;
    if (actor->feet != FL_FEET_UNSAID)
        return;
    if (actor->clips_travel)
        actor->feet = FL_FEET_LOCK;
    else if (roles->leg_count && (actor->creature || directs_legs(actor)))
        actor->feet = FL_FEET_STEP;
    else
        actor->feet = has_path && roles->leg_count && !roles->guessed ? FL_FEET_STEP : FL_FEET_CLIP;
    if (has_path && roles->leg_count && actor->feet == FL_FEET_CLIP)
        fl_note(field.loader->log,
                "%s: its legs were only guessed, so they are left alone; \"feet\": \"step\" or "
                "\"lock\" plants them",
                actor->path_where);
}

// The planner steps legs that are not keyed. Over a cycle that steps too, the two would fight.
static void warn_of_cycles(fl_loader *loader, const fl_json *timeline, const fl_actor *actor) {
    bool *studied = FL_NEW(&loader->scratch, bool, actor->library->count, loader->err);
    for (int i = 0; studied && i < actor->play_count && fl_loader_ok(loader); i++) {
        const fl_play *play = &actor->plays[i];
        if (!play->entry.clip || !play->entry.loop || play->airborne ||
            fl_feet_of(actor, play) != FL_FEET_STEP ||
            studied[play->entry.clip - actor->library->clips])
            continue;
        studied[play->entry.clip - actor->library->clips] = true;
        const fl_cycle_job job = fl_actor_cycle_job(actor, play->entry.clip);
        fl_cycle cycle;
        if (fl_study_cycle(&cycle, &job, &loader->scratch, loader->err) && cycle.speed != 0) {
            fl_json_warn(*timeline,
                         "\"%s\" has steps of its own, which the planner's will replace; \"feet\": "
                         "\"lock\" keeps them",
                         play->entry.clip->name);
            return;
        }
    }
}

bool fl_read_motion(fl_score_reader *reader, const fl_casting *casting, fl_actor *actor) {
    const fl_json timeline = fl_casting_get(casting, "timeline");
    if (!read_timeline(reader, &timeline, actor) || !add_played_beats(reader, actor) ||
        !limit_fades(timeline, actor) || !fl_read_takes(reader, casting, actor))
        return false;
    settle_feet(casting, actor);
    warn_of_cycles(&reader->loader, &timeline, actor);
    return fl_loader_ok(&reader->loader);
}

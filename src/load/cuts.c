// A cut: the set that it goes to, and where it puts the cast.
#include "load/acts.h"

// A point, or {"at", "facing"}; or a point's own fields with "facing".
static fl_placing read_placing(fl_score_reader *reader, const fl_json *field) {
    const char *ways[] = {"left", "right"};
    fl_placing placing = {.actor = fl_key_as_name(*field, fl_actor_names(reader->scene), "actor")};
    if (!json_is_object(field->value)) {
        placing.at = fl_as_point(reader, *field, (fl_vec3){0});
    } else if (FL_ALLOW(field, "at", "x", "y", "z", "facing")) {
        const int way = fl_as_name(fl_get(field, "facing"), FL_TABLE(ways), "direction", -1);
        const fl_vec3 at = fl_as_point(reader, fl_get(field, "at"), (fl_vec3){0, NAN, 0});
        const double x = fl_number(field, "x", at.x);
        placing.way = way < 0 ? 0 : 2 * way - 1;
        placing.at = (fl_vec3){
            x, fl_number(field, "y", isnan(at.y) ? fl_ground_at(&reader->set->ground, x) : at.y),
            fl_number(field, "z", at.z)};
    }
    // Whoever has legs stands on the ground under a mark, as after walking to it.
    const bool on_mark =
        json_is_string(field->value) ||
        (json_is_string(json_object_get(field->value, "at")) && !fl_given(fl_get(field, "y")));
    const bool stands =
        placing.actor >= 0 && on_mark && !reader->scene->actors[placing.actor].prop.is_prop;
    placing.at.y = stands ? 0 : placing.at.y - fl_ground_at(&reader->set->ground, placing.at.x);
    return placing;
}

bool fl_read_cut(fl_score_reader *reader, const fl_json *item, fl_beat *beat) {
    const fl_scene *scene = reader->scene;
    const fl_json place = fl_get(item, "place");
    FL_ALLOW(item, "t", "id", "set", "place", "fade");
    beat->verb = FL_VERB_CUT;
    beat->verb_name = "cut";
    beat->actor = -1;
    beat->where = fl_json_where(*item);
    beat->when = fl_as_when(reader, fl_need(item, "t"));
    beat->length = fl_as_within(fl_get(item, "fade"), 0, 0, FL_MAX_DISSOLVE);
    fl_cut *cut = &beat->cut;
    const fl_json set = scene->set_count > 1 ? fl_need(item, "set") : fl_get(item, "set");
    *cut = (fl_cut){.fade = beat->length, .set = fl_as_name(set, fl_set_names(scene), "set", 0)};
    reader->set = &scene->sets[cut->set];
    FL_EACH_FIELD (field, &place) {
        if (fl_is_remark(field.key) && fl_names_find(fl_actor_names(scene), field.key) < 0)
            continue;
        if (FL_ADD(&reader->loader, cut->placings, cut->placing_count))
            cut->placings[cut->placing_count - 1] = read_placing(reader, &field);
    }
    reader->set = &scene->set;
    return fl_json_ok(item);
}

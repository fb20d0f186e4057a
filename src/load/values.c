// The kinds of value that recur throughout a score.
#include "load/score.h"

#include "core/search.h"
#include "media/image.h"

#include <stdlib.h>
#include <string.h>

bool fl_check_version(const fl_json *root) {
    const fl_json field = fl_get(root, "footlight");
    const double version = fl_as_number(field, 1);
    if (version != 1)
        fl_json_error(field, "this is format %g, and this footlight reads format 1", version);
    return fl_json_ok(root);
}

bool fl_rate_parse(const char *text, fl_rate *out) {
    char *end;
    double num = strtod(text, &end), den = 1;
    if (*end == '/')
        den = strtod(end + 1, &end);
    if (*end || !(num > 0 && den > 0 && num / den >= 0.01 && num / den <= FL_MAX_FPS))
        return false;
    if (num != floor(num) || den != floor(den) || num > 1e6 || den > 1e6) {
        num = round(num / den * 1000);
        den = 1000;
    }
    int divisor = (int)num;
    for (int rest = (int)den, next; rest; rest = next) {
        next = divisor % rest;
        divisor = rest;
    }
    *out = (fl_rate){(int)num / divisor, (int)den / divisor};
    return true;
}

// Reads ".start" or ".end", then perhaps a signed number, to the end of the text.
static bool parse_edge(const char *text, fl_when *when) {
    when->end = strncmp(text, ".end", 4) == 0;
    if (!when->end && strncmp(text, ".start", 6) != 0)
        return false;
    text += when->end ? 4 : 6;
    text += strspn(text, " ");
    when->offset = 0;
    if (*text != '+' && *text != '-')
        return !*text;
    char *end;
    when->offset = (*text == '-' ? -1 : 1) * strtod(text + 1, &end);
    return end > text + 1 && !*end && fabs(when->offset) <= FL_MAX_SECONDS;
}

static int find_beat(const fl_score_reader *reader, fl_json at, const char *id) {
    const fl_scene *scene = reader->scene;
    const int beat = fl_name_index_find(&reader->beat_ids, id);
    if (beat >= 0)
        return beat;
    fl_listing ids = {0};
    for (int i = 0; i < scene->beat_count; i++)
        if (*scene->beats[i].id)
            fl_listing_add(&at.loader->scratch, &ids, scene->beats[i].id, at.loader->err);
    fl_json_error(at, "unknown beat \"%s\"%s", id,
                  fl_names_hint(FL_NAMES(ids.names, ids.count), id).text);
    return -1;
}

fl_when fl_as_when(const fl_score_reader *reader, fl_json at) {
    if (!json_is_string(at.value))
        return (fl_when){-1, false, fl_as_within(at, 0, 0, FL_MAX_SECONDS)};
    const char *text = fl_as_string(at, ""), *dot = text;
    fl_when when = {.beat = -1};
    while (*dot && (dot == text || !parse_edge(dot, &when)))
        dot++;
    const char *id =
        fl_arena_printf(&at.loader->scratch, at.loader->err, "%.*s", (int)(dot - text), text);
    if (!*dot)
        fl_json_error(
            at, "expected seconds, or a beat's time such as \"greet.end+0.4\"; found \"%s\"", text);
    else if (id)
        when.beat = find_beat(reader, at, id);
    return when;
}

double fl_as_time(const fl_score_reader *reader, fl_json at, double fallback) {
    if (!fl_given(at))
        return fallback;
    const double t = fl_when_time(fl_as_when(reader, at), reader->scene->beats);
    if (t < 0 || t > FL_MAX_SECONDS)
        fl_json_error(at, "this is %g s; expected a time from 0 to %d", t, FL_MAX_SECONDS);
    return fl_json_ok(&at) ? t : fallback;
}

bool fl_read_image(fl_score_reader *reader, fl_json field, fl_filter filter, fl_image *image) {
    fl_loader *loader = &reader->loader;
    const char *path = fl_as_path(field);
    if (!path || !fl_loader_mention(loader, path) || !reader->def->pixels)
        return false;
    const int known = fl_names_find(FL_NAMES(loader->images, loader->image_count), path);
    if (known >= 0) {
        *image = loader->images[known].image;
    } else {
        if (!fl_loader_image(loader, path, image) ||
            !FL_APPEND(&loader->scratch, loader->images, loader->image_count, loader->err))
            return false;
        fl_image_premultiply(image);
        loader->images[loader->image_count - 1] = (fl_loaded_image){path, *image};
    }
    image->filter = filter;
    return true;
}

fl_vec3 fl_as_point(const fl_score_reader *reader, fl_json at, fl_vec3 fallback) {
    const fl_scene *scene = reader->scene;
    const fl_set *set = reader->set;
    if (json_is_string(at.value)) {
        const int named = fl_as_name(at, fl_mark_names(scene), "mark", -1);
        const int mark = named < 0 ? -1 : fl_mark_in(scene, named, set);
        if (named >= 0 && mark < 0)
            fl_json_error(at, "the set \"%s\" has no such mark", set->name);
        return mark < 0 ? fallback : scene->marks[mark].at;
    }
    if (!json_is_object(at.value))
        return fl_with_z(fl_as_pair(at, fl_xy(fallback)), fallback.z);
    FL_ALLOW(&at, "x", "y", "z");
    const double x = fl_number(&at, "x", 0);
    return (fl_vec3){x, fl_number(&at, "y", fl_ground_at(&set->ground, x)), fl_number(&at, "z", 0)};
}

fl_moment fl_read_moment(const fl_score_reader *reader, const fl_json *key) {
    return (fl_moment){
        fl_as_time(reader, fl_get(key, "t"), 0),
        (fl_ease)fl_as_name(fl_get(key, "ease"), FL_TABLE(fl_ease_names), "ease", 0)};
}

int *fl_time_order(fl_score_reader *reader, const fl_json *list) {
    fl_loader *loader = &reader->loader;
    const int count = fl_length_of(*list);
    fl_rank *items = FL_NEW(&loader->scratch, fl_rank, count, loader->err);
    int *order = FL_NEW(&loader->scratch, int, count, loader->err);
    if (!items || !order)
        return NULL;
    FL_EACH (item, list) {
        items[item.index] = (fl_rank){fl_as_time(reader, fl_get(&item, "t"), 0), item.index};
    }
    qsort(items, (size_t)count, sizeof *items, fl_by_rank);
    for (int i = 0; i < count; i++)
        order[i] = items[i].index;
    return fl_loader_ok(loader) ? order : NULL;
}

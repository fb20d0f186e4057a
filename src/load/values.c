// The kinds of value that recur throughout a score.
#include "load/score.h"

#include <stdlib.h>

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

double fl_as_time(const fl_score_reader *reader, fl_json at, double fallback) {
    (void)reader;
    return fl_as_within(at, fallback, 0, FL_MAX_SECONDS);
}

fl_vec3 fl_as_point(const fl_score_reader *reader, fl_json at, fl_vec3 fallback) {
    const fl_set *set = &reader->scene->set;
    if (json_is_string(at.value)) {
        const int mark = fl_as_name(at, FL_NAMES(set->marks, set->mark_count), "mark", -1);
        return mark < 0 ? fallback : set->marks[mark].at;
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

struct timed {
    double t;
    int index;
};

static int by_time(const void *a, const void *b) {
    const struct timed *p = a, *q = b;
    return p->t != q->t ? (p->t > q->t) - (p->t < q->t) : p->index - q->index;
}

int *fl_time_order(fl_score_reader *reader, const fl_json *list) {
    fl_loader *loader = &reader->loader;
    const int count = fl_length_of(*list);
    struct timed *items = FL_NEW(&loader->scratch, struct timed, count, loader->err);
    int *order = FL_NEW(&loader->scratch, int, count, loader->err);
    if (!items || !order)
        return NULL;
    FL_EACH (item, list) {
        items[item.index] = (struct timed){fl_as_time(reader, fl_get(&item, "t"), 0), item.index};
    }
    qsort(items, (size_t)count, sizeof *items, by_time);
    for (int i = 0; i < count; i++)
        order[i] = items[i].index;
    return fl_loader_ok(loader) ? order : NULL;
}

#include "support/mutate.h"

#include <ctype.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double extremes[] = {0,    1,    -1,  2,     3,     0.5,   0.01,  90,     180,
                                  -360, 255,  1e3, 1e-3,  1e-6,  1e-9,  -1e-9, 1e-300, 1e6,
                                  1e9,  -1e9, 600, 21600, 65535, 65536, 1e30};

static size_t below(fl_random *random, size_t count) {
    return count ? (size_t)(fl_random_bits(random) % count) : 0;
}

static double extreme(fl_random *random) {
    return extremes[below(random, FL_COUNT(extremes))];
}

// A value, and where it is in its parent.
struct place {
    json_t *parent, *value;
    const char *key;
    size_t index;
};

struct search {
    fl_random *random;
    const char *key; // that the value must have, or NULL
    int type;        // likewise, or -1
    size_t seen;
    struct place found;
};

// NOLINTNEXTLINE(misc-no-recursion): the parser bounds the depth
static void visit(struct search *search, json_t *parent) {
    void *field = json_object_iter(parent);
    for (size_t i = 0; field || i < json_array_size(parent); i++) {
        const struct place place = {
            parent, field ? json_object_iter_value(field) : json_array_get(parent, i),
            json_object_iter_key(field), i};
        if ((search->type < 0 || (int)json_typeof(place.value) == search->type) &&
            (!search->key || (place.key && strcmp(place.key, search->key) == 0)) &&
            below(search->random, ++search->seen) == 0)
            search->found = place;
        visit(search, place.value);
        field = json_object_iter_next(parent, field);
    }
}

// Any value that fits, each as likely as another; zeroed if there is none.
static struct place pick(json_t *root, const char *key, int type, fl_random *random) {
    struct search search = {.random = random, .key = key, .type = type};
    visit(&search, root);
    return search.found;
}

static void replace(struct place place, json_t *value) {
    if (place.key)
        json_object_set_new(place.parent, place.key, value);
    else
        json_array_set_new(place.parent, place.index, value);
}

// Puts a field or an item into the like of the object or list that it came from.
static void graft(json_t *root, json_t *donor, fl_random *random) {
    const struct place part = pick(donor, NULL, -1, random);
    const struct place whole = pick(donor, NULL, JSON_ARRAY, random);
    if (part.key) {
        const char *sibling = json_object_iter_key(json_object_iter(part.parent));
        json_object_set_new(pick(root, sibling, -1, random).parent, part.key,
                            json_deep_copy(part.value));
    } else if (whole.key) {
        json_t *list = pick(root, whole.key, JSON_ARRAY, random).value;
        const json_t *item =
            json_array_get(whole.value, below(random, json_array_size(whole.value)));
        json_array_insert_new(list, below(random, json_array_size(list) + 1), json_deep_copy(item));
    }
}

static void change(json_t *root, json_t *donor, fl_random *random) {
    const size_t kind = below(random, 16);
    const struct place place = pick(root, NULL, kind < 6 ? JSON_REAL : -1, random);
    const double number = json_number_value(place.value);
    if (kind < 4)
        replace(place, json_real(extreme(random)));
    else if (kind < 6)
        replace(place, json_real(number * fl_random_range(random, -1, 3) + (number == 0)));
    else if (kind < 8 && place.key)
        json_object_del(place.parent, place.key);
    else if (kind < 8)
        json_array_remove(place.parent, place.index);
    else if (kind < 11 && json_is_boolean(place.value))
        replace(place, json_boolean(json_is_false(place.value)));
    else if (kind < 11)
        replace(place, json_deep_copy(pick(kind == 8 ? donor : root, place.key, -1, random).value));
    else if (kind < 12)
        replace(place, json_deep_copy(pick(root, NULL, -1, random).value));
    else if (kind < 13)
        json_array_clear(pick(root, NULL, JSON_ARRAY, random).value);
    else
        graft(root, donor, random);
}

static json_t *parse(fl_bytes text) {
    return json_loadb(text.data, text.size, JSON_DECODE_INT_AS_REAL, NULL);
}

bool mutate_json(fl_bytes *text, size_t room, fl_bytes donor, fl_random *random) {
    json_t *root = parse(*text);
    if (!root)
        return false;
    json_t *other = parse(donor);
    for (size_t count = 1 + below(random, 3); count > 0; count--)
        change(root, other, random);
    char *changed = json_dumps(root, JSON_COMPACT | JSON_REAL_PRECISION(9));
    if (changed && strlen(changed) <= room)
        memcpy(text->data, changed, text->size = strlen(changed));
    free(changed);
    json_decref(other);
    json_decref(root);
    return true;
}

static void splice(fl_bytes *text, size_t room, size_t at, size_t removed, const char *added,
                   size_t count) {
    if (text->size - removed + count > room)
        return;
    memmove(text->data + at + count, text->data + at + removed, text->size - at - removed);
    memcpy(text->data + at, added, count);
    text->size += count - removed;
}

static bool is_numeric(char c) {
    return isdigit((unsigned char)c) || c == '.';
}

void mutate_text(fl_bytes *text, size_t room, fl_random *random) {
    char added[64];
    const size_t kind = below(random, 6);
    size_t at = below(random, text->size), count = below(random, sizeof added);
    count = count < text->size - at ? count : text->size - at;
    if (kind < 3) {
        while (at < text->size && !is_numeric(text->data[at]))
            at++;
        for (count = 0; at + count < text->size && is_numeric(text->data[at + count]);)
            count++;
        const int length = snprintf(added, sizeof added, "%g", extreme(random));
        splice(text, room, at, count, added, (size_t)length);
    } else if (kind == 3) {
        added[0] = (char)fl_random_bits(random);
        splice(text, room, at, count > 0, added, 1);
    } else if (kind == 4) {
        splice(text, room, at, count, "", 0);
    } else {
        memcpy(added, text->data + at, count);
        splice(text, room, below(random, text->size), 0, added, count);
    }
}

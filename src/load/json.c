#include "load/json.h"

#include "core/limits.h"
#include "load/stock.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

struct line {
    char text[1024];
};

static struct line locate(fl_json at) {
    const fl_json *chain[32];
    int depth = 0;
    for (const fl_json *step = &at; step->parent && depth < FL_COUNT(chain); step = step->parent)
        chain[depth++] = step;
    struct line line;
    snprintf(line.text, sizeof line.text, "%s%s", at.file, depth ? ": " : "");
    for (int i = depth - 1; i >= 0; i--) {
        const size_t used = strlen(line.text);
        if (chain[i]->key)
            snprintf(line.text + used, sizeof line.text - used, "%s%s", i < depth - 1 ? "." : "",
                     chain[i]->key);
        else
            snprintf(line.text + used, sizeof line.text - used, "[%d]", chain[i]->index);
    }
    return line;
}

static bool is_quoted_number(const json_t *value) {
    const char *text = json_string_value(value);
    char *end;
    return text && isfinite(strtod(text, &end)) && end > text && !*end;
}

void fl_json_error(fl_json at, const char *format, ...) {
    struct line message;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.text, sizeof message.text, format, arguments);
    va_end(arguments);
    const int line = fl_json_ok(&at) && is_quoted_number(at.value) ? fl_json_line(at) : 0;
    if (line)
        fl_fail(at.loader->err, "%s: %s (line %d has it in quotes, which make a number text)",
                locate(at).text, message.text, line);
    else
        fl_fail(at.loader->err, "%s: %s", locate(at).text, message.text);
}

void fl_json_warn(fl_json at, const char *format, ...) {
    struct line message;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message.text, sizeof message.text, format, arguments);
    va_end(arguments);
    fl_warn(at.loader->log, "%s: %s", locate(at).text, message.text);
}

const char *fl_json_where(fl_json at) {
    return fl_arena_text(at.loader->arena, locate(at).text, at.loader->err);
}

static const char *kind_of(const json_t *value) {
    const char *kinds[] = {"an object", "a list", "text",  "a number",
                           "a number",  "true",   "false", "null"};
    return kinds[json_typeof(value)];
}

// Whether the value is given and `matches`; if given and not, says what was expected.
static bool expect(fl_json at, bool matches, const char *expected) {
    if (!fl_given(at))
        return false;
    if (!matches && json_is_string(at.value))
        return fl_json_fail(at, "expected %s, found the text \"%s\"", expected,
                            json_string_value(at.value));
    return matches || fl_json_fail(at, "expected %s, found %s", expected, kind_of(at.value));
}

fl_json fl_get(const fl_json *object, const char *key) {
    const bool usable = expect(*object, json_is_object(object->value), "an object");
    return (fl_json){usable ? json_object_get(object->value, key) : NULL,
                     object->loader,
                     object->file,
                     object,
                     key,
                     0};
}

fl_json fl_get_either(const fl_json *object, const char *key, const char *other) {
    const fl_json first = fl_get(object, key), second = fl_get(object, other);
    return !fl_given(first) && fl_given(second) ? second : first;
}

fl_json fl_need(const fl_json *object, const char *key) {
    const fl_json field = fl_get(object, key);
    if (!fl_given(field))
        fl_json_error(*object, "\"%s\" is missing", key);
    return field;
}

int fl_length_of(fl_json list) {
    return expect(list, json_is_array(list.value), "a list") ? (int)json_array_size(list.value) : 0;
}

fl_json fl_item(const fl_json *list, int index) {
    const bool usable = index < fl_length_of(*list) && fl_json_ok(list);
    const fl_json item = {usable ? json_array_get(list->value, (size_t)index) : NULL,
                          list->loader,
                          list->file,
                          list,
                          NULL,
                          index};
    if (json_is_null(item.value))
        fl_json_error(item, "expected a value, found null");
    return item;
}

static fl_json field_at(const fl_json *object, void *position, int index) {
    if (!position || !fl_json_ok(object))
        return (fl_json){.loader = object->loader, .file = object->file};
    return (fl_json){json_object_iter_value(position), object->loader, object->file, object,
                     json_object_iter_key(position),   index};
}

fl_json fl_json_first_field(const fl_json *object) {
    const bool usable = expect(*object, json_is_object(object->value), "an object");
    return field_at(object, usable ? json_object_iter(object->value) : NULL, 0);
}

fl_json fl_json_first_or_only(const fl_json *list) {
    return json_is_array(list->value) || !fl_given(*list) ? fl_item(list, 0) : *list;
}

void fl_json_step(fl_json *item) {
    const fl_json *parent = item->parent;
    if (item->key)
        *item = field_at(parent,
                         json_object_iter_next(parent->value, json_object_key_to_iter(item->key)),
                         item->index + 1);
    else
        *item = fl_item(parent, item->index + 1);
}

void fl_json_step_within(fl_json *item, const fl_json *list) {
    if (item->parent == list)
        fl_json_step(item);
    else
        item->value = NULL;
}

double fl_as_within(fl_json at, double fallback, double low, double high) {
    if (!expect(at, json_is_number(at.value), "a number"))
        return fallback;
    const double value = json_number_value(at.value);
    if (value >= low && value <= high)
        return value;
    if (value < low && high == FL_MAX_NUMBER && low != -FL_MAX_NUMBER)
        fl_json_error(at, "expected a number of at least %g, found %g", low, value);
    else
        fl_json_error(at, "expected a number from %g to %g, found %g", low, high, value);
    return fallback;
}

double fl_as_number(fl_json at, double fallback) {
    return fl_as_within(at, fallback, -FL_MAX_NUMBER, FL_MAX_NUMBER);
}

double fl_as_positive(fl_json at, double fallback) {
    const double value = fl_as_number(at, fallback);
    if (!fl_given(at) || value >= 1 / FL_MAX_NUMBER)
        return value;
    fl_json_error(at, "expected a number above 0, found %g", value);
    return fallback;
}

int fl_as_int(fl_json at, int fallback, int low, int high) {
    const double value = fl_as_within(at, fallback, low, high);
    if (value == floor(value))
        return (int)value;
    fl_json_error(at, "expected a whole number, found %g", value);
    return fallback;
}

bool fl_as_bool(fl_json at, bool fallback) {
    return expect(at, json_is_boolean(at.value), "true or false") ? json_is_true(at.value)
                                                                  : fallback;
}

const char *fl_as_string(fl_json at, const char *fallback) {
    return expect(at, json_is_string(at.value), "text") ? json_string_value(at.value) : fallback;
}

const char *fl_as_text(fl_json at, const char *fallback) {
    const char *text = fl_as_string(at, NULL);
    const char *copy = text ? fl_arena_text(at.loader->arena, text, at.loader->err) : NULL;
    return copy ? copy : fallback;
}

static const char *as_stock_path(fl_json at, const char *name) {
    fl_loader *loader = at.loader;
    if (!fl_loader_ok(loader))
        return NULL;
    loader->stock = fl_data_folder(loader->arena, "actors/", loader->err);
    const char *path = fl_stock_path(loader->arena, name, loader->err);
    if (!path)
        fl_error_prefix(loader->err, "%s", locate(at).text);
    return path;
}

const char *fl_as_path(fl_json at) {
    const char *name = fl_as_string(at, NULL);
    if (name && fl_is_stock(name))
        return as_stock_path(at, name);
    const char *path =
        name ? fl_path_beside(at.loader->arena, at.file, name, at.loader->err) : NULL;
    if (!path || fl_is_file(path))
        return path;
    fl_json_error(at, "there is no file %s", path);
    return NULL;
}

fl_color fl_as_color(fl_json at, fl_color fallback) {
    const char *text = fl_as_string(at, NULL);
    if (text && !fl_color_parse(text, &fallback))
        fl_json_error(at, "expected a colour such as \"#rrggbb\", found \"%s\"", text);
    return fallback;
}

fl_vec2 fl_as_pair(fl_json at, fl_vec2 fallback) {
    if (!expect(at, json_array_size(at.value) == 2, "two numbers, as in [0, 0]"))
        return fallback;
    return (fl_vec2){fl_as_number(fl_item(&at, 0), 0), fl_as_number(fl_item(&at, 1), 0)};
}

static int look_up(fl_json at, const char *name, fl_names names, const char *what) {
    const int index = fl_names_find(names, name);
    if (index < 0)
        fl_json_error(at, "unknown %s \"%s\"%s", what, name, fl_names_hint(names, name).text);
    return index;
}

int fl_as_name(fl_json at, fl_names names, const char *what, int fallback) {
    const char *name = fl_as_string(at, NULL);
    const int index = name ? look_up(at, name, names, what) : -1;
    return index < 0 ? fallback : index;
}

int fl_key_as_name(fl_json at, fl_names names, const char *what) {
    return look_up(at, at.key, names, what);
}

bool fl_is_remark(const char *key) {
    const char *remarks[] = {"$schema", "title", "note"};
    return fl_names_find(FL_TABLE(remarks), key) >= 0;
}

bool fl_json_allow(const fl_json *object, fl_names keys) {
    FL_EACH_FIELD (field, object) {
        if (!fl_is_remark(field.key))
            fl_key_as_name(field, keys, "key");
    }
    return fl_json_ok(object);
}

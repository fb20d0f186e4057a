// JSON values that know where they are, so that every error names its file and path.
#ifndef FL_LOAD_JSON_H
#define FL_LOAD_JSON_H

#include "core/color.h"
#include "core/names.h"
#include "core/vec.h"
#include "load/loader.h"

// A value points at its parent, which must outlive it.
typedef struct fl_json {
    json_t *value; // NULL when absent
    fl_loader *loader;
    const char *file;
    const struct fl_json *parent;
    const char *key; // in the parent, if that is an object
    int index;       // otherwise
} fl_json;

bool fl_json_open(fl_loader *loader, const char *path, fl_json *root);
// One line of a JSON Lines file, whose text may hold NULs. Returns a new reference, or NULL.
json_t *fl_json_parse_line(fl_bytes line, fl_error *err);
// The line of its file that a value starts on, or 0. Slow, and meant for messages.
int fl_json_line(fl_json at);

// Record "FILE: PATH: message" as bad input, or as a warning.
void fl_json_error(fl_json at, const char *format, ...) FL_PRINTF(2, 3);
void fl_json_warn(fl_json at, const char *format, ...) FL_PRINTF(2, 3);
#define fl_json_fail(at, ...) (fl_json_error(at, __VA_ARGS__), fl_false())
// "FILE: PATH", for errors that are found after loading.
const char *fl_json_where(fl_json at);

// Absent and null are alike.
static inline bool fl_given(fl_json at) {
    return at.value && !json_is_null(at.value);
}

static inline bool fl_json_ok(const fl_json *at) {
    return fl_loader_ok(at->loader);
}

fl_json fl_get(const fl_json *object, const char *key);
// The first of two spellings that is given.
fl_json fl_get_either(const fl_json *object, const char *key, const char *other);
fl_json fl_need(const fl_json *object, const char *key);
fl_json fl_item(const fl_json *list, int index);
// The length of a list; 0 if it is absent.
int fl_length_of(fl_json list);

// Loops over a list, an object's fields, or a list or one bare value. They stop at the first error.
#define FL_EACH(name, list)                                                                        \
    for (fl_json name = fl_item(list, 0); (name).value; fl_json_step(&(name)))
#define FL_EACH_FIELD(name, object)                                                                \
    for (fl_json name = fl_json_first_field(object); (name).value; fl_json_step(&(name)))
#define FL_EACH_OR_ONE(name, list)                                                                 \
    for (fl_json name = fl_json_first_or_only(list); (name).value;                                 \
         fl_json_step_within(&(name), list))
fl_json fl_json_first_field(const fl_json *object);
fl_json fl_json_first_or_only(const fl_json *list);
void fl_json_step(fl_json *item);
void fl_json_step_within(fl_json *item, const fl_json *list);

// Each returns `fallback` when the value is not given, or is wrong and has been reported.
double fl_as_number(fl_json at, double fallback);
double fl_as_within(fl_json at, double fallback, double low, double high);
double fl_as_positive(fl_json at, double fallback);
int fl_as_int(fl_json at, int fallback, int low, int high);
bool fl_as_bool(fl_json at, bool fallback);
// Good until the loader closes; fl_as_text gives a copy that lasts.
const char *fl_as_string(fl_json at, const char *fallback);
const char *fl_as_text(fl_json at, const char *fallback);
// A file name, made relative to the file that holds it, or a stock name's path; or NULL.
const char *fl_as_path(fl_json at);
fl_color fl_as_color(fl_json at, fl_color fallback);
fl_vec2 fl_as_pair(fl_json at, fl_vec2 fallback);
// The index of a name. `what` says what it names, as in "unknown bone".
int fl_as_name(fl_json at, fl_names names, const char *what, int fallback);
// The same for the value's own key; -1 if it is unknown.
int fl_key_as_name(fl_json at, fl_names names, const char *what);

static inline double fl_number(const fl_json *object, const char *key, double fallback) {
    return fl_as_number(fl_get(object, key), fallback);
}

static inline bool fl_flag(const fl_json *object, const char *key, bool fallback) {
    return fl_as_bool(fl_get(object, key), fallback);
}

// Our own formats refuse keys that they do not know.
#define FL_ALLOW(object, ...) fl_json_allow(object, FL_TABLE(((const char *[]){__VA_ARGS__})))
bool fl_json_allow(const fl_json *object, fl_names keys);
// Whether a key is one of those allowed anywhere, which mean nothing.
bool fl_is_remark(const char *key);

#endif

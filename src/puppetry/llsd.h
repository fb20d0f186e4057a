// LLSD notation, the text that Second Life's plug-ins speak, to and from jansson's values.
//
// What JSON lacks is an object of one field: {"$real": "nan" | "inf" | "-inf"}, {"$uuid": text},
// {"$uri": text}, {"$date": Unix seconds} and {"$binary": hex}. Undefined is null.
#ifndef FL_PUPPETRY_LLSD_H
#define FL_PUPPETRY_LLSD_H

#include "core/error.h"

#include <jansson.h>
#include <stdio.h>

enum { FL_LLSD_MAX_DEPTH = 200 };

// Each reads one value and returns a new reference, or NULL with the byte at fault in `err`.
json_t *fl_llsd_parse(const char *text, size_t size, fl_error *err);
// A Python literal, as recorded logs hold: dicts, lists, tuples, strings, numbers, True, False and
// None. Nothing is evaluated.
json_t *fl_literal_parse(const char *text, size_t size, fl_error *err);
// "2024-02-29T13:05:09.25Z" or "2024-02-29 13:05:09+01:00", as Unix seconds.
bool fl_date_parse(const char *text, double *seconds);

// Without whitespace, which some plug-ins refuse.
void fl_llsd_write(FILE *file, const json_t *value);
// The fewest significant digits, from 15, in which every real in `value` reads back the same.
int fl_real_digits(const json_t *value);

// The text of a field; empty if it is absent or not a string.
static inline const char *fl_llsd_text(const json_t *map, const char *key) {
    const char *text = json_string_value(json_object_get(map, key));
    return text ? text : "";
}

#endif

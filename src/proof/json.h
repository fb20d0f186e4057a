// Proof as JSON. No timestamps and no absolute paths, and rounded so that it diffs cleanly.
#ifndef FL_PROOF_JSON_H
#define FL_PROOF_JSON_H

#include "frame/frame.h"
#include "proof/record.h"

#include <jansson.h>

enum { FL_JSON_DIGITS = 10 }; // that a number is printed to

// Each returns a new reference, or NULL when out of memory.
json_t *fl_invariants_json(const fl_report *report);
json_t *fl_geometry_json(const fl_report *report);
// Bytes that are not UTF-8 become "?". NULL becomes null.
json_t *fl_json_text(const char *text);
// null if it is not finite.
json_t *fl_json_length(double value, double height);
json_t *fl_json_seconds(double value);

// Both take their arguments' references, and give NULL if either is NULL or memory runs out, so a
// whole document can be built and then checked once.
json_t *fl_json_with(json_t *object, const char *key, json_t *value);
json_t *fl_json_then(json_t *list, json_t *value);

// Prints a document, indented, and takes its reference. NULL fails as out of memory.
bool fl_json_print(json_t *document, FILE *file, fl_error *err);

#endif

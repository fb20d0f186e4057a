#include "core/vec.h"
#include "puppetry/llsd.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void write_quoted(FILE *file, const char *text, size_t size, char quote) {
    fputc(quote, file);
    for (size_t i = 0; i < size; i++) {
        if (text[i] == quote || text[i] == '\\')
            fputc('\\', file);
        if ((unsigned char)text[i] < ' ')
            fprintf(file, "\\x%02x", (unsigned)text[i]);
        else
            fputc(text[i], file);
    }
    fputc(quote, file);
}

static bool write_date(FILE *file, double seconds) {
    const double micros = round(seconds * 1e6), whole = floor(micros / 1e6);
    const time_t time = (time_t)fl_clamp(whole, -1e12, 1e12);
    struct tm day;
    char text[64];
    if (!gmtime_r(&time, &day) || !strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", &day))
        return false;
    fprintf(file, "d\"%s.%06.0fZ\"", text, micros - whole * 1e6);
    return true;
}

// Writes an object that stands for one of the types that JSON lacks, if it is one.
static bool write_tagged(FILE *file, const json_t *map) {
    const json_t *date = json_object_get(map, "$date"), *uri = json_object_get(map, "$uri");
    const char *real = fl_llsd_text(map, "$real"), *uuid = fl_llsd_text(map, "$uuid");
    const char *hex = json_string_value(json_object_get(map, "$binary"));
    if (json_is_number(date))
        return write_date(file, json_number_value(date));
    if (json_is_string(uri)) {
        fputc('l', file);
        write_quoted(file, json_string_value(uri), json_string_length(uri), '"');
    } else if (hex) {
        fputs("b16\"", file);
        for (; *hex; hex++)
            fputc(toupper((unsigned char)*hex), file);
        fputc('"', file);
    } else if (*real || *uuid) {
        fprintf(file, "%c%s%s", *real ? 'r' : 'u', real, uuid);
    } else {
        return false;
    }
    return true;
}

// NOLINTBEGIN(misc-no-recursion): the readers bound a value's depth.
int fl_real_digits(const json_t *value) {
    int digits = 15;
    for (; json_is_real(value) && digits < 17; digits++) {
        char text[32];
        snprintf(text, sizeof text, "%.*g", digits, json_real_value(value));
        if (strtod(text, NULL) == json_real_value(value))
            break;
    }
    const char *key;
    const json_t *item;
    json_object_foreach((json_t *)value, key, item) {
        digits = fl_maxi(digits, fl_real_digits(item));
    }
    for (size_t i = 0; i < json_array_size(value); i++)
        digits = fl_maxi(digits, fl_real_digits(json_array_get(value, i)));
    return digits;
}

static void write_map(FILE *file, const json_t *map) {
    const char *key, *comma = "";
    const json_t *item;
    fputc('{', file);
    json_object_foreach((json_t *)map, key, item) {
        fputs(comma, file);
        write_quoted(file, key, strlen(key), '\'');
        fputc(':', file);
        fl_llsd_write(file, item);
        comma = ",";
    }
    fputc('}', file);
}

void fl_llsd_write(FILE *file, const json_t *value) {
    if (json_is_object(value)) {
        if (json_object_size(value) != 1 || !write_tagged(file, value))
            write_map(file, value);
    } else if (json_is_array(value)) {
        fputc('[', file);
        for (size_t i = 0; i < json_array_size(value); i++) {
            fputs(i ? "," : "", file);
            fl_llsd_write(file, json_array_get(value, i));
        }
        fputc(']', file);
    } else if (json_is_string(value)) {
        write_quoted(file, json_string_value(value), json_string_length(value), '\'');
    } else if (json_is_integer(value)) {
        fprintf(file, "i%" JSON_INTEGER_FORMAT, json_integer_value(value));
    } else if (json_is_real(value)) {
        fprintf(file, "r%.*g", fl_real_digits(value), json_real_value(value));
    } else if (json_is_boolean(value)) {
        fputs(json_is_true(value) ? "true" : "false", file);
    } else {
        fputc('!', file);
    }
}
// NOLINTEND(misc-no-recursion)

#include "puppetry/llsd.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

struct scanner {
    const char *text, *at, *end; // a copy of the input, with a NUL at `end`
    char *scratch;               // has room for the whole input in hex
    bool python;
    int depth;
    fl_error *err;
};

static json_t *expected(const struct scanner *in, const char *what) {
    fl_fail(in->err, "byte %td: expected %s%s", in->at - in->text, what,
            in->at == in->end ? ", found the end" : "");
    return NULL;
}

static bool take(struct scanner *in, const char *word) {
    const size_t size = strlen(word);
    const bool found = strncmp(in->at, word, size) == 0;
    in->at += found ? size : 0;
    return found;
}

static size_t take_any(struct scanner *in, const char *letters) {
    const size_t count = strspn(in->at, letters);
    in->at += count;
    return count;
}

static const char spaces[] = " \t\r\n", digits[] = "0123456789";

static int index_in(const char *letters, int letter) {
    const char *found = letter ? strchr(letters, letter) : NULL;
    return found ? (int)(found - letters) : -1;
}

static int hex_digit(char letter) {
    return index_in("0123456789abcdef", tolower((unsigned char)letter));
}

static json_t *tagged(const char *tag, json_t *value) {
    return value ? json_pack("{so}", tag, value) : NULL;
}

// These two leave their bytes in the scratch, and return how many, or -1.
static long read_quoted(struct scanner *in) {
    if (index_in("'\"", *in->at) < 0)
        return expected(in, "a quoted string"), -1;
    const char quote = *in->at++;
    long size = 0;
    for (; in->at < in->end && *in->at != quote; in->at++) {
        char letter = *in->at;
        if (letter == '\\' && in->at + 1 < in->end) {
            letter = *++in->at;
            const int control = index_in("abfnrtv", letter);
            if (control >= 0) {
                letter = "\a\b\f\n\r\t\v"[control];
            } else if (letter == 'x') {
                if (hex_digit(in->at[1]) < 0 || hex_digit(in->at[2]) < 0)
                    return expected(in, "two hex digits after \\x"), -1;
                letter = (char)(16 * hex_digit(in->at[1]) + hex_digit(in->at[2]));
                in->at += 2;
            }
        }
        in->scratch[size++] = letter;
    }
    if (in->at == in->end)
        return expected(in, "a closing quote"), -1;
    in->at++;
    in->scratch[size] = '\0';
    return size;
}

// After "s(" or "b(".
static long read_sized(struct scanner *in) {
    const long size = strtol(in->at, NULL, 10);
    if (!take_any(in, digits) || !take(in, ")") || index_in("'\"", *in->at) < 0)
        return expected(in, "a size, a bracket and a quote"), -1;
    if (size > in->end - in->at - 2 || in->at[size + 1] != *in->at)
        return expected(in, "as many bytes as the size says, then a quote"), -1;
    memcpy(in->scratch, in->at + 1, (size_t)size);
    in->at += size + 2;
    return size;
}

static json_t *read_string(struct scanner *in) {
    const long size = !in->python && take(in, "s(") ? read_sized(in) : read_quoted(in);
    if (size < 0)
        return NULL;
    errno = 0;
    json_t *string = json_stringn(in->scratch, (size_t)size);
    if (!string && errno == ENOMEM)
        fl_fail_memory(in->err);
    return string ? string : expected(in, "the string that ends here to be UTF-8");
}

// Decodes the scratch in place, from digits of 4 or 6 bits.
static long decode(struct scanner *in, long size, int width) {
    static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    if (size < 0)
        return -1;
    if (size % (width == 4 ? 2 : 4) != 0)
        return expected(in, "whole bytes in the binary that ends here"), -1;
    for (int pad = 0; width == 6 && pad < 2 && size > 0 && in->scratch[size - 1] == '='; pad++)
        size--;
    long count = 0;
    unsigned bits = 0;
    for (long i = 0, held = 0; i < size; i++) {
        const int digit = width == 4 ? hex_digit(in->scratch[i]) : index_in(base64, in->scratch[i]);
        if (digit < 0)
            return expected(in, "only digits of its base in the binary that ends here"), -1;
        bits = (bits & 0xff) << width | (unsigned)digit;
        held += width;
        if (held >= 8) {
            held -= 8;
            in->scratch[count++] = (char)(bits >> held);
        }
    }
    return count;
}

static json_t *read_binary(struct scanner *in) {
    long size = -1;
    if (take(in, "("))
        size = read_sized(in);
    else if (take(in, "16"))
        size = decode(in, read_quoted(in), 4);
    else if (take(in, "64"))
        size = decode(in, read_quoted(in), 6);
    if (size < 0)
        return expected(in, "b16, b64 or b(SIZE)");
    for (long i = size - 1; i >= 0; i--) {
        const unsigned char byte = (unsigned char)in->scratch[i];
        in->scratch[2 * i] = "0123456789abcdef"[byte >> 4];
        in->scratch[2 * i + 1] = "0123456789abcdef"[byte & 15];
    }
    return tagged("$binary", json_stringn(in->scratch, 2 * (size_t)size));
}

static json_t *read_uuid(struct scanner *in) {
    static const char shape[] = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    for (int i = 0; shape[i]; i++, in->at++) {
        if (shape[i] == '-' ? *in->at != '-' : hex_digit(*in->at) < 0)
            return expected(in, "a UUID of 36 characters");
        in->scratch[i] = (char)tolower((unsigned char)*in->at);
    }
    return tagged("$uuid", json_stringn(in->scratch, sizeof shape - 1));
}

bool fl_date_parse(const char *text, double *seconds) {
    struct tm day = {0}, zone = {0};
    const char *at = strptime(text, "%Y-%m-%d", &day);
    at = at && index_in("T ", *at) >= 0 ? strptime(at + 1, "%H:%M:%S", &day) : NULL;
    if (!at)
        return false;
    *seconds = (double)timegm(&day);
    if (*at == '.') {
        *seconds += strtod(at, NULL);
        at += 1 + strspn(at + 1, digits);
    }
    if (index_in("+-", *at) < 0)
        return at[*at == 'Z'] == '\0';
    const char *end = strptime(at + 1, "%H:%M", &zone);
    *seconds -= (*at == '-' ? -60 : 60) * (60 * zone.tm_hour + zone.tm_min);
    return end && !*end;
}

static json_t *read_date(struct scanner *in) {
    const long size = read_quoted(in);
    double seconds = 0;
    if (size < 0 || (size > 0 && !fl_date_parse(in->scratch, &seconds)))
        return expected(in, "a date such as 2024-02-29T13:05:09Z to end here");
    return tagged("$date", json_real(seconds));
}

static json_t *read_integer(struct scanner *in) {
    errno = 0;
    const long long value = strtoll(in->at, NULL, 10);
    if (!take(in, "-"))
        take(in, "+");
    return take_any(in, digits) && errno == 0 ? json_integer(value)
                                              : expected(in, "an integer of at most 64 bits");
}

static json_t *read_real(struct scanner *in) {
    const double value = strtod(in->at, NULL);
    if (!take(in, "-"))
        take(in, "+");
    if (!take(in, "nan") && !take(in, "inf")) {
        size_t count = take_any(in, digits);
        if (take(in, "."))
            count += take_any(in, digits);
        if (count && (take(in, "e") || take(in, "E"))) {
            if (!take(in, "-"))
                take(in, "+");
            count = take_any(in, digits);
        }
        if (!count)
            return expected(in, in->python ? "a literal value" : "a digit");
    }
    if (isfinite(value))
        return json_real(value);
    const char *infinity = value > 0 ? "inf" : "-inf";
    return tagged("$real", json_string(isnan(value) ? "nan" : infinity));
}

static json_t *read_value(struct scanner *in);

// NOLINTBEGIN(misc-no-recursion): FL_LLSD_MAX_DEPTH bounds it.
static bool read_field(struct scanner *in, json_t *map) {
    json_t *key = read_string(in);
    if (!key)
        return false;
    const char *name = json_string_value(key);
    json_t *value = NULL;
    take_any(in, spaces);
    if (strlen(name) != json_string_length(key))
        expected(in, "a key without a NUL");
    else
        value = take(in, ":") ? read_value(in) : expected(in, "a colon");
    const bool ok = json_object_set_new(map, name, value) == 0;
    json_decref(key);
    return ok;
}

static json_t *read_items(struct scanner *in, json_t *whole, const char *close) {
    bool ok = ++in->depth <= FL_LLSD_MAX_DEPTH ||
              fl_fail(in->err, "byte %td: expected at most %d levels of nesting", in->at - in->text,
                      FL_LLSD_MAX_DEPTH);
    while (ok) {
        take_any(in, " \t\r\n,");
        if (take(in, close)) {
            in->depth--;
            return whole;
        }
        if (in->at == in->end)
            ok = expected(in, close) != NULL;
        else if (json_is_object(whole))
            ok = read_field(in, whole);
        else
            ok = json_array_append_new(whole, read_value(in)) == 0;
    }
    json_decref(whole);
    return NULL;
}

static json_t *read_python(struct scanner *in) {
    if (take(in, "("))
        return read_items(in, json_array(), ")");
    if (take(in, "None"))
        return json_null();
    if (take(in, "True"))
        return json_true();
    return take(in, "False") ? json_false() : read_real(in);
}

static json_t *read_notation(struct scanner *in) {
    static const char *const truths[] = {"true", "TRUE", "t", "T", "1"};
    static const char *const lies[] = {"false", "FALSE", "f", "F", "0"};
    for (size_t i = 0; i < sizeof truths / sizeof *truths; i++) {
        if (take(in, truths[i]))
            return json_true();
        if (take(in, lies[i]))
            return json_false();
    }
    if (*in->at == 's')
        return read_string(in);
    switch (*in->at++) {
    case '!':
        return json_null();
    case 'i':
        return read_integer(in);
    case 'r':
        return read_real(in);
    case 'b':
        return read_binary(in);
    case 'u':
        return read_uuid(in);
    case 'l':
        return tagged("$uri", read_string(in));
    case 'd':
        return read_date(in);
    default:
        in->at--;
        return expected(in, "a value in LLSD notation");
    }
}

static json_t *read_value(struct scanner *in) {
    take_any(in, spaces);
    if (take(in, "{"))
        return read_items(in, json_object(), "}");
    if (take(in, "["))
        return read_items(in, json_array(), "]");
    if (index_in("'\"", *in->at) >= 0)
        return read_string(in);
    json_t *value = in->python ? read_python(in) : read_notation(in);
    // Or a bare 1.5 would read as true, and 10 as two booleans.
    if (json_is_boolean(value) && (isalnum((unsigned char)*in->at) || *in->at == '.'))
        return expected(in, "a boolean to end here; a number starts with i or r");
    return value;
}
// NOLINTEND(misc-no-recursion)

static json_t *parse(const char *text, size_t size, bool python, fl_error *err) {
    char *copy = calloc(3, size + 1);
    json_t *value = NULL;
    if (copy) {
        memcpy(copy, text, size);
        struct scanner in = {copy, copy, copy + size, copy + size + 1, python, 0, err};
        if (!python && !take(&in, "<? llsd/notation ?>"))
            take(&in, "<?llsd/notation?>");
        value = read_value(&in);
        take_any(&in, spaces);
        if (value && in.at != in.end) {
            json_decref(value);
            value = expected(&in, "nothing after the value");
        }
    }
    free(copy);
    if (!value)
        fl_fail_memory(err); // unless there is a better reason already
    return value;
}

json_t *fl_llsd_parse(const char *text, size_t size, fl_error *err) {
    return parse(text, size, false, err);
}

json_t *fl_literal_parse(const char *text, size_t size, fl_error *err) {
    return parse(text, size, true, err);
}

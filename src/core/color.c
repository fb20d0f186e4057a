#include "core/color.h"

#include <stdlib.h>
#include <string.h>

static const char *spell_in_hex(const char *text) {
    if (strcmp(text, "transparent") == 0)
        return "0000";
    if (strcmp(text, "black") == 0)
        return "000";
    if (strcmp(text, "white") == 0)
        return "fff";
    return text + (text[0] == '#');
}

bool fl_color_parse(const char *text, fl_color *out) {
    const char *hex = spell_in_hex(text);
    const size_t length = strlen(hex);
    if (strspn(hex, "0123456789abcdefABCDEF") != length ||
        (length != 3 && length != 4 && length != 6 && length != 8))
        return false;
    const size_t width = length > 4 ? 2 : 1;
    double channel[4] = {0, 0, 0, 1};
    for (size_t i = 0; i < length / width; i++) {
        const char digits[] = {hex[i * width], hex[i * width + width - 1], '\0'};
        channel[i] = (double)strtol(digits, NULL, 16) / 255;
    }
    *out = (fl_color){channel[0], channel[1], channel[2], channel[3]};
    return true;
}

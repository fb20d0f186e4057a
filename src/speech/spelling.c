#include "speech/spelling.h"

#include <stddef.h>

// U+00C0 to U+00FF.
static const char latin[] = "AAAAAAECEEEEIIIIDNOOOOOxOUUUUYTsaaaaaaeceeeeiiiidnooooo/ouuuuyty";

// The ASCII for the character that starts at `c`, or 0.
static char plain_form(const unsigned char *c) {
    if (c[0] < 0x80)
        return c[0] > ' ' && c[0] < 0x7f ? (char)c[0] : '\0';
    if (c[0] == 0xc3 && c[1] >= 0x80 && c[1] < 0xc0)
        return latin[c[1] - 0x80];
    if (c[0] != 0xe2 || c[1] != 0x80)
        return '\0';
    switch (c[2]) {
    case 0x90: // hyphens
    case 0x91:
        return '-';
    case 0x98: // single quotes
    case 0x99:
        return '\'';
    case 0x93: // dashes and the ellipsis, which are pauses
    case 0x94:
    case 0xa6:
        return ',';
    default:
        return '\0';
    }
}

bool fl_spell_plainly(const char *word, char *out) {
    bool speakable = false;
    for (const unsigned char *c = (const unsigned char *)word; *c; c++) {
        const char plain = plain_form(c);
        speakable = speakable || (plain >= '0' && plain <= '9') ||
                    ((plain | 0x20) >= 'a' && (plain | 0x20) <= 'z');
        if (plain && out)
            *out++ = plain;
    }
    if (out)
        *out = '\0';
    return speakable;
}

bool fl_has_other_script(const char *word) {
    for (const unsigned char *c = (const unsigned char *)word; *c; c++)
        if (*c > 0xc3 && *c != 0xe2)
            return true;
    return false;
}

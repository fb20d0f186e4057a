#include "speech/spelling.h"

#include <glib.h>

// Letters that are not a plainer one and an accent; then hyphens and single quotes; then dashes and
// the ellipsis, which are pauses.
static const char unusual[] = "ÆæÐðØøÞþßĐđĦħıŁłŒœ×÷‐‑‘’–—…";
static const char usual[] = "EeDdOoTtsDdHhiLlEex/--'',,,";

// The ASCII for a character, or 0.
static char plain_form(gunichar c) {
    gunichar base = c;
    g_unichar_fully_decompose(c, FALSE, &base, 1);
    if (base < 0x80)
        return base > ' ' && base < 0x7f ? (char)base : '\0';
    const char *found = g_utf8_strchr(unusual, -1, base);
    return found ? usual[g_utf8_pointer_to_offset(unusual, found)] : '\0';
}

bool fl_spell_plainly(const char *word, char *out) {
    bool speakable = false;
    for (const char *c = word; *c; c = g_utf8_find_next_char(c, NULL)) {
        const char plain = plain_form(g_utf8_get_char(c));
        speakable = speakable || g_ascii_isalnum(plain);
        if (plain && out)
            *out++ = plain;
    }
    if (out)
        *out = '\0';
    return speakable;
}

bool fl_has_other_script(const char *word) {
    for (const char *c = word; *c; c = g_utf8_find_next_char(c, NULL)) {
        const gunichar letter = g_utf8_get_char(c);
        if (letter > 0xff && !plain_form(letter) && !g_unichar_ismark(letter) &&
            (letter < 0x2000 || letter > 0x2fff))
            return true;
    }
    return false;
}

#include "core/plain.h"

#include <stdarg.h>
#include <string.h>

int fl_control_length(const char *text) {
    const unsigned char *c = (const unsigned char *)text;
    if (c[0] == 0xc2 && c[1] >= 0x80 && c[1] < 0xa0) // C1, in UTF-8
        return 2;
    return c[0] && (c[0] < ' ' || c[0] == 0x7f);
}

void fl_spell_out(char *out, size_t size, const char *text) {
    size_t used = 0;
    // The room that is kept for an escape also lets a character of several bytes finish.
    for (const char *c = text; *c && used + ((*c & 0xc0) == 0x80 ? 2 : sizeof "\\u0000") <= size;
         c++) {
        const int length = fl_control_length(c);
        c += length == 2;
        if (length == 0)
            out[used++] = *c;
        else if (*c == '\n' || *c == '\t')
            used += (size_t)sprintf(out + used, "\\%c", *c == '\n' ? 'n' : 't');
        else
            used += (size_t)sprintf(out + used, "\\u%04x", (unsigned char)*c);
    }
    out[used] = '\0';
}

int fl_print_plain(FILE *file, const char *format, ...) {
    char raw[1 << 14], plain[sizeof raw]; // more than the longest title
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    const bool ends_line = *format && format[strlen(format) - 1] == '\n';
    if (ends_line && length > 0 && length < (int)sizeof raw)
        raw[length - 1] = '\0';
    fl_spell_out(plain, sizeof plain, raw);
    return fprintf(file, "%s%s", plain, ends_line ? "\n" : "");
}

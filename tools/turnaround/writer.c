#include "writer.h"

#include <assert.h>
#include <math.h>

static void begin_item(turn_writer *w, const char *key) {
    if (w->depth > 0) {
        if (w->open[w->depth - 1].filled)
            fputc(',', w->file);
        if (w->open[w->depth - 1].lines)
            fprintf(w->file, "\n%*s", w->depth, "");
        w->open[w->depth - 1].filled = true;
    }
    if (key)
        fprintf(w->file, "\"%s\":", key);
}

void turn_open(turn_writer *w, const char *key, const char *shape) {
    assert(w->depth < TURN_MAX_NESTING);
    begin_item(w, key);
    fputc(shape[0], w->file);
    w->open[w->depth].closer = shape[0] == '{' ? '}' : ']';
    w->open[w->depth].lines = shape[1] == '\n';
    w->open[w->depth++].filled = false;
}

void turn_close(turn_writer *w) {
    fputc(w->open[--w->depth].closer, w->file);
    if (w->depth == 0)
        fputc('\n', w->file);
}

void turn_text(turn_writer *w, const char *key, const char *text) {
    begin_item(w, key);
    if (text)
        fprintf(w->file, "\"%s\"", text);
    else
        fputs("null", w->file);
}

static double rounded(double value, int decimals) {
    const double unit = pow(10, decimals);
    return round(value * unit) / unit + 0.0; // adding zero turns -0 into 0
}

void turn_number(turn_writer *w, const char *key, double value, int decimals) {
    begin_item(w, key);
    fprintf(w->file, "%.12g", rounded(value, decimals));
}

void turn_unless(turn_writer *w, const char *key, double value, int decimals, double usual) {
    if (rounded(value, decimals) != usual)
        turn_number(w, key, value, decimals);
}

void turn_flag(turn_writer *w, const char *key, bool value) {
    begin_item(w, key);
    fputs(value ? "true" : "false", w->file);
}

void turn_color(turn_writer *w, const char *key, fl_color color) {
    begin_item(w, key);
    fprintf(w->file, "\"%02x%02x%02x%02x\"", (unsigned)lround(255 * color.r),
            (unsigned)lround(255 * color.g), (unsigned)lround(255 * color.b),
            (unsigned)lround(255 * color.a));
}

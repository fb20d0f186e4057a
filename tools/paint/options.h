// The `key=value` words of a statement, and colours.
#ifndef FL_TOOLS_PAINT_OPTIONS_H
#define FL_TOOLS_PAINT_OPTIONS_H

#include "copy.h"
#include "drawing.h"

#include <stdio.h>

typedef struct art_swatch {
    const char *name;
    fl_color color;
} art_swatch;

typedef struct art_palette {
    art_swatch *swatches;
    int count;
} art_palette;

// Everything that an option can set.
typedef struct art_options {
    art_style style;
    art_part part;
    art_copy copy;
} art_options;

// Which options a statement takes, as bits.
enum {
    ART_FOR_STYLE = 1,
    ART_FOR_PART = 2,
    ART_FOR_COPY = 4,
    ART_FOR_SCATTER = 8,
    ART_FOR_TWEEN = 16
};

art_options art_options_default(void);
// Applies one `key=value`, which must be in one of `groups`.
bool art_option_read(const char *word, int groups, art_palette palette, art_options *options,
                     fl_error *err);
void art_options_help(FILE *out);

// Reads COLOR, or COLOR+OTHER:SHARE for a mix; either may end in /OPACITY.
bool art_color_read(const char *text, art_palette palette, fl_color *out, fl_error *err);

#endif

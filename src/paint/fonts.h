// Finds the font that a text names: an installed family, or with a slash in its name, a file.
#ifndef FL_PAINT_FONTS_H
#define FL_PAINT_FONTS_H

#include <stdbool.h>

// Text is shaped unhinted at one size and scaled, so lines break alike at every frame size.
#define FL_SHAPED_EM 128.0

// Starts zeroed. For one thread at a time.
typedef struct fl_fonts {
    struct fl_font_shelf *shelves;
} fl_fonts;

// A new layout of the text. DejaVu Sans stands in for a font that is NULL or cannot be had.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl*): Pango's name
struct _PangoLayout *fl_fonts_lay_out(fl_fonts *fonts, const char *font, const char *text);
void fl_fonts_free(fl_fonts *fonts);

// Whether the family is installed, or the file is a TrueType or OpenType font.
bool fl_fonts_have(fl_fonts *fonts, const char *font);

// Each lists the first few such characters, or is empty.
typedef struct fl_glyph_faults {
    char borrowed[160]; // which the font lacks, and another supplies
    char missing[160];  // which no font has
} fl_glyph_faults;

// Adds a text's faults to those found so far.
void fl_fonts_vet(fl_fonts *fonts, const char *font, const char *text, fl_glyph_faults *faults);

#endif

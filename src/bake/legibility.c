#include "bake/legibility.h"

#include "core/file.h"
#include "paint/fonts.h"

#include <stdio.h>
#include <string.h>

struct reading {
    const fl_scene *scene;
    fl_log *log;
    fl_fonts fonts;
};

// Returns the font that will be used, which is NULL for the default.
static const char *find_font(struct reading *it, const char *where, const char *font) {
    if (!font || fl_fonts_have(&it->fonts, font))
        return font;
    const char *problem = "is not installed";
    if (strchr(font, '/'))
        problem = fl_is_file(font) ? "is not a TrueType or OpenType font" : "does not exist";
    fl_warn(it->log, "%s: %s.font: \"%s\" %s, so DejaVu Sans stands in", it->scene->path, where,
            font, problem);
    return NULL;
}

// With no font named, any that has a character will do.
static void report(const struct reading *it, const char *where, const char *font,
                   const fl_glyph_faults *faults) {
    if (font && *faults->borrowed)
        fl_warn(it->log, "%s: %s: \"%s\" has no %s, so another font stands in", it->scene->path,
                where, font, faults->borrowed);
    if (*faults->missing)
        fl_warn(it->log, "%s: %s: no font has %s, so a box is drawn; \"font\" may name a font file",
                it->scene->path, where, faults->missing);
}

void fl_check_legibility(const fl_scene *scene, fl_log *log) {
    struct reading it = {.scene = scene, .log = log};
    for (int i = 0; i < scene->title_count; i++) {
        const fl_title *title = &scene->titles[i];
        if (!title->text)
            continue;
        char where[32];
        snprintf(where, sizeof where, "titles[%d]", i);
        const char *font = find_font(&it, where, title->font);
        fl_glyph_faults faults = {0};
        fl_fonts_vet(&it.fonts, font, title->text, &faults);
        report(&it, where, font, &faults);
    }
    const fl_captions *captions = &scene->captions;
    if (captions->burn) {
        const char *font = find_font(&it, "captions", captions->font);
        fl_glyph_faults faults = {0};
        for (int i = 0; i < captions->count; i++)
            fl_fonts_vet(&it.fonts, font, captions->list[i].text, &faults);
        report(&it, "captions", font, &faults);
    }
    fl_fonts_free(&it.fonts);
}

#include "paint/fonts.h"

#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <string.h>

// A file's faces are given this family, so that no installed font of their own name is taken.
#define FILE_FAMILY "footlight file"
#define DEFAULT_FAMILY "DejaVu Sans"

// The installed fonts, with or without one file.
typedef struct fl_font_shelf {
    struct fl_font_shelf *next;
    char *file; // or NULL
    bool readable;
    PangoContext *context;
} fl_font_shelf;

#ifdef __SANITIZE_ADDRESS__
// Fontconfig keeps offsets in place of pointers, so its tables look lost to LeakSanitizer.
const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void) {
    return "leak:libfontconfig\n";
}

const char *__lsan_default_options(void);
const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}
#endif

#ifdef __SANITIZE_THREAD__
// Pango has threads of its own, and ThreadSanitizer cannot see the GLib locks that order them.
const char *__tsan_default_suppressions(void);
const char *__tsan_default_suppressions(void) {
    return "race:libpango\nrace:libfontconfig\nrace:libglib-2.0\nrace:libharfbuzz\n";
}
#endif

static PangoContext *make_context(PangoFontMap *fonts) {
    PangoContext *context = pango_font_map_create_context(fonts);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, FALSE);
    // The language would otherwise follow the locale, and pick other glyphs on another machine.
    pango_context_set_language(context, pango_language_from_string("en"));
    return context;
}

// FreeType reads other kinds too, which Pango cannot shape.
static bool can_shape(FcPattern *face) {
    FcChar8 *format, *file;
    if (FcPatternGetString(face, FC_FONTFORMAT, 0, &format) != FcResultMatch ||
        FcPatternGetString(face, FC_FILE, 0, &file) != FcResultMatch)
        return false;
    char tag[4] = "";
    FILE *stream = fopen((const char *)file, "rb");
    const bool read = stream && fread(tag, 1, sizeof tag, stream) == sizeof tag;
    if (stream)
        (void)fclose(stream); // nothing was written to it
    return read && memcmp(tag, "wOF", 3) != 0 &&
           (strcmp((char *)format, "TrueType") == 0 || strcmp((char *)format, "CFF") == 0);
}

static bool add_file(PangoFontMap *fonts, const char *file) {
    FcConfig *config = PANGO_IS_FC_FONT_MAP(fonts) ? FcInitLoadConfigAndFonts() : NULL;
    if (!config)
        return false;
    FcFontSet *faces = FcConfigAppFontAddFile(config, (const FcChar8 *)file)
                           ? FcConfigGetFonts(config, FcSetApplication)
                           : NULL;
    const bool readable = faces && faces->nfont > 0 && can_shape(faces->fonts[0]);
    for (int i = 0; readable && i < faces->nfont; i++) {
        FcPatternDel(faces->fonts[i], FC_FAMILY);
        FcPatternAddString(faces->fonts[i], FC_FAMILY, (const FcChar8 *)FILE_FAMILY);
    }
    if (readable)
        pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(fonts), config);
    FcConfigDestroy(config);
    return readable;
}

static const fl_font_shelf *shelf_for(fl_fonts *fonts, const char *font) {
    const char *file = font && strchr(font, '/') ? font : NULL;
    for (const fl_font_shelf *shelf = fonts->shelves; shelf; shelf = shelf->next)
        if (g_strcmp0(shelf->file, file) == 0)
            return shelf;
    PangoFontMap *map = pango_cairo_font_map_new();
    fl_font_shelf *shelf = g_new0(fl_font_shelf, 1);
    shelf->next = fonts->shelves;
    shelf->file = g_strdup(file);
    shelf->readable = file && add_file(map, file);
    shelf->context = make_context(map);
    g_object_unref(map);
    return fonts->shelves = shelf;
}

void fl_fonts_free(fl_fonts *fonts) {
    while (fonts->shelves) {
        fl_font_shelf *shelf = fonts->shelves;
        fonts->shelves = shelf->next;
        g_object_unref(shelf->context);
        g_free(shelf->file);
        g_free(shelf);
    }
}

// Removes a last word, if the name ends in it.
static bool take_word(char *name, const char *word) {
    const bool found = g_str_has_suffix(name, word);
    if (found)
        name[strlen(name) - strlen(word)] = '\0';
    return found;
}

// Pango's own parser would take the end of "Times New Roman" for a style.
static PangoFontDescription *describe_font(const fl_font_shelf *shelf, const char *name) {
    PangoFontDescription *font = pango_font_description_new();
    if (shelf->file)
        name = shelf->readable ? FILE_FAMILY : NULL;
    char *plain = g_utf8_make_valid(name ? name : DEFAULT_FAMILY, -1);
    if (take_word(plain, " Italic"))
        pango_font_description_set_style(font, PANGO_STYLE_ITALIC);
    if (take_word(plain, " Bold"))
        pango_font_description_set_weight(font, PANGO_WEIGHT_BOLD);
    char *family = g_strconcat(plain, "," DEFAULT_FAMILY, NULL);
    pango_font_description_set_family(font, family);
    pango_font_description_set_absolute_size(font, FL_SHAPED_EM * PANGO_SCALE);
    g_free(family);
    g_free(plain);
    return font;
}

PangoLayout *fl_fonts_lay_out(fl_fonts *fonts, const char *font, const char *text) {
    const fl_font_shelf *shelf = shelf_for(fonts, font);
    PangoLayout *layout = pango_layout_new(shelf->context);
    PangoFontDescription *description = describe_font(shelf, font);
    char *valid = g_utf8_make_valid(text, -1);
    pango_layout_set_font_description(layout, description);
    pango_layout_set_text(layout, valid, -1);
    g_free(valid);
    pango_font_description_free(description);
    return layout;
}

bool fl_fonts_have(fl_fonts *fonts, const char *font) {
    const fl_font_shelf *shelf = shelf_for(fonts, font);
    if (shelf->file)
        return shelf->readable;
    PangoFontDescription *description = describe_font(shelf, font);
    const char *wanted = pango_font_description_get_family(description);
    const size_t length = strcspn(wanted, ",");
    PangoFontFamily **families;
    int count;
    pango_context_list_families(shelf->context, &families, &count);
    bool found = g_ascii_strcasecmp(wanted, "sans-serif," DEFAULT_FAMILY) == 0;
    for (int i = 0; i < count; i++) {
        const char *name = pango_font_family_get_name(families[i]);
        found = found || (strlen(name) == length && g_ascii_strncasecmp(name, wanted, length) == 0);
    }
    g_free((void *)families);
    pango_font_description_free(description);
    return found;
}

static void list_character(char *list, size_t size, gunichar character) {
    char letter[8] = "", entry[32];
    if (g_unichar_isgraph(character))
        g_unichar_to_utf8(character, letter);
    snprintf(entry, sizeof entry, "\"%s\" (U+%04X)", letter, character);
    const size_t used = strlen(list);
    if (strstr(list, entry) || strstr(list, "..."))
        return;
    snprintf(list + used, size - used, "%s%s", used ? ", " : "",
             used + 2 * sizeof entry < size ? entry : "...");
}

static void vet_run(const PangoGlyphItem *run, const char *text, PangoFont *own,
                    fl_glyph_faults *faults) {
    for (int i = 0; i < run->glyphs->num_glyphs; i++) {
        const PangoGlyph glyph = run->glyphs->glyphs[i].glyph;
        const gunichar character =
            g_utf8_get_char(text + run->item->offset + run->glyphs->log_clusters[i]);
        if (glyph == PANGO_GLYPH_EMPTY || g_unichar_isspace(character))
            continue;
        if (glyph & PANGO_GLYPH_UNKNOWN_FLAG)
            list_character(faults->missing, sizeof faults->missing,
                           glyph & ~PANGO_GLYPH_UNKNOWN_FLAG);
        else if (own && g_unichar_isgraph(character) && !pango_font_has_char(own, character))
            list_character(faults->borrowed, sizeof faults->borrowed, character);
    }
}

void fl_fonts_vet(fl_fonts *fonts, const char *font, const char *text, fl_glyph_faults *faults) {
    PangoLayout *layout = fl_fonts_lay_out(fonts, font, text);
    PangoFont *own = pango_context_load_font(pango_layout_get_context(layout),
                                             pango_layout_get_font_description(layout));
    for (const GSList *line = pango_layout_get_lines_readonly(layout); line; line = line->next)
        for (const GSList *run = ((PangoLayoutLine *)line->data)->runs; run; run = run->next)
            vet_run(run->data, pango_layout_get_text(layout), own, faults);
    if (own)
        g_object_unref(own);
    g_object_unref(layout);
}

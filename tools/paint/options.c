#include "options.h"

#include "core/names.h"
#include "path.h"

#include <stddef.h>
#include <string.h>

typedef enum value_kind { NUMBER, POINT, BOX, COLOR, YES_NO } value_kind;

typedef struct option {
    const char *name;
    int group;
    value_kind kind;
    size_t offset;
    double least, most; // of a number
    const char *help;
} option;

#define STYLE(field, kind) #field, ART_FOR_STYLE, kind, offsetof(art_options, style.field)
#define PART(field, kind) #field, ART_FOR_PART, kind, offsetof(art_options, part.field)
#define COPY(field, kind) #field, ART_FOR_COPY, kind, offsetof(art_options, copy.field)
#define SCATTER(field, kind) #field, ART_FOR_SCATTER, kind, offsetof(art_options, copy.field)

static const option table[] = {
    {STYLE(light, NUMBER), -360, 360, "where the light is, in degrees from the right (60)"},
    {STYLE(shade, NUMBER), 0, 1, "strength of the shadow bands (0.7)"},
    {STYLE(shine, NUMBER), 0, 1, "strength of the light band (0.4)"},
    {STYLE(round, NUMBER), 0, 1e6, "how far in the edge curves; 0 for all the way (0)"},
    {STYLE(shadow, COLOR), 0, 0, "what shadows multiply by (violet)"},
    {STYLE(warm, COLOR), 0, 0, "the colour of the light (amber)"},
    {STYLE(brush, NUMBER), 1e-3, 1e6, "width of a brush stroke (1.5)"},
    {STYLE(strokes, NUMBER), 0, 1, "how much the strokes show (0.4)"},
    {STYLE(flow, NUMBER), -360, 360, "their direction in degrees (they follow the form)"},
    {STYLE(wash, NUMBER), 0, 1, "unevenness of the paint (0.4)"},
    {STYLE(grain, NUMBER), 0, 1, "how much the paper shows (0.4)"},
    {STYLE(rough, NUMBER), 0, 1e6, "how far an edge wanders (0)"},
    {STYLE(soft, NUMBER), 0, 1e6, "how far an edge is blurred (0)"},
    {STYLE(line, NUMBER), 0, 1e6, "width of a shape's outline; 0 for none (0.4)"},
    {STYLE(ink, COLOR), 0, 0, "the outline's colour (warm brown)"},
    {STYLE(width, NUMBER), 0, 1e6, "width of a `line` (0.4)"},
    {STYLE(taper, NUMBER), 0, 1, "how much a `line` thins at its ends (0.8)"},
    {PART(resolution, NUMBER), 1e-3, 1e3, "pixels to a unit (8)"},
    {PART(crop, BOX), 0, 0, "X,Y,X,Y: the exact rectangle to paint (all that is drawn)"},
    {PART(pivot, POINT), 0, 0, "X,Y: the joint that the part hangs from (0,0)"},
    {PART(tip, POINT), 0, 0, "X,Y: the joint that a puppet's next part hangs from"},
    {PART(outline, YES_NO), 0, 0, "yes: list the points of its first shape, for a puppet's eye"},
    {PART(frame, NUMBER), 0, 1e5, "declare the region as a square this wide about the pivot"},
    {PART(alternate, YES_NO), 0, 0, "yes: leave it out of previews unless it is named"},
    {COPY(at, POINT), 0, 0, "X,Y: how far to move a copy (0,0)"},
    {COPY(scale, NUMBER), 1e-3, 1e3, "its size (1)"},
    {COPY(turn, NUMBER), -360, 360, "degrees to turn it about its pivot (0)"},
    {COPY(flip, YES_NO), 0, 0, "yes: mirror it left to right"},
    {COPY(tint, COLOR), 0, 0, "a colour laid over it, such as plum/0.3 for a far limb"},
    {SCATTER(count, NUMBER), 1, 1e4, "how many copies to scatter (10)"},
    {SCATTER(vary, NUMBER), 0, 0.95, "the share by which their sizes differ (0.3)"},
    {SCATTER(spin, NUMBER), 0, 180, "degrees by which their turns differ (0)"},
    {"share", ART_FOR_TWEEN, NUMBER, offsetof(art_options, copy.share), 0, 1,
     "how far it is from the first drawing to the second (0.5)"},
};

art_options art_options_default(void) {
    return (art_options){
        .style = {.light = 60,
                  .shade = 0.7,
                  .shine = 0.4,
                  .brush = 1.5,
                  .strokes = 0.4,
                  .flow = NAN,
                  .wash = 0.4,
                  .grain = 0.4,
                  .line = 0.4,
                  .width = 0.4,
                  .taper = 0.8,
                  .ink = {0.29, 0.16, 0.13, 1},
                  .shadow = {0.6, 0.5, 0.76, 1},
                  .warm = {1, 0.8, 0.48, 1}},
        .part = {.resolution = 8, .tip = {NAN, NAN}, .crop = fl_box_empty()},
        .copy = {.scale = 1, .share = 0.5, .count = 10, .vary = 0.3},
    };
}

// Reads a name or hex value, up to the next of `stops`.
static bool read_plain_color(const char **text, const char *stops, art_palette palette,
                             fl_color *out, fl_error *err) {
    char name[128];
    const size_t length = strcspn(*text, stops);
    snprintf(name, sizeof name, "%.*s", (int)length, *text);
    *text += length;
    const fl_names names = FL_NAMES(palette.swatches, palette.count);
    const int index = fl_names_find(names, name);
    if (index >= 0) {
        *out = palette.swatches[index].color;
        return true;
    }
    if (name[0] == '#')
        return fl_color_parse(name, out) || fl_fail(err, "expected #rrggbb, not \"%s\"", name);
    return fl_fail(err, "unknown colour \"%s\"%s", name, fl_names_hint(names, name).text);
}

static bool read_share(const char **text, char sign, double *out, fl_error *err) {
    if (**text != sign)
        return true;
    ++*text;
    return art_number_read(text, out, err) &&
           ((*out >= 0 && *out <= 1) || fl_fail(err, "expected 0 to 1 after \"%c\"", sign));
}

bool art_color_read(const char *text, art_palette palette, fl_color *out, fl_error *err) {
    fl_color a, b;
    double share = 0.5, opacity = 1;
    if (!read_plain_color(&text, "+/", palette, &a, err))
        return false;
    b = a;
    if (*text == '+') {
        text++;
        if (!read_plain_color(&text, ":/", palette, &b, err) ||
            !read_share(&text, ':', &share, err))
            return false;
    }
    if (!read_share(&text, '/', &opacity, err))
        return false;
    *out = fl_color_mix(a, b, share);
    out->a *= opacity;
    return !*text || fl_fail(err, "unexpected \"%s\" after a colour", text);
}

static bool read_value(const option *key, const char *text, art_palette palette, void *field,
                       fl_error *err) {
    double n[4] = {0};
    bool ok = false;
    switch (key->kind) {
    case NUMBER:
        ok = art_numbers_read(text, n, 1, err) &&
             ((n[0] >= key->least && n[0] <= key->most) ||
              fl_fail(err, "expected %g to %g", key->least, key->most));
        *(double *)field = n[0];
        break;
    case POINT:
        ok = art_numbers_read(text, n, 2, err);
        *(fl_vec2 *)field = (fl_vec2){n[0], n[1]};
        break;
    case BOX:
        ok = art_numbers_read(text, n, 4, err) &&
             ((n[0] < n[2] && n[1] < n[3]) || fl_fail(err, "expected left,bottom,right,top"));
        *(fl_box *)field = (fl_box){{n[0], n[1]}, {n[2], n[3]}};
        break;
    case COLOR:
        ok = art_color_read(text, palette, field, err);
        break;
    case YES_NO:
        *(bool *)field = strcmp(text, "yes") == 0;
        ok = *(bool *)field || strcmp(text, "no") == 0 || fl_fail(err, "expected yes or no");
        break;
    }
    return ok;
}

bool art_option_read(const char *word, int groups, art_palette palette, art_options *options,
                     fl_error *err) {
    char name[64];
    const size_t length = strcspn(word, "=");
    snprintf(name, sizeof name, "%.*s", (int)length, word);
    const int index = fl_names_find(FL_TABLE(table), name);
    if (index < 0)
        return fl_fail(err, "unknown option \"%s\"%s", name,
                       fl_names_hint(FL_TABLE(table), name).text);
    const option *key = &table[index];
    if (!(key->group & groups))
        return fl_fail(err, "option \"%s\" does not apply here", name);
    if (read_value(key, word + length + 1, palette, (char *)options + key->offset, err))
        return true;
    fl_error_prefix(err, "%s", name);
    return false;
}

static const char *heading(int group) {
    switch (group) {
    case ART_FOR_STYLE:
        return "Options of the finish, for `style`, a part or one item:";
    case ART_FOR_PART:
        return "Options of a part, or of the opening `style`:";
    case ART_FOR_COPY:
        return "Options of `use`, `tween`, `scatter` and `strew`:";
    case ART_FOR_TWEEN:
        return "Options of `tween`:";
    default:
        return "Options of `scatter` and `strew`:";
    }
}

void art_options_help(FILE *out) {
    for (int i = 0; i < FL_COUNT(table); i++) {
        if (i == 0 || table[i].group != table[i - 1].group)
            fprintf(out, "\n%s\n", heading(table[i].group));
        fprintf(out, "  %-11s %s\n", table[i].name, table[i].help);
    }
}

#include "paint/lettering.h"

#include "paint/hash.h"
#include "paint/outline.h"

#include <pango/pangocairo.h>
#include <stdlib.h>

// The outline's pen, in ems. Half of it shows outside the letters.
#define OUTLINE_PEN 0.16
// How far a plate reaches past the text's box, and the radius of its corners, in ems.
#define PLATE_SIDE 0.5
#define PLATE_TOP 0.18
#define PLATE_CORNER 0.3
// How many times smaller wrapped text may become, before a word is broken instead.
#define MOST_SHRINKING 4

typedef struct fl_label {
    struct fl_label *next;
    uint64_t wording; // a hash of all that shaping depends on
    cairo_path_t *path;
    fl_box box, ink; // in the path's units, y down
    uint64_t look;   // a hash of all that the sprite depends on
    cairo_surface_t *sprite;
} fl_label;

// How a label's path becomes its sprite.
typedef struct look {
    fl_vec2 origin, size; // in pixels
    double scale;
    fl_color color, outline, plate;
} look;

static PangoAlignment alignment(const fl_text *text) {
    if (text->anchor.x < 0.25)
        return PANGO_ALIGN_LEFT;
    return text->anchor.x > 0.75 ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_CENTER;
}

static fl_box box_of(PangoRectangle units) {
    const fl_vec2 corner = fl_scale((fl_vec2){units.x, units.y}, 1.0 / PANGO_SCALE);
    const fl_vec2 size = fl_scale((fl_vec2){units.width, units.height}, 1.0 / PANGO_SCALE);
    return (fl_box){corner, fl_add(corner, size)};
}

static bool shape(fl_lettering *lettering, fl_label *label, const fl_text *text, int wrap) {
    PangoLayout *layout = fl_fonts_lay_out(&lettering->fonts, text->font, text->text);
    pango_layout_set_width(layout, wrap);
    // A word that is too wide widens the lines, and all is then shrunk to fit.
    int widest;
    pango_layout_get_size(layout, &widest, NULL);
    if (wrap > 0 && widest > wrap)
        pango_layout_set_width(layout, (int)fmin(widest, (double)MOST_SHRINKING * wrap));
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_alignment(layout, alignment(text));
    PangoRectangle ink, box;
    pango_layout_get_extents(layout, &ink, &box);
    label->ink = box_of(ink);
    label->box = box_of(box);
    // Unbounded, because cairo drops the glyphs that lie far outside its surface.
    cairo_surface_t *nothing = cairo_recording_surface_create(CAIRO_CONTENT_ALPHA, NULL);
    cairo_t *cr = cairo_create(nothing);
    pango_cairo_layout_path(cr, layout);
    label->path = cairo_copy_path(cr);
    cairo_destroy(cr);
    cairo_surface_destroy(nothing);
    g_object_unref(layout);
    return label->path->status == CAIRO_STATUS_SUCCESS;
}

static void free_labels(fl_label *label) {
    for (fl_label *next; label; label = next) {
        next = label->next;
        cairo_path_destroy(label->path);
        cairo_surface_destroy(label->sprite);
        free(label);
    }
}

static fl_label *take_idle(fl_lettering *lettering, uint64_t wording) {
    for (fl_label **link = &lettering->idle; *link; link = &(*link)->next) {
        fl_label *label = *link;
        if (label->wording == wording) {
            *link = label->next;
            return label;
        }
    }
    return NULL;
}

// A label that no other text of this frame is using; NULL if memory ran out.
static fl_label *find_label(fl_lettering *lettering, const fl_text *text, int wrap) {
    uint64_t wording = fl_hash_word((uint64_t)wrap, alignment(text));
    wording = fl_hash_bytes(wording, text->text, strlen(text->text));
    if (text->font)
        wording = fl_hash_bytes(wording, text->font, strlen(text->font));
    fl_label *label = take_idle(lettering, wording);
    if (!label) {
        label = calloc(1, sizeof *label);
        if (!label || !shape(lettering, label, text, wrap)) {
            free_labels(label);
            return NULL;
        }
        label->wording = wording;
    }
    label->next = lettering->used;
    return lettering->used = label;
}

static fl_box plate_of(const fl_label *label) {
    const fl_vec2 margin = {PLATE_SIDE * FL_SHAPED_EM, PLATE_TOP * FL_SHAPED_EM};
    return (fl_box){fl_sub(label->box.min, margin), fl_add(label->box.max, margin)};
}

static void draw_plate(cairo_t *cr, fl_box box, fl_color color) {
    const double radius = PLATE_CORNER * FL_SHAPED_EM;
    for (int corner = 0; corner < 4; corner++)
        cairo_arc(cr, corner % 3 ? box.min.x + radius : box.max.x - radius,
                  corner < 2 ? box.max.y - radius : box.min.y + radius, radius, corner * FL_PI / 2,
                  (corner + 1) * FL_PI / 2);
    cairo_set_source_rgba(cr, color.r, color.g, color.b, color.a);
    cairo_fill(cr);
}

static bool draw_sprite(fl_label *label, const look *how) {
    cairo_surface_destroy(label->sprite);
    label->sprite =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)how->size.x, (int)how->size.y);
    cairo_t *cr = cairo_create(label->sprite);
    cairo_translate(cr, how->origin.x, how->origin.y);
    cairo_scale(cr, how->scale, how->scale);
    if (how->plate.a > 0)
        draw_plate(cr, plate_of(label), how->plate);
    cairo_append_path(cr, label->path);
    if (how->outline.a > 0) {
        cairo_set_source_rgba(cr, how->outline.r, how->outline.g, how->outline.b, how->outline.a);
        cairo_set_line_width(cr, OUTLINE_PEN * FL_SHAPED_EM);
        cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
        cairo_stroke_preserve(cr);
    }
    // The letters replace the inner half of the outline, which would show through a faint colour.
    cairo_set_operator(cr, CAIRO_OPERATOR_SOURCE);
    cairo_set_source_rgba(cr, how->color.r, how->color.g, how->color.b, how->color.a);
    cairo_fill(cr);
    const bool ok = cairo_status(cr) == CAIRO_STATUS_SUCCESS;
    cairo_destroy(cr);
    return ok;
}

static double to_step(double value, double steps) {
    return round(value * steps) / steps;
}

// A fade scales every alpha alike. Taking that out lets one sprite serve the whole fade.
static fl_color unfaded(fl_color color, double alpha) {
    return (fl_color){color.r, color.g, color.b, to_step(color.a / alpha, 255)};
}

// Where the path's origin goes: on a quarter pixel, so that a sprite often survives a move.
static fl_vec2 place(const fl_label *label, const fl_text *text, fl_vec2 at, double scale) {
    const fl_vec2 anchor = {fl_lerp(label->box.min.x, label->box.max.x, text->anchor.x),
                            fl_lerp(label->box.max.y, label->box.min.y, text->anchor.y)};
    const fl_vec2 origin = fl_sub(at, fl_scale(anchor, scale));
    return (fl_vec2){to_step(origin.x, 4), to_step(origin.y, 4)};
}

// In Pango's units, or -1 for none.
static int wrap_width(const fl_text *text, int width, double scale) {
    const double units = text->wrap * width / scale * PANGO_SCALE;
    return !text->shrinks && units > 0 && units < 1e9 ? (int)lround(units) : -1;
}

bool fl_lettering_set(fl_lettering *lettering, const fl_text *text, fl_vec2 at, int width,
                      int height, fl_stamp *out, fl_error *err) {
    *out = (fl_stamp){.alpha = fmax(fmax(text->color.a, text->outline.a), text->plate.a)};
    const double em = text->size * height;
    double scale = em / FL_SHAPED_EM;
    if (!text->text || !(out->alpha > 0 && em > 0.1 && em < FL_GUARD))
        return true;
    fl_label *label = find_label(lettering, text, wrap_width(text, width, scale));
    if (!label)
        return fl_fail_machine(err, "cannot shape the text \"%.60s\"", text->text);
    if (text->wrap > 0)
        scale = fmin(scale, text->wrap * width / (label->box.max.x - label->box.min.x));
    const fl_vec2 origin = place(label, text, at, scale);
    if (!fl_point_is_sound(origin))
        return true;
    const fl_box shown = text->plate.a > 0 ? fl_box_union(label->ink, plate_of(label)) : label->ink;
    const fl_vec2 ink[] = {fl_add(origin, fl_scale(shown.min, scale)),
                           fl_add(origin, fl_scale(shown.max, scale))};
    const fl_rect r =
        fl_outline_bounds(&(fl_outline){ink, 2, false}, OUTLINE_PEN / 2 * em + 1, width, height);
    if (r.left >= r.right || r.top >= r.bottom)
        return true;
    const look how = {{origin.x - r.left, origin.y - r.top},
                      {r.right - r.left, r.bottom - r.top},
                      scale,
                      unfaded(text->color, out->alpha),
                      unfaded(text->outline, out->alpha),
                      unfaded(text->plate, out->alpha)};
    const uint64_t hash = fl_hash_bytes(label->wording, &how, sizeof how);
    if (label->look != hash && !draw_sprite(label, &how)) {
        label->look = 0;
        return fl_fail_memory(err);
    }
    label->look = hash;
    out->surface = label->sprite;
    out->bounds = r;
    out->hash = fl_hash_bytes(fl_hash_bytes(hash, &r, sizeof r), &out->alpha, sizeof out->alpha);
    return true;
}

void fl_lettering_sweep(fl_lettering *lettering) {
    free_labels(lettering->idle);
    lettering->idle = NULL;
    // Reversed into drawing order, so that repeated words find their own sprites, and at once.
    while (lettering->used) {
        fl_label *label = lettering->used;
        lettering->used = label->next;
        label->next = lettering->idle;
        lettering->idle = label;
    }
}

void fl_lettering_free(fl_lettering *lettering) {
    free_labels(lettering->used);
    free_labels(lettering->idle);
    fl_fonts_free(&lettering->fonts);
    *lettering = (fl_lettering){0};
}

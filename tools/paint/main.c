// footlight-paint: a parts file in, a painted atlas out.
#include "atlas.h"
#include "core/file.h"
#include "core/names.h"
#include "core/tool.h"
#include "options.h"
#include "preview.h"
#include "read.h"

#include <string.h>

typedef struct request {
    const char *parts, *atlas, *preview, *only;
    bool silhouette;
} request;

static void print_help(void) {
    puts("usage: footlight-paint PARTS -o NAME.atlas\n"
         "       footlight-paint PARTS --preview X.png [--only A,B] [--silhouette]\n\n"
         "Paints the drawings in a parts file.\n\n"
         "  -o NAME.atlas    write a Spine atlas, its pages, NAME.atlas.json and any pictures\n"
         "  --preview X.png  write the parts as one picture, each where it was drawn\n"
         "  --only A,B       preview just these, in this order\n"
         "  --silhouette     preview in flat black\n\n"
         "Statements, one to a line, with options as key=value:");
    art_statements_help(stdout);
    puts("\nA COLOR is a name or #rrggbb; A+B:0.3 is A with 30% of B; A/0.5 is half opaque.\n"
         "A PATH is points X,Y to curve through (X,Y! is a corner), SVG path data,\n"
         "`oval X,Y RX,RY` or `box X,Y X,Y`, with y up. A stretch in ( ) has no outline.");
    art_options_help(stdout);
}

static bool check_request(const request *r, fl_error *err) {
    if (!r->parts || (!r->atlas && !r->preview))
        return fl_fail(err, "expected PARTS and -o NAME.atlas or --preview X.png; see --help");
    if (r->atlas && strcmp(fl_path_extension(r->atlas), ".atlas") != 0)
        return fl_fail(err, "-o %s: expected a name that ends in .atlas", r->atlas);
    if (r->preview && strcmp(fl_path_extension(r->preview), ".png") != 0)
        return fl_fail(err, "--preview %s: expected a name that ends in .png", r->preview);
    return r->preview || (!r->only && !r->silhouette) ||
           fl_fail(err, "--only and --silhouette need --preview");
}

typedef struct selection {
    art_painted *painted;
    int count;
} selection;

static bool add_painted(fl_arena *arena, const art_drawing *drawing, int index, selection *to,
                        fl_error *err) {
    const art_part *part = &drawing->parts[index];
    art_painted *painted = FL_APPEND(arena, to->painted, to->count, err);
    if (painted && art_part_paint(arena, part, painted, err))
        return true;
    fl_error_prefix(err, "%s:%d: %s", drawing->file, part->line, part->name);
    return false;
}

static bool paint_all(fl_arena *arena, const art_drawing *drawing, bool alternates, selection *out,
                      fl_error *err) {
    for (int i = 0; i < drawing->part_count; i++) {
        const art_part *part = &drawing->parts[i];
        if (part->role != ART_MOTIF && (alternates || !part->alternate) &&
            !add_painted(arena, drawing, i, out, err))
            return false;
    }
    return out->count > 0 ||
           fl_fail(err, "%s: there is no part or picture to paint", drawing->file);
}

static bool paint_named(fl_arena *arena, const art_drawing *drawing, const char *list,
                        selection *out, fl_error *err) {
    const fl_names names = FL_NAMES(drawing->parts, drawing->part_count);
    char *rest = fl_arena_text(arena, list, err);
    if (!rest)
        return false;
    while (rest) {
        const char *name = strsep(&rest, ",");
        const int index = fl_names_find(names, name);
        if (index < 0)
            return fl_fail(err, "--only: %s has no part \"%s\"%s", drawing->file, name,
                           fl_names_hint(names, name).text);
        if (!add_painted(arena, drawing, index, out, err))
            return false;
    }
    return true;
}

static bool preview(fl_arena *arena, const art_drawing *drawing, const request *r, fl_error *err) {
    selection s = {0};
    return (r->only ? paint_named(arena, drawing, r->only, &s, err)
                    : paint_all(arena, drawing, false, &s, err)) &&
           art_preview_write(arena, r->preview, s.painted, s.count, r->silhouette, err);
}

static bool run(fl_arena *arena, const void *given, fl_error *err) {
    const request *r = given;
    art_drawing drawing;
    if (!check_request(r, err) || !art_drawing_read(arena, r->parts, &drawing, err))
        return false;
    if (r->preview && !preview(arena, &drawing, r, err))
        return false;
    selection s = {0};
    return !r->atlas || (paint_all(arena, &drawing, true, &s, err) &&
                         art_atlas_write(arena, r->atlas, s.painted, s.count, err));
}

int main(int count, char **arguments) {
    request r = {0};
    const fl_tool_option options[] = {
        {"-o", &r.atlas, NULL},
        {"--preview", &r.preview, NULL},
        {"--only", &r.only, NULL},
        {"--silhouette", NULL, &r.silhouette},
    };
    return fl_tool_main(&(fl_tool){"footlight-paint", "parts file", &r.parts, options,
                                   FL_COUNT(options), print_help, run, &r},
                        count, arguments);
}

// footlight-turnaround: a 3D joint sheet in, a 2D skeleton and its clips out.
#include "bake.h"
#include "core/tool.h"
#include "read.h"

#include <stdlib.h>
#include <string.h>

typedef struct request {
    const char *sheet, *skeleton, *view;
} request;

static void print_help(void) {
    puts("usage: footlight-turnaround SHEET -o NAME.json\n"
         "       footlight-turnaround SHEET --joints VIEW\n\n"
         "Poses the 3D joints of a sheet, and bakes what the camera sees of them.\n\n"
         "  -o NAME.json   write a Spine 4.2 skeleton, and its clips as NAME.clips.json\n"
         "  --joints VIEW  print each joint's x, y and nearness at rest, to draw that view over\n\n"
         "A VIEW is in degrees: 0 faces right, 90 away, 180 left and -90 the camera.\n"
         "docs/turnaround.md describes the sheet.");
}

static bool print_joints(const turn_sheet *sheet, const char *text, fl_error *err) {
    char *end;
    const double view = strtod(text, &end);
    if (end == text || *end || !(fabs(view) <= 360))
        return fl_fail(err, "--joints %s: expected degrees from -360 to 360", text);
    const turn_values values = turn_facing(sheet, (turn_values){0}, view);
    turn_flat flat;
    turn_flatten(sheet, &values, &flat);
    for (int j = 0; j < sheet->joint_count; j++)
        printf("%-20s %8.2f %8.2f %8.2f\n", sheet->joints[j].name, flat.bones[j].world.p.x,
               flat.bones[j].world.p.y, flat.pose.joints[j].at.z);
    return true;
}

// Neither file is replaced until both have been made.
static bool bake(fl_arena *arena, const turn_sheet *sheet, const char *path, fl_error *err) {
    const char *extension = fl_path_extension(path);
    if (strcmp(extension, ".json") != 0)
        return fl_fail(err, "-o %s: expected a name that ends in .json", path);
    const char *library =
        fl_arena_printf(arena, err, "%.*s.clips.json", (int)(extension - path), path);
    if (!library)
        return false;
    if (fl_same_file(path, sheet->file) || fl_same_file(library, sheet->file))
        return fl_fail(err, "-o %s: that would replace the sheet", path);
    if (sheet->atlas && !fl_output_spares(path, sheet->atlas, err))
        return false;
    fl_output skeleton = {0}, clips = {0};
    const bool ok = fl_output_open(&skeleton, path, err) && fl_output_open(&clips, library, err) &&
                    turn_write_skeleton(&(turn_writer){.file = skeleton.file}, sheet, arena, err) &&
                    turn_write_clips(&(turn_writer){.file = clips.file}, sheet, err) &&
                    fl_output_commit(&skeleton, err) && fl_output_commit(&clips, err);
    fl_output_discard(&skeleton);
    fl_output_discard(&clips);
    return ok;
}

static bool run(fl_arena *arena, const void *given, fl_error *err) {
    const request *r = given;
    if (!r->sheet || (!r->skeleton && !r->view))
        return fl_fail(err, "expected SHEET and -o NAME.json or --joints VIEW; see --help");
    turn_sheet sheet;
    return turn_sheet_read(arena, r->sheet, &sheet, err) &&
           (!r->view || print_joints(&sheet, r->view, err)) &&
           (!r->skeleton || bake(arena, &sheet, r->skeleton, err));
}

int main(int count, char **arguments) {
    request r = {0};
    const fl_tool_option options[] = {{"-o", &r.skeleton, NULL}, {"--joints", &r.view, NULL}};
    return fl_tool_main(&(fl_tool){"footlight-turnaround", "sheet", &r.sheet, options,
                                   FL_COUNT(options), print_help, run, &r},
                        count, arguments);
}

// Numbered PNGs. They gather in a hidden folder and move out together once the last is written.
#include "media/image.h"
#include "media/writer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct numbered {
    char folder[PATH_MAX];  // the film's, with its slash; or empty
    char staging[PATH_MAX]; // likewise; empty until it is made
} numbered;

// The frame's number takes the place of the name's last run of #, padded to its length.
static fl_frame_path fill(const char *folder, const char *pattern, int frame) {
    const char *end = strrchr(pattern, '#') + 1, *start = end;
    while (start > pattern && start[-1] == '#')
        start--;
    fl_frame_path name;
    snprintf(name.text, sizeof name.text, "%s%.*s%0*d%s", folder, (int)(start - pattern), pattern,
             (int)(end - start), frame, end);
    return name;
}

fl_frame_path fl_numbered_path(const char *pattern, int frame) {
    return fill("", pattern, frame);
}

static fl_frame_path name_frame(const fl_sink *sink, const char *folder, int index) {
    return fill(folder, fl_path_name(sink->def.path), sink->def.first + index);
}

static bool check_pattern(const fl_writer *writer, const fl_video_def *def, fl_error *err) {
    (void)writer;
    if (strlen(def->path) + 64 > PATH_MAX)
        return fl_fail(err, "cannot write %s: the name is too long", def->path);
    return strchr(fl_path_name(def->path), '#') ||
           fl_fail(err,
                   "%s: numbered PNGs need # in the name, as in frame-####.png; for one picture, "
                   "use `footlight still`",
                   def->path);
}

static bool open_staging(fl_sink *sink, fl_error *err) {
    numbered *state = sink->state;
    const char *path = sink->def.path;
    const int length = (int)(fl_path_name(path) - path);
    char staging[PATH_MAX - 1];
    snprintf(staging, sizeof staging, "%.*s.footlight-XXXXXX", length, path);
    if (!mkdtemp(staging))
        return fl_fail_machine(err, "cannot write %s: %s", path, strerror(errno));
    snprintf(state->folder, sizeof state->folder, "%.*s", length, path);
    snprintf(state->staging, sizeof state->staging, "%s/", staging);
    return true;
}

static bool write_frame(fl_sink *sink, int index, const fl_video_frame *frame, fl_error *err) {
    const numbered *state = sink->state;
    const fl_frame_path final = name_frame(sink, state->folder, index);
    if (fl_is_folder(final.text))
        return fl_fail(err, "cannot write %s: it is a folder", final.text);
    return fl_image_write_png(&frame->image, name_frame(sink, state->staging, index).text, err);
}

static bool move_frames(fl_sink *sink, fl_error *err) {
    const numbered *state = sink->state;
    for (int i = 0; i < sink->def.count; i++) {
        const fl_frame_path final = name_frame(sink, state->folder, i);
        if (rename(name_frame(sink, state->staging, i).text, final.text) != 0)
            return fl_fail_machine(err, "cannot write %s: %s", final.text, strerror(errno));
    }
    return true;
}

static void remove_staging(fl_sink *sink) {
    const numbered *state = sink->state;
    for (int i = 0; state->staging[0] && rmdir(state->staging) != 0 && i < sink->def.count; i++)
        unlink(name_frame(sink, state->staging, i).text);
}

const fl_writer fl_png_writer = {.name = "PNG",
                                 .keeps_alpha = true,
                                 .many_files = true,
                                 .light = true,
                                 .state_size = sizeof(numbered),
                                 .check = check_pattern,
                                 .open = open_staging,
                                 .write = write_frame,
                                 .finish = move_frames,
                                 .close = remove_staging};

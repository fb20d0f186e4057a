#include "cli/cli.h"
#include "core/plain.h"
#include "load/stock.h"
#include "proof/reports.h"

#include <string.h>
#include <sys/stat.h>

struct copy {
    const char *path;
    fl_bytes bytes;
    bool there; // already, and the same
};

static bool plan_copy(fl_run *run, const char *from, const char *to, struct copy *copy) {
    struct stat status;
    fl_bytes old;
    copy->path = to;
    if (!to || !fl_file_read(&run->arena, from, &copy->bytes, &run->err))
        return false;
    if (lstat(to, &status) != 0)
        return true;
    copy->there = strcmp(fl_path_name(to), "score.json") != 0 && fl_is_file(to) &&
                  fl_file_read(&run->arena, to, &old, &run->err) && old.size == copy->bytes.size &&
                  memcmp(old.data, copy->bytes.data, old.size) == 0;
    return copy->there || fl_fail(&run->err, "%s exists, and init overwrites nothing", to);
}

static bool write_copy(fl_run *run, const struct copy *copy) {
    const char *folder = fl_path_folder(&run->arena, copy->path, &run->err);
    fl_output output;
    if (!folder || !fl_make_folder(folder, &run->err) ||
        !fl_output_open(&output, copy->path, &run->err))
        return false;
    (void)fwrite(copy->bytes.data, 1, copy->bytes.size, output.file); // the commit sees a failure
    return fl_output_commit(&output, &run->err);
}

static bool init(fl_run *run) {
    const char *folder = run->args.inputs.names[0];
    const char *starter = fl_data_folder(&run->arena, "starter", &run->err);
    fl_listing files;
    struct stat status;
    if (!*folder || (stat(folder, &status) == 0 && !S_ISDIR(status.st_mode)))
        return fl_fail(&run->err, "\"%s\": expected a folder, or a name for a new one", folder);
    if (!starter || !fl_folder_walk(&run->arena, starter, &files, &run->err))
        return false;
    if (files.count == 0)
        return fl_fail_machine(&run->err, "%s is missing; install footlight again", starter);
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    struct copy *copies = FL_NEW(&run->arena, struct copy, files.count, &run->err);
    bool ok = copies != NULL;
    // Last first, so that a second init complains of the score. Nothing is written until all is
    // clear.
    for (int i = files.count - 1; ok && i >= 0; i--)
        ok = plan_copy(run, files.names[i],
                       fl_arena_printf(&run->arena, &run->err, "%s%s%s", folder, slash,
                                       files.names[i] + strlen(starter) + 1),
                       &copies[i]);
    for (int i = 0; ok && i < files.count; i++)
        ok = copies[i].there || write_copy(run, &copies[i]);
    const char *score = fl_arena_printf(&run->arena, &run->err, "%s%sscore.json", folder, slash);
    if (ok && score && !run->args.quiet)
        fl_print_plain(stderr, "%s is ready. Next: footlight render %s -o play.mp4\n", score,
                       fl_shell_word(score).text);
    return run->err.status == FL_OK;
}

const fl_command fl_init_command = {
    "init",
    "DIR",
    "write a starter score that renders at once",
    "Writes DIR/score.json, a short scene for stock actors, with its scenery and the JSON Schemas\n"
    "that let an editor complete it. It overwrites nothing.",
    FL_INIT,
    init};

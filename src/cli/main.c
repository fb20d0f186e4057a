#include "bake/legibility.h"
#include "cli/cli.h"
#include "core/temporary.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

static const fl_command *const commands[] = {
    &fl_render_command,  &fl_check_command,  &fl_still_command, &fl_sheet_command, &fl_pose_command,
    &fl_inspect_command, &fl_record_command, &fl_join_command,  &fl_init_command};

fl_scene *fl_run_load(fl_run *run, bool pixels, bool choose_clip) {
    fl_load_def def = run->args.load;
    def.path = run->args.inputs.names[0];
    def.pixels = pixels;
    def.choose_clip = choose_clip;
    fl_scene *scene = fl_scene_load(&def, &run->arena, &run->err);
    if (scene && run->args.warm_up >= 0)
        scene->warm_up = run->args.warm_up;
    if (scene && pixels)
        fl_check_legibility(scene, &run->log);
    return scene;
}

bool fl_run_check_output(fl_run *run, const fl_scene *scene, const char *path,
                         const char *extension) {
    if (extension && strcasecmp(fl_path_extension(path), extension) != 0)
        return fl_fail(&run->err, "%s: expected a name that ends in %s", path, extension);
    return fl_scene_spares(scene, path, &run->err);
}

bool fl_run_frames(fl_run *run, const fl_scene *scene, fl_frame_range *out) {
    *out = run->args.frames;
    if (!out->given || out->last < 0)
        out->last = scene->frame_count - 1;
    return (out->first <= out->last && out->last < scene->frame_count) ||
           fl_fail(&run->err, "--frames: %s has frames 0 to %d", scene->path,
                   scene->frame_count - 1);
}

bool fl_run_flush(fl_run *run) {
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           fl_fail_machine(&run->err, "cannot write to standard output: %s", strerror(errno));
}

static void remark(void *context, fl_remark kind, const char *message) {
    const fl_run *run = context;
    if (kind == FL_WARNING || !run->args.quiet)
        fprintf(stderr, "footlight: %s: %s\n", kind == FL_WARNING ? "warning" : "note", message);
}

static void print_usage(FILE *file) {
    fputs("footlight bakes a JSON score, or a Spine skeleton, to video, and proves what it "
          "baked.\n\n",
          file);
    for (int i = 0; i < FL_COUNT(commands); i++)
        fprintf(file, "  footlight %-7s %-17s %s\n", commands[i]->name, commands[i]->operands,
                commands[i]->summary);
    fputs(
        "\nINPUT is a score, a bare skeleton or actor file, or a stock actor such as stock:marta.\n"
        "`footlight COMMAND --help` lists options, and `footlight --version` gives the version.\n"
        "Exit codes: 0 done, 1 an invariant failed, 2 bad usage or input, 3 the machine failed.\n",
        file);
}

static const fl_command *find_command(fl_run *run, const char *name) {
    const char *names[FL_COUNT(commands)];
    for (int i = 0; i < FL_COUNT(commands); i++)
        names[i] = commands[i]->name;
    const int index = fl_names_find(FL_TABLE(names), name);
    if (index < 0)
        fl_fail(&run->err, "unknown command \"%s\"%s", name,
                fl_names_hint(FL_TABLE(names), name).text);
    return index < 0 ? NULL : commands[index];
}

static bool dispatch(fl_run *run, int count, char **words) {
    const char *pleas[] = {"--help", "-h", "help"};
    const bool help = fl_names_find(FL_TABLE(pleas), words[0]) >= 0;
    if (help && count == 1) {
        print_usage(stdout);
        return true;
    }
    if (strcmp(words[0], "--version") == 0)
        return puts("footlight " FL_VERSION) >= 0;
    const fl_command *command = find_command(run, words[help]);
    if (!command || (!help && !fl_parse_args(run, command, count - 1, words + 1)))
        return false;
    if (!help && !run->args.help)
        return command->run(run);
    printf("usage: footlight %s %s [options]\n\n%s\n\n", command->name, command->operands,
           command->details);
    fl_print_options(command);
    return true;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return FL_BAD_INPUT;
    }
    fl_temporary_guard();
    fl_run run = {0};
    run.log = (fl_log){.write = remark, .context = &run};
    if (dispatch(&run, argc - 1, argv + 1))
        fl_run_flush(&run);
    if (run.err.message[0])
        fprintf(stderr, "footlight: %s\n", run.err.message);
    fl_arena_free(&run.arena);
    return (int)run.err.status;
}

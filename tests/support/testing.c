#include "support/testing.h"

#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static fl_arena memory;
static char folder[PATH_MAX];

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)info, (void)type, (void)walk;
    return remove(path);
}

__attribute__((destructor)) static void clean_up(void) {
    if (folder[0])
        nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    fl_arena_free(&memory);
}

fl_arena *test_arena(void) {
    return &memory;
}

void *test_calloc_items(int count, size_t size) {
    fl_error err = {0};
    void *items = fl_arena_calloc(&memory, (size_t)count, size, &err);
    assert_done(items, err);
    return items;
}

const char *format(const char *pattern, ...) {
    static char text[1 << 16];
    va_list arguments;
    va_start(arguments, pattern);
    const int length = vsnprintf(text, sizeof text, pattern, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof text - 1);
    fl_error err = {0};
    const char *copy = fl_arena_text(&memory, text, &err);
    assert_done(copy, err);
    return copy;
}

const char *scratch(const char *name) {
    if (!folder[0]) {
        const char *parent = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/footlight-test-XXXXXX", parent ? parent : "/tmp");
        require(mkdtemp(folder), "cannot make %s", folder);
    }
    return format("%s/%s", folder, name);
}

const char *write_scratch(const char *name, const char *text) {
    const char *path = scratch(name);
    fl_error err = {0};
    assert_done(fl_make_folder(fl_path_folder(&memory, path, &err), &err), err);
    fl_output output;
    assert_done(fl_output_open(&output, path, &err), err);
    fputs(text, output.file);
    assert_done(fl_output_commit(&output, &err), err);
    return path;
}

fl_bytes read_file(const char *path) {
    fl_error err = {0};
    fl_bytes bytes;
    assert_done(fl_file_read(&memory, path, &bytes, &err), err);
    return bytes;
}

bool same_bytes(fl_bytes a, fl_bytes b) {
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

static int files_seen;

static int count_entry(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)path, (void)info, (void)walk;
    files_seen += type != FTW_D;
    return 0;
}

int count_files(const char *name) {
    files_seen = 0;
    require(nftw(scratch(name), count_entry, 16, FTW_PHYS) == 0, "cannot read %s", name);
    return files_seen;
}

const char *absolute(const char *path) {
    char real[PATH_MAX];
    require(realpath(path, real), "there is no %s", path);
    return format("%s", real);
}

int index_of(fl_names names, const char *name) {
    const int index = fl_names_find(names, name);
    require(index >= 0, "there is no %s", name);
    return index;
}

const char *program_path(const char *name) {
    const char *build = getenv("FOOTLIGHT_BUILD");
    return format("%s/%s", build ? build : "build", name);
}

int await_status(pid_t child) {
    int status;
    require(waitpid(child, &status, 0) == child, "lost process %d", (int)child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

run_result run_arguments(const char *const *arguments) {
    const char *program = program_path(arguments[0]);
    const char *out = scratch(".stdout"), *err = scratch(".stderr");
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, 0, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, 1, out, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_addopen(&files, 2, err, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    pid_t child;
    const int cause = posix_spawn(&child, program, &files, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&files);
    require(cause == 0, "cannot run %s: %s", program, strerror(cause));
    const int status = await_status(child);
    return (run_result){status, read_file(out), read_file(err).data};
}

run_result succeeded(run_result run) {
    require(run.status == 0, "exit %d: %s", run.status, run.err);
    return run;
}

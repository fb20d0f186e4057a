#include "core/file.h"

#include "core/limits.h"
#include "core/temporary.h"

#include <dirent.h>
#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool fl_file_read(fl_arena *arena, const char *path, fl_bytes *out, fl_error *err) {
    struct stat info;
    if (stat(path, &info) != 0)
        return fl_fail(err, "%s: %s", path, strerror(errno));
    if (!S_ISREG(info.st_mode))
        return fl_fail(err, "%s: expected a file%s", path,
                       S_ISDIR(info.st_mode) ? ", found a folder" : "");
    if (info.st_size > FL_MAX_FILE_BYTES)
        return fl_fail(err, "%s: larger than the limit of %d MiB", path, FL_MAX_FILE_BYTES >> 20);
    out->size = (size_t)info.st_size;
    out->data = fl_arena_calloc(arena, out->size + 1, 1, err);
    if (!out->data)
        return false;
    FILE *file = fopen(path, "rb");
    if (!file)
        return fl_fail(err, "%s: %s", path, strerror(errno));
    const bool whole = fread(out->data, 1, out->size, file) == out->size;
    return (fclose(file) == 0 && whole) || fl_fail(err, "%s: cannot be read to its end", path);
}

bool fl_is_file(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

bool fl_is_folder(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISDIR(info.st_mode);
}

bool fl_same_file(const char *a, const char *b) {
    struct stat one, other;
    return stat(a, &one) == 0 && stat(b, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

bool fl_make_folder(const char *path, fl_error *err) {
    char part[PATH_MAX];
    const size_t length = strlen(path);
    if (length == 0 || length >= sizeof part)
        return fl_fail(err, "\"%s\" cannot name a folder", path);
    for (size_t end = 1; end <= length; end++) {
        if (end < length && path[end] != '/')
            continue;
        snprintf(part, sizeof part, "%.*s", (int)end, path);
        if (!fl_is_folder(part) && mkdir(part, 0777) != 0) {
            const int cause = errno;
            if (!fl_is_folder(part))
                return fl_fail_machine(err, "cannot make the folder %s: %s", part, strerror(cause));
        }
    }
    return true;
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

bool fl_folder_list(fl_arena *arena, const char *folder, fl_listing *out, fl_error *err) {
    *out = (fl_listing){0};
    DIR *dir = opendir(folder);
    if (!dir)
        return true;
    bool ok = true;
    for (const struct dirent *entry; ok && (entry = readdir(dir));) {
        if (entry->d_name[0] == '.')
            continue;
        ok = fl_listing_add(arena, out, fl_arena_text(arena, entry->d_name, err), err);
    }
    closedir(dir);
    if (ok && out->count)
        qsort((void *)out->names, (size_t)out->count, sizeof *out->names, by_bytes);
    return ok;
}

bool fl_listing_add(fl_arena *arena, fl_listing *list, const char *name, fl_error *err) {
    const char **slot = name ? FL_APPEND(arena, list->names, list->count, err) : NULL;
    if (slot)
        *slot = name;
    return slot != NULL;
}

static bool is_listed(fl_listing folders, const char *path) {
    for (int i = 0; i < folders.count; i++)
        if (fl_same_file(folders.names[i], path))
            return true;
    return false;
}

bool fl_folder_walk(fl_arena *arena, const char *folder, fl_listing *out, fl_error *err) {
    *out = (fl_listing){0};
    fl_listing folders = {0}, names;
    bool ok = fl_listing_add(arena, &folders, folder, err);
    for (int f = 0; ok && f < folders.count; f++) {
        const char *parent = folders.names[f];
        const char *slash = *fl_path_name(parent) ? "/" : "";
        ok = fl_folder_list(arena, parent, &names, err);
        for (int i = 0; ok && i < names.count; i++) {
            const char *path = fl_arena_printf(arena, err, "%s%s%s", parent, slash, names.names[i]);
            if (!path || !fl_is_folder(path))
                ok = fl_listing_add(arena, out, path, err);
            else if (!is_listed(folders, path))
                ok = fl_listing_add(arena, &folders, path, err);
        }
    }
    if (ok && out->count)
        qsort((void *)out->names, (size_t)out->count, sizeof *out->names, by_bytes);
    return ok;
}

const char *fl_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *fl_path_extension(const char *path) {
    const char *dot = strrchr(fl_path_name(path), '.');
    return dot ? dot : path + strlen(path);
}

char *fl_path_folder(fl_arena *arena, const char *path, fl_error *err) {
    const int length = (int)(fl_path_name(path) - path);
    if (length == 0)
        return fl_arena_text(arena, ".", err);
    return fl_arena_printf(arena, err, "%.*s", length > 1 ? length - 1 : 1, path);
}

void fl_path_straighten(char *path) {
    while ((path = strchr(path, '\\')))
        *path = '/';
}

char *fl_path_beside(fl_arena *arena, const char *file, const char *name, fl_error *err) {
    const int kept = name[0] == '/' ? 0 : (int)(fl_path_name(file) - file);
    char *path = fl_arena_printf(arena, err, "%.*s%s", kept, file, name);
    if (path)
        fl_path_straighten(path + kept);
    return path;
}

// Resolves the folders of a path but not its last name, which may be a link, or not exist.
static const char *anchored(fl_arena *arena, const char *path, fl_error *err) {
    char real[PATH_MAX];
    const bool whole = fl_is_folder(path);
    const char *folder = whole ? path : fl_path_folder(arena, path, err);
    if (!folder || !realpath(folder, real))
        return folder ? fl_path_name(path) : NULL;
    return fl_arena_printf(arena, err, "%s%s%s", real, real[1] ? "/" : "",
                           whole ? "" : fl_path_name(path));
}

char *fl_path_from(fl_arena *arena, const char *folder, const char *path, fl_error *err) {
    const char *from = anchored(arena, folder, err), *to = anchored(arena, path, err);
    if (!from || !to)
        return NULL;
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        shared = from[i] == '/' ? i + 1 : shared;
    char *way = fl_arena_text(arena, to + shared, err);
    for (const char *c = from + shared; shared && way && *c; c++)
        if (*c == '/')
            way = fl_arena_printf(arena, err, "../%s", way);
    return way;
}

bool fl_output_spares(const char *output, const char *input, fl_error *err) {
    return !fl_same_file(output, input) ||
           fl_fail(err, "%s is one of the inputs, and will not be overwritten", output);
}

static bool in_place(const fl_output *output) {
    return strcmp(output->path, output->temporary) == 0;
}

static void forget(fl_output *output) {
    fl_temporary_forget(output->temporary);
    output->temporary[0] = '\0';
}

bool fl_output_open(fl_output *output, const char *path, fl_error *err) {
    static atomic_uint serial;
    *output = (fl_output){0};
    if (fl_is_folder(path))
        return fl_fail(err, "cannot write %s: it is a folder", path);
    if (strlen(path) + 64 > PATH_MAX)
        return fl_fail(err, "cannot write %s: the name is too long", path);
    // Renaming over a symbolic link would replace the link, not the file that it names.
    if (!fl_is_file(path) || !realpath(path, output->path))
        snprintf(output->path, sizeof output->path, "%s", path);
    if (access(path, F_OK) == 0 && !fl_is_file(path))
        snprintf(output->temporary, sizeof output->temporary, "%s", path);
    else
        snprintf(output->temporary, sizeof output->temporary, "%.*s.footlight-%ld-%u.part",
                 (int)(fl_path_name(output->path) - output->path), output->path, (long)getpid(),
                 atomic_fetch_add(&serial, 1));
    if (!in_place(output))
        fl_temporary_remember(output->temporary);
    output->file = fopen(output->temporary, "wb");
    if (output->file)
        return true;
    forget(output);
    if (errno == ENOENT || errno == ENOTDIR)
        return fl_fail(err, "cannot write %s: its folder does not exist", path);
    return fl_fail_machine(err, "cannot write %s: %s", path, strerror(errno));
}

bool fl_output_commit(fl_output *output, fl_error *err) {
    const bool written = !ferror(output->file);
    const bool closed = fclose(output->file) == 0;
    output->file = NULL;
    if (written && closed && (in_place(output) || rename(output->temporary, output->path) == 0)) {
        forget(output);
        return true;
    }
    fl_fail_machine(err, "cannot write %s: %s", output->path, strerror(errno));
    fl_output_discard(output);
    return false;
}

void fl_output_discard(fl_output *output) {
    if (output->file)
        (void)fclose(output->file); // what it held is unwanted
    if (output->temporary[0] && !in_place(output))
        unlink(output->temporary);
    output->file = NULL;
    forget(output);
}

#include "bake/join.h"

#include <string.h>
#include <strings.h>

static int proof_files_of(const fl_docket *docket) {
    int count = 0;
    for (int i = 0; i < FL_COUNT(docket->proof.files); i++)
        count += docket->proof.files[i].size > 0;
    return count;
}

static bool check_kin(const fl_docket *own, const char *path, const fl_docket *other,
                      const char *other_path, fl_error *err) {
    if (strcmp(own->inputs, other->inputs) != 0)
        return fl_fail(err, "%s is of another film than %s: they were not made from the same files",
                       path, other_path);
    if (strcmp(own->settings, other->settings) != 0 ||
        strcasecmp(own->format, other->format) != 0 || own->frame_count != other->frame_count)
        return fl_fail(err, "%s is of another render than %s: it is %s, %s, and that is %s, %s",
                       path, other_path, own->format, own->settings, other->format,
                       other->settings);
    return own->total == other->total || fl_fail(err, "%s is one of %d shards, but %s is one of %d",
                                                 path, own->total, other_path, other->total);
}

static bool add_shard(fl_shard_set *set, const char *path, const char *first_path, fl_arena *arena,
                      fl_error *err) {
    fl_arena scratch = {0};
    fl_docket docket;
    int64_t sound_at;
    bool ok = fl_docket_read(path, &docket, &sound_at, &scratch, err) &&
              check_kin(&docket, path, &set->docket, first_path, err);
    fl_splice_part *part = ok ? &set->parts[docket.number - 1] : NULL;
    if (ok && part->path)
        ok = fl_fail(err, "shard %d/%d is given twice: as %s and as %s", docket.number,
                     docket.total, part->path, path);
    if (ok) {
        *part = (fl_splice_part){
            path, fl_shard_start(docket.frame_count, docket.number + 1, docket.total) -
                      fl_shard_start(docket.frame_count, docket.number, docket.total)};
        set->sounds_at[docket.number - 1] = sound_at;
    }
    if (ok && proof_files_of(&docket) > proof_files_of(&set->docket))
        ok = fl_docket_read(path, &set->docket, &sound_at, arena, err);
    fl_arena_free(&scratch);
    return ok;
}

static bool check_whole(const fl_shard_set *set, fl_error *err) {
    enum { MOST_NAMED = 20 };
    char list[16 * MOST_NAMED] = "";
    int missing = 0;
    for (int i = 0; i < set->docket.total; i++)
        if (!set->parts[i].path && ++missing <= MOST_NAMED)
            snprintf(list + strlen(list), 16, "%s%d", missing > 1 ? ", " : "", i + 1);
    return missing == 0 || fl_fail(err, "shard%s %s%s of %d %s missing", missing > 1 ? "s" : "",
                                   list, missing > MOST_NAMED ? " and more" : "", set->docket.total,
                                   missing > 1 ? "are" : "is");
}

bool fl_gather_shards(fl_listing paths, fl_shard_set *out, fl_arena *arena, fl_error *err) {
    int64_t sound_at;
    if (!fl_docket_read(paths.names[0], &out->docket, &sound_at, arena, err))
        return false;
    out->parts = FL_NEW(arena, fl_splice_part, out->docket.total, err);
    out->sounds_at = FL_NEW(arena, int64_t, out->docket.total, err);
    bool ok = out->parts && out->sounds_at;
    for (int i = 0; ok && i < paths.count; i++)
        ok = add_shard(out, paths.names[i], paths.names[0], arena, err);
    return ok && check_whole(out, err);
}

// Reads one parcel's sound after another.
struct reel {
    const fl_shard_set *set;
    int number; // of the shard in hand
    FILE *file;
    int64_t left; // of its samples
};

static void close_reel(struct reel *reel) {
    if (reel->file)
        (void)fclose(reel->file); // nothing was written to it
    reel->file = NULL;
}

static bool next_parcel(struct reel *reel) {
    fl_docket docket = reel->set->docket;
    close_reel(reel);
    if (reel->number == docket.total)
        return false;
    docket.number = ++reel->number;
    reel->left = fl_docket_samples(&docket);
    reel->file = fopen(reel->set->parts[reel->number - 1].path, "rb");
    return reel->file && fseeko(reel->file, reel->set->sounds_at[reel->number - 1], SEEK_SET) == 0;
}

static bool read_sound(void *context, fl_sample *out, int count, fl_error *err) {
    struct reel *reel = context;
    while (count > 0) {
        const int size = reel->left < count ? (int)reel->left : count;
        if (size == 0 ? !next_parcel(reel)
                      : fread(out, sizeof *out, (size_t)size, reel->file) != (size_t)size)
            return fl_fail(err, "cannot read the sound of %s",
                           reel->set->parts[reel->number - 1].path);
        reel->left -= size;
        out += size;
        count -= size;
    }
    return true;
}

bool fl_join_shards(const fl_shard_set *set, const char *path, const volatile sig_atomic_t *cancel,
                    fl_error *err) {
    const fl_docket *docket = &set->docket;
    if (strcasecmp(fl_path_extension(path), docket->format) != 0)
        return fl_fail(err, "%s: the shards' video is copied, so expected a name that ends in %s",
                       path, docket->format);
    struct reel reel = {.set = set};
    const fl_video_def film = {.path = path,
                               .rate = docket->rate,
                               .count = docket->frame_count,
                               .sound = {docket->heard ? read_sound : NULL, &reel},
                               .subtitles = docket->subtitles,
                               .subtitle_count = docket->subtitle_count};
    const bool ok = fl_splice(&film, set->parts, docket->total, cancel, err);
    close_reel(&reel);
    return ok;
}

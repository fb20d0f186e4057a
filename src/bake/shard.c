// A docket is a run of fields, each its length, a colon, its bytes and a newline. The file ends in
// the docket's length and a seal. One function both reads and writes, so the two cannot disagree.
#include "bake/shard.h"

#include "core/limits.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char seal[] = " footlight shard 1\n";
enum { DIGITS = 12, FOOTER = DIGITS + sizeof seal - 1 };

struct exchange {
    FILE *out;     // when writing
    fl_bytes rest; // when reading
    bool broken;
    fl_arena *arena;
    fl_error *err;
};

// What is read lies in the docket's own bytes, with a NUL for its newline.
static void exchange_bytes(struct exchange *it, fl_bytes *bytes) {
    if (it->out) {
        fprintf(it->out, "%zu:", bytes->size);
        it->broken =
            it->broken || (bytes->size && fwrite(bytes->data, bytes->size, 1, it->out) != 1);
        fputc('\n', it->out);
        return;
    }
    char *colon;
    const size_t size = strtoul(it->rest.data, &colon, 10);
    const size_t left = it->rest.size - (size_t)(colon - it->rest.data);
    it->broken = it->broken || *colon != ':' || left < 2 || size > left - 2;
    *bytes = (fl_bytes){0};
    if (it->broken)
        return;
    colon[1 + size] = '\0';
    *bytes = (fl_bytes){size ? colon + 1 : NULL, size};
    it->rest = (fl_bytes){colon + size + 2, left - size - 2};
}

static void exchange_text(struct exchange *it, const char **text) {
    fl_bytes bytes = {(char *)*text, *text ? strlen(*text) : 0};
    exchange_bytes(it, &bytes);
    if (!it->out)
        *text = bytes.data ? bytes.data : "";
}

static void exchange_number(struct exchange *it, double *number, double low, double high) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.17g", *number);
    const char *text = digits;
    exchange_text(it, &text);
    if (it->out)
        return;
    const double value = strtod(text, NULL);
    it->broken = it->broken || !(value >= low && value <= high);
    *number = it->broken ? low : value;
}

static void exchange_whole(struct exchange *it, int *whole, int low, int high) {
    double number = *whole;
    exchange_number(it, &number, low, high);
    *whole = (int)number;
}

static void exchange_docket(struct exchange *it, fl_docket *docket) {
    exchange_whole(it, &docket->frame_count, 1, FL_MAX_SECONDS * FL_MAX_FPS);
    exchange_whole(it, &docket->total, 1, docket->frame_count);
    exchange_whole(it, &docket->number, 1, docket->total);
    exchange_text(it, &docket->inputs);
    exchange_text(it, &docket->settings);
    exchange_text(it, &docket->format);
    exchange_whole(it, &docket->rate.num, 1, INT_MAX);
    exchange_whole(it, &docket->rate.den, 1, INT_MAX);
    exchange_whole(it, &docket->heard, 0, 1);
    exchange_whole(it, &docket->subtitle_count, 0, (int)it->rest.size);
    if (!it->out)
        docket->subtitles = FL_NEW(it->arena, fl_subtitle, docket->subtitle_count, it->err);
    for (int i = 0; docket->subtitles && i < docket->subtitle_count; i++) {
        exchange_number(it, &docket->subtitles[i].from, 0, FL_MAX_NUMBER);
        exchange_number(it, &docket->subtitles[i].to, 0, FL_MAX_NUMBER);
        exchange_text(it, &docket->subtitles[i].text);
    }
    for (int i = 0; i < FL_COUNT(docket->proof.files); i++)
        exchange_bytes(it, &docket->proof.files[i]);
    exchange_text(it, &docket->verdict);
    exchange_whole(it, &docket->fails_strictly, 0, 1);
}

bool fl_docket_write(fl_docket docket, FILE *parcel, fl_error *err) {
    struct exchange it = {.out = parcel};
    const off_t start = ftello(parcel);
    exchange_docket(&it, &docket);
    fprintf(parcel, "%0*lld%s", DIGITS, (long long)(ftello(parcel) - start), seal);
    return (!it.broken && fflush(parcel) == 0 && !ferror(parcel)) ||
           fl_fail_machine(err, "cannot write a temporary file: %s", strerror(errno));
}

int64_t fl_docket_samples(const fl_docket *docket) {
    int64_t ends[2];
    for (int i = 0; i < 2; i++)
        ends[i] = fl_sample_at(fl_frame_time(
            docket->rate, fl_shard_start(docket->frame_count, docket->number + i, docket->total)));
    return docket->heard ? ends[1] - ends[0] : 0;
}

// Finds the docket's bytes, and where they begin.
static bool unseal(FILE *file, struct exchange *it, int64_t *start) {
    char footer[FOOTER + 1] = "";
    if (fseeko(file, -FOOTER, SEEK_END) != 0 || fread(footer, FOOTER, 1, file) != 1 ||
        strcmp(footer + DIGITS, seal) != 0)
        return false;
    const long long size = strtoll(footer, NULL, 10);
    if (size < 1 || size > INT_MAX || fseeko(file, -FOOTER - size, SEEK_END) != 0)
        return false;
    *start = ftello(file);
    it->rest = (fl_bytes){FL_NEW(it->arena, char, size + 1, it->err), (size_t)size};
    return it->rest.data && fread(it->rest.data, it->rest.size, 1, file) == 1;
}

bool fl_docket_read(const char *path, fl_docket *out, int64_t *sound_at, fl_arena *arena,
                    fl_error *err) {
    *out = (fl_docket){0};
    FILE *file = fl_is_file(path) ? fopen(path, "rb") : NULL;
    if (!file)
        return fl_fail(err, "cannot read %s", path);
    struct exchange it = {.arena = arena, .err = err};
    const bool sealed = unseal(file, &it, sound_at);
    (void)fclose(file); // nothing was written to it
    if (!sealed)
        return fl_fail(err,
                       "%s is not a shard, or was cut short or rewritten; expected an .mp4, .webm "
                       "or .mov from `render --shard`",
                       path);
    exchange_docket(&it, out);
    it.broken = it.broken || fl_frame_time(out->rate, out->frame_count) > 2 * FL_MAX_SECONDS;
    if (!it.broken)
        *sound_at -= fl_docket_samples(out) * (int64_t)sizeof(fl_sample);
    return err->status == FL_OK &&
           ((!it.broken && *sound_at > 0) || fl_fail(err, "%s is damaged; render it again", path));
}

#include "media/digest.h"

#include <libavutil/base64.h>
#include <libavutil/mem.h>
#include <libavutil/sha.h>
#include <stdio.h>

static void conclude(struct AVSHA *sha, char out[65]) {
    uint8_t digest[32];
    av_sha_final(sha, digest);
    av_free(sha);
    for (size_t i = 0; i < sizeof digest; i++)
        snprintf(out + 2 * i, 3, "%02x", digest[i]);
}

void fl_sha256_hex(const void *data, size_t size, char out[65]) {
    out[0] = '\0';
    struct AVSHA *sha = av_sha_alloc();
    if (!sha)
        return;
    av_sha_init(sha, 256);
    if (size)
        av_sha_update(sha, data, size);
    conclude(sha, out);
}

bool fl_sha256_file(const char *path, char out[65], fl_error *err) {
    struct AVSHA *sha = av_sha_alloc();
    if (!sha)
        return fl_fail_memory(err);
    av_sha_init(sha, 256);
    FILE *file = fopen(path, "rb");
    uint8_t block[1 << 14];
    for (size_t count; file && (count = fread(block, 1, sizeof block, file)) > 0;)
        av_sha_update(sha, block, count);
    conclude(sha, out);
    const bool whole = file && !ferror(file);
    return (file && fclose(file) == 0 && whole) || fl_fail(err, "cannot read %s", path);
}

void fl_put_base64(FILE *file, const void *data, size_t size) {
    enum { PIECE = 3 * 1024 };
    char text[AV_BASE64_SIZE(PIECE)];
    for (size_t at = 0; at < size; at += PIECE)
        if (av_base64_encode(text, sizeof text, (const uint8_t *)data + at,
                             size - at < PIECE ? (int)(size - at) : PIECE))
            fputs(text, file);
}

#include "media/digest.h"

#include <libavutil/base64.h>
#include <libavutil/mem.h>
#include <libavutil/sha.h>
#include <stdio.h>

void fl_sha256_hex(const void *data, size_t size, char out[65]) {
    out[0] = '\0';
    struct AVSHA *sha = av_sha_alloc();
    if (!sha)
        return;
    uint8_t digest[32];
    av_sha_init(sha, 256);
    if (size)
        av_sha_update(sha, data, size);
    av_sha_final(sha, digest);
    av_free(sha);
    for (size_t i = 0; i < sizeof digest; i++)
        snprintf(out + 2 * i, 3, "%02x", digest[i]);
}

void fl_put_base64(FILE *file, const void *data, size_t size) {
    enum { PIECE = 3 * 1024 };
    char text[AV_BASE64_SIZE(PIECE)];
    for (size_t at = 0; at < size; at += PIECE)
        if (av_base64_encode(text, sizeof text, (const uint8_t *)data + at,
                             size - at < PIECE ? (int)(size - at) : PIECE))
            fputs(text, file);
}

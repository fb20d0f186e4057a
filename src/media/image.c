// Recognises image files and checks their size before any decoder sees them.
#include "media/image.h"

#include "core/limits.h"
#include "media/codecs.h"

#include <string.h>

enum { HEADER_BYTES = 32 }; // enough for the size of a PNG or a WebP

typedef struct header {
    fl_image_kind kind;
    uint32_t width, height;
} header;

static uint32_t big_endian(const uint8_t *bytes, int count) {
    uint32_t value = 0;
    for (int i = 0; i < count; i++)
        value = value << 8 | bytes[i];
    return value;
}

static uint32_t little_endian(const uint8_t *bytes, int count) {
    uint32_t value = 0;
    for (int i = count - 1; i >= 0; i--)
        value = value << 8 | bytes[i];
    return value;
}

static header webp_header(const uint8_t *bytes) {
    if (bytes[15] == 'X')
        return (header){FL_IMAGE_WEBP, little_endian(bytes + 24, 3) + 1,
                        little_endian(bytes + 27, 3) + 1};
    if (bytes[15] == 'L') {
        const uint32_t bits = little_endian(bytes + 21, 4);
        return (header){FL_IMAGE_WEBP, (bits & 0x3fff) + 1, (bits >> 14 & 0x3fff) + 1};
    }
    return (header){FL_IMAGE_WEBP, little_endian(bytes + 26, 2) & 0x3fff,
                    little_endian(bytes + 28, 2) & 0x3fff};
}

// Walks the segments to the start of the frame. The size is 0 if there is none.
static header jpeg_header(const uint8_t *bytes, size_t size) {
    for (size_t at = 2; at + 9 <= size && bytes[at] == 0xff;) {
        const int marker = bytes[at + 1];
        if ((marker & 0xf0) == 0xc0 && marker != 0xc4 && marker != 0xc8 && marker != 0xcc)
            return (header){FL_IMAGE_JPEG, big_endian(bytes + at + 7, 2),
                            big_endian(bytes + at + 5, 2)};
        at += marker == 0xff ? 1 : 2 + big_endian(bytes + at + 2, 2);
    }
    return (header){FL_IMAGE_JPEG, 0, 0};
}

static bool read_header(const char *path, fl_bytes file, header *out, fl_error *err) {
    uint8_t start[HEADER_BYTES] = {0};
    memcpy(start, file.data, file.size < sizeof start ? file.size : sizeof start);
    if (memcmp(start, "\x89PNG\r\n\x1a\n", 8) == 0)
        *out = (header){FL_IMAGE_PNG, big_endian(start + 16, 4), big_endian(start + 20, 4)};
    else if (memcmp(start, "RIFF", 4) == 0 && memcmp(start + 8, "WEBPVP8", 7) == 0)
        *out = webp_header(start);
    else if (memcmp(start, "\xff\xd8\xff", 3) == 0)
        *out = jpeg_header((const uint8_t *)file.data, file.size);
    else if (memcmp(start, "version https://git-lfs", 23) == 0)
        return fl_fail(err, "%s: a Git LFS pointer, not an image; run `git lfs pull`", path);
    else
        return fl_fail(err, "%s: expected a PNG, JPEG or WebP image", path);
    if (out->width == 0 || out->height == 0)
        return fl_fail(err, "%s: damaged image: it has no size", path);
    if (out->width > FL_MAX_IMAGE_SIDE || out->height > FL_MAX_IMAGE_SIDE)
        return fl_fail(err, "%s: %ux%u pixels is over the limit of %d a side", path, out->width,
                       out->height, FL_MAX_IMAGE_SIDE);
    return true;
}

static bool decode(fl_arena *arena, const char *path, fl_bytes file, fl_image *out, fl_error *err) {
    header head;
    if (!read_header(path, file, &head, err))
        return false;
    fl_image image = {(int)head.width, (int)head.height, NULL, FL_FILTER_LINEAR};
    image.pixels = fl_arena_large(arena, (size_t)head.width * head.height, sizeof(uint32_t), err);
    if (!image.pixels)
        return false;
    if (head.kind == FL_IMAGE_PNG ? fl_png_decode(file, &image, err)
                                  : fl_photo_decode(file, head.kind, &image, err)) {
        *out = image;
        return true;
    }
    fl_error_prefix(err, "%s", path);
    return false;
}

bool fl_image_read(fl_arena *arena, const char *path, fl_image *out, fl_error *err) {
    fl_arena scratch = {0};
    fl_bytes file;
    const bool ok = fl_file_read(&scratch, path, &file, err) && decode(arena, path, file, out, err);
    fl_arena_free(&scratch);
    return ok;
}

// False, with nothing reported, when the start of the file is not enough.
static bool peek_header(const char *path, header *out) {
    char start[HEADER_BYTES];
    FILE *file = fl_is_file(path) ? fopen(path, "rb") : NULL;
    if (!file)
        return false;
    const fl_bytes bytes = {start, fread(start, 1, sizeof start, file)};
    fl_error ignored = {0};
    return fclose(file) == 0 && read_header(path, bytes, out, &ignored);
}

bool fl_image_size(const char *path, int *width, int *height, fl_error *err) {
    fl_arena scratch = {0};
    fl_bytes file;
    header head;
    const bool ok = peek_header(path, &head) || (fl_file_read(&scratch, path, &file, err) &&
                                                 read_header(path, file, &head, err));
    fl_arena_free(&scratch);
    if (ok) {
        *width = (int)head.width;
        *height = (int)head.height;
    }
    return ok;
}

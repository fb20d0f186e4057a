#include "small_png.h"

#include "core/file.h"
#include "media/image.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

// Paint repeats a few exact colours, which deflate finds and PNG's row filters would hide. Without
// them a film's art is a third smaller than fl_image_write_png makes it.
static void write_rows(png_structp png, png_infop info, const fl_image *image, uint8_t *row) {
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, 8,
                 PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(png, 8);
    png_write_info(png, info);
    for (int y = 0; y < image->height; y++) {
        uint8_t *out = row;
        for (int x = 0; x < image->width; x++) {
            const uint32_t pixel = fl_pixel_straighten(image->pixels[y * image->width + x]);
            *out++ = (uint8_t)(pixel >> 16);
            *out++ = (uint8_t)(pixel >> 8);
            *out++ = (uint8_t)pixel;
            *out++ = (uint8_t)(pixel >> 24);
        }
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
}

static void on_error(png_structp png, png_const_charp message) {
    (void)message;
    png_longjmp(png, 1);
}

static bool try_writing(png_structp png, png_infop info, const fl_image *image, uint8_t *row) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    write_rows(png, info, image, row);
    return true;
}

bool art_small_png_write(const fl_image *premultiplied, const char *path, fl_error *err) {
    fl_output output;
    if (!fl_output_open(&output, path, err))
        return false;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, NULL);
    png_infop info = png_create_info_struct(png);
    uint8_t *row = malloc((size_t)premultiplied->width * 4);
    png_init_io(png, output.file);
    bool ok = (info && row) || fl_fail_memory(err);
    if (ok && !try_writing(png, info, premultiplied, row))
        ok = fl_fail_machine(err, "cannot write %s: %s", path, strerror(errno));
    png_destroy_write_struct(&png, &info);
    free(row);
    ok = ok && fl_output_commit(&output, err);
    fl_output_discard(&output);
    return ok;
}

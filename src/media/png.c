// PNG through libpng, which reports failure by longjmp.
#include "media/codecs.h"
#include "media/image.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

static void on_read_error(png_structp png, png_const_charp message) {
    fl_error_set(png_get_error_ptr(png), FL_BAD_INPUT, "damaged PNG: %s", message);
    png_longjmp(png, 1);
}

static void on_write_error(png_structp png, png_const_charp message) {
    (void)message; // errno says more
    png_longjmp(png, 1);
}

// Warnings concern colour profiles and other chunks that are ignored anyway.
static void on_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static void read_bytes(png_structp png, png_bytep out, size_t size) {
    fl_bytes *rest = png_get_io_ptr(png);
    if (size > rest->size)
        png_error(png, "the file is cut short");
    memcpy(out, rest->data, size);
    rest->data += size;
    rest->size -= size;
}

static void read_pixels(png_structp png, png_infop info, fl_image *image) {
    png_read_info(png, info);
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    png_set_bgr(png);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
#else
    png_set_swap_alpha(png);
    png_set_add_alpha(png, 255, PNG_FILLER_BEFORE);
#endif
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    if (png_get_rowbytes(png, info) != (size_t)image->width * 4 ||
        png_get_image_height(png, info) != (png_uint_32)image->height)
        png_error(png, "its header is not the first chunk");
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < image->height; y++)
            png_read_row(png, (png_bytep)(image->pixels + y * image->width), NULL);
}

static bool try_reading(png_structp png, png_infop info, fl_image *image) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    read_pixels(png, info, image);
    return true;
}

bool fl_png_decode(fl_bytes file, fl_image *image, fl_error *err) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, err, on_read_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &file, read_bytes);
    const bool ok = info ? try_reading(png, info, image) : fl_fail_memory(err);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}

static bool is_opaque(const fl_image *image) {
    for (int i = 0; i < image->width * image->height; i++)
        if (image->pixels[i] >> 24 != 255)
            return false;
    return true;
}

static void write_pixels(png_structp png, png_infop info, const fl_image *image, bool small,
                         uint8_t *row) {
    const bool opaque = !small && is_opaque(image);
    png_set_IHDR(png, info, (png_uint_32)image->width, (png_uint_32)image->height, 8,
                 opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    // A film may be thousands of these, so speed counts for more than the last bytes. Painted art
    // repeats a few exact colours, which deflate finds and row filters would hide.
    png_set_compression_level(png, small ? 8 : 3);
    png_set_filter(png, PNG_FILTER_TYPE_BASE,
                   small ? PNG_FILTER_NONE : PNG_FILTER_SUB | PNG_FILTER_UP);
    png_write_info(png, info);
    for (int y = 0; y < image->height; y++) {
        uint8_t *out = row;
        for (int x = 0; x < image->width; x++, out += opaque ? 3 : 4) {
            const uint32_t stored = image->pixels[y * image->width + x];
            const uint32_t pixel = opaque ? stored : fl_pixel_straighten(stored);
            out[0] = (uint8_t)(pixel >> 16);
            out[1] = (uint8_t)(pixel >> 8);
            out[2] = (uint8_t)pixel;
            out[3] = (uint8_t)(pixel >> 24);
        }
        png_write_row(png, row);
    }
    png_write_end(png, NULL);
}

static bool try_writing(png_structp png, png_infop info, const fl_image *image, bool small,
                        uint8_t *row) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    write_pixels(png, info, image, small, row);
    return true;
}

static bool put(const fl_image *premultiplied, bool small, FILE *file, const char *name,
                fl_error *err) {
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_write_error, on_warning);
    png_infop info = png_create_info_struct(png);
    uint8_t *row = malloc((size_t)premultiplied->width * 4);
    png_init_io(png, file);
    bool ok = (info && row) || fl_fail_memory(err);
    if (ok && !try_writing(png, info, premultiplied, small, row))
        ok = fl_fail_machine(err, "cannot write %s: %s", name, strerror(errno));
    png_destroy_write_struct(&png, &info);
    free(row);
    return ok;
}

static bool save(const fl_image *premultiplied, bool small, const char *path, fl_error *err) {
    fl_output output;
    const bool ok = fl_output_open(&output, path, err) &&
                    put(premultiplied, small, output.file, path, err) &&
                    fl_output_commit(&output, err);
    fl_output_discard(&output);
    return ok;
}

bool fl_image_put_png(const fl_image *premultiplied, FILE *file, const char *name, fl_error *err) {
    return put(premultiplied, false, file, name, err);
}

bool fl_image_write_png(const fl_image *premultiplied, const char *path, fl_error *err) {
    return save(premultiplied, false, path, err);
}

bool fl_image_write_art(const fl_image *premultiplied, const char *path, fl_error *err) {
    return save(premultiplied, true, path, err);
}

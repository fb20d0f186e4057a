#include "core/limits.h"
#include "media/digest.h"
#include "media/image.h"
#include "support/pictures.h"

#include <libavcodec/avcodec.h>
#include <png.h>

enum { SIDE = 9 };

static const char *write_bytes(const char *name, const void *bytes, size_t size) {
    FILE *file = fopen(scratch(name), "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "cannot write %s",
            name);
    return scratch(name);
}

// A PNG whose every row is `row`, with a gamma that the reader must ignore.
static const char *write_png(int type, int depth, int interlace, const uint8_t *row) {
    const char *path = scratch("kind.png");
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    require(file && info, "cannot write %s", path);
    png_init_io(png, file);
    png_set_IHDR(png, info, SIDE, SIDE, depth, type, interlace, 0, 0);
    png_set_gAMA(png, info, 1);
    if (type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, (png_color[]){{0, 0, 0}, {0x10, 0x20, 0x30}}, 2);
        png_set_tRNS(png, info, (png_byte[]){255, 0x40}, 2, NULL);
    }
    png_write_info(png, info);
    for (int rows = SIDE * png_set_interlace_handling(png); rows > 0; rows--)
        png_write_row(png, row);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    assert_int_equal(fclose(file), 0);
    return path;
}

static void assert_flat(const char *path, int side, uint32_t pixel, int tolerance) {
    const fl_image image = load_image(path);
    fl_error err = {0};
    int width = 0, height = 0;
    assert_done(fl_image_size(path, &width, &height, &err), err);
    assert_true(width == side && height == side && image.width == side && image.height == side);
    for (int i = 0; i < side * side; i++)
        assert_pixel(image.pixels[i], pixel, tolerance);
}

static void assert_unreadable(const char *path, const char *reason) {
    fl_error err = {0};
    fl_image image;
    assert_false(fl_image_read(test_arena(), path, &image, &err));
    assert_int_equal(err.status, FL_BAD_INPUT);
    assert_contains(err.message, path);
    assert_contains(err.message, reason);
}

TEST(every_kind_of_png_reads_as_stored) {
    static const struct {
        int type, depth, period;
        uint8_t bytes[8];
        uint32_t pixel;
    } kinds[] = {
        {PNG_COLOR_TYPE_GRAY, 2, 1, {0x55}, 0xff555555},
        {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 2, {0xc0, 0x40}, 0x40c0c0c0},
        {PNG_COLOR_TYPE_PALETTE, 1, 1, {0xff}, 0x40102030},
        {PNG_COLOR_TYPE_RGB, 8, 3, {1, 2, 3}, 0xff010203},
        {PNG_COLOR_TYPE_RGBA, 16, 8, {0x80, 0x80, 2, 2, 3, 3, 4, 4}, 0x04800203},
    };
    for (int i = 0; i < FL_COUNT(kinds); i++)
        for (int interlace = 0; interlace < 2; interlace++) {
            uint8_t row[8 * SIDE];
            for (int at = 0; at < FL_COUNT(row); at++)
                row[at] = kinds[i].bytes[at % kinds[i].period];
            assert_flat(write_png(kinds[i].type, kinds[i].depth, interlace, row), SIDE,
                        kinds[i].pixel, 0);
        }
}

static const char *write_jpeg(const char *name, const uint8_t ycbcr[3]) {
    AVCodecContext *encoder = avcodec_alloc_context3(avcodec_find_encoder(AV_CODEC_ID_MJPEG));
    AVFrame *frame = av_frame_alloc();
    AVPacket *packet = av_packet_alloc();
    require(encoder && frame && packet, "out of memory");
    encoder->width = encoder->height = frame->width = frame->height = SIDE;
    frame->format = encoder->pix_fmt = AV_PIX_FMT_YUVJ444P;
    encoder->time_base = (AVRational){1, 1};
    require(avcodec_open2(encoder, NULL, NULL) >= 0 && av_frame_get_buffer(frame, 0) >= 0,
            "cannot encode JPEG");
    for (int plane = 0; plane < 3; plane++)
        memset(frame->data[plane], ycbcr[plane], (size_t)frame->linesize[plane] * SIDE);
    require(avcodec_send_frame(encoder, frame) >= 0 && avcodec_receive_packet(encoder, packet) >= 0,
            "cannot encode JPEG");
    const char *path = write_bytes(name, packet->data, (size_t)packet->size);
    av_packet_free(&packet);
    av_frame_free(&frame);
    avcodec_free_context(&encoder);
    return path;
}

TEST(jpeg_and_webp_are_known_by_content_not_by_name) {
    assert_flat(write_jpeg("jpeg.png", (uint8_t[]){124, 86, 182}), SIDE, 0xffc86432, 2);
    static const char lossless[] =
        "\x52\x49\x46\x46\x1e\x00\x00\x00\x57\x45\x42\x50\x56\x50\x38\x4c\x11\x00\x00\x00"
        "\x2f\x03\xc0\x00\x10\x07\x50\xb2\x22\x57\xa6\x80\x81\x88\xe8\x7f\x00\x00";
    static const char lossy[] =
        "\x52\x49\x46\x46\x3e\x00\x00\x00\x57\x45\x42\x50\x56\x50\x38\x20\x32\x00\x00\x00"
        "\x10\x02\x00\x9d\x01\x2a\x04\x00\x04\x00\x00\x80\x08\x25\xa0\x02\x74\xba\x01\xf8"
        "\x01\xfa\x00\x03\xc8\x00\xfe\xe4\x01\x7f\xfa\xac\x43\xe4\x60\x87\xfd\x65\x17\xff"
        "\x7b\xa5\x7a\x43\x54\x5f\xf7\xb2\x40\x00";
    assert_flat(write_bytes("lossless.png", lossless, sizeof lossless - 1), 4, 0x80c86432, 0);
    assert_flat(write_bytes("lossy.jpg", lossy, sizeof lossy - 1), 4, 0xffc86432, 4);
}

TEST(a_written_png_has_straight_alpha_or_none) {
    const uint32_t pixels[][2] = {
        {0xff123456, 0xff123456}, {0x80804000, 0x80ff8000}, {0x00402000, 0x40ff8000}};
    for (int i = 0; i < FL_COUNT(pixels); i++) {
        fl_error err = {0};
        const char *path = scratch("written.png");
        assert_done(fl_image_write_png(flat_image(SIDE, SIDE, pixels[i][0]), path, &err), err);
        assert_flat(path, SIDE, pixels[i][1], 0);
        assert_int_equal(read_file(path).data[25], i ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB);
    }
}

TEST(a_file_cut_at_any_byte_is_an_error_or_the_whole_image) {
    const uint8_t row[3 * SIDE] = {0};
    const fl_bytes files[] = {read_file(write_png(PNG_COLOR_TYPE_RGB, 8, 0, row)),
                              read_file(write_jpeg("whole.jpg", (uint8_t[]){90, 90, 90}))};
    for (int i = 0; i < FL_COUNT(files); i++)
        for (size_t size = 0; size < files[i].size; size++) {
            fl_error err = {0};
            fl_image image;
            if (fl_image_read(test_arena(), write_bytes("cut", files[i].data, size), &image, &err))
                assert_true(image.width == SIDE && size > files[i].size / 2);
            else
                assert_int_equal(err.status, FL_BAD_INPUT);
        }
}

TEST(what_is_not_a_usable_image_is_refused_by_name) {
    assert_unreadable(scratch("absent.png"), "No such file");
    assert_unreadable(write_scratch("words.png", "hello"), "expected a PNG, JPEG or WebP");
    assert_unreadable(write_scratch("lfs.png", "version https://git-lfs.github.com/spec/v1\n"),
                      "git lfs pull");
    const fl_bytes file = read_file(write_png(PNG_COLOR_TYPE_GRAY, 8, 0, (uint8_t[SIDE]){0}));
    png_save_uint_32((png_bytep)file.data + 16, FL_MAX_IMAGE_SIDE + 1);
    assert_unreadable(write_bytes("vast.png", file.data, file.size), "over the limit");
}

TEST(premultiplied_pixels_are_told_from_straight_ones) {
    fl_image *disc = soft_disc(64);
    assert_true(fl_image_looks_premultiplied(disc));
    for (int i = 0; i < 64 * 64; i++)
        disc->pixels[i] = fl_pixel_straighten(disc->pixels[i]);
    assert_false(fl_image_looks_premultiplied(disc));
    fl_image_premultiply(disc);
    assert_memory_equal(disc->pixels, soft_disc(64)->pixels, sizeof(uint32_t[64][64]));
}

TEST(pixels_that_do_not_tell_are_taken_as_straight) {
    assert_false(fl_image_looks_premultiplied(flat_image(8, 8, 0xff808080)));
    assert_false(fl_image_looks_premultiplied(flat_image(8, 8, 0x80404040)));
    fl_image *shadow = soft_disc(64);
    for (int i = 0; i < 64 * 64; i++)
        shadow->pixels[i] &= 0xff000000;
    assert_false(fl_image_looks_premultiplied(shadow));
}

TEST(sha256_gives_the_standard_digests) {
    char hex[65];
    fl_sha256_hex("abc", 3, hex);
    assert_string_equal(hex, "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    fl_sha256_hex(NULL, 0, hex);
    assert_string_equal(hex, "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_png_reads_as_stored),
        cmocka_unit_test(jpeg_and_webp_are_known_by_content_not_by_name),
        cmocka_unit_test(a_written_png_has_straight_alpha_or_none),
        cmocka_unit_test(a_file_cut_at_any_byte_is_an_error_or_the_whole_image),
        cmocka_unit_test(what_is_not_a_usable_image_is_refused_by_name),
        cmocka_unit_test(premultiplied_pixels_are_told_from_straight_ones),
        cmocka_unit_test(pixels_that_do_not_tell_are_taken_as_straight),
        cmocka_unit_test(sha256_gives_the_standard_digests),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

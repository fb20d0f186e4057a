#include "paint/kernels.h"
#include "support/pictures.h"

enum { ROW = 1504, SPANS = 12 };

static int below(fl_random *random, int limit) {
    return (int)(fl_random_bits(random) % (uint64_t)limit);
}

static void fill_with_noise(fl_random *random, uint32_t *pixels, int count) {
    for (int i = 0; i < count; i++)
        pixels[i] = (uint32_t)fl_random_bits(random);
}

static fl_shader random_shader(fl_random *random, const fl_texture *texture) {
    fl_shader shader = {.texture = texture, .blend = (fl_blend)below(random, 4)};
    const bool plain = below(random, 3) == 0, has_dark = below(random, 2);
    for (int c = 0; c < 4; c++) {
        shader.light[c] = (int16_t)(plain ? 256 : below(random, 257));
        shader.dark[c] = (int16_t)(has_dark && c < 3 ? below(random, 257) : 0);
    }
    return shader;
}

// Mostly near the texture, but sometimes anywhere at all.
static uint32_t random_texels(fl_random *random, double low, double high) {
    if (below(random, 10) == 0)
        return (uint32_t)fl_random_bits(random);
    return (uint32_t)(int32_t)(fl_random_range(random, low, high) * 65536);
}

static fl_span random_span(fl_random *random) {
    const int count = 1 + below(random, below(random, 8) ? 30 : ROW - 20);
    return (fl_span){
        below(random, ROW - 8 - count), count,
        random_texels(random, -4, 44),  random_texels(random, -4, 44),
        random_texels(random, -2, 2),   below(random, 3) ? random_texels(random, -2, 2) : 0};
}

// The texels are raw noise, so colour exceeds alpha as it may in a premultiplied page.
TEST(the_shading_twins_give_the_same_bytes) {
    if (!fl_kernels_avx2())
        skip();
    fl_error err = {0};
    fl_textures *textures = fl_textures_new(&err);
    assert_done(textures, err);
    for (unsigned seed = 1; seed <= 600; seed++) {
        fl_random random = {seed};
        fl_image *image = flat_image(1 + below(&random, 40), 1 + below(&random, 40), 0);
        image->filter = below(&random, 4) ? FL_FILTER_LINEAR : FL_FILTER_NEAREST;
        fill_with_noise(&random, image->pixels, image->width * image->height);
        const fl_shader shader = random_shader(&random, fl_textures_get(textures, image, 0, &err));
        fl_span spans[SPANS];
        for (int i = 0; i < SPANS; i++)
            spans[i] = random_span(&random);
        uint32_t scalar[ROW], vector[ROW];
        fill_with_noise(&random, scalar, ROW);
        memcpy(vector, scalar, sizeof vector);
        fl_kernels_scalar()->shade(&shader, spans, SPANS, scalar);
        fl_kernels_avx2()->shade(&shader, spans, SPANS, vector);
        for (int x = 0; x < ROW; x++)
            require(scalar[x] == vector[x], "seed %u, pixel %d: %08x and %08x", seed, x, scalar[x],
                    vector[x]);
    }
    fl_textures_free(textures);
}

typedef struct planes {
    uint8_t y[2][ROW], cb[ROW / 2], cr[ROW / 2];
} planes;

static planes convert(const fl_kernels *kernels, const uint32_t *upper, const uint32_t *lower) {
    planes out;
    kernels->convert(&(fl_row_pair){{upper, lower}, {out.y[0], out.y[1]}, out.cb, out.cr}, ROW);
    return out;
}

TEST(the_conversion_twins_give_the_same_bytes) {
    if (!fl_kernels_avx2())
        skip();
    for (unsigned seed = 1; seed <= 50; seed++) {
        uint32_t pixels[2 * ROW];
        fill_with_noise(&(fl_random){seed}, pixels, 2 * ROW);
        const planes scalar = convert(fl_kernels_scalar(), pixels, pixels + ROW);
        const planes vector = convert(fl_kernels_avx2(), pixels, pixels + ROW);
        require(memcmp(&scalar, &vector, sizeof scalar) == 0, "seed %u differs", seed);
    }
}

TEST(conversion_is_bt709_in_limited_range) {
    fl_random random = {1};
    uint32_t row[ROW] = {0, 0, 0xffffffff, 0xffffffff, 0xff0000ff, 0xff0000ff};
    for (int x = 6; x < ROW; x += 2)
        row[x] = row[x + 1] = (uint32_t)fl_random_bits(&random);
    const planes out = convert(fl_kernels_best(), row, row);
    for (int x = 0; x < ROW; x++) {
        const double r = (row[x] >> 16 & 255) / 255.0, b = (row[x] & 255) / 255.0;
        const double y = 0.2126 * r + 0.7152 * (row[x] >> 8 & 255) / 255 + 0.0722 * b;
        assert_near(out.y[1][x], 16 + 219 * y, 0.52);
        assert_near(out.cb[x >> 1], 128 + 224 * (b - y) / 1.8556, 0.52);
        assert_near(out.cr[x >> 1], 128 + 224 * (r - y) / 1.5748, 0.52);
    }
}

TEST(the_environment_can_force_the_scalar_kernels) {
    setenv("FOOTLIGHT_SCALAR", "1", 1);
    assert_ptr_equal(fl_kernels_best(), fl_kernels_scalar());
    unsetenv("FOOTLIGHT_SCALAR");
    assert_ptr_equal(fl_kernels_best(),
                     fl_kernels_avx2() ? fl_kernels_avx2() : fl_kernels_scalar());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shading_twins_give_the_same_bytes),
        cmocka_unit_test(the_conversion_twins_give_the_same_bytes),
        cmocka_unit_test(conversion_is_bt709_in_limited_range),
        cmocka_unit_test(the_environment_can_force_the_scalar_kernels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

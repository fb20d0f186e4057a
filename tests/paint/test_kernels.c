#include "paint/kernels.h"
#include "support/pictures.h"

enum { ROW = 1504, ROWS = 19, PATCHES = 6, TOP = 64 };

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

static fl_plane random_plane(fl_random *random, fl_rect bounds) {
    fl_plane plane = {0, random_texels(random, -2.2, 2.2), random_texels(random, -2.2, 2.2)};
    plane.base = random_texels(random, -4, 44) - fl_plane_at(&plane, bounds.left, bounds.top);
    return plane;
}

// A triangle, a parallelogram or an upright rectangle, mostly small.
static bool random_triangle(fl_random *random, fl_triangle *out) {
    const double reach = below(random, 8) ? 30 : ROW, x = fl_random_range(random, 0, ROW - reach);
    fl_vec2 c[4];
    for (int i = 0; i < 3; i++)
        c[i] = (fl_vec2){x + fl_random_range(random, 0, reach),
                         TOP + fl_random_range(random, -4, ROWS + 4)};
    const int kind = below(random, 3);
    if (kind == 2)
        c[1] = (fl_vec2){c[0].x, c[2].y};
    c[3] = fl_sub(fl_add(c[0], c[2]), c[1]);
    if (!(kind ? fl_parallelogram_place : fl_triangle_place)(out, c, ROW - 8, TOP + ROWS) ||
        out->bounds.bottom <= TOP)
        return false;
    out->u = random_plane(random, out->bounds);
    out->v = random_plane(random, out->bounds);
    if (kind == 2) {
        out->u.base += out->u.dy * (uint32_t)out->bounds.top;
        out->v.base += out->v.dx * (uint32_t)out->bounds.left;
        out->u.dy = out->v.dx = 0;
    }
    return true;
}

static fl_patch random_patch(fl_random *random, fl_triangle *triangle) {
    while (!random_triangle(random, triangle))
        continue;
    fl_rect area = triangle->bounds;
    area.top = fl_maxi(area.top, TOP);
    area.left += below(random, 1 + (area.right - area.left) / 3);
    area.right -= below(random, 1 + (area.right - area.left) / 3);
    return (fl_patch){triangle, area};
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
        for (int i = 0; seed % 3 == 0 && i < image->width * image->height; i++)
            image->pixels[i] = i % image->width < 12 ? 0 : image->pixels[i] | 0xff000000;
        const fl_shader shader = random_shader(&random, fl_textures_get(textures, image, 0, &err));
        fl_triangle triangles[PATCHES];
        fl_patch patches[PATCHES];
        for (int i = 0; i < PATCHES; i++)
            patches[i] = random_patch(&random, &triangles[i]);
        static uint32_t scalar[ROW * ROWS], vector[ROW * ROWS];
        fill_with_noise(&random, scalar, ROW * ROWS);
        memcpy(vector, scalar, sizeof vector);
        fl_kernels_scalar()->shade(&shader, patches, PATCHES,
                                   &(fl_band){scalar, ROW, TOP, TOP + ROWS});
        fl_kernels_avx2()->shade(&shader, patches, PATCHES,
                                 &(fl_band){vector, ROW, TOP, TOP + ROWS});
        for (int i = 0; i < ROW * ROWS; i++)
            require(scalar[i] == vector[i], "seed %u, pixel %d: %08x and %08x", seed, i, scalar[i],
                    vector[i]);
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

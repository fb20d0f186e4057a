#include "frame/form.h"
#include "paint/painter.h"
#include "support/pictures.h"

enum { RINGS = 17, SIDE = 150 };

static fl_vec3 random_way(fl_random *random) {
    return (fl_vec3){fl_random_range(random, -1, 1), fl_random_range(random, -1, 1),
                     fl_random_range(random, -1, 1)};
}

// A ball of radius 1 about the origin, turned at random, with a mark and an eye.
static fl_solid ball(fl_random *random, double line) {
    static float distances[] = {-1, 0.3f, 0.5f, -0.2f};
    static int first_mark = 0;
    static const double dimming = 0.2;
    fl_form *form = TEST_NEW(fl_form, 1);
    fl_hoop *hoops = TEST_NEW(fl_hoop, RINGS);
    *form = (fl_form){.lofts = TEST_NEW(fl_loft, 1),
                      .rings = TEST_NEW(fl_ring, RINGS),
                      .points = TEST_NEW(fl_form_point, RINGS * FL_RING_POINTS),
                      .marks = TEST_NEW(fl_marking, 1),
                      .eyes = TEST_NEW(fl_eye, 1),
                      .loft_count = 1,
                      .ring_count = RINGS,
                      .mark_count = 1,
                      .eye_count = 1,
                      .brush = 0.1,
                      .ink = {0, 0, 0, 1}};
    *form->lofts = (fl_loft){0, RINGS, {1, 0.5, 0.4, 1}, line, 6, -1, 0, &first_mark, 1};
    *form->marks =
        (fl_marking){{{distances, 2, 2, {{0, 0}, {1, 1}}, 1}}, {0.4, 1, 0.4, 1}, 0.1, {0}};
    *form->eyes = (fl_eye){0, {fl_yaw(0), {0, 0, 1}}, {0.3, 0.2}, 0.5, {0, 0, 1, 1}};
    const fl_mat3 axes = fl_aim3(random_way(random), random_way(random));
    for (int r = 0; r < RINGS; r++) {
        const double angle = FL_PI * r / (RINGS - 1), along = -cos(angle), radius = sin(angle);
        form->rings[r] = (fl_ring){
            .centre = {along, 0, 0}, .up = {0, radius, 0}, .side = {0, 0, radius}, .along = angle};
        hoops[r] = (fl_hoop){fl_scale3(axes.x, along), fl_scale3(axes.y, radius),
                             fl_scale3(axes.z, radius)};
    }
    return (fl_solid){form, hoops, &dimming, NULL, 0, 0.3, {0.4, 0.2, {0.5, -0.3}}};
}

static fl_image painted(fl_solid solid, fl_camera camera, const char *scalar) {
    setenv("FOOTLIGHT_SCALAR", scalar, 1);
    fl_draw draw = {.kind = FL_DRAW_SOLID, .parallax = 1, .solid = solid};
    const fl_picture picture = {.camera = camera, .draws = &draw, .draw_count = 1};
    const fl_image image = paint_picture(&picture, SIDE, SIDE);
    unsetenv("FOOTLIGHT_SCALAR");
    return image;
}

// From a speck to a close-up in which one face fills the frame.
static fl_camera random_camera(fl_random *random) {
    return (fl_camera){fl_xy(random_way(random)), pow(10, fl_random_range(random, -2, 1.5))};
}

TEST(a_solid_has_no_holes_and_ends_at_its_outline) {
    for (unsigned seed = 1; seed <= 60; seed++) {
        fl_random random = {seed};
        const fl_camera camera = random_camera(&random);
        const double line = seed % 2 ? 0.05 : 0, pixel = camera.height / SIDE;
        const fl_image image = painted(ball(&random, line), camera, "0");
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) {
                const fl_vec2 offset = {x + 0.5 - SIDE / 2.0, SIDE / 2.0 - y - 0.5};
                const double away = fl_length(fl_add(camera.centre, fl_scale(offset, pixel)));
                const uint32_t seen = pixel_at(&image, x, y);
                require(away > 0.98 - pixel || seen >> 24 == 255, "seed %u: a hole at %d, %d", seed,
                        x, y);
                require(away < 1 + 1.4 * line + 2 * pixel || seen == 0, "seed %u: paint at %d, %d",
                        seed, x, y);
            }
    }
}

TEST(the_twins_paint_a_solid_alike) {
    for (unsigned seed = 1; seed <= 30; seed++) {
        fl_random random = {seed};
        const fl_camera camera = random_camera(&random);
        const fl_solid solid = ball(&random, 0.05);
        const fl_image scalar = painted(solid, camera, "1"), best = painted(solid, camera, "0");
        require(memcmp(scalar.pixels, best.pixels, sizeof(uint32_t[SIDE * SIDE])) == 0,
                "seed %u differs", seed);
    }
}

TEST(a_solid_that_is_not_finite_is_left_out) {
    const double values[] = {NAN, INFINITY, 1e200};
    for (int i = 0; i < FL_COUNT(values); i++) {
        fl_solid solid = ball(&(fl_random){1}, 0.05);
        fl_hoop hoops[RINGS];
        for (int r = 0; r < RINGS; r++) {
            hoops[r] = solid.hoops[r];
            hoops[r].centre.x = values[i];
        }
        solid.hoops = hoops;
        const fl_image image = painted(solid, (fl_camera){{0, 0}, 3}, "0");
        assert_int_equal(pixel_at(&image, SIDE / 2, SIDE / 2), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solid_has_no_holes_and_ends_at_its_outline),
        cmocka_unit_test(the_twins_paint_a_solid_alike),
        cmocka_unit_test(a_solid_that_is_not_finite_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

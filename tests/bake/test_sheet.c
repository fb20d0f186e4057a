#include "bake/sheet.h"
#include "support/films.h"

static fl_image bake(reel *source, int count, double aspect, const char *title) {
    int *frames = TEST_NEW(int, count);
    for (int i = 0; i < count; i++)
        frames[i] = 3 * i;
    const fl_sheet_def def = {scratch("sheet.png"), frames, count, {24, 1}, aspect, title,
                              reel_picture,         source};
    fl_error err = {0};
    source->next = 0;
    assert_done(fl_sheet_bake(&def, &err), err);
    assert_int_equal(source->next, frames[count - 1] + 1);
    return load_image(def.path);
}

// The boxes of the patches that have one colour, in reading order.
static int find_cells(const fl_image *sheet, uint32_t color, fl_box *out, int most) {
    int count = 0;
    for (int y = 1; y < sheet->height; y++)
        for (int x = 1; x < sheet->width; x++) {
            if (pixel_at(sheet, x, y) != color || pixel_at(sheet, x - 1, y) == color ||
                pixel_at(sheet, x, y - 1) == color)
                continue;
            int right = x, bottom = y;
            while (pixel_at(sheet, right, y) == color)
                right++;
            while (pixel_at(sheet, x, bottom) == color)
                bottom++;
            require(count < most, "too many cells");
            out[count++] = (fl_box){{x, y}, {right, bottom}};
        }
    return count;
}

static int count_bright(const fl_image *sheet, fl_box box) {
    int count = 0;
    for (int y = (int)box.min.y; y < box.max.y; y++)
        for (int x = (int)box.min.x; x < box.max.x; x++)
            count += (pixel_at(sheet, x, y) & 255) > 128;
    return count;
}

TEST(a_sheet_has_a_labelled_cell_for_each_frame_and_a_title) {
    reel source = {.picture = blank_picture(16, 9, (fl_color){1, 0, 0, 1})};
    const fl_image sheet = bake(&source, 5, 16.0 / 9, "A walk");
    assert_in_range(sheet.width, 1950, 2000);
    fl_box cells[5] = {0};
    assert_int_equal(find_cells(&sheet, 0xffff0000, cells, 5), 5);
    for (int i = 0; i < 5; i++) {
        const fl_vec2 size = fl_sub(cells[i].max, cells[i].min);
        assert_near(size.x / size.y, 16.0 / 9, 0.01);
        const fl_box below = {{cells[i].min.x, cells[i].max.y},
                              {cells[i].max.x, cells[i].max.y + 24}};
        assert_true(count_bright(&sheet, below) > 50);
    }
    assert_true(count_bright(&sheet, (fl_box){{0, 0}, {sheet.width, cells[0].min.y}}) > 100);
}

TEST(fine_detail_is_averaged_in_a_small_cell) {
    fl_image *stripes = flat_image(2, 1024, 0xff000000);
    for (int i = 0; i < 2 * 1024; i++)
        stripes->pixels[i] |= i / 2 % 2 ? 0xffffff : 0;
    reel source = {.picture = blank_picture(16, 9, (fl_color){0})};
    source.picture.backdrop = stripes;
    const fl_image sheet = bake(&source, 1, 20, NULL);
    for (int y = 20; y < 80; y++)
        assert_pixel(pixel_at(&sheet, 100, y), 0xff808080, 48);
}

TEST(an_empty_list_or_a_failed_source_writes_no_sheet) {
    reel source = {.picture = blank_picture(16, 9, (fl_color){0}), .fail_at = 1};
    fl_sheet_def def = {scratch("none.png"), (int[]){1}, 0, {24, 1}, 8, NULL,
                        reel_picture,        &source};
    fl_error empty = {0}, failed = {0};
    assert_false(fl_sheet_bake(&def, &empty));
    assert_contains(empty.message, "not 0");
    def.frame_count = 1;
    assert_false(fl_sheet_bake(&def, &failed));
    assert_string_equal(failed.message, "the reel broke");
    assert_false(fl_is_file(def.path));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheet_has_a_labelled_cell_for_each_frame_and_a_title),
        cmocka_unit_test(fine_detail_is_averaged_in_a_small_cell),
        cmocka_unit_test(an_empty_list_or_a_failed_source_writes_no_sheet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

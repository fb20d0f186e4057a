#include "core/color.h"
#include "core/ground.h"
#include "core/names.h"
#include "core/plain.h"
#include "support/testing.h"

TEST(lists_keep_their_items_as_they_grow) {
    fl_error err = {0};
    int *items = NULL, count = 0;
    for (int i = 0; i < 1000; i++) {
        int *item = FL_APPEND(test_arena(), items, count, &err);
        assert_done(item, err);
        assert_int_equal(*item, 0);
        *item = i * i;
    }
    for (int i = 0; i < count; i++)
        assert_int_equal(items[i], i * i);
}

TEST(an_impossible_allocation_is_an_error) {
    fl_error err = {0};
    assert_null(fl_arena_calloc(test_arena(), SIZE_MAX / 2, 4, &err));
    assert_int_equal(err.status, FL_MACHINE_FAILED);
}

TEST(colours_read_in_every_spelling) {
    const char *same[] = {"#f80", "f80f", "#FF8800", "ff8800ff"};
    for (int i = 0; i < FL_COUNT(same); i++) {
        fl_color color = {0};
        assert_true(fl_color_parse(same[i], &color));
        assert_true(color.r == 1 && color.g == 136.0 / 255 && color.b == 0 && color.a == 1);
    }
    fl_color color;
    assert_false(fl_color_parse("#ff880", &color));
    assert_false(fl_color_parse("#ff88zz", &color));
}

TEST(a_hint_gives_the_nearest_name_or_the_choices) {
    const char *clips[] = {"idle", "walk", "run"};
    assert_string_equal(fl_names_hint(FL_TABLE(clips), "wlak").text, "; did you mean \"walk\"?");
    assert_string_equal(fl_names_hint(FL_TABLE(clips), "somersault").text,
                        "; expected one of: idle, walk, run");
}

TEST(a_hint_never_offers_an_empty_name) {
    const char *alone[] = {""}, *sets[] = {"", "kitchen", "garden"};
    assert_string_equal(fl_names_hint(FL_TABLE(alone), "a").text, "; there are none");
    assert_string_equal(fl_names_hint(FL_TABLE(sets), "a").text,
                        "; expected one of: kitchen, garden");
}

TEST(text_that_does_not_fit_is_cut_between_characters) {
    const char *text = "a\u00e9\u72ac\U0001f415\u00e9\U0001f415\u72acz";
    char out[32];
    for (size_t size = 1; size <= sizeof out; size++) {
        fl_spell_out(out, size, text);
        const size_t length = strlen(out);
        assert_true(length < size);
        assert_memory_equal(out, text, length);
        assert_int_not_equal(text[length] & 0xc0, 0x80);
    }
    assert_string_equal(out, text);
}

TEST(an_output_replaces_the_old_file_only_when_committed) {
    const char *path = write_scratch("out/film", "old");
    fl_error err = {0};
    fl_output output;
    assert_done(fl_output_open(&output, path, &err), err);
    fputs("abandoned", output.file);
    fl_output_discard(&output);
    assert_string_equal(read_file(path).data, "old");
    assert_done(fl_output_open(&output, path, &err), err);
    fputs("new", output.file);
    assert_string_equal(read_file(path).data, "old");
    assert_done(fl_output_commit(&output, &err), err);
    assert_string_equal(read_file(path).data, "new");
}

TEST(the_ground_gives_its_mean_and_its_steps_however_many_points_it_has) {
    enum { COUNT = 1000 };
    // y = x up to 499, then 10 higher.
    fl_vec2 points[COUNT];
    for (int i = 0; i < COUNT; i++)
        points[i] = i < 500 ? (fl_vec2){i, i} : (fl_vec2){i - 1, i + 9};
    fl_ground ground = {.points = points, .count = COUNT};
    fl_arena arena = {0};
    fl_error err = {0};
    assert_true(fl_ground_index(&ground, &arena, &err));
    assert_near(fl_ground_mean(&ground, 200.3, 150), 200.3, 1e-9);
    assert_near(fl_ground_mean(&ground, 200.3, 0.1), 200.3, 1e-9);
    assert_near(fl_ground_mean(&ground, 549, 100), 549 + 7.5, 1e-9);
    assert_near(fl_ground_mean(&ground, 0, 10), 2.5, 1e-9);
    assert_near(fl_ground_ramped(&ground, 489, 20), 489 + 5, 1e-9);
    assert_near(fl_ground_ramped(&ground, 509, 20), 519, 1e-9);
    assert_near(fl_ground_sidestep(&ground, 496, 520), 3, 1e-9);
    assert_near(fl_ground_sidestep(&ground, 400, 498), 0, 0);
    fl_arena_free(&arena);
}

TEST(an_index_finds_each_name_and_refuses_one_twice) {
    enum { COUNT = 500 };
    const char *names[COUNT + 1];
    fl_arena arena = {0};
    fl_error err = {0};
    fl_name_index index;
    assert_true(fl_name_index_init(&index, FL_TABLE(names), &arena, &err));
    for (int i = 0; i <= COUNT; i++) {
        names[i] = fl_arena_printf(&arena, &err, "name %d", i % COUNT);
        assert_int_equal(fl_name_index_add(&index, i), i < COUNT);
    }
    for (int i = 0; i <= COUNT; i++)
        assert_int_equal(fl_name_index_find(&index, names[i]), i % COUNT);
    assert_int_equal(fl_name_index_find(&index, "name"), -1);
    fl_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_keep_their_items_as_they_grow),
        cmocka_unit_test(an_impossible_allocation_is_an_error),
        cmocka_unit_test(colours_read_in_every_spelling),
        cmocka_unit_test(a_hint_gives_the_nearest_name_or_the_choices),
        cmocka_unit_test(a_hint_never_offers_an_empty_name),
        cmocka_unit_test(text_that_does_not_fit_is_cut_between_characters),
        cmocka_unit_test(an_output_replaces_the_old_file_only_when_committed),
        cmocka_unit_test(the_ground_gives_its_mean_and_its_steps_however_many_points_it_has),
        cmocka_unit_test(an_index_finds_each_name_and_refuses_one_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

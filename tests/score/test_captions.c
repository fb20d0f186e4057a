// Captions, titles and the end card.
#include "stage/chart.h"
#include "support/audio.h"
#include "support/blocks.h"
#include "support/pictures.h"

#define MIME "'cast': {'a': {" BLOCK ", 'voice': null}}, "
#define SAY "'who': 'a', 'do': 'say', "

static const char long_line[] =
    "I am sorry, and I should not have shouted at you like that. Come in when you are ready, and "
    "not a moment before; the door stays open all night.";

static fl_image still_at(const char *fields, const char *time) {
    return run_still(write_block_score(fields), "--time", time);
}

// In shares of the frame from its top left: all that differs from that corner.
static fl_box marked_part(const fl_image *image) {
    fl_box box = fl_box_empty();
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            if (pixel_at(image, x, y) != pixel_at(image, 0, 0))
                box =
                    fl_box_add(box, (fl_vec2){(x + 0.5) / image->width, (y + 0.5) / image->height});
    return box;
}

TEST(a_long_line_is_split_in_time_and_kept_as_subtitles) {
    const char *fields = format(
        "'size': [64, 36], 'fps': 5, " MIME "'beats': [{'t': 1, " SAY "'text': '%s'}]", long_line);
    const char *films[] = {"film.mp4", "film.webm"};
    for (int f = 0; f < FL_COUNT(films); f++) {
        const decoded_sound film = decode_sound(render_blocks(films[f], fields));
        assert_true(film.codec == NULL && film.subtitle_count >= 2);
        assert_near(film.subtitles[0].from, 1, 1e-9);
        const char *said = long_line;
        for (int i = 0; i < film.subtitle_count; i++, said++) {
            const char *text = film.subtitles[i].text;
            assert_ptr_equal(strchr(text, '\n'), strrchr(text, '\n'));
            assert_true(i == 0 || fabs(film.subtitles[i].from - film.subtitles[i - 1].to) < 1e-9);
            for (; *text; text++)
                assert_int_equal(*text == '\n' ? ' ' : *text, *said++);
        }
        assert_int_equal(said - long_line, sizeof long_line);
    }
}

TEST(lines_spoken_at_once_take_turns) {
    const fl_scene *scene = load_blocks(MIME "'beats': [{'t': 1, " SAY
                                             "'text': 'One'}, {'t': 1, " SAY "'text': 'Two'}]");
    const fl_subtitle *list = scene->captions.list;
    assert_true(list[0].to >= 1.5 && list[1].from >= list[0].to && list[1].to >= list[1].from + 1);
}

TEST(captions_are_burnt_in_when_asked_and_inside_the_safe_area) {
    const char *sizes[] = {"640, 360", "360, 640"};
    const char *lines[] = {long_line,
                           "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW"};
    const char *stage = MIME "'camera': [{'x': 900, 'y': 0, 'height': 10}]";
    for (int i = 0; i < 4; i++) {
        const fl_image image = still_at(
            format("%s, 'size': [%s], 'captions': {'burn': true}, 'beats': [{" SAY "'text': '%s'}]",
                   stage, sizes[i % 2], lines[i / 2]),
            "0.1");
        const fl_box box = marked_part(&image);
        require(!fl_box_is_empty(box) && box.min.x > 0.05 && box.max.x < 0.95 && box.min.y > 0.8 &&
                    box.max.y < 0.95,
                "case %d covers (%g, %g) to (%g, %g)", i, box.min.x, box.min.y, box.max.x,
                box.max.y);
    }
    const fl_image plain =
        still_at(format("%s, 'size': [64, 36], 'beats': [{" SAY "'text': 'Hi'}]", stage), "0.1");
    assert_true(fl_box_is_empty(marked_part(&plain)));
}

TEST(a_title_is_placed_from_the_top_left_and_fades) {
    write_page("logo.png", flat_image(8, 4, 0xffffffff));
    const char *fields = MIME "'size': [200, 100], 'duration': 5, 'set': {'background': 'black'}, "
                              "'camera': [{'x': 900, 'y': 0, 'height': 10}],"
                              "'titles': [{'from': 1, 'to': 4, 'fade': 1, 'image': 'logo.png', "
                              "'at': [0.25, 0.2], 'height': 0.2}]";
    const fl_image full = still_at(fields, "2.5"), half = still_at(fields, "3.5"),
                   gone = still_at(fields, "4");
    assert_point(marked_part(&full).min, 0.1525, 0.105);
    assert_point(marked_part(&full).max, 0.3475, 0.295);
    assert_pixel(pixel_at(&half, 50, 20), 0xff808080, 1);
    assert_true(fl_box_is_empty(marked_part(&gone)));
}

static const char *busy_timeline(int count) {
    const char *entries = "{'clip': 'nod', 'loop': true}";
    for (int i = 1; i < count; i++)
        entries = format("%s, {'t': %g, 'track': %d, 'clip': '%s', 'mix': 0.2}", entries,
                         28.0 * i * i / count / count, i % 4 == 3, i % 2 ? "tap" : "ring");
    return format(
        "'size': [640, 360], 'cast': {'a': {" BLOCK ", 'voice': null, 'timeline': [%s]}},"
        "'beats': [{" SAY "'text': 'Here!'}, {" SAY "'text': '%s'}, {'t': 28, " SAY
        "'text': 'There you are.'}],"
        "'titles': [{'from': 30, 'timeline': 'a', 'text': 'End', 'background': '#102030'}]",
        entries, long_line);
}

static void require_clear_labels(const fl_chart *chart, const fl_chart_lane *lane) {
    for (const fl_bar *bar = lane->bars; bar < lane->bars + lane->count; bar++) {
        const double end = fl_bar_pole(chart, bar) + FL_CHART_INSET + bar->width;
        assert_true(end < chart->size.x);
        assert_true(bar->tier != 0 || end <= fl_chart_x(chart, bar->to));
        for (const fl_bar *later = bar + 1; bar->tier > 0 && later < lane->bars + lane->count;
             later++)
            assert_true(fl_bar_pole(chart, later) > end || later->tier < bar->tier);
    }
}

TEST(the_end_card_covers_the_frame_and_its_labels_never_collide) {
    const int counts[] = {12, 200};
    for (int i = 0; i < FL_COUNT(counts); i++) {
        const fl_scene *scene = load_blocks(busy_timeline(counts[i]));
        fl_error err = {0};
        fl_chart chart;
        assert_done(fl_plan_chart(&chart, scene, scene->titles, test_arena(), &err), err);
        assert_int_equal(chart.lane_count, 3);
        assert_int_equal(chart.lanes[1].count + chart.lanes[2].count, counts[i]);
        assert_near(chart.duration, 30, 0);
        for (int l = 0; l < chart.lane_count; l++) {
            require_clear_labels(&chart, &chart.lanes[l]);
            for (int b = 0; i == 0 && b < chart.lanes[l].count; b++)
                assert_true(chart.lanes[l].bars[b].tier >= 0);
        }
    }
    const fl_image image = still_at(busy_timeline(12), "31");
    const fl_box box = marked_part(&image);
    assert_pixel(pixel_at(&image, 0, 0), 0xff102030, 0);
    assert_true(box.min.x > 0.03 && box.max.x > 0.85 && box.max.x < 0.99 && box.min.y > 0.04 &&
                box.max.y < 0.96);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_line_is_split_in_time_and_kept_as_subtitles),
        cmocka_unit_test(lines_spoken_at_once_take_turns),
        cmocka_unit_test(captions_are_burnt_in_when_asked_and_inside_the_safe_area),
        cmocka_unit_test(a_title_is_placed_from_the_top_left_and_fades),
        cmocka_unit_test(the_end_card_covers_the_frame_and_its_labels_never_collide),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

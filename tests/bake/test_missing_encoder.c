// A build of FFmpeg with no encoders, played by a function that takes the place of libavcodec's.
#include "support/films.h"

#include <libavcodec/avcodec.h>

const AVCodec *avcodec_find_encoder_by_name(const char *name) {
    (void)name;
    return NULL;
}

TEST(a_missing_encoder_is_named_and_the_earlier_film_kept) {
    write_scratch("film.mp4", "earlier");
    reel source = {.picture = blank_picture(16, 16, (fl_color){0, 0, 0, 1})};
    const fl_film_def def = reel_film(&source, "film.mp4", 2);
    fl_error checked = {0}, baked = {0};
    assert_false(fl_film_check(&def, &checked));
    assert_int_equal(checked.status, FL_MACHINE_FAILED);
    assert_contains(checked.message, "no libx264 encoder");
    assert_false(fl_film_bake(&def, &baked));
    assert_string_equal(read_file(def.path).data, "earlier");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_missing_encoder_is_named_and_the_earlier_film_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

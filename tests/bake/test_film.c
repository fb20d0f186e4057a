// The pipeline: threads, refusals, and what a failure leaves behind.
#include "support/films.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const names[] = {"film.mp4", "film.webm", "film.mov",
                                    "film.gif", "film.y4m",  "film-#.png"};

static reel busy_reel(void) {
    reel source = {.picture = blank_picture(160, 90, (fl_color){0.1, 0.2, 0.3, 1}), .speed = 1.7};
    source.picture.backdrop = random_image(&(fl_random){1}, 40, 30);
    add_sprite(&source.picture, source.picture.backdrop, (fl_vec2){50, 40}, (fl_vec2){60, 50}, 0.3);
    add_draw(&source.picture, FL_DRAW_TEXT)->text =
        (fl_text){"title", .at = {20, 60}, .size = 0.2, .color = {1, 1, 1, 1}};
    return source;
}

static fl_bytes bake_bytes(const fl_film_def *def) {
    fl_error err = {0};
    assert_done(fl_film_bake(def, &err), err);
    return read_file(def->path);
}

// Points a standard stream at a scratch file, and returns what restores it.
static int divert(int stream, const char *name) {
    assert_int_equal(fflush(NULL), 0);
    const int saved = dup(stream), file = open(scratch(name), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    require(saved >= 0 && file >= 0 && dup2(file, stream) >= 0, "cannot divert to %s", name);
    close(file);
    return saved;
}

static void restore(int stream, int saved) {
    dup2(saved, stream);
    close(saved);
}

TEST(frames_are_the_same_at_any_thread_count_and_on_the_scalar_path) {
    reel source = busy_reel();
    fl_film_def def = reel_film(&source, "threads.y4m", 14);
    const fl_bytes want = bake_bytes(&def);
    assert_int_equal(source.done, 14);
    const int threads[] = {1, 3, 5};
    for (int i = 0; i < FL_COUNT(threads); i++) {
        setenv("FOOTLIGHT_SCALAR", i == 1 ? "1" : "0", 1);
        def = reel_film(&source, "threads.y4m", 14);
        def.threads = threads[i];
        assert_same_bytes(bake_bytes(&def), want);
    }
}

TEST(a_name_is_never_a_protocol_and_encoders_print_nothing) {
    char home[PATH_MAX];
    require(getcwd(home, sizeof home) && chdir(scratch("")) == 0, "cannot change folder");
    reel source = busy_reel();
    for (int i = 0; i < 3; i++) {
        fl_film_def def = reel_film(&source, "", 2);
        def.path = format("a:%s", names[i]);
        fl_error err = {0};
        const int saved = divert(STDERR_FILENO, "stderr");
        const bool ok = fl_film_bake(&def, &err);
        restore(STDERR_FILENO, saved);
        assert_done(ok, err);
        assert_string_equal(read_file(scratch("stderr")).data, "");
        assert_int_equal(decode_film(def.path).frame_count, 2);
    }
    assert_int_equal(chdir(home), 0);
}

// The film is small enough to wait in the pipe.
TEST(an_mp4_can_go_down_a_pipe) {
    reel source = {.picture = blank_picture(32, 32, (fl_color){1, 0, 0, 1})};
    const fl_film_def def = reel_film(&source, "pipe.mp4", 4);
    assert_int_equal(mkfifo(def.path, 0600), 0);
    const int reader = open(def.path, O_RDONLY | O_NONBLOCK);
    fl_error err = {0};
    assert_done(fl_film_bake(&def, &err), err);
    char bytes[4096];
    const ssize_t size = read(reader, bytes, sizeof bytes);
    const int copy = open(scratch("piped.mp4"), O_WRONLY | O_CREAT, 0600);
    assert_true(size > 0 && write(copy, bytes, (size_t)size) == size);
    close(copy);
    close(reader);
    assert_int_equal(decode_film(scratch("piped.mp4")).frame_count, 4);
}

static void assert_refused(const fl_film_def *def, const char *reason) {
    fl_error checked = {0}, baked = {0};
    assert_false(fl_film_check(def, &checked));
    assert_int_equal(checked.status, FL_BAD_INPUT);
    assert_contains(checked.message, reason);
    assert_false(fl_film_bake(def, &baked));
    assert_string_equal(baked.message, checked.message);
    assert_false(fl_is_file(def->path));
}

TEST(bad_settings_are_refused_with_the_reason) {
    reel source = busy_reel();
    fl_film_def def = reel_film(&source, "refused.avi", 2);
    assert_refused(&def, ".mp4, .webm, .mov, .gif, .png, .y4m");
    def.path = scratch("refused.png");
    assert_refused(&def, "footlight still");
    def.path = scratch("refused.mp4");
    def.last = -1;
    assert_refused(&def, "no frames");
    def.width = 0;
    assert_refused(&def, "0x90");
    def.crf = 52;
    assert_refused(&def, "CRF");
    def.preset = "veryfats";
    assert_refused(&def, "did you mean \"veryfast\"");
}

TEST(a_missing_folder_is_named_before_any_frame_is_made) {
    reel source = busy_reel();
    for (int i = 0; i < FL_COUNT(names); i++) {
        const fl_film_def def = reel_film(&source, format("absent/%s", names[i]), 2);
        assert_refused(&def, "folder does not exist");
        assert_int_equal(source.next, 0);
    }
}

// Bakes over an earlier film with files limited to `room` bytes, expecting it to fail.
static fl_error fail_to_bake(reel *source, const char *name, rlim_t room) {
    static int serial;
    const char *folder = format("failure-%d", serial++);
    const char *old =
        write_scratch(format("%s/%s", folder, strchr(name, '#') ? "film-0.png" : name), "earlier");
    fl_film_def def = reel_film(source, format("%s/%s", folder, name), 6);
    def.threads = 2;
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){room ? room : before.rlim_cur, before.rlim_max});
    fl_error err = {0};
    const bool ok = fl_film_bake(&def, &err);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_false(ok);
    assert_string_equal(read_file(old).data, "earlier");
    assert_int_equal(count_files(folder), 1);
    return err;
}

TEST(a_full_disk_leaves_the_earlier_film_and_nothing_else) {
    signal(SIGXFSZ, SIG_IGN);
    reel source = busy_reel();
    for (int i = 0; i < FL_COUNT(names); i++) {
        const fl_error err = fail_to_bake(&source, names[i], 1000);
        assert_int_equal(err.status, FL_MACHINE_FAILED);
        assert_contains(err.message, "File too large");
    }
}

TEST(a_failed_source_or_a_cancel_leaves_the_earlier_film_and_nothing_else) {
    for (int i = 0; i < FL_COUNT(names); i++) {
        reel source = busy_reel();
        source.fail_at = 4;
        assert_string_equal(fail_to_bake(&source, names[i], 0).message, "the reel broke");
        source.cancel_at = 2;
        assert_string_equal(fail_to_bake(&source, names[i], 0).message, "cancelled");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_are_the_same_at_any_thread_count_and_on_the_scalar_path),
        cmocka_unit_test(a_name_is_never_a_protocol_and_encoders_print_nothing),
        cmocka_unit_test(an_mp4_can_go_down_a_pipe),
        cmocka_unit_test(bad_settings_are_refused_with_the_reason),
        cmocka_unit_test(a_missing_folder_is_named_before_any_frame_is_made),
        cmocka_unit_test(a_full_disk_leaves_the_earlier_film_and_nothing_else),
        cmocka_unit_test(a_failed_source_or_a_cancel_leaves_the_earlier_film_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Whatever goes wrong, what was there before is as it was, and nothing is left beside it.
#include "media/digest.h"
#include "support/blocks.h"
#include "support/confined.h"

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#define CAST "'cast': {'a': {" BLOCK ", 'timeline': [{'clip': 'nod', 'loop': true}]}}"
#define SHOT "'size': [160, 120], 'camera': [{'x': 0, 'y': 20, 'height': 60}], "

static const confinement usual = {0};
static const char *score;

// Each name in a folder, hidden ones too, with a digest of each file.
static const char *contents(const char *folder) {
    struct dirent **entries;
    const int count = scandir(scratch(folder), &entries, NULL, alphasort);
    const char *text = "";
    require(count >= 0, "cannot list %s", folder);
    for (int i = 0; i < count; i++) {
        const char *path = scratch(format("%s/%s", folder, entries[i]->d_name));
        char digest[65] = "";
        fl_error vanished = {0};
        if (fl_is_file(path))
            fl_sha256_file(path, digest, &vanished);
        text = format("%s%s %s\n", text, entries[i]->d_name, digest);
        free(entries[i]);
    }
    free((void *)entries);
    return text;
}

static const char *everything(void) {
    return format("%s%s", contents("out"), contents("out/film.proof"));
}

static const char *out(const char *name) {
    return scratch(format("out/%s", name));
}

static int write_earlier_work(void **state) {
    const char *names[] = {"film.mp4",
                           "film.webm",
                           "film.mov",
                           "film.gif",
                           "film.y4m",
                           "still.png",
                           "frame-0.png",
                           "report.xml",
                           "report.html",
                           "film.proof/invariants.json",
                           "film.proof/geometry.json"};
    (void)state;
    for (int i = 0; i < FL_COUNT(names); i++)
        write_scratch(format("out/%s", names[i]), "earlier");
    score = write_block_score(SHOT "'duration': 0.2, " CAST);
    return 0;
}

static void assert_harmless(run_result run, int status, const char *said, const char *before) {
    require(run.status == status, "exit %d, not %d: %s", run.status, status, run.err);
    assert_contains(run.err, said);
    assert_string_equal(everything(), before);
}

TEST(a_file_size_limit_spoils_no_output_of_any_command) {
    const char *cases[][3] = {
        {"render", "-o", "film.mp4"},       {"render", "-o", "film.webm"},
        {"render", "-o", "film.mov"},       {"render", "-o", "film.gif"},
        {"render", "-o", "film.y4m"},       {"render", "-o", "frame-#.png"},
        {"still", "-o", "still.png"},       {"sheet", "-o", "still.png"},
        {"check", "--proof", "film.proof"}, {"check", "--html", "report.html"},
        {"check", "--junit", "report.xml"}};
    const char *before = everything();
    for (int i = 0; i < FL_COUNT(cases); i++)
        assert_harmless(run_confined((confinement){.file_bytes = 300}, cases[i][0], score,
                                     cases[i][1], out(cases[i][2])),
                        3, "File too large", before);
}

TEST(a_film_is_not_replaced_unless_its_proof_can_be) {
    const char *before = everything();
    assert_harmless(run_confined((confinement){.file_bytes = 400}, "render", score, "-o",
                                 out("film.y4m"), "--size", "2x2"),
                    3, "invariants.json: File too large", before);
}

TEST(an_unwritable_folder_is_the_machine_s_fault) {
    const char *before = everything(), *folders[] = {"", "film.proof"};
    for (int i = 0; i < FL_COUNT(folders); i++) {
        assert_int_equal(chmod(out(folders[i]), 0555), 0);
        const run_result run = run_confined(usual, "render", score, "-o", out("film.mp4"));
        assert_int_equal(chmod(out(folders[i]), 0755), 0);
        assert_harmless(run, 3, "Permission denied", before);
    }
}

TEST(a_full_disk_or_a_closed_pipe_on_standard_output_is_reported) {
    const char *before = everything();
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    const confinement closed = {.output = ends[1]}, full = {.output = open("/dev/full", O_WRONLY)};
    assert_harmless(run_confined(closed, "render", score, "-o", "-", "--proof", out("film.proof")),
                    3, "Broken pipe", before);
    assert_harmless(run_confined(closed, "pose", score), 3, "Broken pipe", before);
    assert_harmless(run_confined(full, "render", score, "-o", "-"), 3, "No space", before);
    assert_harmless(run_confined(full, "check", score, "--json"), 3, "No space", before);
    close(closed.output);
    close(full.output);
}

static run_result stop_when_writing(pid_t child, const char *folder, int signal) {
    for (int waited = 0; waited < 3000 && !strstr(contents(folder), ".footlight-"); waited++)
        poll(NULL, 0, 20);
    assert_contains(contents(folder), ".footlight-");
    kill(child, signal);
    return await_confined(child);
}

TEST(a_signal_during_a_render_leaves_nothing) {
    const char *before = everything(), *names[] = {"film.mp4", "film.gif", "frame-#.png"};
    for (int i = 0; i < FL_COUNT(names); i++) {
        const int signal = i % 2 ? SIGINT : SIGTERM;
        const pid_t child = start_confined(usual, "render", score, "-o", out(names[i]),
                                           "--duration", "20000", "--no-proof");
        assert_harmless(stop_when_writing(child, "out", signal), 128 + signal, "", before);
    }
}

// The second file is a pipe that nobody reads, so the first waits under its temporary name.
TEST(a_signal_while_proof_is_written_leaves_nothing) {
    write_scratch("slow/invariants.json", "earlier");
    assert_int_equal(mkfifo(scratch("slow/geometry.json"), 0600), 0);
    const char *before = contents("slow");
    const pid_t child = start_confined(usual, "check", score, "--proof", scratch("slow"));
    assert_int_equal(stop_when_writing(child, "slow", SIGTERM).status, 128 + SIGTERM);
    assert_string_equal(contents("slow"), before);
}

TEST(a_signal_ends_a_render_that_waits_on_a_pipe) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    const pid_t child = start_confined((confinement){.output = ends[1]}, "render", score, "-o", "-",
                                       "--size", "640x480");
    assert_int_equal(poll(&(struct pollfd){ends[0], POLLIN, 0}, 1, 60000), 1);
    kill(child, SIGTERM);
    assert_int_equal(await_confined(child).status, 128 + SIGTERM);
    close(ends[0]);
    close(ends[1]);
}

TEST(an_output_that_is_an_input_is_refused) {
    write_page("in/frame-1.png", &(fl_image){1, 1, &(uint32_t){0xffffffff}, FL_FILTER_LINEAR});
    write_json("in/invariants.json", "[]");
    const char *broken = write_scratch("in/broken.json", "{"), *image = scratch("in/frame-1.png");
    const char *path = write_json("in/score.json", "{'footlight': 1, 'duration': 0.1, 'cast': {},"
                                                   " 'set': {'image': 'frame-1.png'}}");
    assert_int_equal(symlink(image, scratch("in/link.png")), 0);
    const char *before = contents("in");
    const run_result runs[] = {
        footlight("still", path, "-o", scratch("in/link.png")),
        footlight("render", path, "-o", scratch("in/frame-#.png")),
        footlight("check", path, "--html", image),
        footlight("check", score, "--html", scratch("block.png")),
        footlight("check", broken, "--junit", broken),
        footlight("check", path, "--rules", scratch("in/invariants.json"), "--proof",
                  scratch("in")),
    };
    for (int i = 0; i < FL_COUNT(runs); i++) {
        assert_contains(runs[i].err, "is one of the inputs");
        assert_int_equal(runs[i].status, 2);
    }
    assert_string_equal(contents("in"), before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_size_limit_spoils_no_output_of_any_command),
        cmocka_unit_test(a_film_is_not_replaced_unless_its_proof_can_be),
        cmocka_unit_test(an_unwritable_folder_is_the_machine_s_fault),
        cmocka_unit_test(a_full_disk_or_a_closed_pipe_on_standard_output_is_reported),
        cmocka_unit_test(a_signal_during_a_render_leaves_nothing),
        cmocka_unit_test(a_signal_while_proof_is_written_leaves_nothing),
        cmocka_unit_test(a_signal_ends_a_render_that_waits_on_a_pipe),
        cmocka_unit_test(an_output_that_is_an_input_is_refused),
    };
    return cmocka_run_group_tests(tests, write_earlier_work, NULL);
}

#include "support/poses.h"

#include <poll.h>
#include <unistd.h>

#define COMMAND "00000000-0000-4000-8000-00000000c0de"

// Plug-ins here are shell scripts. `hear` reads one frame, and adds it to the file named by $1.
static const char prelude[] =
    "say() { printf '%d:%s' \"${#1}\" \"$1\"; }\n"
    "heard=$1\n"
    "hear() { read -r -d : size && read -r -N \"$size\" frame && echo \"$frame\" >>\"$heard\"; }\n"
    "until_stop() { while hear && [[ $frame != *\"'stop'\"* ]]; do :; done; }\n"
    "listen() { say \"{'pump':'" COMMAND "','data':{'op':'listen','reqid':i-1,"
    "'source':'puppetry.controller','reply':'me'}}\"; }\n"
    "pose() { say "
    "\"{'pump':'puppetry','data':{'command':'move','mHead':{'rot':[r0.1,i0,r-0.0]}}}\"; }\n";

static const char *plugin(const char *script) {
    write_scratch("heard", "");
    return write_scratch("plugin.sh", format("%s%s\n", prelude, script));
}

#define record(script, ...)                                                                        \
    footlight("record", "-o", scratch("take.jsonl"), __VA_ARGS__, "--", "bash", plugin(script),    \
              scratch("heard"))

static int lines_of(const char *name) {
    int count = 0;
    for (const char *at = read_file(scratch(name)).data; *at; at++)
        count += *at == '\n';
    return count;
}

TEST(a_plugin_is_greeted_answered_and_briefed) {
    const run_result run =
        record("hear; listen; hear; hear; hear; hear\n"
               "say \"{'pump':'puppetry','data':{'command':'set','d':{'c':i5}}}\"; hear\n"
               "say "
               "\"{'pump':'puppetry','data':{'command':'get','data':['camera','s'],'reqid':i9,'"
               "reply':'me'}}\"\n"
               "hear; hear; pose; echo 'all well' >&2",
               "--camera", "2", "--parts", "3");
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "bash: all well\n");
    const char *expected[] = {format("'command':'%s','features':{", COMMAND),
                              "{'pump':'me','data':{'status':true,'reqid':i-1}}",
                              "'command':'set_skeleton','args':{'scale':r1.354,'mPelvis':{'id':i0",
                              "'set_camera','args':{'camera_id':i2}",
                              "'enable_parts','args':{'parts_mask':i3}",
                              "'set_camera','args':{'camera_id':i5}",
                              "{'pump':'me','data':{'camera_id':i5,'reqid':i9}}",
                              "'set_skeleton'"};
    char *heard = read_file(scratch("heard")).data;
    for (int i = 0; i < FL_COUNT(expected); i++) {
        const char *line = strsep(&heard, "\n");
        require(line, "it heard only %d frames", i);
        assert_contains(line, expected[i]);
    }
    assert_int_equal(lines_of("take.jsonl"), 4);
    assert_contains(read_file(scratch("take.jsonl")).data,
                    quoted(", 'message': {'pump': 'puppetry', 'data': {'command': 'move', 'mHead': "
                           "{'rot': [0.1, 0, -0.0]}}}}\n"));
}

TEST(stop_is_sent_at_the_end_and_on_an_interrupt) {
    const run_result runs[] = {
        record("listen; until_stop; pose", "--duration", "0.05"),
        record("listen; kill -INT $PPID; until_stop; pose", "--duration", "60")};
    for (int i = 0; i < FL_COUNT(runs); i++) {
        assert_int_equal(runs[i].status, 0);
        assert_contains(runs[i].err, "2 messages");
    }
    assert_contains(read_file(scratch("heard")).data, "{'command':'stop'}");
}

// It and its child hold a pipe open, which ends only when both have.
TEST(a_deaf_plugin_is_ended_with_its_children) {
    int ends[2];
    char byte;
    assert_int_equal(pipe(ends), 0);
    const run_result run = record("trap '' TERM; sleep 60 & pose; sleep 60", "--duration", "0.05");
    close(ends[1]);
    assert_int_equal(run.status, 0);
    assert_contains(run.err, "did not obey stop");
    assert_int_equal(poll(&(struct pollfd){ends[0], POLLIN, 0}, 1, 20000), 1);
    assert_int_equal(read(ends[0], &byte, 1), 0);
    close(ends[0]);
}

TEST(one_that_asks_and_never_reads_blocks_nothing) {
    const run_result run = record("for i in {1..400}; do listen; done", "--quiet");
    assert_int_equal(run.status, 0);
    assert_int_equal(lines_of("take.jsonl"), 400);
}

TEST(a_failure_is_named_and_the_take_is_kept) {
    const char *cases[][2] = {
        {"pose; echo Loading model; until_stop", "stray text \"Loading model\""},
        {"pose; exit 7", "exit status 7"},
        {"pose; kill -KILL $$", "crashed: Killed"},
        {"pose; printf '40:{'", "in the middle of a frame"}};
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const run_result run = record(cases[i][0], "--quiet");
        assert_int_equal(run.status, 3);
        assert_contains(run.err, cases[i][1]);
        assert_contains(run.err, "keeps the 1 message so far");
        assert_int_equal(lines_of("take.jsonl"), 1);
    }
    assert_int_equal(footlight("record", "-o", "/dev/full", "--", "bash", plugin("pose")).status,
                     3);
}

TEST(bad_usage_loses_nothing) {
    const char *old = write_scratch("old.jsonl", "precious\n");
    const run_result missing = footlight("record", "-o", old, "--", "true; true");
    assert_int_equal(missing.status, 3);
    assert_contains(missing.err, "cannot start the plug-in true; true");
    assert_int_equal(footlight("record", "-o", old, "--", "cat", old).status, 2);
    assert_int_equal(footlight("record", "-o", old).status, 2);
    assert_int_equal(footlight("record", "--", "true").status, 2);
    assert_int_equal(footlight("record", "-o", scratch("no/take.jsonl"), "--", "true").status, 2);
    assert_string_equal(read_file(old).data, "precious\n");
}

TEST(the_example_plugin_listens_and_obeys) {
    const run_result run =
        footlight("record", "-o", "-", "--duration", "0.5", "--", program_path("footlight-busker"));
    assert_int_equal(run.status, 0);
    assert_null(strstr(run.err, "did not obey"));
    assert_contains(run.out.data, "\"op\": \"listen\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plugin_is_greeted_answered_and_briefed),
        cmocka_unit_test(stop_is_sent_at_the_end_and_on_an_interrupt),
        cmocka_unit_test(a_deaf_plugin_is_ended_with_its_children),
        cmocka_unit_test(one_that_asks_and_never_reads_blocks_nothing),
        cmocka_unit_test(a_failure_is_named_and_the_take_is_kept),
        cmocka_unit_test(bad_usage_loses_nothing),
        cmocka_unit_test(the_example_plugin_listens_and_obeys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

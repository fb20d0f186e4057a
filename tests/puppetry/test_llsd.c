// With a file of cases as its argument, it tries those instead: see tools/real-takes.sh.
#include "core/random.h"
#include "puppetry/leap.h"
#include "support/poses.h"

static json_t *parse(const char *text, fl_error *err) {
    return fl_llsd_parse(text, strlen(text), err);
}

// Compared as text, since json_equal() takes -0 for 0.
static void assert_same(const json_t *got, const json_t *want, const char *name) {
    char *a = json_dumps(got, JSON_ENCODE_ANY | JSON_SORT_KEYS),
         *b = json_dumps(want, JSON_ENCODE_ANY | JSON_SORT_KEYS);
    require(a && b && strcmp(a, b) == 0, "%s: got %s, expected %s", name, a ? a : "nothing", b);
    free(a);
    free(b);
}

static void assert_survives_writing(json_t *value, const char *name) {
    fl_leap_stream stream = {0};
    fl_error err = {0};
    assert_done(fl_leap_send(&stream, "pump", json_incref(value), &err), err);
    json_t *message = fl_leap_next(&stream, &err);
    assert_same(json_object_get(message, "data"), value, name);
    json_decref(message);
    fl_leap_free(&stream);
}

static const char *const samples[][2] = {
    {"[!,1,F,true,i-12,i+3,r2,r-.5e1,r-0.0,r0.1]",
     "[null,true,false,true,-12,3,2.0,-5.0,-0.0,0.1]"},
    {"[rnan,r-inf,r9e999]", "[{'$real':'nan'},{'$real':'-inf'},{'$real':'inf'}]"},
    {"{ \"a\" : s(3)'x\\y' ,'b':'\\t\\x4a\\w\\xc3\\xb1'}", "{'a':'x\\\\y','b':'\\tJw\\u00f1'}"},
    {"[b16\"0aFF\",b64\"SGk=\",b(2)\"\"!\"]",
     "[{'$binary':'0aff'},{'$binary':'4869'},{'$binary':'2221'}]"},
    {"[uABCDEF01-0000-4000-8000-000000000001,l\"x:y\",d\"1970-01-02T00:00:01.5Z\"]",
     "[{'$uuid':'abcdef01-0000-4000-8000-000000000001'},{'$uri':'x:y'},{'$date':86401.5}]"},
};

TEST(every_type_is_read_and_written) {
    for (int i = 0; i < FL_COUNT(samples); i++) {
        fl_error err = {0};
        json_t *value = parse(samples[i][0], &err);
        json_t *want = json_loads(quoted(samples[i][1]), 0, NULL);
        assert_same(value, want, samples[i][0]);
        assert_survives_writing(value, samples[i][0]);
        json_decref(value);
        json_decref(want);
    }
}

TEST(what_is_cut_short_is_refused_and_what_is_garbled_is_survived) {
    fl_random random = {1};
    for (int i = 0; i < FL_COUNT(samples); i++) {
        const size_t size = strlen(samples[i][0]);
        for (size_t cut = 0; cut < size; cut++) {
            fl_error err = {0};
            assert_null(fl_llsd_parse(samples[i][0], cut, &err));
            assert_contains(err.message, "expected");
        }
        for (int round = 0; round < 2000; round++) {
            char text[128];
            fl_error err = {0};
            memcpy(text, samples[i][0], size);
            text[fl_random_bits(&random) % size] = (char)fl_random_bits(&random);
            json_t *value = fl_llsd_parse(text, size, &err);
            assert_int_equal(err.status, value ? FL_OK : FL_BAD_INPUT);
            json_decref(value);
        }
    }
}

TEST(mistakes_are_refused) {
    const char *mistakes[] = {"[1.5]",
                              "[10]",
                              "[True]",
                              "{k:i1}",
                              "r1e+",
                              "'\\xc3'",
                              "s(1)'ab'",
                              "b64\"A\"",
                              "s(99999999999999999999)'a'",
                              "i99999999999999999999",
                              "d\"noon\"",
                              "i1 i2"};
    for (int i = 0; i < FL_COUNT(mistakes); i++) {
        fl_error err = {0};
        require(!parse(mistakes[i], &err) && err.status == FL_BAD_INPUT, "%s was read",
                mistakes[i]);
    }
}

TEST(depth_is_limited) {
    char text[2 * FL_LLSD_MAX_DEPTH + 2];
    for (size_t depth = FL_LLSD_MAX_DEPTH; depth <= FL_LLSD_MAX_DEPTH + 1; depth++) {
        fl_error err = {0};
        memset(text, '[', depth);
        memset(text + depth, ']', depth);
        json_t *value = fl_llsd_parse(text, 2 * depth, &err);
        assert_true((value != NULL) == (depth == FL_LLSD_MAX_DEPTH));
        json_decref(value);
    }
}

TEST(a_python_literal_is_read_and_never_run) {
    const char *text = "{'a': (1, -2.5e-1,), \"b\": True, 'c': None}", *call = "{'a': open('x')}";
    fl_error err = {0};
    json_t *value = fl_literal_parse(text, strlen(text), &err);
    json_t *want = json_loads(quoted("{'a':[1.0,-0.25],'b':true,'c':null}"), 0, NULL);
    assert_same(value, want, text);
    json_decref(value);
    json_decref(want);
    assert_null(fl_literal_parse(call, strlen(call), &err));
    assert_contains(err.message, "byte 6: expected a literal value");
    double seconds;
    assert_true(fl_date_parse("1970-01-01 02:00:00.25+01:30", &seconds));
    assert_near(seconds, 1800.25, 1e-9);
}

TEST(frames_may_be_split_anywhere) {
    const char *bytes = "22:{'pump':'a','data':i1}24:{'pump':'b','data':'7:'}\n";
    fl_leap_stream stream = {0};
    fl_error err = {0};
    int count = 0;
    for (const char *byte = bytes; *byte; byte++) {
        assert_done(fl_leap_feed(&stream, byte, 1, &err), err);
        json_t *message = fl_leap_next(&stream, &err);
        if (message)
            assert_string_equal(fl_llsd_text(message, "pump"), count++ ? "b" : "a");
        json_decref(message);
    }
    assert_true(count == 2 && err.status == FL_OK && fl_leap_waiting(&stream) == 0);
    fl_leap_free(&stream);
}

TEST(bad_frames_are_named) {
    const char *frames[][2] = {{"hello\nworld", "stray text \"hello\""},
                               {"12 cats", "stray text"},
                               {"1048577", "at most 1048576 bytes"},
                               {"12:{'pump':'a'}", "a pump and data"},
                               {"3:{a}", "byte 1: expected a quoted string"}};
    for (int i = 0; i < FL_COUNT(frames); i++) {
        fl_leap_stream stream = {0};
        fl_error err = {0};
        assert_done(fl_leap_feed(&stream, frames[i][0], strlen(frames[i][0]), &err), err);
        assert_null(fl_leap_next(&stream, &err));
        assert_contains(err.message, frames[i][1]);
        fl_leap_free(&stream);
    }
}

static void cases_agree(void **state) {
    char *rest = read_file(*state).data;
    int count = 0;
    for (const char *line; (line = strsep(&rest, "\n")) && *line;) {
        json_t *item = json_loads(line, JSON_ALLOW_NUL, NULL);
        const json_t *input = json_object_get(item, "input"),
                     *want = json_object_get(item, "value");
        require(input, "not a case: %s", line);
        fl_error err = {0};
        json_t *value = fl_llsd_parse(json_string_value(input), json_string_length(input), &err);
        if (!json_object_get(item, "quirk")) {
            require(want || !value, "%s: was read", fl_llsd_text(item, "name"));
            if (want) {
                assert_same(value, want, fl_llsd_text(item, "name"));
                assert_survives_writing(value, fl_llsd_text(item, "name"));
            }
            count++;
        }
        json_decref(value);
        json_decref(item);
    }
    print_message("%d cases agree\n", count);
    assert_true(count > 0);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_is_read_and_written),
        cmocka_unit_test(what_is_cut_short_is_refused_and_what_is_garbled_is_survived),
        cmocka_unit_test(mistakes_are_refused),
        cmocka_unit_test(depth_is_limited),
        cmocka_unit_test(a_python_literal_is_read_and_never_run),
        cmocka_unit_test(frames_may_be_split_anywhere),
        cmocka_unit_test(bad_frames_are_named),
    };
    const struct CMUnitTest cases[] = {cmocka_unit_test_prestate(cases_agree, argv[1])};
    return argc > 1 ? cmocka_run_group_tests(cases, NULL, NULL)
                    : cmocka_run_group_tests(tests, NULL, NULL);
}

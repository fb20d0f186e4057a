// Each stated limit, passed on the real command line with 4 GiB of address space.
#include "core/limits.h"
#include "support/blocks.h"
#include "support/confined.h"

#include <unistd.h>

#define SCORE "{'footlight': 1, 'cast': {'a': {" BLOCK "}}, "
#define ACTOR "{'footlight': 1, 'cast': {'a': {" BLOCK ", "
#define HEADER "{'skeleton': {'spine': '4.2.00'}, "
#define RIG HEADER "'bones': [{'name': 'b'}], "
#define SLOT                                                                                       \
    RIG "'slots': [{'name': 's', 'bone': 'b'}], 'skins': [{'name': 'default', 'attachments': "     \
        "{'s': {"

// A list of `count` items, each with its number in place of any #.
static const char *write_list(const char *before, const char *item, int count, const char *after) {
    const char *path = write_json("big.json", before), *text = quoted(item);
    const char *hole = strchr(text, '#');
    FILE *file = fopen(path, "a");
    assert_non_null(file);
    for (int i = 0; i < count; i++) {
        fputs(i ? "," : "", file);
        if (hole)
            fprintf(file, "%.*s%d%s", (int)(hole - text), text, i, hole + 1);
        else
            fputs(text, file);
    }
    fputs(quoted(after), file);
    assert_int_equal(fclose(file), 0);
    return path;
}

static void assert_refused(const char *path, const char *said) {
    const run_result run = run_confined((confinement){0}, "still", path, "-o", scratch("out.png"));
    require(run.status == 2, "exit %d where \"%s\" was due: %s", run.status, said, run.err);
    assert_contains(run.err, said);
}

static int write_actor(void **state) {
    (void)state;
    write_block_score("'cast': {}");
    return 0;
}

TEST(one_more_than_any_list_may_hold_is_refused) {
    const struct {
        const char *before, *item, *after, *what;
        int limit;
    } cases[] = {
        {"{'footlight': 1, 'cast': {", "'a#': {}", "}}", "actors", FL_MAX_CAST},
        {SCORE "'sets': {", "'s#': {}", "}}", "sets", FL_MAX_SETS},
        {SCORE "'sets': {'s': {'marks': {", "'m#': 0", "}}}}", "marks", FL_MAX_MARKS},
        {SCORE "'set': {'layers': [", "0", "]}}", "layers", FL_MAX_LAYERS},
        {SCORE "'beats': [", "0", "]}", "beats", FL_MAX_BEATS},
        {SCORE "'cuts': [", "0", "]}", "cuts", FL_MAX_CUTS},
        {SCORE "'sounds': [", "0", "]}", "sounds", FL_MAX_SOUNDS},
        {SCORE "'titles': [", "{}", "]}", "titles", FL_MAX_TITLES},
        {ACTOR "'path': [", "0", "]}}}", "path keys", FL_MAX_KEYS},
        {ACTOR "'timeline': [", "0", "]}}}", "entries", FL_MAX_PLAYS},
        {ACTOR "'timeline': [", "{'t': #, 'clip': 'nod', 'mix': 999}", "]}}}", "cross-fades",
         FL_MAX_FADES},
        {ACTOR "'take': [", "0", "]}}}", "takes", FL_MAX_ACTOR_FILES},
        {HEADER "'bones': [", "0", "]}", "bones", FL_MAX_BONES},
        {RIG "'slots': [", "0", "]}", "slots", FL_MAX_SLOTS},
        {RIG "'ik': [", "{'name': 'k', 'bones': 'b', 'target': 'b'}", "]}", "constraints",
         FL_MAX_CONSTRAINTS},
        {RIG "'animations': {", "'c#': 0", "}}", "clips", FL_MAX_CLIPS},
        {SLOT, "'a#': 0", "}}}]}", "attachments", FL_MAX_ATTACHMENTS},
    };
    for (int i = 0; i < FL_COUNT(cases); i++)
        assert_refused(
            write_list(cases[i].before, cases[i].item, cases[i].limit + 1, cases[i].after),
            format("the limit of %d %s", cases[i].limit, cases[i].what));
    assert_refused(write_list(SLOT "'a': {'type': 'mesh', 'triangles': [], 'uvs': [", "0,0",
                              FL_MAX_VERTICES + 1, "]}}}}]}"),
                   "65535 at most");
    assert_refused(write_list(SLOT, "'a#': {'sequence': {'count': 4096}}", 33, "}}}]}"),
                   "images in a skeleton");
}

TEST(a_file_too_large_too_deep_or_too_dense_is_not_parsed) {
    const char *path = write_json("big.json", "{");
    assert_int_equal(truncate(path, FL_MAX_FILE_BYTES + 1), 0);
    assert_refused(path, "limit of 64 MiB");
    assert_refused(write_json("score.json", SCORE "'set': {'image': 'big.json'}}"),
                   "limit of 256 MiB");
    assert_refused(write_list("\n", "[0", FL_MAX_NESTING + 1, ""), "line 2: nested deeper");
    assert_refused(write_list("[", "0,0,0,0,0,0,0,0,0,0", FL_MAX_JSON_VALUES / 10 + 1, "]"),
                   "limit of 5000000 values");
    load_scene((fl_load_def){.path = write_list(SCORE "'note': '\\'", "[{", 200, "'}")});
}

TEST(sizes_rates_and_lengths_are_bounded) {
    const char *cases[][2] = {
        {SCORE "'size': [8193, 8]}", "from 1 to 8192"},
        {SCORE "'fps': 1001}", "up to 1000"},
        {SCORE "'duration': 21601}", "the limit is 21600 s"},
        {SCORE "'duration': 2001, 'fps': 1000}", "2001000 frames, and the limit is 2000000"},
        {ACTOR "'at': [2e9, 0]}}}", "from -1e+09 to 1e+09"},
        {SCORE "'beats': [{'who': 'a', 'do': 'walk-to', 'target': {'x': 1e9}}]}", "21600 s"},
    };
    for (int i = 0; i < FL_COUNT(cases); i++)
        assert_refused(write_json("big.json", cases[i][0]), cases[i][1]);
    write_json("long.jsonl", "{'t': 21000, 'message': {'pump': 'other'}}");
    assert_refused(write_json("big.json", ACTOR "'take': ['long.jsonl', 'long.jsonl']}}}"),
                   "takes are over the limit");
    const char *actor = absolute("tests/fuzz/seeds/beside/figure.actor.json");
    assert_refused(write_list("{'footlight': 1, 'duration': 21600, 'cast': {",
                              format("'a#': {'actor': '%s'}", actor), 25, "}}"),
                   "25 actors with legs");
}

TEST(an_image_is_refused_by_its_header) {
    const char *sizes[][2] = {{"\0\0\x40\1\0\0\0\1", "16384 a side"},
                              {"\0\0\x40\0\0\0\x10\1", "67108864 pixels"}};
    for (int i = 0; i < FL_COUNT(sizes); i++) {
        FILE *file = fopen(scratch("huge.png"), "wb");
        require(file && fwrite("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16, 1, file) == 1 &&
                    fwrite(sizes[i][0], 8, 1, file) == 1 && fclose(file) == 0,
                "cannot write the image");
        assert_refused(write_json("big.json", SCORE "'set': {'image': 'huge.png'}}"), sizes[i][1]);
    }
}

TEST(layers_of_one_file_share_its_pixels) {
    const fl_scene *scene = load_scene((fl_load_def){
        .path = write_list(SCORE "'set': {'layers': [", "{'image': 'block.png'}", 2, "]}}"),
        .pixels = true});
    assert_non_null(scene->set.layers[0].image.pixels);
    assert_ptr_equal(scene->set.layers[0].image.pixels, scene->set.layers[1].image.pixels);
}

TEST(counts_that_multiply_stop_at_the_limit_on_memory) {
    fl_arena arena = {0};
    fl_error err = {0};
    assert_null(fl_arena_calloc(&arena, FL_MAX_ARENA_MIB, 1 << 20, &err));
    assert_int_equal(err.status, FL_BAD_INPUT);
}

TEST(cycles_and_bad_indices_are_caught_at_load) {
    const char *cases[][2] = {
        {HEADER "'bones': [{'name': 'a', 'parent': 'a'}]}", "a parent comes first"},
        {HEADER "'bones': [{'name': 'a', 'parent': 'b'}, {'name': 'b', 'parent': 'a'}]}",
         "a parent comes first"},
        {SLOT "'a': {'type': 'linkedmesh', 'parent': 'b'}, 'b': {'type': 'linkedmesh', "
              "'parent': 'a'}}}}]}",
         "no mesh \"b\" to link to"},
        {SLOT
         "'a': {'type': 'mesh', 'uvs': [0, 0], 'vertices': [0, 0], 'triangles': [0, 0, 1]}}}}]}",
         "triangles[2]"},
        {SLOT "'a': {'type': 'boundingbox', 'vertexCount': 1, 'vertices': [1, 1, 0, 0, 1]}}}}]}",
         "vertices[1]"},
        {SCORE "'beats': [{'id': 'x', 't': 'y.end', 'who': 'a', 'do': 'show'},"
               "{'id': 'y', 'after': 1, 'who': 'a', 'do': 'hide'}]}",
         "circle"},
        {"{'footlight': 1, 'cast': {'a': {'actor': 'big.json'}}}", "unknown key \"cast\""},
    };
    for (int i = 0; i < FL_COUNT(cases); i++)
        assert_contains(load_error((fl_load_def){.path = write_json("big.json", cases[i][0])}),
                        cases[i][1]);
    write_scratch("nan.atlas", "block.png\nsquare\nbounds: 0, nan, 1, 1\n");
    assert_contains(
        load_error((fl_load_def){.path = scratch("block.json"), .atlas = scratch("nan.atlas")}),
        "line 3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_more_than_any_list_may_hold_is_refused),
        cmocka_unit_test(a_file_too_large_too_deep_or_too_dense_is_not_parsed),
        cmocka_unit_test(sizes_rates_and_lengths_are_bounded),
        cmocka_unit_test(an_image_is_refused_by_its_header),
        cmocka_unit_test(layers_of_one_file_share_its_pixels),
        cmocka_unit_test(counts_that_multiply_stop_at_the_limit_on_memory),
        cmocka_unit_test(cycles_and_bad_indices_are_caught_at_load),
    };
    return cmocka_run_group_tests(tests, write_actor, NULL);
}

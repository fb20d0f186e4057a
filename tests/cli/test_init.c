// The starter score, and stock actors.
#include "footlight/footlight.h"
#include "support/testing.h"

#include <unistd.h>

static const char *cast(const char *entry) {
    return write_scratch("score.json",
                         format("{\"footlight\": 1, \"cast\": {\"a\": {%s}}}", entry));
}

TEST(the_starter_passes_and_paints_and_its_proof_names_stock_actors_by_name) {
    const char *score = scratch("new/my play/score.json");
    assert_int_equal(footlight("init", scratch("new/my play/")).status, 0);
    const run_result checked = succeeded(footlight("check", score, "--strict", "--json"));
    assert_contains(checked.out.data, "\"stock:marta/marta.actor.json\": \"sha256:");
    assert_null(strstr(checked.out.data, "actors/"));
    assert_int_equal(footlight("still", score, "--size", "64x36", "-o", scratch("a.png")).status,
                     0);
    assert_contains(read_file(score).data, "\"$schema\": \"schemas/score.schema.json\"");
    assert_true(fl_is_file(scratch("new/my play/schemas/score.schema.json")));
}

TEST(init_overwrites_nothing) {
    const char *score = scratch("play/score.json");
    const char *mine = write_scratch("play/scenery/oak.png", "mine");
    const run_result refused = footlight("init", scratch("play"));
    assert_int_equal(refused.status, 2);
    assert_contains(refused.err, "oak.png exists");
    assert_string_equal(read_file(mine).data, "mine");
    assert_false(fl_is_file(score));
    assert_int_equal(footlight("init", mine).status, 2);

    unlink(mine);
    assert_int_equal(footlight("init", scratch("play")).status, 0);
    assert_contains(footlight("init", scratch("play")).err, "score.json exists");
    // What is there and unchanged does not stand in the way.
    unlink(score);
    assert_int_equal(footlight("init", scratch("play")).status, 0);
    assert_true(fl_is_file(score));
}

TEST(a_misspelt_stock_name_gets_the_nearest) {
    const run_result actor = footlight("check", cast("\"actor\": \"stock:martha\""));
    assert_int_equal(actor.status, 2);
    assert_contains(format("%s%s", actor.out.data, actor.err),
                    "cast.a.actor: unknown stock actor \"martha\"; did you mean \"marta\"?");
    assert_contains(footlight("inspect", cast("\"skeleton\": \"stock:owl/owl.jsn\"")).err,
                    "did you mean \"owl.json\"?");
    assert_int_equal(footlight("inspect", "stock:../starter").status, 2);
    assert_int_equal(footlight("inspect", "stock:").status, 2);
}

TEST(the_command_line_and_the_api_take_stock_names) {
    assert_contains(footlight("inspect", "stock:owl").out.data, "wake");
    footlight_film *film;
    assert_int_equal(footlight_open("stock:owl", "wake", &film), FOOTLIGHT_OK);
    footlight_close(film);
    setenv("FOOTLIGHT_DATA", scratch("elsewhere"), 1);
    assert_int_equal(footlight_open("stock:owl", NULL, &film), FOOTLIGHT_MACHINE_FAILED);
    unsetenv("FOOTLIGHT_DATA");
    assert_contains(footlight_message(film), "FOOTLIGHT_DATA");
    footlight_close(film);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_starter_passes_and_paints_and_its_proof_names_stock_actors_by_name),
        cmocka_unit_test(init_overwrites_nothing),
        cmocka_unit_test(a_misspelt_stock_name_gets_the_nearest),
        cmocka_unit_test(the_command_line_and_the_api_take_stock_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

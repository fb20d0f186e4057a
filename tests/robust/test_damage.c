// Every reader on files that are cut short or changed at random, and with memory running out.
// Under the sanitizers these also show that nothing leaks.
#include "core/names.h"
#include "load/json.h"
#include "support/mutate.h"
#include "support/readers.h"
#include "support/testing.h"

#include <errno.h>
#include <jansson.h>

// tools/fuzz.mk has the linker send our own calls of these here.
void *failing_malloc(size_t size) __asm__("__wrap_malloc");
void *failing_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *failing_realloc(void *old, size_t size) __asm__("__wrap_realloc");
void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *old, size_t size) __asm__("__real_realloc");

static long countdown; // the allocation that brings it to 0 fails

static bool fails(void) {
    if (countdown == 0 || --countdown > 0)
        return false;
    errno = ENOMEM;
    return true;
}

void *failing_malloc(size_t size) {
    return fails() ? NULL : real_malloc(size);
}

void *failing_calloc(size_t count, size_t size) {
    return fails() ? NULL : real_calloc(count, size);
}

void *failing_realloc(void *old, size_t size) {
    return fails() ? NULL : real_realloc(old, size);
}

// Set by `make fuzz-briefly`, which goes further than every run of the tests can afford to.
static bool thorough(void) {
    return getenv("FOOTLIGHT_THOROUGH") != NULL;
}

static const reader *reader_of(const char *path) {
    for (int i = 0; i < READER_COUNT; i++)
        if (strstr(path, format("/%s/", readers[i].name)))
            return &readers[i];
    require(false, "%s is in no reader's folder", path);
}

static fl_listing every_seed(void) {
    fl_listing all = {0};
    fl_error err = {0};
    for (int i = 0; i < READER_COUNT; i++) {
        const fl_listing own = reader_seeds(&readers[i], test_arena());
        for (int k = 0; k < own.count; k++)
            assert_done(fl_listing_add(test_arena(), &all, own.names[k], &err), err);
    }
    return all;
}

TEST(every_seed_is_good) {
    const fl_listing seeds = every_seed();
    for (int i = 0; i < seeds.count; i++) {
        fl_error err = {0};
        require(reader_of(seeds.names[i])->read(read_file(seeds.names[i]), false, &err), "%s: %s",
                seeds.names[i], err.message);
    }
}

TEST(what_fuzzing_found_stays_mended) {
    fl_listing finds;
    fl_error err = {0};
    assert_done(fl_folder_walk(test_arena(), "tests/fuzz/finds", &finds, &err), err);
    assert_true(finds.count > 0);
    for (int i = 0; i < finds.count; i++)
        require(reader_try(reader_of(finds.names[i]), read_file(finds.names[i]), false) !=
                    FL_MACHINE_FAILED,
                "%s is blamed on the machine", finds.names[i]);
}

static const char *const small_seeds[] = {
    READER_SEEDS "/score/lock.json",  READER_SEEDS "/skeleton/3.8.json",
    READER_SEEDS "/atlas/old.atlas",  READER_SEEDS "/llsd/types.llsd",
    READER_SEEDS "/llsd/frames.leap", READER_SEEDS "/log/old.log",
    READER_SEEDS "/log/take.jsonl"};

TEST(a_file_cut_at_any_byte_is_read_or_refused) {
    for (int i = 0; i < FL_COUNT(small_seeds); i++) {
        const reader *with = reader_of(small_seeds[i]);
        const fl_bytes whole = read_file(small_seeds[i]);
        for (size_t cut = 0; cut + 1 < whole.size; cut++) {
            const fl_status status = reader_try(with, (fl_bytes){whole.data, cut}, true);
            require(status == FL_BAD_INPUT || (status == FL_OK && !with->is_json),
                    "%s cut at %zu gives status %d", small_seeds[i], cut, status);
        }
    }
}

static void fail_each_allocation(const char *path, bool shallow) {
    const reader *with = reader_of(path);
    const fl_bytes input = read_file(path);
    assert_int_equal(reader_try(with, input, shallow), FL_OK);
    int refusals = 0;
    for (long nth = 1, left = 0; left == 0; nth++) {
        fl_error err = {0};
        countdown = nth;
        const bool ok = with->read(input, shallow, &err);
        left = countdown;
        countdown = 0;
        require(ok ? err.status == FL_OK : err.status == FL_MACHINE_FAILED,
                "%s with allocation %ld failing gives %d and status %d: %s", path, nth, ok,
                err.status, err.message);
        refusals += !ok;
    }
    require(refusals > 0, "%s: no allocation was made to fail", path);
}

TEST(any_allocation_may_fail) {
    const fl_listing seeds = every_seed();
    for (int i = 0; i < seeds.count; i++)
        if (thorough() || fl_names_find(FL_TABLE(small_seeds), seeds.names[i]) >= 0)
            fail_each_allocation(seeds.names[i], true);
    fail_each_allocation(READER_SEEDS "/atlas/new.atlas", false);
    // LLSD is read into jansson's values.
    json_set_alloc_funcs(failing_malloc, free);
    fail_each_allocation(READER_SEEDS "/llsd/types.llsd", true);
    fail_each_allocation(READER_SEEDS "/llsd/frames.leap", true);
    json_set_alloc_funcs(real_malloc, free);
}

// Its own allocations are not made to fail here, so only the room that is asked for first can be.
TEST(the_parser_is_not_started_without_room) {
    char line[] = "[1, 2] and more";
    fl_error err = {0};
    json_t *list = fl_json_parse_line((fl_bytes){line, 6}, &err);
    assert_int_equal(json_array_size(list), 2);
    json_decref(list);
    countdown = 1;
    assert_null(fl_json_parse_line((fl_bytes){line, 6}, &err));
    assert_int_equal(err.status, FL_MACHINE_FAILED);
}

TEST(seeded_changes_are_survived) {
    enum { ROOM = 16384 };
    static char changed[ROOM];
    fl_random random = {1};
    for (const reader *with = readers; with < readers + READER_COUNT; with++) {
        const fl_listing seeds = reader_seeds(with, test_arena());
        int counts[FL_MACHINE_FAILED + 1] = {0};
        for (int run = 0; run < (thorough() ? 120 : 16); run++) {
            const fl_bytes seed = read_file(seeds.names[run % seeds.count]);
            const fl_bytes donor = read_file(seeds.names[run / seeds.count % seeds.count]);
            fl_bytes text = {memcpy(changed, seed.data, seed.size), seed.size};
            if (!with->is_json || !mutate_json(&text, ROOM, donor, &random))
                mutate_text(&text, ROOM, &random);
            counts[reader_try(with, text, false)]++;
        }
        require((counts[FL_OK] > 0 || !with->is_json) && counts[FL_MACHINE_FAILED] == 0,
                "%s: %d good, %d failed", with->name, counts[FL_OK], counts[FL_MACHINE_FAILED]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_seed_is_good),
        cmocka_unit_test(what_fuzzing_found_stays_mended),
        cmocka_unit_test(a_file_cut_at_any_byte_is_read_or_refused),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(the_parser_is_not_started_without_room),
        cmocka_unit_test(seeded_changes_are_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

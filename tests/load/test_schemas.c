// The schemas against the loader. The linker sends the loader's lists of keys and names through
// here, so a key that one side gains or loses fails until the other follows.
#include "load/json.h"
#include "load/load.h"
#include "support/testing.h"

enum { MOST = 256 };

struct words {
    json_t *list;   // a schema's properties, or its names as keys
    json_t *unseen; // those that the loader has not yet allowed
};

static struct words objects[MOST], choices[MOST];
static int object_count, choice_count;
static const char *stray; // keys that the loader allows, and no object of the schema has

static void add(struct words *table, int *count, json_t *list) {
    for (int i = 0; i < *count; i++)
        if (json_equal(table[i].list, list)) {
            json_decref(list);
            return;
        }
    require(*count < MOST, "too many to hold");
    table[(*count)++] = (struct words){list, json_copy(list)};
}

// NOLINTNEXTLINE(misc-no-recursion)
static void gather(json_t *schema) {
    const char *key;
    size_t index;
    json_t *value, *names = json_object_get(schema, "enum");
    if (json_is_false(json_object_get(schema, "additionalProperties")))
        add(objects, &object_count, json_incref(json_object_get(schema, "properties")));
    if (names) {
        json_t *list = json_object();
        json_array_foreach(names, index, value) {
            json_object_set(list, json_string_value(value), json_true());
        }
        add(choices, &choice_count, list);
    }
    json_object_foreach(schema, key, value) {
        gather(value);
    }
    json_array_foreach(schema, index, value) {
        gather(value);
    }
}

static bool has_all(const struct words *words, fl_names names) {
    for (int i = 0; i < names.count; i++)
        if (!json_object_get(words->list, fl_names_at(names, i)))
            return false;
    return true;
}

// Ticks the names off in the smallest lists that have them all, since a kind of part or actor may
// be allowed only some of its object's keys.
static bool tick_off(struct words *table, int count, fl_names names) {
    size_t least = SIZE_MAX;
    for (int i = 0; i < count; i++)
        if (has_all(&table[i], names) && json_object_size(table[i].list) < least)
            least = json_object_size(table[i].list);
    for (int i = 0; i < count; i++)
        if (has_all(&table[i], names) && json_object_size(table[i].list) == least)
            for (int k = 0; k < names.count; k++)
                json_object_del(table[i].unseen, fl_names_at(names, k));
    return least < SIZE_MAX;
}

bool real_allow(const fl_json *object, fl_names keys) __asm__("__real_fl_json_allow");
bool spy_allow(const fl_json *object, fl_names keys) __asm__("__wrap_fl_json_allow");
int real_name(fl_json at, fl_names names, const char *what,
              int fallback) __asm__("__real_fl_as_name");
int spy_name(fl_json at, fl_names names, const char *what,
             int fallback) __asm__("__wrap_fl_as_name");

bool spy_allow(const fl_json *object, fl_names keys) {
    if (!tick_off(objects, object_count, keys) && !stray) {
        stray = fl_json_where(*object);
        for (int i = 0; i < keys.count; i++)
            stray = format("%s %s", stray, fl_names_at(keys, i));
    }
    return real_allow(object, keys);
}

// Most lists are of a file's own bones and clips. A vocabulary that has grown matches no schema's,
// which is then left unseen.
int spy_name(fl_json at, fl_names names, const char *what, int fallback) {
    tick_off(choices, choice_count, names);
    return real_name(at, names, what, fallback);
}

static void expect_all_seen(struct words *table, int count) {
    for (int i = 0; i < count; i++) {
        require(json_object_size(table[i].unseen) == 0,
                "the loader and the schema disagree about %s",
                json_dumps(table[i].unseen, JSON_COMPACT));
        json_decref(table[i].unseen);
        json_decref(table[i].list);
    }
}

TEST(the_schema_allows_what_the_loader_does) {
    json_t *schema = json_load_file("schemas/score.schema.json", JSON_REJECT_DUPLICATES, NULL);
    require(schema, "the schema is not JSON");
    gather(schema);
    json_decref(schema);
    fl_error err = {0};
    const fl_load_def def = {.path = "tests/load/every-key/score.json",
                             .rules = "tests/load/every-key/rules.json"};
    assert_done(fl_scene_load(&def, test_arena(), &err), err);
    require(!stray, "no object in the schema has the keys of %s", stray);
    expect_all_seen(objects, object_count);
    expect_all_seen(choices, choice_count);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_schema_allows_what_the_loader_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

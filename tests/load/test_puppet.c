// Puppets from parts lists, through the command line.
#include "support/pictures.h"
#include "support/rigs.h"

#define BLUE 0xff4080c0
#define GREEN 0xff00c000
#define BACKDROP 0xff000000

static const char *const josef = "actors/josef/josef.actor.json";
static const char *const marta = "actors/marta/marta.actor.json";

static void draw(const char *name, int width, int height, uint32_t pixel) {
    write_page(format("%s.png", name), flat_image(width, height, pixel));
}

static int draw_parts(void **state) {
    (void)state;
    draw("torso", 40, 70, 0xffffffff);
    draw("head", 40, 40, 0xffffffff);
    draw("limb", 10, 50, BLUE);
    draw("hand", 10, 12, BLUE);
    draw("hand-fist", 10, 12, BLUE);
    draw("foot", 24, 10, BLUE);
    draw("white", 8, 8, 0xffc00000);
    draw("patch", 30, 30, GREEN);
    return 0;
}

// A doll whose thigh and shin are so long, with more parts and more fields.
static const char *doll(double thigh, double shin, const char *parts, const char *fields) {
    return write_json("doll.actor.json",
                      format("{'acts': false, 'parts': {"
                             "'torso': {'pivot': [20, 66], 'tip': [20, 2]},"
                             "'head': {'image': 'head.png', 'pivot': [20, 38], 'tip': [20, 0]},"
                             "'upper-arm': {'image': 'limb', 'pivot': [5, 5], 'tip': [5, 35],"
                             "  'at': [[-10, 8], [50, 8]], 'angle': -90, 'rivet': 6},"
                             "'forearm': {'image': 'limb', 'pivot': [5, 5], 'tip': [5, 30]},"
                             "'hand': {'pivot': [5, 1], 'tip': [5, 8]},"
                             "'thigh': {'image': 'limb', 'pivot': [5, 2], 'tip': [5, %g]},"
                             "'shin': {'image': 'limb', 'pivot': [5, 2], 'tip': [5, %g]},"
                             "'foot': {'pivot': [6, 2], 'tip': [24, 10]}%s}%s}",
                             2 + thigh, 2 + shin, parts, fields));
}

static const json_t *setup_of(const char *path) {
    return posed_actor(run_pose(path, "--vertices"), 0, NULL);
}

static fl_vec2 joint(const json_t *actor, const char *bone) {
    return posed_bone(actor, bone).p;
}

static int place_in_order(const json_t *actor, const char *slot) {
    const json_t *slots = json_at(actor, "slots");
    for (size_t i = 0; i < json_array_size(slots); i++)
        if (json_array_get(slots, i) == posed_slot(actor, slot))
            return (int)i;
    require(false, "%s is not shown", slot);
}

// One pixel to a unit, from x = -100 and y = 200.
static fl_image picture_of(const char *path) {
    const char *score = write_json(
        "still.json", format("{'footlight': 1, 'size': [200, 200], 'set': {'background': 'black'},"
                             "'camera': [{'t': 0, 'x': 0, 'y': 100, 'height': 200}],"
                             "'cast': {'a': {'actor': '%s', 'acts': false}}}",
                             path));
    return run_still(score);
}

static uint32_t seen(const fl_image *image, fl_vec2 at, double dx, double dy) {
    return pixel_at(image, (int)floor(100 + at.x + dx), (int)floor(200 - at.y - dy));
}

TEST(legs_of_any_proportions_stand_at_ease) {
    fl_random random = {7};
    for (int i = 0; i < 8; i++) {
        const double thigh = round(fl_random_range(&random, 10, 90));
        const double shin = round(fl_random_range(&random, 10, 90));
        const json_t *actor = setup_of(doll(thigh, shin, "", ""));
        const fl_vec2 hip = joint(actor, "left-thigh"), knee = joint(actor, "left-shin");
        const fl_vec2 ankle = joint(actor, "left-foot");
        assert_near(fl_distance(hip, knee), thigh, 1e-3);
        assert_near(fl_distance(knee, ankle), shin, 1e-3);
        assert_near(hip.y - ankle.y, 0.995 * (thigh + shin), 1e-3);
        assert_near(ankle.y, 8, 1e-3);
        assert_near(hip.x, -joint(actor, "right-thigh").x, 1e-3);
        assert_true(hip.x > 0 && knee.x > hip.x);
    }
}

TEST(a_stagger_parts_the_feet_at_rest) {
    const json_t *actor = setup_of(josef);
    assert_near(joint(actor, "left-thigh").x - joint(actor, "right-thigh").x, 3, 1e-3);
    assert_near(joint(actor, "right-foot").x, -5.5, 1e-3);
    assert_near(joint(actor, "left-foot").x, 5.5, 1e-3);
    assert_near(joint(actor, "left-foot").y, joint(actor, "right-foot").y, 1e-3);
}

TEST(it_supplies_its_own_roles) {
    const json_t *rig = parse_json(footlight("inspect", doll(40, 40, "", ""), "--json").out.data);
    assert_string_equal(text_at(rig, "roles.legs.0.foot"), "right-foot");
    assert_string_equal(text_at(rig, "roles.arms.1.side"), "left");
    assert_int_equal(json_array_size(json_at(rig, "clips")), 0);
    const char *path = doll(40, 40, "", ", 'path': [{'t': 0, 'x': 0}, {'t': 2, 'x': 150}]");
    const run_result run = footlight("check", path, "--strict");
    assert_int_equal(run.status, 0);
    assert_contains(run.out.data, "feet given");
    assert_contains(run.out.data, "pass  foot-skate");
    assert_int_equal(footlight("check", josef, "--strict").status, 0);
}

TEST(the_far_side_is_darker_and_a_rivet_covers_each_pivot) {
    const char *path = doll(40, 40, "", ", 'far': '#808080'");
    const json_t *actor = setup_of(path);
    const fl_image image = picture_of(path);
    assert_pixel(seen(&image, joint(actor, "right-upper-arm"), 0, -12), BLUE, 1);
    assert_pixel(seen(&image, joint(actor, "left-upper-arm"), 0, -12), 0xff204060, 1);
    const uint32_t brass = seen(&image, joint(actor, "right-upper-arm"), 0, 0);
    assert_true((brass >> 16 & 255) > 150 && (brass & 255) < 140);
    assert_true(place_in_order(actor, "left-forearm") < place_in_order(actor, "torso"));
}

TEST(from_the_front_the_sides_are_mirrors_and_neither_is_darker) {
    const char *path = doll(40, 30, "", ", 'view': 'front'");
    const json_t *actor = setup_of(path);
    const char *bones[] = {"upper-arm", "forearm", "hand", "thigh", "shin", "foot"};
    for (int i = 0; i < FL_COUNT(bones); i++) {
        const fl_vec2 right = joint(actor, format("right-%s", bones[i]));
        const fl_vec2 left = joint(actor, format("left-%s", bones[i]));
        assert_true(right.x < 0);
        assert_near(fl_distance(right, (fl_vec2){-left.x, left.y}), 0, 1e-3);
    }
    const fl_image image = picture_of(path);
    assert_pixel(seen(&image, joint(actor, "left-upper-arm"), 0, -12), BLUE, 1);
    assert_true(place_in_order(actor, "left-forearm") > place_in_order(actor, "torso"));
}

TEST(an_extra_hangs_where_it_is_told) {
    const char *hat = ", 'hat': {'image': 'patch', 'on': 'head', 'at': [25, 3], 'under': 'torso'}";
    const json_t *actor = setup_of(doll(40, 40, hat, ""));
    const fl_vec2 offset = fl_sub(joint(actor, "hat"), joint(actor, "head"));
    assert_near(fl_distance(offset, (fl_vec2){5, 35}), 0, 1e-3);
    assert_int_equal(place_in_order(actor, "hat") + 1, place_in_order(actor, "torso"));
}

TEST(slots_replace_the_order) {
    const json_t *actor = setup_of(
        doll(40, 40, "",
             ", 'slots': ['head', {'part': 'hand', 'side': 1}, 'torso', 'foot', 'shin', 'thigh',"
             "'upper-arm', 'forearm', {'part': 'hand', 'side': 'far'}]"));
    assert_int_equal(place_in_order(actor, "head"), 0);
    assert_int_equal(place_in_order(actor, "right-hand"), 1);
    assert_true(place_in_order(actor, "left-hand") > place_in_order(actor, "right-forearm"));
}

TEST(a_pupil_is_clipped_to_its_eye) {
    const char *path = doll(
        30, 30, ", 'eye': {'image': 'white', 'at': [10, 20]}, 'pupil': {'image': 'patch'}", "");
    const fl_vec2 eye = joint(setup_of(path), "right-eye");
    const fl_image image = picture_of(path);
    assert_pixel(seen(&image, eye, 0, 0), GREEN, 1);
    assert_pixel(seen(&image, eye, 0, 8), 0xffffffff, 1);
    assert_pixel(seen(&image, eye, -13, 0), BACKDROP, 1);
}

TEST(an_atlas_gives_pixels_of_the_unstripped_image) {
    write_scratch("doll.atlas", "patch.png\nsize: 30, 30\n"
                                "torso\nbounds: 0, 0, 20, 30\noffsets: 15, 4, 40, 70\n"
                                "head.png\nbounds: 0, 0, 30, 30\nlimb\nbounds: 0, 0, 10, 30\n"
                                "hand\nbounds: 0, 0, 9, 9\nfoot\nbounds: 0, 0, 24, 10\n");
    const char *path = doll(40, 40, "", ", 'atlas': 'doll.atlas'");
    const fl_vec2 waist = joint(setup_of(path), "torso");
    const fl_image image = picture_of(path);
    assert_pixel(seen(&image, waist, 12, 27), GREEN, 1);
    assert_pixel(seen(&image, waist, 12, 33), BACKDROP, 1);
    assert_pixel(seen(&image, waist, -8, 20), BACKDROP, 1);
}

// Before the stage mirrors the second half.
static const json_t *turned(const char *path, double u) {
    const char *score =
        write_json("turn.json", format("{'footlight': 1, 'fps': 1, 'duration': 2, 'cast': {'a': {"
                                       "'actor': '%s', 'acts': false,"
                                       "'timeline': [{'t': 0, 'clip': 'turn', 'speed': %g}]}}}",
                                       absolute(path), u));
    return posed_actor(run_pose(score, "--vertices"), 1, NULL);
}

// The farthest that a vertex of one slot is from the nearest of the other, times `mirror` in x.
static double apart(const json_t *a, const json_t *b, double mirror) {
    const json_t *from = json_at(a, "vertices"), *to = json_at(b, "vertices");
    double worst = 0;
    for (size_t i = 0; i < json_array_size(from); i += 2) {
        double nearest = INFINITY;
        for (size_t k = 0; k < json_array_size(to); k += 2)
            nearest = fmin(nearest, hypot(json_number_value(json_array_get(from, i)) -
                                              mirror * json_number_value(json_array_get(to, k)),
                                          json_number_value(json_array_get(from, i + 1)) -
                                              json_number_value(json_array_get(to, k + 1))));
        worst = fmax(worst, nearest);
    }
    return worst;
}

TEST(nothing_jumps_as_the_turn_passes_the_front_view) {
    const char *slots[] = {"torso",      "head",       "nose",      "right-forearm", "left-hand",
                           "left-thigh", "right-foot", "left-foot", "right-skirt",   "left-skirt"};
    const json_t *before = turned(marta, 0.5), *after = turned(marta, 0.5001);
    for (int i = 0; i < FL_COUNT(slots); i++) {
        const double jump = apart(posed_slot(before, slots[i]), posed_slot(after, slots[i]), -1);
        require(jump < 0.02, "%s jumps by %g", slots[i], jump);
    }
    assert_near(apart(posed_slot(before, "right-lid"), posed_slot(after, "left-lid"), -1), 0, 0.02);
    assert_true(joint(after, "right-hand").x > 0);
    assert_near(joint(before, "right-shin").x, joint(before, "right-thigh").x, 1e-3);
    assert_near(joint(before, "right-foot").y, 8, 1e-3);
}

// The side drawing is 30 pixels square, and the front one 40 by 70.
TEST(two_drawings_have_one_shape_as_they_change_places) {
    const char *matches[] = {"",
                             ", 'match': [[[0, 0], [0, 0]], [[30, 0], [40, 0]], [[0, 30], [0, 70]],"
                             " [[15, 15], [20, 35]], [[30, 15], [40, 35]]]"};
    for (int i = 0; i < 2 * FL_COUNT(matches); i++) {
        const char *path = doll(40, 40,
                                format(", 'hat': {'on': 'head', 'image': 'patch', 'at': [5, 0],"
                                       " 'front': {'image': 'torso', 'pivot': [20, 35]}%s}",
                                       matches[i / 2]),
                                "");
        const double swap = i % 2 ? 0.7 : 0.3;
        const json_t *before = posed_slot(turned(path, swap - 1e-4), "hat");
        const json_t *after = posed_slot(turned(path, swap + 1e-4), "hat");
        assert_false(json_equal(json_at(before, "attachment"), json_at(after, "attachment")));
        assert_near(apart(before, after, 1), 0, 0.1);
        assert_true(apart(before, posed_slot(turned(path, 0.5), "hat"), 1) > 5);
        const json_t *during = turned(path, i % 2 ? 0.63 : 0.37);
        const json_t *fading = posed_slot(during, "hat-fading");
        assert_near(apart(fading, posed_slot(during, "hat"), 1), 0, 0.1);
        assert_near(json_number_value(json_at(fading, "color.3")), 0.5, 0.01);
    }
}

TEST(the_turn_ends_as_it_starts_with_the_sides_exchanged) {
    const char *pairs[][2] = {
        {"torso", "torso"},          {"right-eye", "right-eye"},    {"right-hand", "left-hand"},
        {"left-foot", "right-foot"}, {"left-thigh", "right-thigh"}, {"right-tails", "left-tails"}};
    const json_t *start = turned(josef, 1e-9), *end = turned(josef, 1);
    for (int i = 0; i < FL_COUNT(pairs); i++) {
        assert_near(apart(posed_slot(start, pairs[i][0]), posed_slot(end, pairs[i][1]), 1), 0,
                    2e-3);
        assert_int_equal(place_in_order(start, pairs[i][0]), place_in_order(end, pairs[i][1]));
        assert_true(json_equal(json_at(posed_slot(start, pairs[i][0]), "color"),
                               json_at(posed_slot(end, pairs[i][1]), "color")));
    }
}

// How far down a slot's vertices go when one bone is moved down, at the most and the least.
static fl_vec2 drop_of(const char *slot, const char *bone) {
    write_json("nudge.json", format("{'nudge': {'bones': {'%s': {'translate': [{},"
                                    "{'time': 1, 'y': -1}]}}}}",
                                    bone));
    const json_t *poses = run_pose(
        write_json("nudged.json", format("{'footlight': 1, 'fps': 1, 'duration': 2, 'cast': {'a': {"
                                         "'actor': '%s', 'acts': false, 'clips': 'nudge.json',"
                                         "'timeline': [{'t': 0, 'clip': 'nudge'}]}}}",
                                         absolute(marta))),
        "--vertices");
    const json_t *from = json_at(posed_slot(posed_actor(poses, 0, NULL), slot), "vertices");
    const json_t *to = json_at(posed_slot(posed_actor(poses, 1, NULL), slot), "vertices");
    fl_vec2 range = {-INFINITY, INFINITY};
    for (size_t i = 1; i < json_array_size(from); i += 2) {
        const double drop =
            json_number_value(json_array_get(from, i)) - json_number_value(json_array_get(to, i));
        range = (fl_vec2){fmax(range.x, drop), fmin(range.y, drop)};
    }
    return range;
}

TEST(a_mouth_bends_and_a_lid_stretches) {
    assert_near(fl_distance(drop_of("mouth", "corners"), (fl_vec2){1, 0}), 0, 0.02);
    assert_near(fl_distance(drop_of("left-lid", "left-lid"), (fl_vec2){1, 0}), 0, 0.02);
}

TEST(mistakes_name_their_place) {
    const char *cases[][3] = {
        {", 'nek': {}", "", "parts.nek: not a part of the body plan"},
        {", 'nek': {}", "", "did you mean \"neck\""},
        {", 'hat': {'on': 'haed'}", "", "parts.hat.on: unknown"},
        {", 'hat': {'on': 'head', 'image': 'pach'}", "", "did you mean \"patch.png\""},
        {", 'neck': {'image': 'limb', 'pivot': [1, 1]}", "", "parts.neck: expected a \"tip\""},
        {", 'neck': {'image': 'limb', 'tip': [1, 1]}", "", "parts.neck: \"pivot\" is missing"},
        {", 'nose': {'image': 'limb'}", "", "parts.nose: \"at\" is missing"},
        {", 'nose': {'image': 'limb', 'at': [[1, 1], [2, 2]]}", "", "parts.nose.at: expected a"},
        {", 'nose': {'image': 'limb', 'pivto': [1, 1]}", "", "parts.nose.pivto: unknown key"},
        {", 'pupil': {}", "", "parts.pupil: this needs an \"eye\""},
        {", 'chest': {'on': 'torso', 'image': 'limb'}", "", "parts.chest: the puppet already has"},
        {", 'hat': {'on': 'head', 'image': 'limb', 'over': 'hat'}", "", "parts.hat.over: expected"},
        {", 'hat': {'on': 'head', 'image': 'limb', 'match': []}", "", "parts.hat.match: only"},
        {", 'hat': {'on': 'head', 'image': 'limb', 'front': 'patch', 'match': []}", "",
         "parts.hat.match: expected from 3"},
        {", 'hat': {'on': 'head', 'image': 'limb', 'front': 'patch', 'match': [[[0, 0]], 1, 2]}",
         "", "parts.hat.match[0]: expected two points"},
        {"", ", 'slots': ['torso']", "slots: expected every part, but \"head\""},
        {"", ", 'slots': ['torso', 'torso']", "slots[1]: this is listed twice"},
        {"", ", 'view': 'frnt'", "did you mean \"front\""},
        {"", ", 'images': 'nowhere'", "images: there is no folder"},
        {"", ", 'skeleton': 'a.json'", "not both"},
    };
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const run_result run = footlight("pose", doll(40, 40, cases[i][0], cases[i][1]));
        assert_int_equal(run.status, 2);
        assert_contains(run.err, "doll.actor.json: ");
        assert_contains(run.err, cases[i][2]);
    }
    assert_contains(footlight("pose", write_json("bare.json", "{'parts': {}}")).err,
                    "parts: \"torso\" is missing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(legs_of_any_proportions_stand_at_ease),
        cmocka_unit_test(a_stagger_parts_the_feet_at_rest),
        cmocka_unit_test(it_supplies_its_own_roles),
        cmocka_unit_test(the_far_side_is_darker_and_a_rivet_covers_each_pivot),
        cmocka_unit_test(from_the_front_the_sides_are_mirrors_and_neither_is_darker),
        cmocka_unit_test(an_extra_hangs_where_it_is_told),
        cmocka_unit_test(slots_replace_the_order),
        cmocka_unit_test(a_pupil_is_clipped_to_its_eye),
        cmocka_unit_test(an_atlas_gives_pixels_of_the_unstripped_image),
        cmocka_unit_test(nothing_jumps_as_the_turn_passes_the_front_view),
        cmocka_unit_test(two_drawings_have_one_shape_as_they_change_places),
        cmocka_unit_test(the_turn_ends_as_it_starts_with_the_sides_exchanged),
        cmocka_unit_test(a_mouth_bends_and_a_lid_stretches),
        cmocka_unit_test(mistakes_name_their_place),
    };
    return cmocka_run_group_tests(tests, draw_parts, NULL);
}

// Bones and constraints, each against a pose that can be worked out on paper.
#include "core/random.h"
#include "rig/two_bone.h"
#include "support/rigs.h"

static const char *const versions[] = {"3.8", "4.0", "4.1", "4.2", "4.3"};

static fl_vec3 random_point(fl_random *random) {
    return (fl_vec3){fl_random_range(random, -60, 60), fl_random_range(random, -60, 60),
                     fl_random_range(random, -60, 60)};
}

static double distance3(fl_vec3 a, fl_vec3 b) {
    return fl_length3(fl_sub3(a, b));
}

TEST(two_bones_come_as_near_as_they_can_and_bend_toward_the_hint) {
    for (unsigned seed = 1; seed <= 5000; seed++) {
        fl_random random = {seed};
        const fl_limb_job job = {random_point(&random), random_point(&random),
                                 random_point(&random), fl_random_range(&random, 1, 90),
                                 fl_random_range(&random, 1, 90)};
        const fl_vec3 joint = fl_two_bone_joint(&job);
        const fl_vec3 aim = fl_sub3(job.target, job.root), thigh = fl_sub3(joint, job.root);
        const double span = fl_length3(aim);
        const double miss =
            fabs(span - fl_clamp(span, fabs(job.upper - job.lower), job.upper + job.lower));
        const fl_vec3 out = fl_sub3(thigh, fl_scale3(aim, fl_dot3(thigh, aim) / (span * span)));
        require(fabs(fl_length3(thigh) - job.upper) < 1e-9, "seed %u: upper length", seed);
        require(fabs(fabs(distance3(joint, job.target) - job.lower) - miss) < 1e-6,
                "seed %u: lower length", seed);
        require(fl_dot3(out, job.hint) > -1e-9, "seed %u: bends away from the hint", seed);
    }
}

TEST(two_bones_survive_degenerate_jobs) {
    const struct {
        const char *name;
        fl_limb_job job;
    } cases[] = {
        {"target on the root", {{1, 2, 3}, {1, 2, 3}, {1, 0, 0}, 5, 5}},
        {"exactly full stretch", {{0, 0, 0}, {0, -0.3, 0}, {1, 0, 0}, 0.1, 0.2}},
        {"hint along the limb", {{0, 0, 0}, {0, -6, 0}, {0, 1, 0}, 5, 5}},
        {"no hint, limb along z", {{0, 0, 0}, {0, 0, 6}, {0, 0, 0}, 5, 5}},
        {"no upper bone", {{0, 0, 0}, {3, 4, 0}, {1, 0, 0}, 0, 5}},
        {"no lower bone", {{0, 0, 0}, {3, 4, 0}, {1, 0, 0}, 5, 0}},
    };
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const fl_limb_job *job = &cases[i].job;
        const fl_vec3 joint = fl_two_bone_joint(job);
        require(fabs(distance3(joint, job->root) - job->upper) < 1e-6 &&
                    fabs(distance3(joint, job->target) - job->lower) < 1e-6,
                "%s", cases[i].name);
    }
}

// A child turned a quarter, under a parent that is turned a quarter, scaled unevenly and mirrored.
static fl_affine inheriting(const char *version, const char *mode, const char *entry) {
    const char *body =
        format("'bones': [{'name': 'root', 'rotation': 90, 'scaleX': 2, 'scaleY': -3},"
               "{'name': 'child', 'parent': 'root', 'x': 10, 'rotation': 90, '%s': '%s'}]",
               strcmp(version, "4.2") < 0 ? "transform" : "inherit", mode);
    return bone_at(solo(version, body, entry), 0, "child");
}

TEST(each_inherit_mode_in_each_version_plain_and_flipped) {
    const struct {
        const char *mode;
        fl_mat2 m;
    } cases[] = {
        {"normal", {{3, 0}, {0, -2}}},
        {"onlyTranslation", {{0, 1}, {-1, 0}}},
        {"noRotationOrReflection", {{0, 2}, {-3, 0}}},
        {"noScale", {{1, 0}, {0, -1}}},
        {"noScaleOrReflection", {{1, 0}, {0, 1}}},
    };
    for (int v = 0; v < FL_COUNT(versions); v++)
        for (int i = 0; i < FL_COUNT(cases); i++) {
            const fl_mat2 m = cases[i].m;
            const fl_affine plain = inheriting(versions[v], cases[i].mode, "");
            assert_point(plain.p, 0, 20);
            assert_point(plain.m.x, m.x.x, m.x.y);
            assert_point(plain.m.y, m.y.x, m.y.y);
            const fl_affine flipped =
                inheriting(versions[v], cases[i].mode, "'flip': true, 'scale': 2");
            assert_point(flipped.m.x, -2 * m.x.x, 2 * m.x.y);
            assert_point(flipped.m.y, -2 * m.y.x, 2 * m.y.y);
        }
}

// Bones of 30 and 40 along x, with a foot at their tip, and a goal.
static const fl_scene *limb(const char *version, const char *goal, const char *fields) {
    return solo(
        version,
        format("'bones': [{'name': 'root'}, {'name': 'upper', 'parent': 'root', 'length': 30},"
               "{'name': 'lower', 'parent': 'upper', 'x': 30, 'length': 40},"
               "{'name': 'foot', 'parent': 'lower', 'x': 40, 'rotation': 20},"
               "{'name': 'goal', 'parent': 'root', %s}],"
               "'%s': [{'type': 'ik', 'name': 'ik', 'target': 'goal', %s}]",
               goal, strcmp(version, "4.3") == 0 ? "constraints" : "ik", fields),
        "");
}

#define CHAIN "'bones': ['upper', 'lower']"

TEST(ik_bends_either_way_in_each_version) {
    for (int v = 0; v < FL_COUNT(versions); v++) {
        const fl_scene *scene = limb(versions[v], "'x': 50", CHAIN);
        assert_point(bone_at(scene, 0, "lower").p, 18, -24);
        assert_point(bone_at(scene, 0, "foot").p, 50, 0);
        scene = limb(versions[v], "'x': 50", CHAIN ", 'bendPositive': false");
        assert_point(bone_at(scene, 0, "lower").p, 18, 24);
    }
}

TEST(ik_mixes_angles_not_positions) {
    const fl_scene *scene = limb("4.2", "'x': 30, 'y': 40", CHAIN ", 'mix': 0.5");
    assert_near(angle_at(scene, 0, "upper"), 0, 1e-4);
    assert_near(angle_at(scene, 0, "lower"), 45, 1e-4);
}

TEST(ik_out_of_reach_points_stretches_or_softens) {
    assert_point(bone_at(limb("4.2", "'y': 140", CHAIN), 0, "foot").p, 0, 70);
    const fl_scene *stretched = limb("4.2", "'y': 140", CHAIN ", 'stretch': true, 'uniform': true");
    assert_point(bone_at(stretched, 0, "foot").p, 0, 140);
    assert_point(bone_at(stretched, 0, "upper").m.y, -2, 0);
    const fl_scene *thinned =
        limb("4.3", "'y': 140", CHAIN ", 'stretch': true, 'scaleY': 'volume'");
    assert_point(bone_at(thinned, 0, "upper").m.y, -0.5, 0);
    assert_point(bone_at(limb("4.2", "'x': 70", CHAIN ", 'softness': 8"), 0, "foot").p, 68, 0);
}

TEST(ik_of_one_bone_aims_and_compresses) {
    assert_point(bone_at(limb("4.2", "'y': 15", "'bones': ['upper']"), 0, "lower").p, 0, 30);
    const fl_scene *scene = limb("4.2", "'y': 15", "'bones': ['upper'], 'compress': true");
    assert_point(bone_at(scene, 0, "lower").p, 0, 15);
}

TEST(ik_with_its_target_on_the_root_folds_up) {
    assert_near(fl_length(bone_at(limb("4.2", "'x': 0", CHAIN), 0, "foot").p), 10, 1e-4);
}

TEST(ik_can_keep_the_world_rotation_of_what_it_carries) {
    assert_near(angle_at(limb("4.2", "'x': 30, 'y': 40", CHAIN), 0, "foot"), 110, 1e-4);
    for (int v = 0; v < FL_COUNT(versions); v++) {
        const fl_scene *scene =
            limb(versions[v], "'x': 30, 'y': 40", CHAIN ", 'keepWorldRotation': true");
        assert_near(angle_at(scene, 0, "foot"), 20, 1e-4);
        assert_point(bone_at(scene, 0, "foot").p, 30, 40);
    }
}

static const fl_scene *follower(const char *version, const char *rest) {
    return solo(version,
                format("'bones': [{'name': 'root'},"
                       "{'name': 'lead', 'parent': 'root', 'x': 100, 'rotation': 90, 'scaleX': 3},"
                       "{'name': 'arm', 'parent': 'root', 'y': 20, 'rotation': 10},"
                       "{'name': 'hand', 'parent': 'arm'}], %s",
                       rest),
                "");
}

static fl_affine transformed(const char *version, const char *fields) {
    const char *rest =
        format("'transform': [{'name': 't', 'bones': ['arm'], 'target': 'lead', %s}]", fields);
    return bone_at(follower(version, rest), 0, "hand");
}

static void assert_axis(fl_vec2 axis, double length, double degrees) {
    const fl_vec2 want = fl_polar(length, degrees * FL_PI / 180);
    assert_point(axis, want.x, want.y);
}

TEST(transform_follows_in_the_world_or_locally) {
    fl_affine hand = transformed("4.2", "'x': 10, 'mixRotate': 0.5, 'mixX': 0.5, 'mixScaleX': 0.5");
    assert_point(hand.p, 50, 25);
    assert_axis(hand.m.x, 2, 50);
    hand = transformed("3.8", "'x': 10, 'rotateMix': 0.5, 'translateMix': 0.5, 'scaleMix': 0");
    assert_point(hand.p, 50, 25);
    assert_axis(hand.m.x, 1, 50);
    hand = transformed("4.2", "'relative': true");
    assert_point(hand.p, 100, 20);
    assert_axis(hand.m.x, 3, 100);
    hand = transformed("4.2", "'local': true, 'x': 10, 'rotation': 5");
    assert_point(hand.p, 110, 0);
    assert_axis(hand.m.x, 3, 95);
}

TEST(constraints_run_by_order_and_not_as_listed) {
    const char *rest =
        "'transform': [{'name': 'late', 'order': 1, 'bones': ['arm'], 'target': 'root'},"
        "{'name': 'early', 'bones': ['arm'], 'target': 'lead'}]";
    assert_point(bone_at(follower("4.2", rest), 0, "hand").p, 0, 0);
}

TEST(a_later_constraint_above_erases_an_earlier_one_only_in_3_8) {
    const char *rest =
        "'transform': [{'name': 't', 'bones': ['hand'], 'target': 'lead'}],"
        "'ik': [{'name': 'ik', 'order': 1, 'bones': ['arm'], 'target': 'lead', 'mix': 0}]";
    assert_point(bone_at(follower("3.8", rest), 0, "hand").p, 0, 20);
    assert_point(bone_at(follower("4.0", rest), 0, "hand").p, 100, 0);
}

TEST(local_shear_in_3_8_shows_only_after_a_later_rebuild) {
    const char *shear = "'transform': [{'name': 't', 'bones': ['hand'], 'target': 'root',"
                        "'local': true, 'shearY': 30}]";
    const char *later =
        "'ik': [{'name': 'ik', 'order': 1, 'bones': ['arm'], 'target': 'lead', 'mix': 0}]";
    assert_axis(bone_at(follower("3.8", shear), 0, "hand").m.y, 1, 100);
    assert_axis(bone_at(follower("3.8", format("%s, %s", shear, later)), 0, "hand").m.y, 1, 130);
}

TEST(a_mapping_drives_one_property_by_another) {
    for (int clamp = 0; clamp <= 1; clamp++) {
        const char *rest =
            format("'constraints': [{'type': 'transform', 'name': 't', 'bones': ['arm'],"
                   "'source': 'lead', 'clamp': %s, 'properties': {'rotate': {'offset': 30,"
                   "'to': {'x': {'offset': 5, 'scale': 2, 'max': 50}}}}}]",
                   clamp ? "true" : "false");
        const fl_affine hand = bone_at(follower("4.3", rest), 0, "hand");
        assert_point(hand.p, clamp ? 50 : 125, 20);
        assert_axis(hand.m.x, 1, 10);
    }
}

TEST(a_slider_plays_its_clip_at_a_time_or_by_a_bone) {
    const struct {
        const char *fields;
        double x;
    } cases[] = {
        {"'time': 0.25", 25},
        {"'time': 0.5, 'mix': 0.5", 25},
        {"'time': 1.25, 'loop': true", 25},
        {"'bone': 'lead', 'property': 'rotate', 'from': 30, 'to': 0.1, 'scale': 0.01", 70},
    };
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const char *rest =
            format("'constraints': [{'type': 'slider', 'name': 's', 'animation': 'go', %s}],"
                   "'animations': {'go': {'bones': {'arm': {'translatex': [{}, {'time': 1, "
                   "'value': 100}]}}}}",
                   cases[i].fields);
        assert_point(bone_at(follower("4.3", rest), 0, "hand").p, cases[i].x, 20);
    }
}

// Two bones of 10 on a straight path that runs 90 up from (5, 0).
static const fl_scene *on_path(const char *fields) {
    return solo(
        "4.2",
        format("'bones': [{'name': 'root'}, {'name': 'a', 'parent': 'root', 'length': 10},"
               "{'name': 'b', 'parent': 'a', 'x': 10, 'length': 10}],"
               "'slots': [{'name': 'rail', 'bone': 'root', 'attachment': 'rail'}],"
               "'skins': [{'name': 'default', 'attachments': {'rail': {'rail': {'type': 'path',"
               "'vertexCount': 6, 'lengths': [90, 180],"
               "'vertices': [5, -30, 5, 0, 5, 30, 5, 60, 5, 90, 5, 120]}}}}],"
               "'path': [{'name': 'p', 'bones': ['a', 'b'], 'target': 'rail', %s}]",
               fields),
        "");
}

TEST(a_path_spaces_its_bones_in_each_mode) {
    const struct {
        const char *fields;
        double first, second, scale;
    } cases[] = {
        {"'position': 0.5, 'spacing': 2", 45, 57, 1},
        {"'positionMode': 'fixed', 'position': -7, 'spacingMode': 'fixed', 'spacing': 20", -7, 13,
         1},
        {"'position': 0.9, 'spacingMode': 'percent', 'spacing': 0.2", 81, 99, 1},
        {"'spacingMode': 'proportional', 'spacing': 1, 'rotateMode': 'chainScale'", 0, 45, 4.5},
        {"'spacing': 5, 'rotateMode': 'chain'", 0, 10, 1},
    };
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const fl_scene *scene = on_path(cases[i].fields);
        assert_point(bone_at(scene, 0, "a").p, 5, cases[i].first);
        assert_point(bone_at(scene, 0, "b").p, 5, cases[i].second);
        assert_point(bone_at(scene, 0, "b").m.x, 0, cases[i].scale);
    }
}

TEST(a_path_of_one_knot_moves_nothing) {
    const fl_scene *scene = follower(
        "4.2", "'slots': [{'name': 'rail', 'bone': 'root', 'attachment': 'k'}],"
               "'skins': [{'name': 'default', 'attachments': {'rail': {'k': {'type': 'path',"
               "'vertexCount': 3, 'vertices': [4, 0, 5, 0, 6, 0]}}}}],"
               "'path': [{'name': 'p', 'bones': ['arm'], 'target': 'rail'}]");
    assert_point(bone_at(scene, 0, "hand").p, 0, 20);
}

static const fl_scene *sprung(const char *fields, const char *clip) {
    return solo(
        "4.2",
        format("'bones': [{'name': 'root'}, {'name': 'bob', 'parent': 'root', 'length': 50}],"
               "'physics': [{'name': 'p', 'bone': 'bob', %s}], 'animations': {'go': {%s}}",
               fields, clip),
        "'timeline': [{'t': 0, 'clip': 'go'}]");
}

TEST(physics_falls_in_whole_steps_until_it_is_reset) {
    const fl_scene *scene = sprung("'y': 1, 'strength': 0, 'gravity': 36",
                                   "'physics': {'p': {'reset': [{'time': 0.5}]}}");
    // Each step adds 1 to the distance that the next one falls.
    assert_point(bone_at(scene, 10 / 60.0, "bob").p, 0, -55);
    assert_point(bone_at(scene, 10.5 / 60, "bob").p, 0, -55);
    assert_point(bone_at(scene, 0.5 + 3 / 60.0, "bob").p, 0, -6);
    assert_point(bone_at(scene, 4 / 60.0, "bob").p, 0, -10);
}

TEST(physics_settles_where_its_forces_balance) {
    const fl_scene *blown = sprung("'x': 1, 'strength': 50, 'wind': 4, 'damping': 0.8", "");
    assert_point(bone_at(blown, 9, "bob").p, 100 * 4 / 50.0, 0);
    const fl_scene *hung = sprung("'rotate': 1, 'strength': 50, 'gravity': 40, 'damping': 0.8", "");
    const double droop = -fl_angle(bone_at(hung, 9, "bob").m.x);
    assert_near(50 * droop, 0.5 * 40 * cos(droop), 1e-4);
}

TEST(physics_lags_by_its_inertia) {
    const fl_scene *scene =
        sprung("'x': 1, 'strength': 0, 'inertia': 0.25",
               "'bones': {'root': {'translatex': [{}, {'time': 1, 'value': 80}]}}");
    assert_point(bone_at(scene, 1, "bob").p, 60, 0);
}

TEST(a_skin_brings_its_bones_constraints_and_attachments) {
    const char *body =
        "'bones': [{'name': 'root'}, {'name': 'wing', 'parent': 'root', 'x': 7, 'skin': true},"
        "{'name': 'arm', 'parent': 'root'}],"
        "'slots': [{'name': 'wing', 'bone': 'wing', 'attachment': 'k'},"
        "{'name': 'hat', 'bone': 'root', 'attachment': 'k'}],"
        "'transform': [{'name': 't', 'skin': true, 'bones': ['arm'], 'target': 'wing'}],"
        "'skins': [{'name': 'default', 'attachments': {'wing': {'k': {}}, 'hat': {'k': {}}}},"
        "{'name': 'bird', 'bones': ['wing'], 'transform': ['t'],"
        "'attachments': {'hat': {'k': {'path': 'crest'}}}},"
        "{'name': 'king', 'attachments': {'hat': {'k': {'name': 'crown'}}}}]";
    const fl_scene *plain = solo("4.2", body, ""),
                   *both = solo("4.2", body, "'skin': ['bird', 'king']");
    assert_string_equal(shown_at(plain, 0, "wing"), "");
    assert_string_equal(shown_at(plain, 0, "hat"), "k");
    assert_point(bone_at(plain, 0, "arm").p, 0, 0);
    assert_string_equal(shown_at(both, 0, "wing"), "k");
    assert_string_equal(shown_at(both, 0, "hat"), "crown");
    assert_point(bone_at(both, 0, "arm").p, 7, 0);
    assert_string_equal(shown_at(solo("4.2", body, "'skin': ['king', 'bird']"), 0, "hat"), "crest");
}

TEST(weighted_vertices_deform_by_influence_and_links_may_follow) {
    const fl_scene *scene = solo(
        "4.3",
        "'bones': [{'name': 'root'}, {'name': 'turned', 'parent': 'root', 'rotation': 90}],"
        "'slots': [{'name': 'mesh', 'bone': 'root', 'attachment': 'k'},"
        "{'name': 'link', 'bone': 'root', 'attachment': 'k'},"
        "{'name': 'deaf', 'bone': 'root', 'attachment': 'k'}],"
        "'skins': [{'name': 'default', 'attachments': {"
        "'link': {'k': {'type': 'linkedmesh', 'source': 'k', 'slot': 'mesh'}},"
        "'deaf': {'k': {'type': 'linkedmesh', 'source': 'k', 'slot': 'mesh', 'timelines': false}},"
        "'mesh': {'k': {'type': 'mesh', 'uvs': [0, 0], 'triangles': [],"
        "'vertices': [2, 0, 8, 0, 0.75, 1.0, 8, 0, 0.25]}}}}],"
        "'animations': {'go': {'attachments': {'default': {'mesh': {'k': {"
        "'deform': [{}, {'time': 1, 'offset': 3, 'vertices': [16]}]}}}}}}",
        "'timeline': [{'t': 0, 'clip': 'go'}]");
    assert_point(vertex_at(scene, 0.5, "mesh", 0), 4, 2);
    assert_point(vertex_at(scene, 0.5, "link", 0), 4, 2);
    assert_point(vertex_at(scene, 0.5, "deaf", 0), 6, 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_bones_come_as_near_as_they_can_and_bend_toward_the_hint),
        cmocka_unit_test(two_bones_survive_degenerate_jobs),
        cmocka_unit_test(each_inherit_mode_in_each_version_plain_and_flipped),
        cmocka_unit_test(ik_bends_either_way_in_each_version),
        cmocka_unit_test(ik_mixes_angles_not_positions),
        cmocka_unit_test(ik_out_of_reach_points_stretches_or_softens),
        cmocka_unit_test(ik_of_one_bone_aims_and_compresses),
        cmocka_unit_test(ik_with_its_target_on_the_root_folds_up),
        cmocka_unit_test(ik_can_keep_the_world_rotation_of_what_it_carries),
        cmocka_unit_test(transform_follows_in_the_world_or_locally),
        cmocka_unit_test(constraints_run_by_order_and_not_as_listed),
        cmocka_unit_test(a_later_constraint_above_erases_an_earlier_one_only_in_3_8),
        cmocka_unit_test(local_shear_in_3_8_shows_only_after_a_later_rebuild),
        cmocka_unit_test(a_mapping_drives_one_property_by_another),
        cmocka_unit_test(a_slider_plays_its_clip_at_a_time_or_by_a_bone),
        cmocka_unit_test(a_path_spaces_its_bones_in_each_mode),
        cmocka_unit_test(a_path_of_one_knot_moves_nothing),
        cmocka_unit_test(physics_falls_in_whole_steps_until_it_is_reset),
        cmocka_unit_test(physics_settles_where_its_forces_balance),
        cmocka_unit_test(physics_lags_by_its_inertia),
        cmocka_unit_test(a_skin_brings_its_bones_constraints_and_attachments),
        cmocka_unit_test(weighted_vertices_deform_by_influence_and_links_may_follow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

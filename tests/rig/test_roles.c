// Roles guessed from the names and places of bones.
#include "support/walkers.h"

static const fl_roles *guess(const char *bones) {
    write_json("rig.json",
               format("{'skeleton': {'spine': '4.2'}, 'bones': [{'name': 'root'}, %s]}", bones));
    return &open_stage(scratch("rig.json"))->scene->actors->figure.roles;
}

// Bones `upper`, `lower` and `foot`, hanging straight from bone 1 to an ankle `length` below it.
static const char *leg(const char *upper, const char *lower, const char *foot, double length) {
    return format("{'name': '%s', 'parent': 'Pelvis', 'rotation': -90, 'length': %g},"
                  "{'name': '%s', 'parent': '%s', 'x': %g, 'length': %g}, {'name': '%s', 'parent': "
                  "'%s', 'x': %g, 'rotation': 90, 'length': 15}",
                  upper, length / 2, lower, upper, length / 2, length / 2, foot, lower, length / 2);
}

static const char trunk[] = "{'name': 'Pelvis', 'parent': 'root', 'y': 90}, {'name': 'Chest', "
                            "'parent': 'Pelvis', 'rotation': 90, 'length': 50},"
                            "{'name': 'Head', 'parent': 'Chest', 'x': 50, 'length': 30}";

TEST(roles_are_guessed_from_names_in_many_spellings) {
    const char *spellings[][6] = {
        {"LeftUpLeg", "LeftLeg", "LeftFoot", "RightUpLeg", "RightLeg", "RightFoot"},
        {"thigh.L", "calf.L", "ankle.L", "thigh.R", "calf.R", "ankle.R"},
        {"Oberschenkel_L", "Unterschenkel_L", "Fuß_L", "Oberschenkel_R", "Unterschenkel_R",
         "Fuß_R"},
        {"hip-l", "knee-l", "ankle-l", "hip-r", "knee-r", "ankle-r"},
        {"leg_l_1", "leg_l_2", "leg_l_3", "leg_r_1", "leg_r_2", "leg_r_3"},
        {"左大腿", "左小腿", "左脚", "右大腿", "右小腿", "右脚"}};
    for (int i = 0; i < FL_COUNT(spellings); i++) {
        const char **s = spellings[i];
        const fl_roles *roles = guess(
            format("%s, %s, %s", trunk, leg(s[0], s[1], s[2], 88), leg(s[3], s[4], s[5], 88)));
        require(roles->leg_count == 2, "%s: %s", s[0], roles->doubt);
        assert_true(roles->hips == 1 && roles->spine.count == 1 && roles->spine.at[0] == 2 &&
                    roles->head == 3);
        assert_true(roles->legs[1].upper == 7 && roles->legs[1].lower == 8 &&
                    roles->legs[1].foot == 9);
        assert_true(roles->legs[0].side == FL_SIDE_LEFT && roles->legs[1].side == FL_SIDE_RIGHT);
    }
}

TEST(a_far_foot_gets_its_depth_and_a_toe_joins_the_sole) {
    const fl_roles *roles =
        guess(format("%s, %s, %s, {'name': 'toe', 'parent': 'near-foot', 'x': 15, 'length': 8}",
                     trunk, leg("near-thigh", "near-shin", "near-foot", 90),
                     leg("far-thigh", "far-shin", "far-foot", 82)));
    assert_near(roles->legs[0].depth, 0, 0);
    assert_near(roles->legs[1].depth, 8, 0.01);
    assert_true(roles->legs[0].toes.count == 1 && roles->legs[0].sole_count == 3 &&
                roles->legs[1].sole_count == 2);
}

TEST(no_legs_are_invented) {
    const fl_roles *roles =
        guess(format("%s, %s, %s", trunk, leg("a1", "a2", "a3", 88), leg("b1", "b2", "b3", 88)));
    assert_true(roles->leg_count == 0 && roles->doubt);
    roles = guess(format("%s, %s", trunk, leg("thigh", "shin", "foot", 88)));
    assert_string_equal(roles->doubt, "only one leg was found");
    roles = guess(format("%s, %s, %s", trunk, leg("thigh1", "shin1", "foot1", 40),
                         leg("thigh2", "shin2", "foot2", 40)));
    assert_contains(roles->doubt, "do not reach the ground");
    const fl_trial trial = try_stage(open_stage(scratch("rig.json")));
    assert_int_equal(row_of(&trial, FL_CHECK_FLOOR)->verdict, FL_VERDICT_UNMEASURED);
    assert_contains(row_of(&trial, FL_CHECK_FOOT_SKATE)->reason, "do not reach the ground");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(roles_are_guessed_from_names_in_many_spellings),
        cmocka_unit_test(a_far_foot_gets_its_depth_and_a_toe_joins_the_sole),
        cmocka_unit_test(no_legs_are_invented),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

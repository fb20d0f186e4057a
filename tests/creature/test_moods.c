// What a creature shows of its mood and of where it looks.
#include "support/herd.h"
#include "support/pictures.h"

enum { FPS = 30, LAST = 3 * FPS - 1 };

static const char arms[] = "'angry': [[0, 30, 5], [10, 30, 5]], 'afraid': [[0, 30, 5], [0, 20, 5]]";

static const char *blob(const char *dangly, const char *more) {
    return format(
        "'heading': -90, 'body': {'legs': [{'hip': [0, 20], 'lengths': [11, 11]}], 'danglies': "
        "[{'name': 'arm', 'mirror': true, 'give': 0, 'points': [[0, 30, 5], [0, 40, 5]], %s}], "
        "'shapes': [{'name': 'ball', 'color': '#808080', 'sections': [[-1, 25, 0, 12], [1, 25, 0, "
        "12]]}]%s}",
        dangly, more);
}

static const char *score_of(const char *actor, const char *beats) {
    return write_score("score.json", actor,
                       format("'fps': %d, 'duration': 3, 'size': [160, 160], 'camera': [{'t': 0, "
                              "'x': 0, 'y': 25, 'height': 40}], 'beats': [%s]",
                              FPS, beats));
}

static const char *feeling(const char *state) {
    return format("{'t': 0.5, 'who': 'a', 'do': 'emote', 'state': '%s', 'over': 0.3}", state);
}

static const char *looking(double x) {
    return format("{'t': 0, 'who': 'a', 'do': 'look-at', 'target': {'x': %g, 'y': 20, 'z': -1}}",
                  x);
}

static fl_vec3 arm_in(fl_stage *stage, int frame) {
    return fl_sub3(joint_in(stage, frame, "arm-left-1"), joint_in(stage, frame, "arm-left-0"));
}

TEST(a_dangly_takes_the_pose_of_its_mood_and_keeps_its_length) {
    const char *states[] = {"joy", "sad", "anger", "fear"};
    for (int i = 0; i < FL_COUNT(states); i++) {
        fl_stage *stage = open_stage(score_of(blob(arms, ""), feeling(states[i])));
        assert_true(arm_in(stage, 0).y > 9.9);
        const fl_vec3 arm = arm_in(stage, LAST);
        require(i < 2 ? arm.y > 9.9 : i == 2 ? arm.z < -6 : arm.y < -9, "%s", states[i]);
        const fl_trial trial = try_stage(stage);
        require_all_pass(&trial, states[i]);
    }
}

TEST(an_angry_dangly_leans_toward_what_it_looks_at) {
    for (int way = -1; way <= 1; way += 2) {
        fl_stage *stage = open_stage(
            score_of(blob(arms, ""), format("%s, %s", looking(100 * way), feeling("anger"))));
        assert_true(way * arm_in(stage, LAST).x > 4);
    }
}

TEST(a_pose_needs_as_many_points_and_a_marking_a_known_mood) {
    const char *cases[][3] = {
        {"'afraid': [[0, 30], [0, 20], [0, 10]]", "", "as many points"},
        {arms, ", 'markings': [{'on': 'ball', 'color': '#f00', 'mood': 'smug'}]", "smug"}};
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const run_result run = footlight("check", score_of(blob(cases[i][0], cases[i][1]), ""));
        require(run.status == 2 && strstr(run.err, cases[i][2]), "%s", run.err);
    }
}

// The pixels of the last frame that are nearly one colour: how many, and their mean x.
struct patch {
    int count;
    double x;
};

static struct patch patch_of(const char *actor, const char *beats, uint32_t color) {
    const fl_image image = run_still(score_of(actor, beats), "--frame", format("%d", LAST));
    struct patch patch = {0};
    for (int i = 0; i < image.width * image.height; i++)
        if (pixel_distance(image.pixels[i], color) < 100) {
            patch.count++;
            patch.x += i % image.width - (image.width - 1) / 2.0;
        }
    patch.x /= fmax(patch.count, 1);
    return patch;
}

TEST(a_marking_shows_only_in_its_mood) {
    const char *moods[] = {"calm", "angry", "afraid"}, *states[] = {"neutral", "anger", "fear"};
    for (int i = 0; i < 9; i++) {
        const char *marks =
            format(", 'markings': [{'on': 'ball', 'color': '#0f0', 'mood': '%s'}]", moods[i / 3]);
        const int count = patch_of(blob(arms, marks), feeling(states[i % 3]), 0xff00ff00).count;
        require(i / 3 == i % 3 ? count > 1000 : count == 0, "case %d shows %d", i, count);
    }
}

static const char eyes[] = ", 'eyes': {'on': 'ball', 'at': [12, 25, 5], 'facing': [1, 0, 0], "
                           "'size': [4, 4], 'color': '#0f0', 'pupil': 0.5}";

// The iris is what the pupil leaves.
TEST(both_pupils_go_toward_what_it_looks_at) {
    for (int way = -1; way <= 1; way += 2)
        assert_true(way * patch_of(blob(arms, eyes), looking(100 * way), 0xff00ff00).x < -1);
}

TEST(anger_lowers_the_lids_and_fear_shrinks_the_pupils) {
    const int calm = patch_of(blob(arms, eyes), "", 0xff00ff00).count;
    assert_true(patch_of(blob(arms, eyes), feeling("anger"), 0xff00ff00).count < 0.8 * calm);
    assert_true(patch_of(blob(arms, eyes), feeling("fear"), 0xff00ff00).count > 1.1 * calm);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dangly_takes_the_pose_of_its_mood_and_keeps_its_length),
        cmocka_unit_test(an_angry_dangly_leans_toward_what_it_looks_at),
        cmocka_unit_test(a_pose_needs_as_many_points_and_a_marking_a_known_mood),
        cmocka_unit_test(a_marking_shows_only_in_its_mood),
        cmocka_unit_test(both_pupils_go_toward_what_it_looks_at),
        cmocka_unit_test(anger_lowers_the_lids_and_fear_shrinks_the_pupils),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

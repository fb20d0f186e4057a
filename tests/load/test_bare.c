// A skeleton with no score: what loads, what is refused, and how it is framed, looped and listed.
#include "frame/draws.h"
#include "support/pictures.h"
#include "support/rigs.h"
#include "support/video.h"

// A square of 10 on the bone "b", beside an atlas that has its picture.
static const char *write_rig(const char *slots, const char *attachments, const char *rest) {
    write_page("page.png", flat_image(4, 4, 0xffffffff));
    write_scratch("rig.atlas", "page.png\na\nbounds: 0,0,4,4\n");
    return write_skeleton(
        "rig.json", "4.2.43",
        format("'bones': [{'name': 'root'}, {'name': 'b', 'parent': 'root', 'length': 10}],"
               "'slots': [{'name': 's', 'bone': 'b', 'attachment': 'a'}%s],"
               "'skins': [{'name': 'default', 'attachments': {'s': {'a': {'width': 10, 'height': "
               "10}}%s}}]%s",
               slots, attachments, rest));
}

static const char *write_slide(const char *seconds) {
    return write_rig("", "",
                     format(", 'animations': {'go': {'bones': {'b': {'translatex':"
                            "[{}, {'time': %s, 'value': 40}]}}}}",
                            seconds));
}

#define render(...)                                                                                \
    succeeded(footlight("render", __VA_ARGS__, "--size", "110x110", "--background", "#000000"))

// Of the bright pixels, by their edges.
static fl_box lit(const fl_image *image) {
    fl_box box = fl_box_empty();
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            if ((pixel_at(image, x, y) & 0xff) > 128)
                box = fl_box_union(box, (fl_box){{x, y}, {x + 1, y + 1}});
    return box;
}

static double lit_width(const fl_image *image) {
    const fl_box box = lit(image);
    return box.max.x - box.min.x;
}

TEST(a_loop_has_no_doubled_frame) {
    render(write_slide("1"), "-o", scratch("one.y4m"));
    const decoded_film film = decode_film(scratch("one.y4m"));
    assert_int_equal(film.frame_count, 30);
    assert_true(lit(&film.frames[29].image).min.x > lit(&film.frames[0].image).min.x + 70);
    render(write_slide("1.2667"), "-o", scratch("long.y4m"));
    assert_int_equal(decode_film(scratch("long.y4m")).frame_count, 38);
}

TEST(loops_repeat_exactly_and_standard_output_is_the_same_film) {
    const char *rig = write_slide("0.2667");
    render(rig, "--loops", "3", "-o", scratch("thrice.y4m"));
    const decoded_film film = decode_film(scratch("thrice.y4m"));
    assert_int_equal(film.frame_count, 24);
    for (int i = 8; i < 24; i++)
        assert_memory_equal(film.frames[i].image.pixels, film.frames[i % 8].image.pixels,
                            sizeof(uint32_t[110][110]));
    assert_same_bytes(render(rig, "--loops", "3", "-o", "-").out, read_file(scratch("thrice.y4m")));
}

static double tail_at(const json_t *poses, int frame) {
    return posed_bone(posed_actor(poses, frame, NULL), "b").p.x;
}

TEST(physics_is_warmed_up_and_the_ends_meet_at_any_speed) {
    const char *rig =
        write_rig("", "",
                  ", 'physics': [{'name': 'tail', 'bone': 'b', 'x': 1, 'damping': 0.8}],"
                  "'animations': {'go': {'bones': {'root': {'translatex': [{}, {'time': 0.5, "
                  "'value': 40}, {'time': 1}]}}}}");
    const json_t *warm =
        run_pose(rig, "--clip", "go", "--warm-up", "2", "--speed", "1.5", "--loops", "2");
    const json_t *cold =
        run_pose(rig, "--clip", "go", "--warm-up", "0", "--speed", "1.5", "--loops", "4");
    const json_t *usual = run_pose(rig, "--clip", "go", "--speed", "1.5");
    assert_int_equal(pose_count(usual), 20);
    assert_near(tail_at(cold, 0), 0, 1e-9);
    assert_true(fabs(tail_at(warm, 0)) > 1);
    assert_near(tail_at(warm, 0), tail_at(cold, 60), 1e-5);
    assert_near(tail_at(warm, 0), tail_at(warm, 20), 1e-3);
    assert_near(tail_at(usual, 0), tail_at(warm, 20), 1e-3);
}

TEST(a_reset_at_the_very_end_of_a_loop_acts_during_warm_up) {
    const char *rig = write_rig(
        "", "",
        ", 'physics': [{'name': 'rain', 'bone': 'b', 'y': 1, 'strength': 0, 'gravity': 36}],"
        "'animations': {'go': {'physics': {'rain': {'reset': [{'time': 0.4667}]}}}}");
    const fl_scene *scene =
        load_scene((fl_load_def){.path = rig, .clip = "go", .playback.loops = 2});
    assert_true(bone_at(scene, 13 / 30.0, "b").p.y < -300);
    for (int i = 0; i < 14; i++) {
        const double first = bone_at(scene, i / 30.0, "b").p.y;
        assert_near(first, bone_at(scene, (i + 14) / 30.0, "b").p.y, 1e-6);
    }
}

TEST(framing_covers_an_effect_that_the_setup_pose_hides) {
    const char *rig = write_rig(", {'name': 'flash', 'bone': 'root'}",
                                ", 'flash': {'a': {'x': 30, 'width': 100, 'height': 100}}",
                                ", 'animations': {'go': {'slots': {'flash': {'attachment':"
                                "[{'time': 0.5, 'name': 'a'}, {'time': 0.52}, {'time': 1}]}}}}");
    render(rig, "-o", scratch("flash.y4m"));
    const decoded_film film = decode_film(scratch("flash.y4m"));
    assert_near(lit_width(&film.frames[0].image), 10, 0);
    assert_point(lit(&film.frames[15].image).min, 5, 5);
    assert_point(lit(&film.frames[15].image).max, 105, 105);
}

TEST(framing_leaves_out_what_is_clipped_or_clear) {
    const char *rig =
        write_rig(", {'name': 'ghost', 'bone': 'root', 'attachment': 'a', 'color': 'ffffff00'},"
                  "{'name': 'window', 'bone': 'root', 'attachment': 'a'}, {'name': 'sky', 'bone': "
                  "'root', 'attachment': 'a'}",
                  ", 'ghost': {'a': {'width': 900, 'height': 900}}, 'sky': {'a': {'width': 900, "
                  "'height': 900}},"
                  "'window': {'a': {'type': 'clipping', 'vertexCount': 4, 'vertices': [0, 0, 15, "
                  "0, 15, 15, 0, 15]}}",
                  "");
    render(rig, "-o", scratch("window.y4m"));
    const fl_box box = lit(&decode_film(scratch("window.y4m")).frames->image);
    assert_point(box.min, 5, 5);
    assert_point(box.max, 105, 105);
}

TEST(japanese_names_survive_the_c_locale) {
    write_page("テスト 1/テスト 1.png", flat_image(4, 4, 0xffffffff));
    write_scratch("テスト 1/テスト 1.atlas", "テスト 1.png\nテスト 1\nbounds: 0,0,4,4\n");
    const char *rig = write_skeleton("テスト 1/テスト 1.json", "4.2",
                                     "'bones': [{'name': 'root', 'length': 5}], 'slots': [{'name': "
                                     "'s', 'bone': 'root', 'attachment': 'テスト 1'}],"
                                     "'skins': [{'name': 'default', 'attachments': {'s': {'テスト "
                                     "1': {'width': 9, 'height': 9}}}}],"
                                     "'animations': {'テスト 1': {}}");
    assert_int_equal(setenv("LC_ALL", "C", 1), 0);
    render(rig, "--all-clips", "-o", scratch("テスト 1/{clip}.y4m"));
    assert_near(lit_width(&decode_film(scratch("テスト 1/テスト 1.y4m")).frames->image), 100, 0);
    const json_t *proof = read_json(scratch("テスト 1/テスト 1.proof/invariants.json"));
    assert_string_equal(text_at(proof, "invariants.0.clip"), "テスト 1");
    assert_string_equal(text_at(proof, "invariants.0.input"), "テスト 1.json");
}

TEST(all_clips_share_one_framing_under_safe_names) {
    const char *rig =
        write_rig("", "",
                  ", 'animations': {'emotes/wave': {}, 'Emotes:wave': {}, '../up': {},"
                  "'grow': {'bones': {'b': {'scale': [{'x': 5, 'y': 5}]}}}}");
    render(rig, "--all-clips", "--no-proof", "-o", scratch("clips/{clip}.y4m"));
    const char *names[] = {"Emotes-wave-2.y4m", "_.-up.y4m", "emotes-wave.y4m", "grow.y4m"};
    fl_error err = {0};
    fl_listing written;
    assert_done(fl_folder_list(test_arena(), scratch("clips"), &written, &err), err);
    assert_int_equal(written.count, FL_COUNT(names));
    for (int i = 0; i < FL_COUNT(names); i++) {
        assert_string_equal(written.names[i], names[i]);
        const decoded_film film = decode_film(scratch(format("clips/%s", names[i])));
        assert_near(lit_width(&film.frames->image), i == 3 ? 100 : 20, 0);
    }
    const run_result plain = footlight("render", rig, "--all-clips", "-o", scratch("all.y4m"));
    assert_int_equal(plain.status, 2);
    assert_contains(plain.err, "{clip}");
}

TEST(all_clips_of_a_rig_that_has_none_is_its_setup_pose) {
    assert_contains(render(write_rig("", "", ""), "--all-clips", "-o", scratch("{clip}.y4m")).err,
                    "has no clips");
    assert_int_equal(decode_film(scratch("setup.y4m")).frame_count, 1);
}

TEST(a_skin_is_chosen_and_said_when_the_default_shows_nothing) {
    fl_load_def def = {.path =
                           write_skeleton("skins.json", "4.2",
                                          "'bones': [{'name': 'root'}], 'slots': [{'name': 'hat', "
                                          "'bone': 'root', 'attachment': 'k'},"
                                          "{'name': 'body', 'bone': 'root', 'attachment': 'k'}],"
                                          "'skins': [{'name': 'default'}, {'name': 'cap', "
                                          "'attachments': {'hat': {'k': {'name': 'cap'}}}},"
                                          "{'name': 'elf', 'attachments': {'hat': {'k': {'name': "
                                          "'hood'}}, 'body': {'k': {}}}}]")};
    assert_string_equal(shown_at(load_scene(def), 0, "hat"), "hood");
    assert_contains(load_remarks(), "shows nothing, so the skin \"elf\" is used");
    def.skins = (fl_listing){(const char *[]){"cap"}, 1};
    assert_string_equal(shown_at(load_scene(def), 0, "body"), "");
    assert_string_equal(load_remarks(), "");
    def.skins.names[0] = "elv";
    assert_contains(load_error(def), "unknown skin \"elv\"; did you mean \"elf\"");
}

TEST(a_prop_s_actor_file_is_an_input_and_a_set_is_not) {
    write_page("props/lamp.png", flat_image(4, 8, 0xffff8000));
    write_json("props/room.set.json", "{'footlight': 1, 'image': 'lamp.png'}");
    const char *lamp = write_json("props/lamp.actor.json", "{'image': 'lamp.png', 'height': 30}");
    const fl_image image = run_still(lamp, "--size", "16x16");
    assert_int_equal(pixel_at(&image, 8, 8), 0xffff8000);
    const json_t *actors = json_at(
        parse_json(succeeded(footlight("check", scratch("props"), "--json")).out.data), "actors");
    assert_int_equal(json_array_size(actors), 1);
    assert_near(number_at(actors, "0.H"), 30, 1e-6);
}

TEST(inspect_lists_a_rig_as_text_and_as_json) {
    const char *rig =
        write_rig(", {'name': 'gap', 'bone': 'root'}", ", 'gap': {'lost': {}}",
                  ", 'ik': [{'name': 'aim', 'bones': ['b'], 'target': 'root', 'mix': 0}], "
                  "'events': {'step': {}},"
                  "'animations': {'go': {'events': [{'time': 1.2667, 'name': 'step'}]}}");
    const json_t *facts = parse_json(succeeded(footlight("inspect", rig, "--json")).out.data);
    const char *text = succeeded(footlight("inspect", rig)).out.data;
    const char *names[][2] = {{"version", "4.2.43"},       {"clips.0.name", "go"},
                              {"skins.0", "default"},      {"slots.1", "gap"},
                              {"events.0", "step"},        {"constraints.0.name", "aim"},
                              {"missing.0.region", "lost"}};
    for (int i = 0; i < FL_COUNT(names); i++) {
        assert_string_equal(text_at(facts, names[i][0]), names[i][1]);
        assert_contains(text, names[i][1]);
    }
    assert_near(number_at(facts, "clips.0.duration"), 1.2667, 1e-4);
    assert_near(number_at(facts, "size.1"), 10, 1e-3);
    assert_contains(text, "1.2667 s");
    assert_contains(text, "10 x 10");
}

// For each slot drawn, "+" if it is clipped and "-" if not.
static const char *clipped_slots(const char *version, const char *first_end) {
    const char *window = "'type': 'clipping', 'vertexCount': 3, 'vertices': [0, 0, 9, 0, 0, 9]";
    const char *slots = "";
    for (const char *name = "1a2bc"; *name; name++)
        slots = format("%s%s{'name': '%c', 'bone': 'root', 'attachment': 'k'}", slots,
                       *slots ? "," : "", *name);
    const fl_scene *scene =
        solo(version,
             format("'bones': [{'name': 'root'}], 'slots': [%s],"
                    "'skins': [{'name': 'default', 'attachments': {'a': {'k': {}}, 'b': {'k': {}}, "
                    "'c': {'k': {}},"
                    "'1': {'k': {%s, 'end': '%s'}}, '2': {'k': {%s, 'end': 'b'}}}}]",
                    slots, window, first_end, window),
             "");
    fl_picture picture = {0};
    fl_error err = {0};
    assert_done(fl_picture_add_pose(&picture, actor_at(scene, 0)->pose, 0, test_arena(), &err),
                err);
    const char *marks = "";
    for (int i = 0; i < picture.draw_count; i++)
        marks = format("%s%c", marks, picture.draws[i].mesh.mask ? '+' : '-');
    return marks;
}

TEST(a_clipping_range_includes_its_end_and_does_not_nest) {
    assert_string_equal(clipped_slots("4.2", "a"), "++-");
    assert_string_equal(clipped_slots("4.2", "c"), "+++");
    assert_string_equal(clipped_slots("4.2", "1"), "+++");
    assert_string_equal(clipped_slots("4.2", "2"), "+++");
    assert_string_equal(clipped_slots("4.3", "2"), "++-");
}

TEST(a_file_with_no_version_is_known_by_its_shape) {
    const char *rig = write_json(
        "dragon.json",
        "{'skeleton': {'width': 10, 'name': 'dragon'}, 'bones': [{'name': 'root', 'rotation': 90},"
        "{'name': 'b', 'parent': 'root', 'inheritRotation': false}],"
        "'slots': [{'name': 's', 'bone': 'b', 'attachment': 'm'}],"
        "'skins': {'default': {'s': {'m': {'type': 'skinnedmesh', 'uvs': [0, 0], 'triangles': [], "
        "'vertices': [1, 1, 5, 0, 1]}}}},"
        "'animations': {'go': {'ffd': {'': {'s': {'m': [{'time': 0, 'curve': [0.5, 0.5, 0.5, 0.5]},"
        "{'time': 1, 'vertices': [8, 0]}]}}}}}}");
    const run_result run = footlight("pose", rig, "--clip", "go", "--vertices");
    assert_contains(run.err, "names no Spine version; from its shape it is read as 3.8");
    assert_near(number_at(posed_slot(posed_actor(parse_poses(run), 15, NULL), "s"), "vertices.0"),
                9, 1e-4);
    load_scene((fl_load_def){.path = write_json("new.json", "{'bones': [], 'constraints': []}")});
    assert_contains(load_remarks(), "read as 4.3");
}

TEST(what_is_not_a_json_export_is_refused_with_the_way_to_make_one) {
    const char *cases[][3] = {
        {"hero.skel", "\x1c\x9a\x07", "binary Spine export"},
        {"hero.skel.bytes", "\x1c\x9a\x07", "choose Export, then JSON"},
        {"hero.spine", "\xed\xbd\x07", "a Spine project"},
        {"hero_ske.json", "{'armature': []}", "DragonBones"},
        {"old.json", "{'skeleton': {'spine': '2.1.27'}}",
         "Spine 2.1.27; footlight reads 3.8 to 4.3"},
        {"next.json", "{'skeleton': {'spine': '4.4.01'}}", "Spine 4.4.01"},
    };
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const char *message =
            load_error((fl_load_def){.path = write_json(cases[i][0], cases[i][1])});
        assert_contains(message, cases[i][0]);
        assert_contains(message, cases[i][2]);
    }
    assert_int_equal(footlight("render", scratch("hero.skel"), "-o", scratch("hero.mp4")).status,
                     2);
    assert_false(fl_is_file(scratch("hero.mp4")));
}

#define SKIN(fields) "'skins': [{'name': 'default', 'attachments': {'s': {'k': {" fields "}}}}]"
#define DOT "'type': 'mesh', 'uvs': [0, 0], "

TEST(a_malformed_skeleton_is_refused_by_path) {
    const char *cases[][2] = {
        {SKIN(DOT "'triangles': [0, 0, 1], 'vertices': [0, 0]"), "s.k.triangles[2]"},
        {SKIN(DOT "'triangles': [], 'vertices': [1, 2, 0, 0, 1]"), "s.k.vertices[1]"},
        {SKIN(DOT "'triangles': [], 'vertices': [2, 0, 0, 0, 1]"), "s.k.vertices[0]"},
        {SKIN("'type': 'linkedmesh', 'parent': 'k'"), "s.k.parent: there is no mesh"},
        {SKIN("'type': 'path', 'vertexCount': 1, 'vertices': [0, 0]"), "s.k: a path needs"},
        {SKIN("'sequence': {'count': 0}"), "s.k.sequence.count"},
        {SKIN("'width': '9'"), "s.k.width: expected a number"},
        {SKIN(DOT "'triangles': [], 'vertices': [0, 0]") ", 'animations': {'go': {'deform':"
                                                         "{'default': {'s': {'k': [{'offset': 1, "
                                                         "'vertices': [1, 1]}]}}}}}",
         "k[0].vertices: runs past"},
        {"'ik': [{'name': 'c', 'bones': [], 'target': 'b'}]", "ik[0].bones"},
        {"'ik': [{'name': 'c', 'bones': ['b', 'root'], 'target': 'b'}]", "ik[0].bones"},
        {"'physics': [{'name': 'c', 'bone': 'b', 'mass': 0}]", "physics[0].mass"},
        {"'animations': {'go': {'ik': {'c': []}}}", "go.ik.c: unknown ik constraint"},
        {"'animations': {'go': {'drawOrder': [{'offsets': [{'slot': 's', 'offset': 1}]}]}}",
         "offsets[0].offset"},
        {"'animations': {'go': {'bones': {'b': {'rotate': [{}, {'time': 1e6}]}}}}",
         "rotate[1].time"},
        {"'animations': {'go': {'bones': {'b': {'scale': [{'curve': [0, 0, 1, 1]}, {}]}}}}",
         "scale[0].curve"},
    };
    for (int i = 0; i < FL_COUNT(cases); i++) {
        const char *body = format("'bones': [{'name': 'root'}, {'name': 'b', 'parent': 'root'}],"
                                  "'slots': [{'name': 's', 'bone': 'b'}], %s",
                                  cases[i][0]);
        const char *message =
            load_error((fl_load_def){.path = write_skeleton("bad.json", "4.2", body)});
        assert_contains(message, "bad.json: ");
        assert_contains(message, cases[i][1]);
    }
}

TEST(a_bone_scaled_to_nothing_leaves_every_pose_finite) {
    const char *modes[] = {"normal", "onlyTranslation", "noRotationOrReflection", "noScale"};
    for (int i = 0; i < 2 * FL_COUNT(modes); i++) {
        const char *body =
            format("'bones': [{'name': 'root'}, {'name': 'flat', 'parent': 'root', 'scaleX': 0, "
                   "'scaleY': %d},"
                   "{'name': 'a', 'parent': 'flat', 'length': 5, 'inherit': '%s'}, {'name': 'b', "
                   "'parent': 'a', 'x': 5, 'length': 5}],"
                   "'transform': [{'name': 'c', 'bones': ['a'], 'target': 'root', 'x': 3}],"
                   "'physics': [{'name': 'c', 'order': 1, 'bone': 'a', 'rotate': 1, 'scaleX': 1}],"
                   "'ik': [{'name': 'c', 'order': 2, 'bones': ['a', 'b'], 'target': 'root', "
                   "'stretch': true}]",
                   i % 2, modes[i / 2]);
        const fl_affine b = bone_at(solo("4.2", body, ""), 0.1, "b");
        assert_true(isfinite(b.p.x + b.p.y + fl_det(b.m)));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_has_no_doubled_frame),
        cmocka_unit_test(loops_repeat_exactly_and_standard_output_is_the_same_film),
        cmocka_unit_test(physics_is_warmed_up_and_the_ends_meet_at_any_speed),
        cmocka_unit_test(a_reset_at_the_very_end_of_a_loop_acts_during_warm_up),
        cmocka_unit_test(framing_covers_an_effect_that_the_setup_pose_hides),
        cmocka_unit_test(framing_leaves_out_what_is_clipped_or_clear),
        cmocka_unit_test(japanese_names_survive_the_c_locale),
        cmocka_unit_test(all_clips_share_one_framing_under_safe_names),
        cmocka_unit_test(all_clips_of_a_rig_that_has_none_is_its_setup_pose),
        cmocka_unit_test(a_skin_is_chosen_and_said_when_the_default_shows_nothing),
        cmocka_unit_test(a_prop_s_actor_file_is_an_input_and_a_set_is_not),
        cmocka_unit_test(inspect_lists_a_rig_as_text_and_as_json),
        cmocka_unit_test(a_clipping_range_includes_its_end_and_does_not_nest),
        cmocka_unit_test(a_file_with_no_version_is_known_by_its_shape),
        cmocka_unit_test(what_is_not_a_json_export_is_refused_with_the_way_to_make_one),
        cmocka_unit_test(a_malformed_skeleton_is_refused_by_path),
        cmocka_unit_test(a_bone_scaled_to_nothing_leaves_every_pose_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Collections, lists of points and references, by way of the targets. */
#include <stdio.h>

#include "scene_checks.h"

static const char meadow[] = "kinds:\n"
                             "  bee: {target: flower}\n"
                             "  wasp:\n"
                             "targets:\n"
                             "  flower: {extends: hive, interval: 2}\n"
                             "  hive:\n"
                             "    places: [[1, 2, 3], [4.5, 5, 6]]\n"
                             "    area: {size: [7, 8, 9]}\n";

TEST(entries_are_layered_and_inherit_as_kinds_do)
{
    write_text("meadow.yaml", meadow);
    throng_scene *scene =
        parse_scene("extends: meadow.yaml\ntargets: {pond: {extends: flower}, hive.order: random}");
    ck_assert_uint_eq(throng_scene_entry_count(scene, "targets"), 3);
    ck_assert_str_eq(throng_scene_entry_name(scene, "targets", 2), "pond");
    ck_assert_ptr_null(throng_scene_entry_name(scene, "targets", 3));
    ck_assert_str_eq(knob_origin(scene, "targets.pond.area.size"), "[7, 8, 9] from meadow.yaml:8 hive");
    ck_assert_str_eq(knob_origin(scene, "targets.pond.order"), "random from s.yaml:2 hive");
    set_knob(scene, "targets.hive.interval", "9");
    ck_assert_str_eq(knob_origin(scene, "targets.hive.interval"), "9 from override:0 hive");
    ck_assert_str_eq(knob_origin(scene, "targets.pond.interval"), "2 from meadow.yaml:5 flower");
    throng_scene_destroy(scene);
}

TEST(a_reference_is_a_name_or_a_number_and_is_checked_at_each_edit)
{
    throng_scene *scene = parse_scene(meadow);
    throng_error error;
    ck_assert(get_knob(scene, "kinds.bee.target").numbers[0] == 0);
    ck_assert(get_knob(scene, "kinds.wasp.target").numbers[0] == -1);
    ASSERT_STATUS(throng_scene_set(scene, "target", "hvie", &error), THRONG_BAD_INPUT, "");
    ck_assert_str_eq(error.message, "target: no target is named 'hvie'; the nearest is 'hive'");
    ASSERT_STATUS(throng_scene_set_numbers(scene, "target", &(double){2}, 1, &error), THRONG_BAD_INPUT, "");
    ASSERT_KNOB(scene, "kinds.bee.target", "flower");
    ASSERT_OK(throng_scene_add_entry(scene, "targets", "pond", "hive", &error), error.message);
    ASSERT_OK(throng_scene_set_numbers(scene, "target", &(double){2}, 1, &error), error.message);
    ASSERT_KNOB(scene, "kinds.wasp.target", "pond");
    set_knob(scene, "kinds.bee.target", "none");
    ck_assert(get_knob(scene, "kinds.bee.target").numbers[0] == -1);
    throng_scene_destroy(scene);
}

TEST(points_are_set_as_text_or_numbers_and_read_as_both)
{
    throng_scene *scene = parse_scene(meadow);
    const throng_knob_value places = get_knob(scene, "targets.flower.places");
    ck_assert(places.count == 2 && places.points[3] == 4.5 && places.points[5] == 6);
    set_knob(scene, "targets.hive.places", "[[1e1,0,0], [0, .5, 0]]");
    ASSERT_KNOB(scene, "targets.flower.places", "[[10, 0, 0], [0, 0.5, 0]]");
    const double numbers[] = {1, 2, 3, 4, 5, 1e9};
    ASSERT_OK(throng_scene_set_numbers(scene, "targets.hive.places", numbers, 3, NULL), "");
    ASSERT_STATUS(throng_scene_set_numbers(scene, "targets.hive.places", numbers, 4, NULL), THRONG_BAD_INPUT,
                  "");
    ASSERT_STATUS(throng_scene_set_numbers(scene, "targets.hive.places", numbers, 6, NULL), THRONG_BAD_INPUT,
                  "");
    ASSERT_STATUS(throng_scene_set(scene, "targets.hive.places", "[[1, 2, 3]", NULL), THRONG_BAD_INPUT, "");
    ASSERT_KNOB(scene, "targets.hive.places", "[[1, 2, 3]]");
    set_knob(scene, "targets.hive.places", "[]");
    ck_assert_uint_eq(get_knob(scene, "targets.hive.places").count, 0);
    throng_scene_destroy(scene);
}

TEST(an_unknown_collection_is_refused_with_those_that_there_are)
{
    throng_scene *scene = parse_scene("{}");
    throng_error error;
    ASSERT_STATUS(throng_scene_add_entry(scene, "target", "a", NULL, &error), THRONG_BAD_INPUT, "");
    ASSERT_CONTAINS(error.message, "target: no such collection; there are kinds, ");
    ck_assert_uint_eq(throng_scene_entry_count(scene, "target"), 0);
    throng_collection_info info;
    ASSERT_OK(throng_scene_collection(scene, 0, &info, &error), error.message);
    ck_assert(strcmp(info.name, "kinds") == 0 && info.limit == THRONG_MAX_KINDS);
    ASSERT_STATUS(throng_scene_collection(scene, throng_scene_collection_count(scene), &info, NULL),
                  THRONG_BAD_INPUT, "");
    throng_scene_destroy(scene);
}

TEST(a_full_collection_loads_copies_and_is_written_and_takes_no_more)
{
    enum { LIMIT = 4096, LINE_SIZE = 64 };
    char *yaml = test_memory((size_t)LIMIT * LINE_SIZE);
    char *end = stpcpy(yaml, "kinds.a.target: t4095\ntargets:\n");
    for (int i = 0; i < LIMIT; i++)
        end += snprintf(end, LINE_SIZE, "  t%d: {interval: %d}\n", i, i);
    throng_scene *scene = parse_scene(yaml);
    throng_scene *copy = NULL;
    throng_error error;
    ASSERT_OK(throng_scene_copy(scene, &copy, &error), error.message);
    throng_scene_destroy(scene);
    ASSERT_STATUS(throng_scene_add_entry(copy, "targets", "more", NULL, &error), THRONG_BAD_INPUT, "");
    ASSERT_CONTAINS(error.message, "limited to 4096 targets");
    ASSERT_OK(throng_scene_save(copy, THRONG_WRITE_WHOLE, "full.yaml", &error), error.message);
    throng_scene_destroy(copy);
    scene = load_scene("full.yaml");
    ck_assert(get_knob(scene, "target").numbers[0] == LIMIT - 1);
    for (int i = 0; i < LIMIT; i += 13)
        ck_assert(get_knob(scene, format_text("targets.t%d.interval", i)).numbers[0] == i);
    throng_scene_destroy(scene);
}

static const char *chain(int length, int step)
{
    const char *yaml = "targets:\n";
    for (int i = 0; i < length; i++) {
        const bool is_root = i + step < 0 || i + step == length;
        yaml = format_text("%s  t%d: {%s}\n", yaml, i, is_root ? "" : format_text("extends: t%d", i + step));
    }
    return yaml;
}

LOOP_TEST(a_chain_of_entries_is_limited_in_whichever_order_it_is_listed, 2)
{
    const int step = _i ? 1 : -1;
    throng_scene *scene = parse_scene(chain(32, step));
    ASSERT_STATUS(throng_scene_add_entry(scene, "targets", "more", _i ? "t0" : "t31", NULL), THRONG_BAD_INPUT,
                  "");
    throng_scene_destroy(scene);
    ASSERT_CONTAINS(parse_error(chain(33, step)), "over the limit of 32");
}

static const refusal refusals[] = {
    {"targest:\n  a:\n", "s.yaml:1:1: targest: no such knob; the nearest is 'targets'"},
    {"targets: [a]\n", "s.yaml:1:10: targets: must be a map from each target's name"},
    {"targets:\n  none:\n", "s.yaml:2:3: targets.none: 'none' has its own meaning"},
    {"targets:\n  a:\n  a:\n", "s.yaml:3:3: a: duplicate key; it is also on line 2"},
    {"targets.a: {intervall: 1}\n",
     "s.yaml:1:13: targets.a.intervall: no such knob; the nearest is 'interval'"},
    {"kinds.b:\ntargets.a.extends: b\n", "s.yaml:2:20: targets.a.extends: no target is named 'b'"},
    {"kinds.a.target: hive\n",
     "s.yaml:1:17: kinds.a.target: no target is named 'hive'; the scene has no targets"},
    {"kinds.a.target: [hive]\n", "s.yaml:1:17: kinds.a.target: takes one value, not a list"},
    {"targets.a.places: [1, 2, 3]\n", "s.yaml:1:19: targets.a.places: item 1: is not a point"},
    {"targets.a.places: [[1, 2, 3], [1, 2]]\n", "s.yaml:1:19: targets.a.places: item 2: takes three numbers"},
    {"targets.a.places: {x: 1}\n", "s.yaml:1:19: targets.a.places: takes a list, not a map"},
    {"targets.a.places:\n", "s.yaml:1:18: targets.a.places: a value is missing"},
};

LOOP_TEST(a_bad_entry_is_refused_with_its_place_field_and_cause, COUNT_OF(refusals))
{
    assert_refused(refusals[_i]);
}

TEST(explain_covers_every_collection)
{
    write_text("meadow.yaml", meadow);
    const command_result json = RUN_THRONG("explain", "meadow.yaml", "--json");
    ASSERT_CONTAINS(json.out, "\"targets\": [\"flower\", \"hive\"]");
    ASSERT_CONTAINS(json.out, "\"targets.flower.places\": {\"value\": [[1, 2, 3], [4.5, 5, 6]],");
    ASSERT_CONTAINS(json.out, "\"kinds.bee.target\": {\"value\": \"flower\",");
    const command_result text = RUN_THRONG("explain", "meadow.yaml");
    ASSERT_CONTAINS(text.out, "\ntargets.flower\n");
    ASSERT_CONTAINS(text.out, "meadow.yaml:7, inherited from hive");
}

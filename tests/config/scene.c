/* Making and editing a scene through the API. */
#include "scene_checks.h"

TEST(a_new_scene_holds_the_defaults_that_the_table_gives)
{
    throng_scene *scene = NULL;
    throng_error error;
    ASSERT_OK(throng_scene_create(&scene, &error), error.message);
    ck_assert_uint_eq(throng_scene_kind_count(scene), 0);
    const uint32_t rows = throng_scene_knob_count(scene);
    throng_collection_info part;
    for (uint32_t i = 0; throng_scene_collection(scene, i, &part, NULL) == THRONG_OK; i++)
        ASSERT_OK(throng_scene_add_entry(scene, part.name, "a", NULL, &error), error.message);
    ck_assert_uint_eq(throng_scene_knob_count(scene), rows + 1); /* reactions.a */
    throng_knob_info info;
    for (uint32_t row = 0; row <= rows; row++) {
        ASSERT_OK(throng_scene_knob(scene, row, &info, &error), error.message);
        if (strcmp(info.name, "reactions.a") == 0)
            continue; /* its own kind, so it follows reactions.own */
        const char *path = info.collection ? format_text("%s.a.%s", info.collection, info.name) : info.name;
        ck_assert_str_eq(knob_origin(scene, path), format_text("%s from default:0 -", info.default_text));
        ck_assert(info.unit && info.help[0] && (info.least < info.most || info.type >= THRONG_KNOB_TEXT));
        ck_assert(info.type != THRONG_KNOB_REFERENCE || info.refers_to);
        ck_assert(info.type != THRONG_KNOB_CHOICE ||
                  (info.choices[(size_t)info.most] && !info.choices[(size_t)info.most + 1]));
    }
    ASSERT_STATUS(throng_scene_knob(scene, rows + 1, &info, &error), THRONG_BAD_INPUT, "");
    throng_scene_destroy(scene);
}

TEST(removing_an_override_brings_back_the_files_value)
{
    throng_scene *scene = parse_scene("kinds: {bird: {speed.max: 12}, hawk: {extends: bird}}");
    set_knob(scene, "kinds.bird.speed.max", "13");
    ck_assert_str_eq(knob_origin(scene, "kinds.hawk.speed.max"), "13 from override:0 bird");
    set_knob(scene, "speed.max", "14");
    ck_assert_str_eq(knob_origin(scene, "kinds.hawk.speed.max"), "14 from override:0 hawk");
    set_knob(scene, "speed.max", NULL);
    ck_assert_str_eq(knob_origin(scene, "kinds.hawk.speed.max"), "12 from s.yaml:1 bird");
    throng_scene_destroy(scene);
}

TEST(a_named_reaction_covers_the_kinds_that_extend_it_but_not_ones_own)
{
    throng_scene *scene = parse_scene("kinds:\n"
                                      "  bird:\n"
                                      "  crow: {extends: bird}\n"
                                      "  owl: {extends: bird}\n"
                                      "  hawk: {extends: bird, reactions: {bird: chase, owl: avoid}}\n");
    ck_assert_str_eq(knob_origin(scene, "kinds.hawk.reactions.crow"), "chase from s.yaml:5 hawk");
    ASSERT_KNOB(scene, "kinds.hawk.reactions.owl", "avoid");
    ASSERT_KNOB(scene, "kinds.hawk.reactions.hawk", "flock");
    ASSERT_KNOB(scene, "kinds.crow.reactions.hawk", "ignore");
    throng_scene_destroy(scene);
}

TEST(a_copy_is_edited_apart_and_outlives_its_original)
{
    throng_scene *original = parse_scene("world.seed: 3\nkinds.a.speed.max: 4");
    throng_scene *copy = NULL;
    ASSERT_OK(throng_scene_copy(original, &copy, NULL), "");
    set_knob(copy, "world.seed", "9");
    ASSERT_OK(throng_scene_add_kind(copy, "b", "a", NULL), "");
    ASSERT_KNOB(original, "world.seed", "3");
    ck_assert_uint_eq(throng_scene_kind_count(original), 1);
    throng_scene_destroy(original);
    ck_assert_str_eq(knob_origin(copy, "kinds.b.speed.max"), "4 from s.yaml:2 a");
    throng_scene_destroy(copy);
}

TEST(a_bad_kind_is_refused_and_not_added)
{
    throng_scene *scene = load_scene("flock");
    throng_error error;
    const char *const names[] = {
        "", "boid", "own", "a.b", "a b", "\xC3\xA9", "a_name_of_thirty_two_characters_"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        ASSERT_STATUS(throng_scene_add_kind(scene, names[i], NULL, &error), THRONG_BAD_INPUT, names[i]);
    ASSERT_STATUS(throng_scene_add_kind(scene, "hawk", "hawk", &error), THRONG_BAD_INPUT, "");
    ck_assert_uint_eq(throng_scene_kind_count(scene), 1);
    for (int i = 1; i < THRONG_MAX_KINDS; i++)
        ASSERT_OK(throng_scene_add_kind(scene, format_text("%031d", i), "boid", &error), error.message);
    ASSERT_STATUS(throng_scene_add_kind(scene, "hawk", NULL, &error), THRONG_BAD_INPUT, "");
    ASSERT_CONTAINS(error.message, "limited to 32 kinds");
    ASSERT_KNOB(scene, format_text("kinds.%031d.reactions.%031d", 31, 31), "flock");
    throng_scene_destroy(scene);
}

TEST(a_kinds_knob_without_a_kind_is_refused_where_that_is_unclear)
{
    throng_scene *none = parse_scene("{}");
    throng_scene *two = parse_scene("kinds: {a: {}, b: {}}");
    throng_error error;
    throng_knob_value value;
    ASSERT_STATUS(throng_scene_set(none, "speed.max", "1", &error), THRONG_BAD_INPUT, "");
    ASSERT_CONTAINS(error.message, "the scene has no kinds");
    ASSERT_STATUS(throng_scene_get(two, "speed.max", &value, &error), THRONG_BAD_INPUT, "");
    ASSERT_CONTAINS(error.message, "kinds.a.speed.max");
    throng_scene_destroy(none);
    throng_scene_destroy(two);
}

TEST(null_arguments_are_refused)
{
    throng_scene *scene = load_scene("flock");
    throng_scene *made = NULL;
    throng_knob_value value;
    throng_knob_info info;
    const throng_status statuses[] = {
        throng_scene_create(NULL, NULL),
        throng_scene_load(NULL, &made, NULL),
        throng_scene_load("flock", NULL, NULL),
        throng_scene_parse(NULL, "{}", &made, NULL),
        throng_scene_parse("s", NULL, &made, NULL),
        throng_scene_copy(NULL, &made, NULL),
        throng_scene_copy(scene, NULL, NULL),
        throng_scene_add_kind(NULL, "a", NULL, NULL),
        throng_scene_add_kind(scene, NULL, NULL, NULL),
        throng_scene_set(NULL, "world.seed", "1", NULL),
        throng_scene_set(scene, NULL, "1", NULL),
        throng_scene_set_numbers(scene, "world.seed", NULL, 1, NULL),
        throng_scene_get(NULL, "world.seed", &value, NULL),
        throng_scene_get(scene, "world.seed", NULL, NULL),
        throng_scene_rescale(NULL, 1, NULL),
        throng_scene_knob(NULL, 0, &info, NULL),
        throng_scene_knob(scene, 0, NULL, NULL),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        ck_assert_msg(statuses[i] == THRONG_BAD_INPUT, "call %zu", i);
    ck_assert(!made && !throng_scene_kind_count(NULL) && !throng_scene_knob_count(NULL) &&
              !throng_scene_kind_name(NULL, 0));
    throng_scene_destroy(NULL);
    throng_scene_destroy(scene);
}

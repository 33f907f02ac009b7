/* Values: how they may be spelt, what is refused, and how they are printed. */
#include <math.h>
#include <stdio.h>

#include "scene_checks.h"
#include "support/comma_locale.h"

typedef struct spelling {
    const char *path;
    const char *typed;
    const char *result;
} spelling;

static const spelling accepted[] = {
    {"spawn.count", "1e6", "1000000"},
    {"spawn.count", "1_000_000", "1000000"},
    {"spawn.count", "2.5E+3", "2500"},
    {"spawn.count", "010", "10"},
    {"spawn.count", "12.0", "12"},
    {"world.seed", "0xffffffff", "4294967295"},
    {"speed.max", " +.1 ", "0.1"},
    {"speed.max", "1.250", "1.25"},
    {"speed.max", "-0", "0"},
    {"speed.max", "0.30000000000000004", "0.30000000000000004"},
    {"world.planar", "Yes", "true"},
    {"world.planar", "on", "true"},
    {"world.planar", "1", "true"},
    {"world.planar", "OFF", "false"},
    {"world.planar", "no", "false"},
    {"bounds.type", "\"wrap\"", "wrap"},
    {"bounds.size", "1,2,3", "[1, 2, 3]"},
    {"bounds.centre", "[ -1.5, 2e2,3 ]", "[-1.5, 200, 3]"},
    {"spawn.size", "auto", "auto"},
};

LOOP_TEST(a_value_reads_alike_from_a_file_and_from_an_override, COUNT_OF(accepted))
{
    const spelling value = accepted[_i];
    const bool per_kind = strncmp(value.path, "sp", 2) == 0;
    throng_scene *file =
        parse_scene(format_text("kinds.a:\n%s%s: %s", per_kind ? "  " : "", value.path, value.typed));
    throng_scene *edited = parse_scene("kinds.a:");
    set_knob(edited, value.path, value.typed);
    ASSERT_KNOB(file, value.path, value.result);
    ASSERT_KNOB(edited, value.path, value.result);
    ck_assert_uint_eq(get_knob(edited, value.path).is_auto, strcmp(value.typed, "auto") == 0);
    throng_scene_destroy(file);
    throng_scene_destroy(edited);
}

static const spelling refused[] = {
    {"neighbours.radius", "-1", "-1 is outside the range of"},
    {"world.step_rate", "0", "0 is outside the range of"},
    {"world.seed", "4294967296", "4294967296 is outside the range of 0 to 4294967295"},
    {"speed.max", "nan", "not a finite number"},
    {"speed.max", "-.Inf", "not a finite number"},
    {"speed.max", "1e999", "not a finite number"},
    {"speed.max", "auto", "'auto' is not a number"},
    {"speed.max", "5 km/h", "'5 km/h' is not a number; write a plain one, in m/s"},
    {"speed.max", "2,5", "'2,5' has a comma"},
    {"speed.max", "", "a value is missing"},
    {"spawn.count", "1,000,000", "has a comma"},
    {"spawn.count", "10.000", "could mark thousands"},
    {"spawn.count", "2.5", "2.5 is not a whole number"},
    {"world.planar", "maybe", "'maybe' is neither true nor false"},
    {"bounds.type", "warp", "the nearest is 'wrap'"},
    {"bounds.size", "100", "takes three numbers"},
    {"bounds.size", "1,,3", "a value is missing"},
    {"bounds.size", "1,2,-3", "-3 is outside the range"},
    {"speed.mxa", "1", "the nearest is 'speed.max'"},
    {"kinds.biod.speed.max", "1", "the nearest is 'boid'"},
};

LOOP_TEST(a_bad_override_names_the_field_and_changes_nothing, COUNT_OF(refused))
{
    throng_scene *scene = load_scene("flock");
    const char *before = scene_values(scene);
    throng_error error;
    ASSERT_STATUS(throng_scene_set(scene, refused[_i].path, refused[_i].typed, &error), THRONG_BAD_INPUT, "");
    ASSERT_CONTAINS(error.message, format_text("%s: ", refused[_i].path));
    ASSERT_CONTAINS(error.message, refused[_i].result);
    ck_assert(strcmp(scene_values(scene), before) == 0);
    throng_scene_destroy(scene);
}

TEST(numbers_are_checked_as_text_is)
{
    throng_scene *scene = load_scene("flock");
    throng_error error;
    ASSERT_OK(throng_scene_set_numbers(scene, "bounds.type", &(double){2}, 1, &error), error.message);
    const double bad[] = {NAN, INFINITY, -1, 0.5, 99};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        ASSERT_STATUS(throng_scene_set_numbers(scene, "bounds.type", &bad[i], 1, &error), THRONG_BAD_INPUT,
                      "");
    ASSERT_STATUS(throng_scene_set_numbers(scene, "avoid.radius", bad, 1, &error), THRONG_BAD_INPUT, "");
    ASSERT_STATUS(throng_scene_set_numbers(scene, "bounds.size", &bad[4], 1, &error), THRONG_BAD_INPUT, "");
    ASSERT_STATUS(throng_scene_set_numbers(scene, "bounds.turn", &bad[3], 2, &error), THRONG_BAD_INPUT, "");
    ASSERT_KNOB(scene, "bounds.type", "wrap");
    throng_scene_destroy(scene);
}

TEST(printed_values_read_back_exactly)
{
    throng_scene *scene = load_scene("flock");
    generator random = {1};
    for (int round = 0; round < 1000; round++) {
        double numbers[3];
        for (size_t axis = 0; axis < 3; axis++) {
            const double mantissa = random_between(&random, -1, 1);
            numbers[axis] = ldexp(mantissa, 20 - (int)random_below(&random, round % 2 ? 40 : 1080));
        }
        ASSERT_OK(throng_scene_set_numbers(scene, "bounds.centre", numbers, 3, NULL), "");
        const throng_knob_value printed = get_knob(scene, "bounds.centre");
        set_knob(scene, "bounds.centre", printed.text);
        const throng_knob_value read = get_knob(scene, "bounds.centre");
        ck_assert(read.numbers[0] == numbers[0] && read.numbers[1] == numbers[1] &&
                  read.numbers[2] == numbers[2]);
    }
    throng_scene_destroy(scene);
}

TEST(a_decimal_comma_locale_changes_nothing)
{
    static const char yaml[] = "bounds.size: [1.5, 2.25, 1e3]\nkinds.a.speed.max: 0.1\n";
    throng_scene *plain = parse_scene(yaml);
    const char *expected = scene_values(plain);
    const char *message = parse_error("bounds.margin: -0.5");
    throng_scene_destroy(plain);
    if (!enter_decimal_comma_locale())
        SKIP("it needs localedef and the locales package");
    throng_scene *scene = parse_scene(yaml);
    ck_assert(strcmp(scene_values(scene), expected) == 0);
    ck_assert(get_knob(scene, "speed.max").numbers[0] == 0.1);
    ck_assert_str_eq(parse_error("bounds.margin: -0.5"), message);
    ASSERT_CONTAINS(parse_error("bounds.margin: 2,5"), "has a comma");
    ck_assert_str_eq(format_text("%.1f", 2.5), "2,5");
    throng_scene_destroy(scene);
}

/* throng explain and throng knobs, and the scene options, none of which needs a device. */
#include "output_checks.h"

static const char birds[] = "kinds:\n"
                            "  starling:\n"
                            "    speed.max: 14\n"
                            "  juvenile: {extends: starling}\n";

/* The line that follows `name` under `heading`. */
static const char *line_of(const char *text, const char *heading, const char *name)
{
    ASSERT_CONTAINS(text, heading);
    const char *line = strstr(strstr(text, heading), format_text("  %s ", name));
    ck_assert_ptr_nonnull(line);
    return format_text("%.*s", (int)strcspn(line, "\n"), line);
}

TEST(explain_names_the_layer_of_each_value)
{
    write_text("birds.yaml", birds);
    const char *text = OUTPUT_OF("explain", "birds.yaml", "--set", "kinds.juvenile.speed.min=3");
    ASSERT_CONTAINS(line_of(text, "kinds.juvenile", "speed.max"), "14 m/s");
    ASSERT_CONTAINS(line_of(text, "kinds.juvenile", "speed.max"), "birds.yaml:3, inherited from starling");
    ASSERT_CONTAINS(line_of(text, "kinds.juvenile", "speed.min"), "override");
    ASSERT_CONTAINS(line_of(text, "kinds.starling", "speed.min"), "default");
}

TEST(explain_says_that_places_will_follow_a_mesh)
{
    const command_result result = RUN_THRONG("explain", "bees", "--level", "house.obj");
    ASSERT_EXIT(result, 0);
    ASSERT_CONTAINS(result.err, "follow it");
}

TEST(any_file_name_stays_text_in_json)
{
    const char name[] = "a\"b\\c\n\xc3\xa9\xff.yaml";
    write_text(name, birds);
    ASSERT_CONTAINS(OUTPUT_OF("explain", name, "--json"),
                    "{\"scene\": \"a\\\"b\\\\c\\u000a\xc3\xa9\\ufffd.yaml\", ");
}

TEST(json_spells_numbers_as_they_were_typed)
{
    const char *json = OUTPUT_OF("explain", "flock", "--set", "bounds.centre=0.05,-0.3,1234.5678", "--json");
    ASSERT_CONTAINS(json, "[0.05, -0.3, 1234.5678]");
}

TEST(agents_option_keeps_the_density_unless_a_size_is_typed)
{
    const char *json = OUTPUT_OF("explain", "flock", "--agents", "1e3", "--seed", "7", "--json");
    ASSERT_CONTAINS(json, "\"kinds.boid.spawn.count\": {\"value\": 1000,");
    ASSERT_CONTAINS(json, "\"world.seed\": {\"value\": 7,");
    ASSERT_CONTAINS(json, "\"bounds.size\": {\"value\": [25.3");
    ASSERT_CONTAINS(OUTPUT_OF("explain", "flock", "--agents", "1000", "--set", "bounds.size=5,6,7", "--json"),
                    "\"bounds.size\": {\"value\": [5, 6, 7]");
}

TEST(knob_reference_is_the_output_of_throng_knobs)
{
    const char *printed = OUTPUT_OF("knobs");
    ASSERT_CONTAINS(printed, "| `speed.max` |");
    ck_assert_msg(strcmp(printed, read_text(beside_tests("cli/knobs.md"))) == 0,
                  "docs/knobs.md is out of date; run: build/throng knobs > docs/knobs.md");
}

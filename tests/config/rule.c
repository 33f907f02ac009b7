/* A scene's rule: its code, its parameters and fields, and whether it is trusted. Nothing here compiles it.
 */
#include <math.h>
#include <sys/stat.h>

#include "scene_checks.h"

static const char ruled[] =
    "kinds:\n"
    "  fish: {parameters: {noise: 0.5}}\n"
    "  shark:\n"
    "rule:\n"
    "  parameters:\n"
    "    noise: {default: 0.1, least: 0, most: 1, unit: rad, help: 'How far it strays'}\n"
    "    pull: 2\n"
    "  fields: {energy: 1}\n"
    "  code: |\n"
    "    void f(void) {}\n";

TEST(a_parameter_is_a_knob_of_each_kind)
{
    throng_scene *scene = parse_scene(ruled);
    ck_assert_str_eq(knob_origin(scene, "kinds.fish.parameters.noise"), "0.5 from s.yaml:2 fish");
    ck_assert_str_eq(knob_origin(scene, "kinds.shark.parameters.noise"), "0.1 from default:0 -");
    const throng_knob_info noise = find_row(scene, "parameters.noise");
    ck_assert(noise.per_kind && noise.type == THRONG_KNOB_REAL && noise.least == 0 && noise.most == 1);
    ck_assert(strcmp(noise.unit, "rad") == 0 && strcmp(noise.help, "How far it strays") == 0);
    ASSERT_STATUS(throng_scene_set(scene, "parameters.noise", "2", NULL), THRONG_BAD_INPUT, "");
    set_knob(scene, "parameters.pull", "-3");
    ASSERT_OK(throng_scene_add_kind(scene, "fry", "fish", NULL), "");
    ASSERT_KNOB(scene, "kinds.fry.parameters.pull", "-3");
    ASSERT_KNOB(scene, "kinds.fry.reactions.fry", "flock");
    throng_scene_destroy(scene);
}

TEST(a_layer_changes_only_what_it_says_of_a_parameter)
{
    write_text("base.yaml", ruled);
    throng_scene *scene = parse_scene("extends: base.yaml\nrule.parameters.noise: 0.25");
    ASSERT_KNOB(scene, "kinds.shark.parameters.noise", "0.25");
    ASSERT_KNOB(scene, "kinds.fish.parameters.noise", "0.5");
    ck_assert_str_eq(find_row(scene, "parameters.noise").unit, "rad");
    throng_scene_destroy(scene);
    ASSERT_CONTAINS(parse_error("extends: base.yaml\nrule.parameters.noise: {most: 0.3}"),
                    "fish: 0.5 is outside");
}

/* Destroys the scene. */
static const char *untrusted(throng_scene *scene)
{
    const char *origin = throng_scene_untrusted_code(scene);
    const char *kept = format_text("%s", origin ? origin : "trusted");
    throng_scene_destroy(scene);
    return kept;
}

TEST(code_is_untrusted_exactly_when_it_was_read_from_a_file)
{
    ck_assert_int_eq(mkdir("a", 0700), 0);
    write_text("a/inline.yaml", ruled);
    write_text("a/rule.cl", "void f(void) {}");
    write_text("a/linked.yaml", "rule: {file: rule.cl}");
    ck_assert_str_eq(untrusted(parse_scene(ruled)), "trusted");
    ck_assert_str_eq(untrusted(load_scene("a/inline.yaml")), "a/inline.yaml");
    ck_assert_str_eq(untrusted(load_scene("a/linked.yaml")), "a/rule.cl");
    ck_assert_str_eq(untrusted(parse_scene("rule.file: a/rule.cl")), "a/rule.cl");
    ck_assert_str_eq(untrusted(parse_scene("extends: a/inline.yaml")), "a/inline.yaml");
    ck_assert_str_eq(untrusted(parse_scene("extends: a/inline.yaml\nrule.code: int x;")), "trusted");
    ck_assert_str_eq(untrusted(parse_scene("extends: a/inline.yaml\nrule.code: null")), "trusted");
    for (uint32_t i = 0; throng_builtin_scene(i); i++) {
        write_text("layer.yaml", format_text("extends: %s", throng_builtin_scene(i)));
        ck_assert_str_eq(untrusted(load_scene("layer.yaml")), "trusted");
    }
    throng_scene *scene = load_scene("a/inline.yaml");
    throng_scene *copy = NULL;
    ASSERT_OK(throng_scene_copy(scene, &copy, NULL), "");
    ASSERT_OK(throng_scene_set_rule(scene, "mine", "int x;", NULL), "");
    ck_assert_str_eq(untrusted(scene), "trusted");
    ck_assert_str_eq(untrusted(copy), "a/inline.yaml");
}

TEST(a_rule_file_from_windows_reads_as_a_plain_one)
{
    write_text("rule.cl", "\xEF\xBB\xBFint a;\r\nint b;\r\n");
    throng_scene *scene = parse_scene("rule.file: rule.cl");
    ASSERT_CONTAINS(scene_yaml(scene, THRONG_WRITE_WHOLE), "rule.code: |\n  int a;\n  int b;\n");
    throng_scene_destroy(scene);
}

TEST(a_rule_file_that_is_not_text_or_is_too_long_is_refused)
{
    enum { LIMIT = 256 << 10 };
    write_text("rule.cl", "int a;\n/* caf\xE9 */");
    ASSERT_CONTAINS(parse_error("rule.file: rule.cl"), "rule.cl:2: this is not UTF-8");
    write_bytes("rule.cl", "i\0n\0t\0", 6);
    ASSERT_CONTAINS(parse_error("rule.file: rule.cl"), "rule.cl:1: this is not UTF-8");
    write_bytes("rule.cl", memset(test_memory(LIMIT + 1), ';', LIMIT + 1), LIMIT + 1);
    ASSERT_CONTAINS(parse_error("rule.file: rule.cl"), "over the limit of 262144 bytes");
}

TEST(the_api_takes_parameters_and_fields_up_to_their_limits)
{
    throng_scene *scene = load_scene("flock");
    throng_error error;
    for (int i = 0; i <= THRONG_MAX_PARAMETERS; i++)
        ck_assert_int_eq(
            throng_scene_add_parameter(scene, format_text("p%d", i), i, 0, 99, NULL, NULL, &error),
            i < THRONG_MAX_PARAMETERS ? THRONG_OK : THRONG_BAD_INPUT);
    ASSERT_CONTAINS(error.message, "limited to 32 parameters");
    for (int i = 0; i <= THRONG_MAX_FIELDS; i++)
        ck_assert_int_eq(throng_scene_add_field(scene, format_text("f%d", i), i, &error),
                         i < THRONG_MAX_FIELDS ? THRONG_OK : THRONG_BAD_INPUT);
    ASSERT_CONTAINS(error.message, "limited to 16 fields");
    ASSERT_KNOB(scene, "parameters.p31", "31");
    throng_scene_destroy(scene);
}

TEST(a_refused_part_of_a_rule_changes_nothing)
{
    throng_scene *scene = parse_scene(ruled);
    const char *before = scene_yaml(scene, THRONG_WRITE_WHOLE);
    const throng_status statuses[] = {
        throng_scene_add_parameter(scene, "p", NAN, 0, 1, NULL, NULL, NULL),
        throng_scene_add_parameter(scene, "p", 2, 0, 1, NULL, NULL, NULL),
        throng_scene_add_parameter(scene, "p", 0, 0, INFINITY, NULL, NULL, NULL),
        throng_scene_add_parameter(scene, "p", 0, 0, 1, NULL, "\xFF", NULL),
        throng_scene_add_parameter(scene, "energy", 0, 0, 1, NULL, NULL, NULL),
        throng_scene_add_parameter(scene, NULL, 0, 0, 1, NULL, NULL, NULL),
        throng_scene_add_field(scene, "f", 1e300, NULL),
        throng_scene_add_field(scene, "pull", 0, NULL),
        throng_scene_add_field(NULL, "f", 0, NULL),
        throng_scene_set_rule(scene, "mine", " \n", NULL),
        throng_scene_set_rule(scene, "mine", "/* \xED\xA0\x80 */", NULL),
        throng_scene_set_rule(scene, NULL, "int x;", NULL),
    };
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        ck_assert_msg(statuses[i] == THRONG_BAD_INPUT, "call %zu", i);
    ck_assert(strcmp(scene_yaml(scene, THRONG_WRITE_WHOLE), before) == 0);
    throng_scene_destroy(scene);
}

static const refusal refusals[] = {
    {"rule: int x;\n", "s.yaml:1:7: rule: must be a map"},
    {"rule: {cod: a}\n", "s.yaml:1:8: rule.cod: no such knob; the nearest is 'rule.code'"},
    {"rule: {code: a, file: b}\n", "s.yaml:1:23: rule.file: a scene has one rule"},
    {"rule.code: {a}\n", "s.yaml:1:12: rule.code: takes text"},
    {"rule.file: gone.cl\n", "s.yaml:1:12: rule.file: gone.cl: cannot read"},
    {"rule.fields: [a]\n", "s.yaml:1:14: rule.fields: must be a map"},
    {"rule.fields: {vx: 1}\n", "s.yaml:1:15: rule.fields.vx: every agent already has 'vx'"},
    {"rule.fields: {a-b: 1}\n", "s.yaml:1:15: rule.fields.a-b: the name must be a C identifier"},
    {"rule.fields: {2a: 1}\n", "s.yaml:1:15: rule.fields.2a: the name must be a C identifier"},
    {"rule.fields: {a: high}\n", "s.yaml:1:18: rule.fields.a: 'high' is not a number"},
    {"rule.parameters: {half: 1}\n", "s.yaml:1:19: rule.parameters.half: 'half' is a keyword"},
    {"rule.parameters: {a: 1}\nrule.parameters.a: 2\n",
     "s.yaml:2:1: rule.parameters.a: the rule already has"},
    {"rule.parameters.a: {lest: 1}\n", "s.yaml:1:21: rule.parameters.a: lest: is not one of"},
    {"rule.parameters.a: {least: 1}\n", "s.yaml:1:1: rule.parameters.a: default: 0 is outside the range"},
    {"rule.parameters.a: {least: 1, most: 0}\n", "s.yaml:1:1: rule.parameters.a: least is greater than most"},
    {"rule.parameters.noise: 1\nkinds.a.parameters.nose: 1\n",
     "s.yaml:2:1: kinds.a.parameters.nose: no such knob; the nearest is 'parameters.noise'"},
};

LOOP_TEST(a_bad_rule_is_refused_with_its_place_field_and_cause, COUNT_OF(refusals))
{
    assert_refused(refusals[_i]);
}

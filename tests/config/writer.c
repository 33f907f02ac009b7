/* Writing a scene, whole or as a layer of overrides. */
#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

#include "scene_checks.h"

static const char base[] = "kinds:\n"
                           "  chick: {extends: bird, speed.min: 1, reactions.null: avoid}\n"
                           "  bird: {speed.max: 12, target: nest}\n"
                           "  'null': {parameters.noise: 0.3}\n"
                           "targets: {nest: {places: [[1, 2, 3]]}, '-': {extends: nest}}\n"
                           "rule: {code: 'int x;', parameters: {noise: 0.1}, fields: {energy: 1}}\n";

static void assert_alike(const throng_scene *one, const throng_scene *other)
{
    ck_assert(strcmp(scene_values(one), scene_values(other)) == 0);
    ck_assert(strcmp(scene_yaml(one, THRONG_WRITE_WHOLE), scene_yaml(other, THRONG_WRITE_WHOLE)) == 0);
}

static void edit_at_random(throng_scene *scene, generator *random)
{
    throng_knob_info info;
    ASSERT_OK(throng_scene_knob(scene, random_below(random, throng_scene_knob_count(scene)), &info, NULL),
              "");
    const char *path = info.name;
    if (info.collection) {
        const uint32_t count = throng_scene_entry_count(scene, info.collection);
        const char *parent = throng_scene_entry_name(scene, info.collection, random_below(random, count + 1));
        if (!parent || random_below(random, 8) == 0)
            ASSERT_OK(throng_scene_add_entry(scene, info.collection, format_text("e%u", count), parent, NULL),
                      "");
        path = format_text(
            "%s.%s.%s", info.collection,
            throng_scene_entry_name(scene, info.collection, random_below(random, count ? count : 1)),
            info.name);
    }
    const bool is_whole =
        info.type != THRONG_KNOB_REAL && info.type != THRONG_KNOB_VECTOR && info.type != THRONG_KNOB_POINTS;
    double numbers[6];
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        const double number = random_between(random, info.least, info.most);
        numbers[i] = is_whole ? round(number) : number;
    }
    const uint32_t count = info.type == THRONG_KNOB_POINTS ? 6 : info.type == THRONG_KNOB_VECTOR ? 3 : 1;
    throng_error error;
    if (info.type <= THRONG_KNOB_SWITCH || info.type == THRONG_KNOB_POINTS)
        ASSERT_OK(throng_scene_set_numbers(scene, path, numbers, count, &error), error.message);
    else
        set_knob(scene, path, info.default_text);
}

LOOP_TEST(a_written_scene_loads_back_alike_and_takes_later_edits_alike, 2)
{
    const uint32_t part = _i ? THRONG_WRITE_OVERRIDES : THRONG_WRITE_WHOLE;
    ck_assert_int_eq(mkdir("elsewhere", 0700), 0);
    write_text("base.yaml", base);
    generator random = {5};
    for (int round = 0; round < 12; round++) {
        throng_scene *scene = round % 3 == 0   ? load_scene("base.yaml")
                              : round % 3 == 1 ? parse_scene(base)
                                               : parse_scene("extends: base.yaml\nkinds.chick.extends: null");
        for (int i = 0; i < 2 * round; i++)
            edit_at_random(scene, &random);
        throng_error error;
        ASSERT_OK(throng_scene_save(scene, part, "elsewhere/saved.yaml", &error), error.message);
        throng_scene *loaded = load_scene("elsewhere/saved.yaml");
        assert_alike(scene, loaded);
        set_knob(scene, "kinds.bird.speed.max", "3");
        set_knob(loaded, "kinds.bird.speed.max", "3");
        assert_alike(scene, loaded);
        throng_scene_destroy(scene);
        throng_scene_destroy(loaded);
    }
}

TEST(a_whole_scene_leans_on_no_default_and_no_other_file)
{
    write_text("base.yaml", base);
    throng_scene *scene = load_scene("base.yaml");
    write_text("base.yaml", "damaged: [");
    throng_scene *loaded = parse_scene(scene_yaml(scene, THRONG_WRITE_WHOLE));
    ck_assert_str_eq(get_knob(loaded, "world.seed").layer, "s.yaml");
    ck_assert_str_eq(get_knob(loaded, "targets.-.order").layer, "s.yaml");
    ck_assert_str_eq(get_knob(loaded, "kinds.chick.cohesion.strength").kind, "bird");
    throng_scene_destroy(scene);
    throng_scene_destroy(loaded);
}

TEST(the_overrides_are_a_small_layer_over_the_source)
{
    throng_scene *scene = load_scene("flock");
    set_knob(scene, "speed.max", "0.1");
    set_knob(scene, "bounds.size", "1,2,3");
    ASSERT_OK(throng_scene_add_kind(scene, "hawk", "boid", NULL), "");
    ASSERT_OK(throng_scene_add_field(scene, "energy", 2, NULL), "");
    ck_assert_str_eq(scene_yaml(scene, THRONG_WRITE_OVERRIDES), "format: 1\n"
                                                                "extends: \"flock\"\n"
                                                                "bounds.size: [1, 2, 3]\n"
                                                                "kinds:\n"
                                                                "  boid:\n"
                                                                "    speed.max: 0.1\n"
                                                                "  hawk:\n"
                                                                "    extends: boid\n"
                                                                "rule.fields:\n"
                                                                "  energy: 2\n");
    throng_scene_destroy(scene);
}

TEST(overrides_do_not_replace_a_file_that_they_extend)
{
    write_text("base.yaml", base);
    write_text("top.yaml", "extends: base.yaml");
    throng_scene *scene = load_scene("top.yaml");
    throng_error error;
    ASSERT_STATUS(throng_scene_save(scene, THRONG_WRITE_OVERRIDES, "./base.yaml", &error), THRONG_BAD_INPUT,
                  "");
    ASSERT_CONTAINS(error.message, "the overrides extend this file");
    ck_assert_str_eq(read_text("base.yaml"), base);
    ASSERT_STATUS(throng_scene_save(scene, THRONG_WRITE_WHOLE, "gone/a.yaml", &error), THRONG_FILE_FAILED,
                  "");
    ASSERT_STATUS(throng_scene_save(scene, 2, "a.yaml", &error), THRONG_BAD_INPUT, "");
    throng_scene_destroy(scene);
}

TEST(users_text_stays_text)
{
    static const char *const pieces[] = {"\n",
                                         " ",
                                         "  ",
                                         "\t",
                                         ": ",
                                         "# ",
                                         "\"",
                                         "'",
                                         "\\",
                                         "- ",
                                         "|",
                                         "{",
                                         "*a",
                                         "---\n",
                                         "...\n",
                                         "null",
                                         "\x01",
                                         "\x7F",
                                         "\xC2\xA0",
                                         "\xC2\x85",
                                         "\xE2\x80\xA8",
                                         "\xEF\xBF\xBF",
                                         "\xF0\x9F\x90\x9D",
                                         "x",
                                         "x",
                                         "\n",
                                         "world.seed: 9\n"};
    generator random = {6};
    for (int round = 0; round < 300; round++) {
        const char *text = "";
        for (int i = 0; i < 6; i++)
            text = format_text("%s%s%s", text, i == 3 ? ";" : "",
                               pieces[random_below(&random, COUNT_OF(pieces))]);
        throng_scene *scene = load_scene("flock");
        throng_error error;
        ASSERT_OK(throng_scene_set_rule(scene, "mine", text, &error), error.message);
        ASSERT_OK(throng_scene_add_parameter(scene, "p", 0, 0, 1, "", text, &error), error.message);
        const char *yaml = scene_yaml(scene, THRONG_WRITE_OVERRIDES);
        throng_scene *loaded = parse_scene(yaml);
        ck_assert_str_eq(scene_yaml(loaded, THRONG_WRITE_OVERRIDES), yaml);
        ck_assert_str_eq(find_row(loaded, "parameters.p").help, text);
        throng_scene_destroy(scene);
        throng_scene_destroy(loaded);
    }
}

TEST(a_replaced_file_keeps_its_link_and_its_mode_and_a_pipe_is_left_alone)
{
    throng_scene *scene = load_scene("flock");
    throng_error error;
    write_text("private.yaml", "");
    ck_assert(chmod("private.yaml", 0600) == 0 && symlink("private.yaml", "link.yaml") == 0);
    ASSERT_OK(throng_scene_save(scene, THRONG_WRITE_WHOLE, "link.yaml", &error), error.message);
    struct stat found;
    ck_assert(lstat("link.yaml", &found) == 0 && S_ISLNK(found.st_mode));
    ck_assert(stat("private.yaml", &found) == 0 && (found.st_mode & 0777) == 0600);
    ASSERT_CONTAINS(read_text("private.yaml"), "boid");

    ck_assert_int_eq(mkfifo("pipe", 0600), 0);
    ASSERT_STATUS(throng_scene_save(scene, THRONG_WRITE_WHOLE, "pipe", &error), THRONG_FILE_FAILED, "");
    ck_assert_str_eq(error.message, "pipe: cannot write: it is not a regular file");
    ck_assert(stat("pipe", &found) == 0 && S_ISFIFO(found.st_mode));
    throng_scene_destroy(scene);
}

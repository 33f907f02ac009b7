/* YAML as such: encodings, anchors, syntax errors and the limits. */
#include <stdio.h>

#include "scene_checks.h"

static const char clean[] = "bounds:\n  type: wrap\nkinds:\n  boid:\n    speed: {max: 7.5}\n";

static void assert_reads_as_clean(const void *bytes, size_t size)
{
    write_bytes("saved.yaml", bytes, size);
    throng_scene *expected = parse_scene(clean);
    throng_scene *scene = load_scene("saved.yaml");
    ck_assert_str_eq(scene_values(scene), scene_values(expected));
    throng_scene_destroy(scene);
    throng_scene_destroy(expected);
}

static const char *const spellings[] = {
    "\xEF\xBB\xBF"
    "bounds:\r\n  type: wrap\r\nkinds:\r\n  boid:\r\n    speed: {max: 7.5}\r\n",
    "bounds:\r  type: wrap\rkinds:\r  boid:\r    speed: {max: 7.5}",
    "%YAML 1.1\n---\nbounds.type: 'wrap' # \xC3\xA9\nkinds.boid.speed.max: !!float 7.5\n...\n",
    "{\"bounds\": {\"type\": \"wrap\"},\n\t\"kinds\": {\"boid\": {\"speed\": {\"max\": \"7.5\"}}}}",
    "format: 1\nextends:\nworld:\nbounds:\n  type: Wrap\nkinds:\n  boid.speed:\n    max: 75e-1\n  boid:\n    "
    "seek:\n",
};

LOOP_TEST(other_spellings_read_as_the_clean_file, COUNT_OF(spellings))
{
    assert_reads_as_clean(spellings[_i], strlen(spellings[_i]));
}

LOOP_TEST(utf16_reads_as_the_clean_file_in_either_byte_order, 2)
{
    unsigned char bytes[2 * sizeof clean] = {0};
    bytes[_i] = 0xFF;
    bytes[1 - _i] = 0xFE;
    for (size_t i = 0; clean[i]; i++)
        bytes[2 + 2 * i + (size_t)_i] = (unsigned char)clean[i];
    assert_reads_as_clean(bytes, sizeof bytes);
}

TEST(own_keys_win_over_merged_ones_and_earlier_merges_over_later)
{
    throng_scene *scene = parse_scene("bounds.size: &box [4, 5, 6]\n"
                                      "kinds:\n"
                                      "  a: &a {speed.max: 1, speed.min: 0.5, spawn.size: *box}\n"
                                      "  b: &b {speed.max: 2, speed.min: 1.5, spawn.count: 9}\n"
                                      "  c: {<<: [*a, *b], speed.min: 0.25}\n"
                                      "  d: *b\n");
    ck_assert_str_eq(knob_origin(scene, "kinds.c.speed.max"), "1 from s.yaml:3 c");
    ASSERT_KNOB(scene, "kinds.c.speed.min", "0.25");
    ASSERT_KNOB(scene, "kinds.c.spawn.count", "9");
    ASSERT_KNOB(scene, "kinds.c.spawn.size", "[4, 5, 6]");
    ASSERT_KNOB(scene, "kinds.d.speed.max", "2");
    throng_scene_destroy(scene);
}

static const refusal refusals[] = {
    {"bounds:\n\ttype: wrap\n", "s.yaml:2:1: YAML allows no tab here"},
    {"bounds:\n  type: wrap\n\tturn: 1\n", "s.yaml:3:1: YAML allows no tab here"},
    {"bounds:\n  size: [1, 2, 3\nworld.seed: 1\n",
     "s.yaml:3:11: did not find expected ',' or ']' while parsing a flow sequence from line 2"},
    {"world.seed: 1\n# caf\xE9 au lait\n",
     "s.yaml:2:7: invalid trailing UTF-8 octet; save the file as plain UTF-8"},
    {"world.seed: 1\n---\nworld.seed: 2\n", "s.yaml:2:1: a second YAML document"},
    {"world:\n  seed: 1\n  seed: 2\n", "s.yaml:3:3: seed: duplicate key; it is also on line 2"},
    {"bounds:\n  type:\xC2\xA0wrap\n  turn: 1\n", "s.yaml:2:3: YAML takes the no-break space"},
    {"world: *missing\n", "s.yaml:1:8: *missing: no anchor"},
    {"world: &self {seed: *self}\n", "s.yaml:1:21: *self: an alias cannot lie inside its own anchor"},
    {"world: {<<: 5}\n", "s.yaml:1:13: <<: only maps can be merged"},
    {"world: !include other.yaml\n", "s.yaml:1:8: !include: custom tags"},
    {"[a, b]: 1\n", "s.yaml:1:1: key: must be a name"},
    {"world.seed: \"1\\0002\"\n", "s.yaml:1:13: text cannot hold a NUL"},
};

LOOP_TEST(bad_yaml_is_refused_with_its_place_and_cause, COUNT_OF(refusals))
{
    assert_refused(refusals[_i]);
}

TEST(a_file_of_eight_mebibytes_is_read_and_a_longer_one_is_refused)
{
    enum { LIMIT = 8 << 20 };
    char *yaml = test_memory(LIMIT + 2);
    memset(yaml, '#', LIMIT + 1);
    memcpy(yaml, clean, sizeof clean - 1);
    assert_reads_as_clean(yaml, LIMIT);
    write_text("long.yaml", yaml);
    ck_assert_str_eq(load_error("long.yaml"), "long.yaml: the file is over the limit of 8388608 bytes");
    ASSERT_CONTAINS(parse_error(yaml), "over the limit of 8388608 bytes");
}

TEST(deep_nesting_is_refused_at_the_first_level_too_many)
{
    enum { LEVELS = 1000000 };
    char *yaml = memset(test_memory(LEVELS + 1), '[', LEVELS);
    ck_assert_str_eq(parse_error(yaml), "s.yaml:1:65: the nesting is over the limit of 64 levels");
}

TEST(aliases_count_as_what_they_stand_for)
{
    const char *wide = "a0: &a0 [x, x]\n";
    const char *deep = wide;
    for (int i = 1; i < 70; i++) {
        wide = format_text("%sa%d: &a%d [*a%d, *a%d]\n", wide, i, i, i - 1, i - 1);
        deep = format_text("%sa%d: &a%d [*a%d]\n", deep, i, i, i - 1);
    }
    assert_refused(
        (refusal){wide, "s.yaml:18:18: with its aliases expanded, the file is over the limit of 1000000"});
    assert_refused((refusal){deep, "s.yaml:64:12: the nesting is over the limit of 64"});
}

TEST(too_many_anchors_are_refused)
{
    enum { LINES = 1001, LINE_SIZE = 16 };
    char *anchors = test_memory((size_t)LINES * LINE_SIZE);
    for (int i = 0; i < LINES; i++)
        snprintf(strchr(anchors, '\0'), LINE_SIZE, "- &a%d 1\n", i);
    assert_refused((refusal){anchors, "s.yaml:1001:3: the file is over the limit of 1000 anchors"});
}

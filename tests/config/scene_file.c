/* The scene format: keys, kinds, and scenes that extend others. */
#include <sys/stat.h>

#include "scene_checks.h"

TEST(a_kind_may_name_kinds_that_come_later)
{
    throng_scene *scene = parse_scene("kinds:\n"
                                      "  chick: {extends: bird, reactions: {hawk: avoid}}\n"
                                      "  bird:\n"
                                      "    speed: {max: 12}\n"
                                      "  hawk:\n");
    ck_assert_uint_eq(throng_scene_kind_count(scene), 3);
    ck_assert_str_eq(throng_scene_kind_name(scene, 0), "chick");
    ck_assert_str_eq(throng_scene_kind_name(scene, 2), "hawk");
    ck_assert_ptr_null(throng_scene_kind_name(scene, 3));
    ck_assert_str_eq(knob_origin(scene, "kinds.chick.speed.max"), "12 from s.yaml:4 bird");
    ck_assert_str_eq(knob_origin(scene, "kinds.chick.reactions.hawk"), "avoid from s.yaml:2 chick");
    ck_assert_str_eq(knob_origin(scene, "kinds.chick.reactions.bird"), "ignore from default:0 -");
    throng_scene_destroy(scene);
}

TEST(a_scene_lists_the_files_that_it_was_read_from)
{
    write_text("base.yaml", "extends: flock\n");
    write_text("top.yaml", "extends: base.yaml\n");
    throng_scene *scene = load_scene("top.yaml");
    ck_assert_str_eq(throng_scene_file(scene, 0), absolute_path("base.yaml"));
    ck_assert_str_eq(throng_scene_file(scene, 1), absolute_path("top.yaml"));
    ck_assert_ptr_null(throng_scene_file(scene, 2));
    throng_scene_destroy(scene);
}

TEST(every_built_in_scene_loads_by_name_and_can_be_extended)
{
    ck_assert_ptr_nonnull(throng_builtin_scene(0));
    ck_assert_ptr_null(throng_builtin_scene(UINT32_MAX));
    for (uint32_t i = 0; throng_builtin_scene(i); i++) {
        throng_scene *scene = load_scene(throng_builtin_scene(i));
        throng_scene *layer = parse_scene(format_text("extends: %s", throng_builtin_scene(i)));
        ck_assert_uint_ge(throng_scene_kind_count(scene), 1);
        ck_assert(strcmp(scene_values(layer), scene_values(scene)) == 0);
        throng_scene_destroy(layer);
        throng_scene_destroy(scene);
    }
}

TEST(an_unknown_scene_lists_the_built_in_ones)
{
    const char *message = load_error("flok");
    ASSERT_CONTAINS(message, "flok: cannot read");
    for (uint32_t i = 0; throng_builtin_scene(i); i++)
        ASSERT_CONTAINS(message, throng_builtin_scene(i));
    assert_refused((refusal){"\nextends: flok", "s.yaml:2:10: extends: flok: cannot read"});
}

TEST(an_extended_file_is_found_from_the_folder_of_the_file_that_names_it)
{
    ck_assert(mkdir("a", 0700) == 0 && mkdir("a/b", 0700) == 0);
    write_text("a/top.yaml", "extends: b/middle.yaml\nkinds.boid.speed.max: 3\nkinds.hawk.extends: boid\n");
    write_text("a/b/middle.yaml",
               format_text("extends: \"%s\"\nworld.seed: 4\n", absolute_path("base.yaml")));
    write_text("base.yaml", "extends: flock\nworld.seed: 5\nkinds.boid.speed.max: 2\n");
    throng_scene *scene = load_scene("a/top.yaml");
    ck_assert_str_eq(knob_origin(scene, "world.seed"), "4 from a/b/middle.yaml:2 -");
    ck_assert_str_eq(knob_origin(scene, "kinds.hawk.speed.max"), "3 from a/top.yaml:2 boid");
    ck_assert_str_eq(get_knob(scene, "kinds.hawk.spawn.count").layer, "flock");
    throng_scene_destroy(scene);
}

TEST(a_fault_in_an_extended_file_names_that_file)
{
    write_text("base.yaml", "\nworld.seed: -1\n");
    assert_refused((refusal){"extends: base.yaml", "base.yaml:2:13: world.seed: -1 is outside the range"});
}

TEST(a_layer_may_turn_round_which_kind_extends_which)
{
    write_text("base.yaml", "kinds: {a: {speed.min: 1}, b: {extends: a, speed.max: 8}}");
    throng_scene *scene = parse_scene("extends: base.yaml\nkinds: {a: {extends: b}, b: {extends: null}}");
    ck_assert_str_eq(knob_origin(scene, "kinds.a.speed.max"), "8 from base.yaml:1 b");
    ck_assert_str_eq(get_knob(scene, "kinds.b.speed.min").layer, "default");
    throng_scene_destroy(scene);
}

TEST(sixteen_scenes_can_be_chained_and_more_or_a_cycle_are_refused)
{
    write_text("1.yaml", "world.seed: 77");
    for (int i = 2; i <= 17; i++)
        write_text(format_text("%d.yaml", i), format_text("extends: %d.yaml", i - 1));
    throng_scene *scene = load_scene("16.yaml");
    ck_assert_str_eq(knob_origin(scene, "world.seed"), "77 from 1.yaml:1 -");
    throng_scene_destroy(scene);
    ASSERT_CONTAINS(load_error("17.yaml"), "over the limit of 16");
    write_text("1.yaml", "extends: 2.yaml");
    ASSERT_CONTAINS(load_error("1.yaml"), "cycle");
}

static const refusal refusals[] = {
    {"# nothing\n", "s.yaml:1:1: the scene is empty"},
    {"x,y,z\n1,2,3\n", "s.yaml:1:1: scene: must be a YAML map"},
    {"new_key: 1\nformat: 2\n", "s.yaml:2:9: format: 2 is newer than format 1"},
    {"format: one\n", "s.yaml:1:9: format: 'one' is not a number"},
    {"extends: [a, b]\n", "s.yaml:1:10: extends: takes one"},
    {"kind:\n  boid:\n", "s.yaml:1:1: kind: no such knob; the nearest is 'kinds'"},
    {"bonds:\n  type: wrap\n", "s.yaml:1:1: bonds: no such knob; the nearest is 'bounds'"},
    {"bounds:\n  center: [0, 0, 0]\n",
     "s.yaml:2:3: bounds.center: no such knob; the nearest is 'bounds.centre'"},
    {"kinds:\n  a:\n    neighbors: {radius: 1}\n",
     "s.yaml:3:5: kinds.a.neighbors: no such knob; the nearest is 'neighbours'"},
    {"kinds:\n  a: {count: 5}\n", "s.yaml:2:7: kinds.a.count: no such knob; the nearest is 'spawn.count'"},
    {"kinds:\n  a: {extend: b}\n", "s.yaml:2:7: kinds.a.extend: no such knob; the nearest is 'extends'"},
    {"kinds:\n  hawk: {reactions.hwak: avoid}\n",
     "s.yaml:2:10: kinds.hawk.reactions.hwak: no such knob; the nearest is 'reactions.hawk'"},
    {"kinds:\n  bird:\n  hawk: {extends: brid}\n",
     "s.yaml:3:19: kinds.hawk.extends: no kind is named 'brid'; the nearest is 'bird'"},
    {"kinds:\n  a: {extends: b}\n  b: {extends: a}\n",
     "s.yaml:3:16: kinds.b.extends: the kinds extend one another in a cycle: b, a, b"},
    {"kinds:\n  a: {extends: a}\n", "s.yaml:2:16: kinds.a.extends: the kinds extend one another in a cycle"},
    {"kinds:\n  a: {extends: [b, c]}\n", "s.yaml:2:16: kinds.a.extends: takes the name of one kind"},
    {"kinds:\n  - boid\n", "s.yaml:2:3: kinds: must be a map"},
    {"kinds:\n  boid: 100\n", "s.yaml:2:3: kinds.boid: is a whole kind, not a knob"},
    {"kinds:\n  red fox:\n", "s.yaml:2:3: kinds.red fox: a name must be"},
    {"kinds:\n  others:\n", "s.yaml:2:3: kinds.others: 'others' has its own meaning"},
    {"kinds:\n  a: {speed: 5}\n", "s.yaml:2:7: kinds.a.speed: is a section, not a knob; it holds speed.min"},
    {"kinds:\n  a: {world.seed: 5}\n", "s.yaml:2:7: kinds.a.world.seed: world.seed is the whole world's"},
    {"speed: {max: 5}\n", "s.yaml:1:9: speed.max: each kind has its own"},
    {"world: {seed: 1}\nworld.seed: 2\n", "s.yaml:2:1: world.seed: duplicate key; it is also set on line 1"},
    {"kinds: {a: {}, b: {extends: a}}\nkinds.b.extends: a\n", "s.yaml:2:1: kinds.b.extends: duplicate key"},
    {"bounds:\n  turn:\n", "s.yaml:2:8: bounds.turn: a value is missing"},
    {"bounds:\n  turn: [1]\n", "s.yaml:2:9: bounds.turn: takes one value, not a list"},
    {"bounds:\n  turn: 2,5\n", "s.yaml:2:9: bounds.turn: '2,5' has a comma"},
    {"bounds: {turn: 2,5}\n", "s.yaml:1:18: bounds.5: a comma has split a number"},
    {"bounds.size: [1,5, 2, 3]\n",
     "s.yaml:1:14: bounds.size: takes three numbers, as in [1, 2.5, 3], not 4; a decimal comma"},
    {"bounds.size: {x: 1, y: 2, z: 3}\n", "s.yaml:1:14: bounds.size: takes a list"},
    {"bounds.size: [1, [2], 3]\n", "s.yaml:1:14: bounds.size: item 2 of the list is not a number"},
    {"bounds.size: [1, .nan, 3]\n", "s.yaml:1:14: bounds.size: '.nan' is not a finite number"},
};

LOOP_TEST(a_bad_scene_is_refused_with_its_place_field_and_cause, COUNT_OF(refusals))
{
    assert_refused(refusals[_i]);
}

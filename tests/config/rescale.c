/* Rescaling a scene to another number of agents. */
#include <math.h>

#include "scene_checks.h"

static throng_scene *rescaled(const char *yaml, uint32_t agents)
{
    throng_scene *scene = parse_scene(yaml);
    throng_error error;
    ASSERT_OK(throng_scene_rescale(scene, agents, &error), error.message);
    return scene;
}

static const struct {
    uint32_t before[3];
    uint32_t agents;
    uint32_t after[3];
} shares[] = {
    {{10, 20, 70}, 1000, {100, 200, 700}},
    {{14, 27, 59}, 10, {1, 3, 6}},
    {{1, 1, 1}, 100, {34, 33, 33}},
    {{1000000, 0, 1}, 100, {99, 0, 1}},
    {{1, 1000000, 1}, 3, {1, 1, 1}},
    {{1, 1000000, 1}, 2, {1, 1, 0}},
    {{1, 1000000, 1}, 1, {0, 1, 0}},
    {{5, 6, 7}, 0, {0, 0, 0}},
    {{0, 0, 0}, 50, {50, 0, 0}},
    {{2000000000, 2000000000, 2000000000}, UINT32_MAX, {1431655765, 1431655765, 1431655765}},
};

LOOP_TEST(agents_are_shared_by_largest_remainder_and_rare_kinds_survive, COUNT_OF(shares))
{
    const uint32_t *before = shares[_i].before;
    throng_scene *scene =
        rescaled(format_text("kinds: {k0.spawn.count: %u, k1.spawn.count: %u, k2.spawn.count: %u}", before[0],
                             before[1], before[2]),
                 shares[_i].agents);
    for (int kind = 0; kind < 3; kind++)
        ASSERT_KNOB(scene, format_text("kinds.k%d.spawn.count", kind),
                    format_text("%u", shares[_i].after[kind]));
    ck_assert_str_eq(get_knob(scene, "bounds.size").layer, "default");
    throng_scene_destroy(scene);
}

static const char dense[] = "bounds: {keep_density: true, centre: [10, 10, 10], size: [20, 30, 40]}\n"
                            "kinds:\n"
                            "  a: {spawn: {count: 50, centre: [11, 12, 7], size: [1, 2, 3]}}\n"
                            "  b: {extends: a}\n"
                            "  c:\n";

TEST(keeping_density_scales_the_box_and_spawn_areas_about_the_boxs_centre)
{
    throng_scene *scene = rescaled(dense, 800);
    ASSERT_KNOB(scene, "bounds.size", "[40, 60, 80]");
    ASSERT_KNOB(scene, "bounds.centre", "[10, 10, 10]");
    ASSERT_KNOB(scene, "kinds.a.spawn.size", "[2, 4, 6]");
    ASSERT_KNOB(scene, "kinds.b.spawn.size", "[2, 4, 6]");
    ASSERT_KNOB(scene, "kinds.b.spawn.centre", "[12, 14, 4]");
    ASSERT_KNOB(scene, "kinds.b.spawn.count", "400");
    ASSERT_KNOB(scene, "kinds.c.spawn.size", "auto");
    throng_scene_destroy(scene);
}

TEST(a_planar_world_keeps_its_height)
{
    throng_scene *scene = rescaled(format_text("world.planar: true\n%s", dense), 25);
    ASSERT_KNOB(scene, "bounds.size", "[10, 30, 20]");
    ASSERT_KNOB(scene, "kinds.a.spawn.size", "[0.5, 2, 1.5]");
    ASSERT_KNOB(scene, "kinds.a.spawn.centre", "[10.5, 12, 8.5]");
    throng_scene_destroy(scene);
}

TEST(density_holds_from_one_agent_to_a_billion)
{
    for (uint32_t agents = 1; agents < 1200000000; agents *= 3) {
        throng_scene *scene = rescaled(dense, agents);
        const double side = get_knob(scene, "bounds.size").numbers[0];
        ck_assert_double_eq_tol(side / (20 * cbrt(agents / 100.0)), 1, 1e-15);
        throng_scene_destroy(scene);
    }
}

TEST(no_agents_leave_the_box_as_it_was)
{
    throng_scene *scene = rescaled(dense, 0);
    ck_assert_str_eq(knob_origin(scene, "bounds.size"), "[20, 30, 40] from s.yaml:1 -");
    throng_scene_destroy(scene);
}

static const refusal impossible[] = {
    {"world.seed: 1", "the scene has no kinds"},
    {"bounds: {keep_density: true, size: [1e8, 1, 1]}\nkinds.a.spawn.count: 1", "bounds.size: "},
};

LOOP_TEST(a_refused_rescale_changes_nothing, COUNT_OF(impossible))
{
    throng_scene *scene = parse_scene(impossible[_i].yaml);
    const char *before = scene_values(scene);
    throng_error error;
    ASSERT_STATUS(throng_scene_rescale(scene, 1000, &error), THRONG_BAD_INPUT, "");
    ASSERT_CONTAINS(error.message, impossible[_i].message);
    ck_assert(strcmp(scene_values(scene), before) == 0);
    throng_scene_destroy(scene);
}

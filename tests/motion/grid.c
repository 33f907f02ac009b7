/* The grid at awkward counts, and its cost in awkward shapes. */
#include <math.h>

#include "support/flock_reference.h"

enum { MANY = 100000 };

TEST(any_count_after_any_other_meets_no_ghost)
{
    static const uint32_t counts[] = {100, 0, 1, 1009, 65, 63, 17, 15, 1, 16, 0};
    static const char yaml[] = "bounds: {type: wrap, size: [24, 24, 24]}\nkinds.boid: {}";
    throng_world *world = make_world(yaml);
    generator random = {3};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        reset_world(world, yaml);
        agent *agents = new_agents(counts[i]);
        for (uint32_t value = 0; value < 3 * counts[i]; value++) {
            agents[value / 3].position[value % 3] = random_between(&random, -1, 1) * cbrt(counts[i]);
            agents[value / 3].velocity[value % 3] = random_between(&random, -5, 5);
        }
        spawn_agents(world, agents, counts[i]);
        for (int step = 0; step < 2; step++)
            ck_assert_uint_ge(compare_step(world, "a few boids"), counts[i] - counts[i] / 50);
    }
    throng_world_destroy(world);
}

static throng_counters cost_of(const char *kinds)
{
    throng_world *world = make_world(format_text("kinds:\n%s", kinds));
    run_steps(world, 2);
    const throng_counters counters = counters_of(world);
    ck_assert_uint_ge(counters.agents, MANY);
    throng_world_destroy(world);
    return counters;
}

/* Each has about 32 neighbours an agent. */
static const char usual_flock[] = "  a: {spawn: {count: 100000, size: [118, 118, 118]}}";
static const char *const awkward_flocks[] = {
    "  a: {spawn: {count: 50000, size: [94, 94, 94]}}\n  b: {extends: a, spawn.centre: [6e4, 6e4, 6e4]}",
    "  a: {spawn: {count: 100000, size: [31250, 0, 0]}}",
    "  a: {spawn: {count: 100000, size: [0, 31250, 0]}}",
    "  a: {spawn: {count: 100000, size: [0, 0, 31250]}}",
    "  a: {spawn: {count: 100000, size: [0, 495, 495]}}",
    "  a: {spawn: {count: 100000, size: [1e5, 1e5, 1e5]}}",
};

TEST(far_flocks_lines_sheets_and_dust_cost_the_usual_work_and_memory)
{
    const throng_counters usual = cost_of(usual_flock);
    for (size_t i = 0; i < COUNT_OF(awkward_flocks); i++) {
        const throng_counters found = cost_of(awkward_flocks[i]);
        ck_assert_msg(found.pair_tests <= 2 * usual.pair_tests, "%.2f times the usual pairs:\n%s",
                      (double)found.pair_tests / (double)usual.pair_tests, awkward_flocks[i]);
        ck_assert_uint_le(found.device_bytes, usual.device_bytes + 4096);
        ck_assert_uint_le(found.grid_bins, 3 * MANY);
        ck_assert_uint_eq(found.sampled_agents, 0);
    }
}

TEST(a_hawks_long_sight_does_not_coarsen_the_flocks_grid)
{
    const throng_counters hunted = cost_of(format_text(
        "%s\n  hawk: {spawn.count: 5, chase.radius: 60, reactions: {own: ignore, a: chase}}", usual_flock));
    ck_assert_uint_le(hunted.pair_tests, cost_of(usual_flock).pair_tests * 5 / 4);
}

/* The built-in scenes that are rules. */
#include <math.h>

#include "probe_rule.h"

static throng_world *rescaled_world(const char *name, uint32_t agents)
{
    throng_scene *scene = make_scene(format_text("extends: %s", name));
    ASSERT_OK(throng_scene_rescale(scene, agents, NULL), "");
    throng_world_def def = define_world("{}");
    def.scene = scene;
    return create_world(&def);
}

/* Returns false if a neighbour is so near the radius that rounding decides whether it counts. */
static bool move_in_circles(const agent *agents, uint32_t count, uint32_t me, double *position)
{
    double push[3] = {0};
    double met = 0;
    for (uint32_t other = 0; other < count; other++) {
        const double distance = distance_between(agents[me].position, agents[other].position);
        if (fabs(distance - 2) < 1e-6)
            return false;
        if (distance == 0 || distance >= 2)
            continue;
        met++;
        for (int axis = 0; axis < 3; axis++)
            push[axis] += 0.05 * sin(-2 * 3.141 * distance / 2) *
                          (agents[other].position[axis] - agents[me].position[axis]) / distance;
    }
    for (int axis = 0; axis < 3; axis++)
        position[axis] = agents[me].position[axis] + push[axis] / fmax(met, 1);
    return true;
}

TEST(circles_matches_a_float64_reference_from_the_start_to_the_shells)
{
    enum { AGENTS = 1000 };
    throng_world *world = rescaled_world("circles", AGENTS);
    for (int stage = 0; stage < 4; stage++) {
        const agent *before = read_agents(world);
        run_steps(world, 1);
        const agent *after = read_agents(world);
        uint32_t compared = 0;
        for (uint32_t i = 0; i < AGENTS; i++) {
            double expected[3];
            if (!move_in_circles(before, AGENTS, i, expected))
                continue;
            ck_assert_double_lt(distance_between(after[i].position, expected), 1e-6);
            compared++;
        }
        ck_assert_uint_gt(compared, AGENTS - 10);
        run_steps(world, 100);
    }
    throng_world_destroy(world);
}

static double order_of(throng_world *world)
{
    const uint32_t count = throng_agent_count(world);
    const agent *agents = read_agents(world);
    double mean[3] = {0};
    for (uint32_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            mean[axis] += agents[i].velocity[axis] / length_of(agents[i].velocity) / count;
    return length_of(mean);
}

TEST(vicseks_order_falls_from_1_to_0_as_noise_rises)
{
    static const double stages[][3] = {{0.05, 0.95, 1}, {0.4, 0.4, 0.8}, {0.9, 0, 0.12}};
    throng_world *world = rescaled_world("vicsek", 1000);
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        ASSERT_WORLD_OK(world, throng_world_set_numbers(world, "parameters.noise", stages[i], 1));
        run_steps(world, 500);
        ck_assert_double_gt(order_of(world), stages[i][1]);
        ck_assert_double_lt(order_of(world), stages[i][2]);
    }
    throng_world_destroy(world);
}

TEST(fish_school_flee_stay_in_the_box_and_a_few_are_eaten)
{
    enum { AGENTS = 7000 };
    throng_world *world = rescaled_world("school", AGENTS);
    const double half_side = world_knob(world, "bounds.size") / 2;
    float most_fear = 0;
    for (int second = 0; second < 6; second++) {
        run_steps(world, 60);
        const agent *agents = read_agents(world);
        const float *fear = read_field(world, "fear");
        for (uint32_t i = 0; i < throng_agent_count(world); i++) {
            const double *at = agents[i].position;
            if (fmax(fmax(fabs(at[0]), fabs(at[2])), fabs(at[1]) * 90 / 36) > half_side)
                ck_abort_msg("agent %u is outside the box after %d s", i, second + 1);
            most_fear = fmaxf(most_fear, fear[i]);
        }
    }
    ck_assert_float_gt(most_fear, 0.8F);
    ck_assert_double_gt(order_of(world), 0.3);
    ck_assert_uint_lt(throng_agent_count(world), AGENTS);
    ck_assert_uint_gt(throng_agent_count(world), AGENTS - AGENTS / 50);
    throng_world_destroy(world);
}

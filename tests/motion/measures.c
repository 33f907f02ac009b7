/* The measures, against sums and searches in doubles. */
#include <math.h>

#include "samples.h"

static throng_spread column_of(throng_world *world, uint32_t kinds, const char *name)
{
    throng_spread spread;
    ASSERT_WORLD_OK(world, throng_measure_column(world, kinds, name, &spread));
    return spread;
}

static throng_order order_of(throng_world *world, uint32_t kinds)
{
    throng_order order;
    ASSERT_WORLD_OK(world, throng_measure_order(world, kinds, &order));
    return order;
}

static throng_spread nearest_of(throng_world *world, uint32_t kinds)
{
    throng_spread spread;
    ASSERT_WORLD_OK(world, throng_measure_nearest(world, kinds, &spread));
    return spread;
}

static throng_spread spread_of(const double *values, uint32_t count)
{
    throng_spread spread = {0, INFINITY, -INFINITY, count};
    for (uint32_t i = 0; i < count; i++)
        spread = (throng_spread){spread.mean + values[i] / count, fmin(spread.least, values[i]),
                                 fmax(spread.greatest, values[i]), count};
    return spread;
}

static void assert_spread(throng_spread found, throng_spread expected, double tolerance)
{
    ck_assert_uint_eq(found.count, expected.count);
    ck_assert_double_eq_tol(found.mean, expected.mean, tolerance * (1 + fabs(expected.mean)));
    ck_assert_double_eq_tol(found.least, expected.least, tolerance * (1 + fabs(expected.least)));
    ck_assert_double_eq_tol(found.greatest, expected.greatest, tolerance * (1 + fabs(expected.greatest)));
}

static throng_spread nearest_by_brute_force(throng_world *world, const agent *agents, uint32_t count)
{
    throng_knob_value type;
    throng_knob_value size;
    ASSERT_OK(throng_scene_get(throng_world_scene(world), "bounds.type", &type, NULL), "");
    ASSERT_OK(throng_scene_get(throng_world_scene(world), "bounds.size", &size, NULL), "");
    const bool wraps = strcmp(type.text, "wrap") == 0;
    const int axis_step = world_knob(world, "world.planar") != 0 ? 2 : 1;
    double *distances = test_memory(count * sizeof *distances);
    for (uint32_t i = 0; i < count; i++) {
        double least = INFINITY;
        for (uint32_t other = 0; other < count; other++) {
            double square = other == i ? INFINITY : 0;
            for (int axis = 0; axis < 3; axis += axis_step) {
                const double gap = fabs(agents[other].position[axis] - agents[i].position[axis]);
                const double way = wraps && 2 * gap > size.numbers[axis] ? size.numbers[axis] - gap : gap;
                square += way * way;
            }
            least = square < least ? square : least;
        }
        distances[i] = sqrt(least);
    }
    return spread_of(distances, count);
}

static void compare_with_reference(throng_world *world, uint32_t kinds)
{
    agent *agents = read_agents(world);
    uint32_t count = 0;
    for (uint32_t i = 0; i < throng_agent_count(world); i++)
        if (kinds >> agents[i].kind & 1)
            agents[count++] = agents[i];
    ck_assert_uint_eq(throng_measure_count(world, kinds), count);
    if (count < 2)
        return;
    double(*values)[1024] = test_memory(3 * sizeof *values);
    double heading[3] = {0};
    for (uint32_t i = 0; i < count; i++) {
        values[0][i] = agents[i].position[2];
        values[1][i] = agents[i].neighbours;
        values[2][i] = length_of(agents[i].velocity);
        for (int axis = 0; axis < 3 && values[2][i] > 0; axis++)
            heading[axis] += agents[i].velocity[axis] / values[2][i] / count;
    }
    assert_spread(column_of(world, kinds, "z"), spread_of(values[0], count), 1e-11);
    assert_spread(column_of(world, kinds, "neighbours"), spread_of(values[1], count), 1e-12);
    assert_spread(column_of(world, kinds, "speed"), spread_of(values[2], count), 1e-6);
    ck_assert_double_eq_tol(order_of(world, kinds).polarisation, length_of(heading), 1e-6);
    assert_spread(nearest_of(world, kinds), nearest_by_brute_force(world, agents, count), 1e-4);
}

TEST(measures_equal_a_brute_force_and_change_nothing)
{
    const throng_world_def def = define_sample_world();
    throng_world *world = create_world(&def);
    for (layout shape = 0; shape < LAYOUT_COUNT; shape++)
        for (uint32_t seed = shape % 2; seed < SAMPLE_VARIANTS; seed += 2) {
            load_sample(world, shape, seed, 601);
            run_steps(world, 1);
            const uint64_t hash = hash_of(world);
            compare_with_reference(world, THRONG_ALL_KINDS);
            compare_with_reference(world, 1U << 1 | 1U << 3);
            ck_assert_uint_eq(hash_of(world), hash);
        }
    throng_world_destroy(world);
}

typedef struct readings {
    throng_order order;
    throng_spread nearest, column;
} readings;

static readings read_after_a_step(throng_world *world, layout shape)
{
    load_sample(world, shape, shape, shape == LAYOUT_EVEN ? 40000 : 3000);
    run_steps(world, 1);
    return (readings){order_of(world, THRONG_ALL_KINDS), nearest_of(world, THRONG_ALL_KINDS),
                      column_of(world, THRONG_ALL_KINDS, "vx")};
}

TEST(lanes_and_tables_change_no_bit_of_a_measure)
{
    throng_world_def def = define_sample_world();
    def.lanes = 16;
    throng_world *wide = create_world(&def);
    def.lanes = 1;
    def.max_grid_bins = 5000;
    throng_world *narrow = create_world(&def);
    for (layout shape = 0; shape < LAYOUT_COUNT; shape++) {
        const readings both[] = {read_after_a_step(wide, shape), read_after_a_step(narrow, shape)};
        ck_assert_mem_eq(&both[0], &both[1], sizeof *both);
    }
    throng_world_destroy(wide);
    throng_world_destroy(narrow);
}

TEST(a_ring_mills_wherever_the_faces_of_a_wrapped_box_cut_it)
{
    enum { AGENTS = 360 };
    static const char *const scenes[] = {"bounds.type: open", "bounds: {type: wrap, size: [100, 100, 100]}"};
    static const double centres[][3] = {{3, 4, 5}, {48, -20, -45}};
    throng_world *world = make_world(scenes[0]);
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        ASSERT_WORLD_OK(world, throng_world_restart(world, make_scene(scenes[i]), 0));
        agent *ring = new_agents(AGENTS);
        for (int at = 0; at < AGENTS; at++) {
            const double angle = 2 * M_PI * at / AGENTS;
            ring[at] = (agent){.position = {remainder(centres[i][0] + 20 * cos(angle), 100), centres[i][1],
                                            remainder(centres[i][2] + 20 * sin(angle), 100)},
                               .velocity = {-7 * sin(angle), 0, 7 * cos(angle)}};
        }
        spawn_agents(world, ring, AGENTS);
        const throng_order order = order_of(world, 1);
        ck_assert_double_eq_tol(order.milling, 1, 1e-6);
        ck_assert_double_lt(order.polarisation, 1e-6);
        ck_assert_double_lt(distance_between(order.centre, centres[i]), 1e-4);
        ck_assert_double_eq_tol(nearest_of(world, 1).greatest, 40 * sin(M_PI / AGENTS), 1e-4);
    }
    throng_world_destroy(world);
}

TEST(a_pile_and_a_far_stray_have_exact_nearest_distances)
{
    enum { PILE = 20000 };
    throng_world *world = make_world("bounds.type: open");
    agent *agents = new_agents(PILE + 2);
    agents[PILE].position[0] = 0.5;
    agents[PILE + 1].position[2] = 100000;
    spawn_agents(world, agents, PILE + 2);
    assert_spread(nearest_of(world, 1), (throng_spread){100000.5 / (PILE + 2), 0, 100000, PILE + 2}, 1e-12);
    ck_assert_double_eq(order_of(world, 1).polarisation, 0);
    throng_world_destroy(world);
}

TEST(too_few_agents_give_nan_and_bad_names_are_refused)
{
    throng_world *world = make_world("bounds.type: open");
    ck_assert_double_nan(column_of(world, 1, "x").mean);
    ck_assert_double_nan(order_of(world, 1).milling);
    spawn_agent(world, (agent){.velocity = {0, -3e-30, 0}});
    ck_assert_double_nan(nearest_of(world, 1).mean);
    ck_assert_double_eq_tol(column_of(world, 1, "vy").mean * 1e30, -3, 1e-6);
    static const char *const refusals[][2] = {
        {"neigbours", "'neighbours'"}, {"position", "three columns"}, {"id", "names agents"}, {NULL, "NULL"}};
    throng_spread spread;
    for (size_t i = 0; i < COUNT_OF(refusals); i++) {
        ASSERT_STATUS(throng_measure_column(world, 1, refusals[i][0], &spread), THRONG_BAD_INPUT, "");
        ASSERT_CONTAINS(throng_world_error(world), refusals[i][1]);
    }
    ASSERT_STATUS(throng_measure_order(world, 1, NULL), THRONG_BAD_INPUT, "");
    throng_world_destroy(world);
}

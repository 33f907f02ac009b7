/* The flock's equations, against worked examples and the reference. */
#include <math.h>

#include "samples.h"
#include "support/flock_reference.h"

enum { AGENTS = 400 };

#define ASSERT_NEAR(vector, tolerance, ...)                                                                  \
    ck_assert_double_le(distance_between(vector, (double[]){__VA_ARGS__}), tolerance)

/* Pushes are Rs/|d|^2 - 1/Rs for each metre of offset: 1.5 at 1 m, and nothing at 3 m or beyond.
 *
 *        separation    alignment               cohesion            sum
 *     A  (-9, 0, 0)    2 (-3, 1.5, 2)          (0.5, 1.5, 0)       (-14.5, 4.5, 4)
 *     B  (9, 0, 0)     2 (1.5, -3, 2)          (-1, 1.5, 0)        (11, -4.5, 4)
 *     C  (0, 0, 0)     2 (1.5, 1.5, -4)        (0.5, -3, 0)        (3.5, 0, -8) */
TEST(three_boids_move_as_in_the_worked_example)
{
    throng_world *world =
        make_world("world.step_rate: 10\n"
                   "kinds.boid: {separation: {radius: 2, strength: 6},\n"
                   "             alignment.strength: 2, cohesion.strength: 1, speed.min: 0}");
    agent boids[] = {{.position = {0, 0, 0}, .velocity = {3, 0, 0}},
                     {.position = {1, 0, 0}, .velocity = {0, 3, 0}},
                     {.position = {0, 3, 0}, .velocity = {0, 0, 4}}};
    spawn_agents(world, boids, 3);
    run_steps(world, 1);
    const agent *after = reread_agents(world, boids, 3);
    ASSERT_NEAR(after[0].velocity, 1e-5, 1.55, 0.45, 0.4);
    ASSERT_NEAR(after[1].velocity, 1e-5, 1.1, 2.55, 0.4);
    ASSERT_NEAR(after[2].velocity, 1e-5, 0.35, 0, 3.2);
    ASSERT_NEAR(after[0].position, 1e-5, 0.155, 0.045, 0.04);
    ASSERT_NEAR(after[1].position, 1e-5, 1.11, 0.255, 0.04);
    ASSERT_NEAR(after[2].position, 1e-5, 0.035, 3, 0.32);
    throng_world_destroy(world);
}

TEST(a_thousand_boids_move_as_the_reference_does)
{
    throng_world *world =
        make_world("bounds: {type: wrap, size: [26, 26, 26]}\nkinds.boid.spawn.count: 1000");
    for (int step = 0; step < 3; step++)
        ck_assert_uint_gt(compare_step(world, "the default boid"), 980);
    throng_world_destroy(world);
}

LOOP_TEST(random_worlds_move_as_the_reference_does, LAYOUT_PILED)
{
    const throng_world_def def = define_sample_world();
    throng_world *world = create_world(&def);
    for (uint32_t seed = 0; seed < 2 * SAMPLE_VARIANTS; seed++) {
        const char *yaml = load_sample(world, (layout)_i, seed, AGENTS);
        compare_step(world, yaml);
        set_world_knob(world, "crowding.limit", "1e9");
        ck_assert_uint_gt(compare_step(world, yaml), AGENTS * 19 / 20);
    }
    throng_world_destroy(world);
}

/* Leaves only an alignment that replaces each velocity with the mean of those seen, and gives the agents
 * random whole numbers as velocities, whose sum then identifies a set. */
static void mark_agents(throng_world *world, generator *random)
{
    static const char *const knobs[][2] = {
        {"world.step_rate", "1"},   {"alignment.strength", "1"}, {"separation.strength", "0"},
        {"cohesion.strength", "0"}, {"avoid.strength", "0"},     {"chase.strength", "0"},
        {"seek.strength", "0"},     {"bounds.turn", "0"},        {"speed.min", "0"},
        {"speed.max", "1e5"},       {"acceleration.max", "1e6"}, {"crowding.limit", "1e9"}};
    for (size_t i = 0; i < COUNT_OF(knobs); i++)
        set_world_knob(world, knobs[i][0], knobs[i][1]);
    float marks[AGENTS * 3];
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        marks[i] = (float)random_below(random, 1024) - 512;
    const throng_input column = {"velocity", marks, 3 * sizeof *marks, THRONG_F32};
    ASSERT_WORLD_OK(world, throng_write(world, NULL, AGENTS, &column, 1));
}

LOOP_TEST(each_agent_sees_exactly_the_set_that_a_brute_force_finds, LAYOUT_PILED)
{
    const throng_world_def def = define_sample_world();
    throng_world *world = create_world(&def);
    generator random = {1};
    uint32_t sets = 0;
    for (uint32_t seed = 100; seed < 100 + SAMPLE_VARIANTS; seed++) {
        load_sample(world, (layout)_i, seed, AGENTS);
        mark_agents(world, &random);
        const forecast *expected = forecast_step(world, read_agents(world), AGENTS);
        run_steps(world, 1);
        const agent *after = read_agents(world);
        for (uint32_t i = 0; i < AGENTS; i++) {
            if (expected[i].doubtful)
                continue;
            bool same = after[i].neighbours == expected[i].neighbours;
            for (int axis = 0; axis < 3; axis++)
                same &=
                    round(after[i].velocity[axis] * expected[i].mates) == expected[i].mates_velocity[axis];
            if (!same)
                ck_abort_msg("seed %u: agent %u saw another set", seed, i);
            sets += expected[i].mates > 0;
        }
    }
    ck_assert_uint_gt(sets, SAMPLE_VARIANTS * AGENTS / 4);
    throng_world_destroy(world);
}

TEST(a_cone_hides_those_behind_unless_the_agent_is_at_rest)
{
    throng_world *world = make_world("kinds.boid.neighbours.field_of_view: 90");
    agent line[] = {{.position = {0, 0, 0}, .velocity = {3, 0, 0}},
                    {.position = {2, 0, 0}, .velocity = {0, 0, 0}},
                    {.position = {4, 0, 0}, .velocity = {3, 0, 0}}};
    spawn_agents(world, line, 3);
    run_steps(world, 1);
    const agent *after = reread_agents(world, line, 3);
    ck_assert_uint_eq(after[0].neighbours, 2);
    ck_assert_uint_eq(after[1].neighbours, 2);
    ck_assert_uint_eq(after[2].neighbours, 0);
    throng_world_destroy(world);
}

TEST(agents_at_rest_set_off_at_the_least_speed_in_all_directions)
{
    enum { RESTING = 2000 };
    throng_world *world = make_world("kinds.boid: {}");
    for (int planar = 0; planar < 2; planar++) {
        reset_world(world, format_text("world.planar: %d\nkinds.boid: {reactions.own: ignore, speed.min: 3}",
                                       planar));
        spawn_agents(world, new_agents(RESTING), RESTING);
        run_steps(world, 1);
        const agent *after = read_agents(world);
        double mean[3] = {0};
        for (uint32_t i = 0; i < RESTING; i++) {
            ck_assert_double_eq_tol(length_of(after[i].velocity), 3, 1e-5);
            ck_assert(!planar || after[i].velocity[1] == 0);
            for (int axis = 0; axis < 3; axis++)
                mean[axis] += after[i].velocity[axis] / RESTING;
        }
        ck_assert_double_lt(length_of(mean), 0.25);
    }
    throng_world_destroy(world);
}

/* A pair that aligns, a seeker, and one that the bounds turn back, after three seconds. */
static const agent *fly_at(throng_world *world, uint32_t rate)
{
    reset_world(world, format_text("world.step_rate: %u\nbounds.type: steer\n"
                                   "kinds: {boid: {}, seeker: {seek: {target: [0, -30, 40], strength: 1}}}",
                                   rate));
    agent agents[] = {{.position = {0, 0, 0}, .velocity = {5, 0, 1}},
                      {.position = {0, 0, 3}, .velocity = {4, 2, -1}},
                      {.position = {0, -30, 0}, .velocity = {8, 0, 0}, .kind = 1},
                      {.position = {35, 30, 0}, .velocity = {9, 0, 3}}};
    spawn_agents(world, agents, COUNT_OF(agents));
    run_steps(world, 3 * rate);
    return reread_agents(world, agents, COUNT_OF(agents));
}

TEST(paths_are_alike_at_15_and_240_hz)
{
    throng_world *world = make_world("kinds.boid: {}");
    const agent *coarse = fly_at(world, 15);
    const agent *fine = fly_at(world, 240);
    for (int i = 0; i < 4; i++) {
        ck_assert_double_lt(distance_between(coarse[i].position, fine[i].position), 1);
        ck_assert_double_lt(distance_between(coarse[i].velocity, fine[i].velocity), 0.3);
    }
    ck_assert_double_lt(distance_between(fine[0].velocity, fine[1].velocity), 0.5);
    ck_assert_double_gt(fine[2].velocity[2], 8);
    ck_assert_double_lt(fine[3].velocity[0], -8);
    throng_world_destroy(world);
}

TEST(a_flock_is_alike_at_15_and_240_hz)
{
    static const uint32_t rates[] = {15, 240};
    double speed[2] = {0};
    double neighbours[2] = {0};
    for (int run = 0; run < 2; run++) {
        throng_world *world = make_world(format_text("world.step_rate: %u\n"
                                                     "bounds: {type: wrap, size: [30, 30, 30]}\n"
                                                     "kinds.boid.spawn.count: 1000",
                                                     rates[run]));
        run_steps(world, 2 * rates[run]);
        const agent *after = read_agents(world);
        for (int i = 0; i < 1000; i++) {
            speed[run] += length_of(after[i].velocity);
            neighbours[run] += after[i].neighbours;
        }
        throng_world_destroy(world);
    }
    ck_assert_double_eq_tol(speed[0] / speed[1], 1, 0.1);
    ck_assert_double_eq_tol(neighbours[0] / neighbours[1], 1, 0.1);
}

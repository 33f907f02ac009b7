/* A rule's random numbers. */
#include <math.h>

#include "probe_rule.h"

enum { SAMPLES = 20000 };

static double uniform_share(double value)
{
    return value;
}

static double normal_share(double value)
{
    return erfc(-value / sqrt(2)) / 2;
}

/* On a sphere, each coordinate is uniform. */
static double coordinate_share(double value)
{
    return (value + 1) / 2;
}

/* Chi-squared over a 10 by 10 table, which shows a wrong shape and a dependence alike. With 99 degrees of
 * freedom, 160 is passed once in 10,000 times. */
static void assert_independent(const float *one, double (*one_share)(double), const float *other,
                               double (*other_share)(double))
{
    double counts[10][10] = {0};
    for (size_t i = 0; i + 1 < SAMPLES; i++)
        counts[(int)fmin(10 * one_share(one[i]), 9)][(int)fmin(10 * other_share(other[i]), 9)]++;
    double statistic = 0;
    for (int cell = 0; cell < 100; cell++)
        statistic += pow(counts[cell / 10][cell % 10] - SAMPLES / 100.0, 2) / (SAMPLES / 100.0);
    ck_assert_double_lt(statistic, 160);
}

TEST(random_numbers_have_their_shapes_and_are_independent_across_calls_agents_and_steps)
{
    throng_world *world = scattered_world(SAMPLES);
    set_task(world, TASK_RANDOM);
    run_steps(world, 1);
    const float *uniform = read_field(world, "result");
    assert_independent(uniform, uniform_share, uniform + 1, uniform_share);
    assert_independent(uniform, uniform_share, read_field(world, "second"), normal_share);
    static const char *const axes[] = {"vx", "vy", "vz"};
    for (size_t axis = 0; axis < COUNT_OF(axes); axis++)
        assert_independent(uniform, uniform_share, read_field(world, axes[axis]), coordinate_share);
    ck_assert_double_eq_tol(length_of(read_agents(world)->velocity), 1, 1e-6);
    run_steps(world, 1);
    assert_independent(uniform, uniform_share, read_field(world, "result"), uniform_share);
    throng_world_destroy(world);
}

TEST(both_agents_of_a_pair_draw_the_same_uniform_number)
{
    throng_world *world =
        make_world(with_probe("bounds.type: open\nkinds.a: {spawn.count: 0, neighbours.radius: 1}"));
    agent *agents = new_agents(2 * (size_t)SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++)
        agents[i].position[0] = agents[SAMPLES + i].position[0] = 2 * (double)i;
    spawn_agents(world, agents, 2 * SAMPLES);
    set_task(world, TASK_PAIR);
    run_steps(world, 1);
    const float *first = read_field(world, "result");
    ck_assert(memcmp((const void *)first, (const void *)(first + SAMPLES), SAMPLES * sizeof *first) == 0);
    run_steps(world, 1);
    assert_independent(first, uniform_share, read_field(world, "result"), uniform_share);
    throng_world_destroy(world);
}

/* A rule's elementary functions against the C library's, and its random numbers. */
#include <float.h>
#include <math.h>

#include "probe_rule.h"

enum { SAMPLES = 20000 };

/* The error may be `absolute` plus `relative` times the value. docs/rules.md states the same. */
typedef struct function {
    const char *name;
    double (*of_one)(double);
    double (*of_two)(double, double);
    double least, most, absolute, relative;
} function;

/* In the order of the probe's tasks. */
static const function functions[] = {
    {"sin", sin, NULL, -1e4, 1e4, 3e-7, 0},     {"cos", cos, NULL, -1e4, 1e4, 3e-7, 0},
    {"tan", tan, NULL, -1.5, 1.5, 0, 1e-6},     {"asin", asin, NULL, -1, 1, 0, 5e-7},
    {"acos", acos, NULL, -1, 1, 0, 5e-7},       {"atan", atan, NULL, -1e6, 1e6, 0, 5e-7},
    {"exp", exp, NULL, -87, 88, 0, 3e-7},       {"log", log, NULL, 0, 1e38, 0, 3e-7},
    {"tanh", tanh, NULL, -100, 100, 0, 1e-6},   {"pow", NULL, pow, 0, 10, 1e-37, 2e-5},
    {"atan2", NULL, atan2, -1e6, 1e6, 0, 5e-7}, {"hypot", NULL, hypot, -1e6, 1e6, 0, 3e-7},
    {"fmin", NULL, fmin, -10, 10, 0, 0},        {"fmax", NULL, fmax, -10, 10, 0, 0},
};

/* Fields must be finite, so the probe spells the other values as these. */
static float encode(double value)
{
    return isnan(value) ? 12345 : (float)fmin(fmax(value, -FLT_MAX), FLT_MAX);
}

static throng_world *scattered_world(uint32_t count)
{
    return make_world(with_probe(format_text("kinds.a: {spawn.count: %u, neighbours.radius: 0.1}", count)));
}

static void check_function(throng_world *world, size_t index, const double *x, const double *y)
{
    const function *tested = &functions[index];
    const uint32_t count = throng_agent_count(world);
    float *values = test_memory(2 * sizeof(float) * count);
    for (uint32_t i = 0; i < count; i++) {
        values[i] = encode(x[i]);
        values[count + i] = encode(y[i]);
    }
    write_field(world, "mark", values);
    write_field(world, "second", values + count);
    set_task(world, TASK_MATHS + (int)index);
    run_steps(world, 1);
    const float *results = read_field(world, "result");
    for (uint32_t i = 0; i < count; i++) {
        const double exact = tested->of_one ? tested->of_one(x[i]) : tested->of_two(x[i], y[i]);
        if (results[i] != encode(exact) &&
            !(isfinite(exact) &&
              fabs(results[i] - exact) <= tested->absolute + tested->relative * fabs(exact)))
            ck_abort_msg("%s(%.9g, %.9g) is %.9g, not %.9g", tested->name, x[i], y[i], results[i], exact);
    }
}

/* Half are spread evenly, and half over the orders of magnitude. */
static double sample(generator *random, const function *tested)
{
    const double decades = tested->most > 1e30 ? 80 : 8;
    const double scale = random_below(random, 2) ? 1 : pow(10, -random_between(random, 0, decades));
    return (float)(scale * random_between(random, tested->least, tested->most));
}

TEST(each_function_is_within_its_stated_error)
{
    static double x[SAMPLES];
    static double y[SAMPLES];
    generator random = {1};
    throng_world *world = scattered_world(SAMPLES);
    for (size_t index = 0; index < COUNT_OF(functions); index++) {
        for (size_t i = 0; i < SAMPLES; i++) {
            x[i] = sample(&random, &functions[index]);
            y[i] = sample(&random, &functions[index]);
        }
        check_function(world, index, x, y);
    }
    throng_world_destroy(world);
}

TEST(special_values_give_what_the_c_library_gives)
{
    static const double special[] = {0, -0.0, 1, -1, 0.5, -0.5, 2, -2, 3, -3, INFINITY, -INFINITY, NAN};
    enum { COUNT = COUNT_OF(special), PAIRS = COUNT * COUNT };
    double x[PAIRS];
    double y[PAIRS];
    for (size_t i = 0; i < PAIRS; i++) {
        x[i] = special[i / COUNT];
        y[i] = special[i % COUNT];
    }
    throng_world *world = scattered_world(PAIRS);
    for (size_t index = 0; index < COUNT_OF(functions); index++)
        check_function(world, index, x, y);
    throng_world_destroy(world);
}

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

/* A rule's elementary functions against the C library's. */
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

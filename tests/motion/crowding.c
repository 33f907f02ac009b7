/* Piles: their cost, their break-up, and the error of sampling them. */
#include <math.h>

#include "support/worlds.h"

static const char *pile_of(uint32_t count)
{
    return format_text("kinds.boid: {speed.min: 0, spawn: {count: %u, size: [0, 0, 0], speed: 0}}", count);
}

TEST(two_agents_at_rest_at_one_point_part)
{
    for (int planar = 0; planar < 2; planar++) {
        throng_world *world = make_world(format_text("world.planar: %d\n%s", planar, pile_of(2)));
        run_steps(world, 60);
        const agent *after = read_agents(world);
        ck_assert_double_gt(distance_between(after[0].position, after[1].position), 1);
        throng_world_destroy(world);
    }
}

TEST(a_hundred_thousand_at_one_point_part_within_ten_times_the_usual_work)
{
    enum { PILED = 100000 };
    throng_world *world = make_world("kinds.boid.spawn: {count: 100000, size: [118, 118, 118]}");
    run_steps(world, 1);
    const throng_counters usual = counters_of(world);
    ck_assert_uint_eq(usual.sampled_agents, 0);
    throng_world_destroy(world);

    world = make_world(format_text("world.step_rate: 8\n%s", pile_of(PILED)));
    for (int step = 0; step < 8; step++) {
        run_steps(world, 1);
        ck_assert_uint_le(counters_of(world).pair_tests, 10 * usual.pair_tests);
        ck_assert_uint_gt(counters_of(world).sampled_agents, step == 0 ? PILED - 1 : 0);
    }
    const agent *after = read_agents(world);
    uint32_t gone = 0;
    double total = 0;
    for (uint32_t i = 0; i < PILED; i++) {
        gone += length_of(after[i].position) > 2.5;
        total += length_of(after[i].position) + length_of(after[i].velocity);
    }
    ck_assert(isfinite(total));
    ck_assert_uint_gt(gone, PILED * 9 / 10);
    throng_world_destroy(world);
}

TEST(sampling_begins_one_past_the_limit_and_never_hides_a_rare_kind)
{
    throng_world *world = make_world("kinds.prey: {}");
    for (uint32_t count = 32; count <= 33; count++) {
        reset_world(world, "kinds: {prey: {reactions.hawk: avoid}, hawk: {}}");
        spawn_agents(world, new_agents(count), count);
        run_steps(world, 1);
        ck_assert_uint_eq(counters_of(world).sampled_agents, count == 32 ? 0 : 33);
    }
    reset_world(world, "kinds: {prey: {reactions: {own: ignore, hawk: avoid}}, hawk: {}}");
    spawn_agents(world, new_agents(2000), 2000);
    spawn_agent(world, (agent){.position = {0.1, 0.1, 0.1}, .kind = 1});
    run_steps(world, 1);
    const agent *after = read_agents(world);
    for (uint32_t i = 0; i < 2001; i++)
        ck_assert_uint_eq(after[i].neighbours, after[i].kind == 0);
    throng_world_destroy(world);
}

enum { BALL = 4000, DRAWS = 16 };

/* Root mean squares over the agents, as shares of the exact values'. */
typedef struct errors {
    double acceleration;      /* in one step */
    double mean_acceleration; /* over DRAWS steps from the same state */
    double neighbours;
} errors;

/* Puts the agents back, and steps. The result's velocities are the changes. */
static agent *step_from(throng_world *world, const agent *start)
{
    const throng_input columns[] = {{"position", start->position, sizeof *start, THRONG_F64},
                                    {"velocity", start->velocity, sizeof *start, THRONG_F64}};
    ASSERT_WORLD_OK(world, throng_write(world, NULL, BALL, columns, COUNT_OF(columns)));
    run_steps(world, 1);
    agent *after = read_agents(world);
    for (uint32_t value = 0; value < 3 * BALL; value++)
        after[value / 3].velocity[value % 3] -= start[value / 3].velocity[value % 3];
    return after;
}

static double acceleration_error(const agent *found, const agent *exact)
{
    double error = 0;
    double size = 0;
    for (uint32_t i = 0; i < BALL; i++) {
        error += pow(distance_between(found[i].velocity, exact[i].velocity), 2);
        size += pow(length_of(exact[i].velocity), 2);
    }
    return error / size;
}

static errors measure(throng_world *world, const agent *start, const agent *exact)
{
    errors squares = {0};
    agent *mean = new_agents(BALL);
    for (int draw = 0; draw < DRAWS; draw++) {
        const agent *found = step_from(world, start);
        squares.acceleration += acceleration_error(found, exact) / DRAWS;
        for (uint32_t i = 0; i < BALL; i++) {
            squares.neighbours +=
                pow((double)found[i].neighbours / exact[i].neighbours - 1, 2) / BALL / DRAWS;
            for (int axis = 0; axis < 3; axis++)
                mean[i].velocity[axis] += found[i].velocity[axis] / DRAWS;
        }
    }
    return (errors){sqrt(squares.acceleration), sqrt(acceleration_error(mean, exact)),
                    sqrt(squares.neighbours)};
}

static throng_world *exact_ball(int diameter)
{
    return make_world(format_text("crowding.limit: 1e9\n"
                                  "kinds.boid: {speed: {min: 0, max: 100},\n"
                                  "             spawn: {count: %d, shape: ball, size: [%d, %d, %d]}}",
                                  BALL, diameter, diameter, diameter));
}

/* The table in docs/flocking.md, in percent. */
static const struct {
    int diameter;
    int limit;
    errors stated;
} balls[] = {{10, 32, {96, 57, 7}}, {10, 128, {64, 33, 3}}, {2, 32, {24, 7, 13}}, {2, 128, {12, 4, 5}}};

LOOP_TEST(a_sampled_pile_has_the_stated_error, COUNT_OF(balls))
{
    throng_world *world = exact_ball(balls[_i].diameter);
    const agent *start = read_agents(world);
    const agent *exact = step_from(world, start);
    ck_assert_uint_eq(counters_of(world).sampled_agents, 0);
    set_world_knob(world, "crowding.limit", format_text("%d", balls[_i].limit));
    const errors found = measure(world, start, exact);
    ck_assert_double_eq_tol(100 * found.acceleration, balls[_i].stated.acceleration, 1);
    ck_assert_double_eq_tol(100 * found.mean_acceleration, balls[_i].stated.mean_acceleration, 1);
    ck_assert_double_eq_tol(100 * found.neighbours, balls[_i].stated.neighbours, 1);
    throng_world_destroy(world);
}

static double mean_radius_after_a_second(const char *limit)
{
    throng_world *world = exact_ball(10);
    set_world_knob(world, "crowding.limit", limit);
    set_world_knob(world, "speed.max", "10");
    run_steps(world, 60);
    const agent *after = read_agents(world);
    double mean = 0;
    for (uint32_t i = 0; i < BALL; i++)
        mean += length_of(after[i].position) / BALL;
    throng_world_destroy(world);
    return mean;
}

TEST(a_sampled_pile_spreads_nearly_as_an_exact_one_does)
{
    ck_assert_double_eq_tol(mean_radius_after_a_second("32") / mean_radius_after_a_second("1e9"), 1, 0.05);
}

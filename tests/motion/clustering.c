/* Travelling to a target, and the cluster round it. */
#include <math.h>

#include "fliers.h"
#include "support/snapshots.h"

enum { POINTS = 300 };

#define RADIUS 2.5

typedef struct cluster {
    double mean_distance;
    double mean_speed;
    double emptiest_octant; /* as a share */
    double least_flown;     /* m/s, by any one agent */
} cluster;

static cluster watch_cluster(throng_world *world, uint32_t looks)
{
    const uint32_t count = throng_agent_count(world);
    double centre[3], octants[8] = {0}, *flown = test_memory(count * sizeof *flown);
    ASSERT_WORLD_OK(world, throng_targets_read(world, NULL, 1, centre));
    cluster seen = {.emptiest_octant = 1, .least_flown = INFINITY};
    const agent *before = read_agents(world);
    const double share = 1.0 / looks / count, seconds = 0.2;
    for (uint32_t look = 0; look < looks; look++) {
        run_steps(world, (uint32_t)round(seconds * world_knob(world, "world.step_rate")));
        const agent *agents = read_agents(world);
        for (uint32_t i = 0; i < count; i++) {
            const double *at = agents[i].position;
            seen.mean_distance += share * distance_between(at, centre);
            seen.mean_speed += share * length_of(agents[i].velocity);
            octants[(at[0] > centre[0]) + 2 * (at[1] > centre[1]) + 4 * (at[2] > centre[2])] += share;
            flown[i] += distance_between(at, before[i].position) / seconds / looks;
        }
        before = agents;
    }
    for (uint32_t i = 0; i < 8; i++)
        seen.emptiest_octant = fmin(seen.emptiest_octant, octants[i]);
    for (uint32_t i = 0; i < count; i++)
        seen.least_flown = fmin(seen.least_flown, flown[i]);
    return seen;
}

static const char *const step_rates[] = {"60", "15", "240"};

LOOP_TEST(bees_reach_each_target_round_the_tower_and_make_a_busy_ball, COUNT_OF(step_rates))
{
    throng_world *world = make_world("extends: bees");
    set_world_knob(world, "world.step_rate", step_rates[_i]);
    const uint32_t second = (uint32_t)world_knob(world, "world.step_rate");
    for (uint32_t hop = 0; hop < (second > 60 ? 2 : 5); hop++) {
        run_steps(world, 1);
        if (hop > 0)
            ck_assert_uint_eq(count_in_phase(world, THRONG_PHASE_TRAVELLING), 150);
        step_without_crossing(world, 7 * second - 1);
        const uint32_t arrived = count_in_phase(world, THRONG_PHASE_CLUSTERING);
        const cluster seen = watch_cluster(world, 15);
        ck_assert_uint_ge(arrived, 143);
        ck_assert_double_eq_tol(seen.mean_distance, RADIUS, 0.2 * RADIUS);
        ck_assert_double_gt(seen.emptiest_octant, 0.08);
        ck_assert(seen.mean_speed > 5 && seen.least_flown > 4);
    }
    throng_world_destroy(world);
}

TEST(swarm_so_dense_that_it_is_sampled_makes_the_same_ball)
{
    throng_world *world =
        make_world("extends: bees\nkinds: {bee: {spawn: {count: 3000, centre: [-16, 8, 0]}}}");
    run_steps(world, 60);
    const cluster seen = watch_cluster(world, 5);
    ck_assert_uint_gt(counters_of(world).sampled_agents, 2000);
    ck_assert_double_eq_tol(seen.mean_distance, RADIUS, 0.2 * RADIUS);
    ck_assert(seen.emptiest_octant > 0.1 && seen.least_flown > 2);
    throng_world_destroy(world);
}

TEST(every_point_that_the_target_sees_is_picked_and_no_other)
{
    throng_world *world = make_world("level: {shape: box, size: [2, 40, 40], position: [2, 0, 0]}\n"
                                     "bounds.type: open\n"
                                     "targets: {flower: {position: [0, 0, 0]}}\n"
                                     "kinds: {bee: {target: flower, body.radius: 0.1, " LONER ",\n"
                                     "  spawn: {count: 500, centre: [-2, 0, 0], size: [1, 1, 1]}}}");
    uint32_t picks[POINTS] = {0};
    for (uint32_t look = 0; look < 20; look++) {
        run_steps(world, 20);
        const uint32_t *points = read_words(world, "point");
        for (uint32_t i = 0; i < 500; i++)
            if (points[i] < POINTS)
                picks[points[i]]++;
    }
    for (uint32_t point = 0; point < POINTS; point++) {
        const double height = 1 - (2 * point + 1.0) / POINTS;
        const double x = (RADIUS + 0.1) * sqrt(1 - height * height) * cos(point * M_PI * (sqrt(5) - 1));
        ck_assert_msg((picks[point] > 0) == (x < 1), "point %u at x = %g has %u picks", point, x,
                      picks[point]);
    }
    throng_world_destroy(world);
}

TEST(nobody_arrives_through_a_wall)
{
    throng_world *world =
        make_world("level: {shape: box, size: [2, 2, 2]}\n"
                   "bounds.type: open\n"
                   "targets: {flower: {position: [0, 0, 0]}}\n"
                   "kinds: {bee: {target: flower, spawn: {count: 20, centre: [3, 0, 0], size: [1, 1, 1]}}}");
    step_without_crossing(world, 200);
    ck_assert_uint_eq(count_in_phase(world, THRONG_PHASE_TRAVELLING), 20);
    throng_world_destroy(world);
}

TEST(fast_flier_with_long_steps_stops_at_a_small_goal_once)
{
    enum { FLIERS = 64 };
    throng_world *world =
        make_world("world.step_rate: 15\nbounds.type: open\n"
                   "targets: {perch: {position: [3, 2, 1]}}\n"
                   "kinds: {bee: {target: perch, speed.max: 50, travel.arrive: 0.1, cluster.points: 0,\n"
                   "  reactions.own: ignore, spawn: {count: 64, speed: 50}}}");
    uint32_t arrivals[FLIERS] = {0};
    const uint32_t *before = read_words(world, "phase");
    for (uint32_t step = 0; step < 150; step++) {
        run_steps(world, 1);
        const uint32_t *phases = read_words(world, "phase");
        for (uint32_t i = 0; i < FLIERS; i++)
            arrivals[i] += phases[i] == THRONG_PHASE_ARRIVED && before[i] != THRONG_PHASE_ARRIVED;
        before = phases;
    }
    const agent *agents = read_agents(world);
    for (uint32_t i = 0; i < FLIERS; i++) {
        ck_assert_uint_eq(arrivals[i], 1);
        ck_assert_double_le(distance_between(agents[i].position, (double[]){3, 2, 1}), 0.1);
        ck_assert_double_eq(length_of(agents[i].velocity), 0);
    }
    throng_world_destroy(world);
}

TEST(planar_fliers_ring_a_target_that_they_reach_through_a_wrapped_face)
{
    throng_world *world =
        make_world("world.planar: true\nbounds.type: wrap\n"
                   "targets: {flower: {position: [-40, 30, 0]}}\n"
                   "kinds: {bee: {target: flower, spawn: {count: 50, centre: [45, 1, 0], size: [4, 0, 4]}}}");
    run_steps(world, 240);
    const agent *agents = read_agents(world);
    double mean = 0;
    for (uint32_t i = 0; i < 50; i++) {
        ck_assert_double_eq(agents[i].position[1], 1);
        mean += distance_between(agents[i].position, (double[]){-40, 1, 0}) / 50;
    }
    ck_assert_double_eq_tol(mean, RADIUS, 0.3 * RADIUS);
    throng_world_destroy(world);
}

TEST(bees_have_the_same_bits_at_another_lane_width_after_a_snapshot)
{
    throng_world_def def = define_world("extends: bees\ntargets: {flower: {interval: 2}}");
    throng_world *world = create_world(&def);
    def.lanes = throng_world_device(world)->lanes == 1 ? THRONG_AUTO : 1;
    throng_world *other = create_world(&def);
    run_steps(world, 170);
    run_steps(other, 170);
    ck_assert_uint_eq(hash_of(other), hash_of(world));
    ASSERT_WORLD_OK(world, throng_targets_move(world, NULL, 1, (double[]){5, 10, 0}));
    throng_part_def crate = define_part(THRONG_SHAPE_BOX);
    crate.obstacle = 1;
    memcpy(crate.extent, (double[]){8, 8, 8}, sizeof crate.extent);
    memcpy(crate.pose.position, read_agents(world)->position, sizeof crate.pose.position);
    add_part(world, &crate);
    load_world(other, save_world(world));
    run_steps(world, 200);
    run_steps(other, 200);
    ck_assert_uint_eq(hash_of(other), hash_of(world));
    throng_world_destroy(world);
    throng_world_destroy(other);
}

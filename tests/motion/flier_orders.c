/* Fliers that the caller sends to points of their own. */
#include "fliers.h"
#include "support/snapshots.h"
#include "support/walks.h"

enum { FLIERS = 40 };

static uint32_t count_arrivals(throng_world *world, uint32_t steps)
{
    uint32_t arrivals = 0;
    for (uint32_t step = 0; step < steps; step++) {
        run_steps(world, 1);
        arrivals += count_events(world, THRONG_EVENT_ARRIVED);
    }
    return arrivals;
}

TEST(each_flier_stops_at_its_own_point_and_reports_one_arrival_even_across_a_snapshot)
{
    throng_world *world =
        make_world("world.step_rate: 30\nkinds.bird: {spawn: {count: 40, size: [9, 9, 9]}}");
    generator random = {5};
    double goals[FLIERS][3];
    for (uint32_t i = 0; i < 3 * FLIERS; i++)
        goals[i / 3][i % 3] = random_between(&random, -25, 25);
    ASSERT_WORLD_OK(world, throng_go_to(world, NULL, FLIERS, goals[0], sizeof *goals, 0.5F));
    const uint32_t early = count_arrivals(world, 10);
    ck_assert_uint_eq(count_with_route(world, THRONG_ROUTE_MOVING), FLIERS - early);
    const saved underway = save_world(world);
    ck_assert_uint_eq(early + count_arrivals(world, 300), FLIERS);
    ck_assert_uint_eq(count_with_route(world, THRONG_ROUTE_ARRIVED), FLIERS);
    const agent *birds = read_agents(world);
    for (uint32_t i = 0; i < FLIERS; i++) {
        ck_assert_double_le(distance_between(birds[i].position, goals[i]), 0.5);
        ck_assert_double_le(length_of(birds[i].velocity), 0.5);
    }
    const uint64_t hash = hash_of(world);
    load_world(world, underway);
    run_steps(world, 300);
    ck_assert_uint_eq(hash_of(world), hash);
    throng_world_destroy(world);
}

TEST(a_fast_flier_at_a_slow_rate_stops_without_orbiting)
{
    throng_world *world =
        make_world("world.step_rate: 15\nkinds.bird: {speed.max: 50, acceleration.max: 100}");
    const throng_id id = spawn_agent(world, (agent){.velocity = {0, 0, 50}});
    const double goal[3] = {30, 0, 0};
    ASSERT_WORLD_OK(world, throng_go_to(world, &id, 1, goal, 0, 0.1F));
    ck_assert_uint_eq(count_arrivals(world, 150), 1);
    ck_assert_double_le(distance_between(read_agent(world, id).position, goal), 0.1);
    throng_world_destroy(world);
}

TEST(an_order_takes_one_bee_round_the_tower_and_a_stop_gives_it_back_to_its_target)
{
    throng_world *world = make_world("extends: bees\nworld.step_rate: 30\ntargets.flower.interval: 0\n"
                                     "kinds.bee.spawn: {count: 10, centre: [-16, 8, 0]}");
    const throng_id id = read_agents(world)[0].id;
    const double goal[3] = {16, 8, 0};
    ASSERT_WORLD_OK(world, throng_go_to(world, &id, 1, goal, 0, 0.5F));
    step_without_crossing(world, 300);
    ck_assert_double_le(distance_between(read_agent(world, id).position, goal), 0.5);
    ck_assert_uint_eq(count_in_phase(world, THRONG_PHASE_CLUSTERING), 9);
    ASSERT_WORLD_OK(world, throng_stop(world, &id, 1));
    run_steps(world, 300);
    ck_assert_uint_eq(count_in_phase(world, THRONG_PHASE_CLUSTERING), 10);
    ck_assert_uint_eq(count_with_route(world, THRONG_ROUTE_NONE), 10);
    throng_world_destroy(world);
}

/* Walkers among others: passing, giving way, doors, and coming to rest. */
#include <math.h>

#include "support/walks.h"

typedef struct passing {
    uint32_t steps;
    double closest;
    double aside[2]; /* the furthest that each went from the line */
} passing;

/* Two start 20 m apart on the x axis, and swap places. */
static passing swap_places(throng_world *world, uint32_t first_kind, double second_height)
{
    const double places[2][3] = {{-10, 0, 0}, {10, second_height, 0}};
    const throng_id ids[] = {spawn_walker(world, first_kind, places[0]), spawn_walker(world, 0, places[1])};
    send_walker(world, ids[0], AT(10, 0, 0), 0.2F);
    send_walker(world, ids[1], AT(-10, second_height, 0), 0.2F);
    passing seen = {.closest = INFINITY};
    for (; count_with_route(world, THRONG_ROUTE_ARRIVED) < 2; seen.steps++) {
        ck_assert_double_lt(seen.steps, 2 * 20 / 3.5 * world_knob(world, "world.step_rate"));
        run_steps(world, 1);
        seen.closest = fmin(seen.closest, least_separation(world));
        for (size_t i = 0; i < 2; i++)
            seen.aside[i] = fmax(seen.aside[i], fabs(read_walker(world, ids[i]).position[2]));
    }
    ASSERT_WORLD_OK(world, throng_despawn(world, ids, 2));
    return seen;
}

TEST(two_walkers_exactly_head_on_pass_without_touching)
{
    throng_world *world = make_world(SQUARE);
    const char *const rates[] = {"15", "30", "120"};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        set_world_knob(world, "world.step_rate", rates[i]);
        const passing seen = swap_places(world, 0, 0);
        ck_assert_double_gt(seen.closest, 0.79);
        ck_assert_double_lt(seen.steps / world_knob(world, "world.step_rate"), 1.15 * 20 / 3.5);
    }
    throng_world_destroy(world);
}

TEST(lower_priority_gives_way)
{
    throng_world *world = make_world(SQUARE "kinds.chief: {extends: walker, walk.priority: 5}");
    const passing seen = swap_places(world, 1, 0);
    ck_assert_double_gt(seen.closest, 0.7);
    ck_assert_double_gt(seen.aside[1], 2.5 * seen.aside[0]);
    throng_world_destroy(world);
}

TEST(walkers_on_different_floors_ignore_each_other)
{
    throng_world *world = make_world(SQUARE);
    add_slab(world, AT(-12, 2.2, -3), AT(12, 2.2, 3));
    const passing seen = swap_places(world, 0, 2.2);
    ck_assert_double_lt(seen.aside[0] + seen.aside[1], 0.01);
    throng_world_destroy(world);
}

TEST(circle_of_walkers_crosses_to_the_far_side)
{
    enum { COUNT = 60 };
    throng_world *world = make_world(SQUARE);
    for (uint32_t i = 0; i < COUNT; i++) {
        const double angle = 6.283185307179586 * i / COUNT;
        send_walker(world, spawn_walker(world, 0, AT(12 * cos(angle), 0, 12 * sin(angle))),
                    AT(-12 * cos(angle), 0, -12 * sin(angle)), 0.3F);
    }
    double closest = INFINITY;
    for (uint32_t step = 0; count_with_route(world, THRONG_ROUTE_ARRIVED) < COUNT; step++) {
        ck_assert_double_lt(step, 3 * 24 / 3.5 * 30);
        run_steps(world, 1);
        closest = fmin(closest, least_separation(world));
    }
    ck_assert_double_gt(closest, 0.2);
    throng_world_destroy(world);
}

/* That overlap by more than a radius. */
static uint32_t count_crushed_pairs(throng_world *world)
{
    const walker *walkers = read_walkers(world);
    uint32_t pairs = 0;
    for (uint32_t i = 0; i < throng_agent_count(world); i++)
        for (uint32_t j = 0; j < i; j++)
            pairs += distance_between(walkers[i].position, walkers[j].position) < 0.4;
    return pairs;
}

/* Those who are through are taken away, so that the way stays clear. Returns the steps that it took. */
static uint32_t empty_room(double door, uint32_t count)
{
    throng_world *world = make_world(SQUARE);
    add_block(world, AT(10, 0, -20), AT(10.4, 3, -door / 2), false);
    add_block(world, AT(10, 0, door / 2), AT(10.4, 3, 20), false);
    spawn_block(world, count, AT(-11, 0, -12), 25, 1);
    ASSERT_WORLD_OK(world, throng_go_to(world, NULL, count, AT(16, 0, 0), 0, 1));
    uint32_t steps = 0;
    for (; throng_agent_count(world) > 0; steps++) {
        ck_assert_msg(steps < 600 + 30 * count, "%u are left behind a door of %g m",
                      throng_agent_count(world), door);
        run_steps(world, 1);
        uint32_t event_count = 0;
        const throng_event *events = throng_events(world, &event_count);
        for (uint32_t i = 0; i < event_count; i++) {
            ck_assert_double_gt(events[i].position[0], 10.4);
            ASSERT_WORLD_OK(world, throng_despawn(world, &events[i].agent, 1));
        }
        if (steps % 100 == 50) {
            assert_all_on_navmesh(world);
            ck_assert_uint_le(count_crushed_pairs(world), count / 100);
        }
    }
    throng_world_destroy(world);
    return steps;
}

TEST(five_hundred_get_through_a_door_of_one_metre_and_sooner_through_a_wider)
{
    ck_assert_double_lt(1.5 * empty_room(2.4, 500), empty_room(1, 500));
}

static void assert_comes_to_rest(throng_world *world, uint32_t steps)
{
    run_steps(world, steps);
    const uint32_t count = throng_agent_count(world);
    const agent *before = read_agents(world);
    run_steps(world, 30);
    const agent *after = read_agents(world);
    for (uint32_t i = 0; i < count; i++) {
        ck_assert_double_eq(distance_between(before[i].position, after[i].position), 0);
        ck_assert_double_eq(length_of(after[i].velocity), 0);
    }
    ck_assert_double_gt(least_separation(world), 0.75);
}

LOOP_TEST(crowd_gathers_round_one_goal_and_stands_quite_still, 2)
{
    const double goals[2][3] = {{8, 0, 3}, {19.4, 0, 19.4}};
    throng_world *world = make_world(SQUARE);
    spawn_block(world, 200, AT(-18, 0, -10), 14, 1.2);
    ASSERT_WORLD_OK(world, throng_go_to(world, NULL, 200, goals[_i], 0, 0.5F));
    run_until_all(world, THRONG_ROUTE_ARRIVED, 900);
    assert_comes_to_rest(world, 200);
    ck_assert_uint_eq(count_with_route(world, THRONG_ROUTE_ARRIVED), 200);
    const walker *walkers = read_walkers(world);
    for (uint32_t i = 0; i < 200; i++)
        ck_assert_double_lt(distance_between(walkers[i].position, goals[_i]), _i ? 19 : 16);
    throng_world_destroy(world);
}

TEST(walkers_at_one_point_part_and_come_to_rest)
{
    throng_world *world = make_world(SQUARE);
    spawn_block(world, 150, AT(1, 0, 1), 1, 0);
    assert_comes_to_rest(world, 450);
    assert_all_on_navmesh(world);
    throng_world_destroy(world);
}

TEST(walker_gets_through_those_who_stand_to_its_own_place)
{
    throng_world *world = make_world(SQUARE);
    spawn_block(world, 100, AT(-4.5, 0, -4.5), 10, 1);
    const throng_id id = spawn_walker(world, 0, AT(-12, 0, 0.3));
    send_walker(world, id, AT(0, 0, 0), 0.3F);
    ck_assert_double_lt(length_of(follow_walker(world, id, 450).end.position), 0.35);
    throng_world_destroy(world);
}

TEST(two_dense_blocks_walk_through_each_other)
{
    enum { COUNT = 300 };
    throng_world *world = make_world(SQUARE);
    spawn_block(world, COUNT, AT(-18, 0, -14), 25, 1.2);
    spawn_block(world, COUNT, AT(4.8, 0, -14), 25, 1.2);
    agent *agents = read_agents(world);
    for (uint32_t i = 0; i < 2 * COUNT; i++)
        agents[i].position[0] += i < COUNT ? 22.8 : -22.8;
    ASSERT_WORLD_OK(world, throng_go_to(world, NULL, 2 * COUNT, agents->position, sizeof *agents, 1));
    for (uint32_t step = 0; count_with_route(world, THRONG_ROUTE_ARRIVED) < 2 * COUNT * 95 / 100;
         step += 30) {
        ck_assert_uint_lt(step, 1200);
        run_steps(world, 30);
        ck_assert_double_gt(least_separation(world), 0.2);
    }
    throng_world_destroy(world);
}

/* In the narrower they cannot slip past each other. */
LOOP_TEST(two_streams_get_through_one_door, 2)
{
    const double half_door = _i ? 0.5 : 0.6;
    throng_world *world = make_world(SQUARE);
    set_world_knob(world, "world.step_rate", _i ? "30" : "90");
    add_block(world, AT(0, 0, -20), AT(0.4, 3, -half_door), false);
    add_block(world, AT(0, 0, half_door), AT(0.4, 3, 20), false);
    for (int side = -1; side <= 1; side += 2) {
        const throng_id *ids = spawn_block(world, 10, AT(4 * side, 0, -2.2), 5, 1.1);
        ASSERT_WORLD_OK(world, throng_go_to(world, ids, 10, AT(-10 * side, 0, 0), 0, 1));
    }
    run_until_all(world, THRONG_ROUTE_ARRIVED, _i ? 120 * 30 : 60 * 90);
    throng_world_destroy(world);
}

TEST(walker_goes_round_an_actor_and_over_a_corpse)
{
    throng_world *world = make_world(SQUARE "actors.statue: {position: [0, 0, 0], radius: 1}");
    set_world_knob(world, "kinds.walker.health.max", "10");
    set_world_knob(world, "kinds.walker.health.corpse_time", "60");
    const throng_id id = spawn_walker(world, 0, AT(-10, 0, 0));
    const throng_id victim = spawn_walker(world, 0, AT(10, 0, 5));
    ASSERT_WORLD_OK(world, throng_damage(world, &(throng_blow){victim, 0, 20}, 1));
    send_walker(world, id, AT(10, 0, 0), 0.1F);
    for (uint32_t step = 0; step < 200; step++) {
        run_steps(world, 1);
        ck_assert_double_gt(length_of(read_walker(world, id).position), 1.39);
        if (step == 190)
            send_walker(world, victim, AT(0, 0, 15), 1);
    }
    send_walker(world, id, AT(10, 0, 5), 0.1F);
    const trip made = follow_walker(world, id, 70);
    ck_assert_double_lt(distance_between(made.end.position, read_walker(world, victim).position), 0.11);
    ck_assert_double_lt(distance_between(read_walker(world, victim).position, AT(10, 0, 5)), 0.1);
    throng_world_destroy(world);
}

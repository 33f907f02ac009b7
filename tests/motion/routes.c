/* Routes: their lengths, sharing, budget and statuses, and how they follow the level. */
#include <math.h>

#include "support/walks.h"

#define TOWN RUNNERS "level: {shape: city, size: [80, 20, 80]}\n"

/* It parts the square, but for a gap at z = 15. */
static void add_wall(throng_world *world)
{
    add_block(world, AT(-0.2, 0, -20), AT(0.2, 3, 14), false);
    add_block(world, AT(-0.2, 0, 16), AT(0.2, 3, 20), false);
    ASSERT_WORLD_OK(world, throng_navmesh_build(world, NULL, 0));
}

static const char *const town_places[] = {"[0, 0, 0]", "[10000, 300, -10000]"};

LOOP_TEST(walks_through_a_town_are_nearly_the_shortest, COUNT_OF(town_places))
{
    enum { TRIPS = 4 };
    throng_world_def def = define_world(TOWN);
    ASSERT_OK(throng_scene_set((throng_scene *)def.scene, "level.position", town_places[_i], NULL), "");
    throng_world *world = create_world(&def);
    const throng_pose pose = part_at(world, 0).pose;
    generator random = {3};
    for (uint32_t i = 0; i < TRIPS; i++) {
        throng_place ends[2];
        for (size_t end = 0; end < 2; end++)
            ends[end] = snap_point(world,
                                   AT(pose.position[0] + (end ? 39 : -39), pose.position[1],
                                      pose.position[2] + random_between(&random, -39, 39)),
                                   2);
        const double shortest = path_between(world, ends[0].point, ends[1].point);
        const throng_id id = spawn_walker(world, 0, ends[0].point);
        send_walker(world, id, ends[1].point, 0.1F);
        const trip made = follow_walker(world, id, (uint32_t)(1.1 * shortest / 3.5 * 30));
        ck_assert_double_eq_tol(made.length / shortest, 1.03, 0.05);
        ASSERT_WORLD_OK(world, throng_despawn(world, &id, 1));
    }
    throng_world_destroy(world);
}

static uint32_t searches_in(throng_world *world, uint32_t steps)
{
    uint32_t searches = 0;
    for (uint32_t step = 0; step < steps; step++) {
        run_steps(world, 1);
        searches += counters_of(world).searches_begun;
    }
    return searches;
}

TEST(one_search_serves_a_goal_and_its_small_shifts)
{
    throng_world *world = make_world(SQUARE);
    add_wall(world);
    spawn_block(world, 100, AT(-19, 0, -19), 10, 1.5);
    ASSERT_WORLD_OK(world, throng_go_to(world, NULL, 100, AT(10, 0, -10), 0, 0.5F));
    ck_assert_uint_eq(count_with_route(world, THRONG_ROUTE_PENDING), 100);
    ck_assert_uint_eq(searches_in(world, 4), 1);
    ck_assert_uint_eq(count_with_route(world, THRONG_ROUTE_MOVING), 100);
    ASSERT_WORLD_OK(world, throng_go_to(world, NULL, 100, AT(12, 0, -8), 0, 0.5F));
    ck_assert_uint_eq(searches_in(world, 40), 0);
    ck_assert_uint_eq(count_with_route(world, THRONG_ROUTE_MOVING), 100);
    ASSERT_WORLD_OK(world, throng_go_to(world, NULL, 100, AT(10, 0, 10), 0, 0.5F));
    ck_assert_uint_eq(searches_in(world, 40), 1);
    ASSERT_WORLD_OK(world, throng_stop(world, NULL, 100));
    run_steps(world, 1);
    ck_assert_uint_eq(counters_of(world).routes, 0);
    throng_world_destroy(world);
}

TEST(group_shares_a_search_and_each_closes_on_its_own_slot)
{
    enum { COUNT = 12 };
    throng_world *world = make_world(SQUARE);
    add_block(world, AT(12, 0, -3), AT(12.3, 3, 3), false); /* some slots are behind it */
    add_wall(world);
    const throng_id *ids = spawn_block(world, COUNT, AT(-10, 0, 0), 4, 1.5);
    double slots[COUNT][3] = {{0}};
    for (uint32_t i = 0; i < COUNT; i++) {
        slots[i][0] = 10 + 3.5 * cos(i * 0.5236);
        slots[i][2] = 3.5 * sin(i * 0.5236);
    }
    ASSERT_WORLD_OK(world, throng_go_with(world, NULL, COUNT, *slots, sizeof *slots, 0.3F, AT(10, 0, 0)));
    ck_assert_uint_eq(searches_in(world, 60), 1);
    for (uint32_t step = 0; count_with_route(world, THRONG_ROUTE_ARRIVED) < COUNT; step++) {
        ck_assert_uint_lt(step, 600);
        run_steps(world, 1);
        uint32_t count = 0;
        for (const throng_event *event = throng_events(world, &count); count > 0; event++, count--)
            for (uint32_t i = 0; i < COUNT; i++)
                if (ids[i] == event->agent)
                    ck_assert_double_lt(
                        distance_between(event->position, snap_point(world, slots[i], 2).point), 0.3);
    }
    throng_world_destroy(world);
}

TEST(chaser_of_a_moving_goal_never_pauses)
{
    throng_world *world = make_world(TOWN);
    const throng_id id = spawn_walker(world, 0, AT(-39, 0, -39));
    uint32_t searches = 0;
    for (uint32_t step = 0; step < 500; step++) {
        send_walker(world, id, AT(39.3, 0, 39 - step * 0.1), 0.5F);
        searches += searches_in(world, 1);
        if (step > 20)
            ck_assert_double_gt(length_of(read_walker(world, id).velocity), 1.5);
    }
    ck_assert_uint_le(searches, 12);
    ck_assert_uint_eq(follow_walker(world, id, 400).end.route, THRONG_ROUTE_ARRIVED);
    throng_world_destroy(world);
}

TEST(searches_keep_to_the_budget_and_none_starves)
{
    enum { COUNT = 30, BUDGET = 20 };
    throng_world *world = make_world(TOWN "routes.budget: 20");
    spawn_block(world, COUNT, AT(-39.3, 0, -37), COUNT, 2.5);
    agent *agents = read_agents(world);
    for (uint32_t i = 0; i < COUNT; i++) {
        agents[i].position[0] *= -1;
        agents[i].position[2] *= -1;
    }
    ASSERT_WORLD_OK(world, throng_go_to(world, NULL, COUNT, agents->position, sizeof *agents, 1));
    uint32_t steps = 0;
    for (; count_with_route(world, THRONG_ROUTE_PENDING) > 0; steps++) {
        ck_assert_uint_lt(steps, 600);
        run_steps(world, 1);
        ck_assert_uint_le(counters_of(world).polygons_searched, 2 * BUDGET);
        ck_assert_uint_eq(count_with_route(world, THRONG_ROUTE_PENDING) +
                              count_with_route(world, THRONG_ROUTE_MOVING),
                          COUNT);
    }
    ck_assert_uint_gt(steps, 30);
    throng_world_destroy(world);
}

TEST(goal_on_a_roof_is_partial_then_unreachable_until_a_ladder_comes)
{
    throng_world *world = make_world(SQUARE);
    add_block(world, AT(5, 0, -4), AT(13, 4, 4), false);
    const throng_id id = spawn_walker(world, 0, AT(-15, 0, 0));
    send_walker(world, id, AT(12, 4, 0), 0.3F);
    const trip first = follow_walker(world, id, 400);
    ck_assert_uint_eq(first.statuses,
                      1 << THRONG_ROUTE_PENDING | 1 << THRONG_ROUTE_PARTIAL | 1 << THRONG_ROUTE_UNREACHABLE);
    ck_assert_uint_eq(count_events(world, THRONG_EVENT_UNREACHABLE), 1);
    ck_assert_double_lt(distance_between(first.end.position, AT(13.5, 0, 0)), 0.6);
    ASSERT_WORLD_OK(
        world,
        throng_links_add(world, &(throng_link){{9, 0, 4.6}, {9, 4, 3.4}, THRONG_LINK_LADDER, 0}, 1, NULL));
    run_steps(world, 45);
    const trip second = follow_walker(world, id, 400);
    ck_assert_uint_eq(second.end.route, THRONG_ROUTE_ARRIVED);
    ck_assert_double_lt(distance_between(second.end.position, AT(12, 4, 0)), 0.35);
    ck_assert_uint_gt(second.steps, 4 / 1.5 * 30);
    throng_world_destroy(world);
}

TEST(one_way_jump_is_an_arc_with_no_way_back)
{
    throng_world *world = make_world(SQUARE "links.leap: {from: [3, 3, 0], to: [7, 0, 0], one_way: true}");
    add_block(world, AT(-4, 0, -4), AT(4, 3, 4), false);
    const throng_id id = spawn_walker(world, 0, AT(-2, 3, 2));
    send_walker(world, id, AT(12, 0, 5), 0.3F);
    double highest = 0;
    for (uint32_t step = 0; step < 200; step++) {
        run_steps(world, 1);
        highest = fmax(highest, read_walker(world, id).position[1]);
    }
    ck_assert_double_gt(highest, 3.2);
    ck_assert_uint_eq(read_walker(world, id).route, THRONG_ROUTE_ARRIVED);
    send_walker(world, id, AT(-2, 3, 2), 0.3F);
    ck_assert_uint_eq(follow_walker(world, id, 300).end.route, THRONG_ROUTE_UNREACHABLE);
    throng_world_destroy(world);
}

TEST(routes_follow_a_door_that_shuts_and_opens)
{
    throng_world *world = make_world(SQUARE);
    add_block(world, AT(-0.2, 0, -16), AT(0.2, 3, 14), false);
    add_block(world, AT(-0.2, 0, 16), AT(0.2, 3, 20), false);
    const throng_part_id door = add_block(world, AT(-0.2, 10, 14), AT(0.2, 13, 16), true);
    const throng_id id = spawn_walker(world, 0, AT(-15, 0, 8));
    send_walker(world, id, AT(5, 0, 8), 0.3F);
    run_steps(world, 30);
    ck_assert_double_gt(read_walker(world, id).velocity[2], 0);
    move_part(world, door, AT(0, 1.5, 15));
    run_steps(world, 75);
    ck_assert_double_lt(read_walker(world, id).velocity[2], -2);
    move_part(world, door, AT(0, 11.5, 15));
    const trip made = follow_walker(world, id, 400);
    ck_assert_uint_eq(made.end.route, THRONG_ROUTE_ARRIVED);
    ck_assert_double_lt(made.length, 35);
    throng_world_destroy(world);
}

TEST(walker_that_is_cut_off_goes_as_near_as_a_jump_takes_it)
{
    throng_world *world = make_world(SQUARE "links.leap: {from: [19, 0, 0], to: [23, 0, 0], one_way: true}");
    add_block(world, AT(22, -1, -3), AT(70, 0, 3), false);
    add_block(world, AT(90, -1, -3), AT(99, 0, 3), false);
    ASSERT_WORLD_OK(world, throng_navmesh_build(world, NULL, 0));
    const throng_id id = spawn_walker(world, 0, AT(15, 0, 0));
    send_walker(world, id, AT(95, 0, 0), 0.3F);
    const trip made = follow_walker(world, id, 700);
    ck_assert_uint_eq(made.end.route, THRONG_ROUTE_UNREACHABLE);
    ck_assert_double_gt(made.end.position[0], 69);
    throng_world_destroy(world);
}

TEST(route_over_unbuilt_tiles_is_pending_and_builds_only_its_way)
{
    throng_world *world = make_world(
        RUNNERS "level: {shape: city, size: [2000, 20, 60]}\n"
                "navmesh: {build: nearby, reach: 2, tiles_per_step: 1, cell_size: 0.2, tile_cells: 64}");
    const throng_id id = spawn_walker(world, 0, AT(0, 0, 10));
    send_walker(world, id, AT(100, 0, -10), 0.3F);
    run_steps(world, 6);
    ck_assert_uint_eq(read_walker(world, id).route, THRONG_ROUTE_PENDING);
    const trip made = follow_walker(world, id, 1300);
    ck_assert_uint_eq(made.statuses,
                      1 << THRONG_ROUTE_PENDING | 1 << THRONG_ROUTE_MOVING | 1 << THRONG_ROUTE_ARRIVED);
    ck_assert_double_lt(made.length, 115);
    ck_assert_uint_lt(navmesh_of(world, 0).built_tiles, 70);
    throng_world_destroy(world);
}

TEST(wide_walker_goes_round_by_the_gap_that_it_fits)
{
    throng_world *world = make_world(SQUARE "kinds.ogre: {extends: walker, body.radius: 1.2}");
    add_block(world, AT(-0.2, 0, -15), AT(0.2, 3, -0.8), false);
    add_block(world, AT(-0.2, 0, 0.8), AT(0.2, 3, 20), false);
    for (uint32_t kind = 0; kind < 2; kind++) {
        const throng_id id = spawn_walker(world, kind, AT(-5, 0, 0.5));
        send_walker(world, id, AT(5, 0, 0.5), 0.3F);
        ck_assert_double_eq_tol(follow_walker(world, id, 400).length, kind ? 35.5 : 10, 2);
        ASSERT_WORLD_OK(world, throng_despawn(world, &id, 1));
    }
    throng_world_destroy(world);
}

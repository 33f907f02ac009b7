/* What becomes of walkers when the level changes under them. */
#include <math.h>

#include "support/walks.h"

/* The first goal goes with the part, and the second stays. */
LOOP_TEST(unloading_a_part_freezes_those_on_it_until_it_is_loaded_again, 2)
{
    const double goal[3] = {_i ? -11 : 11, 0, 0};
    throng_world *world = make_world(RUNNERS "navmesh: {tile_cells: 32, tiles_per_step: 2}");
    add_slab(world, AT(-12, 0, -3), AT(0, 0, 3));
    const throng_part_id east = add_slab(world, AT(0, 0, -3), AT(12, 0, 3));
    const throng_id mover = spawn_walker(world, 0, AT(6, 0, 0));
    const throng_id neighbour = spawn_walker(world, 0, AT(-0.1, 0, 2));
    send_walker(world, mover, goal, 0.2F);
    run_steps(world, 10);
    ASSERT_WORLD_OK(world, throng_part_remove(world, east));
    run_steps(world, 12);
    const walker frozen = read_walker(world, mover);
    run_steps(world, 30);
    ck_assert_double_eq(distance_between(read_walker(world, mover).position, frozen.position), 0);
    ck_assert_double_eq_tol(frozen.position[0], _i ? 4 : 8, 2);
    ck_assert_double_eq_tol(read_walker(world, neighbour).position[0], -0.5, 0.15);

    add_slab(world, AT(0, 0, -3), AT(12, 0, 3));
    ck_assert_uint_eq(follow_walker(world, mover, 200).end.route, THRONG_ROUTE_ARRIVED);
    ck_assert_double_lt(distance_between(read_walker(world, mover).position, goal), 0.3);
    throng_world_destroy(world);
}

TEST(an_obstacle_that_lands_on_a_walker_puts_it_beside_and_not_on_top)
{
    throng_world *world = make_world(YARD);
    const throng_id id = spawn_walker(world, 0, AT(6, 0, 5));
    run_steps(world, 1);
    add_block(world, AT(2, 0, 2), AT(8, 1, 8), true);
    run_steps(world, 4);
    ck_assert_double_lt(distance_between(read_walker(world, id).position, AT(8.5, 0, 5)), 0.2);
    throng_world_destroy(world);
}

TEST(obstacle_that_lands_on_walkers_pushes_them_to_a_free_place)
{
    throng_world *world = make_world(SQUARE);
    const throng_part_id crate = add_block(world, AT(-1, 10, -1), AT(1, 12, 1), true);
    spawn_block(world, 25, AT(2, 0, 2), 5, 1);
    run_steps(world, 2);
    move_part(world, crate, AT(4, 1, 4));
    run_steps(world, 1);
    assert_all_on_navmesh(world);
    const walker *walkers = read_walkers(world);
    for (uint32_t i = 0; i < 25; i++) {
        ck_assert_double_gt(fmax(fabs(walkers[i].position[0] - 4), fabs(walkers[i].position[2] - 4)), 1.1);
        ck_assert_double_lt(walkers[i].position[1], 0.2);
    }
    throng_world_destroy(world);
}

LOOP_TEST(obstacle_pushes_nobody_through_a_thin_wall_or_a_shut_door, 2)
{
    throng_world *world = make_world(SQUARE);
    add_block(world, AT(-0.05, 0, -20), AT(0.05, 3, 20), _i);
    const throng_part_id crate = add_block(world, AT(-3, 10, -4), AT(3, 12, 4), true);
    spawn_block(world, 12, AT(0.6, 0, -2), 6, 0.9);
    run_steps(world, 2);
    move_part(world, crate, AT(3.1, 1, 0));
    run_steps(world, 4);
    assert_all_on_navmesh(world);
    const walker *walkers = read_walkers(world);
    for (uint32_t i = 0; i < 12; i++)
        ck_assert_double_gt(walkers[i].position[0], 0);
    throng_world_destroy(world);
}

TEST(walker_in_a_closet_that_an_obstacle_fills_waits_there_until_it_goes)
{
    throng_world *world = make_world(SQUARE);
    add_block(world, AT(-2, 0, -2), AT(2, 2.5, 2), false);
    const throng_part_id crate = add_block(world, AT(-1.9, 10, -1.9), AT(1.9, 12, 1.9), true);
    ASSERT_WORLD_OK(world, throng_navmesh_build(world, NULL, 0));
    const throng_id id = spawn_walker(world, 0, AT(1, 0, 1));
    move_part(world, crate, AT(0, 1, 0));
    run_steps(world, 5);
    ck_assert_double_lt(distance_between(read_walker(world, id).position, AT(1, 0, 1)), 0.1);
    move_part(world, crate, AT(0, 11, 0));
    run_steps(world, 5);
    send_walker(world, id, AT(-1, 0, -1), 0.3F);
    ck_assert_uint_eq(follow_walker(world, id, 100).end.route, THRONG_ROUTE_ARRIVED);
    throng_world_destroy(world);
}

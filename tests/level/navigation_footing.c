/* What becomes of walkers when the level changes under them. */
#include <math.h>

#include "support/walks.h"

TEST(unloading_a_part_freezes_those_on_it_until_it_is_loaded_again)
{
    throng_world *world = make_world(RUNNERS "navmesh: {tile_cells: 32, tiles_per_step: 2}");
    add_slab(world, AT(-12, 0, -3), AT(0, 0, 3));
    const throng_part_id east = add_slab(world, AT(0, 0, -3), AT(12, 0, 3));
    const throng_id mover = spawn_walker(world, 0, AT(1, 0, 0));
    const throng_id neighbour = spawn_walker(world, 0, AT(-0.1, 0, 2));
    send_walker(world, mover, AT(11, 0, 0), 0.2F);
    run_steps(world, 10);
    ASSERT_WORLD_OK(world, throng_part_remove(world, east));
    run_steps(world, 12);
    const walker frozen = read_walker(world, mover);
    run_steps(world, 30);
    ck_assert_double_eq(distance_between(read_walker(world, mover).position, frozen.position), 0);
    ck_assert(frozen.position[0] > 1 && frozen.position[0] < 5);
    ck_assert_double_eq_tol(read_walker(world, neighbour).position[0], -0.5, 0.15);

    add_slab(world, AT(0, 0, -3), AT(12, 0, 3));
    run_steps(world, 150);
    ck_assert_uint_eq(read_walker(world, mover).route, THRONG_ROUTE_ARRIVED);
    ck_assert_double_lt(distance_between(read_walker(world, mover).position, AT(11, 0, 0)), 0.3);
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

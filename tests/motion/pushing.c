/* Obstacles that move onto fliers. */
#include <math.h>

#include "fliers.h"
#include "support/snapshots.h"

#define AT_REST "bounds.type: open\nkinds: {bee: {look_ahead.time: 0, " LONER "}}\n"

static throng_part_id add_obstacle(throng_world *world, const double sides[3], const double place[3])
{
    throng_part_def def = define_part(THRONG_SHAPE_BOX);
    def.obstacle = 1;
    memcpy(def.extent, sides, sizeof def.extent);
    memcpy(def.pose.position, place, sizeof def.pose.position);
    return add_part(world, &def);
}

static agent *scatter(throng_world *world, uint32_t count, const double centre[3], double reach)
{
    generator random = {count};
    agent *agents = new_agents(count);
    for (uint32_t i = 0; i < count; i++)
        for (int axis = 0; axis < 3; axis++)
            agents[i].position[axis] = centre[axis] + random_between(&random, -reach, reach);
    spawn_agents(world, agents, count);
    return read_agents(world);
}

/* For a convex part that is wound outwards; negative outside it. */
static double depth_in(const triangle_list *list, throng_part_id part, const double point[3])
{
    double depth = INFINITY;
    for (const placed_triangle *next = list->items; next < list->items + list->count; next++)
        if (next->part == part && next->area > 0)
            depth = fmin(depth,
                         inner_product(next->corners[0], next->normal) - inner_product(point, next->normal));
    return depth;
}

static const struct {
    uint32_t shape;
    double centre[3];
    bool added;
} arrivals[] = {
    {THRONG_SHAPE_BOX, {0, 0, 0}, false},
    {THRONG_SHAPE_SPHERE, {10000, 0, -10000}, false},
    {THRONG_SHAPE_CYLINDER, {0, 0, 0}, true},
};

LOOP_TEST(obstacle_pushes_those_within_it_to_its_nearest_surface_and_nobody_else, COUNT_OF(arrivals))
{
    enum { FLIERS = 500 };
    throng_world *world = make_world(AT_REST);
    generator random = {8};
    const throng_pose pose = random_pose(&random, arrivals[_i].centre, 0);
    throng_part_def def = define_part(arrivals[_i].shape);
    memcpy(def.extent, (double[]){4, 3, 5}, sizeof def.extent);
    def.obstacle = 1;
    def.pose = pose;
    def.pose.position[0] += arrivals[_i].added ? 0 : 30;
    throng_part_id id = arrivals[_i].added ? 0 : add_part(world, &def);
    const agent *before = scatter(world, FLIERS, pose.position, 3);
    id = id ? id : add_part(world, &def);
    ASSERT_WORLD_OK(world, throng_part_move(world, id, &pose));
    run_steps(world, 1);
    const agent *after = read_agents(world);
    const triangle_list list = level_triangles(world);
    uint32_t pushed = 0;
    for (uint32_t i = 0; i < FLIERS; i++) {
        const double depth = fmax(depth_in(&list, id, before[i].position), 0);
        ck_assert_double_lt(depth_in(&list, id, after[i].position), 0);
        ck_assert_double_eq_tol(distance_between(before[i].position, after[i].position), depth, 0.005);
        pushed += depth > 0;
    }
    ck_assert_uint_gt(pushed, FLIERS / 10);
    throng_world_destroy(world);
}

#define FLOOR "{shape: box, size: [40, 2, 40], position: [0, -1, 0]}"

static const char *const floors[] = {AT_REST "level: " FLOOR, AT_REST "obstacles: {floor: " FLOOR "}"};

LOOP_TEST(nobody_is_pushed_through_the_floor_that_a_crate_lands_on, COUNT_OF(floors))
{
    throng_world *world = make_world(floors[_i]);
    const throng_part_id crate = add_obstacle(world, (double[]){4, 4, 4}, (double[]){0, 9, 0});
    const agent *before = scatter(world, 50, (double[]){1, 0.3, 0}, 0.29);
    move_part(world, crate, (double[]){0, 2, 0});
    run_steps(world, 1);
    const agent *after = read_agents(world);
    for (uint32_t i = 0; i < 50; i++) {
        ck_assert(after[i].position[0] > 2 && after[i].position[1] > 0);
        ck_assert_double_lt(distance_between(before[i].position, after[i].position),
                            1.1 * (2 - before[i].position[0]));
    }
    throng_world_destroy(world);
}

TEST(moving_cage_keeps_its_fliers_in_and_the_others_out)
{
    enum { FLIERS = 200 };
    throng_world *world =
        make_world("bounds: {centre: [0, 0, 0], size: [8, 8, 8], margin: 1}\nkinds: {bee: {}}");
    const throng_part_id cage = add_obstacle(world, (double[]){3, 3, 3}, (double[]){0, 0, 0});
    const agent *before = scatter(world, FLIERS, (double[]){0, 0, 0}, 2.5);
    const triangle_list first = level_triangles(world);
    for (uint32_t step = 1; step <= 60; step++) {
        const throng_pose pose = {{3 * sin(step * 0.2), 0, 0}, {0, sin(step * 0.05), 0, cos(step * 0.05)}};
        ASSERT_WORLD_OK(world, throng_part_move(world, cage, &pose));
        run_steps(world, 1);
        const triangle_list list = level_triangles(world);
        const agent *now = read_agents(world);
        uint32_t strayed = 0;
        for (uint32_t i = 0; i < FLIERS; i++)
            strayed += (depth_in(&list, cage, now[i].position) > 0) !=
                       (depth_in(&first, cage, before[i].position) > 0);
        ck_assert_uint_eq(strayed, 0);
    }
    throng_world_destroy(world);
}

TEST(each_of_many_long_cages_takes_its_flier_along_through_a_far_jump_and_a_turn)
{
    enum { CAGES = 37 };
    throng_world *world = make_world(AT_REST);
    agent *caged = new_agents(CAGES);
    for (uint32_t i = 0; i < CAGES; i++) {
        add_obstacle(world, (double[]){8, 1, 1}, (double[]){0, 0, 20.0 * i});
        caged[i] = (agent){.position = {3.5, 0, 20.0 * i}};
    }
    spawn_agents(world, caged, CAGES);
    for (uint32_t i = 0; i < CAGES; i++)
        if (i % 3)
            ASSERT_WORLD_OK(world,
                            throng_part_move(world, i + 1, &(throng_pose){{30, 9, 20.0 * i}, {0, 1, 0, 1}}));
    run_steps(world, 1);
    const triangle_list list = level_triangles(world);
    const agent *now = read_agents(world);
    for (uint32_t i = 0; i < CAGES; i++)
        ck_assert_double_gt(depth_in(&list, i + 1, now[i].position), 0);
    throng_world_destroy(world);
}

TEST(flier_leaves_two_obstacles_that_land_on_it_together)
{
    throng_world *world = make_world(AT_REST);
    const throng_id id = spawn_agent(world, (agent){.position = {0.5, 0, 0}});
    add_obstacle(world, (double[]){6, 6, 6}, (double[]){0, 0, 0});
    add_obstacle(world, (double[]){2, 2, 2}, (double[]){0, 0, 0});
    run_steps(world, 1);
    ck_assert_double_eq_tol(read_agent(world, id).position[0], 3, 0.005);
    ck_assert_double_gt(read_agent(world, id).position[0], 3);
    throng_world_destroy(world);
}

TEST(planar_flier_is_pushed_within_its_plane_even_from_the_very_surface)
{
    throng_world *world =
        make_world("world.planar: true\n" AT_REST
                   "obstacles: {slab: {shape: box, size: [4, 0.2, 4], position: [20, 0, 0]}}");
    const throng_id within = spawn_agent(world, (agent){.position = {0, 0, -1}});
    const throng_id touched = spawn_agent(world, (agent){.position = {2, 0, 0}});
    set_world_knob(world, "obstacles.slab.position", "[0, 0, 0]");
    run_steps(world, 1);
    ck_assert_double_lt(distance_between(read_agent(world, within).position, (double[]){0, 0, -2.002}), 1e-3);
    ck_assert_double_lt(distance_between(read_agent(world, touched).position, (double[]){2.003, 0, 0}),
                        0.003);
    throng_world_destroy(world);
}

TEST(move_waits_in_a_snapshot_and_spares_those_placed_after_it)
{
    throng_world *world = make_world(AT_REST);
    const throng_part_id crate = add_obstacle(world, (double[]){2, 2, 2}, (double[]){9, 0, 0});
    const throng_id early = spawn_agent(world, (agent){.position = {0.5, 0, 0}});
    move_part(world, crate, (double[]){0, 0, 0});
    const saved snapshot = save_world(world);
    load_world(world, snapshot);
    assert_same_bytes(save_world(world), snapshot);
    const throng_id late = spawn_agent(world, (agent){.position = {0.5, 0, 0}});
    run_steps(world, 1);
    load_world(world, save_world(world));
    run_steps(world, 1);
    ck_assert_double_eq_tol(read_agent(world, early).position[0], 1.002, 1e-3);
    ck_assert_double_eq(read_agent(world, late).position[0], 0.5);
    throng_world_destroy(world);
}

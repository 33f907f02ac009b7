/* The agents' search for a way, against a brute force over the directions that docs/levels.md defines. */
#include <math.h>

#include "support/ways.h"

enum { AGENTS = 400 };

#define DISTANCE 6.0
#define MARGIN 1e-3

/* Clutter, and a closed room that holds every tenth agent. */
static throng_world *cluttered_world(int32_t lanes, const double centre[3])
{
    generator random = {31};
    throng_world_def def = define_world("{}");
    def.lanes = lanes;
    throng_world *world = create_world(&def);
    throng_part_def clutter = random_triangles(&random, 1000, 10);
    throng_part_def room = define_part(THRONG_SHAPE_BOX);
    memcpy(room.extent, (const double[]){3, 2, 4}, sizeof room.extent);
    room.obstacle = 1;
    clutter.pose = room.pose = random_pose(&random, centre, 0);
    add_part(world, &clutter);
    add_part(world, &room);
    agent *agents = new_agents(AGENTS);
    for (uint32_t i = 0; i < AGENTS; i++) {
        random_unit_vector(&random, agents[i].velocity);
        for (int axis = 0; axis < 3; axis++)
            agents[i].position[axis] = centre[axis] + random_between(&random, -1, 1) * (i % 10 ? 12 : 0.4);
    }
    spawn_agents(world, agents, AGENTS);
    return world;
}

static throng_way *look(throng_world *world, uint32_t directions)
{
    throng_way *ways = test_memory(throng_agent_count(world) * sizeof *ways);
    ASSERT_WORLD_OK(world, throng_look_ahead(world, DISTANCE, directions, ways));
    return ways;
}

/* In the last, the agents' origin and the level's differ. */
static const double centres[][3] = {{0, 0, 0}, {10000, 0, -10000}, {1024, 1024, 1024}};

LOOP_TEST(chosen_directions_equal_a_brute_force, COUNT_OF(centres))
{
    throng_world *world = cluttered_world(THRONG_AUTO, centres[_i]);
    run_steps(world, 1); /* so that they are no longer stored in order of id */
    const uint64_t before = hash_of(world);
    const throng_way *ways = look(world, DIRECTIONS);
    const throng_way *straight = look(world, 0);
    ck_assert_uint_eq(hash_of(world), before);
    const triangle_list list = level_triangles(world);
    const agent *agents = read_agents(world);
    uint32_t checked = 0;
    uint32_t turned = 0;
    uint32_t trapped = 0;
    for (uint32_t i = 0; i < AGENTS; i++) {
        const throng_way expected = expected_way(&list, &agents[i], DISTANCE, MARGIN);
        if (expected.choice != expected_way(&list, &agents[i], DISTANCE, -MARGIN).choice)
            continue;
        ck_assert_uint_eq(ways[i].choice, expected.choice);
        ck_assert_float_eq_tol(ways[i].distance, expected.distance, 1e-3F);
        for (int axis = 0; axis < 3; axis++)
            ck_assert_float_eq_tol(ways[i].direction[axis], expected.direction[axis], 1e-5F);
        ck_assert_float_eq(straight[i].distance, expected.choice ? 0 : DISTANCE);
        checked++;
        turned += expected.choice > 0;
        trapped += expected.distance < DISTANCE;
    }
    ck_assert_uint_gt(checked, AGENTS * 95 / 100);
    ck_assert_uint_gt(turned, AGENTS / 4);
    ck_assert_uint_gt(trapped, AGENTS / 20);
    throng_world_destroy(world);
}

TEST(ways_have_the_same_bits_at_every_lane_width)
{
    static const int32_t widths[] = {16, 8, 1};
    const throng_way *first = NULL;
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        throng_world *world = cluttered_world(widths[i], centres[0]);
        const throng_way *ways = look(world, DIRECTIONS);
        first = first ? first : ways;
        ck_assert_mem_eq(ways, first, AGENTS * sizeof *ways);
        throng_world_destroy(world);
    }
}

TEST(a_planar_agent_turns_in_its_plane_and_one_at_rest_does_not_look)
{
    throng_world *world = make_world("world.planar: true");
    ck_assert_int_eq(throng_look_ahead(world, 5, DIRECTIONS, NULL), THRONG_BAD_INPUT);
    ASSERT_CONTAINS(throng_world_error(world), "no level");
    throng_part_def wall = define_part(THRONG_SHAPE_BOX);
    memcpy(wall.extent, (const double[]){2, 0.2, 100}, sizeof wall.extent);
    add_part(world, &wall);
    spawn_agent(world, (agent){.position = {-4, 0, 0}, .velocity = {2, 0, 0}});
    spawn_agent(world, (agent){.position = {-4, 0, 0}});
    const throng_way *ways = look(world, DIRECTIONS);
    ck_assert_float_eq(ways[0].direction[1], 0);
    ck_assert_float_eq_tol(ways[0].direction[0], 3 / DISTANCE, 2.0F / DIRECTIONS);
    ck_assert_uint_eq(ways[1].choice, 0);
    ck_assert_int_eq(throng_look_ahead(world, NAN, DIRECTIONS, NULL), THRONG_BAD_INPUT);
    ck_assert_int_eq(throng_look_ahead(world, 5, THRONG_MAX_DIRECTIONS + 1, NULL), THRONG_BAD_INPUT);
    throng_world_destroy(world);
}

/* Wrapped boxes, planar worlds, and places far from (0, 0, 0). */
#include <math.h>

#include "support/worlds.h"

static const char *wrapped_box(int side, int radius)
{
    return format_text("world.step_rate: 1\n"
                       "bounds: {type: wrap, size: [%d, %d, %d], centre: [%g, 0, 0]}\n"
                       "kinds.boid: {neighbours.radius: %d, speed: {min: 0, max: 1000}}",
                       side, side, side, side / 2.0, radius);
}

TEST(agents_see_each_other_across_a_face_of_a_box_that_is_no_multiple_of_the_radius)
{
    throng_world *world = make_world(wrapped_box(105, 10));
    const throng_id high = spawn_agent(world, (agent){.position = {98, 0, 0}});
    const throng_id low = spawn_agent(world, (agent){.position = {2, 0, 0}});
    run_steps(world, 1);
    ck_assert_uint_eq(read_agent(world, high).neighbours, 1);
    ck_assert_uint_eq(read_agent(world, low).neighbours, 1);
    ck_assert_double_eq_tol(read_agent(world, high).velocity[0], 9, 1e-5);
    ck_assert_double_eq_tol(read_agent(world, low).velocity[0], -9, 1e-5);
    throng_world_destroy(world);
}

TEST(a_radius_as_wide_as_the_box_finds_each_agent_once_even_at_half_a_box)
{
    throng_world *world = make_world(wrapped_box(100, 100));
    agent agents[] = {{.position = {0, -50, -50}}, {.position = {50, 0, 0}}, {.position = {99, 20, 49}}};
    spawn_agents(world, agents, 3);
    for (int step = 0; step < 5; step++) {
        run_steps(world, 1);
        for (int i = 0; i < 3; i++)
            ck_assert_uint_eq(read_agent(world, agents[i].id).neighbours, 2);
    }
    throng_world_destroy(world);
}

TEST(a_move_or_a_write_beyond_a_face_comes_in_at_the_other)
{
    static const struct {
        double from, speed, to;
    } moves[] = {{96, 4, 0},    {4, -4, 0},  {1, -2, 99},  {10, 725, 35},
                 {0, -1e-7, 0}, {100, 0, 0}, {-230, 0, 70}};
    throng_world *world = make_world(wrapped_box(100, 5));
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        const throng_id id =
            spawn_agent(world, (agent){.position = {moves[i].from}, .velocity = {moves[i].speed}});
        run_steps(world, 1);
        ck_assert_double_eq(read_agent(world, id).position[0], moves[i].to);
        ASSERT_WORLD_OK(world, throng_despawn(world, &id, 1));
    }
    throng_world_destroy(world);
}

TEST(agents_outside_a_shrunken_box_are_wrapped_before_they_look)
{
    throng_world *world = make_world("bounds.type: wrap");
    const throng_id inside = spawn_agent(world, (agent){.position = {1, 0, 0}});
    const throng_id outside = spawn_agent(world, (agent){.position = {42, 0, 0}});
    run_steps(world, 1);
    ck_assert_uint_eq(read_agent(world, inside).neighbours, 0);
    set_world_knob(world, "bounds.size", "[20, 20, 20]");
    run_steps(world, 1);
    ck_assert_uint_eq(read_agent(world, inside).neighbours, 1);
    ck_assert_double_eq_tol(read_agent(world, outside).position[0], 2, 0.2);
    throng_world_destroy(world);
}

TEST(planar_agents_see_through_height_and_keep_theirs)
{
    throng_world *world = make_world("world.planar: true\nbounds.type: wrap");
    const throng_id high = spawn_agent(world, (agent){.position = {0, 700, 0}, .velocity = {3, 9, 0}});
    spawn_agent(world, (agent){.position = {1, -3, 0}, .velocity = {3, 0, 0}});
    run_steps(world, 5);
    const agent after = read_agent(world, high);
    ck_assert_uint_eq(after.neighbours, 1);
    ck_assert_double_eq(after.position[1], 700);
    ck_assert_double_eq(after.velocity[1], 0);
    throng_world_destroy(world);
}

TEST(a_slow_agent_keeps_its_speed_however_far_out_the_scene_lies)
{
    static const double places[] = {0, 1e5, -3333333, 9e8};
    throng_world *world = make_world("kinds.boid.speed.min: 0");
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const throng_id id = spawn_agent(world, (agent){.position = {places[i]}, .velocity = {0.2}});
        run_steps(world, 60);
        ck_assert_double_eq_tol(read_agent(world, id).position[0] - places[i], 0.2, 60 * 0x1p-15);
        ASSERT_WORLD_OK(world, throng_despawn(world, &id, 1));
    }
    throng_world_destroy(world);
}

TEST(a_wrapped_box_moved_further_than_floats_resolve_shows_each_neighbour_once)
{
    throng_world *world = make_world(wrapped_box(1, 5));
    const throng_id id = spawn_agent(world, (agent){.position = {0.25}});
    spawn_agent(world, (agent){.position = {0.75}});
    set_world_knob(world, "bounds.centre", "[1e8, -1e8, 1e8]");
    run_steps(world, 1);
    ck_assert_uint_eq(read_agent(world, id).neighbours, 1);
    throng_world_destroy(world);
}

TEST(agents_at_the_limits_of_position_and_speed_stay_finite)
{
    throng_world *world = make_world("bounds.type: steer\nkinds.boid.neighbours.radius: 0.01");
    agent agents[] = {{.position = {1e9, -1e9, 1e9}, .velocity = {1e9, 1e9, -1e9}},
                      {.position = {-1e9, 1e9, -1e9}, .velocity = {1e-30, 0, 0}},
                      {.position = {-1e9, 1e9, -1e9}}};
    spawn_agents(world, agents, 3);
    run_steps(world, 3);
    const agent *after = reread_agents(world, agents, 3);
    for (int i = 0; i < 3; i++) {
        ck_assert(isfinite(length_of(after[i].position)));
        ck_assert_double_eq_tol(length_of(after[i].velocity), 6, 4.001);
        ck_assert_uint_eq(after[i].neighbours, i > 0);
    }
    throng_world_destroy(world);
}

TEST(agents_in_a_corner_of_a_huge_box_keep_their_places)
{
    throng_world *world = make_world("bounds.size: [1e8, 1e8, 1e8]");
    agent agents[] = {{.position = {4e7}}, {.position = {4e7 + 1}}};
    spawn_agents(world, agents, 2);
    assert_agents_are(world, agents, 2);
    throng_world_destroy(world);
}

/* The overlays of fliers show what the kernels do. */
#include <math.h>

#include "support/ways.h"

enum { ROOM = 2000 };

static uint32_t draw_overlay(throng_world *world, const char *overlay, throng_id id, throng_draw_line **lines)
{
    uint32_t count = 0;
    *lines = test_memory(ROOM * sizeof **lines);
    ASSERT_WORLD_OK(world, throng_draw(world, &overlay, 1, id, *lines, ROOM, &count));
    return count;
}

static const char *const planar[] = {"false", "true"};

LOOP_TEST(rays_end_with_the_way_that_the_device_chooses, COUNT_OF(planar))
{
    throng_world *world =
        make_world("level: {shape: box, size: [2, 30, 30]}\nkinds: {bee: {body.radius: 0.5}}");
    set_world_knob(world, "world.planar", planar[_i]);
    const agent one = {.position = {-2, 1, 0}, .velocity = {8, 0, -6}};
    const throng_id id = spawn_agent(world, one);
    throng_way way;
    ASSERT_WORLD_OK(world, throng_look_ahead(world, 5.5F, DIRECTIONS, &way));
    ck_assert_uint_gt(way.choice, 10);
    throng_draw_line *lines = NULL;
    ck_assert_uint_eq(draw_overlay(world, "rays", id, &lines), way.choice + 1);
    for (int axis = 0; axis < 3; axis++)
        ck_assert_double_eq_tol(lines[way.choice].to[axis], one.position[axis] + 5.5 * way.direction[axis],
                                1e-4);
    ck_assert_double_eq_tol(lines[way.choice - 1].to[0], -1, 1e-4);
    throng_world_destroy(world);
}

TEST(sphere_points_mark_the_hidden_ones_and_the_one_that_a_flier_turns_to)
{
    throng_world *world =
        make_world("bounds.type: open\nlevel: {shape: box, size: [2, 30, 30], position: [2, 0, 0]}\n"
                   "targets: {flower: {position: [0, 0, 0]}}\n"
                   "kinds: {bee: {target: flower, body.radius: 0, look_ahead.time: 0}}");
    const throng_id id = spawn_agent(world, (agent){.position = {-1, 0, 0}});
    run_steps(world, 1);
    const agent flier = read_agent(world, id);
    throng_draw_line *lines = NULL;
    ck_assert_uint_eq(draw_overlay(world, "sphere_points", 0, &lines), 301);
    const double reach = distance_between(lines[0].from, lines[0].to);
    for (int axis = 0; axis < 3; axis++)
        ck_assert_double_eq_tol((lines[0].to[axis] - lines[0].from[axis]) / reach,
                                flier.velocity[axis] / length_of(flier.velocity), 1e-4);
    for (uint32_t i = 1; i <= 300; i++) {
        ck_assert_double_eq_tol(length_of(lines[i].to), 2.5, 1e-5);
        ck_assert((lines[i].colour[1] < 128) == (lines[i].to[0] > 1));
    }
    ck_assert_uint_eq(draw_overlay(world, "targets", 0, &lines), 3);
    throng_world_destroy(world);
}

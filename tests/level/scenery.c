/* The level and the obstacles that a scene describes. */
#include <math.h>

#include "support/levels.h"

static throng_hit hit_from_above(throng_world *world, double x, double z)
{
    throng_hit hit;
    ASSERT_WORLD_OK(world, throng_cast_rays(world, &(throng_ray){{x, 100, z}, {0, -1, 0}, 200}, 1, &hit));
    return hit;
}

static const char *knob_text(const throng_world *world, const char *path)
{
    throng_knob_value value;
    ASSERT_OK(throng_scene_get(throng_world_scene(world), path, &value, NULL), path);
    return value.text;
}

TEST(the_city_has_400_towers_that_follow_from_its_seed)
{
    throng_world *world = make_world("level.shape: city");
    const throng_part_info city = part_at(world, 0);
    ck_assert_str_eq(city.name, "level");
    ck_assert_double_eq_tol(city.triangle_count, 14500, 1000);
    ck_assert(city.low[0] == -200 && city.low[1] == 0 && city.high[2] == 200);
    uint32_t towers = 0;
    for (size_t i = 1; i < city.vertex_count; i++) {
        const float height = city.vertices[3 * i + 1];
        towers += height >= 6 && height <= 40 && city.vertices[3 * i - 2] == 0;
    }
    ck_assert_uint_eq(towers, 400);
    const float first_x = city.vertices[12];
    set_world_knob(world, "level.seed", "2");
    ck_assert_float_ne(part_at(world, 0).vertices[12], first_x);
    set_world_knob(world, "level.seed", "1");
    ck_assert_float_eq(part_at(world, 0).vertices[12], first_x);
    throng_world_destroy(world);
}

TEST(obstacles_follow_their_knobs_and_leave_the_level_alone)
{
    throng_world *world = make_world("level: {shape: box, size: [50, 2, 50], position: [0, -1, 0]}\n"
                                     "obstacles.door: {size: [4, 2, 1], position: [10, 1, 0]}\n"
                                     "obstacles.ball: {shape: sphere, size: [2, 2, 2], position: [0, 5, 9]}");
    const throng_part_info floor = part_at(world, 0);
    const throng_part_id door = part_at(world, 1).id;
    ck_assert_str_eq(part_at(world, 1).name, "obstacles.door");
    ck_assert_float_eq(hit_from_above(world, 11.5, 0).distance, 98);
    ck_assert_float_eq_tol(hit_from_above(world, 0, 9).distance, 94, 1e-4F);
    set_world_knob(world, "obstacles.door.rotation", "0, 30, 0"); /* anticlockwise, seen from above */
    ck_assert_uint_eq(hit_from_above(world, 11.5, -0.9).part, door);
    ck_assert_uint_eq(hit_from_above(world, 11.5, 0.9).part, floor.id);
    set_world_knob(world, "obstacles.door.rotation", "90, 0, 90"); /* Y goes to Z, and then X to Y */
    const throng_part_info turned = part_at(world, 1);
    for (int axis = 0; axis < 3; axis++)
        ck_assert_double_eq_tol(turned.high[axis] - turned.low[axis], ((double[]){1, 4, 2})[axis], 1e-5);
    set_world_knob(world, "obstacles.ball.shape", "none");
    ck_assert_float_eq(hit_from_above(world, 0, 9).distance, 100);
    ck_assert_uint_eq(part_at(world, 0).revision, floor.revision);

    ASSERT_WORLD_OK(world, throng_part_move(world, door, &(throng_pose){{-9, 1, 0}, {0, 0, 0, 1}}));
    set_world_knob(world, "speed.max", "3");
    ck_assert_uint_eq(hit_from_above(world, -9, 0).part, door);
    ck_assert_int_eq(throng_part_remove(world, door), THRONG_BAD_INPUT);
    ASSERT_CONTAINS(throng_world_error(world), "obstacles.door.shape");
    reset_world(world, "kinds.boid: {}");
    ck_assert_uint_eq(throng_part_count(world), 0);
    throng_world_destroy(world);
}

TEST(open_bounds_and_spawn_areas_follow_the_level)
{
    throng_world *world = make_world("level: {shape: box, size: [80, 1, 20], position: [10000, 0.5, -30]}\n"
                                     "kinds.boid.spawn.count: 200");
    ck_assert_str_eq(knob_text(world, "bounds.centre"), "[10000, 4, -30]");
    ck_assert_str_eq(knob_text(world, "bounds.size"), "[80, 8, 20]");
    const agent *agents = read_agents(world);
    for (int i = 0; i < 200; i++)
        ck_assert(fabs(agents[i].position[0] - 10000) <= 40 && fabs(agents[i].position[1] - 4) <= 4);
    set_world_knob(world, "bounds.centre", "1, 2, 3");
    set_world_knob(world, "level.size", "30, 30, 30");
    ck_assert_str_eq(knob_text(world, "bounds.centre"), "[1, 2, 3]");
    ck_assert_str_eq(knob_text(world, "bounds.size"), "[30, 30, 30]");
    set_world_knob(world, "level.shape", "none");
    ck_assert_str_eq(knob_text(world, "bounds.size"), "[100, 100, 100]");
    throng_world_destroy(world);
}

TEST(a_built_in_scenes_places_follow_a_mesh_file_and_the_users_own_stay)
{
    write_text("far.obj", "v 1000 0 0\nv 1040 0 0\nv 1000 0 20\nf 1 2 3\n");
    throng_world *world = make_world("extends: bees\nlevel: {file: far.obj, position: [0, 0, 0]}\n"
                                     "targets.flower.interval: 0.01\ntargets.hive.position: [1, 2, 3]");
    ck_assert_str_eq(knob_text(world, "bounds.centre"), "[1020, 2, 10]");
    ck_assert_str_eq(knob_text(world, "bounds.size"), "[40, 4, 20]");
    const agent *bees = read_agents(world);
    for (int i = 0; i < 150; i++)
        ck_assert(fabs(bees[i].position[0] - 1020) <= 20 && fabs(bees[i].position[1] - 2) <= 2);
    for (int step = 0; step < 5; step++) {
        double places[2][3];
        ASSERT_WORLD_OK(world, throng_targets_read(world, NULL, 2, places[0]));
        ck_assert(fabs(places[0][0] - 1020) <= 20 && places[1][0] == 1);
        run_steps(world, 1);
    }
    const char *const sizes[][2] = {
        {"extends: flock\nlevel.file: far.obj", "[40, 4, 20]"},
        {"extends: flock\nlevel.file: far.obj\nbounds.size: [5, 6, 7]", "[5, 6, 7]"},
        {"extends: bees\nlevel.shape: box", "[48, 24, 48]"}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        ASSERT_WORLD_OK(world, throng_world_restart(world, make_scene(sizes[i][0]), 0));
        ck_assert_str_eq(knob_text(world, "bounds.size"), sizes[i][1]);
    }
    throng_world_destroy(world);
}

TEST(a_refused_scene_leaves_the_level_as_it_was)
{
    throng_world *world = make_world("level.shape: box");
    ck_assert_int_eq(throng_world_set(world, "level.file", "absent.obj"), THRONG_BAD_INPUT);
    ASSERT_CONTAINS(throng_world_error(world), "absent.obj: cannot read: No such file");
    /* The part is built, and then the bounds cannot follow it. */
    ck_assert_int_eq(
        throng_world_apply(
            world,
            make_scene("level: {shape: box, size: [1e8, 1, 1], position: [0, 1e8, 0]}\nkinds.boid: {}")),
        THRONG_BAD_INPUT);
    ASSERT_CONTAINS(throng_world_error(world), "bounds.centre");
    ck_assert_uint_eq(throng_part_count(world), 1);
    ck_assert_float_eq(hit_from_above(world, 0, 0).distance, 99.5);
    const throng_part_def def = define_part(THRONG_SHAPE_BOX);
    ck_assert_uint_eq(add_part(world, &def), 2);
    throng_world_destroy(world);
}

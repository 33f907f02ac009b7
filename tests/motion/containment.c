/* The hard guarantee: no step carries a flier through a triangle. */
#include <math.h>

#include "fliers.h"

/* These go 2 m a step, straight at their targets, and never look. */
#define RAMMING                                                                                              \
    "speed: {min: 120, max: 120}, acceleration.max: 1e6, travel.strength: 1000, look_ahead.time: 0, "        \
    "reactions.own: ignore"

static void add_box(throng_world *world, const throng_pose *pose, const double sides[3], bool inside_out)
{
    throng_part_def def = define_part(THRONG_SHAPE_BOX);
    memcpy(def.extent, sides, sizeof def.extent);
    const throng_part_id model = add_part(world, &def);
    const throng_part_info box = part_at(world, 0);
    uint32_t indices[36];
    for (uint32_t i = 0; i < 36; i++)
        indices[i] = box.indices[inside_out ? 35 - i : i];
    def.shape = THRONG_SHAPE_TRIANGLES;
    def.vertices = box.vertices;
    def.vertex_count = box.vertex_count;
    def.indices = indices;
    def.triangle_count = 12;
    def.pose = *pose;
    add_part(world, &def);
    ASSERT_WORLD_OK(world, throng_part_remove(world, model));
}

/* One flier at the centre for each corner of the triangles, each edge's middle and each face's, with its
 * target far beyond. */
static void aim_at_every_seam(throng_world *world, const double centre[3])
{
    const triangle_list list = level_triangles(world);
    for (uint32_t i = 0; i < 3 * list.count; i++) {
        const placed_triangle *triangle = &list.items[i / 3];
        const double *one = triangle->corners[i % 3], *other = triangle->corners[(i + i / 3 % 2) % 3];
        double place[3];
        for (int axis = 0; axis < 3; axis++)
            place[axis] = centre[axis] + 10 * (one[axis] + other[axis] - 2 * centre[axis]);
        uint32_t target = 0;
        ASSERT_WORLD_OK(world, throng_targets_add(world, place, 1, &target));
        const throng_input inputs[] = {{"position", centre, 0, THRONG_F64},
                                       {"target", &target, 0, THRONG_U32}};
        ASSERT_WORLD_OK(world, throng_spawn(world, 1, inputs, COUNT_OF(inputs), NULL));
    }
}

static const struct {
    throng_pose pose;
    bool inside_out;
    const char *look_seconds;
    uint32_t steps;
} cages[] = {
    {{{0, 0, 0}, {0, 0, 0, 1}}, false, "0", 10000},
    {{{0, 0, 0}, {0, 0, 0, 1}}, true, "0", 1000},
    {{{10900, 0, -10900}, {0.3, -0.5, 0.2, 0.7}}, false, "0", 1000},
    {{{1, 2, 3}, {0.3, -0.5, 0.2, 0.7}}, true, "0.5", 200},
};

LOOP_TEST(nobody_escapes_a_thin_box_at_two_metres_a_step, COUNT_OF(cages))
{
    throng_world *world = make_world("bounds.type: open\nkinds: {bee: {" RAMMING "}}");
    set_world_knob(world, "look_ahead.time", cages[_i].look_seconds);
    add_box(world, &cages[_i].pose, (double[]){3, 1, 5}, cages[_i].inside_out);
    aim_at_every_seam(world, cages[_i].pose.position);
    step_without_crossing(world, cages[_i].steps);
    const agent *agents = read_agents(world);
    double mean = 0;
    for (uint32_t i = 0; i < 36; i++)
        mean += distance_between(agents[i].position, cages[_i].pose.position) / 36;
    ck_assert(mean > 1 && mean < 3);
    throng_world_destroy(world);
}

TEST(flier_slides_along_a_floor_at_a_height_that_a_stray_triangle_does_not_change)
{
    throng_world *world =
        make_world("bounds.type: open\nlevel: {shape: box, size: [100, 2, 100], position: [0, -1, 0]}\n"
                   "kinds: {bee: {look_ahead.time: 0, " LONER "}}");
    for (int stray = 0; stray < 2; stray++) {
        const throng_id id = spawn_agent(world, (agent){.position = {0, 1, 0}, .velocity = {3, -4, 0}});
        step_without_crossing(world, 60);
        const agent after = read_agent(world, id);
        ck_assert_double_eq_tol(after.position[0], 3, 1e-3);
        ck_assert_double_eq_tol(after.position[1], 0.002, 1e-5);
        ck_assert(after.velocity[0] == 3 && after.velocity[1] == 0);
        throng_part_def speck = define_part(THRONG_SHAPE_BOX);
        speck.pose.position[1] = -2000;
        add_part(world, &speck);
    }
    throng_world_destroy(world);
}

TEST(flier_that_is_put_on_a_surface_flies_off_it)
{
    throng_world *world =
        make_world("bounds.type: open\nlevel: {shape: box, size: [100, 2, 100], position: [0, -1, 0]}\n"
                   "kinds: {bee: {" LONER "}}");
    const throng_id id = spawn_agent(world, (agent){.velocity = {3, 0, 0}});
    run_steps(world, 60);
    ck_assert_double_gt(read_agent(world, id).position[1], 0.2);
    throng_world_destroy(world);
}

TEST(wall_beyond_a_wrapped_face_blocks)
{
    throng_world *world = make_world("bounds: {type: wrap, centre: [0, 0, 0], size: [20, 20, 20]}\n"
                                     "level: {shape: box, size: [0.1, 30, 30], position: [-9.5, 0, 0]}\n"
                                     "kinds: {bee: {speed.max: 200, look_ahead.time: 0, " LONER "}}");
    const throng_id id = spawn_agent(world, (agent){.position = {9, 0, 0}, .velocity = {120, 0, 6}});
    run_steps(world, 10);
    ck_assert_double_eq_tol(read_agent(world, id).position[0], -9.552, 1e-3);
    ck_assert_double_eq_tol(read_agent(world, id).position[2], 1, 1e-3);
    throng_world_destroy(world);
}

TEST(agents_that_a_rule_moves_are_held_too)
{
    throng_world *world = make_world("extends: vicsek\nlevel: {shape: cylinder, size: [6, 2, 6]}\n"
                                     "kinds: {particle: {spawn: {count: 40, size: [3, 0, 3]}}}");
    ck_assert_double_gt(step_without_crossing(world, 200), 0.1);
    throng_world_destroy(world);
}

TEST(crowd_in_random_clutter_crosses_nothing)
{
    throng_world *world =
        make_world("bounds: {size: [20, 20, 20], margin: 2}\ntargets: {flower: {interval: 1}}\n"
                   "kinds: {bee: {target: flower, spawn.count: 30},\n"
                   "  rammer: {extends: bee, look_ahead.time: 0, speed.max: 60, acceleration.max: 400}}");
    generator random = {5};
    const throng_part_def clutter = random_triangles(&random, 400, 10);
    add_part(world, &clutter);
    ck_assert_double_gt(step_without_crossing(world, 600), 0.1);
    throng_world_destroy(world);
}

/* The mesh is Recast's sample, and is looked for in the folder THRONG_TEST_DATA. */
TEST(nobody_crosses_a_wall_of_the_dungeon_in_ten_thousand_steps)
{
    const char *folder = getenv("THRONG_TEST_DATA");
    if (!folder)
        SKIP("THRONG_TEST_DATA names no folder with Recast's dungeon.obj");
    throng_world *world = make_world(
        format_text("level.file: %s/dungeon.obj\ntargets: {flower: {interval: 4}}\n"
                    "kinds: {bee: {target: flower, body.radius: 0.1, spawn: {count: 8, centre: [19, 12, "
                    "-10], size: [2, 1, 2]}},\n"
                    "  rammer: {extends: bee, look_ahead.time: 0, speed.max: 60, acceleration.max: 400}}",
                    folder));
    const double mean = step_without_crossing(world, 10000);
    ck_assert_double_gt(mean, 0.1);
    throng_world_destroy(world);
}

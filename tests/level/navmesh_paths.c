/* Reachability and the lengths of paths, against Detour's own search and the level's triangles. */
#include <math.h>

#include "support/detour.h"
#include "support/walks.h"

static detour *reference_for(const triangle_list *list)
{
    float *corners = test_memory(9 * sizeof(float) * list->count);
    for (uint32_t i = 0; i < 9 * list->count; i++)
        corners[i] = (float)list->items[i / 9].corners[i / 3 % 3][i % 3];
    detour *reference = detour_create(corners, list->count);
    ck_assert(reference);
    return reference;
}

/* Walls, platforms and ramps at random. */
static void clutter(throng_world *world, generator *random)
{
    for (uint32_t i = 0; i < 24; i++) {
        const double x = random_between(random, -12, 9);
        const double z = random_between(random, -12, 6);
        if (i % 6 == 0) {
            add_slab(world, AT(x, 0, z), AT(x + 2.5, 2.5, z + 4));
            add_slab(world, AT(x - 2, 2.5, z + 4), AT(x + 4, 2.5, z + 7));
            continue;
        }
        throng_part_def wall = define_part(THRONG_SHAPE_BOX);
        wall.extent[0] = random_between(random, 2, 8);
        wall.extent[1] = 4;
        wall.extent[2] = 0.3;
        wall.pose = (throng_pose){{x, 2, z + 3}, {0, random_between(random, -1, 1), 0, 0.5}};
        add_part(world, &wall);
    }
    ASSERT_WORLD_OK(world, throng_navmesh_build(world, NULL, 0));
}

static throng_place random_place(throng_world *world, generator *random)
{
    const double point[3] = {random_between(random, -11, 11), random_between(random, -1, 2.5),
                             random_between(random, -11, 11)};
    return snap_point(world, point, 10);
}

/* Two builds round a gap that is just as wide as the body differently, so a few journeys may disagree. */
LOOP_TEST(paths_in_a_cluttered_yard_are_as_detours, 3)
{
    generator random = {(uint64_t)_i + 1};
    throng_world *world = make_world(YARD "navmesh.tile_cells: 64");
    clutter(world, &random);
    const triangle_list triangles = level_triangles(world);
    detour *reference = reference_for(&triangles);
    uint32_t disagreements = 0;
    uint32_t reached = 0;
    double ratios = 0;
    for (uint32_t i = 0; i < 300; i++) {
        const throng_place from = random_place(world, &random);
        const throng_place to = random_place(world, &random);
        const double length = path_between(world, from.point, to.point);
        const double expected = detour_path_length(reference, from.point, to.point);
        ck_assert(isfinite(length) == (reach_between(world, from.point, to.point) == THRONG_REACHABLE));
        ck_assert_double_ge(length, distance_between(from.point, to.point) - 1e-3);
        disagreements += isfinite(length) != isfinite(expected) || length > 1.1 * expected + 0.3;
        if (isfinite(length + expected)) {
            reached++;
            ratios += (length + 1) / (expected + 1);
        }
    }
    ck_assert_uint_le(disagreements, 3);
    ck_assert_uint_gt(reached, 100);
    ck_assert_double_eq_tol(ratios / reached, 1, 0.02);
    detour_destroy(reference);
    throng_world_destroy(world);
}

TEST(every_place_is_on_a_floor_and_no_straight_walk_crosses_a_wall)
{
    generator random = {7};
    throng_world *world = make_world(YARD);
    clutter(world, &random);
    const triangle_list triangles = level_triangles(world);
    for (uint32_t i = 0; i < 1000; i++) {
        const throng_place from = random_place(world, &random);
        const double knee[3] = {from.point[0], from.point[1] + 0.5, from.point[2]};
        ck_assert_double_eq_tol(first_crossing(&triangles, knee, AT(0, -1, 0), 0).distance, 0.5, 0.41);
        const throng_line line = {{knee[0], from.point[1], knee[2]},
                                  {random_between(&random, -15, 15), 0, random_between(&random, -15, 15)}};
        throng_place end;
        ASSERT_WORLD_OK(world, throng_navmesh_walk(world, 0, &line, 1, &end));
        const double length = distance_between(from.point, end.point);
        double way[3];
        for (uint32_t axis = 0; axis < 3; axis++)
            way[axis] = (end.point[axis] - from.point[axis]) / length;
        const crossing met = first_crossing(&triangles, knee, way, 0);
        ck_assert(length < 0.01 || met.distance > length || fabs(met.triangle->normal[1]) > 0.5);
        ck_assert_double_lt(path_between(world, from.point, end.point), length + 1.5);
    }
    throng_world_destroy(world);
}

static double height_of_hills(double x, double z)
{
    return sin(x * 0.6) * cos(z * 0.5);
}

static void add_hills(throng_world *world)
{
    enum { SIDE = 27 };
    static float vertices[SIDE * SIDE][3];
    static uint32_t indices[SIDE * SIDE][6];
    uint32_t squares = 0;
    for (uint32_t z = 0, i = 0; z < SIDE; z++)
        for (uint32_t x = 0; x < SIDE; x++, i++) {
            const float vertex[3] = {(float)x / 2, (float)height_of_hills(x / 2.0, z / 2.0), (float)z / 2};
            memcpy(vertices[i], vertex, sizeof vertex);
            if (x + 1 < SIDE && z + 1 < SIDE)
                memcpy(indices[squares++], (uint32_t[]){i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1},
                       sizeof *indices);
        }
    throng_part_def def = define_part(THRONG_SHAPE_TRIANGLES);
    def.vertices = vertices[0];
    def.indices = indices[0];
    def.vertex_count = SIDE * SIDE;
    def.triangle_count = 2 * squares;
    add_part(world, &def);
}

TEST(places_and_walkers_follow_rough_ground)
{
    generator random = {5};
    throng_world *world = make_world(RUNNERS);
    add_hills(world);
    for (uint32_t i = 0; i < 500; i++) {
        const throng_place at =
            snap_point(world, AT(random_between(&random, -1, 14), 0, random_between(&random, -1, 14)), 3);
        ck_assert_double_eq_tol(at.point[1], height_of_hills(at.point[0], at.point[2]), 0.2);
    }
    const throng_id id = spawn_walker(world, 0, AT(1, 0, 1));
    send_walker(world, id, AT(12, 0, 11), 0.3F);
    for (uint32_t step = 0; step < 150; step++) {
        run_steps(world, 1);
        const walker now = read_walker(world, id);
        ck_assert_double_eq_tol(now.position[1], snap_point(world, now.position, 1).point[1], 1e-3);
    }
    ck_assert_uint_eq(read_walker(world, id).route, THRONG_ROUTE_ARRIVED);
    throng_world_destroy(world);
}

/* THRONG_TEST_DATA names a folder with the mesh and the list of paths from Recast's demonstration. */
TEST(the_listed_paths_on_recasts_test_mesh_are_as_detours)
{
    const char *folder = getenv("THRONG_TEST_DATA");
    if (!folder)
        SKIP("THRONG_TEST_DATA names no folder with Recast's nav_test.obj and its paths");
    throng_world *world = make_world(format_text(RUNNERS "level.file: %s/nav_test.obj", folder));
    const triangle_list triangles = level_triangles(world);
    detour *reference = reference_for(&triangles);
    uint32_t count = 0;
    for (char *next = read_text(format_text("%s/nav_test-paths.txt", folder)); (next = strstr(next, "\npf "));
         count++) {
        double ends[6];
        next += 3;
        for (uint32_t i = 0; i < 6; i++)
            ends[i] = strtod(next, &next);
        const throng_place goal = snap_point(world, ends + 3, 2);
        const double expected = detour_path_length(reference, ends, ends + 3);
        ck_assert_uint_eq(reach_between(world, ends, goal.point), isfinite(expected));
        const throng_id id = spawn_walker(world, 0, ends);
        send_walker(world, id, goal.point, 0.1F);
        const trip walked = follow_walker(world, id, 2000);
        ASSERT_WORLD_OK(world, throng_despawn(world, &id, 1));
        ck_assert_uint_eq(walked.end.route == THRONG_ROUTE_ARRIVED, isfinite(expected));
        if (!isfinite(expected))
            continue;
        ck_assert_double_eq_tol(path_between(world, ends, goal.point), expected, expected / 10);
        ck_assert_double_eq_tol(walked.length, expected, expected / 10);
    }
    ck_assert_uint_gt(count, 10);
    detour_destroy(reference);
    throng_world_destroy(world);
}

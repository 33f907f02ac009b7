/* Where walkers can stand, and what they can reach, on a level that holds still. */
#include <math.h>

#include "support/navmeshes.h"

TEST(a_point_snaps_within_its_radius_to_the_floor_less_the_bodys_radius)
{
    throng_world *world = make_world(YARD);
    const throng_place above = snap_point(world, AT(3, 1.5, -4), 2);
    ck_assert(above.found);
    ck_assert_double_lt(distance_between(above.point, AT(3, 0, -4)), 1e-4);
    const throng_place beside = snap_point(world, AT(13, 0, 5), 2);
    ck_assert(beside.found);
    ck_assert_double_eq_tol(beside.point[0], 11.5, 0.11);
    const throng_place far = snap_point(world, AT(15, 0, 5), 2);
    ck_assert(!far.found && far.point[0] == 15);
    ck_assert(!snap_point(world, AT(0, 2.5, 0), 2).found);
    ck_assert(snap_point(world, AT(500, 500, 500), INFINITY).found);
    ck_assert_double_eq_tol(navmesh_of(world, 0).area, 23.1 * 23.1, 8);
    ck_assert_uint_eq(navmesh_of(world, 0).islands, 1);
    throng_world_destroy(world);
}

TEST(stairs_and_slopes_lead_to_a_floor_above_another)
{
    throng_world *world = make_world(YARD);
    add_slab(world, AT(-10, 3, 2), AT(10, 3, 10));
    ck_assert_double_eq_tol(snap_point(world, AT(0, 2.8, 6), 1).point[1], 3, 1e-4);
    ck_assert_double_eq_tol(snap_point(world, AT(0, 0.5, 6), 5).point[1], 0, 1e-4);
    ck_assert_uint_eq(reach_between(world, AT(0, 0, 6), AT(0, 3, 6)), THRONG_UNREACHABLE);

    const throng_part_id steep = add_slab(world, AT(-8, 0, 0), AT(-5, 3, 2));
    ck_assert_uint_eq(reach_between(world, AT(0, 0, 6), AT(0, 3, 6)), THRONG_UNREACHABLE);
    ASSERT_WORLD_OK(world, throng_part_remove(world, steep));
    const throng_part_id ramp = add_slab(world, AT(-8, 0, -2), AT(-5, 3, 2));
    ck_assert_double_eq_tol(path_between(world, AT(-6.5, 0, -4), AT(-6.5, 3, 4)), 9, 0.5);
    ck_assert_double_eq_tol(snap_point(world, AT(-6.5, 2, 0), 1).point[1], 1.5, 0.1);
    ASSERT_WORLD_OK(world, throng_part_remove(world, ramp));

    for (int step = 1; step <= 15; step++)
        add_block(world, AT(5, 0, step * 0.3 - 2.8), AT(8, step * 0.2, step * 0.3 - 2.5), false);
    ck_assert_uint_eq(reach_between(world, AT(0, 0, 6), AT(0, 3, 6)), THRONG_REACHABLE);
    ck_assert_double_eq_tol(snap_point(world, AT(6.5, 2, -0.25), 1).point[1], 1.6, 0.25);
    throng_world_destroy(world);
}

TEST(each_body_size_has_its_own_navmesh_and_a_1_m_door_suits_the_usual_one)
{
    throng_world *world = make_world(YARD "kinds.twin: {extends: walker}\n"
                                          "kinds.wide: {extends: walker, body.radius: 0.6}\n"
                                          "kinds.tall: {extends: walker, body.height: 2.5}\n"
                                          "obstacles.lintel: {size: [24, 1, 0.3], position: [0, 2.7, 5]}\n"
                                          "obstacles.left: {size: [12, 3, 0.3], position: [-3.47, 1.5, 5]}\n"
                                          "obstacles.end: {size: [3, 3, 0.3], position: [-10.5, 1.5, 5]}\n"
                                          "obstacles.right: {size: [12, 3, 0.3], position: [9.53, 1.5, 5]}");
    const throng_journey journey = journey_between(AT(3, 0, 0), AT(3, 0, 10));
    for (uint32_t kind = 0; kind < 4; kind++) {
        uint32_t answer = 0;
        ASSERT_WORLD_OK(world, throng_navmesh_reach(world, kind, &journey, 1, &answer));
        ck_assert_uint_eq(answer, kind < 2 ? THRONG_REACHABLE : THRONG_UNREACHABLE);
    }
    const uint64_t made = navmesh_of(world, 0).tiles_made;
    ck_assert_uint_eq(made, 5 + 4 + 5);

    set_world_knob(world, "kinds.wide.body.radius", "0.4");
    uint32_t answer = 0;
    ASSERT_WORLD_OK(world, throng_navmesh_reach(world, 2, &journey, 1, &answer));
    ck_assert_uint_eq(answer, THRONG_REACHABLE);
    ck_assert_uint_eq(navmesh_of(world, 0).tiles_made, made);
    throng_world_destroy(world);
}

TEST(a_roof_is_unreachable_until_the_range_takes_in_the_ground)
{
    throng_world *world = make_world(YARD "obstacles.house: {size: [6, 4, 6], position: [0, 2, 0]}");
    const throng_journey journeys[] = {{{8, 0, 8}, {0, 4, 0}, 5},
                                       {{8, 0, 8}, {0, 4, 0}, 5.5},
                                       {{8, 0, 8}, {0, 0, 0}, 3},
                                       {{1, 4, 1}, {0, 4, 0}, 0},
                                       {{80, 0, 8}, {8, 0, 8}, 1}};
    uint32_t answers[COUNT_OF(journeys)];
    double lengths[COUNT_OF(journeys)];
    ASSERT_WORLD_OK(world, throng_navmesh_reach(world, 0, journeys, COUNT_OF(journeys), answers));
    ASSERT_WORLD_OK(world, throng_navmesh_path_lengths(world, 0, journeys, COUNT_OF(journeys), lengths));
    for (uint32_t i = 0; i < COUNT_OF(journeys); i++) {
        ck_assert_uint_eq(answers[i], i % 2 ? THRONG_REACHABLE : THRONG_UNREACHABLE);
        ck_assert(isfinite(lengths[i]) == (i % 2 == 1));
    }
    throng_world_destroy(world);
}

TEST(a_straight_walk_stops_a_radius_short_of_a_wall)
{
    throng_world *world = make_world(YARD "obstacles.wall: {size: [0.01, 3, 10], position: [2.05, 1.5, 0]}");
    const throng_line lines[] = {
        {{-9, 0, -3}, {9, 0, 3}}, {{-9, 0, 8}, {9, 50, 8}}, {{-30, 0, 0}, {0, 0, 0}}};
    throng_place ends[3];
    ASSERT_WORLD_OK(world, throng_navmesh_walk(world, 0, lines, 3, ends));
    ck_assert(!ends[0].found && ends[1].found && !ends[2].found);
    ck_assert_double_eq_tol(ends[0].point[0], 1.55, 0.15);
    ck_assert_double_lt(distance_between(ends[1].point, AT(9, 0, 8)), 1e-4);
    ck_assert_double_eq(ends[2].point[0], -30);
    throng_world_destroy(world);
}

static double path_round_wall(const double at[3], bool with_rubbish)
{
    throng_world *world = make_world(WALKERS);
    const float vertices[] = {-12, 0,     -12, -12, 0,     12, 12, 0,     12, 12, 0, -12, /* the floor */
                              0,   0,     -8,  0,   3,     -8, 0,  3,     8,  0,  0, 8,   /* a wall */
                              1,   -2000, 1,   9,   -2000, 1,  1,  -2000, 9};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7, 8, 9, 10, 0, 0, 2, 4, 7, 7, 1, 1, 1};
    throng_part_def def = define_part(THRONG_SHAPE_TRIANGLES);
    def.vertices = vertices;
    def.indices = indices;
    def.vertex_count = with_rubbish ? 11 : 8;
    def.triangle_count = with_rubbish ? 8 : 4;
    memcpy(def.pose.position, at, sizeof def.pose.position);
    add_part(world, &def);
    const throng_place floor = snap_point(world, AT(at[0] + 3, at[1] + 1, at[2] + 3), 2);
    ck_assert_double_eq_tol(floor.point[1], at[1], 1e-3);
    const double length =
        path_between(world, AT(at[0] - 9, at[1], at[2] + 1), AT(at[0] + 9, at[1], at[2] + 1));
    throng_world_destroy(world);
    return length;
}

TEST(distance_from_the_origin_empty_triangles_and_one_far_below_change_no_path_or_height)
{
    const double usual = path_round_wall(AT(0, 0, 0), false);
    ck_assert_double_eq_tol(usual, 2 * hypot(9, 7.4), 0.5);
    ck_assert_double_eq_tol(path_round_wall(AT(0, 0, 0), true), usual, 1e-3);
    ck_assert_double_eq_tol(path_round_wall(AT(10000, 10000.37, -10000), true), usual, usual / 100);
    ck_assert_double_eq_tol(path_round_wall(AT(-3e6, 0, 7e6), false), usual, usual / 100);
}

TEST(a_level_with_nothing_walkable_or_in_centimetres_is_refused_with_the_knob_that_mends_it)
{
    write_text("z_up.obj", "v 0 0 0\nv 10 0 0\nv 10 10 0\nv 0 10 0\nf 1 2 3 4\n");
    write_text("cm.obj", "v 0 0 0\nv 0 0 2000\nv 2000 0 2000\nv 2000 0 0\nf 1 2 3 4\n");
    throng_world *world = make_world(YARD);
    const throng_navmesh_info before = navmesh_of(world, 0);
    static const char *const cases[][3] = {
        {"level.size", "[0.24, 0.01, 0.24]", "level.scale"},
        {"kinds.walker.body.radius", "15", "body.radius of 15"},
        {"level.size", "[2400, 100, 2400]", "level.scale to 0.01"},
        {"level.size", "[1e8, 1, 1e8]", "navmesh.build to nearby"},
        {"navmesh.cell_size", "0.005", "too fine"},
        {"navmesh.cell_height", "0.001", "too fine"},
        {"level.file", "cm.obj", "level.scale to 0.01"},
        {"level.file", "z_up.obj", "set level.up to z"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        ASSERT_STATUS(throng_world_set(world, cases[i][0], cases[i][1]), THRONG_BAD_INPUT, cases[i][0]);
        ASSERT_CONTAINS(throng_world_error(world), cases[i][2]);
    }
    throng_part_def huge = define_part(THRONG_SHAPE_BOX);
    huge.extent[0] = huge.extent[2] = 1e5;
    ASSERT_STATUS(throng_part_add(world, &huge, NULL), THRONG_BAD_INPUT, "a huge part");
    run_steps(world, 1);
    ck_assert_uint_eq(throng_part_count(world), 1);
    ck_assert_uint_eq(navmesh_of(world, 0).revision, before.revision);
    reset_world(world, WALKERS "level: {file: z_up.obj, up: z}");
    ck_assert(snap_point(world, AT(5, 0, -5), 0.1).found);
    reset_world(world, WALKERS "level: {file: cm.obj, scale: 0.01}");
    ck_assert(snap_point(world, AT(15, 0, 15), 0.1).found);
    throng_world_destroy(world);
}

TEST(bad_questions_and_too_many_sizes_are_refused)
{
    throng_world *world = make_world(WALKERS "kinds.bird: {spawn.count: 0}");
    ck_assert(!snap_point(world, AT(0, 0, 0), 5).found);
    throng_place place;
    throng_sphere sphere = {{0, 0, 0}, 1};
    ASSERT_STATUS(throng_navmesh_snap(world, 1, &sphere, 1, &place), THRONG_BAD_INPUT, "a flier");
    ASSERT_CONTAINS(throng_world_error(world), "body.type");
    ASSERT_STATUS(throng_navmesh_snap(world, 2, &sphere, 1, &place), THRONG_BAD_INPUT, "no kind");
    ASSERT_STATUS(throng_navmesh_snap(world, 0, NULL, 1, &place), THRONG_BAD_INPUT, "no spheres");
    ASSERT_STATUS(throng_navmesh_snap(NULL, 0, &sphere, 1, &place), THRONG_BAD_INPUT, "no world");
    sphere.radius = -1;
    ASSERT_STATUS(throng_navmesh_build(world, &sphere, 1), THRONG_BAD_INPUT, "a negative radius");
    const throng_journey journey = journey_between(AT(0, 0, 0), AT(NAN, 0, 0));
    ASSERT_STATUS(throng_navmesh_reach(world, 0, &journey, 1, &place.found), THRONG_BAD_INPUT, "NaN");
    ASSERT_CONTAINS(throng_world_error(world), "journey 0");

    const char *yaml = WALKERS "kinds.bird: {spawn.count: 0}\n";
    for (int i = 1; i <= 8; i++)
        yaml = format_text("%skinds.size%d: {extends: walker, body.radius: %d}\n", yaml, i, i);
    ASSERT_STATUS(throng_world_apply(world, make_scene(yaml)), THRONG_BAD_INPUT, "nine sizes");
    ASSERT_CONTAINS(throng_world_error(world), "more than 8 sizes");
    throng_world_destroy(world);
}

TEST(the_overlay_outlines_the_floor)
{
    throng_world *world = make_world(YARD);
    throng_draw_line lines[256];
    uint32_t count = 0;
    ASSERT_WORLD_OK(world, throng_draw(world, (const char *[]){"navmesh"}, 1, 0, lines, 256, &count));
    double walls = 0;
    for (uint32_t i = 0; i < count; i++)
        walls += lines[i].colour[3] == 255 ? distance_between(lines[i].from, lines[i].to) : 0;
    ck_assert_double_eq_tol(walls, 4 * 23.1, 1);
    throng_world_destroy(world);
}

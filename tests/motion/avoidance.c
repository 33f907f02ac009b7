/* Steering round the level. */
#include <math.h>

#include "fliers.h"
#include "support/ways.h"

static double nearest_triangle(const triangle_list *list, const double point[3])
{
    double least = INFINITY;
    for (uint32_t i = 0; i < list->count; i++)
        least = fmin(least, distance_to_triangle(&list->items[i], point));
    return least;
}

/* These fliers turn within one step, so the next velocity shows the choice. */
#define NIMBLE                                                                                               \
    "bounds.type: open\nkinds: {bee: {acceleration.max: 1e6, look_ahead: {time: 1, strength: 1000}, "        \
    "body.radius: 0, " LONER "}}"

static void assert_flies_along(const agent *flier, const throng_way *way, double speed)
{
    for (int axis = 0; axis < 3; axis++)
        ck_assert_double_eq_tol(flier->velocity[axis], speed * way->direction[axis], 0.02);
}

TEST(fliers_turn_to_the_directions_that_a_brute_force_chooses)
{
    enum { FLIERS = 300, SPEED = 6 };
    throng_world *world = make_world(NIMBLE);
    generator random = {17};
    const throng_part_def clutter = random_triangles(&random, 500, 10);
    add_part(world, &clutter);
    agent *before = new_agents(FLIERS);
    for (uint32_t i = 0; i < FLIERS; i++) {
        random_unit_vector(&random, before[i].velocity);
        for (int axis = 0; axis < 3; axis++) {
            before[i].position[axis] = random_between(&random, -10, 10);
            before[i].velocity[axis] *= SPEED;
        }
    }
    spawn_agents(world, before, FLIERS);
    run_steps(world, 1);
    const agent *after = read_agents(world);
    const triangle_list list = level_triangles(world);
    uint32_t turned = 0;
    for (uint32_t i = 0; i < FLIERS; i++) {
        const throng_way way = expected_way(&list, &before[i], SPEED, 1e-3);
        if (nearest_triangle(&list, before[i].position) < 0.5 ||
            way.choice != expected_way(&list, &before[i], SPEED, -1e-3).choice)
            continue;
        assert_flies_along(&after[i], &way, way.distance);
        turned += way.choice > 0;
    }
    ck_assert_uint_gt(turned, FLIERS / 8);
    throng_world_destroy(world);
}

TEST(flier_with_every_way_blocked_slows_and_takes_the_longest)
{
    throng_world *world = make_world("level: {shape: box, size: [3, 2, 6]}\n" NIMBLE);
    const agent before = {.position = {0.3, 0.2, -1}, .velocity = {10, 0, 0}};
    const throng_id id = spawn_agent(world, before);
    run_steps(world, 1);
    const triangle_list list = level_triangles(world);
    const throng_way way = expected_way(&list, &before, 10, 0);
    ck_assert(way.distance > 4 && way.distance < 5);
    const agent after = read_agent(world, id);
    assert_flies_along(&after, &way, way.distance);
    throng_world_destroy(world);
}

TEST(bees_keep_their_bodies_clear_of_the_tower)
{
    throng_world *world =
        make_world("extends: bees\nkinds: {bee: {body.radius: 0.5, spawn.centre: [-16, 8, 0]}}\n"
                   "targets: {flower: {places: [[16, 8, 0], [-5, 8, 0]], interval: 5}}");
    const triangle_list list = level_triangles(world);
    double least = INFINITY;
    for (uint32_t look = 0; look < 100; look++) {
        run_steps(world, 6);
        const agent *agents = read_agents(world);
        for (uint32_t i = 0; i < 150; i++)
            if (hypot(agents[i].position[0], agents[i].position[2]) < 4.7)
                least = fmin(least, nearest_triangle(&list, agents[i].position));
    }
    ck_assert(least > 0.45 && least < 0.7);
    throng_world_destroy(world);
}

typedef struct variant {
    double shift;
    float extra[3][3]; /* a triangle */
} variant;

/* How far one flier goes on its way over a floor and round a pillar. */
static double length_of_path(const variant *how)
{
    throng_world *world = make_world(
        format_text("bounds: {type: open, centre: [%g, 0, 0]}\ntargets: {perch: {position: [%g, 1, 0]}}\n"
                    "level: {shape: cylinder, size: [6, 40, 6], position: [%g, 0, 0]}\n"
                    "kinds: {bee: {target: perch, cluster.points: 0, travel.arrive: 0.2, " LONER "}}",
                    how->shift, how->shift + 15, how->shift));
    float corners[6][3] = {{-60, 0, -40}, {60, 0, -40}, {0, 0, 60}};
    memcpy(corners[3], how->extra, sizeof how->extra);
    throng_part_def floor = define_part(THRONG_SHAPE_TRIANGLES);
    floor.vertices = corners[0];
    floor.vertex_count = 6;
    floor.triangle_count = 2;
    floor.pose.position[0] = how->shift;
    add_part(world, &floor);
    spawn_agent(world, (agent){.position = {how->shift - 15, 1, 0.5}});
    const double length = 400 * step_without_crossing(world, 400);
    ck_assert_uint_eq(count_in_phase(world, THRONG_PHASE_ARRIVED), 1);
    throng_world_destroy(world);
    return length;
}

TEST(path_is_the_same_far_from_the_origin_and_with_faulty_triangles)
{
    static const variant variants[] = {
        {10000, {{0}}},
        {0, {{-5, 1, -9}, {-5, 1, 0}, {-5, 1, 9}}},
        {0, {{0, -2000, 0}, {1, -2000, 0}, {0, -2000, 1}}},
    };
    const double usual = length_of_path(&(variant){0});
    ck_assert(usual > 30.3 && usual < 36);
    for (size_t i = 0; i < COUNT_OF(variants); i++)
        ck_assert_double_eq_tol(length_of_path(&variants[i]), usual, 0.01 * usual);
}

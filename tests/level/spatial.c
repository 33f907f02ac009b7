/* Spatial queries: their generators, tests, curves and picks. */
#include <math.h>

#include "support/navmeshes.h"

#define BIRDS "kinds.bird: {spawn.count: 0}\n"

/* A wall 8 m long across x = 0, and a house in one corner. */
#define COVER                                                                                                \
    YARD "obstacles.wall: {size: [0.4, 3, 8], position: [0, 1.5, 0]}\n"                                      \
         "obstacles.house: {size: [5, 3, 5], position: [8, 1.5, 8]}\n"

typedef struct point_list {
    throng_scored_point *items;
    uint32_t count;
} point_list;

static throng_query_request between(const double self[3], const double target[3])
{
    throng_query_request request = {.given = 1 << THRONG_CONTEXT_SELF | 1 << THRONG_CONTEXT_TARGET};
    memcpy(request.contexts[THRONG_CONTEXT_SELF].position, self, 3 * sizeof *self);
    memcpy(request.contexts[THRONG_CONTEXT_TARGET].position, target, 3 * sizeof *target);
    request.contexts[THRONG_CONTEXT_TARGET].facing[0] = -2;
    return request;
}

static point_list explained(throng_world *world, const char *query, throng_query_request request)
{
    point_list list = {test_memory(1024 * sizeof *list.items), 0};
    ASSERT_WORLD_OK(world, throng_query_explain(world, query, &request, list.items, 1024, &list.count));
    return list;
}

static throng_scored_point pick(throng_world *world, throng_query_request request, uint32_t status)
{
    throng_query_result result;
    throng_scored_point picked = {0};
    ASSERT_WORLD_OK(world, throng_query_run(world, "q", &request, 1, &result, &picked, 1));
    ck_assert_uint_eq(result.status, status);
    ck_assert_uint_eq(result.count, status == THRONG_QUERY_FOUND || status == THRONG_QUERY_KEPT);
    return picked;
}

static double degrees_between(const double from[3], const double point[3], double x, double z)
{
    const double own_x = point[0] - from[0];
    const double own_z = point[2] - from[2];
    return fabs(atan2(own_x * z - own_z * x, own_x * x + own_z * z)) * 180 / M_PI;
}

TEST(each_generator_fills_its_shape_round_its_context)
{
    static const struct {
        const char *knobs;
        uint32_t count;
        double nearest, furthest, widest, slack;
    } shapes[] = {
        {"generator: ring, radius: 7, points: 12", 12, 7, 7, 180, 1e-3},
        {"generator: donut, inner_radius: 2, radius: 8, rings: 4", 64, 2, 8, 180, 1e-3},
        {"generator: grid, radius: 4, spacing: 2, inner_radius: 1", 24, 2, 5.657, 180, 1e-3},
        {"generator: cone, radius: 9, points: 5", 15, 3, 9, 45, 1e-3},
        {"generator: cone, angle: 20, towards: self, points: 3, rings: 1", 3, 10, 10, 100, 1e-3},
        {"generator: scatter, inner_radius: 3, points: 1000, angle: 120", 1000, 3, 10, 60, 0.3},
    };
    throng_world *world = make_world(BIRDS);
    const double target[3] = {1e5, 20, -30};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        reset_world(world, format_text(BIRDS "queries.q: {around: target, %s}", shapes[i].knobs));
        const point_list list = explained(world, "q", between(AT(1e5, 0, 0), target));
        ck_assert_uint_eq(list.count, shapes[i].count);
        double nearest = INFINITY;
        double furthest = 0;
        double widest = 0;
        for (const throng_scored_point *one = list.items; one != list.items + list.count; one++) {
            nearest = fmin(nearest, distance_between(one->point, target));
            furthest = fmax(furthest, distance_between(one->point, target));
            widest = fmax(widest, degrees_between(target, one->point, -1, 0));
            ck_assert(one->point[1] == 20 && one->score == 1 && !one->failed);
        }
        ck_assert_double_eq_tol(nearest, shapes[i].nearest, shapes[i].slack);
        ck_assert_double_eq_tol(furthest, shapes[i].furthest, shapes[i].slack);
        ck_assert_double_eq_tol(widest, shapes[i].widest, shapes[i].slack);
    }
    throng_world_destroy(world);
}

TEST(a_score_is_the_weighted_mean_of_its_curves)
{
    throng_world *world = make_world(
        BIRDS "queries.q: {generator: scatter, points: 300, tests: [side, near, far, mid]}\n"
              "query_tests.side: {measure: direction, from: target, ideal: 90, least: 0, most: 180, curve: "
              "smooth}\n"
              "query_tests.near: {from: target, least: 2, most: 12, prefer: less, curve: square, weight: 3}\n"
              "query_tests.far: {use: score, least: 4, most: 8, curve: root, weight: 2}\n"
              "query_tests.mid: {measure: direction, towards: target, use: filter, most: 150}");
    const double *self = AT(0, 0, 0);
    const double *target = AT(5, 0, 1);
    const point_list list = explained(world, "q", between(self, target));
    const throng_scored_point *best = list.items;
    for (const throng_scored_point *one = list.items; one != list.items + list.count; one++) {
        const double near = (12 - distance_between(one->point, target)) / 10;
        const double side = 1 - fabs(degrees_between(target, one->point, -1, 0) - 90) / 90;
        const double far = fmin(fmax((length_of(one->point) - 4) / 4, 0), 1);
        ck_assert_uint_eq(one->failed, near < 0 || near > 1                            ? 2
                                       : degrees_between(self, one->point, 5, 1) > 150 ? 4
                                                                                       : 0);
        if (!one->failed)
            ck_assert_double_eq_tol(
                one->score, (side * side * (3 - 2 * side) + 3 * near * near + 2 * sqrt(far)) / 6, 1e-4);
        best = one->score > best->score ? one : best;
    }
    ck_assert_double_eq(
        distance_between(pick(world, between(self, target), THRONG_QUERY_FOUND).point, best->point), 0);
    set_world_knob(world, "query_tests.near.most", "2");
    pick(world, between(self, AT(50, 0, 0)), THRONG_QUERY_NOTHING);
    throng_world_destroy(world);
}

TEST(tests_of_the_ground_agree_with_the_navmesh_and_the_triangles)
{
    throng_world *world = make_world(
        COVER "queries.q: {generator: grid, radius: 14, spacing: 1.1, tests: [hidden, short, open, floor]}\n"
              "query_tests.floor: {measure: navmesh}\n"
              "query_tests.open: {measure: reachable}\n"
              "query_tests.short: {measure: path_cost, least: 0, most: 14, prefer: less}\n"
              "query_tests.hidden: {measure: visible, from: target, expect: false, point_height: 1}");
    const double *self = AT(-2, 0, 0);
    const triangle_list triangles = level_triangles(world);
    const point_list list = explained(world, "q", between(self, AT(-9, 0, 0.3)));
    uint32_t counts[5] = {0};
    for (const throng_scored_point *one = list.items; one != list.items + list.count; one++) {
        const double cost = path_between(world, self, one->point);
        double way[3] = {one->point[0] + 9, one->point[1] + 1 - 1.62, one->point[2] - 0.3};
        const double length = length_of(way);
        for (uint32_t axis = 0; axis < 3; axis++)
            way[axis] /= length;
        const bool seen = first_crossing(&triangles, AT(-9, 1.62, 0.3), way, 0).distance > length;
        ck_assert_uint_eq(one->failed, !snap_point(world, one->point, 0.01).found ? 4
                                       : isinf(cost)                              ? 3
                                       : cost > 14                                ? 2
                                                                                  : seen);
        if (!one->failed)
            ck_assert_double_eq_tol(one->score, 1 - cost / 14, 0.01);
        counts[one->failed]++;
    }
    for (uint32_t i = 0; i < 5; i++)
        ck_assert_uint_gt(counts[i], 3);
    throng_world_destroy(world);
}

#define HIDING                                                                                               \
    "queries.q: {generator: scatter, points: 60, radius: 9, pick: random, tests: [open, hidden, far]}\n"     \
    "query_tests.open: {measure: reachable}\n"                                                               \
    "query_tests.far: {from: target}\n"                                                                      \
    "query_tests.hidden: {measure: visible, from: target, expect: false, use: score, weight: 3}\n"

TEST(the_same_query_gives_the_same_pick_100_times_alone_or_in_a_batch_and_a_key_varies_it)
{
    throng_world *world = make_world(COVER HIDING);
    throng_query_request requests[1500];
    for (uint32_t i = 0; i < COUNT_OF(requests); i++) {
        requests[i] = between(AT(-2, 0, 0), AT(-9, 0, 0));
        requests[i].key = i % 15;
    }
    throng_query_result results[COUNT_OF(requests)];
    throng_scored_point picks[COUNT_OF(requests)];
    ASSERT_WORLD_OK(world, throng_query_run(world, "q", requests, COUNT_OF(requests), results, picks, 1));
    for (uint32_t i = 0; i < COUNT_OF(requests); i++) {
        ck_assert(results[i].status == THRONG_QUERY_FOUND && picks[i].point[0] > 0 && picks[i].score > 0.75);
        ck_assert_double_eq(distance_between(picks[i].point, picks[i % 15].point), 0);
        ck_assert(i % 15 == 0 || distance_between(picks[i].point, picks[0].point) > 0);
    }
    for (uint32_t i = 0; i < 100; i++) {
        run_steps(world, 1);
        ck_assert_double_eq(
            distance_between(pick(world, requests[0], THRONG_QUERY_FOUND).point, picks[0].point), 0);
    }
    throng_world_destroy(world);
}

TEST(cover_that_is_only_scored_falls_back_to_open_ground_and_unbuilt_tiles_are_built)
{
    throng_world *world = make_world(YARD HIDING "navmesh: {build: nearby, tile_cells: 32}");
    const throng_query_request request = between(AT(-2, 0, 0), AT(-9, 0, 0));
    ck_assert_uint_eq(explained(world, "q", request).count, 0);
    ck_assert_uint_eq(navmesh_of(world, 0).built_tiles, 0);
    set_world_knob(world, "queries.q.pick", "best");
    const throng_scored_point open = pick(world, request, THRONG_QUERY_FOUND);
    ck_assert(open.score == 0.25F && open.point[0] > 4);

    throng_draw_line lines[1024];
    uint32_t count = 0;
    ASSERT_WORLD_OK(world, throng_draw(world, (const char *[]){"queries"}, 1, 0, lines, 1024, &count));
    const throng_draw_line *tallest = lines;
    for (uint32_t i = 0; i < count; i++)
        tallest = lines[i].to[1] > tallest->to[1] ? &lines[i] : tallest;
    ck_assert(count > 60 && tallest->to[0] == open.point[0] && tallest->to[2] == open.point[2]);
    throng_world_destroy(world);
}

TEST(a_random_pick_is_any_of_those_near_the_best_and_no_other)
{
    throng_world *world =
        make_world(BIRDS "queries.q: {generator: ring, points: 12, pick: random, tests: [ahead]}\n"
                         "query_tests.ahead: {measure: direction, prefer: less}");
    uint32_t counts[3] = {0};
    throng_query_request request = between(AT(0, 0, 0), AT(0, 0, 0));
    for (; request.key < 300; request.key++) {
        const throng_scored_point picked = pick(world, request, THRONG_QUERY_FOUND);
        ck_assert_double_gt(picked.point[2], 8);
        counts[lround(picked.point[0] / 5) + 1]++;
    }
    ck_assert(counts[0] > 70 && counts[1] > 70 && counts[2] > 70);
    throng_world_destroy(world);
}

TEST(spread_picks_are_apart_and_each_is_the_best_that_is_left)
{
    throng_world *world =
        make_world(BIRDS "queries.q: {generator: scatter, points: 400, pick: spread, tests: [near],\n"
                         "            spread: {count: 20, apart: 2}}\n"
                         "query_tests.near: {prefer: less}");
    const throng_query_request request = between(AT(0, 0, 0), AT(0, 0, 0));
    throng_query_result result;
    throng_scored_point picks[32];
    ASSERT_WORLD_OK(world, throng_query_run(world, "q", &request, 1, &result, picks, 32));
    ck_assert_uint_eq(result.count, 20);
    const point_list list = explained(world, "q", request);
    for (uint32_t i = 0; i < 20; i++) {
        const throng_scored_point *best = NULL;
        for (const throng_scored_point *one = list.items; one != list.items + list.count; one++) {
            bool apart = true;
            for (uint32_t j = 0; j < i; j++)
                apart &= distance_between(one->point, picks[j].point) >= 1.999;
            best = apart && (!best || one->score > best->score) ? one : best;
        }
        ck_assert(best && distance_between(best->point, picks[i].point) == 0);
    }
    ASSERT_WORLD_OK(world, throng_query_run(world, "q", &request, 1, &result, picks, 5));
    ck_assert_uint_eq(result.count, 5);
    throng_world_destroy(world);
}

TEST(a_pick_is_kept_until_it_fails_or_a_new_one_is_both_clearly_better_and_far_enough)
{
    throng_world *world =
        make_world(BIRDS "queries.q: {generator: ring, tests: [near], keep: {enabled: true, distance: 3}}\n"
                         "query_tests.near: {from: target, least: 1, most: 21, prefer: less}");
    throng_query_request request = between(AT(0, 0, 0), AT(0, 0, 15));
    ck_assert_double_eq(pick(world, request, THRONG_QUERY_FOUND).point[2], 10);
    request.given |= 1 << THRONG_CONTEXT_CURRENT;
    static const double currents[][3] = {{6, 15, true}, {0, 7.5, true}, {0, 6.5, false}, {0, 14.5, false}};
    for (size_t i = 0; i < COUNT_OF(currents); i++) {
        const bool kept = currents[i][2] != 0;
        request.contexts[THRONG_CONTEXT_CURRENT] =
            (throng_context){.position = {currents[i][0], 0, currents[i][1]}};
        ck_assert_double_eq(pick(world, request, kept ? THRONG_QUERY_KEPT : THRONG_QUERY_FOUND).point[2],
                            kept ? currents[i][1] : 10);
    }
    throng_world_destroy(world);
}

TEST(bad_queries_and_requests_are_refused_by_name)
{
    throng_world *world = make_world(BIRDS "queries.q: {generator: grid, tests: [near]}\n"
                                           "query_tests.near: {from: group, most: 5}");
    static const char *const edits[][3] = {{"queries.q.spacing", "0.01", "raise its spacing"},
                                           {"queries.q.inner_radius", "11", "inner_radius"},
                                           {"queries.q.tests", "[naer]", "near"},
                                           {"query_tests.near.least", "6", "query_tests.near"}};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        ASSERT_STATUS(throng_world_set(world, edits[i][0], edits[i][1]), THRONG_BAD_INPUT, edits[i][0]);
        ASSERT_CONTAINS(throng_world_error(world), edits[i][2]);
    }
    throng_query_request request = between(AT(0, 0, 0), AT(0, 0, 0));
    throng_query_result result;
    throng_scored_point picked;
    ASSERT_STATUS(throng_query_run(world, "q", &request, 1, &result, &picked, 1), THRONG_BAD_INPUT,
                  "no group");
    ASSERT_CONTAINS(throng_world_error(world), "'group'");
    request.given |= 1 << THRONG_CONTEXT_GROUP;
    pick(world, request, THRONG_QUERY_FOUND);
    ASSERT_STATUS(throng_query_run(world, "r", &request, 1, &result, &picked, 1), THRONG_BAD_INPUT,
                  "no query");
    ASSERT_STATUS(throng_query_run(world, "q", &request, 1, &result, &picked, 0), THRONG_BAD_INPUT,
                  "no room");
    ASSERT_STATUS(throng_query_run(world, "q", &request, 1, NULL, &picked, 1), THRONG_BAD_INPUT,
                  "no results");
    request.contexts[THRONG_CONTEXT_GROUP].facing[1] = NAN;
    ASSERT_STATUS(throng_query_run(world, "q", &request, 1, &result, &picked, 1), THRONG_BAD_INPUT, "NaN");
    throng_world_destroy(world);
}

/* The tasks that move a body, for walkers and for fliers. */
#include <math.h>

#include "field.h"

static throng_world *world;

/* The tasks, and then the state "done" or "failed". It knows of all in plain view. */
static throng_id start_doing(const char *tasks, const char *more, double x, double z)
{
    return field_start(&world,
                       format_text("kinds.guard.sight.field_of_view: 360\n"
                                   "kinds.guard.speed.profile: run\n"
                                   "trees.t:\n"
                                   "  select: first\n"
                                   "  states:\n"
                                   "    busy:\n"
                                   "      do: %s\n"
                                   "      transitions: [{on: success, to: done}, {on: failure, to: failed}]\n"
                                   "    done:\n"
                                   "    failed:\n%s",
                                   tasks, more),
                       x, z);
}

TEST(a_walker_moves_round_a_wall_faces_goes_home_and_fails_where_no_route_leads)
{
    throng_id guard = start_doing("[move_to: [14, 0, 0], face: [14, 0, 20]]", "", 6, 0);
    run_until_state(world, guard, "t.done", 200);
    ck_assert_double_lt(distance_from(world, guard, 14, 0), 0.8);
    float facing = 0;
    ASSERT_WORLD_OK(world,
                    throng_read(world, &guard, 1, &(throng_output){"facing_z", &facing, 0, THRONG_F32}, 1));
    ck_assert_float_gt(facing, 0.95F);
    ck_assert(ask(world, guard, "unreachable([-20, 4, 20])").number);
    ck_assert(ask(world, guard, "unreachable([-20, 4, 20], 8) or unreachable(home) or unreachable").number ==
              0);

    guard = start_doing("{move_to: [-20, 4, 20]}", "", -12, 20);
    run_until_state(world, guard, "t.failed", 200);

    guard = start_doing("[move_to: [-5, 0, 0], go_home]", "", 0, 0);
    strike(world, guard, 0, 60);
    run_steps(world, 20);
    ck_assert_double_eq_tol(ask(world, guard, "health").number, 0.4, 1e-6);
    ck_assert_double_eq_tol(ask(world, guard, "since_hurt").number, 1, 0.06);
    run_until_state(world, guard, "t.done", 200);
    ck_assert_double_lt(distance_from(world, guard, 0, 0), 1.2);
    ck_assert(ask(world, guard, "health == 1 and not alerted").number);

    guard = start_doing("[query: {name: far, as: spot}, move_to: spot]",
                        "queries.far: {generator: ring, radius: 6, tests: [hidden, near]}\n"
                        "query_tests:\n"
                        "  hidden: {measure: visible, from: anchor, expect: false}\n"
                        "  near: {measure: direction, from: self, prefer: less, use: score}",
                        8, 0);
    run_until_state(world, guard, "t.done", 300);
    ck_assert_double_gt(read_agent(world, guard).position[0], 10);
    throng_world_destroy(world);
}

TEST(a_walker_chases_keeps_its_distance_and_flees)
{
    throng_id guard = start_doing("[wait_until: alerted, chase]", "", 0, -10);
    throng_id actor = place_actor(world, -8, -10);
    for (int step = 0; step < 100 && strcmp(state_of(world, guard), "t.done") != 0; step++) {
        move_actor(world, actor, -8, -10 + 0.05 * step, THRONG_STANCE_WALK);
        run_steps(world, 1);
    }
    ck_assert_str_eq(state_of(world, guard), "t.done");
    ck_assert_double_lt(ask(world, guard, "target.distance").number, 1.2);

    guard = start_doing("[wait_until: alerted, chase: {give_up: 1}]", "", -8, 20);
    throng_actor_def on_roof = define_actor(-17.5, 20);
    on_roof.position[1] = 4;
    add_actor(world, &on_roof);
    ck_assert_uint_gt(run_until_state(world, guard, "t.failed", 200), 40);

    guard = start_doing("[wait_until: alerted, keep_distance: {least: 6, most: 10}]", "", 0, -15);
    actor = place_actor(world, -2, -15);
    const double places[] = {-2, -16, -14};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        move_actor(world, actor, places[i], -15, THRONG_STANCE_WALK);
        run_steps(world, 100);
        ck_assert_double_eq_tol(distance_from(world, guard, places[i], -15), 8, 2);
        ck_assert_double_lt(ask(world, guard, "pace").number, 0.05);
    }

    /* Straight away is over the edge. */
    guard = start_doing("[wait_until: alerted, flee: {distance: 15}]", "", 28, -15);
    place_actor(world, 24, -15);
    run_until_state(world, guard, "t.done", 200);
    ck_assert_double_ge(distance_from(world, guard, 24, -15), 14.9);

    guard = start_doing("{flee: {distance: 5}}", "", 0, -15);
    run_until_state(world, guard, "t.done", 100);
    ck_assert_double_ge(distance_from(world, guard, 0, -15), 4.9);
    throng_world_destroy(world);
}

/* The order in which it comes near the points, as letters. */
static const char *watch_patrol(throng_id id, uint32_t steps)
{
    static const double points[][2] = {{-4, 0}, {0, -4}, {4, 0}};
    char *order = test_memory(64), *end = order;
    for (; steps > 0 && end < order + 6; steps--) {
        run_steps(world, 1);
        const agent now = read_agent(world, id);
        for (size_t i = 0; i < COUNT_OF(points); i++)
            if (hypot(now.position[0] - points[i][0], now.position[2] - points[i][1]) < 1.5 &&
                (end == order || end[-1] != (char)('a' + i)))
                *end++ = (char)('a' + i);
    }
    return order;
}

LOOP_TEST(walkers_and_fliers_patrol_and_wander, 2)
{
    const char *body = _i ? "kinds.flier: {extends: guard, body.type: flier, speed: {min: 0, max: 4}}\n" : "";
    const char *points = "kinds.guard.patrol.points: [[-4, 0.5, 0], [0, 0.5, -4], [4, 0.5, 0]]\n";
    const char *const tasks[] = {"patrol", "{patrol: {turn_back: true, pause: 0.2}}",
                                 "{wander: {radius: 4, pause: 0.5}}"};
    const char *const orders[] = {"bcabca", "bcbabc"};
    for (size_t i = 0; i < COUNT_OF(tasks); i++) {
        start_doing(tasks[i], format_text("%s%s", body, points), -25, -25);
        const throng_id id = spawn_agent(world, (agent){.position = {0, 0.5 * _i, -7}, .kind = (uint32_t)_i});
        set_world_knob(world, "relationships.default", "neutral");
        if (i < COUNT_OF(orders)) {
            const char *order = watch_patrol(id, 600);
            ck_assert_str_eq(order, orders[i]);
            continue;
        }
        double furthest = 0;
        uint32_t rests = 0;
        for (int look = 0; look < 60; look++) {
            run_steps(world, 5);
            furthest = fmax(furthest, distance_from(world, id, 0, -7));
            rests += length_of(read_agent(world, id).velocity) < 0.5;
        }
        ck_assert_double_eq_tol(furthest, 3.7, 1.5);
        ck_assert(rests > 2 && rests < 55);
    }
    throng_world_destroy(world);
}

TEST(an_agent_is_watched_by_one_that_faces_it_within_the_angle)
{
    const throng_id guard = start_doing(
        "wait", "actors.spy: {position: [-10, 0, -15], script: 'face 0 0 -15; wait 1; face 0 0 -5'}", 0, -15);
    run_steps(world, 15);
    ck_assert(ask(world, guard, "watched_by(target, 2) and not watched_by(nobody, 360)").number);
    run_steps(world, 15);
    ck_assert(ask(world, guard, "watched_by(target, 92) and not watched_by(target, 88)").number);
    ck_assert(ask(world, guard, "watched_by").number == 0);
    throng_world_destroy(world);
}

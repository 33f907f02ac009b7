/* The tasks that follow and shun a target, for bodies that fly. */
#include <math.h>

#include "field.h"

static throng_world *world;
static throng_id bird, actor;

/* A flier at that height over (0, -15), which does the tasks once it knows of an actor on the ground. */
static void start_flying(const char *tasks, double height, double actor_x)
{
    field_start(&world,
                format_text("kinds.guard.sight.field_of_view: 360\n"
                            "kinds.bird: {extends: guard, body.type: flier, relationships.friendly: guard}\n"
                            "abilities.peck.range: 2\n"
                            "trees.t:\n"
                            "  select: first\n"
                            "  states:\n"
                            "    busy:\n"
                            "      do: [wait_until: alerted, %s]\n"
                            "      transitions: [{on: success, to: done}, {on: failure, to: failed}]\n"
                            "    done:\n"
                            "    failed:\n",
                            tasks),
                28, 28);
    bird = spawn_agent(world, (agent){.position = {0, height, -15}, .kind = 1});
    actor = place_actor(world, actor_x, -15);
}

static double distance_to_actor(void)
{
    return ask(world, bird, "target.distance").number;
}

TEST(a_flier_chases_strikes_searches_keeps_its_distance_and_goes_home)
{
    start_flying("chase: {within: 1.5}, use_ability: peck, go_home", 6, -10);
    run_until_event(world, THRONG_EVENT_DAMAGED, 200);
    ck_assert_double_eq(read_actor(world, actor).health, 90);
    run_until_state(world, bird, "t.done", 200);
    ck_assert_double_lt(ask(world, bird, "distance(home)").number, 1.5);

    start_flying("investigate: {seconds: 9}", 6, -10);
    run_steps(world, 160);
    ck_assert_double_lt(distance_to_actor(), 1.5);

    start_flying("investigate: {seconds: 1}, search: {radius: 3, seconds: 2}", 6, -10);
    ck_assert_uint_lt(run_until_state(world, bird, "t.done", 400), 200);
    ck_assert_double_lt(distance_to_actor(), 4.5);

    start_flying("keep_distance: {least: 6, most: 10}", 3, -2);
    const double places[] = {-2, -14, -9};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        jump_actor(world, actor, places[i], -15);
        run_steps(world, 100);
        ck_assert_double_eq_tol(distance_to_actor(), 8, 2);
        ck_assert_double_lt(ask(world, bird, "pace").number, 0.05);
    }
    throng_world_destroy(world);
}

/* At first a level stride adds almost nothing to the distance. */
TEST(one_that_is_straight_above_a_threat_is_not_cornered)
{
    start_flying("flee: {distance: 20}", 17, 0);
    run_until_state(world, bird, "t.done", 200);
    ck_assert_double_ge(distance_to_actor(), 19.9);

    start_flying("keep_distance: {least: 12, most: 14}", 11, 0);
    run_steps(world, 100);
    ck_assert_double_eq_tol(distance_to_actor(), 13, 1);
    throng_world_destroy(world);
}

TEST(a_fliers_front_is_where_it_goes_and_a_flanker_keeps_off_it)
{
    const throng_id guard = field_start(
        &world,
        "kinds.guard.sight.field_of_view: 360\n"
        "kinds.bird: {speed: {min: 0, max: 1e-6}, reactions.own: ignore}\n"
        "trees.t.states: {go: {when: alerted, do: [set_speed: run, circle_to: {point: [-22, 0, -20]}]}}",
        -8, -21);
    bird = spawn_agent(world, (agent){.position = {-15, 1, -15}, .velocity = {0, 0, -1}, .kind = 1});
    for (uint32_t step = 0; step < 300 && read_agent(world, guard).position[0] > -15; step++)
        run_steps(world, 1);
    ck_assert_double_gt(read_agent(world, guard).position[2], -12);
    ck_assert_double_eq(ask(world, guard, "watched_by(target, 170)").number, 0);
    set_world_knob(world, "kinds.bird.record.walk", "0");
    throng_record record;
    ASSERT_WORLD_OK(world, throng_records_read(world, &bird, 1, &record));
    ck_assert(record.gait == THRONG_GAIT_WALK && record.travel == THRONG_TRAVEL_FORWARD);
    throng_world_destroy(world);
}

/* It wanders far more widely than the bounds, which are 40 m across. */
TEST(a_flier_picks_its_places_within_its_share_of_the_bounds)
{
    for (uint32_t percent = 20; percent <= 60; percent += 40) {
        world = make_world(
            format_text("world.step_rate: 10\nbounds: {type: steer, margin: 1, size: [40, 40, 40]}\n"
                        "kinds.bird: {speed: {min: 0, max: 4}, mind.tree: t, task.bounds_share: %g}\n"
                        "trees.t.states: {roam: {do: {wander: {radius: 500, pause: 0}}}}",
                        percent / 100.0));
        bird = spawn_agent(world, (agent){0});
        double furthest = 0;
        for (uint32_t step = 0; step < 200; step++) {
            run_steps(world, 1);
            const agent now = read_agent(world, bird);
            furthest = fmax(furthest, fmax(fabs(now.position[0]), fabs(now.position[2])));
        }
        ck_assert_double_eq_tol(furthest, 20 * percent / 100.0, 1);
        throng_world_destroy(world);
    }
}

/* Tasks that run alongside a state's others. */
#include "field.h"

static throng_world *world;

#define ALL_ROUND "kinds.guard.sight.field_of_view: 360\nkinds.guard.speed.profile: run\n"

/* How often that ability fires in so many steps. */
static uint32_t count_fired(const char *ability, uint32_t steps)
{
    uint32_t fired = 0;
    for (; steps > 0; steps--) {
        run_steps(world, 1);
        const throng_event *cue = find_event(world, THRONG_EVENT_ABILITY_FIRED);
        fired += cue && strcmp(throng_event_label(world, cue), ability) == 0;
    }
    return fired;
}

/* In a state, and in the root, where there is no target at the first decision. */
LOOP_TEST(a_chase_and_a_blow_go_on_after_the_first_catch, 3)
{
    const char *const trees[] = {"states: {fight: {when: alerted, meanwhile: [chase, use_ability]}}",
                                 "states: {fight: {when: alerted, meanwhile: [close_in, use_ability]}}",
                                 "meanwhile: [chase, use_ability], states: {only: {}}"};
    const throng_id guard = field_start(
        &world,
        format_text(ALL_ROUND "kinds.guard.ability.attack: act\nabilities.act.amount: 1\ntrees.t: {%s}",
                    trees[_i]),
        0, -15);
    run_steps(world, 5);
    const throng_id actor = place_actor(world, -4, -15);
    for (int leg = 1; leg <= 2; leg++) {
        jump_actor(world, actor, -4.0 * leg, -15);
        ck_assert_uint_ge(count_fired("act", 100), 2);
        ck_assert_double_eq_tol(distance_from(world, guard, -4.0 * leg, -15), 0.8, 0.4);
    }
    throng_world_destroy(world);
}

TEST(a_flight_begins_again_when_the_threat_follows)
{
    const throng_id guard = field_start(
        &world, ALL_ROUND "trees.t.states: {shy: {when: alerted, meanwhile: {flee: {distance: 6}}}}", 0, -15);
    const throng_id actor = place_actor(world, 2, -15);
    for (int leg = 0; leg < 2; leg++) {
        jump_actor(world, actor, 2 - 5.0 * leg, -15);
        run_steps(world, 60);
        ck_assert_double_eq_tol(distance_from(world, guard, 2 - 5.0 * leg, -15), 7, 1.1);
    }
    throng_world_destroy(world);
}

TEST(later_tasks_wait_for_a_querys_first_answer_and_follow_its_next)
{
    const throng_id guard = field_start(
        &world,
        ALL_ROUND
        "queries.beside: {generator: ring, around: target, radius: 3, tests: [near]}\n"
        "query_tests.near: {measure: distance, from: anchor, prefer: less, use: score}\n"
        "trees.t.states:\n"
        "  shadow: {when: alerted, retry: 99, meanwhile: [query: {name: beside, as: spot}, move_to: spot]}",
        0, -15);
    const throng_id actor = place_actor(world, -6, -15);
    for (int leg = 1; leg <= 2; leg++) {
        jump_actor(world, actor, -6.0 * leg, -15);
        run_steps(world, 80);
        ck_assert_str_eq(state_of(world, guard), "t.shadow");
        ck_assert_double_lt(distance_from(world, guard, 3 - 6.0 * leg, -15), 1.5);
    }
    throng_world_destroy(world);
}

/* The gun is ready again in the very decision that would see the shout end. */
LOOP_TEST(a_use_ends_as_its_own_ability_did_though_another_has_begun, 2)
{
    const throng_id guard = field_start(
        &world,
        ALL_ROUND "abilities: {gun: {type: ranged, range: 9, cooldown: 0, amount: 0}, shout: {type: call}}\n"
                  "trees.t:\n"
                  "  select: first\n"
                  "  meanwhile: {use_ability: gun}\n"
                  "  states:\n"
                  "    cry:\n"
                  "      do: {use_ability: shout}\n"
                  "      transitions: [{on: success, to: done}, {on: failure, to: failed}]\n"
                  "    done:\n"
                  "    failed:\n",
        0, -15);
    run_steps(world, 1);
    place_actor(world, -4, -15);
    run_steps(world, 4);
    if (_i)
        strike(world, guard, 0, 1);
    run_until_state(world, guard, _i ? "t.failed" : "t.done", 8);
    ck_assert(!_i || find_event(world, THRONG_EVENT_ABILITY_STARTED));
    ck_assert_uint_eq(count_fired("gun", 7), 1);
    throng_world_destroy(world);
}

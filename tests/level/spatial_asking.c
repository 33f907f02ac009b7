/* Spatial queries that minds ask during a step: the budget, turns, and answers that come a step later. */
#include "support/snapshots.h"

enum { ASKERS = 400 };

/* Each asks for ever, and changes state at each answer. A query costs 20 points, so 20 fit in a step. */
static throng_world *world_of_askers(const char *test)
{
    return make_world(
        format_text("obstacles.wall: {size: [0.2, 10, 10]}\n"
                    "query.points_per_step: 400\n"
                    "queries.q: {generator: ring, tests: [own]}\n"
                    "query_tests.own: {measure: %s, use: score}\n"
                    "kinds.asker: {spawn.count: %d, mind: {tree: t, rate: 60}}\n"
                    "trees.t:\n"
                    "  select: first\n"
                    "  states:\n"
                    "    one: {do: [query: {name: q}, wait: 0.01], transitions: [{on: success, to: other}]}\n"
                    "    other: {do: [query: {name: q}, wait: 0.01], transitions: [{on: success, to: one}]}",
                    test, ASKERS));
}

/* Counts the step's changes of state, in all and for each slot. */
static uint32_t count_answers(const throng_world *world, uint32_t *answers)
{
    uint32_t count = 0;
    const throng_event *events = throng_events(world, &count);
    uint32_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        total += events[i].type == THRONG_EVENT_STATE_CHANGED;
        answers[events[i].agent >> 24] += events[i].type == THRONG_EVENT_STATE_CHANGED;
    }
    return total;
}

LOOP_TEST(askers_over_the_budget_take_turns_and_a_snapshot_keeps_their_place, 2)
{
    throng_world *world = world_of_askers(_i ? "visible" : "distance");
    run_steps(world, 10);
    const saved middle = save_world(world);
    uint32_t answers[ASKERS] = {0};
    uint32_t total = 0;
    for (uint32_t step = 0; step < 100; step++) {
        run_steps(world, 1);
        total += count_answers(world, answers);
    }
    ck_assert_uint_le(total, 2 * 20 * 100);
    for (uint32_t slot = 0; slot < ASKERS; slot++)
        ck_assert_uint_ge(answers[slot], 2);
    const saved end = save_world(world);
    load_world(world, middle);
    run_steps(world, 100);
    assert_same_bytes(save_world(world), end);
    throng_world_destroy(world);
}

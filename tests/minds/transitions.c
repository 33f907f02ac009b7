/* Explicit transitions, data between tasks, and when minds decide. */
#include "lab.h"

static void send(const char *signal)
{
    ASSERT_WORLD_OK(bench.world, throng_minds_signal(bench.world, &bench.subject, 1, signal));
}

TEST(transitions_fire_on_tick_success_failure_and_signals_by_priority)
{
    lab_start(
        "select: first\n"
        "transitions: [{on: alarm, to: far.deep}, {when: d > 0, to: safe, priority: 2}]\n"
        "states:\n"
        "  start:\n"
        "    do: {work: 1}\n"
        "    transitions:\n"
        "      - {on: success, when: b > 0, to: safe}\n"
        "      - {on: success, to: second}\n"
        "  second:\n"
        "    do: {work: 2}\n"
        "    transitions: [{on: failure, to: start}, {when: c > 0, to: closed}, {when: c > 0, to: far}]\n"
        "  closed: {when: false}\n"
        "  far: {states: {shallow: {}, deep: {while: true, firm: true}}, transitions: {on: alarm, to: "
        "start}}\n"
        "  safe: {do: {work: 4}, transitions: {when: b > 5, end: success}}",
        "signals: [alarm]");
    ASSERT_STATE_AFTER(1, ".start");
    set_dials(1, 0, 0, 0);
    ASSERT_STATE_AFTER(1, ".second");
    ASSERT_CONTAINS(described(bench.world, bench.subject), "because: t.start has a transition on success\n");
    set_dials(-2, 0, 0, 0);
    ASSERT_STATE_AFTER(1, ".start");
    send("alarm");
    ASSERT_STATE_AFTER(1, ".far.deep");
    send("alarm");
    ASSERT_STATE_AFTER(1, ".start");
    set_dials(0, 0, 0, 1);
    send("alarm");
    ASSERT_STATE_AFTER(10, ".safe");
    ASSERT_CONTAINS(described(bench.world, bench.subject), "on tick when d > 0\n");
    ASSERT_JOURNAL("+1 -1 +2 -2 +1 -1 +1 -1 +4 ");
    set_dials(0, 6, 1, 0);
    ASSERT_STATE_AFTER(1, ".start");
    set_dials(1, 0, 1, 0);
    ASSERT_STATE_AFTER(2, ".far.shallow");
    ASSERT_STATUS(throng_minds_signal(bench.world, &bench.subject, 1, "alram"), THRONG_BAD_INPUT, "");
    lab_end();
}

TEST(a_delayed_transition_fires_later_unless_its_state_is_left)
{
    lab_start("select: first\n"
              "states:\n"
              "  armed: {transitions: [{when: b > 0, delay: 0.4, to: gone}, {when: c > 0, to: detour}]}\n"
              "  detour: {do: {mark: 1}, transitions: {on: success, delay: 0.2, to: armed}}\n"
              "  gone: {transitions: {when: elapsed >= 0.5, to: armed}}",
              "");
    set_dials(0, 1, 0, 0);
    ASSERT_STATE_AFTER(1, ".armed");
    set_dials(0, 0, 0, 0);
    ASSERT_STATE_AFTER(3, ".armed");
    ASSERT_STATE_AFTER(1, ".gone");
    ASSERT_STATE_AFTER(4, ".gone");
    set_dials(0, 1, 0, 0);
    ASSERT_STATE_AFTER(1, ".armed");
    set_dials(0, 0, 1, 0);
    ASSERT_STATE_AFTER(1, ".detour");
    set_dials(0, 0, 0, 0);
    ASSERT_STATE_AFTER(1, ".detour");
    ASSERT_STATE_AFTER(1, ".armed");
    ASSERT_STATE_AFTER(10, ".armed");
    ASSERT_JOURNAL("1 ");
    lab_end();
}

TEST(two_states_that_hand_over_for_ever_are_bounded_and_named)
{
    lab_start("select: first\n"
              "states:\n"
              "  ping: {do: {mark: 1}, transitions: {on: success, to: pong}}\n"
              "  pong: {transitions: [{when: b > 0, to: out}, {to: ping}]}\n"
              "  out:",
              "");
    run_steps(bench.world, 3);
    const throng_event *loop = find_event(bench.world, THRONG_EVENT_TREE_LOOPED);
    ck_assert_ptr_nonnull(loop);
    const char *one = throng_event_label(bench.world, loop);
    const char *other = throng_column_label(bench.world, "state", (uint32_t)loop->amount);
    ck_assert_str_eq(strcmp(one, other) < 0 ? one : other, "t.ping");
    ck_assert_str_eq(strcmp(one, other) < 0 ? other : one, "t.pong");
    ASSERT_CONTAINS(bench.warnings, "t.ping");
    ASSERT_CONTAINS(bench.warnings, "t.pong");
    ck_assert_ptr_eq(strchr(bench.warnings, '\n'), strrchr(bench.warnings, '\n'));
    ck_assert_uint_le(strlen(take_journal()), 3 * 9 * strlen("1 "));
    set_dials(0, 1, 0, 0);
    ASSERT_STATE_AFTER(1, ".out");
    lab_end();
}

TEST(inputs_bind_to_facts_outputs_knobs_and_used_trees)
{
    lab_start("states:\n"
              "  outer:\n"
              "    do:\n"
              "      - note: {number: b * 2, point: 'offset(home, 1, 2, 3)', agent: self, as: kept}\n"
              "      - mark: kept.number + speed.max + bonus\n"
              "    states:\n"
              "      report:\n"
              "        when: kept.number > b\n"
              "        do: [{emit: {signal: found, point: kept, other: kept.agent, amount: c}}, {wait: 9}]\n"
              "      lent: {use: part}",
              "signals: [other, found]\n"
              "parameters: {bonus: 100}\n"
              "kinds.subject.speed.max: 10\n"
              "trees.part: {facts: {kept: 7}, meanwhile: {mark: kept}, states: {inside: {}}}");
    set_dials(0, 3, 0.5, 0);
    ASSERT_STATE_AFTER(1, ".outer.report");
    const throng_event *event = find_event(bench.world, THRONG_EVENT_SIGNALLED);
    ck_assert_str_eq(throng_event_label(bench.world, event), "found");
    ck_assert_uint_eq(event->other, bench.subject);
    ck_assert_float_eq(event->amount, 0.5F);
    ck_assert_double_eq(distance_between(event->position, (double[]){1, 2, 3}), 0);
    set_dials(0, 7, 0, 0);
    ASSERT_STATE_AFTER(1, ".outer.lent.inside");
    ASSERT_JOURNAL("116 7 ");
    lab_end();
}

static uint64_t decisions_in(uint32_t steps, uint32_t most_in_one)
{
    uint64_t sum = 0;
    for (; steps > 0; steps--) {
        run_steps(bench.world, 1);
        ck_assert_uint_le(counters_of(bench.world).decisions, most_in_one);
        sum += counters_of(bench.world).decisions;
    }
    return sum;
}

TEST(minds_take_turns_sleep_when_nothing_can_change_and_wake_at_once)
{
    lab_start("states: {afraid: {when: fear > 0.5}, woken: {when: quiet > 0}, hurt: {when: health < 1},\n"
              "         watching: {when: polls > 0 and b > 0}, rest: {do: {wait: 6}}}",
              "parameters: {polls: 1}\nkinds.subject.health.max: 10");
    set_world_knob(bench.world, "mind.rate", "2");
    const throng_id *ids = lab_fill(1000);
    ck_assert_uint_eq(decisions_in(1, 1000), 1000);
    ck_assert_uint_eq(decisions_in(10, 200), 2000);
    ck_assert_double_gt(counters_of(bench.world).think_ms, 0);

    set_world_knob(bench.world, "parameters.polls", "0");
    ck_assert_uint_eq(decisions_in(1, 1000), 1000);
    ck_assert_uint_eq(decisions_in(20, 0), 0);

    bench.dials[1][3] = bench.dials[2][3] = 1;
    ASSERT_WORLD_OK(bench.world, throng_minds_wake(bench.world, &ids[1], 1));
    ASSERT_WORLD_OK(bench.world, throng_write(bench.world, &ids[3], 1,
                                              &(throng_input){"fear", &(float){1}, 0, THRONG_F32}, 1));
    strike(bench.world, ids[4], 0, 1);
    ck_assert_uint_eq(decisions_in(1, 3), 3);
    const char *const expected[] = {"t.rest", "t.woken", "t.rest", "t.afraid", "t.hurt"};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        ck_assert_str_eq(state_of(bench.world, ids[i]), expected[i]);
    ck_assert_uint_le(decisions_in(27, 3), 6);
    ck_assert_uint_eq(decisions_in(1, 1000), 997);
    run_steps(bench.world, 10);
    ASSERT_WORLD_OK(bench.world, throng_write(bench.world, &bench.subject, 1,
                                              &(throng_input){"health", &(float){5}, 0, THRONG_F32}, 1));
    ASSERT_STATE_AFTER(1, ".hurt");
    lab_end();
}

TEST(tasks_stop_when_their_agent_goes_dies_changes_kind_or_has_its_tree_reshaped)
{
    static const char more[] = "parameters: {bound: 0}\n"
                               "kinds.subject.health.max: 10\n"
                               "kinds.twin: {extends: subject}\n"
                               "kinds.other: {spawn.count: 0, mind.tree: u}\n"
                               "trees.u.states: {only: {do: {work: 3}}}";
    lab_start("states: {high: {when: bound > 0}, low: {meanwhile: {work: 1}, do: {work: 2}}}", more);
    ASSERT_STATE_AFTER(1, ".low");
    const uint64_t before = hash_of(bench.world);
    ASSERT_STATUS(throng_world_set(bench.world, "trees.t.states", "{x: {do: fly}}"), THRONG_BAD_INPUT, "");
    ASSERT_CONTAINS(throng_world_error(bench.world), "override:1:10: t.x: do: there is no task 'fly'");
    ck_assert_uint_eq(hash_of(bench.world), before);
    set_world_knob(bench.world, "parameters.bound", "-1");
    ASSERT_WORLD_OK(bench.world, throng_write(bench.world, &bench.subject, 1,
                                              &(throng_input){"kind", &(uint32_t){1}, 0, THRONG_U32}, 1));
    ASSERT_STATE_AFTER(1, ".low");
    ASSERT_JOURNAL("+1 +2 ");

    set_world_knob(bench.world, "trees.t.states", "{new: {do: {work: 4}}}");
    ASSERT_STATE_AFTER(1, ".new");
    ASSERT_JOURNAL("-2 -1 +4 ");
    ASSERT_WORLD_OK(bench.world, throng_write(bench.world, &bench.subject, 1,
                                              &(throng_input){"kind", &(uint32_t){2}, 0, THRONG_U32}, 1));
    run_steps(bench.world, 1);
    ck_assert_str_eq(state_of(bench.world, bench.subject), "u.only");
    ASSERT_WORLD_OK(bench.world, throng_despawn(bench.world, &bench.subject, 1));
    ASSERT_JOURNAL("-4 +3 -3 ");

    bench.subject = spawn_agent(bench.world, (agent){0});
    ASSERT_STATE_AFTER(1, ".new");
    strike(bench.world, bench.subject, 0, 10);
    run_steps(bench.world, 1);
    ASSERT_JOURNAL("+4 -4 ");
    lab_end();
}

static uint32_t flip(void *context, throng_word_call *call)
{
    call->outputs[0].number = ++*(uint32_t *)context % 2;
    return 0;
}

static uint32_t point_ahead(void *context, throng_word_call *call)
{
    (void)context;
    call->outputs[0].point[0] = call->inputs[0].point[0] + call->inputs[1].number;
    call->outputs[0].point[1] = call->outputs[0].point[2] = 0;
    call->outputs[1].number += call->phase != THRONG_TASK_STOP;
    return call->outputs[1].number < 3 ? THRONG_TASK_RUNNING : THRONG_TASK_SUCCEEDED;
}

TEST(a_callers_task_has_inputs_and_outputs_and_a_fickle_condition_cannot_hang_a_decision)
{
    uint32_t calls = 0;
    const throng_word words[] = {
        {sizeof *words, THRONG_TYPE_SWITCH, "fickle", .run = flip, .context = &calls},
        {sizeof *words, THRONG_TYPE_TASK, "plan", .run = point_ahead,
         .inputs = {{"from", "home", .type = THRONG_TYPE_POINT}, {"by", .type = THRONG_TYPE_NUMBER}},
         .outputs = {{"goal", .type = THRONG_TYPE_POINT}, {"calls", .type = THRONG_TYPE_NUMBER}}},
    };
    lab_scene("", "");
    for (size_t i = 0; i < COUNT_OF(words); i++)
        ASSERT_OK(throng_vocabulary_add(bench.words, &words[i], NULL), "");
    lab_start(
        "states: {s: {do: [plan: {by: 5, as: way}, mark: way.calls, mark: 'distance(way, home)', wait: 9]}}",
        "");
    run_steps(bench.world, 2);
    ASSERT_JOURNAL("");
    run_steps(bench.world, 1);
    ASSERT_JOURNAL("3 5 ");

    lab_start("select: first\nstates: {s: {when: fickle, do: {mark: 1}}}", "");
    run_steps(bench.world, 4);
    ck_assert_uint_le(strlen(take_journal()), 4 * strlen("1 "));
    lab_end();
}

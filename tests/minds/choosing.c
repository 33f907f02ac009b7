/* How a state chooses among its children, and what follows when one ends. */
#include <math.h>

#include "lab.h"

TEST(a_higher_rung_pre_empts_and_a_lapsed_one_gives_way)
{
    lab_start("states:\n"
              "  high: {when: b > 0, do: {work: 1}}\n"
              "  middle: {when: c > 2, while: c > 1, firm: d > 0, do: {work: 2}}\n"
              "  low: {do: {work: 3}}",
              "");
    ASSERT_STATE_AFTER(1, ".low");
    set_dials(0, 0, 2, 0);
    ASSERT_STATE_AFTER(1, ".low");
    set_dials(0, 0, 3, 0);
    ASSERT_STATE_AFTER(1, ".middle");
    set_dials(0, 0, 2, 0);
    ASSERT_STATE_AFTER(1, ".middle");
    set_dials(0, 1, 0, 1);
    ASSERT_STATE_AFTER(3, ".middle");
    set_dials(0, 1, 2, 0);
    ASSERT_STATE_AFTER(1, ".high");
    ASSERT_CONTAINS(described(bench.world, bench.subject), "because: t.high came first, with b > 0\n");
    set_dials(0, 0, 2, 0);
    ASSERT_STATE_AFTER(1, ".low");
    ASSERT_JOURNAL("+3 -3 +2 -2 +1 -1 +3 ");
    const char *text = described(bench.world, bench.subject);
    ASSERT_CONTAINS(text, "state: t.low\n");
    ASSERT_CONTAINS(text, "tasks: work\n");
    ASSERT_CONTAINS(text, "from t.high\nbecause: t.high no longer applied, for want of b > 0\n");
    ASSERT_CONTAINS(text, "fact c: 2\n");

    lab_start("states:\n"
              "  branch: {when: b > 0, meanwhile: {work: 1}, states: {x: {when: c > 0}, y: {when: d > 0}}}\n"
              "  rest:",
              "");
    set_dials(0, 1, 0, 0);
    ASSERT_STATE_AFTER(1, ".rest");
    set_dials(0, 1, 0, 1);
    ASSERT_STATE_AFTER(1, ".branch.y");
    set_dials(0, 1, 1, 0);
    ASSERT_STATE_AFTER(1, ".branch.x");
    set_dials(0, 1, 0, 0);
    ASSERT_STATE_AFTER(1, ".rest");
    ASSERT_JOURNAL("+1 -1 ");
    lab_end();
}

TEST(a_state_that_fails_on_entry_falls_back_in_the_same_step_and_is_tried_again_later)
{
    lab_start("states:\n"
              "  best: {do: [{mark: 1}, {require: b > 0}, {work: 5}], retry: 0.5}\n"
              "  good: {states: {inner: {meanwhile: {require: false}}}}\n"
              "  fallback: {do: {work: 2}}",
              "");
    ASSERT_STATE_AFTER(1, ".fallback");
    ck_assert_uint_eq(count_events(bench.world, THRONG_EVENT_STATE_CHANGED), 1);
    ASSERT_CONTAINS(described(bench.world, bench.subject), "because: t.good failed");
    set_dials(0, 1, 0, 0);
    ASSERT_STATE_AFTER(4, ".fallback");
    ASSERT_STATE_AFTER(1, ".best");
    ASSERT_JOURNAL("1 +2 -2 1 +5 ");

    lab_start("states: {only: {do: {require: b > 0}}}", "");
    ASSERT_STATE_AFTER(3, "");
    lab_end();
}

TEST(steps_and_sequences_run_in_order_and_a_finished_state_runs_once_a_turn)
{
    lab_start("states:\n"
              "  tour:\n"
              "    select: sequence\n"
              "    cooldown: 1\n"
              "    meanwhile: {work: 9}\n"
              "    do: {mark: 0}\n"
              "    states:\n"
              "      one: {do: [{work: 1}, {mark: 11}]}\n"
              "      skipped: {when: false, do: {mark: 66}}\n"
              "      two: {do: {wait: 0.3}}\n"
              "  rest:",
              "");
    ASSERT_STATE_AFTER(2, ".tour.one");
    set_dials(1, 0, 0, 0);
    ASSERT_STATE_AFTER(1, ".tour.two");
    ASSERT_STATE_AFTER(2, ".tour.two");
    ASSERT_STATE_AFTER(1, ".rest");
    ASSERT_JOURNAL("+9 0 +1 -1 11 -9 ");
    set_dials(-1, 0, 0, 0);
    ASSERT_STATE_AFTER(9, ".rest");
    ASSERT_JOURNAL("");
    ASSERT_STATE_AFTER(1, ".rest");
    ASSERT_JOURNAL("+9 0 +1 -1 -9 ");

    lab_start("select: sequence\nstates: {x: {do: {mark: 1}}, y: {do: {mark: 2}}}", "");
    run_steps(bench.world, 3);
    ASSERT_JOURNAL("1 2 1 2 1 2 ");
    ck_assert_str_eq(bench.warnings, "");
    lab_end();
}

TEST(random_children_come_in_the_shares_of_their_weights)
{
    lab_start("select: random\n"
              "states: {one: {}, three: {weight: 3}, never: {weight: 0}, barred: {when: false, weight: 50},\n"
              "         four: {weight: 2 * 2}}",
              "");
    const throng_id *ids = lab_fill(LAB_AGENTS);
    run_steps(bench.world, 1);
    uint32_t before[LAB_AGENTS], after[LAB_AGENTS], counts[8] = {0};
    ASSERT_WORLD_OK(bench.world, throng_read(bench.world, ids, LAB_AGENTS,
                                             &(throng_output){"state", before, 4, THRONG_U32}, 1));
    for (uint32_t i = 0; i < LAB_AGENTS; i++)
        counts[before[i]]++;
    const double expected[] = {0, 0, 250, 750, 0, 0, 1000};
    for (size_t state = 0; state < COUNT_OF(expected); state++)
        ck_assert_double_le(fabs(counts[state] - expected[state]), 4 * sqrt(expected[state]));
    run_steps(bench.world, 3);
    ASSERT_WORLD_OK(bench.world, throng_read(bench.world, ids, LAB_AGENTS,
                                             &(throng_output){"state", after, 4, THRONG_U32}, 1));
    ck_assert_mem_eq(before, after, sizeof before);
    lab_end();
}

TEST(the_best_score_wins_and_another_must_beat_it_by_the_margin)
{
    lab_start("select: utility\n"
              "states:\n"
              "  choose:\n"
              "    select: utility\n"
              "    margin: 0.5\n"
              "    states: {x: {score: b}, y: {score: c}, z: {score: 100, when: d > 0}}",
              "");
    set_dials(0, 1, 2, 0);
    ASSERT_STATE_AFTER(1, ".choose.y");
    set_dials(0, 2.5, 2, 0);
    ASSERT_STATE_AFTER(1, ".choose.y");
    set_dials(0, 2.6, 2, 0);
    ASSERT_STATE_AFTER(1, ".choose.x");
    set_dials(0, 2.6, 2, 1);
    ASSERT_STATE_AFTER(1, ".choose.z");
    lab_end();
}

TEST(a_condition_counts_only_once_it_has_lasted)
{
    lab_start("states: {held: {when: b > 0 for 0.5}, steady: {when: 'steady(c > 0, 0.3)'}, rest: {}}", "");
    for (int flicker = 0; flicker < 8; flicker++) {
        set_dials(0, flicker % 4 != 3, flicker % 2, 0);
        ASSERT_STATE_AFTER(1, ".rest");
    }
    set_dials(0, 1, 0, 0);
    ASSERT_STATE_AFTER(5, ".rest");
    ASSERT_STATE_AFTER(1, ".held");
    set_dials(0, 0, 1, 0);
    ASSERT_STATE_AFTER(3, ".rest");
    ASSERT_STATE_AFTER(1, ".steady");
    set_dials(0, 0, 0, 0);
    ASSERT_STATE_AFTER(3, ".steady");
    ASSERT_STATE_AFTER(1, ".rest");
    lab_end();
}

static const char ladder[] = "facts:\n"
                             "  hurt: a < nerve * (1 - b)\n"
                             "  near: c <= 2\n"
                             "states:\n"
                             "  escape: {when: hurt}\n"
                             "  rout: {when: d >= 7 and b < 0.5}\n"
                             "  fetch: {when: [d == 5, not near, 'b > 0.2 or a > 0.9']}\n"
                             "  engaged:\n"
                             "    when: c < 20 * (0.5 + b)\n"
                             "    states:\n"
                             "      heal: {when: d == 4 and a != 1}\n"
                             "      back_off: {when: 'near and not (d > 2 or a >= b)'}\n"
                             "      hold: {when: 'min(a, b) > 0.6 and abs(c - 10) < 5'}\n"
                             "      attack: {when: d != 0}\n"
                             "  rejoin: {when: -c < -30}\n"
                             "  wander:";

static const char *ladder_in_c(const double *dials)
{
    const float a = (float)dials[0], b = (float)dials[1], c = (float)dials[2], d = (float)dials[3];
    if (a < 0.25F * (1 - b))
        return "t.escape";
    if (d >= 7 && b < 0.5F)
        return "t.rout";
    if (d == 5 && c > 2 && (b > 0.2F || a > 0.9F))
        return "t.fetch";
    if (c < 20 * (0.5F + b)) {
        if (d == 4 && a != 1)
            return "t.engaged.heal";
        if (c <= 2 && d <= 2 && a < b)
            return "t.engaged.back_off";
        if (a > 0.6F && b > 0.6F && c > 5 && c < 15)
            return "t.engaged.hold";
        if (d != 0)
            return "t.engaged.attack";
    }
    return c > 30 ? "t.rejoin" : "t.wander";
}

/* The values are coarse, so that many lie on a bound. Later rounds start from whatever the last has left. */
TEST(a_ladder_agrees_with_plain_c_in_2000_random_situations)
{
    lab_start(ladder, "parameters: {nerve: 0.25}");
    const throng_id *ids = lab_fill(LAB_AGENTS);
    generator dice = {7};
    uint32_t states[LAB_AGENTS], reached = 0;
    for (int round = 0; round < 4; round++) {
        for (uint32_t i = 0; i < LAB_AGENTS; i++) {
            const double values[] = {random_below(&dice, 11) / 10.0, random_below(&dice, 11) / 10.0,
                                     random_below(&dice, i % 2 ? 41 : 6), random_below(&dice, 9)};
            memcpy(bench.dials[i], values, sizeof values);
        }
        run_steps(bench.world, 1);
        ASSERT_WORLD_OK(bench.world, throng_read(bench.world, ids, LAB_AGENTS,
                                                 &(throng_output){"state", states, 4, THRONG_U32}, 1));
        for (uint32_t i = 0; i < LAB_AGENTS; i++) {
            const char *state = throng_column_label(bench.world, "state", states[i]);
            if (strcmp(state, ladder_in_c(bench.dials[i])) != 0)
                ck_abort_msg("not %s:\n%s", ladder_in_c(bench.dials[i]), described(bench.world, ids[i]));
            reached |= 1U << states[i];
        }
    }
    ck_assert_int_eq(__builtin_popcount(reached), 9);
    lab_end();
}

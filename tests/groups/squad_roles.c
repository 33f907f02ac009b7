/* Claims, fixed roles, what releases a role, and the count of engaged allies. */
#include "barracks.h"

static throng_world *world;
static throng_id first, second, third;

static void muster(const char *scene)
{
    world = make_world(scene);
    first = post_guard(world, 0, 0);
    second = post_guard(world, 5, 0);
    third = post_guard(world, 10, 0);
}

static uint32_t role_of(throng_id who)
{
    return squad_row_of(world, who).role;
}

TEST(a_role_has_one_holder_in_a_squad_and_a_claim_replaces_the_last)
{
    muster(RED_SQUAD("", ""));
    assign_squad(world, third, "blue");
    for (uint32_t role = THRONG_ROLE_APPROACHER; role < THRONG_ROLES; role++)
        ck_assert(claim(world, first, role) && claim(world, first, role) && !claim(world, second, role) &&
                  claim(world, third, role));
    ck_assert(claim(world, second, THRONG_ROLE_FLANKER) && !claim(world, second, THRONG_ROLE_SUPPORT));
    ck_assert_uint_eq(role_of(second), THRONG_ROLE_FLANKER);
    ck_assert_uint_eq(events_within(world, THRONG_EVENT_ROLE_CLAIMED, 20), 3);

    ck_assert(claim(world, second, THRONG_ROLE_NONE));
    run_steps(world, 1);
    const throng_event event = the_event(world, THRONG_EVENT_ROLE_RELEASED);
    ck_assert(event.agent == second && event.detail == THRONG_ROLE_FLANKER);
    assign_squad(world, third, "red");
    ck_assert_uint_eq(role_of(third), THRONG_ROLE_NONE);
    assign_squad(world, first, "");
    ck_assert(!claim(world, first, THRONG_ROLE_FLANKER) && claim(world, third, THRONG_ROLE_SUPPORT));
    throng_world_destroy(world);
}

TEST(a_kind_claims_only_what_it_is_eligible_for_or_has_a_fixed_role)
{
    muster(RED_SQUAD("squad.eligible: [suppressor, approacher]", ""));
    ck_assert(!claim(world, first, THRONG_ROLE_FLANKER) && claim(world, first, THRONG_ROLE_SUPPRESSOR));
    set_world_knob(world, "squad.eligible", "[flanker]");
    ck_assert_uint_eq(role_of(first), THRONG_ROLE_NONE);
    set_world_knob(world, "squad.role", "support");
    ck_assert(!claim(world, first, THRONG_ROLE_FLANKER) && !claim(world, first, THRONG_ROLE_NONE));
    ck_assert_uint_eq(squad_of(world, first).holders[THRONG_ROLE_SUPPORT], 3);
    throng_world_destroy(world);
}

TEST(forgetting_one_who_does_not_count_as_hostile_keeps_the_role)
{
    muster(RED_SQUAD("beliefs.memory: 1, squad.hostile: [feared]", ""));
    tip_off(world, first, place_actor(world, 0, 100), 1, THRONG_THREAT_LOW);
    ck_assert(claim(world, first, THRONG_ROLE_FLANKER));
    ck_assert_uint_eq(events_within(world, THRONG_EVENT_ROLE_RELEASED, 20), 0);
    throng_world_destroy(world);
}

TEST(death_retreat_and_forgetting_release_a_role)
{
    muster(RED_SQUAD("mind.tree: moods, health.corpse_time: 9, beliefs.memory: 2", MOODS));
    const throng_id thief = place_actor(world, 0, 100);
    ck_assert(claim(world, first, THRONG_ROLE_FLANKER));
    strike(world, first, 0, 100);
    run_steps(world, 1);
    ck_assert_uint_eq(squad_of(world, first).size, 0);
    ASSERT_WORLD_OK(world, throng_forget(world, &second, 1));

    ck_assert(claim(world, second, THRONG_ROLE_FLANKER));
    write_fear(world, second, 1);
    run_steps(world, 1);
    ck_assert(claim(world, third, THRONG_ROLE_FLANKER));

    tip_off(world, third, thief, 1, THRONG_THREAT_LOW);
    run_steps(world, 15);
    ck_assert_uint_eq(role_of(third), THRONG_ROLE_FLANKER);
    ck_assert_uint_gt(steps_until(world, THRONG_EVENT_ROLE_RELEASED, 6), 0);
    ck_assert_uint_eq(the_event(world, THRONG_EVENT_EXPIRED).agent, third);

    tip_off(world, third, thief, 1, THRONG_THREAT_LOW);
    ck_assert(claim(world, third, THRONG_ROLE_FLANKER));
    ASSERT_WORLD_OK(world, throng_actor_remove(world, thief));
    run_steps(world, 8);
    ck_assert_uint_eq(role_of(third), THRONG_ROLE_NONE);
    throng_world_destroy(world);
}

/* Three claims lapse together, and their reviews fall in different steps. */
TEST(a_role_outlasts_a_target_that_has_gone_unseen_by_at_most_the_review_interval)
{
    for (uint32_t steps = 1; steps <= 21; steps += 20) {
        muster(format_text(RED_SQUAD("squad.review_interval: %g", ""), steps / 10.0));
        const throng_id thief = place_actor(world, 0, 100), holders[] = {first, second, third};
        for (uint32_t i = 0; i < COUNT_OF(holders); i++) {
            tip_off(world, holders[i], thief, 1, THRONG_THREAT_LOW);
            ck_assert(claim(world, holders[i], THRONG_ROLE_APPROACHER + i));
        }
        run_steps(world, 4);
        ASSERT_WORLD_OK(world, throng_actor_remove(world, thief));
        ck_assert_uint_eq(events_within(world, THRONG_EVENT_ROLE_RELEASED, steps / 2), 0);
        ck_assert_uint_eq(events_within(world, THRONG_EVENT_ROLE_RELEASED, steps - steps / 2), 3);
        throng_world_destroy(world);
    }
}

/* The first guard's count must be that through all of the steps. */
static void hold_allies(uint32_t expected, uint32_t steps)
{
    for (; steps > 0; steps--) {
        run_steps(world, 1);
        ck_assert_uint_eq(squad_row_of(world, first).engaged_allies, expected);
    }
}

TEST(the_count_of_engaged_allies_ignores_blips_and_the_agent_itself)
{
    muster(RED_SQUAD("mind.tree: moods, squad.debounce: 1", MOODS));
    write_fear(world, first, 0.5F);
    hold_allies(0, 20);
    write_fear(world, second, 0.5F);
    hold_allies(0, 8);
    write_fear(world, second, 0);
    hold_allies(0, 20);

    write_fear(world, second, 0.5F);
    write_fear(world, third, 0.5F);
    hold_allies(0, 11);
    hold_allies(2, 5);
    ck_assert_uint_eq(squad_of(world, first).engaged, 3);

    /* One leaves for good, and the other for a moment, just as that is about to count. */
    ASSERT_WORLD_OK(world, throng_despawn(world, &third, 1));
    hold_allies(2, 7);
    write_fear(world, second, 0);
    hold_allies(2, 3);
    hold_allies(1, 2);
    write_fear(world, second, 0.5F);
    hold_allies(1, 20);
    throng_world_destroy(world);
}

TEST(trees_read_their_squad_and_split_its_roles)
{
    muster(RED_SQUAD("mind.tree: pick",
                     "trees.pick: {select: first, states: {"
                     "flank: {do: [claim_role: flanker, wait: 1, release_role, wait: 100]},"
                     "cover: {do: [claim_role: suppressor, wait: 100]}, advance: {}}}"));
    run_steps(world, 2);
    throng_value answers[3];
    const char *question = "in_squad and squadmates == 2 and role == none and not can_claim(flanker) and "
                           "can_claim(support) and engaged_allies == 0";
    ASSERT_WORLD_OK(world, throng_minds_ask(world, NULL, 3, question, answers));
    ck_assert(answers[0].number == 0 && answers[1].number == 0 && answers[2].number == 1);
    ck_assert(role_of(first) == THRONG_ROLE_FLANKER && role_of(second) == THRONG_ROLE_SUPPRESSOR);
    run_steps(world, 10);
    ck_assert_uint_eq(role_of(first), THRONG_ROLE_NONE);
    throng_world_destroy(world);
}

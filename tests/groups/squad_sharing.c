/* Who is told what, when a squad shares or broadcasts, and the calls that diagnose it. */
#ifdef __SSE2__
#include <xmmintrin.h>
#endif

#include "barracks.h"

static throng_world *world;
static throng_id seer, mate, thief;

/* The thief stands before the seer, and out of the mate's sight and hearing. */
static void stage(const char *scene)
{
    if (world)
        ASSERT_WORLD_OK(world, throng_world_restart(world, make_scene(scene), 0));
    else
        world = make_world(scene);
    seer = post_guard(world, 0, 0);
    mate = post_guard(world, 0, -29.5);
    thief = place_actor(world, 0, 10);
}

static bool knows(throng_id who)
{
    return belief_about(world, who, thief).awareness >= THRONG_AWARENESS_SUSPECTED;
}

TEST(a_detection_reaches_only_squadmates_in_range_and_is_not_relayed)
{
    stage(RED_SQUAD("", ""));
    const throng_id distant = post_guard(world, 0, -30.5), stranger = post_guard(world, 0, -20);
    assign_squad(world, stranger, "blue");
    ck_assert_uint_eq(steps_until(world, THRONG_EVENT_INTEL_SHARED, 5), 2);
    const throng_event alert = the_event(world, THRONG_EVENT_INTEL_SHARED);
    ck_assert(alert.agent == mate && alert.other == thief && alert.position[2] == 10);
    ck_assert_str_eq(throng_event_label(world, &alert), "high");
    ck_assert_uint_eq(steps_until(world, THRONG_EVENT_DETECTED, 1), 1);
    ck_assert_uint_eq(the_event(world, THRONG_EVENT_DETECTED).detail, THRONG_STIMULUS_SHARED);
    run_steps(world, 10);
    ck_assert(knows(mate) && !knows(distant) && !knows(stranger));
    throng_world_destroy(world);
}

TEST(it_shares_on_detection_on_tracking_or_only_when_told)
{
    const char *const moments[] = {"detected", "tracked", "told"};
    const uint32_t steps[] = {5, 8, 0};
    for (uint32_t i = 0; i < COUNT_OF(moments); i++) {
        stage(format_text(RED_SQUAD("beliefs.rise: 1.25, squad.share.when: %s", ""), moments[i]));
        ck_assert_uint_eq(steps_until(world, THRONG_EVENT_INTEL_SHARED, 20), steps[i]);
    }
    const throng_share_report report = share(world, seer, thief, 0);
    ck_assert(report.alerted == 1 && !report.automatic && knows(mate));
    throng_world_destroy(world);
}

TEST(the_receiver_takes_the_senders_place_motion_relationship_and_cover)
{
    stage(RED_SQUAD("squad.share.when: told, sight.sure_radius: 0", ""));
    ASSERT_WORLD_OK(world, throng_override_for_agents(world, &seer, 1, thief, THRONG_RELATIONSHIP_FEARED));
    add_wall(world, 5, 8, 6, 3);
    for (int step = 0; step < 12; step++) {
        move_actor(world, thief, 0.3 * step, 10, THRONG_STANCE_CROUCH);
        run_steps(world, 1);
    }
    share(world, seer, thief, 0);
    const throng_belief sent = belief_about(world, seer, thief), taken = belief_about(world, mate, thief);
    ck_assert(sent.took_cover && taken.took_cover && sent.predicted[0] > sent.position[0] + 0.5);
    ck_assert_mem_eq(taken.position, sent.position, sizeof sent.position);
    ck_assert_mem_eq(taken.velocity, sent.velocity, sizeof sent.velocity);
    ck_assert_double_eq_tol(taken.predicted[0], sent.predicted[0], 1e-4);
    ck_assert_uint_eq(taken.relationship, THRONG_RELATIONSHIP_FEARED);
    ck_assert_uint_eq(taken.stimulus, THRONG_STIMULUS_SHARED);
    run_steps(world, 20);
    ck_assert_double_eq_tol(belief_about(world, mate, thief).predicted[0],
                            belief_about(world, seer, thief).predicted[0], 1e-4);
    throng_world_destroy(world);
}

TEST(confidence_and_threat_only_rise_and_only_news_alerts)
{
    stage(RED_SQUAD("beliefs.decay: 0", ""));
    jump_actor(world, thief, 0, 100);
    tip_off(world, seer, thief, 0.3F, THRONG_THREAT_LOW);
    ck_assert_uint_eq(share(world, seer, thief, 0).alerted, 1);
    ck_assert_float_eq(belief_about(world, mate, thief).confidence, 0.3F);
    ck_assert_uint_eq(share(world, seer, thief, 0).alerted, 0);
    ck_assert_uint_eq(events_within(world, THRONG_EVENT_INTEL_SHARED, 2), 1);

    tip_off(world, mate, thief, 0.5F, THRONG_THREAT_MEDIUM);
    ck_assert_uint_eq(share(world, seer, thief, 0).alerted, 0);
    ck_assert_uint_eq(belief_about(world, mate, thief).threat, THRONG_THREAT_MEDIUM);
    tip_off(world, seer, thief, 0.3F, THRONG_THREAT_HIGH);
    ck_assert_uint_eq(share(world, seer, thief, 0).alerted, 1);
    ck_assert_uint_eq(belief_about(world, mate, thief).threat, THRONG_THREAT_HIGH);
    ck_assert_float_eq(belief_about(world, mate, thief).confidence, 0.5F);

    ASSERT_WORLD_OK(world, throng_forget(world, &mate, 1));
    ck_assert_uint_eq(share(world, seer, thief, 0).alerted, 1);
    throng_world_destroy(world);
}

TEST(a_dry_run_names_the_check_that_stops_a_share_and_force_passes_two)
{
    stage(RED_SQUAD("squad.share: {least_threat: high, range: 10}", ""));
    throng_actor_def stain = define_actor(1, 5);
    stain.clue = 1;
    const throng_id clue = add_actor(world, &stain);
    ASSERT_WORLD_OK(world, throng_actor_cap_confidence(world, thief, 0.7));
    ck_assert_uint_eq(share(world, seer, thief, THRONG_SHARE_DRY_RUN).check, THRONG_SHARE_NO_BELIEF);
    set_world_knob(world, "squad.share.range", "50");
    ck_assert_uint_eq(events_within(world, THRONG_EVENT_INTEL_SHARED, 5), 0);
    ck_assert_uint_eq(share(world, seer, clue, THRONG_SHARE_FORCED).check, THRONG_SHARE_CLUE);
    ck_assert_uint_eq(share(world, seer, thief, THRONG_SHARE_DRY_RUN).check, THRONG_SHARE_LOW_THREAT);
    set_world_knob(world, "squad.share.least_threat", "medium");
    const uint64_t before = hash_of(world);
    const throng_share_report dry = share(world, seer, thief, THRONG_SHARE_DRY_RUN);
    ck_assert(dry.check == THRONG_SHARE_PASSES && dry.reached == 1 && dry.automatic);
    ck_assert_uint_eq(hash_of(world), before);

    set_world_knob(world, "squad.share.range", "10");
    ck_assert_uint_eq(share(world, seer, thief, 0).check, THRONG_SHARE_OUT_OF_RANGE);
    assign_squad(world, mate, "");
    ck_assert_uint_eq(share(world, seer, thief, 0).check, THRONG_SHARE_NO_SQUADMATE);
    assign_squad(world, mate, "red");
    set_world_knob(world, "squad.share.least_threat", "high");
    ck_assert(!knows(mate) && share(world, seer, thief, THRONG_SHARE_FORCED).alerted == 1 && knows(mate));
    throng_world_destroy(world);
}

TEST(a_broadcast_needs_no_target_and_gives_the_suspect_threshold)
{
    stage(RED_SQUAD("squad.share.when: told, beliefs.suspect: 0.25", ""));
    const throng_id distant = post_guard(world, 0, -31);
    const throng_alert alert = {{7, 0, 3}, .threat = THRONG_THREAT_MEDIUM};
    ASSERT_WORLD_OK(world, throng_squad_broadcast(world, seer, &alert, NULL));
    run_steps(world, 1);
    const throng_event event = the_event(world, THRONG_EVENT_INTEL_SHARED);
    ck_assert(event.agent == mate && !event.other && event.detail == THRONG_THREAT_MEDIUM);
    const throng_belief held = belief_about(world, mate, 0);
    ck_assert(held.position[0] == 7 && held.threat == THRONG_THREAT_MEDIUM && held.confidence == 0.25F);
    ck_assert_uint_eq(belief_about(world, distant, 0).stimulus, THRONG_STIMULUS_NONE);
    throng_world_destroy(world);
}

TEST(one_chosen_agent_is_told_and_the_members_show_what_each_believes)
{
    stage(RED_SQUAD("squad.share.when: told", ""));
    const throng_id distant = post_guard(world, 0, -80);
    run_steps(world, 3);
    ASSERT_WORLD_OK(world, throng_squad_share_with(world, seer, thief, distant, NULL));
    throng_squad_member members[3];
    uint32_t count = 0;
    ASSERT_WORLD_OK(world, throng_squad_members(world, seer, thief, members, 3, &count));
    ck_assert(count == 3 && members[1].in_range && !members[2].in_range && members[2].range == 30);
    ck_assert_double_eq_tol(members[2].distance, 80, 1e-3);
    ck_assert(members[0].belief.in_sight && members[1].belief.stimulus == THRONG_STIMULUS_NONE);
    ck_assert_uint_eq(members[2].belief.stimulus, THRONG_STIMULUS_SHARED);
    run_steps(world, 1);
    ASSERT_WORLD_OK(world, throng_squad_alert(world, mate, &(throng_alert){.target = thief, .threat = 3}));
    run_steps(world, 1);
    ck_assert_uint_eq(the_event(world, THRONG_EVENT_INTEL_SHARED).agent, mate);
    ck_assert_uint_eq(belief_about(world, mate, thief).relationship, THRONG_RELATIONSHIP_ENEMY);
    throng_world_destroy(world);
}

#define RADIO "trees.radio.states: {call: {when: fear > 0, do: [share, wait: 100]}}"

/* The one who knows of another is the furthest from the mate. */
TEST(many_who_speak_of_one_target_do_not_drown_out_one_who_speaks_of_another)
{
    enum { CHORUS = 100 };
    stage(RED_SQUAD("squad.share.when: told, mind.tree: radio", RADIO));
    jump_actor(world, thief, 0, 100);
    const throng_id other = place_actor(world, 0, 200);
    for (uint32_t i = 0; i <= CHORUS; i++) {
        const throng_id sender = post_guard(world, 0, -31 - 0.25 * i);
        tip_off(world, sender, i < CHORUS ? thief : other, 0.5F,
                i == CHORUS - 1 ? THRONG_THREAT_HIGH : THRONG_THREAT_LOW);
        write_fear(world, sender, 1);
    }
    run_steps(world, 2);
    ck_assert_uint_eq(belief_about(world, mate, other).target, other);
    ck_assert_uint_eq(belief_about(world, mate, thief).threat, THRONG_THREAT_HIGH);
    ck_assert(!knows(seer));
    throng_world_destroy(world);
}

/* Each speaks of a target of its own, and is heard by a listener of its own. */
TEST(a_squad_can_speak_of_hundreds_of_targets_in_one_step)
{
    enum { PAIRS = 150 };
    stage(RED_SQUAD("squad.share.when: told, mind.tree: radio", RADIO));
    throng_id targets[PAIRS], listeners[PAIRS];
    for (uint32_t i = 0; i < PAIRS; i++) {
        const throng_id sender = post_guard(world, 100 + 40.0 * i, 0);
        listeners[i] = post_guard(world, 100 + 40.0 * i, -5);
        targets[i] = post_guard(world, 100 + 40.0 * i, -500);
        tip_off(world, sender, targets[i], 0.5F, THRONG_THREAT_LOW);
        write_fear(world, sender, 1);
    }
    ck_assert_uint_eq(events_within(world, THRONG_EVENT_INTEL_SHARED, 2), PAIRS);
    for (uint32_t i = 0; i < PAIRS; i++)
        ck_assert_uint_eq(belief_about(world, listeners[i], targets[i]).stimulus, THRONG_STIMULUS_SHARED);
    throng_world_destroy(world);
}

TEST(a_tree_shares_after_its_call_out_and_broadcasts)
{
    stage(RED_SQUAD("squad.share.when: told, mind.tree: radio",
                    "trees.radio.states: {call: {when: target.seen, do: [wait: 1, share, wait: 1, "
                    "broadcast: {point: [3, 0, 4], threat: high}, wait: 100]}}"));
    ck_assert_uint_eq(steps_until(world, THRONG_EVENT_INTEL_SHARED, 20), 12);
    ck_assert(knows(mate));
    ck_assert_uint_eq(steps_until(world, THRONG_EVENT_INTEL_SHARED, 20), 10);
    ck_assert_double_eq(belief_about(world, mate, 0).position[2], 4);
    throng_world_destroy(world);
}

#define CRIERS "trees.crier.states: {call: {when: fear > 0, do: [broadcast: {point: position}, wait: 100]}}"

/* Gives how many the broadcasts of the first `criers` alert. */
static uint32_t cry_out(const agent *all, uint32_t criers)
{
    for (uint32_t i = 0; i < criers; i++)
        write_fear(world, all[i].id, 1);
    return events_within(world, THRONG_EVENT_INTEL_SHARED, 2);
}

TEST(a_pile_just_out_of_another_piles_range_hears_nothing_and_costs_little)
{
    enum { PILE = 2000, COUNT = 2 * PILE + 1 };
    stage(RED_SQUAD("squad.share.when: told, mind.tree: crier", CRIERS));
    jump_actor(world, thief, 0, 500);
    agent *all = new_agents(COUNT);
    for (uint32_t i = 0; i < 2 * PILE; i++) {
        const double along = 0.01 * (i % 41) + (i < PILE ? 100 : 121.7), across = 0.01 * (i % 43);
        all[i] = (agent){.position = {along, 0, across + (i < PILE ? 100 : 121.7)}};
    }
    all[2 * PILE] = (agent){.position = {121.6, 0, 121.6}}; /* in range of the first pile's corner alone */
    spawn_agents(world, all, COUNT);
    ck_assert_uint_eq(cry_out(all, PILE), PILE + 1);
    ck_assert_uint_eq(belief_about(world, all[2 * PILE].id, 0).stimulus, THRONG_STIMULUS_SHARED);
    ck_assert_uint_lt(counters_of(world).group_visits, 40 * COUNT);
    throng_world_destroy(world);
}

static void flush_denormals(bool flushes)
{
#ifdef __SSE2__
    const unsigned denormals_are_zero = 0x40;
    _mm_setcsr(flushes ? _mm_getcsr() | denormals_are_zero : _mm_getcsr() & ~denormals_are_zero);
#endif
    (void)flushes;
}

/* Games often have the processor take denormal numbers for zero, and then no number lies just above 0. */
TEST(a_pile_at_the_origin_confers_whatever_the_caller_does_with_denormals)
{
    enum { PILE = 20 };
    stage(RED_SQUAD("squad.share.when: told, mind.tree: crier", CRIERS));
    jump_actor(world, thief, 0, 500);
    agent *all = new_agents(PILE);
    spawn_agents(world, all, PILE);
    flush_denormals(true);
    const uint32_t alerted = cry_out(all, PILE);
    flush_denormals(false);
    ck_assert_uint_eq(alerted, PILE + 2);
    throng_world_destroy(world);
}

TEST(one_step_takes_as_many_messages_as_the_knob_allows_and_merges_those_about_one_target)
{
    for (uint32_t most = 0; most < 4; most++) {
        stage(format_text(
            RED_SQUAD("squad.share: {when: told, most_heard: %u}, beliefs.decay: 0, mind.tree: radio", RADIO),
            most));
        const throng_id other = place_actor(world, 0, 200);
        const throng_id senders[] = {post_guard(world, 1, -40), post_guard(world, 2, -40),
                                     post_guard(world, 3, -40)};
        jump_actor(world, thief, 0, 100);
        tip_off(world, senders[0], thief, 0.5F, THRONG_THREAT_MEDIUM);
        tip_off(world, senders[1], thief, 0.3F, THRONG_THREAT_HIGH);
        tip_off(world, senders[2], other, 0.3F, THRONG_THREAT_LOW);
        for (size_t i = 0; i < COUNT_OF(senders); i++)
            write_fear(world, senders[i], 1);
        run_steps(world, 2);
        const throng_belief held = belief_about(world, mate, thief);
        ck_assert_float_eq(held.confidence, most > 0 ? 0.5F : 0);
        ck_assert_int_eq(held.threat == THRONG_THREAT_HIGH, most > 1);
        ck_assert_int_eq(belief_about(world, mate, other).target == other, most > 2);
    }
    throng_world_destroy(world);
}

TEST(in_a_large_squad_exactly_those_in_range_of_a_seer_are_told)
{
    enum { SIDE = 40, COUNT = SIDE * SIDE };
    stage(RED_SQUAD("squad.share.range: 12.2", ""));
    agent *all = new_agents(COUNT);
    for (uint32_t i = 0; i < COUNT; i++)
        all[i] = (agent){.position = {1.5 * (i % SIDE) - 30, 0, -1.5 * (uint32_t)(i / SIDE)},
                         .velocity = {0, 0, 1e-6}};
    spawn_agents(world, all, COUNT);
    run_steps(world, 4);
    bool sees[COUNT];
    for (uint32_t i = 0; i < COUNT; i++)
        sees[i] = belief_about(world, all[i].id, thief).in_sight;
    for (uint32_t i = 0; i < COUNT; i++) {
        bool is_near = false;
        for (uint32_t other = 0; other < COUNT && !is_near; other++)
            is_near = sees[other] && distance_between(all[i].position, all[other].position) <= 12.2;
        ck_assert_int_eq(knows(all[i].id), is_near);
    }
    throng_world_destroy(world);
}

/* The alarm: sightings, the caller, the answers, the wave and the cooldown. */
#include <math.h>

#include "den.h"

/* They stand in a line from x = -30 to -27, and only the last is in sight of a target at x = -14.5. */
enum { SIZE = 4, NEAREST = 3, CALL_STEPS = 5 * DEN_RATE / 2 };

static const throng_id *start_with_pack(throng_world **world, const char *knobs, const char *more)
{
    den_start(world, knobs, more);
    const throng_id *ids = add_ghouls(*world, SIZE, -30, 0);
    live_for(*world, 2);
    return ids;
}

TEST(what_one_member_sees_the_pack_knows)
{
    throng_world *world = NULL;
    const throng_id *ids = start_with_pack(&world, "", "");
    const throng_id outsider = *add_ghouls(world, 1, -42, 0), target = place_actor(world, -14.5, 0);
    live_until(world, THRONG_EVENT_CALL_STARTED, 10);
    ck_assert(pack_holding(world, *ids).mode == THRONG_PACK_HUNTING &&
              pack_holding(world, *ids).target == target);
    ck_assert(ask(world, *ids, "pack.target").agent == target);
    for (uint32_t i = 0; i < SIZE; i++) {
        const throng_belief held = first_belief(world, ids[i]);
        ck_assert(held.target == target && held.position[0] == -14.5);
        ck_assert_uint_eq(held.stimulus, i == NEAREST ? THRONG_STIMULUS_SIGHT : THRONG_STIMULUS_SHARED);
    }
    ck_assert(first_belief(world, outsider).target == 0);
    throng_world_destroy(world);
}

TEST(only_a_hostile_that_is_detected_raises_the_alarm)
{
    throng_world *world = NULL;
    const throng_id *ids =
        start_with_pack(&world, "senses.beliefs=3", "actors.bones: {clue: true, position: [-30, 0, 5]}");
    const throng_id disguised = place_actor(world, -22, 0), neutral = place_actor(world, -22, 3);
    ASSERT_WORLD_OK(world, throng_actor_cap_confidence(world, disguised, 0.5));
    ASSERT_WORLD_OK(world, throng_override_for_kinds(world, 1, neutral, THRONG_RELATIONSHIP_NEUTRAL));
    live_for(world, 2 * DEN_RATE);
    ck_assert_uint_eq(pack_holding(world, *ids).mode, THRONG_PACK_WANDERING);
    ASSERT_WORLD_OK(world, throng_actor_cap_confidence(world, disguised, 1));
    ck_assert(live_until(world, THRONG_EVENT_CALL_STARTED, 4).event.other == disguised);
    throng_world_destroy(world);
}

TEST(first_to_see_calls_and_a_tie_goes_to_the_nearest)
{
    throng_world *world = NULL;
    const throng_id *ids = start_with_pack(&world, "", "");
    place_actor(world, -28.9, 6);
    ck_assert(live_until(world, THRONG_EVENT_CALL_STARTED, 10).event.agent == ids[1]);

    ids = start_with_pack(&world, "", "");
    const throng_id target = place_actor(world, -14.5, 0);
    live_for(world, 1);
    jump_actor(world, target, -30, 4);
    ck_assert(live_until(world, THRONG_EVENT_CALL_STARTED, 10).event.agent == ids[NEAREST]);
    throng_world_destroy(world);
}

TEST(caller_stands_while_the_others_answer_nearest_first_and_then_all_chase)
{
    throng_world *world = NULL;
    const throng_id *ids = start_with_pack(&world, "pack.call.stagger=0.5", "");
    const throng_id target = place_actor(world, -14.5, 0);
    const diary_entry call = live_until(world, THRONG_EVENT_CALL_STARTED, 10);
    live_for(world, DEN_RATE / 2 + 1);
    ck_assert_str_eq(state_of(world, ids[NEAREST]), "ghoul.call");
    ck_assert_str_eq(state_of(world, ids[2]), "ghoul.hunt.chase");
    ck_assert_str_eq(state_of(world, ids[1]), "ghoul.listen");
    ck_assert_uint_eq(membership_of(world, ids[1]).role, THRONG_PACK_ROLE_WAITING);
    ck_assert(pack_holding(world, *ids).caller == ids[NEAREST]);

    ck_assert_uint_eq(live_until(world, THRONG_EVENT_CALL_FINISHED, CALL_STEPS).step, call.step + CALL_STEPS);
    ck_assert_double_lt(distance_from(world, ids[NEAREST], -27, 0), 0.7);
    for (uint32_t i = 0; i < SIZE - 1; i++) {
        const diary_entry answer = diary_at(THRONG_EVENT_CALL_ANSWERED, i);
        ck_assert(answer.event.agent == ids[2 - i] && answer.event.other == ids[NEAREST]);
        ck_assert_uint_eq(answer.step, call.step + (i + 1) * DEN_RATE / 2);
    }
    live_for(world, 5 * DEN_RATE);
    for (uint32_t i = 0; i < SIZE; i++)
        ck_assert(distance_from(world, ids[i], -14.5, 0) < 2 && !membership_of(world, ids[i]).flags);
    ck_assert_double_lt(read_actor(world, target).health, 100);
    throng_world_destroy(world);
}

TEST(flags_stay_up_for_a_tree_that_is_late)
{
    throng_world *world = NULL;
    const throng_id *ids = start_with_pack(&world, "", "");
    ASSERT_WORLD_OK(world, throng_take_over(world, ids, SIZE));
    place_actor(world, -14.5, 0);
    live_for(world, 4 * DEN_RATE);
    ck_assert_uint_eq(membership_of(world, ids[NEAREST]).flags, THRONG_PACK_SHOULD_CALL);
    ck_assert_uint_eq(membership_of(world, *ids).flags, THRONG_PACK_SHOULD_ANSWER);
    ASSERT_WORLD_OK(world, throng_hand_back(world, ids, SIZE));
    const diary_entry call = live_until(world, THRONG_EVENT_CALL_STARTED, 3);
    ck_assert_uint_eq(membership_of(world, *ids).flags, 0);
    ck_assert_uint_eq(live_until(world, THRONG_EVENT_CALL_FINISHED, 100).step, call.step + CALL_STEPS);
    throng_world_destroy(world);
}

TEST(wave_widens_and_brings_the_packs_inside_it_who_know_nothing_of_the_target)
{
    throng_world *world = NULL;
    const throng_id *ids = start_with_pack(
        &world, "packs.turn_interval=0; pack.wave.greatest_radius=30; pack.merge_distance=3; hearing.range=0",
        "");
    const throng_id near = *add_ghouls(world, 1, -27, -15), far = *add_ghouls(world, 1, -27, -29.9);
    const throng_id beyond = *add_ghouls(world, 1, -27, 30.5);
    place_actor(world, -14.5, 0);
    const diary_entry call = live_until(world, THRONG_EVENT_CALL_STARTED, 10);
    live_for(world, 9);
    ck_assert_double_eq_tol(pack_holding(world, *ids).wave_radius, 5 + 25.0 * 10 / CALL_STEPS, 1e-4);
    const diary_entry first = live_until(world, THRONG_EVENT_WAVE_REACHED, CALL_STEPS);
    ck_assert(first.event.agent == near && first.event.other == ids[NEAREST]);
    ck_assert_double_eq_tol((double)(first.step - call.step), CALL_STEPS * 10.0 / 25, 1.01);
    ck_assert_uint_eq(live_until(world, THRONG_EVENT_WAVE_REACHED, CALL_STEPS).step, call.step + CALL_STEPS);

    live_for(world, 2 * DEN_RATE);
    const throng_pack coming = pack_holding(world, far);
    ck_assert(coming.mode == THRONG_PACK_RALLYING && coming.target == 0 &&
              first_belief(world, far).target == 0);
    ck_assert_double_eq(distance_between(coming.goal, call.event.position), 0);
    ck_assert_double_lt(distance_from(world, far, -27, 0), 23);
    ck_assert_uint_eq(pack_holding(world, beyond).mode, THRONG_PACK_WANDERING);
    throng_world_destroy(world);
}

TEST(end_of_a_wave_reaches_a_pack_whatever_its_turn_and_no_enemy_heeds_it)
{
    throng_world *world = NULL;
    start_with_pack(&world, "pack.wave.greatest_radius=18; pack.merge_distance=2",
                    "kinds.rival: {extends: ghoul, team: rivals, sight.radius: 0}");
    for (uint32_t i = 0; i < DEN_TURN; i++)
        add_ghouls(world, 1, -27 - 17.9 * sin(0.2 * i), -17.9 * cos(0.2 * i));
    spawn_agent(world, (agent){{-27, 0, 17}, .kind = 1});
    place_actor(world, -14.5, 0);
    live_until(world, THRONG_EVENT_CALL_FINISHED, 100);
    live_for(world, DEN_TURN);
    ck_assert_uint_eq(diary_count(THRONG_EVENT_WAVE_REACHED), DEN_TURN);
    throng_world_destroy(world);
}

TEST(damage_to_the_caller_cancels_the_call_and_stops_the_wave)
{
    throng_world *world = NULL;
    const throng_id *ids = start_with_pack(&world, "", "");
    add_ghouls(world, 1, -27, -30);
    const throng_id target = place_actor(world, -14.5, 0);
    live_until(world, THRONG_EVENT_CALL_STARTED, 10);
    strike(world, ids[0], target, 1);
    strike(world, ids[NEAREST], 0, -1);
    live_for(world, 10);
    ck_assert_uint_eq(diary_count(THRONG_EVENT_CALL_INTERRUPTED), 0);
    strike(world, ids[NEAREST], target, 1);
    const throng_event cut = live_until(world, THRONG_EVENT_CALL_INTERRUPTED, 1).event;
    ck_assert(cut.agent == ids[NEAREST] && cut.other == target && cut.amount < 15);
    ck_assert_str_eq(state_of(world, ids[NEAREST]), "ghoul.hunt.chase");
    live_for(world, 2 * CALL_STEPS);
    ck_assert(diary_count(THRONG_EVENT_WAVE_REACHED) == 0 && diary_count(THRONG_EVENT_CALL_STARTED) == 1);
    throng_world_destroy(world);
}

/* Shows the target to the pack, and then takes it away until it is forgotten. */
static void appear_briefly(throng_world *world, throng_id target, throng_id member)
{
    const agent seen_by = read_agent(world, member);
    jump_actor(world, target, seen_by.position[0], seen_by.position[2] + 8);
    live_for(world, DEN_RATE);
    ck_assert_uint_eq(pack_holding(world, member).mode, THRONG_PACK_HUNTING);
    jump_actor(world, target, 45, -45);
    live_for(world, 2 * DEN_RATE);
    ck_assert_uint_eq(pack_holding(world, member).mode, THRONG_PACK_WANDERING);
}

TEST(sighting_in_the_cooldown_leads_to_a_chase_with_no_call)
{
    throng_world *world = NULL;
    const throng_id *ids = start_with_pack(
        &world, "pack.call.duration=0.5; pack.call.cooldown=5; beliefs.memory=1; speed.run=1", "");
    const throng_id target = place_actor(world, 45, -45);
    appear_briefly(world, target, *ids);
    ck_assert_double_eq_tol(pack_holding(world, *ids).cooldown, 2.6, 0.2);
    appear_briefly(world, target, *ids);
    ck_assert(diary_count(THRONG_EVENT_CALL_STARTED) == 1 &&
              diary_count(THRONG_EVENT_CALL_ANSWERED) == SIZE - 1);
    appear_briefly(world, target, *ids);
    ck_assert_uint_eq(diary_count(THRONG_EVENT_CALL_STARTED), 2);
    throng_world_destroy(world);
}

TEST(blow_from_out_of_sight_starts_a_hunt_and_the_call_waits_for_a_sighting)
{
    throng_world *world = NULL;
    const throng_id *ids = start_with_pack(&world, "", "");
    const throng_id sniper = place_actor(world, -28, -18);
    strike(world, *ids, sniper, 1);
    live_for(world, DEN_RATE / 2);
    ck_assert(first_belief(world, ids[NEAREST]).target == sniper &&
              diary_count(THRONG_EVENT_CALL_STARTED) == 0);
    ck_assert(live_until(world, THRONG_EVENT_CALL_STARTED, 5 * DEN_RATE).event.other == sniper);
    throng_world_destroy(world);
}

enum { BOTH_KILLED, BOTH_DESPAWNED, ACTOR_KILLED, ENDINGS };

/* Gives the ids of the caller and its target. */
static void end_caller_and_target(throng_world *world, int ending, throng_id gone[2])
{
    gone[1] = ending == ACTOR_KILLED ? place_actor(world, -14.5, 0)
                                     : spawn_agent(world, (agent){{-14.5, 0, 0}, .kind = 1});
    gone[0] = live_until(world, THRONG_EVENT_CALL_STARTED, 10).event.agent;
    if (ending == BOTH_DESPAWNED) {
        ASSERT_WORLD_OK(world, throng_despawn(world, gone, 2));
        return;
    }
    strike(world, gone[0], gone[1], 1e3);
    strike(world, gone[1], gone[0], 1e3);
    ck_assert(live_until(world, THRONG_EVENT_CALL_INTERRUPTED, 1).event.agent == gone[0]);
    if (ending == ACTOR_KILLED) {
        ASSERT_WORLD_OK(world, throng_actor_remove(world, gone[1]));
        place_actor(world, 0, 45);
    }
}

TEST(caller_and_its_target_die_in_one_step_and_their_slots_are_reused)
{
    throng_world *world = NULL;
    for (int ending = 0; ending < ENDINGS; ending++) {
        const throng_id *ids =
            start_with_pack(&world, "health.corpse_time=0; ability.death=none; pack.call.stagger=1",
                            "kinds.prey: {body: {type: walker, radius: 0.35}, health.max: 10}");
        throng_id gone[2];
        end_caller_and_target(world, ending, gone);
        const throng_id *heirs = add_ghouls(world, 2, 30, -30);
        ck_assert(pack_holding(world, *ids).caller == 0 && pack_holding(world, *ids).target == 0);
        live_for(world, 1);
        for (uint32_t i = 0; i < 2; i++) {
            ASSERT_STATUS(throng_damage(world, &(throng_blow){gone[i], 0, 1}, 1), THRONG_STALE_ID, "");
            ck_assert(membership_of(world, heirs[i]).flags == 0 && pack_holding(world, heirs[i]).size <= 2);
        }
        live_for(world, DEN_TURN);
        ck_assert(pack_holding(world, *ids).mode == THRONG_PACK_WANDERING &&
                  pack_holding(world, *ids).size == SIZE - 1);
        for (uint32_t i = 0; i < SIZE - 1; i++)
            ck_assert(membership_of(world, ids[i]).flags == 0 &&
                      strcmp(state_of(world, ids[i]), "ghoul.rest") == 0);
        ck_assert(pack_holding(world, *heirs).mode == THRONG_PACK_WANDERING);
    }
    throng_world_destroy(world);
}

/* Abilities: their timing, cues and interruption, and shots. */
#include <math.h>

#include "field.h"

static throng_world *world;

/* A guard at (x, z) that uses "act" on whatever it can, whenever it can. */
static throng_id start_with(const char *ability, const char *more, double x, double z)
{
    return field_start(
        &world,
        format_text("kinds.guard.sight.field_of_view: 360\n"
                    "kinds.guard.ability.attack: act\n"
                    "abilities.act: %s\n"
                    "trees.t.states: {use: {when: in_range, firm: busy, retry: 0, do: use_ability}}\n%s",
                    ability, more),
        x, z);
}

TEST(a_blow_winds_up_lands_cools_down_and_can_be_dodged_or_interrupted)
{
    const throng_id guard =
        start_with("{range: 2, amount: 7, wind_up: 0.5, recovery: 0.25, cooldown: 1}", "", 0, 0);
    const throng_id actor = place_actor(world, 2.5, 0);
    run_steps(world, 20);
    ck_assert_str_eq(state_of(world, guard), "t");
    move_actor(world, actor, 1.5, 0, THRONG_STANCE_WALK);
    run_until_event(world, THRONG_EVENT_ABILITY_STARTED, 5);
    const throng_event *cue = find_event(world, THRONG_EVENT_ABILITY_STARTED);
    ck_assert_str_eq(throng_event_label(world, cue), "act");
    ck_assert(cue->agent == guard && cue->other == actor && cue->amount == 0.5F);
    ASSERT_CONTAINS(described(world, guard), "ability: act, winding up\n");
    ASSERT_CONTAINS(described(world, guard), "fact target: actor 0\n");
    throng_draw_line line[2];
    uint32_t lines = 0;
    ASSERT_WORLD_OK(world, throng_draw(world, (const char *[]){"abilities"}, 1, 0, line, 2, &lines));
    ck_assert(lines == 1 && line[0].to[0] == 1.5);
    ck_assert_uint_eq(run_until_event(world, THRONG_EVENT_ABILITY_FIRED, 99), 10);
    ck_assert_uint_eq(run_until_event(world, THRONG_EVENT_DAMAGED, 99), 1);
    ck_assert_uint_eq(find_event(world, THRONG_EVENT_DAMAGED)->other, guard);
    ck_assert_double_eq(read_actor(world, actor).health, 93);
    ck_assert_uint_eq(run_until_event(world, THRONG_EVENT_ABILITY_STARTED, 99), 19);

    strike(world, guard, actor, 1);
    ck_assert_uint_eq(run_until_event(world, THRONG_EVENT_ABILITY_INTERRUPTED, 99), 1);
    ck_assert_uint_eq(find_event(world, THRONG_EVENT_ABILITY_INTERRUPTED)->other, actor);
    ck_assert_uint_eq(run_until_event(world, THRONG_EVENT_ABILITY_STARTED, 99), 20);
    ck_assert_double_eq(read_actor(world, actor).health, 93);

    set_world_knob(world, "abilities.act.interrupted_by_damage", "false");
    strike(world, guard, actor, 1);
    move_actor(world, actor, 2.6, 0, THRONG_STANCE_WALK);
    ck_assert_uint_eq(run_until_event(world, THRONG_EVENT_ABILITY_FIRED, 99), 10);
    ck_assert_float_eq(find_event(world, THRONG_EVENT_ABILITY_FIRED)->amount, 0);
    run_steps(world, 2);
    ck_assert_double_eq(read_actor(world, actor).health, 93);
    throng_world_destroy(world);
}

/* Fires one shot at an actor that starts at (x, z) and runs along Z, and gives how it ended. */
static throng_event shoot_at(const char *shot, double from_x, double x, double z, double speed)
{
    start_with(format_text("{type: ranged, range: 25, wind_up: 0.5, cooldown: 99, shot: %s}", shot), "",
               from_x, z);
    const throng_id actor = place_actor(world, x, z);
    for (int step = 0; !find_event(world, THRONG_EVENT_SHOT_LANDED); step++) {
        ck_assert_int_lt(step, 200);
        move_actor(world, actor, x, z + speed * step / 20, THRONG_STANCE_RUN);
        run_steps(world, 1);
    }
    const throng_event landed = *find_event(world, THRONG_EVENT_SHOT_LANDED);
    run_steps(world, 1);
    ck_assert_double_eq(read_actor(world, actor).health, landed.other ? 90 : 100);
    return landed;
}

TEST(a_shot_leads_a_moving_target_and_stops_at_a_wall)
{
    ck_assert(shoot_at("{speed: 12}", -15, 0, -20, 4).other);
    ck_assert(shoot_at("{speed: 2000}", -15, 0, -20, 4).other);
    ck_assert(!shoot_at("{speed: 12, lead: 0}", -15, 0, -20, 4).other);
    ck_assert(shoot_at("{speed: 12, lead: 0}", -15, 0, -20, 0).other);
    ck_assert(!shoot_at("{speed: 50, spread: 40}", -20, 0, -20, 0).other);
    const double missed = shoot_at("{speed: 12, lead: 0, overshoot: 0}", -15, 0, -20, 4).position[0];
    ck_assert_double_gt(
        fabs(shoot_at("{speed: 12, lead: 0, overshoot: 5}", -15, 0, -20, 4).position[0] - missed), 1);

    /* It is seen in the open, and is behind the wall by the time that they would meet. */
    const throng_event stopped = shoot_at("{speed: 8}", 0, 12, -11, 4);
    ck_assert(!stopped.other);
    ck_assert_double_eq_tol(stopped.position[0], 9.9, 0.01);
    throng_world_destroy(world);
}

TEST(a_heal_restores_health_and_a_death_keeps_the_corpse_and_cries_out)
{
    const throng_id guard = field_start(
        &world,
        "kinds.guard.ability: {heal: mend, death: fall}\n"
        "kinds.ally: {extends: guard, sight.radius: 0, relationships.friendly: guard}\n"
        "abilities:\n"
        "  mend: {type: heal, amount: 15}\n"
        "  fall: {type: death, wind_up: 0.5, recovery: 1, noise: {loudness: 1, source: about_target}}\n"
        "trees.t.states:\n"
        "  mend: {when: health < 0.8, do: {use_ability: {ability: ability.heal, target: self}}}\n",
        0, 0);
    strike(world, guard, 0, 40);
    run_steps(world, 100);
    ck_assert_double_eq_tol(ask(world, guard, "health").number, 0.9, 1e-6);

    const throng_id ally = spawn_agent(world, (agent){.position = {-8, 0, 0}, .kind = 1});
    const throng_id killer = place_actor(world, 20, 0);
    strike(world, guard, killer, 1000);
    run_steps(world, 1);
    ck_assert_str_eq(throng_event_label(world, find_event(world, THRONG_EVENT_ABILITY_STARTED)), "fall");
    ck_assert_uint_eq(run_until_event(world, THRONG_EVENT_HEARD, 99), 11);
    ck_assert_uint_eq(ask(world, ally, "target").agent, killer);
    ck_assert_double_eq_tol(ask(world, ally, "target.distance").number, 8, 0.2);
    ck_assert_uint_ge(run_until_event(world, THRONG_EVENT_REMOVED, 25), 19);

    ASSERT_STATUS(throng_world_set(world, "kinds.guard.ability.death", "mend"), THRONG_BAD_INPUT, "");
    throng_world_destroy(world);
}

/* Gunfire at the target is all that joins them: the ally is blind. */
TEST(a_shot_that_is_heard_at_the_target_tells_allies_of_it)
{
    start_with("{type: ranged, range: 25, noise: {loudness: 1, source: at_target}}",
               "kinds.ally: {extends: guard, sight.radius: 0, relationships.friendly: guard}\n"
               "kinds.guard.relationships.friendly: ally",
               0, -15);
    const throng_id ally = spawn_agent(world, (agent){.position = {-25, 0, -15}, .kind = 1});
    const throng_id actor = place_actor(world, -15, -15);
    run_until_event(world, THRONG_EVENT_ABILITY_FIRED, 40);
    run_steps(world, 1);
    ck_assert_uint_eq(ask(world, ally, "target").agent, actor);
    ck_assert(ask(world, ally, "target.stimulus == hearing and abs(target.distance - 10) < 0.2").number);
    throng_world_destroy(world);
}

TEST(a_call_needs_no_target_and_brings_allies_to_the_caller)
{
    field_start(&world,
                "kinds.ally: {extends: guard, mind.tree: none, sight.radius: 0}\n"
                "kinds.ally.relationships.friendly: guard\n"
                "kinds.guard.relationships.friendly: ally\n"
                "kinds.guard.sight.field_of_view: 360\n"
                "abilities.cry: {type: call, cooldown: 2, noise.source: about_target}\n"
                "trees.t.states: {call: {do: {use_ability: cry}}}",
                0, -15);
    const throng_id ally = spawn_agent(world, (agent){.position = {-8, 0, -15}, .kind = 1});
    run_until_event(world, THRONG_EVENT_ABILITY_FIRED, 10);
    run_steps(world, 2);
    ck_assert(ask(world, ally, "alerted").number == 0);
    const throng_id actor = place_actor(world, 20, -15);
    run_until_event(world, THRONG_EVENT_HEARD, 60);
    ck_assert_uint_eq(ask(world, ally, "target").agent, actor);
    ck_assert_double_eq_tol(ask(world, ally, "target.distance").number, 8, 0.2);
    throng_world_destroy(world);
}

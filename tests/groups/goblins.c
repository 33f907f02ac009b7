/* The goblins' tree, a rule at a time, and their scene as a whole. */
#include <math.h>

#include "camp.h"
#include "support/snapshots.h"
#include "support/worlds.h"

static double distance_to_hero(throng_id id)
{
    return distance_between(read_agent(camp, id).position, read_actor(camp, hero).pose.position);
}

TEST(courage_sets_the_health_at_which_a_goblin_escapes)
{
    static const struct {
        uint32_t kind;
        double damage;
        bool escapes;
    } cases[] = {{CUTTER, 46, false},
                 {CUTTER, 49, true},
                 {ARCHER, 33, false},
                 {ARCHER, 36, true},
                 {BRUTE, 239, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        camp_start("");
        const throng_id goblin = add_goblin(cases[i].kind, 0);
        put_hero(-8);
        strike(camp, goblin, hero, cases[i].damage);
        ck_assert_uint_eq(steps_in_state(goblin, "escape", 5 * CAMP_RATE),
                          cases[i].escapes ? 5 * CAMP_RATE : 0);
        ck_assert(cases[i].escapes == (distance_to_hero(goblin) > 18));
    }
    throng_world_destroy(camp);
}

TEST(aggression_scales_the_range_of_pursuit_and_the_pace_of_blows)
{
    uint32_t blows[2] = {0};
    for (uint32_t is_bold = 0; is_bold < 2; is_bold++) {
        camp_start(format_text("kinds.cutter.traits.aggression: %u", is_bold));
        const throng_id cutter = add_goblin(CUTTER, 0);
        put_hero(-24);
        strike(camp, cutter, hero, 1);
        ck_assert_uint_eq(steps_in_state(cutter, "attack", CAMP_RATE), is_bold * CAMP_RATE);
        put_hero(-4);
        await_state(cutter, "attack.strike", 3);
        for (uint32_t step = 0; step < 10 * CAMP_RATE; step++) {
            run_steps(camp, 1);
            blows[is_bold] += count_events(camp, THRONG_EVENT_ABILITY_FIRED);
        }
    }
    ck_assert_msg(blows[0] >= 4 && blows[1] >= 2 * blows[0], "%u and %u blows", blows[0], blows[1]);
    throng_world_destroy(camp);
}

TEST(the_brute_holds_until_the_enemy_strikes_or_its_patience_ends)
{
    camp_start("actors.hero.attack.range: 0.1");
    const throng_id brute = add_goblin(BRUTE, 0);
    put_hero(-10);
    await_state(brute, "hold", 1);
    ck_assert_uint_eq(steps_in_state(brute, "hold", 8 * CAMP_RATE), 8 * CAMP_RATE);
    ck_assert_double_eq_tol(distance_to_hero(brute), 4.75, 1.3);
    ASSERT_WORLD_OK(camp, throng_actor_attack(camp, hero));
    await_state(brute, "attack", 0.35);
    run_until_event(camp, THRONG_EVENT_DAMAGED, 3 * CAMP_RATE);
    await_state(brute, "hold", 2);
    ck_assert_uint_eq(steps_in_state(brute, "hold", 12 * CAMP_RATE), 12 * CAMP_RATE);
    await_state(brute, "attack", 5);
    throng_world_destroy(camp);
}

TEST(loyalty_sets_how_far_a_goblin_strays_from_its_leader)
{
    camp_start("");
    const throng_id mage = add_goblin(MAGE, 0), loyal = add_goblin(ARCHER, 9), aloof = add_goblin(BRUTE, -9);
    run_steps(camp, 2);
    await_state(loyal, "rejoin", 0);
    await_state(aloof, "wander", 0);
    await_state(loyal, "wander", 5);
    ck_assert_double_lt(distance_between(read_agent(camp, loyal).position, read_agent(camp, mage).position),
                        4);
    throng_world_destroy(camp);
}

TEST(a_runner_brings_the_next_band_once)
{
    camp_start("");
    const throng_id mage = add_goblin(MAGE, 0), archer = add_goblin(ARCHER, 2), ally = add_goblin(CUTTER, 35);
    put_hero(-10);
    run_steps(camp, CAMP_RATE);
    strike(camp, mage, hero, 1);
    await_state(archer, "fetch", 1);
    run_until_event(camp, THRONG_EVENT_ALLIES_FETCHED, 10 * CAMP_RATE);
    const throng_event fetched = the_event(camp, THRONG_EVENT_ALLIES_FETCHED);
    ck_assert(fetched.agent == archer && fetched.other == ally && fetched.amount == 1);
    await_state(ally, "attack.strike", 13);
    add_goblin(CUTTER, 40);
    ck_assert_uint_eq(steps_in_state(archer, "fetch", 2 * CAMP_GROUPING), 0);
    throng_world_destroy(camp);
}

/* Every condition holds at first, and the test lets them go from the top. */
TEST(the_nine_priorities_give_way_in_order)
{
    camp_start("kinds.shaman: {band.help.loyalty: 0.6, traits.patience: 1, speed: {run: 0.01, jog: 0.01}}\n"
               "kinds.brute.mind.tree: none\nkinds.cutter.mind.tree: none\nkinds.mage.mind.tree: none\n"
               "kinds.goblin.band.rout.time: 0\nkinds.goblin.beliefs.memory: 2");
    const throng_id shaman = add_goblin(SHAMAN, 0), mage = add_goblin(MAGE, 13),
                    brute = add_goblin(BRUTE, 12);
    const throng_id ally = add_goblin(CUTTER, 40);
    put_hero(-5);
    run_steps(camp, 1);
    strike(camp, brute, hero, 100);
    strike(camp, shaman, hero, 55);
    strike(camp, mage, hero, 1000);
    run_steps(camp, 1);
    ck_assert_uint_eq(steps_in_state(shaman, "escape", CAMP_RATE), CAMP_RATE);
    strike(camp, shaman, 0, -100);
    await_state(shaman, "rout", 0.1);
    set_world_knob(camp, "kinds.shaman.parameters.flight", "1");
    await_state(shaman, "fetch", 2.5);
    ASSERT_WORLD_OK(camp, throng_despawn(camp, &ally, 1));
    await_state(shaman, "heal", 3);
    run_until_event(camp, THRONG_EVENT_HEALED, 3 * CAMP_RATE);
    ck_assert_uint_eq(the_event(camp, THRONG_EVENT_HEALED).agent, brute);
    strike(camp, brute, 0, -100);
    await_state(shaman, "back_off", 3);
    put_hero(-12);
    await_state(shaman, "hold", 6);
    ASSERT_WORLD_OK(camp, throng_actor_attack(camp, hero));
    await_state(shaman, "attack", 0.5);
    run_steps(camp, 3);
    strike(camp, hero, 0, 1e6);
    await_state(shaman, "rejoin", 2);
    ASSERT_WORLD_OK(camp, throng_despawn(camp, &brute, 1));
    await_state(shaman, "wander", 1);
    throng_world_destroy(camp);
}

TEST(an_archer_keeps_its_range_and_goes_on_shooting)
{
    camp_start("");
    const throng_id archer = add_goblin(ARCHER, 0);
    put_hero(-2);
    await_state(archer, "back_off", 1);
    run_until_event(camp, THRONG_EVENT_DAMAGED, 5 * CAMP_RATE);
    ck_assert_double_gt(distance_to_hero(archer), 8);
    throng_world_destroy(camp);
}

TEST(only_the_lack_of_a_route_into_range_resets_a_goblin)
{
    camp_start("");
    const throng_id cutter = add_goblin(CUTTER, -10);
    put_hero(-4);
    strike(camp, cutter, hero, 10);
    for (uint32_t step = 0; step < 11 * CAMP_RATE; step++) {
        move_actor(camp, hero, -4 + 0.21 * step, -25, THRONG_STANCE_RUN);
        ck_assert_uint_eq(steps_in_state(cutter, "attack", 1), 1);
    }
    jump_actor(camp, hero, -41, 32);
    ck_assert_uint_eq(steps_in_state(cutter, "reset", 25 * CAMP_RATE), 0);
    ck_assert_double_eq(health_of(camp, cutter), 50);

    camp_start("");
    const throng_id home_body = add_goblin(CUTTER, -18), archer = add_goblin(ARCHER, -22);
    jump_actor(camp, hero, -22, -16);
    strike(camp, home_body, hero, 10);
    await_state(home_body, "attack.strike", 4);
    ASSERT_WORLD_OK(camp, throng_actors_pose(camp, &hero, 1, &(throng_actor_pose){{-22, 3, -14}, .jump = 1}));
    strike(camp, home_body, hero, 10);
    await_state(home_body, "reset", 1);
    ck_assert_double_eq(health_of(camp, home_body), 40);
    ck_assert_uint_eq(steps_in_state(archer, "reset", 4 * CAMP_RATE), 0);
    ck_assert_double_lt(distance_from(camp, home_body, -18, -25), 1.2);
    ck_assert_double_eq(health_of(camp, home_body), 60);
    throng_world_destroy(camp);
}

/* The timid are those below the threshold, since the leader whose death breaks the band adds nothing. */
static void check_rout(const throng_event *broke)
{
    throng_id members[THRONG_MAX_BAND_SIZE];
    uint32_t count = 0;
    ASSERT_WORLD_OK(camp, throng_band_members(camp, broke->detail, members, COUNT_OF(members), &count));
    while (count-- > 0)
        ck_assert((column_of(members[count], "band_role") == THRONG_BAND_ROLE_ROUTED) ==
                  (column_of(members[count], "courage") < 0.6));
}

TEST(goblins_tell_their_story_with_any_seed)
{
    static const char *const beats[] = {
        "leader_elected", "hold",     "attack",     "heal", "healed", "fetch",  "escape",
        "allies_fetched", "back_off", "band_broke", "rout", "reset",  "rejoin", "wander"};
    for (uint32_t seed = 1; seed <= 20; seed++) {
        camp_start_story(seed);
        uint32_t told = 0;
        for (uint32_t step = (uint32_t)world_knob(camp, "run.steps");
             step > 0 && told + 1 < 1U << COUNT_OF(beats); step--) {
            run_steps(camp, 1);
            uint32_t count = 0;
            for (const throng_event *event = throng_events(camp, &count); count > 0; count--, event++) {
                const char *name = event->type == THRONG_EVENT_STATE_CHANGED
                                       ? throng_event_label(camp, event) + strlen("goblin.")
                                       : throng_event_name(event->type);
                for (uint32_t beat = 0; beat < COUNT_OF(beats); beat++)
                    told |= (uint32_t)(strcspn(name, ".") == strlen(beats[beat]) &&
                                       strncmp(name, beats[beat], strlen(beats[beat])) == 0)
                            << beat;
                ck_assert_uint_ne(event->type, THRONG_EVENT_TREE_LOOPED);
                if (event->type == THRONG_EVENT_BAND_BROKE)
                    check_rout(event);
            }
        }
        for (uint32_t beat = 0; beat < COUNT_OF(beats); beat++)
            ck_assert_msg(told >> beat & 1, "seed %u lacks '%s'", seed, beats[beat]);
        ck_assert_double_gt(read_actor(camp, hero).health, 0);
    }
    throng_world_destroy(camp);
}

TEST(goblins_resume_to_the_same_bits_however_they_are_watched)
{
    camp_start_story(3);
    throng_world *other = make_world("extends: goblins");
    throng_draw_line lines[512];
    for (uint32_t stretch = 0; stretch < 14; stretch++) {
        load_world(other, save_world(camp));
        uint32_t count = 0;
        ASSERT_WORLD_OK(other, throng_draw(other, (const char *[]){"bands", "band_leaders"}, 2, 0, lines,
                                           COUNT_OF(lines), &count));
        ck_assert(stretch == 0 || count > 16);
        described(other, read_agents(other)[0].id);
        run_steps(camp, 97);
        run_steps(other, 97);
        ck_assert_uint_eq(hash_of(camp), hash_of(other));
    }
    throng_world_destroy(other);
    throng_world_destroy(camp);
}

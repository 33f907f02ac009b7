/* Damage and death. */
#include <math.h>

#include "stage.h"

TEST(blows_land_in_order_and_the_dead_are_removed)
{
    throng_world *world = make_world(GUARDS "}}");
    const throng_id one = post_guard(world, 0, 0), other = post_guard(world, 5, 0);
    const throng_blow blows[] = {
        {one, other, 30}, {one, 0, -50}, {one, other, 250}, {one, 0, -50}, {other, one, 10}};
    ASSERT_WORLD_OK(world, throng_damage(world, blows, COUNT_OF(blows)));
    ck_assert_double_eq(health_of(world, one), 100);
    run_steps(world, 1);
    static const struct {
        uint32_t type;
        float amount;
    } expected[] = {{THRONG_EVENT_DAMAGED, 30},
                    {THRONG_EVENT_HEALED, 30},
                    {THRONG_EVENT_DAMAGED, 100},
                    {THRONG_EVENT_DIED, 100},
                    {THRONG_EVENT_DAMAGED, 10}};
    const throng_event *events = throng_events(world, NULL);
    for (uint32_t i = 0; i < COUNT_OF(expected); i++)
        ck_assert(events[i].type == expected[i].type && events[i].amount == expected[i].amount);
    ck_assert(events[3].agent == one && events[3].other == other && events[4].position[0] == 5);
    ck_assert_uint_eq(the_event(world, THRONG_EVENT_REMOVED).agent, one);

    const throng_id heir = post_guard(world, 0, 0);
    const throng_blow stale[] = {{heir, 0, 5}, {one, 0, 5}}, wild = {heir, 0, NAN};
    ASSERT_STATUS(throng_damage(world, stale, 2), THRONG_STALE_ID, "");
    ASSERT_STATUS(throng_damage(world, &wild, 1), THRONG_BAD_INPUT, "");
    run_steps(world, 1);
    ck_assert(health_of(world, heir) == 100 && health_of(world, other) == 90);
    set_world_knob(world, "health.max", "50");
    ck_assert_double_eq_tol(health_of(world, other), 45, 1e-5);
    ASSERT_WORLD_OK(
        world, throng_write(world, &other, 1, &(throng_input){"health", &(float){70}, 0, THRONG_F32}, 1));
    ck_assert_double_eq(health_of(world, other), 50);
    set_world_knob(world, "health.max", "0");
    ASSERT_STATUS(throng_damage(world, stale, 1), THRONG_BAD_INPUT, "");
    throng_world_destroy(world);
}

TEST(a_corpse_stays_for_its_time_unseen_unseeing_and_unfound)
{
    throng_world *world = make_world(GUARDS "health.corpse_time: 1, relationships.enemy: [guard]}}");
    const throng_id watcher = post_guard(world, 0, 0), victim = post_guard(world, 0, 5);
    place_actor(world, 0, 24.5);
    run_steps(world, 1);
    ck_assert_uint_eq(count_events(world, THRONG_EVENT_SEEN), 2);
    strike(world, victim, 0, 100);
    run_steps(world, 1);
    throng_belief ranked[THRONG_MAX_BELIEFS];
    ck_assert(read_beliefs(world, watcher, ranked) == 0 && read_beliefs(world, victim, ranked) == 0);
    strike(world, victim, 0, -100);
    run_steps(world, 1);
    ck_assert_uint_eq(the_event(world, THRONG_EVENT_LOST).detail, THRONG_LOST_GONE);
    ck_assert_double_eq(health_of(world, victim), 0);
    uint32_t starts[2];
    ASSERT_WORLD_OK(world, throng_find_agents(world, &(throng_sphere){{0, 0, 5}, 1}, 1, THRONG_ALL_KINDS,
                                              starts, NULL, 0));
    ck_assert_uint_eq(starts[1], 0);
    ck_assert_uint_eq(steps_until(world, THRONG_EVENT_REMOVED, 20), 9);
    throng_world_destroy(world);
}

TEST(actors_take_damage_as_agents_do_unless_the_caller_resolves_it)
{
    throng_world *world = make_world(GUARDS "}}");
    const throng_id guard = post_guard(world, 0, 0), mortal = place_actor(world, 0, 5);
    throng_actor_def def = define_actor(0, 6);
    def.takes_damage = 0;
    def.tag = 77;
    const throng_id player = add_actor(world, &def);
    strike(world, player, guard, 500);
    run_steps(world, 1);
    const throng_event hit = the_event(world, THRONG_EVENT_HIT);
    ck_assert(hit.agent == player && hit.tag == 77 && hit.other == guard && hit.amount == 500);
    ck_assert_double_eq(read_actor(world, player).health, 100);
    strike(world, mortal, guard, 500);
    run_steps(world, 1);
    ck_assert(the_event(world, THRONG_EVENT_DIED).agent == mortal && read_actor(world, mortal).health == 0);
    ck_assert_uint_eq(steps_until(world, THRONG_EVENT_LOST, 1), 1);
    ASSERT_WORLD_OK(world, throng_actor_revive(world, mortal));
    ck_assert_uint_eq(steps_until(world, THRONG_EVENT_SEEN, 1), 1);
    throng_world_destroy(world);
}

/* How relationships resolve, and what a scene may say of them. */
#include "stage.h"

static uint32_t regard(throng_world *world, throng_id holder, throng_id other)
{
    uint32_t relationship = THRONG_NO_OVERRIDE;
    ASSERT_WORLD_OK(world, throng_relationship(world, holder, other, &relationship));
    return relationship;
}

TEST(an_override_beats_a_name_then_a_kind_then_a_team_then_the_default)
{
    throng_world *world = make_world(
        "senses.later_names: [players]\n"
        "kinds:\n"
        "  guard: {team: castle, health.max: 1, relationships: {enemy: [raiders, players], feared: [troll],\n"
        "          high_value: [courier], default: neutral}}\n"
        "  cook: {team: castle}\n  raider: {team: raiders}\n  troll: {team: raiders}\n"
        "  cave_troll: {extends: troll}\n  deer: {}\n"
        "actors: {courier: {kind: troll}, beast: {kind: troll, team: castle}, spy: {kind: guard, team: "
        "raiders},\n"
        "         scout: {kind: raider}, pilgrim: {}}");
    static const uint32_t of_kinds[] = {THRONG_RELATIONSHIP_TEAMMATE, THRONG_RELATIONSHIP_TEAMMATE,
                                        THRONG_RELATIONSHIP_ENEMY,    THRONG_RELATIONSHIP_FEARED,
                                        THRONG_RELATIONSHIP_FEARED,   THRONG_RELATIONSHIP_NEUTRAL};
    static const uint32_t of_actors[] = {THRONG_RELATIONSHIP_HIGH_VALUE, THRONG_RELATIONSHIP_FEARED,
                                         THRONG_RELATIONSHIP_TEAMMATE,   THRONG_RELATIONSHIP_ENEMY,
                                         THRONG_RELATIONSHIP_NEUTRAL,    THRONG_RELATIONSHIP_ENEMY};
    const throng_id guard = post_guard(world, 0, 0), mate = post_guard(world, 1, 0);
    for (uint32_t kind = 0; kind < COUNT_OF(of_kinds); kind++)
        ck_assert_uint_eq(regard(world, guard, spawn_agent(world, (agent){.kind = kind})), of_kinds[kind]);
    throng_actor_def def = define_actor(0, 0);
    def.team = "players";
    add_actor(world, &def);
    throng_id actors[COUNT_OF(of_actors)];
    ck_assert_uint_eq(throng_actors(world, actors, COUNT_OF(actors)), COUNT_OF(actors));
    for (uint32_t i = 0; i < COUNT_OF(actors); i++)
        ck_assert_uint_eq(regard(world, guard, actors[i]), of_actors[i]);

    ASSERT_WORLD_OK(world, throng_override_for_kinds(world, 1, actors[0], THRONG_RELATIONSHIP_FRIENDLY));
    ASSERT_WORLD_OK(world,
                    throng_override_for_agents(world, &guard, 1, actors[0], THRONG_RELATIONSHIP_FEARED));
    ck_assert_uint_eq(regard(world, guard, actors[0]), THRONG_RELATIONSHIP_FEARED);
    ck_assert_uint_eq(regard(world, mate, actors[0]), THRONG_RELATIONSHIP_FRIENDLY);
    ASSERT_WORLD_OK(world, throng_override_for_kinds(world, 1, actors[0], THRONG_NO_OVERRIDE));
    ck_assert_uint_eq(regard(world, mate, actors[0]), THRONG_RELATIONSHIP_HIGH_VALUE);
    throng_world_destroy(world);
}

TEST(overrides_are_limited_reach_held_beliefs_and_end_with_their_actor)
{
    throng_world *world = make_world(GUARDS "}}");
    const throng_id guards[] = {post_guard(world, 0, 0), post_guard(world, 1, 0)};
    throng_id actors[THRONG_MAX_OVERRIDES + 1];
    for (uint32_t i = 0; i < COUNT_OF(actors); i++)
        actors[i] = place_actor(world, 0, 5 + 30 * i);
    run_steps(world, 3);
    for (uint32_t i = 0; i < THRONG_MAX_OVERRIDES; i++)
        ASSERT_WORLD_OK(
            world, throng_override_for_agents(world, guards + 1, 1, actors[i], THRONG_RELATIONSHIP_NEUTRAL));
    const uint64_t hash = hash_of(world);
    ASSERT_STATUS(throng_override_for_agents(world, guards, 2, actors[4], THRONG_RELATIONSHIP_NEUTRAL),
                  THRONG_BAD_INPUT, "");
    ASSERT_CONTAINS(throng_world_error(world), "4 other actors, which is the limit");
    ck_assert_uint_eq(hash_of(world), hash);
    run_steps(world, 1);
    ck_assert_uint_eq(belief_about(world, guards[0], actors[0]).threat, THRONG_THREAT_HIGH);
    ck_assert_uint_eq(belief_about(world, guards[1], actors[0]).threat, THRONG_THREAT_LOW);
    ASSERT_WORLD_OK(world, throng_actor_remove(world, actors[1]));
    ck_assert_uint_eq(regard(world, guards[1], place_actor(world, 0, 0)), THRONG_RELATIONSHIP_ENEMY);
    ASSERT_WORLD_OK(world,
                    throng_override_for_agents(world, guards, 2, actors[4], THRONG_RELATIONSHIP_NEUTRAL));
    throng_world_destroy(world);
}

TEST(a_wrong_name_is_refused_with_its_line)
{
    static const char *const cases[][2] = {
        {"kinds:\n  guard: {team: castle}\n  orc:\n    relationships.enemy: [castel]",
         ":4: kinds.orc.relationships.enemy: no kind, team or actor is named 'castel'; the nearest is "
         "'castle'"},
        {"kinds: {guard: {relationships: {enemy: [guard], friendly: [guard]}}}",
         "'guard' is in relationships.enemy too"},
        {"kinds: {guard: {team: 'the watch'}}", "kinds.guard.team: "},
    };
    throng_world *world = make_world("kinds: {guard: {}}");
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        ASSERT_STATUS(throng_world_apply(world, make_scene(cases[i][0])), THRONG_BAD_INPUT, "");
        ASSERT_CONTAINS(throng_world_error(world), cases[i][1]);
    }
    uint32_t count = 0;
    const throng_id guard = post_guard(world, 0, 0);
    ASSERT_STATUS(throng_read_beliefs(world, &guard, 1, 0, NULL, &count), THRONG_BAD_INPUT, "");
    ASSERT_CONTAINS(throng_world_error(world), "no kind has senses");
    throng_world_destroy(world);
}

/* A team steps to the bits of one device. */
#include "motion/samples.h"
#include "ranks.h"

static throng_world *start_both(test_team *team, const char *yaml)
{
    throng_world_def def = define_world(yaml);
    def.allow_code = 1;
    throng_world *world = create_world(&def);
    together(team, restart_rank, make_scene(yaml));
    assert_team_equals(team, world);
    return world;
}

static uint32_t held_by(const test_team *team, uint32_t rank)
{
    return counters_of(team->ranks[rank].world).held_agents;
}

LOOP_TEST(random_flocks_keep_their_bits_on_any_number_of_ranks, 2)
{
    test_team *team = make_team(_i ? 5 : 2);
    const throng_world_def def = define_sample_world();
    throng_world *world = create_world(&def);
    for (layout shape = 0; shape < LAYOUT_COUNT; shape++)
        for (uint32_t seed = (shape + (uint32_t)_i) % 2; seed < SAMPLE_VARIANTS; seed += 2) {
            load_sample(world, shape, seed, 700);
            saved start = save_world(world);
            together(team, load_rank, &start);
            compare_steps(team, world, 3);
        }
    throng_world_destroy(world);
    destroy_team(team);
}

/* The cells of the shorter search reach across two layers of the longer. */
TEST(samples_of_crowded_cells_are_the_same_across_a_border)
{
    test_team *team = make_team(4);
    throng_world *world =
        start_both(team, "crowding.limit: 8\n"
                         "bounds: {type: wrap, size: [2, 2, 50]}\n"
                         "kinds:\n"
                         "  midge: {spawn.count: 3000, neighbours.radius: 1.9, reactions.swift: ignore}\n"
                         "  swift: {spawn.count: 30, neighbours.radius: 3, reactions.midge: ignore}\n");
    compare_steps(team, world, 3);
    ck_assert_uint_gt(counters_of(world).sampled_agents, 1000);
    throng_world_destroy(world);
    destroy_team(team);
}

TEST(borders_follow_a_swarm_that_crosses_them_all)
{
    enum { AGENTS = 3000 };
    test_team *team = make_team(3);
    throng_world *world = start_both(
        team, "world.step_rate: 10\n"
              "bounds: {type: wrap, size: [20, 20, 200]}\n"
              "kinds: {boid: {neighbours.radius: 2, cohesion.strength: 0, speed: {min: 40, max: 50},\n"
              "  spawn: {count: 3000, size: [20, 20, 60], velocity: [0, 0, 50], speed: 1}}}");
    for (uint32_t rank = 0; rank < team->count; rank++)
        ck_assert_uint_eq(held_by(team, rank), AGENTS / 3);
    uint32_t even_steps = 0;
    for (uint32_t step = 0; step < 48; step++) {
        together(team, step_rank, &(uint32_t){1});
        even_steps +=
            held_by(team, 0) < AGENTS / 2 && held_by(team, 1) < AGENTS / 2 && held_by(team, 2) < AGENTS / 2;
    }
    ck_assert_uint_ge(even_steps, 6);
    run_steps(world, 48);
    assert_team_equals(team, world);
    throng_world_destroy(world);
    destroy_team(team);
}

TEST(ranks_send_only_the_agents_by_their_borders)
{
    enum { AGENTS = 40000, ROW_BYTES = 36, LAYERS = 50 };
    test_team *team = make_team(2);
    throng_world *world = start_both(team, "bounds: {type: wrap, size: [40, 40, 100]}\n"
                                           "kinds: {boid: {neighbours.radius: 2, spawn.count: 40000}}");
    compare_steps(team, world, 2);
    const throng_counters counters = counters_of(team->ranks[0].world);
    ck_assert_uint_gt(counters.bytes_sent, 2 * AGENTS / LAYERS * ROW_BYTES);
    ck_assert_uint_lt(counters.bytes_sent, 4 * AGENTS / LAYERS * ROW_BYTES);
    ck_assert_uint_lt(counters.capacity, AGENTS * 2 / 3);
    throng_world_destroy(world);
    destroy_team(team);
}

TEST(bees_cluster_and_avoid_walls_as_on_one_device)
{
    test_team *team = make_team(3);
    throng_world *world = start_both(team, "extends: bees\nworld.step_rate: 15\ntargets.flower.interval: 2");
    compare_steps(team, world, 60);
    throng_world_destroy(world);
    destroy_team(team);
}

/* Agents jump anywhere, die young, and divide by the number of neighbours once it is time to. */
static const char *const restless =
    "bounds: {type: wrap, size: [30, 30, 30]}\n"
    "kinds: {mote: {spawn.count: 4000, neighbours: {radius: 2, nearest: 3}}, moth: {spawn.count: 50, "
    "neighbours.radius: 5}}\n"
    "rule:\n"
    "  fields: {seen: 0}\n"
    "  code: |\n"
    "    struct Sums { float seen, count; };\n"
    "    void meet(Sums *sums, const Agent *me, const Neighbour *other)\n"
    "    { sums->seen += other->distance + 0.1f * other->seen; sums->count += 1; }\n"
    "    void update(Agent *me, const Sums *sums)\n"
    "    {\n"
    "        me->seen = me->step < 6 ? sums->seen : sums->seen / sums->count;\n"
    "        if (random_uniform(me) < 0.1f) me->position.z = 30 * random_uniform(me) - 15;\n"
    "        me->removed = sums->count < 2 && me->step < 6;\n"
    "    }\n";

TEST(a_rule_that_jumps_removes_and_breaks_acts_as_on_one_device)
{
    test_team *team = make_team(3);
    throng_world *world = start_both(team, restless);
    for (int step = 0; step < 6; step++) {
        compare_steps(team, world, 1);
        uint32_t counts[2];
        const throng_event *expected = throng_events(world, &counts[0]);
        const throng_event *events = throng_events(team->ranks[0].world, &counts[1]);
        ck_assert(counts[0] > 0 && counts[0] == counts[1]);
        ck_assert_mem_eq(events, expected, counts[0] * sizeof *events);
    }
    ASSERT_STATUS(throng_step(world), THRONG_BAD_INPUT, "");
    ASSERT_STATUS(try_together(team, step_rank, &(uint32_t){1}), THRONG_BAD_INPUT, "");
    const char *cause = throng_world_error(world);
    for (uint32_t rank = 0; rank < team->count; rank++)
        ck_assert_mem_eq(throng_world_error(team->ranks[rank].world), cause, strcspn(cause, ","));
    throng_world_destroy(world);
    destroy_team(team);
}

TEST(what_a_team_cannot_do_is_refused)
{
    test_team *team = make_team(2);
    throng_world *first = team->ranks[0].world;
    together(team, restart_rank, make_scene("kinds: {boid: {spawn.count: 1}}"));
    together(team, step_rank, &(uint32_t){2});
    ASSERT_STATUS(throng_read(first, NULL, 1, NULL, 0), THRONG_BAD_INPUT, "");
    ASSERT_CONTAINS(throng_world_error(first), "team.h");
    ASSERT_STATUS(throng_world_set(first, "body.type", "walker"), THRONG_BAD_INPUT, "");
    ASSERT_CONTAINS(throng_world_error(first), "throng-mpi sweep");
    ASSERT_STATUS(throng_world_set(first, "sight.radius", "5"), THRONG_BAD_INPUT, "");
    ASSERT_CONTAINS(throng_world_error(first), "throng-mpi sweep");
    team->cut_off = true;
    ASSERT_STATUS(try_together(team, step_rank, &(uint32_t){1}), THRONG_FILE_FAILED, "");
    ASSERT_CONTAINS(throng_world_error(first), "exchange failed");
    destroy_team(team);

    throng_world_def def = define_sample_world();
    def.team.ranks = 2;
    ASSERT_CONTAINS(creation_refusal(&def, THRONG_BAD_INPUT), "needs an exchange");
}

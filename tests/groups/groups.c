/* Packs, squads and bands together: in one kind, and beside kinds whose ranges are far wider. */
#include "barracks.h"
#include "den.h"
#include "support/snapshots.h"

static throng_world *world;

static uint32_t count_bands(void)
{
    uint32_t count = 0;
    ASSERT_WORLD_OK(world, throng_bands(world, NULL, 0, &count));
    return count;
}

static throng_band first_band(void)
{
    throng_band first;
    uint32_t count = 0;
    ASSERT_WORLD_OK(world, throng_bands(world, &first, 1, &count));
    return first;
}

TEST(one_kind_is_told_by_its_pack_its_band_and_its_squad_and_leaves_all_at_death)
{
    world = make_world(RED_SQUAD("pack: {size_limit: 8, merge_distance: 6}, band.faction: reds",
                                 "kinds.guard.spawn.count: 0"));
    const throng_id seer = post_guard(world, 0, 0), packmate = post_guard(world, 0, -5),
                    bandmate = post_guard(world, 0, -14), squadmate = post_guard(world, 0, -28),
                    stranger = post_guard(world, 0, -50);
    assign_squad(world, packmate, "");
    assign_squad(world, bandmate, "");
    const throng_id thief = place_actor(world, 0, 17);
    ck_assert_uint_eq(events_within(world, THRONG_EVENT_INTEL_SHARED, 20), 1);
    const throng_id told[] = {packmate, bandmate, squadmate};
    for (size_t i = 0; i < COUNT_OF(told); i++)
        ck_assert_uint_eq(belief_about(world, told[i], thief).stimulus, THRONG_STIMULUS_SHARED);
    ck_assert_uint_eq(belief_about(world, stranger, thief).target, 0);
    ck_assert(pack_holding(world, packmate).caller == seer && pack_holding(world, bandmate).target == 0);
    ck_assert(first_band().size == 3 && first_band().target == thief);

    ck_assert(claim(world, seer, THRONG_ROLE_FLANKER));
    strike(world, seer, thief, 1000);
    run_steps(world, 1);
    ck_assert(pack_holding(world, packmate).size == 1 && pack_holding(world, packmate).caller == 0);
    ck_assert(first_band().size == 2 && squad_of(world, squadmate).size == 2);
    ck_assert(claim(world, squadmate, THRONG_ROLE_FLANKER));
    throng_world_destroy(world);
}

TEST(goblins_in_packs_and_a_squad_too_fight_and_resume_to_the_same_bits)
{
    static const char scene[] = "extends: goblins\nkinds.goblin: {squad.name: camp, pack.size_limit: 4}";
    static const uint32_t beats[] = {THRONG_EVENT_PACK_MERGED, THRONG_EVENT_LEADER_ELECTED,
                                     THRONG_EVENT_INTEL_SHARED, THRONG_EVENT_CALL_ANSWERED,
                                     THRONG_EVENT_BAND_BROKE};
    world = make_world(scene);
    ASSERT_WORLD_OK(world, throng_world_restart(world, make_scene(scene), 1));
    throng_world *other = make_world(scene);
    uint32_t counts[COUNT_OF(beats)] = {0};
    for (uint32_t stretch = 0; stretch < 12; stretch++) {
        load_world(other, save_world(world));
        run_steps(other, 101);
        for (uint32_t step = 0; step < 101; step++) {
            run_steps(world, 1);
            for (size_t i = 0; i < COUNT_OF(beats); i++)
                counts[i] += count_events(world, beats[i]);
        }
        ck_assert_uint_eq(hash_of(world), hash_of(other));
    }
    for (size_t i = 0; i < COUNT_OF(beats); i++)
        ck_assert_msg(counts[i] > 0, "there was no '%s'", throng_event_name(beats[i]));
    throng_world_destroy(other);
    throng_world_destroy(world);
}

enum { SIDE = 40, PAIRS = SIDE * SIDE };

/* Pairs are 50 m apart, and one of each is spawned before any has its mate. The kind "herald" has wide
 * ranges.
 */
static void post_pairs(const char *knobs)
{
    world = make_world(
        format_text(GUARDS "spawn.count: 0, %s}}\n"
                           "kinds.herald: {extends: guard, squad.share.range: 9000,\n"
                           "  pack.merge_distance: 9000, band: {faction: heralds, radius: 9000}}\n"
                           "trees.crier.states: {call: {do: [broadcast: {point: position}, wait: 100]}}",
                    knobs));
    agent *all = new_agents(2 * PAIRS);
    for (uint32_t i = 0; i < 2 * PAIRS; i++) {
        const uint32_t row = i % PAIRS / SIDE;
        all[i] = (agent){.position = {50.0 * (i % SIDE) + (i >= PAIRS), 0, 50.0 * row}};
    }
    spawn_agents(world, all, 2 * PAIRS);
}

TEST(another_kinds_wide_radius_keeps_no_neighbours_out_of_a_pack_or_a_band)
{
    post_pairs("pack: {size_limit: 8, merge_distance: 6}, band.faction: reds");
    run_steps(world, 1);
    ck_assert_uint_eq(count_packs(world), PAIRS);
    ck_assert_uint_eq(count_bands(), PAIRS);
    throng_world_destroy(world);
}

TEST(a_large_worlds_bands_are_regrouped_over_several_steps)
{
    enum { COUNT = 9000 };
    world = make_world("world.step_rate: 2\nbounds.type: open\nkinds.scout: {speed: {min: 0, max: 1e-6}, "
                       "reactions.own: ignore, band: {faction: reds, radius: 1}}");
    agent *all = new_agents(COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t row = i / 2 / 70;
        all[i] = (agent){.position = {50.0 * (i / 2 % 70) + 2 * (i % 2), 0, 50.0 * row}};
    }
    spawn_agents(world, all, COUNT);
    run_steps(world, 6);
    ck_assert_uint_eq(count_bands(), COUNT);
    set_world_knob(world, "band.radius", "3");
    run_steps(world, 1);
    ck_assert(count_bands() > COUNT / 2 && count_bands() < COUNT);
    run_steps(world, 5);
    ck_assert_uint_eq(count_bands(), COUNT / 2);
    throng_world_destroy(world);
}

TEST(one_long_range_in_a_squad_leaves_the_others_calls_linear)
{
    post_pairs("squad.name: red, mind.tree: crier");
    spawn_agent(world, (agent){.position = {-100, 0, 0}, .kind = 1});
    uint64_t most = 0;
    uint32_t alerts = 0;
    for (uint32_t step = 0; step < 4; step++) {
        run_steps(world, 1);
        most = counters_of(world).group_visits > most ? counters_of(world).group_visits : most;
        alerts += count_events(world, THRONG_EVENT_INTEL_SHARED);
    }
    ck_assert(alerts >= 2 * PAIRS && most > PAIRS);
    ck_assert_uint_lt(most / (2 * PAIRS),
                      100); /* a listener's ways down the tree, to its mate and the herald */
    throng_world_destroy(world);
}

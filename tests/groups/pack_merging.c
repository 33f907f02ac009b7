/* Who is in which pack. */
#include "den.h"

TEST(membership_runs_from_spawn_to_death)
{
    throng_world *world = NULL;
    den_start(&world, "", "");
    const throng_id *ids = add_ghouls(world, 3, -30, 0);
    live_for(world, 1);
    ck_assert_uint_eq(diary_count(THRONG_EVENT_PACK_MERGED), 2);
    const throng_event last = diary_at(THRONG_EVENT_PACK_MERGED, 1).event;
    ck_assert(last.agent == ids[2] && last.other == ids[0] && last.amount == 3);
    ck_assert_uint_eq(last.detail, pack_holding(world, ids[1]).number);
    ASSERT_CONTAINS(described(world, ids[1]), "pack size: 3");

    strike(world, ids[0], 0, 1e3);
    live_for(world, 1);
    ck_assert_uint_eq(throng_agent_count(world), 3);
    ck_assert(pack_holding(world, ids[0]).size == 0 && pack_holding(world, ids[1]).size == 2);
    ASSERT_WORLD_OK(world, throng_despawn(world, ids + 1, 2));
    ck_assert_uint_eq(count_packs(world), 0);
    uint32_t count = 0;
    ASSERT_STATUS(throng_pack_members(world, last.detail, NULL, 0, &count), THRONG_BAD_INPUT, "");
    ASSERT_CONTAINS(throng_world_error(world), "there is no pack");
    ASSERT_STATUS(throng_packs(world, NULL, 1, &count), THRONG_BAD_INPUT, "");
    throng_world_destroy(world);
}

TEST(packs_merge_at_intervals_when_near_enough_and_never_split)
{
    throng_world *world = NULL;
    den_start(&world, "pack.merge_distance=5; packs.merge_interval=2", "");
    const throng_id first = *add_ghouls(world, 1, -30, 0), far = *add_ghouls(world, 1, -30, 5.1);
    live_for(world, 5);
    const throng_id late = *add_ghouls(world, 1, -30, -4.9);
    live_for(world, 1);
    ck_assert_uint_eq(count_packs(world), 3);
    ck_assert_uint_eq(live_until(world, THRONG_EVENT_PACK_MERGED, 100).step, 40);
    ck_assert_uint_eq(pack_holding(world, late).number, pack_holding(world, first).number);
    ASSERT_WORLD_OK(world, throng_teleport(world, &late, 1, (double[]){30, 0, -30}, 0));
    set_world_knob(world, "pack.size_limit", "1");
    live_for(world, 5 * DEN_RATE);
    ck_assert(pack_holding(world, late).size == 2 && pack_holding(world, far).size == 1);
    throng_world_destroy(world);
}

TEST(packs_merge_only_if_the_result_fits_and_no_wall_or_drop_is_between)
{
    throng_world *world = NULL;
    den_start(&world, "pack.merge_distance=3; pack.size_limit=7", "");
    const throng_id *four = add_ghouls(world, 4, -30, 0), *other_four = add_ghouls(world, 4, -30, 4);
    const throng_id *three = add_ghouls(world, 3, -30, -8);
    add_ghouls(world, 1, -4, 14);
    add_ghouls(world, 1, 0, 14);
    add_ghouls(world, 1, 24, 7);
    spawn_agent(world, (agent){.position = {24, 3, 11}});
    live_for(world, 1);
    set_world_knob(world, "pack.merge_distance", "9");
    live_for(world, 3 * DEN_RATE);
    ck_assert_uint_eq(pack_holding(world, *three).number, pack_holding(world, *four).number);
    ck_assert(pack_holding(world, *four).size == 7 && pack_holding(world, *other_four).size == 4);
    ck_assert_uint_eq(count_packs(world), 6);
    throng_world_destroy(world);
}

TEST(kinds_share_packs_only_when_one_names_the_other)
{
    throng_world *world = NULL;
    den_start(&world, "", "kinds: {wight: {extends: ghoul}, stray: {extends: ghoul, pack.size_limit: 0}}");
    const throng_id ghoul = *add_ghouls(world, 1, -30, 0);
    const throng_id wight = spawn_agent(world, (agent){{-28, 0, 0}, .kind = 1});
    const throng_id stray = spawn_agent(world, (agent){{-26, 0, 0}, .kind = 2});
    live_for(world, DEN_RATE);
    ck_assert(count_packs(world) == 2 && ask(world, stray, "pack.size").number == 0);

    ASSERT_STATUS(throng_world_set(world, "kinds.wight.pack.with", "stray"), THRONG_BAD_INPUT, "");
    ASSERT_CONTAINS(throng_world_error(world), "'stray' forms no packs of its own");
    set_world_knob(world, "kinds.wight.pack.with", "ghoul");
    live_for(world, DEN_RATE);
    ck_assert(pack_holding(world, wight).size == 2 && pack_holding(world, wight).kind == 0);

    const uint32_t kind = 2;
    ASSERT_WORLD_OK(
        world, throng_write(world, &ghoul, 1, &(throng_input){"kind", &kind, sizeof kind, THRONG_U32}, 1));
    ck_assert(pack_holding(world, wight).size == 1 && pack_holding(world, ghoul).size == 0);
    set_world_knob(world, "kinds.wight.pack.with", "none");
    set_world_knob(world, "pack.size_limit", "0");
    live_for(world, 1);
    ck_assert_uint_eq(count_packs(world), 0);
    throng_world_destroy(world);
}

static throng_world *make_roost(void)
{
    return make_world("bounds.type: open\npacks: {merge_interval: 0, turn_interval: 0}\n"
                      "kinds.bat: {pack: {size_limit: 7, merge_distance: 2}, speed: {min: 0, max: 0}}");
}

TEST(merging_leaves_no_pair_that_could_merge)
{
    enum { COUNT = 1500 };
    throng_world *world = make_roost();
    generator random = {3};
    agent *bats = new_agents(COUNT);
    for (uint32_t i = 0; i < COUNT; i++)
        for (uint32_t axis = 0; axis < 3; axis++)
            bats[i].position[axis] = random_between(&random, -10, 10) + (i % 2 ? 900 : 0);
    spawn_agents(world, bats, COUNT);
    run_steps(world, 8);
    throng_pack *all = test_memory(COUNT * sizeof *all);
    uint32_t count = 0, members = 0, mergeable = 0, oversized = 0;
    ASSERT_WORLD_OK(world, throng_packs(world, all, COUNT, &count));
    for (uint32_t i = 0; i < count; i++) {
        members += all[i].size;
        oversized += all[i].size > 7;
        for (uint32_t j = 0; j < i; j++)
            mergeable +=
                all[i].size + all[j].size <= 7 && distance_between(all[i].centre, all[j].centre) < 1.99;
    }
    ck_assert(members == COUNT && oversized == 0 && mergeable == 0 && count < COUNT * 3 / 4);
    throng_world_destroy(world);
}

TEST(pile_fills_its_packs_in_one_pass_of_linear_work)
{
    enum { COUNT = 21000 };
    throng_world *world = make_roost();
    spawn_agents(world, new_agents(COUNT), COUNT);
    run_steps(world, 1);
    ck_assert_uint_eq(count_packs(world), COUNT / 7);
    ck_assert(counters_of(world).group_visits > COUNT / 2 && counters_of(world).group_visits / COUNT < 4);
    throng_world_destroy(world);
}

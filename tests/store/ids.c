/* Ids, the order of agents, and the state hash. */
#include "support/snapshots.h"

static const char two_kinds[] = "kinds: {boid: {}, hawk: {}}";

static throng_status despawn(throng_world *world, throng_id id)
{
    return throng_despawn(world, &id, 1);
}

TEST(a_stale_id_is_refused_after_its_slot_is_reused_and_the_heir_starts_clean)
{
    throng_world *world = make_world(two_kinds);
    const throng_id caller = spawn_agent(world, (agent){.position = {1, 2, 3}, .kind = 1, .tag = 77});
    const throng_id target = spawn_agent(world, (agent){.position = {2, 2, 3}, .kind = 1, .tag = 78});
    run_steps(world, 1);
    ASSERT_WORLD_OK(world, throng_despawn(world, (throng_id[]){caller, target}, 2));
    throng_id heirs[2];
    ASSERT_WORLD_OK(world, throng_spawn(world, 2, NULL, 0, heirs));
    ck_assert_int_eq(despawn(world, caller), THRONG_STALE_ID);
    ck_assert_int_eq(despawn(world, target), THRONG_STALE_ID);
    for (int i = 0; i < 2; i++) {
        const agent heir = read_agent(world, heirs[i]);
        ck_assert(heir.tag == 0 && heir.kind == 0 && heir.neighbours == 0);
        ck_assert(length_of(heir.position) == 0 && length_of(heir.velocity) == 0);
    }
    throng_world_destroy(world);
}

TEST(ids_that_were_never_given_are_refused)
{
    throng_world *world = make_world(two_kinds);
    const throng_id id = spawn_agent(world, (agent){0});
    ck_assert_int_eq(despawn(world, 0), THRONG_STALE_ID);
    for (int bit = 0; bit < 64; bit++)
        ck_assert_int_eq(despawn(world, id ^ (throng_id)1 << bit), THRONG_STALE_ID);
    ck_assert_int_eq(despawn(world, id), THRONG_OK);
    throng_world_destroy(world);
}

enum { GENERATION_BITS = 24, LAST_GENERATION = (1 << GENERATION_BITS) - 1 };

/* A full world whose first slot has one generation left. */
static throng_world *make_worn_world(void)
{
    throng_world *world = make_world(two_kinds);
    ASSERT_WORLD_OK(world, throng_spawn(world, counters_of(world).capacity, NULL, 0, NULL));
    const saved worn = save_world(world);
    put_little_endian(worn.bytes + section_start(worn, "ids") + 4, 0x80000000 | (LAST_GENERATION - 1), 4);
    reseal(worn);
    load_world(world, worn);
    return world;
}

LOOP_TEST(a_slot_whose_generations_run_out_is_retired_and_stays_so_in_a_snapshot, 2)
{
    throng_world *world = make_worn_world();
    const uint32_t slots = throng_agent_count(world);
    ck_assert_uint_eq(counters_of(world).capacity, slots);
    ASSERT_WORLD_OK(world, despawn(world, LAST_GENERATION - 1));
    ck_assert_uint_eq(spawn_agent(world, (agent){0}), LAST_GENERATION);
    ASSERT_WORLD_OK(world, despawn(world, LAST_GENERATION));
    if (_i)
        load_world(world, save_world(world));

    /* No more agents than before, and yet the world must grow. */
    const throng_id heir = spawn_agent(world, (agent){.position = {1, 2, 3}});
    ck_assert_uint_eq(heir, (throng_id)slots << GENERATION_BITS | 1);
    ck_assert_uint_gt(counters_of(world).capacity, slots);
    const throng_id gone[] = {0, 1, LAST_GENERATION - 1, LAST_GENERATION};
    for (size_t i = 0; i < COUNT_OF(gone); i++)
        ck_assert_int_eq(despawn(world, gone[i]), THRONG_STALE_ID);
    const agent last = read_agents(world)[slots - 1];
    ck_assert(throng_agent_count(world) == slots && last.id == heir && last.position[2] == 3);
    run_steps(world, 1);
    throng_world_destroy(world);
}

TEST(an_id_may_be_listed_twice_only_in_a_read)
{
    throng_world *world = make_world(two_kinds);
    const throng_id id = spawn_agent(world, (agent){.tag = 5});
    const throng_id twice[] = {id, id};
    const throng_input input = {"tag", &(uint64_t){6}, 0, THRONG_U64};
    ck_assert_int_eq(throng_write(world, twice, 2, &input, 1), THRONG_BAD_INPUT);
    ck_assert_int_eq(throng_despawn(world, twice, 2), THRONG_BAD_INPUT);
    ASSERT_CONTAINS(throng_world_error(world), "listed twice");
    const agent *found = reread_agents(world, (agent[]){{.id = id}, {.id = id}}, 2);
    ck_assert(found[0].tag == 5 && found[1].tag == 5);
    ck_assert_int_eq(despawn(world, id), THRONG_OK);
    throng_world_destroy(world);
}

/* More agents than one transfer carries. */
TEST(a_large_population_keeps_its_order_and_values_through_steps_despawns_and_growth)
{
    enum { COUNT = 60000 };
    throng_world *world = make_world("bounds.size: [200, 200, 200]\nkinds.boid.spawn.count: 60000");
    const agent *start = read_agents(world);
    run_steps(world, 2);
    const agent *moved = read_agents(world);
    throng_id *doomed = test_memory(COUNT * sizeof *doomed);
    agent *kept = new_agents(COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        if (moved[i].id != start[i].id || distance_between(moved[i].position, start[i].position) > 0.5)
            ck_abort_msg("agent %u changed places", i);
        if (i % 3 == 1)
            kept[i / 3] = moved[i];
        else
            doomed[i - (i + 1) / 3] = moved[i].id;
    }
    ASSERT_WORLD_OK(world, throng_despawn(world, doomed, COUNT / 3 * 2));
    ASSERT_WORLD_OK(world, throng_spawn(world, 2 * COUNT, NULL, 0, NULL));
    assert_agents_are(world, kept, COUNT / 3);
    throng_world_destroy(world);
}

TEST(the_hash_tells_every_column_and_id_apart)
{
    throng_world *world = make_world(two_kinds);
    const throng_id id = spawn_agent(world, (agent){0});
    const uint64_t hash = hash_of(world);
    throng_column_info columns[64];
    const uint32_t count = throng_columns(world, columns, COUNT_OF(columns));
    for (uint32_t i = 0; i < count; i++) {
        if (!columns[i].writable)
            continue;
        /* As a real, a 1 in the lowest bits is the least change. */
        uint32_t word = 1;
        const bool real = columns[i].type == THRONG_F32 || columns[i].type == THRONG_F64;
        const throng_input input = {columns[i].name, &word, 0, real ? THRONG_F32 : THRONG_U32};
        ASSERT_WORLD_OK(world, throng_write(world, &id, 1, &input, 1));
        ck_assert_msg(hash_of(world) != hash, "the hash misses %s", columns[i].name);
        word = 0;
        ASSERT_WORLD_OK(world, throng_write(world, &id, 1, &input, 1));
        ck_assert_uint_eq(hash_of(world), hash);
    }
    ASSERT_WORLD_OK(world, despawn(world, id));
    spawn_agent(world, (agent){0});
    ck_assert_uint_ne(hash_of(world), hash);
    throng_world_destroy(world);
}

/* Actors, health and senses in the state hash and in snapshots. */
#include "stage.h"
#include "support/snapshots.h"

/* All fly straight on, so that the flock's steering has no part in the hash. */
static const char *const skirmish =
    "world: {step_rate: 10, seed: 3}\n"
    "bounds.size: [50, 6, 50]\n"
    "kinds:\n"
    "  red: {spawn.count: 120, sight.radius: 9, hearing.range: 12, health: {max: 40, corpse_time: 0.3},\n"
    "        beliefs: {memory: 0.8, rise: 1.7, decay: 0.9}, relationships.default: enemy,\n"
    "        reactions: {own: ignore, others: ignore}}\n"
    "  blue: {extends: red, sight.interval: 0.3}\n"
    "actors.thief.script: 'run; go 3 0 3; attack; cap 0.3; throw 9 0 9; go 0 0 0; cap 1; noise 2; repeat'";

/* What a game might do before that step. */
static void play(throng_world *world, uint32_t step)
{
    generator random = {step};
    const agent *all = read_agents(world);
    const throng_id one = all[random_below(&random, 100)].id,
                    other = all[100 + random_below(&random, 100)].id;
    throng_id actors[8];
    const uint32_t count = throng_actors(world, actors, COUNT_OF(actors));
    strike(world, one, other, 45 * (step % 3) - 10.0);
    make_noise(world, 4, -4, other, 1);
    ASSERT_WORLD_OK(world, throng_tell(world, &other, 1, &(throng_belief){actors[0], .confidence = 0.7F}));
    ASSERT_WORLD_OK(
        world, throng_override_for_agents(world, &one, 1, actors[count - 1], THRONG_RELATIONSHIP_FEARED));
    if (step % 4 == 0)
        place_actor(world, step, 2);
    if (step % 7 == 6)
        ASSERT_WORLD_OK(world, throng_actor_remove(world, actors[1]));
    for (uint32_t i = 0; step == 9 && i < 40; i++)
        post_guard(world, i - 20.0, 0);
}

static void assert_same_events(const throng_world *one, const throng_world *other)
{
    uint32_t count = 0, other_count = 0;
    const throng_event *events = throng_events(one, &count),
                       *other_events = throng_events(other, &other_count);
    ck_assert_uint_eq(count, other_count);
    ck_assert_mem_eq(events, other_events, count * sizeof *events);
}

TEST(a_world_that_is_reloaded_retuned_and_inspected_at_every_step_keeps_the_same_bits)
{
    throng_world *steady = make_world(skirmish), *busy = make_world(skirmish);
    for (uint32_t step = 0; step < 24; step++) {
        play(steady, step);
        play(busy, step);
        const saved copy = save_world(busy);
        assert_same_bytes(copy, save_world(steady));
        if (step % 3 != 2)
            load_world(busy, copy);
        ASSERT_STATUS(throng_world_set(busy, "actors.thief.script", "dance"), THRONG_BAD_INPUT, "");
        throng_belief ranked[THRONG_MAX_BELIEFS];
        read_beliefs(busy, read_agents(busy)[step].id, ranked);
        run_steps(steady, 1);
        run_steps(busy, 1);
        ck_assert_uint_eq(hash_of(busy), hash_of(steady));
        assert_same_events(busy, steady);
    }
    throng_world_destroy(steady);
    throng_world_destroy(busy);
}

/* The tests run at one lane and at the device's own width, and both must give this. */
TEST(a_skirmish_gives_the_same_hash_on_every_device)
{
    throng_world *world = make_world(skirmish);
    for (uint32_t step = 0; step < 24; step++) {
        play(world, step);
        run_steps(world, 1);
    }
    ck_assert_uint_eq(hash_of(world), 15885173201377741994U);
    throng_world_destroy(world);
}

TEST(all_that_is_pending_shows_in_the_hash)
{
    throng_world *world = make_world(GUARDS "}}");
    const throng_id guard = post_guard(world, 0, 0), thief = place_actor(world, 0, 5);
    run_steps(world, 3);
    const saved start = save_world(world);
    const uint64_t before = hash_of(world);
    for (uint32_t change = 0; change < 6; change++) {
        load_world(world, start);
        ck_assert_uint_eq(hash_of(world), before);
        if (change == 0)
            strike(world, guard, 0, 1);
        else if (change == 1)
            make_noise(world, 0, 0, 0, 1);
        else if (change == 2)
            move_actor(world, thief, 0, 5, THRONG_STANCE_CROUCH);
        else if (change == 3)
            ASSERT_WORLD_OK(world, throng_tell(world, &guard, 1, &(throng_belief){0}));
        else if (change == 4)
            ASSERT_WORLD_OK(world,
                            throng_override_for_agents(world, &guard, 1, thief, THRONG_RELATIONSHIP_FEARED));
        else
            load_world(world,
                       splice(start, "sightings", section_start(start, "sightings"), 4, &(float){1}, 4));
        ck_assert_uint_ne(hash_of(world), before);
    }
    throng_world_destroy(world);
}

TEST(a_damaged_snapshot_is_refused_or_runs)
{
    throng_world *world = make_world(GUARDS "}}\nactors.thief: {position: [0, 0, 5], script: wait 9}");
    const throng_id guard = post_guard(world, 0, 0);
    run_steps(world, 2);
    strike(world, guard, 0, 1);
    make_noise(world, 0, 0, guard, 1);
    const saved whole = save_world(world);
    generator random = {1};
    const size_t first = section_start(whole, "actors"), end = whole.size - CHECKSUM_BYTES;
    uint32_t refused = 0;
    for (uint32_t i = 0; i < 120; i++) {
        const saved edited = copy_saved(whole);
        edited.bytes[first + random_below(&random, (uint32_t)(end - first))] ^= i % 2 ? 0xFF : 0x81;
        reseal(edited);
        throng_error error;
        if (try_load(world, edited, &error) != THRONG_OK) {
            refused++;
            continue;
        }
        run_steps(world, 2);
        hash_of(world);
    }
    ck_assert(refused > 10 && refused < 120 - 10);
    throng_world_destroy(world);
}

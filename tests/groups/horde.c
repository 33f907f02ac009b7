/* The horde scene as a whole. */
#include "den.h"
#include "support/snapshots.h"

TEST(horde_tells_its_story_with_any_seed)
{
    static const uint32_t story[] = {THRONG_EVENT_PACK_MERGED, THRONG_EVENT_CALL_STARTED,
                                     THRONG_EVENT_WAVE_REACHED, THRONG_EVENT_CALL_INTERRUPTED,
                                     THRONG_EVENT_PACK_FLED};
    throng_world *world = NULL;
    for (uint32_t seed = 1; seed <= 20; seed++) {
        story_start(&world, seed);
        const uint64_t steps = (uint64_t)world_knob(world, "run.steps");
        for (size_t i = 0; i < COUNT_OF(story); i++) {
            ck_assert_msg(diary_count(story[i]) == 0, "seed %u: '%s' is early", seed,
                          throng_event_name(story[i]));
            while (diary_count(story[i]) == 0 && counters_of(world).steps < steps)
                live_for(world, 1);
            ck_assert_msg(diary_count(story[i]) > 0, "seed %u has no '%s'", seed,
                          throng_event_name(story[i]));
        }
        const throng_id runner = throng_actor_find(world, "runner");
        ck_assert(diary_count(THRONG_EVENT_CALL_FINISHED) > 0 && count_packs(world) < 50);
        ck_assert(diary_at(THRONG_EVENT_CALL_INTERRUPTED, 0).event.other == runner);
        ck_assert(diary_at(THRONG_EVENT_PACK_FLED, 0).event.other == runner &&
                  read_actor(world, runner).health > 0);
        ck_assert_double_eq(read_actor(world, throng_actor_find(world, "player")).health, 300);
    }
    throng_world_destroy(world);
}

static uint32_t lines_in(throng_world *world, const char *overlay, throng_id chosen)
{
    static throng_draw_line lines[32768];
    uint32_t count = 0;
    ASSERT_WORLD_OK(world, throng_draw(world, &overlay, 1, chosen, lines, COUNT_OF(lines), &count));
    return count;
}

/* It is saved in the middle of a call, and again while a pack waits to hear where to flee. */
TEST(horde_resumes_to_the_same_bits_and_drawing_changes_nothing)
{
    throng_world *world = NULL;
    story_start(&world, 1);
    const throng_id caller = live_until(world, THRONG_EVENT_CALL_STARTED, 1000).event.agent;
    live_for(world, 10);
    const saved calling = save_world(world);
    const uint64_t saved_at = counters_of(world).steps;
    ck_assert(lines_in(world, "pack_calls", 0) > 0 && lines_in(world, "pack_slots", 0) > 0);
    ck_assert_uint_ge(lines_in(world, "packs", 0), throng_agent_count(world));
    ck_assert_uint_eq(lines_in(world, "packs", caller), pack_holding(world, caller).size);
    ASSERT_CONTAINS(described(world, caller), "pack flags: calling");
    const uint64_t fled_at = live_until(world, THRONG_EVENT_PACK_FLED, 1000).step;
    live_for(world, 40);
    const uint64_t expected = hash_of(world);

    load_world(world, calling);
    run_steps(world, (uint32_t)(fled_at - saved_at));
    load_world(world, save_world(world));
    run_steps(world, 41);
    ck_assert_uint_eq(hash_of(world), expected);
    throng_world_destroy(world);
}

/* Each word of two members' rows and of their pack is made wild in turn. */
TEST(snapshot_with_an_impossible_pack_is_refused_or_runs)
{
    throng_world *world = NULL;
    den_start(&world, "", "");
    add_ghouls(world, 2, -30, 0);
    place_actor(world, -20, 0);
    live_until(world, THRONG_EVENT_CALL_STARTED, 10);
    const saved sound = save_world(world);
    size_t name = section_start(sound, "agents");
    while (memcmp(sound.bytes + name, "packs", 5) != 0)
        name++;
    uint32_t refused = 0;
    for (size_t word = 1; word < 50; word++) {
        const saved edited = copy_saved(sound);
        put_little_endian(edited.bytes + name + 5 + 4 * word, 0x7FFFFFF0, 4);
        reseal(edited);
        throng_error error;
        const bool loads = try_load(world, edited, &error) == THRONG_OK;
        refused += !loads;
        run_steps(world, loads ? DEN_TURN : 0);
    }
    ck_assert_uint_gt(refused, 30);
    throng_world_destroy(world);
}

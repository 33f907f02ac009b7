/* No series of calls breaks a world, and one that is refused changes nothing. */
#include "calls.h"
#include "shortage.h"

typedef struct tally {
    uint32_t statuses[THRONG_FILE_FAILED + 1];
} tally;

/* The hash, and what it leaves out that a call could change. */
static uint64_t fingerprint(throng_world *world)
{
    return hash_of(world) + throng_part_count(world) + ((uint64_t)throng_target_count(world) << 20) +
           (counters_of(world).steps << 40);
}

/* A step that ran out of memory leaves a world that goes on, or one that says what it needs. */
static void recover(const caller *self)
{
    if (throng_step(self->world) != THRONG_OK)
        ASSERT_CONTAINS(throng_world_error(self->world), "load a snapshot");
    ASSERT_WORLD_OK(self->world, throng_world_load(self->world, self->snapshot));
}

/* Makes one call with ever more memory, until it has had enough. Only that last try may change the world. */
static void call_through_a_shortage(caller *self, generator *random, bool is_short, tally *seen)
{
    const uint64_t seed = random_bits(random);
    const bool lasting = random_below(random, 2);
    const uint64_t before = fingerprint(self->world);
    for (uint32_t granted = is_short ? 0 : UINT32_MAX;; granted += 1 + random_below(random, granted + 1)) {
        shortage_begin(granted, lasting);
        const outcome made = caller_call(self, seed);
        const bool was_short = shortage_end();
        const char *cause = throng_world_error(self->world);
        ck_assert_msg(made.status <= THRONG_NO_MEMORY, "%s gave %d: %s", made.call, made.status, cause);
        seen->statuses[made.status]++;
        const bool was_cut_off = was_short && !made.is_whole_or_nothing;
        if (was_cut_off)
            recover(self);
        if (was_cut_off || made.status == THRONG_OK)
            return;
        ck_assert_msg(made.is_whole_or_nothing && cause[0], "%s failed: %s", made.call, cause);
        ck_assert_msg(fingerprint(self->world) == before, "%s, with %u allocations, changed the world: %s",
                      made.call, granted, throng_world_error(self->world));
        if (!was_short)
            return;
    }
}

/* A world that has gone wrong within seldom saves a state that loads and runs on to the same bits. */
static void assert_resumes(throng_world *world)
{
    const saved state = save_world(world);
    run_steps(world, 2);
    const uint64_t unbroken = hash_of(world);
    load_world(world, state);
    run_steps(world, 2);
    ck_assert_msg(hash_of(world) == unbroken, "a load changed the run");
}

static tally batter(throng_world *world, uint32_t calls, bool is_short, generator random)
{
    enum { CALLS_A_LOOK = 8, CALLS_A_LOAD = 150 };
    run_steps(world, 3);
    const saved start = save_world(world);
    caller self = {.world = world};
    throng_error error;
    ASSERT_OK(throng_snapshot_open_memory(start.bytes, start.size, &self.snapshot, &error), error.message);
    tally seen = {0};
    for (uint32_t call = 0; call < calls; call++) {
        if (call % CALLS_A_LOOK == 0)
            caller_look_round(&self, &random);
        call_through_a_shortage(&self, &random, is_short, &seen);
        if (call % CALLS_A_LOAD == CALLS_A_LOAD - 1)
            assert_resumes(world);
        if (random_below(&random, 20) == 0) {
            ASSERT_WORLD_OK(world, throng_step_begin(world));
            caller_call(&self, random_bits(&random));
        }
    }
    throng_snapshot_close(self.snapshot);
    throng_world_destroy(world);
    return seen;
}

LOOP_TEST(a_refused_call_changes_nothing_with_memory_to_spare_or_without, 2)
{
    const uint32_t calls = lengthened(900);
    const tally seen = batter(make_menagerie(), calls, _i, seeded((uint32_t)_i));
    ck_assert_uint_gt(seen.statuses[THRONG_OK], calls / 2);
    ck_assert_uint_gt(seen.statuses[THRONG_BAD_INPUT], calls / 20);
    ck_assert_uint_gt(seen.statuses[THRONG_STALE_ID], calls / 100);
    ck_assert(!_i || seen.statuses[THRONG_NO_MEMORY] > calls / 10);
}

TEST(every_built_in_scene_survives_random_calls)
{
    for (uint32_t i = 0; throng_builtin_scene(i); i++)
        batter(make_small_builtin(throng_builtin_scene(i)), lengthened(60), true, seeded(2 + i));
}

LOOP_TEST(a_world_that_runs_out_of_memory_while_it_is_made_or_resumed_leaves_nothing_behind, 2)
{
    const throng_world_def def = define_menagerie();
    throng_world *plain = create_world(&def);
    run_steps(plain, _i ? 5 : 0);
    const saved state = save_world(plain);
    throng_snapshot *snapshot = NULL;
    ASSERT_OK(throng_snapshot_open_memory(state.bytes, state.size, &snapshot, NULL), "");
    generator random = seeded(0);
    throng_status status = THRONG_NO_MEMORY;
    for (uint32_t granted = 0; status != THRONG_OK;
         granted += 1 + random_below(&random, 1 + 2 * granted / lengthened(1))) {
        throng_world *world = NULL;
        throng_error error;
        shortage_begin(granted, true);
        status = _i ? throng_world_resume(&def, snapshot, &world, &error)
                    : throng_world_create(&def, &world, &error);
        shortage_end();
        ck_assert_msg(status == THRONG_OK ? hash_of(world) == hash_of(plain) : !world, "%s", error.message);
        throng_world_destroy(world);
    }
    throng_snapshot_close(snapshot);
    throng_world_destroy(plain);
}

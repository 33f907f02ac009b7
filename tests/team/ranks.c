/* Ranks as threads, which copy each other's messages. */
#include "ranks.h"

static throng_status exchange(void *context, const throng_message *sends, const throng_message *receives)
{
    test_rank *self = context;
    test_team *team = self->team;
    if (team->cut_off)
        return THRONG_FILE_FAILED;
    self->sends = sends;
    pthread_barrier_wait(&team->barrier);
    for (uint32_t rank = 0; rank < team->count; rank++) {
        const throng_message *sent = &team->ranks[rank].sends[self->number];
        if (sent->size != receives[rank].size || (rank == self->number && sent->size > 0))
            abort();
        memcpy(receives[rank].bytes, sent->bytes, sent->size);
    }
    pthread_barrier_wait(&team->barrier);
    return THRONG_OK;
}

test_team *make_team(uint32_t count)
{
    test_team *team = test_memory(sizeof *team);
    team->count = count;
    ck_assert_int_eq(pthread_barrier_init(&team->barrier, NULL, count), 0);
    for (uint32_t number = 0; number < count; number++) {
        throng_world_def def;
        throng_world_def_init(&def, sizeof def);
        def.allow_code = 1;
        def.lanes = number % 2 ? 1 : THRONG_AUTO;
        def.team = (throng_team){exchange, &team->ranks[number], number, count};
        team->ranks[number] = (test_rank){.team = team, .number = number, .world = create_world(&def)};
    }
    return team;
}

void destroy_team(test_team *team)
{
    for (uint32_t number = 0; number < team->count; number++)
        throng_world_destroy(team->ranks[number].world);
    pthread_barrier_destroy(&team->barrier);
}

static void *run_rank(void *context)
{
    test_rank *self = context;
    self->status = self->team->task(self, self->team->context);
    return NULL;
}

throng_status try_together(test_team *team, rank_fn *task, void *context)
{
    team->task = task;
    team->context = context;
    pthread_t threads[MOST_RANKS];
    for (uint32_t number = 0; number < team->count; number++)
        ck_assert_int_eq(pthread_create(&threads[number], NULL, run_rank, &team->ranks[number]), 0);
    for (uint32_t number = 0; number < team->count; number++)
        pthread_join(threads[number], NULL);
    for (uint32_t number = 0; number < team->count; number++)
        ck_assert_int_eq(team->ranks[number].status, team->ranks[0].status);
    return team->ranks[0].status;
}

void together(test_team *team, rank_fn *task, void *context)
{
    ASSERT_WORLD_OK(team->ranks[0].world, try_together(team, task, context));
}

throng_status restart_rank(test_rank *self, void *scene)
{
    return throng_world_restart(self->world, scene, 1);
}

throng_status load_rank(test_rank *self, void *bytes)
{
    const saved *from = bytes;
    throng_snapshot *snapshot = NULL;
    throng_status status = throng_snapshot_open_memory(from->bytes, from->size, &snapshot, NULL);
    if (status == THRONG_OK)
        status = throng_world_load(self->world, snapshot);
    throng_snapshot_close(snapshot);
    return status;
}

throng_status step_rank(test_rank *self, void *steps)
{
    throng_status status = THRONG_OK;
    for (uint32_t step = 0; status == THRONG_OK && step < *(uint32_t *)steps; step++)
        status = throng_step(self->world);
    return status;
}

static throng_status hash_rank(test_rank *self, void *hashes)
{
    return throng_state_hash(self->world, (uint64_t *)hashes + self->number);
}

static throng_status save_rank(test_rank *self, void *room)
{
    saved *to = room;
    uint64_t size = 0;
    return throng_world_save_memory(self->world, to->bytes, to->size, &size);
}

void assert_team_equals(test_team *team, throng_world *world)
{
    uint64_t hashes[MOST_RANKS];
    together(team, hash_rank, hashes);
    const uint64_t hash = hash_of(world);
    for (uint32_t number = 0; number < team->count; number++) {
        ck_assert_uint_eq(throng_agent_count(team->ranks[number].world), throng_agent_count(world));
        ck_assert_uint_eq(hashes[number], hash);
    }
    const saved expected = save_world(world);
    saved made = {test_memory(expected.size), expected.size};
    together(team, save_rank, &made);
    assert_same_bytes(made, expected);
}

void compare_steps(test_team *team, throng_world *world, uint32_t steps)
{
    run_steps(world, steps);
    together(team, step_rank, &steps);
    assert_team_equals(team, world);
}

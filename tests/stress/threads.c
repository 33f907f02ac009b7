/* Worlds on threads of their own. */
#include <pthread.h>

#include "menagerie.h"

enum { WORLDS = 2, STEPS = 60 };

/* Check's assertions are for the test's own thread, so a life keeps its first failure. */
typedef struct life {
    throng_world_def def;
    uint64_t hashes[STEPS];
    throng_status status;
    throng_error error;
} life;

static throng_status reload(throng_world *world, throng_error *error)
{
    char path[64];
    snprintf(path, sizeof path, "%p.snapshot", (void *)world);
    throng_snapshot *snapshot = NULL;
    throng_status status = throng_world_save(world, path);
    status = status ? status : throng_snapshot_open(path, &snapshot, error);
    status = status ? status : throng_world_load(world, snapshot);
    throng_snapshot_close(snapshot);
    return status;
}

/* Parsing, building tiles, compiling trees, saving and loading all overlap with the other's. */
static throng_status take_turn(throng_world *world, uint32_t step, throng_error *error)
{
    if (step % 20 == 5)
        return throng_world_set(world, "obstacles.hut.position", step % 40 == 5 ? "[-2, 1, 3]" : "[5, 1, 5]");
    return step % 20 == 15 ? reload(world, error) : throng_step(world);
}

static void *live(void *context)
{
    life *self = context;
    throng_world *world = NULL;
    self->status = throng_world_create(&self->def, &world, &self->error);
    for (uint32_t step = 0; step < STEPS && self->status == THRONG_OK; step++) {
        self->status = take_turn(world, step, &self->error);
        if (self->status == THRONG_OK)
            self->status = throng_state_hash(world, &self->hashes[step]);
        else
            snprintf(self->error.message, sizeof self->error.message, "%s", throng_world_error(world));
    }
    throng_world_destroy(world);
    return NULL;
}

/* The threads go first, so that they also meet whatever a process does once. */
TEST(two_worlds_on_two_threads_give_the_hashes_that_they_give_alone)
{
    static life together[WORLDS];
    pthread_t threads[WORLDS];
    for (int i = 0; i < WORLDS; i++)
        together[i].def =
            define_world(format_text("world.seed: %d\n%s%s", i, menagerie_yard, menagerie_cast));
    for (int i = 0; i < WORLDS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, live, &together[i]), 0);
    for (int i = 0; i < WORLDS; i++)
        ck_assert_int_eq(pthread_join(threads[i], NULL), 0);
    for (int i = 0; i < WORLDS; i++) {
        life alone = {.def = together[i].def};
        live(&alone);
        ASSERT_OK(alone.status, alone.error.message);
        ASSERT_OK(together[i].status, together[i].error.message);
        ck_assert_mem_eq(alone.hashes, together[i].hashes, sizeof alone.hashes);
    }
    ck_assert_uint_ne(together[0].hashes[STEPS - 1], together[1].hashes[STEPS - 1]);
}

/* Threads are made for one loop and end with it, so none is there to take a core from the device. */
#include "cli/threads.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <time.h>
#include <unistd.h>

enum { MOST_THREADS = 64, PIECES = 256 };

/* A loop gains one thread each time that it has run this long, so a short one makes none. */
#define PATIENCE_NS 500000

typedef struct loop {
    throng_task_fn *task;
    void *context;
    uint32_t count;
    atomic_uint next_piece;
} loop;

static bool run_piece(loop *self)
{
    const uint64_t pieces = self->count < PIECES ? self->count : PIECES;
    const uint64_t piece = self->next_piece++;
    if (piece >= pieces)
        return false;
    self->task(self->context, (uint32_t)(self->count * piece / pieces),
               (uint32_t)(self->count * (piece + 1) / pieces));
    return true;
}

static void *run_pieces(void *context)
{
    while (run_piece(context))
        continue;
    return NULL;
}

static int64_t nanoseconds(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

/* The context holds the limit on cores. */
static void share_loop(void *context, throng_task_fn *task, void *task_context, uint32_t count)
{
    const int64_t most = *(const int32_t *)context - 1;
    loop work = {task, task_context, count, 0};
    pthread_t threads[MOST_THREADS];
    int64_t made = 0;
    const int64_t start = nanoseconds();
    while (run_piece(&work))
        while (made < most && made < (nanoseconds() - start) / PATIENCE_NS &&
               pthread_create(&threads[made], NULL, run_pieces, &work) == 0)
            made++;
    while (made > 0)
        pthread_join(threads[--made], NULL);
}

void threads_lend(throng_world_def *def)
{
    static int32_t limit; /* a command's worlds all have the same */
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    cores = def->max_cores > 0 && def->max_cores < cores ? def->max_cores : cores;
    if (cores < 2)
        return;
    limit = (int32_t)(cores < MOST_THREADS ? cores : MOST_THREADS);
    def->parallel_for = share_loop;
    def->parallel_for_context = &limit;
}

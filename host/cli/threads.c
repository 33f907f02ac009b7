/* Threads are made for one loop and end with it, so none is there to take a core from the device. */
#include "cli/threads.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <unistd.h>

#include "cli/crew.h"
#include "cli/measure.h"

enum { MOST_THREADS = 64, PIECES = 256 };

/* A loop gains one thread each time that it has run this long, so a short one makes none. */
static const double patience_ms = 0.5;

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

static uint32_t usable_cores(void)
{
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    const long allowed = crew.max_cores > 0 && crew.max_cores < cores ? crew.max_cores : cores;
    return (uint32_t)(allowed < 1 ? 1 : allowed < MOST_THREADS ? allowed : MOST_THREADS);
}

void threads_share(void *unused, throng_task_fn *task, void *task_context, uint32_t count)
{
    (void)unused;
    static uint32_t cores; /* asking reads a file */
    cores = cores ? cores : usable_cores();
    loop work = {task, task_context, count, 0};
    pthread_t threads[MOST_THREADS];
    uint32_t made = 0;
    const double start_ms = clock_ms();
    while (run_piece(&work))
        while (made + 1 < cores && made + 1 < (clock_ms() - start_ms) / patience_ms &&
               pthread_create(&threads[made], NULL, run_pieces, &work) == 0)
            made++;
    while (made > 0)
        pthread_join(threads[--made], NULL);
}

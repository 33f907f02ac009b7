/* For the benchmarks that are programs of their own, in which a failure ends the process. */
#ifndef BENCH_CHECKED_H
#define BENCH_CHECKED_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <throng/throng.h>

static inline void check(throng_status status, const char *message)
{
    if (status != THRONG_OK) {
        fprintf(stderr, "error: %s\n", message);
        exit(EXIT_FAILURE);
    }
}

/* For a call on `self->world`. */
#define CHECK(call) check(call, throng_world_error(self->world))

/* Touched, so that no timing pays for its pages. */
static inline void *allocate(size_t bytes)
{
    void *memory = malloc(bytes);
    check(memory ? THRONG_OK : THRONG_NO_MEMORY, "out of memory");
    return memset(memory, 1, bytes);
}

static inline void load_snapshot(throng_world *world, const void *bytes, uint64_t size)
{
    throng_error error;
    throng_snapshot *opened = NULL;
    check(throng_snapshot_open_memory(bytes, size, &opened, &error), error.message);
    check(throng_world_load(world, opened), throng_world_error(world));
    throng_snapshot_close(opened);
}

#endif

/* An array whose records are handed out in runs, and which knows the revision of each of its pages, so that
 * a copy on the device can follow it. */
#ifndef LEVEL_POOL_H
#define LEVEL_POOL_H

#include "base/status.h"

typedef struct pool {
    void *records; /* those below `count` that are not in use are zero */
    uint8_t *taken;
    uint32_t *page_revisions;
    uint32_t record_size;
    uint32_t count; /* none from here on has ever been in use */
    uint32_t room;
    uint32_t first_free; /* none before it is free */
} pool;

typedef struct pool_run {
    uint32_t first;
    uint32_t count;
} pool_run;

#define FOR_EACH_IN_RUN(number, run)                                                                         \
    for (uint32_t number = (run).first, number##_end = (number) + (run).count; (number) < number##_end;      \
         (number)++)

/* The first run of `count` free records, which depends on nothing but which are in use. */
pool_run pool_find_room(pool *self, uint32_t count);

/* Refuses a run that is partly in use. */
throng_status pool_take(pool *self, pool_run run, uint32_t revision, throng_error *error);
void pool_release(pool *self, pool_run run, uint32_t revision);
void pool_note_change(pool *self, pool_run run, uint32_t revision);

/* Moves `run`, which starts as zero, on to the next records that may have changed after revision `since`. */
bool pool_next_change(const pool *self, uint32_t since, pool_run *run);

/* Leaves it empty and fit for use. */
void pool_destroy(pool *self);

#endif

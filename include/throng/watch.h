/* Columns that come back with every step: the fastest way to see all agents, step after step.
 *
 *     throng_watch(world, (const char *[]){"position", "id"}, 2);
 *     while (playing) {
 *         throng_step_begin(world);
 *         throng_watched(world, "x", &x);    ... draw the last step while the device takes the next ...
 *         throng_step_finish(world);
 *     } */
#ifndef THRONG_WATCH_H
#define THRONG_WATCH_H

#include "agents.h"

/* One column, as a packed array in the world's memory. All columns of a step have their rows in one order,
 * but that changes with each step and may differ between devices: watch "id" or "tag" to tell agents apart.
 * Those that a step removed are still among its rows. */
typedef struct throng_watched_column {
    const void *data;
    double origin; /* add it to each value; 0 except for "x", "y" and "z" */
    uint32_t count;
    uint32_t type; /* THRONG_F32, THRONG_U32 or THRONG_U64 */
} throng_watched_column;

/* Replaces the list of watched columns, and reads them as they are now. The names are those of throng_read.
 * An empty list frees the memory. */
THRONG_API throng_status throng_watch(throng_world *world, const char *const *names, uint32_t count);

/* A single-valued column as the last finished step, or a later throng_watch, left it. This neither waits nor
 * copies, and does not finish a step in flight. The data stays as it is all through the next step: it lasts
 * until the one after that begins, or until throng_watch or throng_step_by_stage. */
THRONG_API throng_status throng_watched(throng_world *world, const char *name, throng_watched_column *found);

/* Runs on the thread that steps the world. It may call throng_watched, and nothing else of that world's. */
typedef void throng_stage_fn(void *context, const char *stage);

/* Takes a step slowly, to the same result. After each of the device's stages, named as in throng_stage_times,
 * it reads the watched columns and calls `after_stage`. */
THRONG_API throng_status throng_step_by_stage(throng_world *world, throng_stage_fn *after_stage,
                                              void *context);

#endif

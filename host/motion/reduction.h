/* The mean and extremes of columns on the device. */
#ifndef MOTION_REDUCTION_H
#define MOTION_REDUCTION_H

#include <throng/measures.h>

#include "kernels/measure_layout.h"
#include "store/store.h"

/* Starts zeroed. It holds nothing of a scene's, and so outlasts a restart. */
typedef struct measuring {
    device *device;
    program *program;
    kernel *extremes, *sums, *motion, *nearest;
    buffer totals;
    buffer distances; /* a column */
} measuring;

/* Compiles the kernels, the first time. */
throng_status measuring_prepare(measuring *self, device *owner, throng_error *error);
void measuring_destroy(measuring *self);

/* Adjacent columns of a buffer that is laid out as the state is. */
typedef struct column_span {
    const buffer *values;
    uint32_t first;
    uint32_t count; /* at most MOST_REDUCED */
    bool whole;
} column_span;

/* `kinds` has a bit for each that counts, and some agent is of one. Each fills in a spread for each column;
 * the first leaves out the means. */
throng_status reduce_extremes(measuring *self, const store *agents, uint32_t kinds, column_span columns,
                              throng_spread *spreads, throng_error *error);
throng_status reduce(measuring *self, const store *agents, uint32_t kinds, column_span columns,
                     throng_spread *spreads, throng_error *error);

#endif

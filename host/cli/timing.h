/* Timing steps, and reporting where their time went. */
#ifndef CLI_TIMING_H
#define CLI_TIMING_H

#include "cli/failure.h"
#include "cli/json.h"
#include "cli/measure.h"

enum { TIMING_SAMPLES = 16384, TIMING_STAGES = 32 };

/* Starts zeroed. */
typedef struct timing {
    bool together; /* a step lasts until every rank of the crew has taken it */
    uint64_t steps;
    double total_ms, least_ms, most_ms;
    /* For the median: every step, or every 2^thinning'th once there are too many. */
    double samples[TIMING_SAMPLES];
    uint32_t sample_count, thinning;
    /* The device's totals over the timed steps alone. */
    throng_stage_time stages[TIMING_STAGES];
    uint32_t stage_count;
} timing;

/* Takes one step and records it. `step_ms` may be NULL. */
throng_status timing_step(timing *times, throng_world *world, double *step_ms, throng_error *error);

/* Of a step; 0 before the first. It reorders the samples, so take it last. */
double timing_median_ms(timing *times);

void timing_print_stages(const timing *times, FILE *stream);

/* Adds mean_ms, min_ms, max_ms, device_ms, host_ms and stages to an open object. */
void timing_write_json(const timing *times, json *out);

#endif

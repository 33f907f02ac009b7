/* A sweep's runs: every combination of the varied knobs' values, for each seed. */
#ifndef CLI_SWEEP_PLAN_H
#define CLI_SWEEP_PLAN_H

#include "cli/scene_options.h"

enum { MOST_AXES = 16, MOST_RUNS = 10000000 };

typedef struct sweep_axis {
    char *path;         /* a knob's, or "agents" */
    char **assignments; /* PATH=VALUE */
    uint32_t count;
} sweep_axis;

/* Starts zeroed. Runs count up through the last axis first and through the seeds last, so that more seeds
 * only add runs at the end. */
typedef struct sweep_plan {
    const scene_options *shared;
    sweep_axis axes[MOST_AXES];
    uint32_t axis_count;
    uint32_t first_seed;
    uint32_t combinations;
    uint32_t runs;
    char **sets; /* room for the shared ones and a run's own */
} sweep_plan;

/* `varied` are the texts of --vary, and end with NULL. Refuses a value that the setup's scene would not take.
 * Free the plan even if this fails. */
throng_status sweep_plan_make(sweep_plan *plan, char *const *varied, uint32_t seeds,
                              const scene_options *shared, scene_setup *setup, throng_error *error);
void sweep_plan_free(sweep_plan *plan);

uint32_t sweep_plan_seed(const sweep_plan *plan, uint32_t run);
const char *sweep_plan_value(const sweep_plan *plan, uint32_t run, uint32_t axis);

/* Gives the setup that run's scene. */
throng_status sweep_plan_choose(sweep_plan *plan, uint32_t run, scene_setup *setup, throng_error *error);

/* Writes a YAML comment for each axis. */
void sweep_plan_describe(const sweep_plan *plan, FILE *stream);

#endif

/* What `run` and `bench` both say about a world that they have stepped. */
#ifndef CLI_SUMMARY_H
#define CLI_SUMMARY_H

#include "cli/failure.h"
#include "cli/json.h"

typedef struct summary {
    throng_device_info device;
    throng_counters counters;
    uint64_t steps;
    uint64_t state_hash;
    double ms_per_step;
    uint32_t ranks; /* 0 without a team */
} summary;

static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static inline uint64_t world_step_count(const throng_world *world)
{
    throng_counters counters;
    throng_world_counters(world, &counters, sizeof counters);
    return counters.steps;
}

/* Fills in all but `steps` and `ms_per_step`. */
throng_status summary_take(summary *result, throng_world *world, throng_error *error);

/* Makes the counters those of the whole crew, but for `held_agents`, which is the most on one rank. */
void summary_join_ranks(summary *result);

/* Names the device on standard error. */
void summary_announce(const throng_device_info *device);

/* The rate, the memory and the hash. */
void summary_print(const summary *result, FILE *stream);

/* Adds its members to an open object. */
void summary_write_json(const summary *result, json *out);

#endif

/* What a benchmark is. Each has a file of its own, and bench.c has the table of them. */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include "cli/failure.h"

enum { MOST_PEERS = 2, MOST_SHARED_COLUMNS = 8 };

typedef struct workload_size {
    uint32_t agents;
    uint32_t neighbours; /* of each agent at the start */
    uint32_t steps;
} workload_size;

/* How many times faster than a peer Throng must be, and aims to be; 0 where nothing is promised. */
typedef struct speed_target {
    double least, goal;
} speed_target;

typedef struct peer {
    const char *program; /* in bench/peers beside the command */
    const char *name;
    speed_target (*target)(const workload_size *size);
} peer;

typedef struct workload {
    const char *name;
    workload_size usual;
    /* The caller destroys the scene even if this fails. */
    throng_status (*make_scene)(const workload_size *size, throng_scene **scene, throng_error *error);

    peer peers[MOST_PEERS];
    /* Writes the settings of peers/exchange.h. The caller checks the stream for errors. */
    throng_status (*write_settings)(const throng_scene *scene, FILE *input, throng_error *error);
    /* What the peers start from and must end with. */
    const char *columns[MOST_SHARED_COLUMNS];
    uint32_t column_count;
    /* Rounding grows from step to step, so a longer run is compared after this many. */
    uint32_t most_checked_steps;
    /* How far a peer's value may lie from Throng's, in the column's unit. */
    double tolerance;
} workload;

extern const workload flock_workload;

#endif

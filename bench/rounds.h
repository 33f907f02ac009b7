/* Measuring a workload: rounds of Throng and of its peers in turn, each from the same start. */
#ifndef BENCH_ROUNDS_H
#define BENCH_ROUNDS_H

#include "cli/summary.h"
#include "cli/timing.h"
#include "peer.h"

enum { MOST_ROUNDS = 100 };

typedef struct peer_rounds {
    const peer *rival;
    peer_result last;
    double ms[MOST_ROUNDS];
    double mean_ms;   /* of every step of every round */
    double agreement; /* the least share of agents that ended within the tolerance of Throng's */
} peer_rounds;

typedef struct measurement {
    /* What is asked for. */
    const workload *work;
    workload_size size;
    const char *device;
    uint32_t wanted_rounds; /* 0 takes a few, and more where they are short */
    uint32_t peer_count;
    peer_rounds peers[MOST_PEERS];

    /* What was found. */
    uint32_t rounds;
    double ms[MOST_ROUNDS];      /* the median step of each */
    double slow_ms[MOST_ROUNDS]; /* and the 99th percentile */
    double total_ms;             /* of every step of them */
    timing times;                /* over all of them */
    figure figures[MOST_FIGURES];
    summary world; /* after the last */
} measurement;

static inline const workload_size *size_for_peers(const measurement *bench)
{
    return bench->work->is_budget ? &bench->work->yardstick->usual : &bench->size;
}

/* Fails if a peer's agents end elsewhere than Throng's, as the two then did different work. */
throng_status rounds_measure(measurement *bench, throng_error *error);

#endif

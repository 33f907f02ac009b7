/* Running a peer's program. It ends after each round, so its threads take nothing from Throng's. */
#ifndef BENCH_PEER_H
#define BENCH_PEER_H

#include <stdbool.h>

#include "peers/exchange.h"
#include "workload.h"

bool peer_is_built(const peer *rival);

/* Feeds it the whole of `input`, and takes `value_count` floats and the result from what it writes. */
throng_status peer_run(const peer *rival, FILE *input, float *values, size_t value_count, peer_result *result,
                       throng_error *error);

#endif

/* Agents spread evenly through the open air of a level's bounds. */
#ifndef BENCH_OPEN_AIR_H
#define BENCH_OPEN_AIR_H

#include "workload.h"

/* They are stored in the order that a step leaves, for a radius that holds `size->neighbours`. */
throng_status open_air_populate(const workload_size *size, throng_world *world, throng_error *error);

#endif

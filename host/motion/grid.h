/* The sorted grid, on which every search for neighbours runs. */
#ifndef MOTION_GRID_H
#define MOTION_GRID_H

#include "store/store.h"

typedef struct grid {
    store *agents;
    uint32_t max_bins;
    kernel *wrap, *measure, *settle;
    kernel *bin, *fill, *alone;                  /* with several lanes */
    kernel *count, *sum, *scan, *census, *place; /* with one */
    buffer tally;
    staging tally_copy;
    Tally last; /* as of the last finished step */
} grid;

/* One search of a step. */
typedef struct search {
    double range;        /* m */
    uint32_t seen_kinds; /* a bit for each */
    uint32_t crowding_limit;
    bool moves; /* it is the step's last: it sorts every agent, and its kernel writes the next state */
} search;

/* `kernels` was built with sort_cpu.cl, sort_gpu.cl and rows.cl. */
throng_status grid_create(grid *self, store *agents, program *kernels, uint32_t max_bins,
                          throng_error *error);
void grid_destroy(grid *self);

/* Brings into a wrapped box any that the caller left outside. */
void grid_wrap(grid *self, const Space *space);

float grid_cells_per_metre(double range);

/* Queues the sort, and returns the layout that the search's kernel takes with GRID_ARGUMENTS. */
Grid grid_sort(grid *self, const Space *space, const search *wanted);

#define GRID_ARGUMENTS(self, layout)                                                                         \
    VALUE_ARGUMENT(layout), BUFFER_ARGUMENT((self)->agents->memory.state),                                   \
        BUFFER_ARGUMENT((self)->agents->memory.sorted), BUFFER_ARGUMENT((self)->agents->memory.scratch),     \
        BUFFER_ARGUMENT((self)->agents->memory.bins), BUFFER_ARGUMENT((self)->tally)

/* Agents whose search is worth waking another core for. */
enum { SEARCHES_PER_GROUP = 256 };

/* The first queues the readback of a step's counts, and the second takes them after the wait. */
void grid_request_tally(grid *self);
void grid_take_tally(grid *self, throng_counters *counters);

#endif

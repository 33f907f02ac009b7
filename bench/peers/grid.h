/* A uniform grid over the agents' extent, filled by a parallel counting sort. */
#ifndef PEERS_GRID_H
#define PEERS_GRID_H

#include <stdint.h>

#include "exchange.h"

enum { GRID_MOST_COLUMNS = 6, GRID_ROWS = 9, GRID_OWN_CELL = GRID_ROWS };

/* The first three are x, y and z. */
typedef float *grid_columns[GRID_MOST_COLUMNS];

/* A step sorts `state` into `sorted`, and a rule then writes agent i of `sorted` to place i of `state`.
 * So the agents stay nearly in order, which keeps the sort and the search in the caches. */
typedef struct grid {
    uint32_t agents, column_count;
    grid_columns state, sorted;
    uint32_t *ids, *spare_ids; /* each agent's place in the input */
    float reach;
    float low[3], cells_a_metre;
    int32_t sides[3];
    uint32_t cell_capacity;
    uint32_t *cells;  /* of each agent of `state` */
    uint32_t *starts; /* of each cell's agents in `sorted` */
    uint32_t *counts; /* for each thread, of each cell */
} grid;

typedef struct grid_range {
    uint32_t first, end;
} grid_range;

/* Moves agent `index` of `sorted`, given the ranges that hold every agent within reach, itself too.
 * After them comes its own cell, whose agents one thread takes in order. */
typedef void grid_rule_fn(const grid *space, const void *settings, uint32_t index, const grid_range *rows);

typedef struct grid_rule {
    const char *name;
    grid_rule_fn *apply;
} grid_rule;

/* The rest of a peer's work once it has read its settings: takes the columns, finds the fastest of
 * `rules`, which are ways of writing one rule, times the steps, and replies. */
void grid_run(const peer_task *task, uint32_t column_count, float reach, const void *settings,
              const grid_rule *rules, uint32_t rule_count);

#endif

/* Groups the ranges that a scene looks over into searches, so that a hawk's long sight gets a coarse grid of
 * its own and does not coarsen the starlings'. */
#ifndef MOTION_RANGES_H
#define MOTION_RANGES_H

#include "motion/grid.h"

/* One thing that one kind looks for. */
typedef struct need {
    uint32_t kind;
    uint32_t seen_kinds; /* a bit for each; with none, there is no need */
    double range;        /* m */
    uint32_t search;     /* the one that serves it, which plan_searches sets */
} need;

/* Ranges run from 0.01 to 100,000 m, and each search covers a factor of 1.5. */
enum { MOST_SEARCHES = 40 };

/* The searches follow from the scene alone: a grid's cell size decides the order of every sum. */
typedef struct search_plan {
    search searches[MOST_SEARCHES];
    uint32_t looking_kinds[MOST_SEARCHES];
    uint32_t count; /* at least 1, since the last search also moves the agents */
} search_plan;

void plan_searches(need *needs, uint32_t need_count, uint32_t crowding_limit, search_plan *plan);

/* Adds the columns in which earlier searches hand their results to the last, if the plan has several. */
throng_status add_carried_columns(const search_plan *plan, uint32_t count, column_table *columns,
                                  throng_error *error);
uint32_t first_carried_column(const column_table *columns);

/* Lists the searches that this population gives work to, and returns how many, at least 1. The last has the
 * most lookers, so that agents are stored in the order that suits most of them. */
uint32_t order_searches(const search_plan *plan, const id_table *ids, uint32_t order[MOST_SEARCHES]);

#endif

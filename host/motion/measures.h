/* The measures of include/throng/measures.h. */
#ifndef MOTION_MEASURES_H
#define MOTION_MEASURES_H

#include "motion/grid.h"
#include "motion/reduction.h"

/* The agents to measure, of whom there is at least one, and a prepared `tools`. */
typedef struct subjects {
    measuring *tools;
    grid *grid;
    Space space;
    uint32_t kinds; /* a bit for each */
} subjects;

/* Stands for the speed among the numbers of columns. */
enum { COLUMN_SPEED = NO_COLUMN + 1 };

throng_status measure_column(const subjects *of, uint32_t number, throng_spread *spread, throng_error *error);
throng_status measure_order(const subjects *of, throng_order *order, throng_error *error);

/* Needs at least two. */
throng_status measure_nearest(const subjects *of, throng_spread *spread, throng_error *error);

#endif

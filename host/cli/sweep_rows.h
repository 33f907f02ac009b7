/* The rows of a sweep's table: one for each run, recorded step and kind. */
#ifndef CLI_SWEEP_ROWS_H
#define CLI_SWEEP_ROWS_H

#include "cli/sweep_plan.h"
#include "cli/timing.h"

enum { MOST_MEASURES = 64 };

/* How a row ends, unless it tells of a failure, whose message is always in quotes. */
#define SWEEP_ROW_OK ",ok,\n"
#define SWEEP_ROW_FAILED "\"\n"

typedef struct sweep_table {
    const sweep_plan *plan;
    char measures[MOST_MEASURES][LISTED_NAME_SIZE];
    uint32_t measure_count;
} sweep_table;

/* `list` is the text of --measure. Refuses a measure that the world does not have. */
throng_status sweep_table_make(sweep_table *table, const sweep_plan *plan, const char *list,
                               throng_world *world, throng_error *error);

void sweep_write_header(const sweep_table *table, FILE *stream);

/* A run at one step. */
typedef struct sweep_moment {
    uint32_t run;
    uint64_t step;
    double ms_per_step; /* NaN if it has taken no step */
    double seconds;
} sweep_moment;

/* Writes a row for every kind, or for none if it fails. */
throng_status sweep_write_rows(const sweep_table *table, const sweep_moment *now, throng_world *world,
                               FILE *stream, throng_error *error);
void sweep_write_failure(const sweep_table *table, const sweep_moment *now, const char *message,
                         FILE *stream);

#endif

/* A further trick for a peer on the grid, which is built once without it and once with GATHERS defined.
 *
 * A row alone is too short to fill many vectors. So a cell's nine rows are copied into one run, padded to
 * whole vectors with points out of reach, and the cell's agents share that. */
#ifndef PEERS_GATHER_H
#define PEERS_GATHER_H

#include <string.h>

#include "grid.h"

/* Where a loop finds its candidates. */
typedef struct candidates {
    float *const *columns;
    const grid_range *rows;
    const grid_range *end;
} candidates;

#ifdef GATHERS

#define SIMD_METHOD "omp simd loop over gathered rows"

enum { RUN_ROOM = 4096, VECTOR_FLOATS = 16 };

typedef struct gathered {
    _Alignas(64) float at[GRID_MOST_COLUMNS][RUN_ROOM + VECTOR_FLOATS];
    float *columns[GRID_MOST_COLUMNS];
    grid_range all; /* empty if the rows overfill the run */
} gathered;

static inline void gather(const grid *space, const grid_range *rows, gathered *run)
{
    uint32_t count = run->all.end = 0;
    for (const grid_range *row = rows; row < rows + GRID_ROWS; row++) {
        const uint32_t length = row->end - row->first;
        if (count + length > RUN_ROOM)
            return;
        for (uint32_t column = 0; column < space->column_count; column++) {
            run->columns[column] = run->at[column];
            memcpy(run->at[column] + count, space->sorted[column] + row->first, length * sizeof(float));
        }
        count += length;
    }
    for (; count % VECTOR_FLOATS; count++)
        run->at[0][count] = 1e15F;
    run->all.end = count;
}

#else
#define SIMD_METHOD "omp simd loop"
#endif

static inline candidates candidates_of(const grid *space, uint32_t index, const grid_range *rows)
{
#ifdef GATHERS
    static _Thread_local gathered run;
    if (index == rows[GRID_OWN_CELL].first)
        gather(space, rows, &run);
    if (run.all.end > 0)
        return (candidates){run.columns, &run.all, &run.all + 1};
#endif
    (void)index;
    return (candidates){space->sorted, rows, rows + GRID_ROWS};
}

#endif

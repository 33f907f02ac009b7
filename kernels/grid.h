/* Cells, and the table of bins that they map to.
 *
 * A cell is as wide as the search's range, and is cut in four along x. Its bin is linear in its
 * coordinates, x + row * y + layer * z, so each of the nine rows round any run of bins is again a run of
 * bins, at a fixed distance. Where the occupied extent fits the table, that is a plain dense grid. Where
 * it does not, `row` and `layer` are irrational fractions of the table, which spread a population of any
 * shape evenly, and empty space costs nothing. Far cells may then share a bin; distance tells them apart. */
#ifndef KERNELS_GRID_H
#define KERNELS_GRID_H

#include "kinds.h"
#include "layout.h"
#include "vectors.h"

/* The arguments that every kernel of the sort and the search begins with, and their bundle. */
#define GRID_PARAMETERS                                                                                      \
    Grid grid, global uint *state, global uint *sorted, global uint *scratch, global uint *bins,             \
        global Tally *tally
#define DECLARE_CONTEXT                                                                                      \
    const Context bundle = {grid, state, sorted, scratch, bins + SCAN_GROUPS, tally};                        \
    const Context *const context = &bundle

typedef struct Context {
    Grid grid;
    global uint *state;  /* the agents, in the order of the last step's sort */
    global uint *sorted; /* their copy, ordered by bin and then by slot */
    global uint *scratch;
    global uint *starts; /* where each bin begins in the copy, and then where the last ends */
    global Tally *tally;
} Context;

INLINE global uint *column(const Context *context, global uint *buffer, uint number)
{
    return buffer + (size_t)number * context->grid.stride;
}

#define STATE(number) column(context, context->state, number)
#define SORTED(number) column(context, context->sorted, number)
#define SCRATCH(number) column(context, context->scratch, number)

/* Cells are clamped to this, which keeps their differences within an int. */
#define FARTHEST_CELL 0x1p29f

/* The floor of the exact product. The rounded product would put agents that are just in range two cells
 * apart far from the origin, where whether they met would depend on their packet. */
#define DEFINE_CELL(name, real, whole, convert)                                                              \
    INLINE whole name(real position, float cells_per_metre)                                                  \
    {                                                                                                        \
        const real rough = floor(position * cells_per_metre);                                                \
        const real rest = floor(fma(position, (real)cells_per_metre, -rough));                               \
        const real near = CLAMPED(rough, -FARTHEST_CELL, FARTHEST_CELL);                                     \
        const whole cell = convert(near) + convert(near == rough ? rest : 0.0f);                             \
        return CLAMPED(cell, -(int)FARTHEST_CELL, (int)FARTHEST_CELL);                                       \
    }

DEFINE_CELL(cell_along, float, int, convert_int)
DEFINE_CELL(cells_along, floats, ints, to_ints)

INLINE uints layers_at(const Layers *layers, floats position)
{
    const ints layer = cells_along(position, layers->cells_per_metre) - layers->lowest;
    return as_uints(CLAMPED(layer, 0, (int)layers->count - 1));
}

INLINE mask is_in_zone(const Zone *zone, uints key)
{
    return key - zone->wanted.first < zone->wanted.length &&
           key - zone->unwanted.first >= zone->unwanted.length;
}

INLINE float axis_scale(const Grid *grid, uint axis)
{
    if (axis == 1 && grid->space.planar)
        return 0.0f;
    return axis == 0 ? BINS_PER_CELL * grid->cells_per_metre : grid->cells_per_metre;
}

/* A packet of 16 spans about 40 bins of the emptiest table. A wider span would seldom save a pass, and
 * would let a packet that lies on both sides of a gap take in all that is beside the gap. */
enum { WIDEST_SPAN = 96, SHORTEST_ROW = 48, BINS_IN_REACH = 2 * BINS_PER_CELL + 1 };

INLINE Table folded_table(const Grid *grid)
{
    const uint bins = 0x80000000u >> clz(grid->bin_limit);
    const int far = (int)FARTHEST_CELL;
    /* One less the inverse powers of the plastic number, or in a plane of the golden ratio. They keep the
     * nine rows more than a twentieth of the table apart. */
    const int row = (int)mul_hi(bins, 0x3EC0566Bu) | 1;
    const int layer = (int)mul_hi(bins, grid->space.planar ? 0x61C88647u : 0x6E1EF25Au) | 1;
    const uint span = LESSER(bins / 20 - BINS_IN_REACH, (uint)WIDEST_SPAN);
    return (Table){{-far, -far, -far}, {far, far, far}, row, layer, bins - 1, bins, span};
}

/* The table for the extent that the first stage measured. */
INLINE Table choose_table(const Context *context)
{
    const Grid *grid = &context->grid;
    global const int *low = context->tally->extent_low;
    global const int *high = context->tally->extent_high;
    /* Empty bins end each row, layer and the table, so that the edges meet nobody from the far side. */
    const ulong row = (ulong)GREATER(high[0] - low[0] + 1 + BINS_PER_CELL, SHORTEST_ROW);
    const ulong layer = grid->space.planar ? row : row * (ulong)GREATER(high[1] - low[1] + 2, 3);
    const ulong layers = (ulong)GREATER(high[2] - low[2] + 2, 3);
    /* A rank of a team may have nobody to see, and so no extent. */
    if (layer > grid->bin_limit || layer * layers > grid->bin_limit || high[0] < low[0])
        return folded_table(grid);
    const uint span = LESSER((uint)row - BINS_IN_REACH, (uint)WIDEST_SPAN);
    return (Table){{low[0], low[1], low[2]},
                   {high[0], high[1], high[2]},
                   (int)row,
                   (int)layer,
                   ~0u,
                   (uint)(layer * layers),
                   span};
}

INLINE uints steps_along(const Grid *grid, const Table *table, floats position, uint axis)
{
    const ints cell = cells_along(position, axis_scale(grid, axis));
    return as_uints(CLAMPED(cell, table->low[axis], table->high[axis]) - table->low[axis]);
}

INLINE uints bins_of(const Grid *grid, const Table *table, Vectors position)
{
    return (steps_along(grid, table, position.x, 0) +
            steps_along(grid, table, position.y, 1) * (uint)table->row +
            steps_along(grid, table, position.z, 2) * (uint)table->layer) &
           table->fold;
}

#endif

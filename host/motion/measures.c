/* Derives a number for each agent in the sorted copy, which is idle between steps, and reduces it. */
#include "motion/measures.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "store/ledger.h"

enum { DERIVED_PER_GROUP = 8192 };

/* The search for the nearest takes a finer grid while any bin holds more than this. */
enum { ROOMY_BIN = 64 };

/* Ranges differ by this factor from one search to the next. */
#define RANGE_RATIO 4.0

/* m */
#define LEAST_RANGE 1e-9

static throng_status reduce_subjects(const subjects *of, const buffer *values, uint32_t first, uint32_t count,
                                     throng_spread *spreads, throng_error *error)
{
    return reduce(of->tools, of->grid->agents, of->kinds, (column_span){values, first, count, false}, spreads,
                  error);
}

static void derive(const subjects *of, const double centre[3], bool offsets)
{
    const store *agents = of->grid->agents;
    const Motion job = {of->space,
                        agents->ids.living,
                        agents->memory.stride,
                        {(float)centre[0], (float)centre[1], (float)centre[2]},
                        offsets};
    LAUNCH(agents->device, of->tools->motion, NULL,
           kernel_groups(of->tools->motion, job.agents, DERIVED_PER_GROUP), VALUE_ARGUMENT(job),
           BUFFER_ARGUMENT(agents->memory.state), BUFFER_ARGUMENT(agents->memory.sorted));
}

static throng_spread measure_on_host(const subjects *of, const column *shown)
{
    const id_table *ids = &of->grid->agents->ids;
    throng_spread spread = {0, INFINITY, -INFINITY, ids_population(ids, of->kinds)};
    FOR_EACH_LIVING(slot, ids) {
        if (!(of->kinds >> ids_kind(ids, slot) & 1))
            continue;
        const uint32_t word = ledger_word(shown, slot);
        float real = 0;
        memcpy(&real, &word, sizeof real);
        const double value = shown->type == THRONG_F32 ? (double)real : (double)word;
        spread.mean += value;
        spread.least = fmin(spread.least, value);
        spread.greatest = fmax(spread.greatest, value);
    }
    spread.mean /= (double)spread.count;
    return spread;
}

throng_status measure_column(const subjects *of, uint32_t number, throng_spread *spread, throng_error *error)
{
    const store *agents = of->grid->agents;
    if (number == COLUMN_SPEED) {
        derive(of, (const double[3]){0}, false);
        return reduce_subjects(of, &agents->memory.sorted, DERIVED_SPEED, 1, spread, error);
    }
    const column *row = columns_row(&agents->columns, number);
    if (row->ledger) {
        *spread = measure_on_host(of, row);
        return THRONG_OK;
    }
    const column_span span = {&agents->memory.state, number, 1, row->type != THRONG_F32};
    TRY(reduce(of->tools, agents, of->kinds, span, spread, error));
    const double origin = number <= COLUMN_Z ? agents->origin[number] : 0;
    *spread = (throng_spread){spread->mean + origin, spread->least + origin, spread->greatest + origin,
                              spread->count};
    return THRONG_OK;
}

/* Moves `centre` to the mean of the images nearest to it, and gives their variance along each axis. */
static throng_status recentre(const subjects *of, double centre[3], double variance[3], throng_error *error)
{
    throng_spread spreads[MOST_REDUCED];
    derive(of, centre, true);
    TRY(reduce_subjects(of, &of->grid->agents->memory.sorted, 0, MOST_REDUCED, spreads, error));
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double shift = spreads[DERIVED_OFFSET + axis].mean;
        centre[axis] = (float)centre[axis] + shift;
        variance[axis] = spreads[DERIVED_SPREAD + axis].mean - shift * shift;
    }
    return THRONG_OK;
}

/* A swarm that the box's faces cut in two is whole when seen from a face, and the other way round. */
static throng_status find_wrapped_centre(const subjects *of, double centre[3], throng_error *error)
{
    const Space *space = &of->space;
    double face[3];
    double variances[2][3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        face[axis] = space->low[axis];
        centre[axis] = (face[axis] + space->high[axis]) / 2;
    }
    TRY(recentre(of, centre, variances[0], error));
    TRY(recentre(of, face, variances[1], error));
    for (uint32_t axis = 0; axis < 3; axis++)
        centre[axis] = variances[1][axis] < variances[0][axis] ? face[axis] : centre[axis];
    TRY(recentre(of, centre, variances[0], error));
    for (uint32_t axis = 0; axis < 3; axis += space->planar ? 2 : 1) {
        const double size = (double)space->high[axis] - space->low[axis];
        centre[axis] -= floor((centre[axis] - space->low[axis]) / size) * size;
    }
    return THRONG_OK;
}

static throng_status find_centre(const subjects *of, double centre[3], throng_error *error)
{
    if (of->space.bounds == BOUNDS_WRAP)
        return find_wrapped_centre(of, centre, error);
    throng_spread spreads[3];
    TRY(reduce_subjects(of, &of->grid->agents->memory.state, COLUMN_X, 3, spreads, error));
    for (uint32_t axis = 0; axis < 3; axis++)
        centre[axis] = spreads[axis].mean;
    return THRONG_OK;
}

/* Of the means of unit vectors, which rounding may take past 1. */
static double length_of_means(const throng_spread *spreads)
{
    const double x = spreads[0].mean;
    const double y = spreads[1].mean;
    const double z = spreads[2].mean;
    return fmin(sqrt(x * x + y * y + z * z), 1);
}

throng_status measure_order(const subjects *of, throng_order *order, throng_error *error)
{
    const store *agents = of->grid->agents;
    double centre[3];
    TRY(find_centre(of, centre, error));
    derive(of, centre, false);
    throng_spread spreads[MOST_REDUCED];
    TRY(reduce_subjects(of, &agents->memory.sorted, 0, MOST_REDUCED, spreads, error));
    for (uint32_t axis = 0; axis < 3; axis++) {
        order->centre[axis] = centre[axis] + agents->origin[axis];
        order->heading[axis] = spreads[DERIVED_HEADING + axis].mean;
    }
    order->polarisation = length_of_means(&spreads[DERIVED_HEADING]);
    order->milling = length_of_means(&spreads[DERIVED_TURNING]);
    order->count = spreads[0].count;
    return THRONG_OK;
}

static double cells_over(const double sides[3], double range)
{
    return fmax(sides[0] / range, 1) * fmax(sides[1] / range, 1) * fmax(sides[2] / range, 1);
}

/* The first range would hold a few neighbours if the agents were spread evenly. Below the least, floats tell
 * few of them apart. */
static throng_status choose_ranges(const subjects *of, double *first, double *least, throng_error *error)
{
    const store *agents = of->grid->agents;
    throng_spread extent[3];
    TRY(reduce_extremes(of->tools, agents, of->kinds,
                        (column_span){&agents->memory.state, COLUMN_X, 3, false}, extent, error));
    double sides[3] = {0};
    *least = LEAST_RANGE;
    for (uint32_t axis = 0; axis < 3; axis += of->space.planar ? 2 : 1) {
        sides[axis] = extent[axis].greatest - extent[axis].least;
        *least = fmax(*least, fmax(-extent[axis].least, extent[axis].greatest) * 0x1p-26);
    }
    *first = *least;
    while (cells_over(sides, *first) > fmax((double)extent[0].count / 4, 1))
        *first *= 1.125;
    return THRONG_OK;
}

/* Taking the tally also keeps this sort out of the next step's counters. */
static throng_status sort_subjects(const subjects *of, double range, Grid *layout, throng_error *error)
{
    *layout = grid_sort(of->grid, &of->space, &(search){range, of->kinds, ROOMY_BIN, false});
    grid_request_tally(of->grid);
    TRY(device_wait(of->tools->device, error));
    grid_take_tally(of->grid, &(throng_counters){0});
    return THRONG_OK;
}

static void look(const subjects *of, const Grid *layout, float accepted)
{
    kernel *nearest = of->tools->nearest;
    LAUNCH(of->tools->device, nearest, NULL, kernel_groups(nearest, layout->agents, SEARCHES_PER_GROUP),
           GRID_ARGUMENTS(of->grid, *layout), VALUE_ARGUMENT(accepted),
           BUFFER_ARGUMENT(of->tools->distances));
}

/* Goes down to the range at which no bin is crowded, or to the least, where those in a pile find a twin in
 * its sample. */
static throng_status sort_finely(const subjects *of, double *range, Grid *layout, throng_error *error)
{
    double least = 0;
    TRY(choose_ranges(of, range, &least, error));
    TRY(sort_subjects(of, *range, layout, error));
    while (of->grid->last.crowded && *range > least) {
        *range = fmax(*range / RANGE_RATIO, least);
        TRY(sort_subjects(of, *range, layout, error));
    }
    if (of->grid->last.crowded)
        look(of, layout, FLT_MIN);
    return THRONG_OK;
}

/* Each search settles those with a neighbour in its range. The rest are at least that far from everyone, so
 * few share a cell of the next, and it costs little however full its cells are. */
throng_status measure_nearest(const subjects *of, throng_spread *spread, throng_error *error)
{
    measuring *tools = of->tools;
    const store *agents = of->grid->agents;
    const size_t bytes = agents->memory.stride * sizeof(uint32_t);
    if (tools->distances.bytes < bytes) {
        buffer_destroy(tools->device, &tools->distances);
        TRY(buffer_create(tools->device, bytes, &tools->distances, error));
    }
    device_fill(tools->device, &tools->distances, 0, bytes, UNRESOLVED);
    double range = 0;
    Grid layout;
    TRY(sort_finely(of, &range, &layout, error));
    for (;;) {
        /* The sort keeps those that a sample leaves out, and the search now meets them too. */
        device_fill(tools->device, &of->grid->tally, offsetof(Tally, crowded), sizeof(uint32_t), 0);
        look(of, &layout, layout.range * layout.range);
        TRY(reduce_extremes(tools, agents, of->kinds, (column_span){&tools->distances, 0, 1, true}, spread,
                            error));
        if (spread->greatest != UNRESOLVED)
            return reduce_subjects(of, &tools->distances, 0, 1, spread, error);
        range *= RANGE_RATIO;
        TRY(sort_subjects(of, range, &layout, error));
    }
}

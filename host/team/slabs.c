/* Draws the borders between ranks from a sample of the swarm. */
#include "team/slabs.h"

#include <math.h>
#include <stdlib.h>

/* Floats tell no cells apart beyond this. */
#define FARTHEST_LAYER 0x1p24

/* What an agent in the rim costs beyond a step: it is copied and sorted again, as are some from the other
 * side. */
#define RIM_COST 0.5

/* What new borders must save to be worth the moves. On another axis, nearly everyone moves. */
#define GAIN_ON_SAME_AXIS 0.01
#define GAIN_ON_OTHER_AXIS 0.15

throng_status slabs_create(slabs *self, uint32_t ranks, throng_error *error)
{
    self->ranks = ranks;
    self->present.borders = calloc(ranks + 1, sizeof(uint32_t));
    self->trial.borders = calloc(ranks + 1, sizeof(uint32_t));
    self->costs = calloc(ranks, sizeof *self->costs);
    return self->present.borders && self->trial.borders && self->costs ? THRONG_OK : fail_no_memory(error);
}

void slabs_destroy(slabs *self)
{
    free(self->present.borders);
    free(self->trial.borders);
    free(self->costs);
}

/* The sample of a crowded cell depends on all that cell's agents. The widest search's cells lie within
 * layers, but another's can begin in range and end as far again beyond it. */
void slabs_configure(slabs *self, const search_plan *plan)
{
    const search *widest = &plan->searches[0];
    const bool samples = widest->crowding_limit != UINT32_MAX;
    self->depth =
        samples && plan->count > 1 && 2.01 * plan->searches[1].range > widest->range ? MOST_DEPTH : 1;
    self->cells_per_metre = grid_cells_per_metre(widest->range);
    self->drawn = false;
}

static int32_t cell_at(const slabs *self, double position)
{
    return (int32_t)fmax(fmin(floor(position * self->cells_per_metre), FARTHEST_LAYER), -FARTHEST_LAYER);
}

/* A wrapped box cuts a cell at each face. It joins the next, so that the layers which meet there are a whole
 * cell thick too, even to an image whose place is rounded. Without wrapping, the ring closes where nobody is.
 */
static Layers layers_along(const slabs *self, const Space *space, uint32_t axis)
{
    const bool wraps = space->bounds == BOUNDS_WRAP;
    const double low = space->low[axis];
    const double high = space->high[axis];
    const double rounding = (fabs(low) + fabs(high)) * 0x1p-20;
    const int32_t lowest = cell_at(self, wraps ? low + rounding : -INFINITY) + 1;
    const int32_t highest = cell_at(self, wraps ? high - rounding : INFINITY) - 1;
    return (Layers){axis, self->cells_per_metre, lowest,
                    highest > lowest ? (uint32_t)(highest - lowest + 1) : 1};
}

static uint32_t layer_of(const slabs *self, const Layers *layers, const swarm_sample *one)
{
    const int32_t layer = cell_at(self, one->position[layers->axis]) - layers->lowest;
    return layer < 0 ? 0 : (uint32_t)layer < layers->count ? (uint32_t)layer : layers->count - 1;
}

static uint32_t owner_of(const division *plan, uint32_t ranks, uint32_t layer)
{
    uint32_t low = 0;
    for (uint32_t high = ranks; high - low > 1;) {
        const uint32_t middle = (low + high) / 2;
        *(plan->borders[middle] <= layer ? &low : &high) = middle;
    }
    return low;
}

static Span span_of(const division *plan, uint32_t rank, uint32_t margin)
{
    const Span whole = {plan->borders[rank], plan->borders[rank + 1] - plan->borders[rank]};
    if (whole.length == plan->layers.count)
        return whole;
    return (Span){whole.first + margin, whole.length > 2 * margin ? whole.length - 2 * margin : 0};
}

Span slabs_span(const slabs *self, uint32_t rank, uint32_t margin)
{
    return span_of(&self->present, rank, margin);
}

uint32_t slabs_ranks_near(const slabs *self, uint32_t layer, uint32_t depth, uint32_t own,
                          uint32_t found[2 * MOST_DEPTH + 1])
{
    const uint32_t ring = self->present.layers.count;
    uint32_t count = 0;
    for (uint32_t i = 0; i <= 2 * depth; i++) {
        const uint32_t rank =
            owner_of(&self->present, self->ranks, (layer + depth * ring + i - depth) % ring);
        bool known = rank == own;
        for (uint32_t earlier = 0; earlier < count; earlier++)
            known |= found[earlier] == rank;
        if (!known)
            found[count++] = rank;
    }
    return count;
}

/* The work of the busiest rank. */
static double cost_of(slabs *self, const division *plan, const swarm_sample *samples, uint32_t count)
{
    double most = 0;
    for (uint32_t rank = 0; rank < self->ranks; rank++)
        self->costs[rank] = 0;
    for (const swarm_sample *one = samples; one < samples + count; one++) {
        const uint32_t layer = layer_of(self, &plan->layers, one);
        const uint32_t rank = owner_of(plan, self->ranks, layer);
        const Span inner = span_of(plan, rank, 2 * self->depth);
        self->costs[rank] += one->weight * (layer - inner.first < inner.length ? 1 : 1 + RIM_COST);
        most = fmax(most, self->costs[rank]);
    }
    return most;
}

/* Samples that tie in every field are interchangeable, so every qsort gives the same order. */
static int compare_from(const swarm_sample *one, const swarm_sample *other, uint32_t axis)
{
    for (uint32_t i = 0; i < 3; i++, axis = (axis + 1) % 3)
        if (one->position[axis] != other->position[axis])
            return one->position[axis] < other->position[axis] ? -1 : 1;
    return (one->weight > other->weight) - (one->weight < other->weight);
}

static int compare_along_x(const void *one, const void *other)
{
    return compare_from(one, other, 0);
}

static int compare_along_y(const void *one, const void *other)
{
    return compare_from(one, other, 1);
}

static int compare_along_z(const void *one, const void *other)
{
    return compare_from(one, other, 2);
}

/* A layer goes to the rank whose part of the swarm its middle is in. A border in a gap lies halfway across.
 */
static void divide_evenly(slabs *self, division *plan, swarm_sample *samples, uint32_t count)
{
    static int (*const comparisons[])(const void *, const void *) = {compare_along_x, compare_along_y,
                                                                     compare_along_z};
    qsort(samples, count, sizeof *samples, comparisons[plan->layers.axis]);
    double total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += samples[i].weight;
    uint32_t rank = 0;
    uint32_t gap = 0;
    double before = 0;
    for (uint32_t next = 0; next < count;) {
        const uint32_t layer = layer_of(self, &plan->layers, &samples[next]);
        double weight = 0;
        while (next < count && layer_of(self, &plan->layers, &samples[next]) == layer)
            weight += samples[next++].weight;
        while (rank + 1 < self->ranks && before + weight / 2 >= total * (rank + 1) / self->ranks)
            plan->borders[++rank] = before > 0 ? (gap + layer) / 2 : 0;
        before += weight;
        gap = layer + 1;
    }
    while (rank < self->ranks)
        plan->borders[++rank] = plan->layers.count;
}

/* z comes first: agents are stored in its order, and a rim across it has long rows. */
void slabs_draw(slabs *self, const Space *space, swarm_sample *samples, uint32_t count)
{
    double best = self->drawn ? cost_of(self, &self->present, samples, count) : INFINITY;
    const uint32_t first_axis = self->drawn ? self->present.layers.axis : 2;
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t axis = (first_axis + 3 - i) % 3;
        if (axis == 1 && space->planar)
            continue;
        self->trial.layers = layers_along(self, space, axis);
        divide_evenly(self, &self->trial, samples, count);
        const double cost = cost_of(self, &self->trial, samples, count);
        if (cost >= best * (1 - (i == 0 ? GAIN_ON_SAME_AXIS : GAIN_ON_OTHER_AXIS)))
            continue;
        best = cost;
        const division beaten = self->present;
        self->present = self->trial;
        self->trial = beaten;
    }
    self->drawn = true;
}

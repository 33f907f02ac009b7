/* Which rank has which part of space: a slab of whole layers each, in order round a ring. Borders decide only
 * who does the work, never its result. */
#ifndef TEAM_SLABS_H
#define TEAM_SLABS_H

#include "kernels/share_layout.h"
#include "motion/ranges.h"

enum { MOST_DEPTH = 2 };

typedef struct division {
    Layers layers;
    uint32_t *borders; /* each rank's first layer, and then their count */
} division;

/* Starts zeroed. */
typedef struct slabs {
    uint32_t ranks;
    uint32_t depth; /* an agent's step depends on this many layers to each side */
    float cells_per_metre;
    bool drawn; /* `present` suits the scene */
    division present, trial;
    double *costs; /* for each rank */
} slabs;

throng_status slabs_create(slabs *self, uint32_t ranks, throng_error *error);
void slabs_destroy(slabs *self);

/* The borders must then be drawn again. */
void slabs_configure(slabs *self, const search_plan *plan);

/* An agent that stands for `weight` of them. */
typedef struct swarm_sample {
    float position[3];
    float weight;
} swarm_sample;

/* Chooses the axis and the borders that even out the work, unless the present ones do about as well. It
 * reorders the samples. The same samples give the same borders on every rank. */
void slabs_draw(slabs *self, const Space *space, swarm_sample *samples, uint32_t count);

/* A rank's layers, less `margin` of them at each border. */
Span slabs_span(const slabs *self, uint32_t rank, uint32_t margin);

/* Lists the ranks, other than `own`, that have a layer within `depth` of this one. */
uint32_t slabs_ranks_near(const slabs *self, uint32_t layer, uint32_t depth, uint32_t own,
                          uint32_t found[2 * MOST_DEPTH + 1]);

#endif

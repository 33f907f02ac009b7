/* Turning agents into what OpenGL draws: a figure for each that is near, and a dot for each that is far. */
#ifndef VIZ_FIGURES_H
#define VIZ_FIGURES_H

#include "annotations.h"
#include "colouring.h"

/* Places are offsets from the eye. */
typedef struct figure {
    float place[3];
    colour tint;
    float heading[3];
    float radius, height;
} figure;

/* A dot's opacity holds its width, in these parts of a pixel. The end of a line has the same layout. */
enum { DOT_UNITS_A_PIXEL = 4 };
typedef struct dot {
    float place[3];
    colour tint;
} dot;

typedef struct figure_batch {
    figure *figures[SHAPE_COUNT]; /* each has room for `most_figures` agents, and for the markers */
    uint32_t most_figures;
    dot *dots;         /* has room for every agent and marker */
    float size;        /* the user's factor on the agents' size */
    float scale;       /* the screen's pixels to a point */
    bool keeps_unseen; /* agents out of view are kept, for their shadows */
    uint32_t figure_counts[SHAPE_COUNT];
    uint32_t dot_count;
} figure_batch;

/* A kind's look, enlarged where it would be too small to see. */
look figure_look(const swarm *agents, uint32_t kind, const camera *view, float size, float scale);

/* The same for a marker. A ball has the look of a dart of its size. */
look marker_look(const marker *one, const camera *view, float scale);

void figures_add_agents(figure_batch *batch, const swarm *agents, colouring *colours, const camera *view);
void figures_add_markers(figure_batch *batch, const annotations *notes, const camera *view);

#endif

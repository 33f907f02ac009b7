/* Drawing the world: one upload, and a handful of draw calls at any number of agents. */
#ifndef VIZ_RENDER_H
#define VIZ_RENDER_H

#include "figures.h"
#include "scenery.h"
#include "shapes.h"

enum {
    PROGRAM_BACKDROP,
    PROGRAM_LEVEL,
    PROGRAM_LEVEL_SHADOW,
    PROGRAM_FIGURE,
    PROGRAM_FIGURE_SHADOW,
    PROGRAM_DOT,
    PROGRAM_DOT_SHADOW,
    PROGRAM_LINE,
    PROGRAM_HIDDEN_LINE,
    PROGRAM_COUNT
};

/* What a frame shows. */
typedef struct picture {
    throng_world *world;
    const swarm *agents;
    colouring *colours;
    const annotations *notes;
    const camera *view;
    double ground;
    float agent_size, screen_scale;
} picture;

/* Of the last frame, without the panels. */
typedef struct render_counts {
    uint32_t draw_calls, figures, dots;
    size_t uploaded_bytes;
    double packing_ms;
} render_counts;

/* Starts zeroed. */
typedef struct renderer {
    bool is_frugal; /* no antialiasing, and fewer figures */
    GLuint programs[PROGRAM_COUNT];
    GLuint stream, dot_layout, empty_layout, shadow_map, shadow_target;
    size_t stream_bytes;
    shape_mesh shapes[SHAPE_COUNT];
    scenery level;
    surface target;
    render_counts counts;
} renderer;

/* A renderer that runs on the CPU is frugal, unless the picture matters more than its time. */
throng_status renderer_create(renderer *self, bool wants_quality, throng_error *error);

/* Leaves the resolved surface bound. */
throng_status renderer_draw(renderer *self, const picture *shown, throng_error *error);

const char *renderer_name(void);

#endif

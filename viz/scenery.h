/* The level's triangles in OpenGL's memory, as two meshes however many parts there are. */
#ifndef VIZ_SCENERY_H
#define VIZ_SCENERY_H

#include "camera.h"
#include "graphics.h"

/* Apart, so that moving an obstacle does not upload a large level again. */
enum { MESH_FIXED, MESH_OBSTACLES, MESH_COUNT };

typedef struct part_mesh {
    GLuint layout, buffers[2];
    uint32_t part_count, index_count;
    uint64_t revision;
    double centre[3]; /* its vertices are offsets from here */
} part_mesh;

/* Starts zeroed. */
typedef struct scenery {
    part_mesh meshes[MESH_COUNT];
    box extent;
    uint64_t revision;
    bool is_current; /* clear it when the world is replaced */
} scenery;

/* Uploads whichever mesh has changed, and says whether one had. */
throng_status scenery_update(scenery *self, const throng_world *world, bool *changed, throng_error *error);

/* With the program in use. Returns the number of draw calls. */
uint32_t scenery_draw(const scenery *self);

#endif

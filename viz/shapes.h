/* The meshes of the figures. */
#ifndef VIZ_SHAPES_H
#define VIZ_SHAPES_H

#include "graphics.h"
#include "swarm.h"

enum { CORNER_ATTRIBUTE = 4 };

typedef struct shape_mesh {
    GLuint layout;
    GLsizei index_count; /* of bytes */
} shape_mesh;

/* Each layout has the mesh's corners and indices, and takes the attributes before those once an instance. */
void shapes_create(shape_mesh meshes[SHAPE_COUNT]);

#endif

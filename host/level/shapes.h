/* The built-in shapes as triangles, wound to face outwards. */
#ifndef LEVEL_SHAPES_H
#define LEVEL_SHAPES_H

#include "level/mesh.h"

enum { LEAST_SIDES = 3, MOST_SIDES = 2048 };

/* As mesh_create, for a box, a sphere, a cylinder or a city. */
throng_status shape_create(triangle_mesh *self, const throng_part_def *def, throng_error *error);

#endif

/* Cuts a face, which may be concave, into triangles. */
#ifndef LEVEL_POLYGON_H
#define LEVEL_POLYGON_H

#include "level/mesh.h"

/* Adds `count` - 2 triangles with the face's winding, or none for a point or a line. Its corners are the
 * vertices `base + corners[i]`. */
throng_status polygon_add(mesh *self, uint32_t base, const unsigned *corners, uint32_t count,
                          throng_error *error);

#endif

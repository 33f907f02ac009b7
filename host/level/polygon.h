/* Cuts a face, which may be concave, into triangles. */
#ifndef LEVEL_POLYGON_H
#define LEVEL_POLYGON_H

#include "level/mesh.h"

/* Clipping takes time by the square of this, at best. */
enum { MOST_CORNERS = 4096 };

/* Adds `count` - 2 triangles with the face's winding, or none for a point or a line. Its corners are the
 * vertices `base + corners[i]`. With more than MOST_CORNERS it is refused, and they are not read. */
throng_status polygon_add(triangle_mesh *self, uint32_t base, const unsigned *corners, uint32_t count,
                          throng_error *error);

#endif

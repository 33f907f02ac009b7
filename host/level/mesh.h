/* Triangles on the host, in metres with Y up, from whatever a part's definition names. */
#ifndef LEVEL_MESH_H
#define LEVEL_MESH_H

#include <throng/level.h>

#include "base/status.h"

/* No coordinate of a mesh or a pose is greater in magnitude. */
#define FURTHEST_COORDINATE 1e8

/* In bytes, of one that is read whole. */
#define LARGEST_MESH_FILE 4000000000U

typedef struct triangle_mesh {
    float (*vertices)[3];
    uint32_t (*triangles)[3];
    uint32_t vertex_count;
    uint32_t triangle_count;
} triangle_mesh;

/* Fills a zeroed mesh, whose indices are then in range and whose coordinates are finite. The caller destroys
 * it even after a failure. */
throng_status mesh_create(triangle_mesh *self, const throng_part_def *def, throng_error *error);
void mesh_destroy(triangle_mesh *self);

/* Makes room for that many in all, and refuses more than a part may have. */
throng_status mesh_reserve(triangle_mesh *self, uint64_t vertices, uint64_t triangles, throng_error *error);

/* Each needs room. The first returns the vertex's number. */
uint32_t mesh_add_vertex(triangle_mesh *self, double x, double y, double z);
void mesh_add_triangle(triangle_mesh *self, uint32_t a, uint32_t b, uint32_t c);

/* By its winding, and twice as long as its area. */
void mesh_normal(const triangle_mesh *self, uint32_t triangle, double normal[3]);
bool mesh_has_area(const triangle_mesh *self, uint32_t triangle);

static inline bool same_point(const float a[3], const float b[3])
{
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

#endif

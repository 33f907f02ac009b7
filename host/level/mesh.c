/* Makes and checks a mesh. */
#include "level/mesh.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "level/mesh_file.h"
#include "level/obj_file.h"
#include "level/shapes.h"

void mesh_destroy(triangle_mesh *self)
{
    free((void *)self->vertices);
    free((void *)self->triangles);
    *self = (triangle_mesh){0};
}

throng_status mesh_reserve(triangle_mesh *self, uint64_t vertices, uint64_t triangles, throng_error *error)
{
    if (triangles > THRONG_MAX_TRIANGLES || vertices > 3 * (uint64_t)THRONG_MAX_TRIANGLES)
        return fail(error, THRONG_BAD_INPUT,
                    "%" PRIu64 " triangles on %" PRIu64
                    " vertices are too many; a part may have %d triangles",
                    triangles, vertices, THRONG_MAX_TRIANGLES);
    if (triangles == 0 || vertices == 0)
        return fail(error, THRONG_BAD_INPUT, "the mesh has no triangles");
    TRY(RESIZE_ARRAY(self->vertices, vertices, error));
    return RESIZE_ARRAY(self->triangles, triangles, error);
}

uint32_t mesh_add_vertex(triangle_mesh *self, double x, double y, double z)
{
    memcpy(self->vertices[self->vertex_count], (const float[]){(float)x, (float)y, (float)z},
           sizeof(float[3]));
    return self->vertex_count++;
}

void mesh_add_triangle(triangle_mesh *self, uint32_t a, uint32_t b, uint32_t c)
{
    memcpy(self->triangles[self->triangle_count++], (const uint32_t[]){a, b, c}, sizeof(uint32_t[3]));
}

void mesh_normal(const triangle_mesh *self, uint32_t triangle, double normal[3])
{
    const uint32_t *corners = self->triangles[triangle];
    double edges[2][3];
    for (uint32_t edge = 0; edge < 2; edge++)
        for (uint32_t axis = 0; axis < 3; axis++)
            edges[edge][axis] =
                (double)self->vertices[corners[edge + 1]][axis] - self->vertices[corners[0]][axis];
    for (uint32_t axis = 0; axis < 3; axis++)
        normal[axis] = edges[0][(axis + 1) % 3] * edges[1][(axis + 2) % 3] -
                       edges[0][(axis + 2) % 3] * edges[1][(axis + 1) % 3];
}

bool mesh_has_area(const triangle_mesh *self, uint32_t triangle)
{
    double normal[3];
    mesh_normal(self, triangle, normal);
    return normal[0] != 0 || normal[1] != 0 || normal[2] != 0;
}

static throng_status copy_arrays(triangle_mesh *self, const throng_part_def *def, throng_error *error)
{
    TRY(mesh_reserve(self, def->vertex_count, def->triangle_count, error));
    if (!def->vertices)
        return fail(error, THRONG_BAD_INPUT, "vertices is NULL");
    memcpy((void *)self->vertices, def->vertices, def->vertex_count * sizeof *self->vertices);
    self->vertex_count = def->vertex_count;
    self->triangle_count = def->triangle_count;
    for (uint32_t i = 0; i < 3 * def->triangle_count; i++) {
        const uint32_t vertex = def->indices ? def->indices[i] : i;
        if (vertex >= def->vertex_count)
            return fail(error, THRONG_BAD_INPUT, "triangle %u names vertex %u, and there are %u", i / 3,
                        vertex, def->vertex_count);
        self->triangles[i / 3][i % 3] = vertex;
    }
    return THRONG_OK;
}

/* Z up becomes Y up by a quarter turn about X, which keeps windings. */
static throng_status convert_units(triangle_mesh *self, const throng_part_def *def, throng_error *error)
{
    for (uint32_t i = 0; i < self->vertex_count; i++) {
        float *vertex = self->vertices[i];
        const bool turned = def->up == THRONG_UP_Z;
        const double upright[3] = {vertex[0], vertex[turned ? 2 : 1], turned ? 0.0 - vertex[1] : vertex[2]};
        for (uint32_t axis = 0; axis < 3; axis++)
            if (!(fabs(upright[axis] * def->scale) <= FURTHEST_COORDINATE))
                return fail(error, THRONG_BAD_INPUT,
                            "vertex %u is at (%g, %g, %g); coordinates must be numbers within %g m", i,
                            vertex[0], vertex[1], vertex[2], FURTHEST_COORDINATE);
        for (uint32_t axis = 0; axis < 3; axis++)
            vertex[axis] = (float)(upright[axis] * def->scale);
    }
    return THRONG_OK;
}

static throng_status take_triangles(triangle_mesh *self, const throng_part_def *def, throng_error *error)
{
    if (def->shape != THRONG_SHAPE_FILE)
        TRY(copy_arrays(self, def, error));
    else if (path_has_ending(def->file, ".obj"))
        TRY(obj_file_read(self, def->file, error));
    else
        TRY(mesh_file_read(self, def->file, error));
    TRY(convert_units(self, def, error));
    for (uint32_t triangle = 0; triangle < self->triangle_count; triangle++)
        if (mesh_has_area(self, triangle))
            return THRONG_OK;
    return fail(error, THRONG_BAD_INPUT, "none of the mesh's %u triangles has any area",
                self->triangle_count);
}

throng_status mesh_create(triangle_mesh *self, const throng_part_def *def, throng_error *error)
{
    if (def->shape > THRONG_SHAPE_FILE)
        return shape_create(self, def, error);
    if (!(def->scale > 0 && isfinite(def->scale)))
        return fail(error, THRONG_BAD_INPUT, "scale: %g is not a number above 0", def->scale);
    if (def->up > THRONG_UP_Z)
        return fail(error, THRONG_BAD_INPUT, "up: %u is neither THRONG_UP_Y nor THRONG_UP_Z", def->up);
    if (def->shape == THRONG_SHAPE_FILE && (!def->file || !def->file[0]))
        return fail(error, THRONG_BAD_INPUT, "file: no mesh file is named");
    if (def->shape == THRONG_SHAPE_FILE)
        TRY(file_check_content(def->file, error));
    const throng_status status = take_triangles(self, def, error);
    if (status != THRONG_OK && def->shape == THRONG_SHAPE_FILE)
        return fail(error, status, "%s: %s", def->file, error->message);
    return status;
}

/* Merging the level's parts into meshes. */
#include "scenery.h"

#include "stage.h"

typedef struct census {
    uint32_t parts;
    size_t vertices, triangles;
    uint64_t revision;
    box extent;
} census;

/* Goes through the parts of one mesh, from `*index` at 0. */
static bool next_part(const throng_world *world, uint32_t mesh, uint32_t *index, throng_part_info *part)
{
    while (throng_part_at(world, (*index)++, part, sizeof *part) == THRONG_OK)
        if ((part->obstacle != 0) == (mesh == MESH_OBSTACLES))
            return true;
    return false;
}

static census take_census(const throng_world *world, uint32_t mesh)
{
    census found = {.extent = box_empty()};
    throng_part_info part;
    for (uint32_t index = 0; next_part(world, mesh, &index, &part);) {
        const box own = part_box(&part);
        box_add_box(&found.extent, &own);
        found.parts++;
        found.vertices += part.vertex_count;
        found.triangles += part.triangle_count;
        found.revision = part.revision > found.revision ? part.revision : found.revision;
    }
    return found;
}

/* In doubles, as a part's own vertices may lie far from its (0, 0, 0). */
static void pose_vertex(const throng_pose *pose, const float own[3], const double centre[3], float posed[3])
{
    const double *q = pose->rotation;
    double turn[3];
    for (int axis = 0; axis < 3; axis++)
        turn[axis] = 2 * (q[(axis + 1) % 3] * own[(axis + 2) % 3] - q[(axis + 2) % 3] * own[(axis + 1) % 3]);
    for (int axis = 0; axis < 3; axis++) {
        const double bend =
            q[(axis + 1) % 3] * turn[(axis + 2) % 3] - q[(axis + 2) % 3] * turn[(axis + 1) % 3];
        posed[axis] = (float)(own[axis] + q[3] * turn[axis] + bend + pose->position[axis] - centre[axis]);
    }
}

static void merge_parts(const throng_world *world, uint32_t mesh, const double centre[3],
                        float (*vertices)[4], uint32_t *indices)
{
    uint32_t first = 0;
    throng_part_info part;
    for (uint32_t index = 0; next_part(world, mesh, &index, &part); first += part.vertex_count) {
        for (size_t i = 0; i < part.vertex_count; i++) {
            pose_vertex(&part.pose, part.vertices + 3 * i, centre, vertices[first + i]);
            vertices[first + i][3] = (float)mesh;
        }
        for (size_t i = 0; i < 3 * (size_t)part.triangle_count; i++)
            *indices++ = first + part.indices[i];
    }
}

static void *map_anew(GLenum target, GLuint buffer, size_t bytes)
{
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)bytes, NULL, GL_STATIC_DRAW);
    return glMapBuffer(target, GL_WRITE_ONLY);
}

static throng_status upload(part_mesh *self, const throng_world *world, uint32_t mesh, const census *found,
                            throng_error *error)
{
    self->part_count = found->parts;
    self->revision = found->revision;
    self->index_count = 0;
    if (found->triangles == 0)
        return THRONG_OK;
    if (!self->layout) {
        glGenVertexArrays(1, &self->layout);
        glGenBuffers(COUNT_OF(self->buffers), self->buffers);
    }
    box_centre(&found->extent, self->centre);
    glBindVertexArray(self->layout);
    float(*vertices)[4] = map_anew(GL_ARRAY_BUFFER, self->buffers[0], found->vertices * sizeof *vertices);
    uint32_t *indices =
        map_anew(GL_ELEMENT_ARRAY_BUFFER, self->buffers[1], 3 * found->triangles * sizeof *indices);
    if (!vertices || !indices)
        return fail(error, THRONG_NO_MEMORY, "OpenGL has no room for the level's %zu triangles",
                    found->triangles);
    merge_parts(world, mesh, self->centre, vertices, indices);
    glUnmapBuffer(GL_ARRAY_BUFFER);
    glUnmapBuffer(GL_ELEMENT_ARRAY_BUFFER);
    bind_attribute(0, 4, GL_FLOAT, sizeof *vertices, 0);
    self->index_count = (uint32_t)(3 * found->triangles);
    return THRONG_OK;
}

throng_status scenery_update(scenery *self, const throng_world *world, bool *changed, throng_error *error)
{
    *changed = !self->is_current || self->revision != throng_level_revision(world);
    if (!*changed)
        return THRONG_OK;
    self->extent = box_empty();
    for (uint32_t mesh = 0; mesh < MESH_COUNT; mesh++) {
        const census found = take_census(world, mesh);
        part_mesh *own = &self->meshes[mesh];
        box_add_box(&self->extent, &found.extent);
        if (!self->is_current || found.parts != own->part_count || found.revision != own->revision)
            TRY(upload(own, world, mesh, &found, error));
    }
    self->revision = throng_level_revision(world);
    self->is_current = true;
    return THRONG_OK;
}

uint32_t scenery_draw(const scenery *self)
{
    uint32_t calls = 0;
    for (const part_mesh *mesh = self->meshes; mesh < self->meshes + MESH_COUNT; mesh++) {
        if (mesh->index_count == 0)
            continue;
        glBindVertexArray(mesh->layout);
        glDrawElements(GL_TRIANGLES, (GLsizei)mesh->index_count, GL_UNSIGNED_INT, NULL);
        calls++;
    }
    return calls;
}

/* The dart of a flier and the pawn of a walker. Both point along +Z, and faces wind anticlockwise from
 * outside. Shaders find the normals, so faces share their corners. */
#include "shapes.h"

#include <math.h>
#include <string.h>

enum { PAWN_SIDES = 6 };

typedef struct draft_mesh {
    float corners[64][4];
    uint8_t faces[96][3];
    uint32_t corner_count, face_count;
} draft_mesh;

static void add_piece(draft_mesh *mesh, const float (*corners)[4], uint32_t corner_count,
                      const uint8_t (*faces)[3], uint32_t face_count)
{
    for (uint32_t face = 0; face < face_count; face++, mesh->face_count++)
        for (int i = 0; i < 3; i++)
            mesh->faces[mesh->face_count][i] = (uint8_t)(mesh->corner_count + faces[face][i]);
    memcpy(mesh->corners[mesh->corner_count], corners, corner_count * sizeof *corners);
    mesh->corner_count += corner_count;
}

/* A tip, and then two wings, a ridge and a keel. */
static const uint8_t dart_faces[][3] = {{0, 1, 3}, {0, 3, 2}, {0, 2, 4}, {0, 4, 1}, {1, 4, 3}, {2, 3, 4}};

static draft_mesh make_dart(void)
{
    static const float corners[][4] = {
        {0, 0, 1, 0}, {0.55F, 0, -1, 0}, {-0.55F, 0, -1, 0}, {0, 0.34F, -0.55F, 0}, {0, -0.26F, -0.55F, 0}};
    draft_mesh mesh = {0};
    add_piece(&mesh, corners, COUNT_OF(corners), dart_faces, COUNT_OF(dart_faces));
    return mesh;
}

/* Turned on a lathe, with a small dart for a beak that shows its facing from above. */
static draft_mesh make_pawn(void)
{
    static const struct {
        float radius, height;
    } rings[] = {{0.55F, 0}, {1, 0.66F}, {0.3F, 0.77F}, {0.56F, 0.9F}, {0, 1}};
    static const float beak[][4] = {{0, 0.66F, 1.7F, 1},
                                    {0.6F, 0.66F, 0.5F, 1},
                                    {-0.6F, 0.66F, 0.5F, 1},
                                    {0, 0.75F, 0.4F, 1},
                                    {0, 0.5F, 0.6F, 1}};
    draft_mesh mesh = {0};
    for (uint32_t ring = 0; ring < COUNT_OF(rings); ring++) {
        for (uint32_t side = 0; side < PAWN_SIDES; side++) {
            const float angle = (float)(2 * M_PI) * (float)side / PAWN_SIDES, radius = rings[ring].radius;
            const uint8_t here = (uint8_t)mesh.corner_count,
                          next = (uint8_t)(ring * PAWN_SIDES + (side + 1) % PAWN_SIDES);
            const float corner[] = {radius * sinf(angle), rings[ring].height, radius * cosf(angle), 1};
            memcpy(mesh.corners[mesh.corner_count++], corner, sizeof corner);
            if (ring + 1 < COUNT_OF(rings))
                memcpy(mesh.faces[mesh.face_count++], (uint8_t[]){here, next, here + PAWN_SIDES}, 3);
            if (ring + 2 < COUNT_OF(rings))
                memcpy(mesh.faces[mesh.face_count++], (uint8_t[]){next, next + PAWN_SIDES, here + PAWN_SIDES},
                       3);
        }
    }
    add_piece(&mesh, beak, COUNT_OF(beak), dart_faces, 4);
    return mesh;
}

static shape_mesh upload(draft_mesh mesh)
{
    shape_mesh made = {.index_count = (GLsizei)(3 * mesh.face_count)};
    GLuint buffers[2];
    glGenBuffers(COUNT_OF(buffers), buffers);
    glGenVertexArrays(1, &made.layout);
    glBindVertexArray(made.layout);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, sizeof mesh.corners, mesh.corners, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof mesh.faces, mesh.faces, GL_STATIC_DRAW);
    bind_attribute(CORNER_ATTRIBUTE, 4, GL_FLOAT, sizeof *mesh.corners, 0);
    for (GLuint location = 0; location < CORNER_ATTRIBUTE; location++)
        glVertexAttribDivisor(location, 1);
    return made;
}

void shapes_create(shape_mesh meshes[SHAPE_COUNT])
{
    meshes[SHAPE_DART] = upload(make_dart());
    meshes[SHAPE_PAWN] = upload(make_pawn());
}

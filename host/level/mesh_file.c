/* Reads mesh files other than OBJ with Assimp, which is loaded only now: it would double the time to start.
 *
 * Assimp only parses. Version 5.2 leaves mirrored nodes wound backwards and cuts some concave faces wrongly,
 * so nodes are placed and faces are cut here. */
#include "level/mesh_file.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include "base/system.h"
#include "level/assimp_name.h"
#include "level/polygon.h"
#include "level/whole_file.h"

enum { DEEPEST_NODE = 1000 };

typedef struct assimp {
    const struct aiScene *(*import)(const char *path, unsigned steps);
    void (*release)(const struct aiScene *scene);
    const char *(*last_error)(void);
} assimp;

typedef struct matrix {
    double rows[3][4];
} matrix;

/* The nodes are walked twice: to count, and then with a mesh to fill. */
typedef struct walk {
    const struct aiScene *scene;
    triangle_mesh *filled;
    uint64_t vertices;
    uint64_t triangles;
    throng_error *error;
} walk;

static throng_status load_assimp(assimp *calls, throng_error *error)
{
    void *library = NULL;
    if (system_load_library(ASSIMP_NAME, &library, error) != THRONG_OK)
        return fail(error, THRONG_BAD_INPUT, "mesh files other than OBJ need Assimp, so install it: %s",
                    error->message);
    TRY(system_find_function(library, "aiImportFile", (void *)&calls->import, error));
    TRY(system_find_function(library, "aiReleaseImport", (void *)&calls->release, error));
    return system_find_function(library, "aiGetErrorString", (void *)&calls->last_error, error);
}

static matrix combine(const matrix *outer, const struct aiMatrix4x4 *inner)
{
    const double rows[3][4] = {{inner->a1, inner->a2, inner->a3, inner->a4},
                               {inner->b1, inner->b2, inner->b3, inner->b4},
                               {inner->c1, inner->c2, inner->c3, inner->c4}};
    matrix both;
    for (uint32_t i = 0; i < 3; i++) {
        const double *row = outer->rows[i];
        for (uint32_t j = 0; j < 4; j++)
            both.rows[i][j] =
                row[0] * rows[0][j] + row[1] * rows[1][j] + row[2] * rows[2][j] + (j == 3) * row[3];
    }
    return both;
}

static bool mirrors(const matrix *self)
{
    double determinant = 0;
    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t j = (i + 1) % 3;
        const uint32_t k = (i + 2) % 3;
        determinant +=
            self->rows[0][i] * (self->rows[1][j] * self->rows[2][k] - self->rows[1][k] * self->rows[2][j]);
    }
    return determinant < 0;
}

static throng_status add_faces(walk *job, const struct aiMesh *faces, const matrix *place)
{
    triangle_mesh *filled = job->filled;
    const uint32_t first_vertex = filled->vertex_count;
    const uint32_t first_triangle = filled->triangle_count;
    for (uint32_t i = 0; i < faces->mNumVertices; i++) {
        const struct aiVector3D *vertex = &faces->mVertices[i];
        double placed[3];
        for (uint32_t axis = 0; axis < 3; axis++) {
            const double *row = place->rows[axis];
            placed[axis] = row[0] * vertex->x + row[1] * vertex->y + row[2] * vertex->z + row[3];
        }
        mesh_add_vertex(filled, placed[0], placed[1], placed[2]);
    }
    for (uint32_t i = 0; i < faces->mNumFaces; i++)
        TRY(polygon_add(filled, first_vertex, faces->mFaces[i].mIndices, faces->mFaces[i].mNumIndices,
                        job->error));
    if (!mirrors(place))
        return THRONG_OK;
    for (uint32_t i = first_triangle; i < filled->triangle_count; i++) {
        const uint32_t second = filled->triangles[i][1];
        filled->triangles[i][1] = filled->triangles[i][2];
        filled->triangles[i][2] = second;
    }
    return THRONG_OK;
}

static throng_status count_faces(walk *job, const struct aiMesh *faces)
{
    job->vertices += faces->mNumVertices;
    for (uint32_t i = 0; i < faces->mNumFaces; i++) {
        const struct aiFace *face = &faces->mFaces[i];
        job->triangles += face->mNumIndices > 2 ? face->mNumIndices - 2 : 0;
        for (uint32_t corner = 0; corner < face->mNumIndices; corner++)
            if (face->mIndices[corner] >= faces->mNumVertices)
                return fail(job->error, THRONG_BAD_INPUT, "the file is damaged: a face names vertex %u of %u",
                            face->mIndices[corner], faces->mNumVertices);
    }
    return THRONG_OK;
}

static throng_status visit(walk *job, const struct aiNode *node, const matrix *parent, uint32_t depth)
{
    if (depth > DEEPEST_NODE)
        return fail(job->error, THRONG_BAD_INPUT, "its nodes are more than %d deep", DEEPEST_NODE);
    const matrix place = combine(parent, &node->mTransformation);
    for (uint32_t i = 0; i < node->mNumMeshes && job->triangles <= THRONG_MAX_TRIANGLES; i++) {
        const struct aiMesh *faces = job->scene->mMeshes[node->mMeshes[i]];
        TRY(job->filled ? add_faces(job, faces, &place) : count_faces(job, faces));
    }
    for (uint32_t i = 0; i < node->mNumChildren; i++)
        TRY(visit(job, node->mChildren[i], &place, depth + 1));
    return THRONG_OK;
}

static throng_status take_scene(triangle_mesh *self, const struct aiScene *scene, throng_error *error)
{
    const matrix identity = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
    walk job = {.scene = scene, .error = error};
    if (!scene->mRootNode)
        return fail(error, THRONG_BAD_INPUT, "the file has no nodes");
    TRY(visit(&job, scene->mRootNode, &identity, 0));
    TRY(mesh_reserve(self, job.vertices, job.triangles, error));
    job.filled = self;
    return visit(&job, scene->mRootNode, &identity, 0);
}

throng_status mesh_file_read(triangle_mesh *self, const char *path, throng_error *error)
{
    assimp calls;
    TRY(load_assimp(&calls, error));
    TRY(whole_file_check(path, error));
    const struct aiScene *scene = calls.import(path, aiProcess_ValidateDataStructure);
    if (!scene)
        return fail(error, THRONG_BAD_INPUT, "cannot be read as a mesh, and may be damaged or cut short: %s",
                    calls.last_error());
    const throng_status status = take_scene(self, scene, error);
    calls.release(scene);
    return status;
}

/* Mesh files in the formats that Assimp reads. */
#ifndef LEVEL_MESH_FILE_H
#define LEVEL_MESH_FILE_H

#include "level/mesh.h"

/* Fills a zeroed mesh with the file's faces, placed by its nodes, in its own units. The message leaves the
 * path to the caller. */
throng_status mesh_file_read(triangle_mesh *self, const char *path, throng_error *error);

#endif

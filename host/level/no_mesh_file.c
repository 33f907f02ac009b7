/* Mesh files, in a build without Assimp. */
#include "level/mesh_file.h"

throng_status mesh_file_read(triangle_mesh *self, const char *path, throng_error *error)
{
    (void)self;
    (void)path;
    return fail(error, THRONG_BAD_INPUT,
                "this build reads no mesh files but OBJ; run './dev build', or install Assimp and "
                "configure with -Dassimp=enabled");
}

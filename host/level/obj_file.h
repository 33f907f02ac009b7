/* Wavefront OBJ files. */
#ifndef LEVEL_OBJ_FILE_H
#define LEVEL_OBJ_FILE_H

#include "level/mesh.h"

/* Fills a zeroed mesh with the faces in the file's order. The message leaves the path to the caller. */
throng_status obj_file_read(triangle_mesh *self, const char *path, throng_error *error);

#endif

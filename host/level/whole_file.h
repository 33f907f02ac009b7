/* Tells whether a mesh file is whole, where Assimp cannot. */
#ifndef LEVEL_WHOLE_FILE_H
#define LEVEL_WHOLE_FILE_H

#include "base/status.h"

/* Refuses a PLY or STL file that is cut short, and passes any other format. The message leaves the path to
 * the caller. */
throng_status whole_file_check(const char *path, throng_error *error);

#endif

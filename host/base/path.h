/* The spelling of files' paths. */
#ifndef BASE_PATH_H
#define BASE_PATH_H

#include <stdbool.h>
#include <stddef.h>

/* How many bytes at the start of `path` name its folder, with the last separator; 0 if none do. */
size_t path_folder_length(const char *path);

/* The path of `name` as seen from the folder that is the first `length` bytes of `folder`. The caller
 * frees it. NULL if memory runs out. */
char *path_join(const char *folder, size_t length, const char *name);

/* `path` as seen from the root, whether or not it exists. The caller frees it. NULL if memory runs out. */
char *path_absolute(const char *path);

/* In either case. `ending` is in lower case. */
bool path_has_ending(const char *path, const char *ending);

/* Whether both lead to one file that exists. */
bool path_is_same_file(const char *one, const char *other);

#endif

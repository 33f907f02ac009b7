/* Files' paths, on POSIX. */
#include "base/path.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

size_t path_folder_length(const char *path)
{
    const char *separator = strrchr(path, '/');
    return separator ? (size_t)(separator - path) + 1 : 0;
}

char *path_join(const char *folder, size_t length, const char *name)
{
    const size_t kept = name[0] == '/' ? 0 : length;
    const size_t size = kept + strlen(name) + 1;
    char *path = malloc(size);
    if (path)
        text_format(path, size, "%.*s%s", (int)kept, folder, name);
    return path;
}

/* Files' paths, on POSIX. */
#include "base/path.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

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

char *path_absolute(const char *path)
{
    char folder[PATH_MAX + 1] = "";
    size_t length = getcwd(folder, PATH_MAX) ? strlen(folder) : 0; /* a removed folder has no name */
    if (length > 1)
        folder[length++] = '/';
    return path_join(folder, length, path);
}

bool path_has_ending(const char *path, const char *ending)
{
    if (strlen(path) < strlen(ending))
        return false;
    for (path += strlen(path) - strlen(ending); *ending; path++, ending++)
        if (text_lower(*path) != *ending)
            return false;
    return true;
}

bool path_is_same_file(const char *one, const char *other)
{
    struct stat first;
    struct stat second;
    return stat(one, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* The files are written in a draft folder beside their own, and moved at the end. */
#include "cli/output_folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static throng_status fail_to_write(const output_folder *folder, throng_status status, throng_error *error)
{
    return fail(error, status, "%s: cannot write: %s", folder->name, strerror(errno));
}

throng_status output_folder_open(output_folder *folder, const char *name, const char *pattern,
                                 throng_error *error)
{
    snprintf(folder->name, sizeof folder->name, "%s", name);
    folder->pattern = pattern;
    struct stat found;
    const bool exists = stat(name, &found) == 0;
    if (exists && !S_ISDIR(found.st_mode))
        return refuse(error, "%s: is in the way of a folder of that name; move it, or choose another name",
                      name);
    /* Inside the folder if there is one, since it may lead to another file system. */
    const char *slash = strrchr(name, '/');
    const size_t kept = exists ? strlen(name) : slash ? (size_t)(slash - name) + 1 : 0;
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s%sthrong-part-XXXXXX", (int)kept, name, exists ? "/" : "");
    if (!mkdtemp(path))
        return fail_to_write(folder, errno == ENOSPC ? THRONG_FILE_FAILED : THRONG_BAD_INPUT, error);
    memcpy(folder->draft_path, path, sizeof path);
    folder->draft.path = folder->draft_path;
    interrupt_note_draft(&folder->draft);
    return THRONG_OK;
}

throng_status output_folder_add(output_folder *folder, const char *name, output_file *file,
                                throng_error *error)
{
    *file = (output_file){0};
    errno = ENAMETOOLONG;
    if (snprintf(folder->added_path, PATH_MAX, "%s/%s", folder->draft_path, name) >= PATH_MAX)
        return fail_to_write(folder, THRONG_FILE_FAILED, error);
    return output_open(file, folder->added_path, NULL, 0, error) == THRONG_OK ? THRONG_OK
                                                                              : THRONG_FILE_FAILED;
}

/* Moves the set's files to the folder `to`, or removes them if that is NULL. */
static bool clear_out(const output_folder *folder, DIR *from, DIR *to)
{
    for (const struct dirent *entry = NULL; (entry = readdir(from));) {
        const char *name = entry->d_name;
        if (fnmatch(folder->pattern, name, 0) == 0 &&
            (to ? renameat(dirfd(from), name, dirfd(to), name) : unlinkat(dirfd(from), name, 0)) != 0)
            return false;
    }
    return true;
}

throng_status output_folder_commit(output_folder *folder, throng_error *error)
{
    if (mkdir(folder->name, 0777) != 0 && errno != EEXIST)
        return fail_to_write(folder, THRONG_FILE_FAILED, error);
    DIR *place = opendir(folder->name);
    DIR *draft = place ? opendir(folder->draft_path) : NULL;
    const bool moved = draft && clear_out(folder, place, NULL) && clear_out(folder, draft, place);
    const throng_status status = moved ? THRONG_OK : fail_to_write(folder, THRONG_FILE_FAILED, error);
    if (place)
        closedir(place);
    if (draft)
        closedir(draft);
    return status;
}

void output_folder_close(output_folder *folder)
{
    if (*folder->draft_path)
        interrupt_remove_draft(&folder->draft);
    interrupt_forget_draft(&folder->draft);
    *folder->draft_path = '\0';
}

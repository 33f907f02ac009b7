/* Whole files, on POSIX. */
#include "base/file.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static throng_status fail_on_file(throng_error *error, throng_status status, const char *verb,
                                  const char *path)
{
    char cause[128] = "";
    strerror_r(errno, cause, sizeof cause);
    return fail(error, status, "%s: cannot %s: %s", path, verb, cause);
}

/* Reads in growing pieces, because a pipe has no size to ask for. */
static throng_status read_all(FILE *file, const char *path, size_t limit, char **bytes, size_t *size,
                              throng_error *error)
{
    for (size_t room = (size_t)1 << 16;; room *= 2) {
        char *grown = realloc(*bytes, room + 1);
        if (!grown)
            return fail_no_memory(error);
        *bytes = grown;
        *size += fread(grown + *size, 1, room - *size, file);
        grown[*size] = '\0';
        if (ferror(file))
            return fail_on_file(error, THRONG_BAD_INPUT, "read", path);
        if (*size > limit)
            return fail(error, THRONG_BAD_INPUT, "%s: the file is over the limit of %zu bytes", path, limit);
        if (*size < room)
            return THRONG_OK;
    }
}

throng_status file_read(const char *path, size_t limit, char **bytes, size_t *size, throng_error *error)
{
    *bytes = NULL;
    *size = 0;
    FILE *file = fopen(path, "rbe");
    if (!file)
        return fail_on_file(error, THRONG_BAD_INPUT, "read", path);
    const throng_status status = read_all(file, path, limit, bytes, size, error);
    fclose(file);
    if (status != THRONG_OK) {
        free(*bytes);
        *bytes = NULL;
    }
    return status;
}

throng_status file_check_content(const char *path, throng_error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return fail_on_file(error, THRONG_BAD_INPUT, "read", path);
    throng_status status = THRONG_OK;
    if (fgetc(file) == EOF)
        status = ferror(file) ? fail_on_file(error, THRONG_BAD_INPUT, "read", path)
                              : fail(error, THRONG_BAD_INPUT, "%s: the file is empty", path);
    fclose(file);
    return status;
}

/* Opens a new file beside `path`, under a name that no other thread or process holds. */
static FILE *open_draft(const char *path, char draft[PATH_MAX])
{
    for (unsigned attempt = 0;; attempt++) {
        if (!text_format(draft, PATH_MAX, "%s.%ld-%u.part", path, (long)getpid(), attempt)) {
            errno = ENAMETOOLONG;
            return NULL;
        }
        FILE *file = fopen(draft, "wbxe");
        if (file || errno != EEXIST)
            return file;
    }
}

throng_status file_replace(const char *path, const void *bytes, size_t size, throng_error *error)
{
    char draft[PATH_MAX];
    FILE *file = open_draft(path, draft);
    if (!file)
        return fail_on_file(error, THRONG_FILE_FAILED, "write", path);
    const bool written =
        fwrite(bytes, 1, size, file) == size && fflush(file) == 0 && fsync(fileno(file)) == 0;
    if (fclose(file) == 0 && written && rename(draft, path) == 0)
        return THRONG_OK;
    const throng_status status = fail_on_file(error, THRONG_FILE_FAILED, "write", path);
    remove(draft);
    return status;
}

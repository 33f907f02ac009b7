/* Whole files, on POSIX. */
#include "base/file.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGE_PAGES_FROM = 4 << 20 };

static throng_status fail_on_file(throng_error *error, throng_status status, const char *verb,
                                  const char *path)
{
    char cause[128] = "";
    strerror_r(errno, cause, sizeof cause);
    return fail(error, status, "%s: cannot %s: %s", path, verb, cause);
}

/* Straight to the claimed size, if the file really has it. */
static size_t next_room(FILE *file, size_t room, size_t claimed)
{
    struct stat found;
    const bool has_it = fstat(fileno(file), &found) == 0 && (uint64_t)found.st_size >= claimed;
    return has_it && claimed >= room ? claimed + 1 : 2 * room;
}

/* Reads in growing pieces, because a pipe has no size to ask for. */
static throng_status read_all(FILE *file, const char *path, size_t limit, file_claimed_size *claimed_size,
                              char **bytes, size_t *size, throng_error *error)
{
    size_t claimed = SIZE_MAX;
    for (size_t room = (size_t)1 << 16;;) {
        char *grown = realloc(*bytes, room + 1);
        if (!grown)
            return fail_no_memory(error);
        *bytes = grown;
        /* Faults on small pages would take most of the time. */
        if (room > claimed && claimed >= LARGE_PAGES_FROM)
            system_prefer_large_pages(grown, room);
        *size += fread(grown + *size, 1, room - *size, file);
        grown[*size] = '\0';
        if (ferror(file))
            return fail_on_file(error, THRONG_BAD_INPUT, "read", path);
        if (*size > limit)
            return fail(error, THRONG_BAD_INPUT, "%s: the file is over the limit of %zu bytes", path, limit);
        claimed = claimed_size ? claimed_size(grown, *size) : SIZE_MAX;
        if (*size < room || *size > claimed)
            return THRONG_OK;
        room = next_room(file, room, claimed);
    }
}

static throng_status read_file(const char *path, size_t limit, file_claimed_size *claimed_size, char **bytes,
                               size_t *size, throng_error *error)
{
    *bytes = NULL;
    *size = 0;
    FILE *file = fopen(path, "rbe");
    if (!file)
        return fail_on_file(error, THRONG_BAD_INPUT, "read", path);
    const throng_status status = read_all(file, path, limit, claimed_size, bytes, size, error);
    fclose(file);
    if (status != THRONG_OK) {
        free(*bytes);
        *bytes = NULL;
    }
    return status;
}

throng_status file_read(const char *path, size_t limit, char **bytes, size_t *size, throng_error *error)
{
    return read_file(path, limit, NULL, bytes, size, error);
}

throng_status file_read_claimed(const char *path, file_claimed_size *claimed_size, char **bytes, size_t *size,
                                throng_error *error)
{
    return read_file(path, SIZE_MAX, claimed_size, bytes, size, error);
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
static FILE *open_draft(const char *path, char draft[SYSTEM_PATH_SIZE])
{
    for (unsigned attempt = 0;; attempt++) {
        if (!text_format(draft, SYSTEM_PATH_SIZE, "%s.%ld-%u.part", path, (long)getpid(), attempt)) {
            errno = ENAMETOOLONG;
            return NULL;
        }
        FILE *file = fopen(draft, "wbxe");
        if (file || errno != EEXIST)
            return file;
    }
}

throng_status file_draft_open(file_draft *draft, const char *path, throng_error *error)
{
    _Static_assert(sizeof draft->target >= PATH_MAX, "realpath needs this room");
    *draft = (file_draft){.name = path};
    struct stat found;
    const bool exists = stat(path, &found) == 0;
    if (exists && !S_ISREG(found.st_mode))
        return fail(error, THRONG_FILE_FAILED, "%s: cannot write: it is not a regular file", path);
    /* A path that is cut here is too long for a draft as well. */
    if (!exists || !realpath(path, draft->target))
        text_format(draft->target, sizeof draft->target, "%s", path);
    draft->stream = open_draft(draft->target, draft->path);
    if (!draft->stream)
        return fail_on_file(error, THRONG_FILE_FAILED, "write", path);
    if (exists)
        fchmod(fileno(draft->stream), found.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    return THRONG_OK;
}

static bool note_outcome(file_draft *draft, bool succeeded)
{
    if (!succeeded && draft->fault == 0)
        draft->fault = errno ? errno : EIO;
    return draft->fault == 0;
}

bool file_draft_add(file_draft *draft, const void *bytes, size_t size)
{
    return note_outcome(draft, fwrite(bytes, 1, size, draft->stream) == size);
}

throng_status file_draft_finish(file_draft *draft, throng_status status, throng_error *error)
{
    const bool whole = status == THRONG_OK && draft->fault == 0;
    if (whole)
        note_outcome(draft,
                     fflush(draft->stream) == 0 && (draft->hasty || fsync(fileno(draft->stream)) == 0));
    if (note_outcome(draft, fclose(draft->stream) == 0) && whole &&
        note_outcome(draft, rename(draft->path, draft->target) == 0))
        return THRONG_OK;
    remove(draft->path);
    errno = draft->fault;
    return draft->fault ? fail_on_file(error, THRONG_FILE_FAILED, "write", draft->name) : status;
}

throng_status file_replace(const char *path, const void *bytes, size_t size, throng_error *error)
{
    file_draft draft;
    TRY(file_draft_open(&draft, path, error));
    file_draft_add(&draft, bytes, size);
    return file_draft_finish(&draft, THRONG_OK, error);
}

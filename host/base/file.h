/* Whole files. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include <stdio.h>

#include "base/system.h"

/* Reads a file of at most `limit` bytes into memory that the caller frees, with a NUL after it.
 * A file that is missing, unreadable or too long is THRONG_BAD_INPUT. */
throng_status file_read(const char *path, size_t limit, char **bytes, size_t *size, throng_error *error);

/* The same for a file whose start says how long it is. One that is longer is read only a little past that. */
typedef size_t file_claimed_size(const char *start, size_t size);
throng_status file_read_claimed(const char *path, file_claimed_size *claimed_size, char **bytes, size_t *size,
                                throng_error *error);

/* Refuses a file that is missing, unreadable or empty, for a reader that would not say which. */
throng_status file_check_content(const char *path, throng_error *error);

/* Writes a file so that a reader, a crash or a full disk meets the old content or the new, whole. A file that
 * exists keeps its mode and the symbolic links to it. A device or a pipe is refused. */
throng_status file_replace(const char *path, const void *bytes, size_t size, throng_error *error);

/* The same in pieces. A draft that was opened must be finished. */
typedef struct file_draft {
    FILE *stream;
    const char *name; /* as the caller gave it */
    char target[SYSTEM_PATH_SIZE];
    char path[SYSTEM_PATH_SIZE];
    int fault;  /* the first errno */
    bool hasty; /* does not wait for the disk, for a file whose reader can tell that a crash cut it */
} file_draft;

throng_status file_draft_open(file_draft *draft, const char *path, throng_error *error);

/* False after a fault, which finishing reports. */
bool file_draft_add(file_draft *draft, const void *bytes, size_t size);

/* Puts the draft in the file's place if `status` is THRONG_OK, and otherwise removes it and passes that on.
 */
throng_status file_draft_finish(file_draft *draft, throng_status status, throng_error *error);

#endif

/* Whole files. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/status.h"

/* Reads a file of at most `limit` bytes into memory that the caller frees, with a NUL after it.
 * A file that is missing, unreadable or too long is THRONG_BAD_INPUT. */
throng_status file_read(const char *path, size_t limit, char **bytes, size_t *size, throng_error *error);

/* Refuses a file that is missing, unreadable or empty, for a reader that would not say which. */
throng_status file_check_content(const char *path, throng_error *error);

/* Writes a file so that a reader, a crash or a full disk meets the old content or the new, whole. */
throng_status file_replace(const char *path, const void *bytes, size_t size, throng_error *error);

#endif

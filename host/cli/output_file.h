/* An output file that appears whole or not at all. */
#ifndef CLI_OUTPUT_FILE_H
#define CLI_OUTPUT_FILE_H

#include <limits.h>

#include "cli/failure.h"
#include "cli/interrupt.h"

/* Starts zeroed, and must not move while it is open. */
typedef struct output_file {
    FILE *stream;
    const char *name; /* as the user gave it */
    bool is_standard_output;
    char target[PATH_MAX];
    char draft_path[PATH_MAX]; /* empty for a pipe or a device, which is written directly */
    interrupt_draft draft;
} output_file;

/* Refuses a name that cannot be written, or that is the same file as one of `inputs`, any of which
 * may be NULL. The name "-" is standard output. */
throng_status output_open(output_file *file, const char *name, const char *const *inputs, size_t input_count,
                          throng_error *error);
throng_status output_write(output_file *file, const void *bytes, size_t size, throng_error *error);

/* For a regular file. */
throng_status output_seek(output_file *file, uint64_t place, throng_error *error);

/* Ends a piece that was written to `stream` directly, and reports any failure in it. */
throng_status output_flush(output_file *file, throng_error *error);

/* Puts the file in its place. */
throng_status output_commit(output_file *file, throng_error *error);

/* Opens, writes and commits a file of text. */
throng_status output_replace(const char *name, const char *text, const char *const *inputs,
                             size_t input_count, throng_error *error);

/* Writes the world's snapshot, and commits the file. */
throng_status output_save_world(output_file *file, throng_world *world, throng_error *error);

/* Whether one would replace the other, or run into it on standard output. Either may be unopened. */
bool output_same_target(const output_file *one, const output_file *other);

/* Discards whatever was not committed. */
void output_close(output_file *file);

#endif

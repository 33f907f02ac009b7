/* A sweep's file, which grows a whole run at a time and is all that a later start needs to resume. */
#ifndef CLI_SWEEP_BOOK_H
#define CLI_SWEEP_BOOK_H

#include "cli/output_file.h"

#define SWEEP_RECORD_HEADING "# The scene of a sweep, before its knobs are varied.\n"

/* Starts zeroed, and must not move while it is open. */
typedef struct sweep_book {
    output_file file;
    bool resumable; /* it is a regular file */
    bool *recorded; /* for each run */
    uint32_t runs;
    uint32_t recorded_count;
    uint32_t failed_count; /* among those */
} sweep_book;

/* What a file must agree with to be resumed. */
typedef struct sweep_identity {
    const char *header;
    const char *record; /* the text of the file beside it */
    uint64_t rows_per_run;
    const char *const *inputs; /* files that must not be written; any may be NULL */
    size_t input_count;
} sweep_identity;

/* Begins the file, or reads which runs it has and drops one that was cut short.
 * Refuses a file that holds anything else, or that another sweep has open. */
throng_status sweep_book_open(sweep_book *book, const char *name, uint32_t runs,
                              const sweep_identity *identity, throng_error *error);

/* Returns once the run's rows are on the disk. */
throng_status sweep_book_add(sweep_book *book, uint32_t run, const char *rows, size_t size,
                             throng_error *error);

void sweep_book_close(sweep_book *book);

#endif

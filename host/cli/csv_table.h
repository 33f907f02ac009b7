/* Reading a table from CSV as spreadsheets save it. */
#ifndef CLI_CSV_TABLE_H
#define CLI_CSV_TABLE_H

#include <stdbool.h>

#include "cli/failure.h"

/* A row without its outer spaces and its empty fields at the end. It lives for one call. */
typedef struct csv_row {
    const char *path;
    uint64_t line;
    char **fields;
    size_t count;
} csv_row;

typedef throng_status csv_row_fn(void *context, const csv_row *row, throng_error *error);

/* The header is the first row that has all of `required`, which ends with NULL, in any case. It settles
 * the separator, and titles or a "sep=" line may come before it. `take_header` receives it, and then
 * `take_row` each later row that is not blank. */
throng_status csv_table_read(const char *path, const char *const *required, csv_row_fn *take_header,
                             csv_row_fn *take_row, void *context, throng_error *error);

/* Where a row has `name`, in any case, from field `first` on; else its count of fields. */
size_t csv_row_find(const csv_row *row, const char *name, size_t first);

/* A text as a field, in quotes if it needs them, which the caller frees. NULL if there is no memory. */
char *csv_field(const char *text);
void csv_put_field(FILE *stream, const char *text, bool always_quoted);

/* Puts the row's file and line in front of a message. */
#define refuse_row(error, row, format, ...)                                                                  \
    refuse(error, "%s:%llu: " format, (row)->path, (unsigned long long)(row)->line, __VA_ARGS__)

#endif

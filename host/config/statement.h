/* One layer's value for one knob, of any type. Errors give only the cause; the caller adds the place. */
#ifndef CONFIG_STATEMENT_H
#define CONFIG_STATEMENT_H

#include "config/document.h"
#include "config/knob.h"

enum { MAX_TEXT_BYTES = 4095, MAX_LIST_ITEMS = 10000 };

/* One block with no pointers, so that it is copied flat and released with free. */
typedef struct statement {
    double numbers[3]; /* as config/value.h has them; for a reference, the entry's number or -1 */
    int32_t layer;
    uint32_t line;
    uint32_t count; /* of a list's items */
    size_t item_bytes;
    size_t size;        /* of the whole block */
    max_align_t data[]; /* a list's items, and then the value's text */
} statement;

/* What a value is read against. */
typedef struct statement_context {
    const throng_scene *scene; /* for references */
    const knob *row;
    const char *folder; /* its first `folder_length` bytes are what a path is relative to */
    size_t folder_length;
    throng_error *error;
} statement_context;

/* Each checks the value against the row, and makes a statement whose layer and line the caller sets. */
throng_status statement_from_text(const statement_context *context, const char *text, statement **made);
throng_status statement_from_node(const statement_context *context, const node *source, statement **made);
throng_status statement_from_numbers(const statement_context *context, const double *numbers, uint32_t count,
                                     statement **made);

/* NULL if memory runs out. */
statement *statement_copy(const statement *original);

/* The spelling that statement_from_text reads back as the same value. */
const char *statement_text(const statement *value);

/* Writes the value into a module's field, as config/knob.h lays it out. */
void statement_read(const statement *value, const knob *row, void *field);

/* Whether `text` is UTF-8 of at most `limit` bytes. */
throng_status check_text(const char *text, size_t limit, throng_error *error);

/* Whether the first `length` bytes can name an entry. */
throng_status check_name(const char *name, size_t length, throng_error *error);

#endif

/* Matches a caller's arrays to columns, checks their values, and converts between the two. */
#ifndef STORE_BINDING_H
#define STORE_BINDING_H

#include "store/columns.h"

/* The caller's memory for one single-valued column. */
typedef struct binding {
    char *data; /* NULL if the caller gave none; an input's is only read */
    size_t stride;
    uint32_t type;
} binding;

/* By column number. */
typedef struct bindings {
    binding of[NO_COLUMN];
} bindings;

typedef struct column_run {
    uint32_t first;
    uint32_t count;
} column_run;

/* The readable columns that a caller's name stands for. */
throng_status columns_named(const column_table *table, const char *name, column_run *run,
                            throng_error *error);

/* Also refuses any of the `count` values that its column does not allow. */
throng_status bind_inputs(const column_table *table, const throng_input *inputs, uint32_t input_count,
                          uint32_t count, bindings *bound, throng_error *error);
throng_status bind_outputs(const column_table *table, const throng_output *outputs, uint32_t output_count,
                           uint32_t count, bindings *bound, throng_error *error);

double binding_real(const binding *self, size_t index);
uint64_t binding_whole(const binding *self, size_t index);
void binding_set_whole(const binding *self, size_t index, uint64_t value);

/* Between `count` of the caller's values, from `first` on, and the device's words. A real on the device is
 * the caller's less `origin`. */
void binding_to_words(const binding *self, size_t first, uint32_t count, double origin, uint32_t *words);
void binding_from_words(const binding *self, size_t first, uint32_t count, double origin,
                        const uint32_t *words);

#endif

/* The caller's strided arrays. Their values may lie at any address, so every access is a memcpy. */
#include "store/binding.h"

#include <math.h>
#include <string.h>

#include "base/spelling.h"

static bool is_real(uint32_t type)
{
    return type == THRONG_F32 || type == THRONG_F64;
}

static size_t size_of(uint32_t type)
{
    return type == THRONG_F32 || type == THRONG_U32 ? 4 : 8;
}

double binding_real(const binding *self, size_t index)
{
    float single = 0;
    double wide = 0;
    if (self->type == THRONG_F32)
        memcpy(&single, self->data + index * self->stride, sizeof single);
    else
        memcpy(&wide, self->data + index * self->stride, sizeof wide);
    return self->type == THRONG_F32 ? single : wide;
}

uint64_t binding_whole(const binding *self, size_t index)
{
    uint32_t narrow = 0;
    uint64_t wide = 0;
    if (self->type == THRONG_U32)
        memcpy(&narrow, self->data + index * self->stride, sizeof narrow);
    else
        memcpy(&wide, self->data + index * self->stride, sizeof wide);
    return wide | narrow;
}

static void set_real(const binding *self, size_t index, double value)
{
    if (self->type == THRONG_F32)
        memcpy(self->data + index * self->stride, &(float){(float)value}, sizeof(float));
    else
        memcpy(self->data + index * self->stride, &value, sizeof value);
}

void binding_set_whole(const binding *self, size_t index, uint64_t value)
{
    if (self->type == THRONG_U32)
        memcpy(self->data + index * self->stride, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
    else
        memcpy(self->data + index * self->stride, &value, sizeof value);
}

/* These two work on a copy of the binding, which the compiler then knows that the stores leave alone. */
void binding_to_words(const binding *self, size_t first, uint32_t count, double origin, uint32_t *words)
{
    const binding from = *self;
    for (uint32_t i = 0; i < count; i++) {
        if (is_real(from.type))
            memcpy(&words[i], &(float){(float)(binding_real(&from, first + i) - origin)}, sizeof(float));
        else
            words[i] = (uint32_t)binding_whole(&from, first + i);
    }
}

void binding_from_words(const binding *self, size_t first, uint32_t count, double origin,
                        const uint32_t *words)
{
    const binding to = *self;
    /* Adding -0 changes nothing, where adding 0 would lose the sign of a -0. */
    const double shift = origin == 0 ? -0.0 : origin;
    for (uint32_t i = 0; i < count; i++) {
        float real = 0;
        memcpy(&real, &words[i], sizeof real);
        if (is_real(to.type))
            set_real(&to, first + i, real + shift);
        else
            binding_set_whole(&to, first + i, words[i]);
    }
}

static throng_status fail_unknown(const column_table *table, const char *name, throng_error *error)
{
    throng_column_info known[NO_COLUMN];
    const char *names[NO_COLUMN + 2] = {"position", "velocity"};
    const uint32_t count = columns_describe(table, known, NO_COLUMN);
    for (uint32_t i = 0; i < count; i++)
        names[i + 2] = known[i].name;
    return fail(error, THRONG_BAD_INPUT, "%.100s: no such column; the nearest is '%s'", name,
                nearest_name(name, names, count + 2));
}

throng_status columns_named(const column_table *table, const char *name, column_run *run, throng_error *error)
{
    if (!name)
        return fail(error, THRONG_BAD_INPUT, "a column's name is NULL");
    const bool position = strcmp(name, "position") == 0;
    run->count = position || strcmp(name, "velocity") == 0 ? 3 : 1;
    run->first = run->count == 1 ? columns_find(table, name) : position ? COLUMN_X : COLUMN_VX;
    if (run->first == NO_COLUMN || !(columns_row(table, run->first)->flags & COLUMN_READABLE))
        return fail_unknown(table, name, error);
    return THRONG_OK;
}

/* `access` is COLUMN_READABLE or COLUMN_WRITABLE. */
static throng_status check_access(const column *row, const throng_output *given, uint32_t access,
                                  throng_error *error)
{
    if (!(row->flags & access))
        return fail(error, THRONG_BAD_INPUT, "%s: cannot be written", given->name);
    if (is_real(row->type) && !is_real(given->type))
        return fail(error, THRONG_BAD_INPUT, "%s: the type must be THRONG_F32 or THRONG_F64", given->name);
    const bool narrow_fits = row->type == THRONG_U32 || access == COLUMN_WRITABLE;
    if (!is_real(row->type) && given->type != THRONG_U64 && (given->type != THRONG_U32 || !narrow_fits))
        return fail(error, THRONG_BAD_INPUT, "%s: the type must be %sTHRONG_U64", given->name,
                    narrow_fits ? "THRONG_U32 or " : "");
    return THRONG_OK;
}

static throng_status bind(const column_table *table, const throng_output *given, uint32_t access,
                          uint32_t count, bindings *bound, throng_error *error)
{
    column_run run;
    TRY(columns_named(table, given->name, &run, error));
    const uint32_t first = run.first;
    const uint32_t values = run.count;
    TRY(check_access(columns_row(table, first), given, access, error));
    if (count == 0)
        return THRONG_OK;
    if (!given->data)
        return fail(error, THRONG_BAD_INPUT, "%s: the data is NULL", given->name);
    const size_t size = size_of(given->type);
    if (count > 1 && given->stride < values * size && (given->stride != 0 || access == COLUMN_READABLE))
        return fail(error, THRONG_BAD_INPUT, "%s: a stride of %u bytes is less than the %zu of one agent",
                    given->name, given->stride, values * size);
    for (uint32_t i = 0; i < values; i++) {
        if (bound->of[first + i].data)
            return fail(error, THRONG_BAD_INPUT, "%s: is given twice", columns_row(table, first + i)->name);
        bound->of[first + i] = (binding){(char *)given->data + i * size, given->stride, given->type};
    }
    return THRONG_OK;
}

static throng_status check_values(const column *row, const binding *given, uint32_t count,
                                  throng_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        const double value = is_real(given->type) ? binding_real(given, i) : (double)binding_whole(given, i);
        if (fabs(value) <= row->most)
            continue;
        if (!isfinite(value))
            return fail(error, THRONG_BAD_INPUT, "%s[%u]: %g is not a finite number", row->name, i, value);
        return fail(error, THRONG_BAD_INPUT, "%s[%u]: %.10g is beyond the limit of %.10g", row->name, i,
                    value, row->most);
    }
    return THRONG_OK;
}

throng_status bind_inputs(const column_table *table, const throng_input *inputs, uint32_t input_count,
                          uint32_t count, bindings *bound, throng_error *error)
{
    if (!inputs && input_count > 0)
        return fail(error, THRONG_BAD_INPUT, "the inputs are NULL");
    *bound = (bindings){0};
    for (uint32_t i = 0; i < input_count; i++) {
        const throng_output given = {inputs[i].name, (void *)inputs[i].data, inputs[i].stride,
                                     inputs[i].type};
        TRY(bind(table, &given, COLUMN_WRITABLE, count, bound, error));
    }
    for (uint32_t number = 0; number != NO_COLUMN; number = columns_next(table, number))
        if (bound->of[number].data && number != COLUMN_TAG)
            TRY(check_values(columns_row(table, number), &bound->of[number], count, error));
    return THRONG_OK;
}

throng_status bind_outputs(const column_table *table, const throng_output *outputs, uint32_t output_count,
                           uint32_t count, bindings *bound, throng_error *error)
{
    if (!outputs && output_count > 0)
        return fail(error, THRONG_BAD_INPUT, "the outputs are NULL");
    *bound = (bindings){0};
    for (uint32_t i = 0; i < output_count; i++)
        TRY(bind(table, &outputs[i], COLUMN_READABLE, count, bound, error));
    return THRONG_OK;
}

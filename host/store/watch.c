/* Each watched column goes from the device to pinned memory in one transfer, in storage order. Putting rows
 * in any other order is what makes throng_read several times slower. */
#include "store/watch.h"

#include <string.h>

#include "store/batch.h"
#include "store/ledger.h"

enum { CACHE_LINE = 64 };

static bool is_on_host(const column *row)
{
    return row->type == THRONG_U64 || row->ledger;
}

static size_t column_bytes(const store *agents, size_t value_size)
{
    return (agents->memory.capacity * value_size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

static size_t frame_bytes(const column *listed, uint32_t count, const store *agents)
{
    size_t bytes = 0;
    bool needs_slots = false;
    for (uint32_t i = 0; i < count; i++) {
        needs_slots |= is_on_host(&listed[i]);
        bytes += column_bytes(agents, is_on_host(&listed[i]) ? sizeof(uint64_t) : sizeof(uint32_t));
    }
    return bytes + (needs_slots ? column_bytes(agents, sizeof(uint32_t)) : 0);
}

void watch_destroy(watch *self, const store *agents)
{
    for (size_t i = 0; i < COUNT_OF(self->frames); i++)
        staging_destroy(agents->device, &self->frames[i].memory);
}

/* The frame that the caller is not reading. */
static watch_frame *hidden_frame(watch *self)
{
    return &self->frames[1 - self->shown];
}

static throng_status fit_frame(watch_frame *frame, const store *agents, size_t bytes, throng_error *error)
{
    if (bytes <= frame->memory.backing.bytes)
        return THRONG_OK;
    staging_destroy(agents->device, &frame->memory);
    return staging_create(agents->device, bytes, &frame->memory, error);
}

throng_status watch_make_room(watch *self, const store *agents, throng_error *error)
{
    return fit_frame(hidden_frame(self), agents, frame_bytes(self->listed, self->count, agents), error);
}

void watch_request(watch *self, const store *agents)
{
    watch_frame *frame = hidden_frame(self);
    char *next = frame->memory.data;
    frame->slots = NULL;
    for (uint32_t i = 0; i < self->count; i++) {
        /* By name, since an edit of the scene may renumber columns or drop them. */
        const uint32_t number = columns_find(&agents->columns, self->listed[i].name);
        frame->columns[i] = (throng_watched_column){0};
        if (number == NO_COLUMN)
            continue;
        const column *row = columns_row(&agents->columns, number);
        const double origin = store_origin_of(agents, number);
        if (is_on_host(row) && !frame->slots) {
            frame->slots = (const uint32_t *)next;
            store_download(agents, COLUMN_SLOT, 0, agents->ids.living, next);
            next += column_bytes(agents, sizeof(uint32_t));
        }
        if (!is_on_host(row))
            store_download(agents, number, 0, agents->ids.living, next);
        frame->columns[i] = (throng_watched_column){next, origin, agents->ids.living, row->type};
        next += column_bytes(agents, is_on_host(row) ? sizeof(uint64_t) : sizeof(uint32_t));
    }
}

typedef struct lookup {
    const id_table *ids;
    const uint32_t *slots;
    void *values;
    const column *column;
    bool tags;
} lookup;

static void look_up(void *context, uint32_t first, uint32_t end)
{
    const lookup job = *(const lookup *)context;
    const id_table ids = *job.ids;
    for (uint32_t row = first; row < end; row++)
        ((uint64_t *)job.values)[row] =
            job.tags ? ids_tag(&ids, job.slots[row]) : ids_of_scattered_slot(&ids, job.slots[row]);
}

static void look_in_ledger(void *context, uint32_t first, uint32_t end)
{
    const lookup *job = context;
    for (uint32_t row = first; row < end; row++)
        ((uint32_t *)job->values)[row] = ledger_word(job->column, job->slots[row]);
}

void watch_show(watch *self, const store *agents)
{
    const watch_frame *frame = hidden_frame(self);
    for (uint32_t i = 0; frame->slots && i < self->count; i++) {
        const throng_watched_column *shown = &frame->columns[i];
        const uint32_t number = columns_find(&agents->columns, self->listed[i].name);
        if (number < COLUMN_ID || number == NO_COLUMN)
            continue;
        const column *row = columns_row(&agents->columns, number);
        lookup job = {&agents->ids, frame->slots, (void *)shown->data, row, number == COLUMN_TAG};
        jobs_run(&agents->jobs, row->ledger ? look_in_ledger : look_up, &job, shown->count);
    }
    self->shown = 1 - self->shown;
}

throng_status watch_refresh(watch *self, const store *agents, throng_error *error)
{
    TRY(watch_make_room(self, agents, error));
    watch_request(self, agents);
    TRY(device_wait(agents->device, error));
    watch_show(self, agents);
    return THRONG_OK;
}

throng_status watch_choose(watch *self, const store *agents, const char *const *names, uint32_t count,
                           throng_error *error)
{
    if (!names && count > 0)
        return fail(error, THRONG_BAD_INPUT, "the names are NULL");
    bool wanted[NO_COLUMN] = {false};
    for (uint32_t i = 0; i < count; i++) {
        column_run run;
        TRY(columns_named(&agents->columns, names[i], &run, error));
        memset(wanted + run.first, true, run.count);
    }
    column listed[NO_COLUMN];
    uint32_t listed_count = 0;
    for (uint32_t number = 0; number < NO_COLUMN; number++)
        if (wanted[number])
            listed[listed_count++] = *columns_row(&agents->columns, number);
    TRY(fit_frame(hidden_frame(self), agents, frame_bytes(listed, listed_count, agents), error));
    memcpy(self->listed, listed, listed_count * sizeof *listed);
    self->count = listed_count;
    if (count == 0)
        watch_destroy(self, agents);
    return watch_refresh(self, agents, error);
}

throng_status watch_find(const watch *self, const char *name, throng_watched_column *found,
                         throng_error *error)
{
    if (!name || !found)
        return fail(error, THRONG_BAD_INPUT, "the %s is NULL", name ? "place for the column" : "name");
    for (uint32_t i = 0; i < self->count; i++) {
        if (strcmp(self->listed[i].name, name) != 0)
            continue;
        if (!self->frames[self->shown].columns[i].data)
            return fail(error, THRONG_BAD_INPUT, "%s: the scene no longer has this column", name);
        *found = self->frames[self->shown].columns[i];
        return THRONG_OK;
    }
    return fail(error, THRONG_BAD_INPUT,
                "%.100s: is not a watched column; name it to throng_watch, and ask for a vector's parts "
                "singly, such as \"x\"",
                name);
}

/* The store's memory on the device. */
#include "store/store.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "store/ledger.h"

enum { LEAST_CAPACITY = 256, LEAST_PARCEL_WORDS = 16384 };

/* A uniform flock of 8 neighbours each fills 2.1 bins an agent. Sparser ones fold. */
uint32_t store_bin_limit(uint32_t agents)
{
    /* More of a small world is edge, and its table costs little. */
    const uint64_t usual = (uint64_t)agents * 37 / 16;
    const uint64_t small = (uint64_t)(agents < 60000 ? agents : 60000) * 13 / 4 + 4096;
    const uint64_t bins = usual > small ? usual : small;
    return bins < 1U << 30 ? (uint32_t)bins : 1U << 30;
}

/* Five cache lines past a multiple of 4 KiB, so that an agent's columns fall in different cache sets. */
static uint32_t stride_for(uint32_t capacity)
{
    return (capacity + SPARE_WORDS + 1023) / 1024 * 1024 + 80;
}

static void release(device *owner, store_memory *memory)
{
    buffer_destroy(owner, &memory->state);
    buffer_destroy(owner, &memory->sorted);
    buffer_destroy(owner, &memory->scratch);
    buffer_destroy(owner, &memory->bins);
    buffer_destroy(owner, &memory->parcel);
    staging_destroy(owner, &memory->staged);
}

typedef struct sizes {
    size_t column, bins, parcel; /* bytes */
} sizes;

static sizes sizes_for(uint32_t capacity)
{
    const size_t word = sizeof(uint32_t);
    return (sizes){word * stride_for(capacity),
                   word * (SCAN_GROUPS + store_bin_limit(capacity) + SPARE_WORDS),
                   word * (capacity / 8 + LEAST_PARCEL_WORDS)};
}

throng_status store_check_room(const store *self, uint64_t agents, throng_error *error)
{
    const throng_device_info *info = device_info(self->device);
    const sizes bytes = sizes_for(agents < MOST_AGENTS ? (uint32_t)agents : MOST_AGENTS);
    const uint64_t needed =
        (2 * self->columns.count + SCRATCH_COLUMNS) * bytes.column + bytes.bins + 2 * bytes.parcel;
    if (needed > info->memory_bytes)
        return fail(error, THRONG_NO_MEMORY,
                    "%" PRIu64 " agents need %s%" PRIu64 " bytes, and %s allows %" PRIu64, agents,
                    agents > MOST_AGENTS ? "over " : "", needed, info->name, info->memory_bytes);
    if (agents > MOST_AGENTS)
        return fail(error, THRONG_NO_MEMORY, "%" PRIu64 " agents are over the limit of %u", agents,
                    MOST_AGENTS);
    return THRONG_OK;
}

static throng_status allocate(device *owner, store_memory *memory, uint32_t columns, throng_error *error)
{
    const sizes bytes = sizes_for(memory->capacity);
    TRY(buffer_create(owner, columns * bytes.column, &memory->state, error));
    TRY(buffer_create(owner, columns * bytes.column, &memory->sorted, error));
    TRY(buffer_create(owner, SCRATCH_COLUMNS * bytes.column, &memory->scratch, error));
    TRY(buffer_create(owner, bytes.bins, &memory->bins, error));
    TRY(buffer_create(owner, bytes.parcel, &memory->parcel, error));
    return staging_create(owner, bytes.parcel, &memory->staged, error);
}

static void carry_over(const store *self, const store_memory *to, const column_table *columns)
{
    const size_t word = sizeof(uint32_t);
    const size_t bytes = self->ids.living * word;
    for (uint32_t number = 0; number < columns_kept(columns); number++) {
        const column *row = &columns->rows[number];
        const size_t old = columns_find(&self->columns, row->name);
        const size_t offset = word * number * to->stride;
        if (old == NO_COLUMN)
            device_fill(self->device, &to->state, offset, bytes, column_initial_word(row));
        else
            device_copy(self->device, &to->state, offset, &self->memory.state,
                        word * old * self->memory.stride, bytes);
    }
}

static throng_status move_house(store *self, uint32_t capacity, const column_table *columns,
                                throng_error *error)
{
    store_memory memory = {.capacity = capacity, .stride = stride_for(capacity)};
    throng_status status = allocate(self->device, &memory, columns->count, error);
    if (status == THRONG_OK)
        status = ids_reserve(&self->ids, capacity, error);
    if (status == THRONG_OK)
        status = ledgers_reserve(columns, capacity, error);
    if (status == THRONG_OK) {
        carry_over(self, &memory, columns);
        status = device_wait(self->device, error);
    }
    if (status != THRONG_OK) {
        release(self->device, &memory);
        return status;
    }
    release(self->device, &self->memory);
    self->memory = memory;
    self->located = false;
    return THRONG_OK;
}

throng_status store_reserve(store *self, uint64_t agents, bool ample, throng_error *error)
{
    const uint32_t retired = self->ids.slots - self->ids.living - self->ids.spare_count;
    const uint64_t slots = agents + retired;
    if (slots <= self->memory.capacity)
        return THRONG_OK;
    TRY(store_check_room(self, slots, error));
    const uint64_t grown = (uint64_t)self->memory.capacity * 3 / 2;
    if (ample && grown > slots && grown <= MOST_AGENTS &&
        move_house(self, (uint32_t)grown, &self->columns, NULL) == THRONG_OK)
        return THRONG_OK;
    return move_house(self, (uint32_t)slots, &self->columns, error);
}

throng_status store_resize(store *self, uint64_t capacity, throng_error *error)
{
    TRY(store_check_room(self, capacity, error));
    return move_house(self, (uint32_t)capacity, &self->columns, error);
}

throng_status store_arrange(store *self, const column_table *columns, throng_error *error)
{
    bool same = columns->count == self->columns.count;
    for (uint32_t number = 0; same && number < columns->count; number++)
        same = strcmp(columns->rows[number].name, self->columns.rows[number].name) == 0;
    if (same)
        TRY(ledgers_reserve(columns, self->memory.capacity, error));
    else
        TRY(move_house(self, self->memory.capacity, columns, error));
    const column_table before = self->columns;
    self->columns = *columns;
    ledgers_arrange(&before, columns, &self->ids);
    return THRONG_OK;
}

throng_status store_create(store *self, device *owner, program *kernels, throng_error *error)
{
    self->device = owner;
    TRY(program_kernel(kernels, "rows_locate", &self->rows.locate, error));
    TRY(program_kernel(kernels, "rows_read", &self->rows.read, error));
    TRY(program_kernel(kernels, "rows_write", &self->rows.write, error));
    TRY(program_kernel(kernels, "rows_append", &self->rows.append, error));
    TRY(program_kernel(kernels, "rows_find", &self->rows.find, error));
    TRY(program_kernel(kernels, "rows_move", &self->rows.move, error));
    TRY(program_kernel(kernels, "rows_by_slot", &self->rows.by_slot, error));
    columns_start(&self->columns, 0);
    return store_reserve(self, LEAST_CAPACITY, false, error);
}

void store_destroy(store *self)
{
    release(self->device, &self->memory);
    ids_destroy(&self->ids);
    events_destroy(&self->events);
    free(self->removal_words);
}

void store_download(const store *self, uint32_t number, uint32_t first, uint32_t count, void *to)
{
    device_download(self->device, to, &self->memory.state,
                    sizeof(uint32_t) * ((size_t)number * self->memory.stride + first),
                    sizeof(uint32_t) * count);
}

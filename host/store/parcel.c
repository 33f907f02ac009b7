/* The host's side of kernels/rows.cl. */
#include "store/parcel.h"

#include <string.h>

#include "base/memory.h"

/* Rows that are worth waking another core for. */
enum { ROWS_PER_GROUP = 4096 };

static void launch_rows(store *self, kernel *launched, Rows rows)
{
    rows.stride = self->memory.stride;
    LAUNCH(self->device, launched, NULL, kernel_groups(launched, rows.count, ROWS_PER_GROUP),
           VALUE_ARGUMENT(rows), BUFFER_ARGUMENT(self->memory.state), BUFFER_ARGUMENT(self->memory.scratch),
           BUFFER_ARGUMENT(self->memory.parcel));
}

static void locate(store *self)
{
    if (!self->located)
        launch_rows(self, self->rows.locate, (Rows){.count = self->ids.living});
    self->located = true;
}

throng_status parcel_open(store *self, Rows *rows, uint32_t wanted, throng_error *error)
{
    const size_t room = self->memory.parcel.bytes / sizeof(uint32_t) / (rows->columns + 1);
    rows->count = wanted < room ? wanted : (uint32_t)room;
    if (self->staging_is_busy)
        TRY(device_wait(self->device, error));
    self->staging_is_busy = false;
    return THRONG_OK;
}

uint32_t *parcel_slots(const store *self)
{
    return self->memory.staged.data;
}

uint32_t *parcel_values(const store *self, const Rows *rows, uint32_t listed)
{
    return parcel_slots(self) + (size_t)(listed + 1) * rows->count;
}

static void send(store *self, kernel *launched, const Rows *rows, uint32_t lists)
{
    device_upload(self->device, &self->memory.parcel, 0, parcel_slots(self),
                  sizeof(uint32_t) * lists * rows->count);
    launch_rows(self, launched, *rows);
    self->staging_is_busy = true;
}

static throng_status fetch(store *self, kernel *launched, const Rows *rows, throng_error *error)
{
    const size_t list_bytes = rows->count * sizeof(uint32_t);
    locate(self);
    send(self, launched, rows, 1);
    device_download(self->device, parcel_values(self, rows, 0), &self->memory.parcel, list_bytes,
                    rows->columns * list_bytes);
    TRY(device_wait(self->device, error));
    self->staging_is_busy = false;
    return THRONG_OK;
}

throng_status parcel_read(store *self, const Rows *rows, throng_error *error)
{
    return rows->columns > 0 ? fetch(self, self->rows.read, rows, error) : THRONG_OK;
}

throng_status parcel_read_stored(store *self, const Rows *rows, uint32_t first, throng_error *error)
{
    store_download(self, COLUMN_SLOT, first, rows->count, parcel_slots(self));
    for (uint32_t listed = 0; listed < rows->columns; listed++)
        store_download(self, rows->column[listed], first, rows->count, parcel_values(self, rows, listed));
    return device_wait(self->device, error);
}

void parcel_write(store *self, const Rows *rows)
{
    if (rows->columns == 0)
        return;
    locate(self);
    send(self, self->rows.write, rows, rows->columns + 1);
}

Rows parcel_whole_rows(const store *self)
{
    Rows rows = {0};
    for (uint32_t number = 0; number < columns_kept(&self->columns); number++)
        if (number != COLUMN_SLOT)
            rows.column[rows.columns++] = number;
    return rows;
}

void parcel_append(store *self, const Rows *rows)
{
    Rows placed = *rows;
    placed.first = self->ids.living - rows->count;
    send(self, self->rows.append, &placed, rows->columns + 1);
}

/* Removing agents cuts as many places off the end of the columns. Those who survive there fill the gaps. */
typedef struct removal {
    uint32_t remaining;
    uint32_t *gaps;
    uint32_t gap_count;
    unsigned char *vacated; /* for each place that is cut off */
} removal;

static throng_status find_gaps(store *self, id_cursor cursor, uint32_t count, removal *plan,
                               throng_error *error)
{
    Rows rows = {.columns = 1};
    for (uint32_t done = 0; done < count; done += rows.count) {
        TRY(parcel_open(self, &rows, count - done, error));
        ids_next_slots(&self->ids, &cursor, parcel_slots(self), rows.count);
        TRY(fetch(self, self->rows.find, &rows, error));
        const uint32_t *places = parcel_values(self, &rows, 0);
        for (uint32_t row = 0; row < rows.count; row++) {
            if (places[row] < plan->remaining)
                plan->gaps[plan->gap_count++] = places[row];
            else
                plan->vacated[places[row] - plan->remaining] = true;
        }
    }
    return THRONG_OK;
}

static throng_status fill_gaps(store *self, const removal *plan, throng_error *error)
{
    uint32_t next = 0;
    Rows rows = {.columns = 1};
    for (uint32_t done = 0; done < plan->gap_count; done += rows.count) {
        TRY(parcel_open(self, &rows, plan->gap_count - done, error));
        memcpy(parcel_slots(self), plan->gaps + done, rows.count * sizeof *plan->gaps);
        uint32_t *survivors = parcel_values(self, &rows, 0);
        for (uint32_t found = 0; found < rows.count; next++) {
            survivors[found] = plan->remaining + next;
            found += !plan->vacated[next];
        }
        send(self, self->rows.move, &(Rows){.count = rows.count, .columns = columns_kept(&self->columns)}, 2);
    }
    return THRONG_OK;
}

throng_status parcel_remove(store *self, id_cursor cursor, uint32_t count, throng_error *error)
{
    TRY(GROW_ARRAY(self->removal_words, self->removal_room, count + count / sizeof(uint32_t) + 1, error));
    removal plan = {.remaining = self->ids.living - count,
                    .gaps = self->removal_words,
                    .vacated = (unsigned char *)(self->removal_words + count)};
    memset(plan.vacated, 0, count);
    TRY(find_gaps(self, cursor, count, &plan, error));
    return fill_gaps(self, &plan, error);
}

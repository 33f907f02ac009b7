/* The host's side of kernels/share.cl. */
#include "team/share.h"

enum { PICKED_PER_GROUP = 16384, COPIED_PER_GROUP = 4096, SPARE_ROWS = 256 };

static const char stage[] = "borders";

/* Counts drift from step to step, so what must grow takes a quarter more than it needs. */
static size_t with_spare(size_t bytes)
{
    return bytes + bytes / 4 + SPARE_ROWS * sizeof(uint32_t);
}

static size_t bytes_of(const row_list *rows)
{
    return sizeof(uint32_t) * rows->count * rows->width;
}

throng_status rows_resize(row_list *self, device *owner, uint32_t count, uint32_t width, throng_error *error)
{
    self->count = count;
    self->width = width;
    if (self->memory.data && bytes_of(self) <= self->memory.backing.bytes)
        return THRONG_OK;
    staging_destroy(owner, &self->memory);
    return staging_create(owner, with_spare(bytes_of(self)), &self->memory, error);
}

static throng_status reserve_transit(swarm_share *self, const row_list *rows, throng_error *error)
{
    if (bytes_of(rows) <= self->transit.bytes)
        return THRONG_OK;
    buffer_destroy(self->agents->device, &self->transit);
    return buffer_create(self->agents->device, with_spare(bytes_of(rows)), &self->transit, error);
}

throng_status share_create(swarm_share *self, store *agents, throng_error *error)
{
    self->agents = agents;
    const throng_status built =
        program_build(agents->device, "#include \"share.cl\"\n", &self->program, error);
    TRY(built == THRONG_BAD_INPUT ? THRONG_DEVICE_FAILED : built);
    TRY(program_kernel(self->program, "share_pick", &self->pick, error));
    TRY(program_kernel(self->program, "share_copy", &self->copy, error));
    TRY(program_kernel(self->program, "share_vacate", &self->vacate, error));
    TRY(buffer_create(agents->device, LISTS * sizeof(uint32_t), &self->counts, error));
    device_fill(agents->device, &self->counts, 0, self->counts.bytes, 0);
    return THRONG_OK;
}

void share_destroy(swarm_share *self)
{
    buffer_destroy(self->agents->device, &self->counts);
    buffer_destroy(self->agents->device, &self->transit);
    program_destroy(self->program);
}

throng_status share_reserve(store *agents, uint64_t count, throng_error *error)
{
    return count <= agents->memory.capacity ? THRONG_OK
                                            : store_resize(agents, count + count / 8 + SPARE_ROWS, error);
}

Rows share_whole_rows(const swarm_share *self)
{
    Rows rows = {.columns = columns_kept(&self->agents->columns)};
    for (uint32_t number = 0; number < rows.columns; number++)
        rows.column[number] = number;
    return rows;
}

static void empty_list(swarm_share *self, uint32_t list)
{
    device_fill(self->agents->device, &self->counts, list * sizeof(uint32_t), sizeof(uint32_t), 0);
}

static void pick_among(swarm_share *self, const store *agents, const buffer *source, Pick pick)
{
    const store *own = self->agents;
    pick.stride = agents->memory.stride;
    pick.list_stride = own->memory.stride;
    empty_list(self, pick.list);
    LAUNCH(own->device, self->pick, stage, kernel_groups(self->pick, pick.places.length, PICKED_PER_GROUP),
           VALUE_ARGUMENT(pick), BUFFER_ARGUMENT(*source), BUFFER_ARGUMENT(own->memory.scratch),
           BUFFER_ARGUMENT(self->counts));
}

void share_pick(swarm_share *self, const store *agents, const buffer *source, Zone zone, uint32_t list)
{
    pick_among(self, agents, source, (Pick){{0, agents->ids.living}, .zone = zone, .list = list});
}

throng_status share_count(swarm_share *self, uint32_t *count, throng_error *error)
{
    device_download(self->agents->device, count, &self->counts, FIRST_LIST * sizeof *count, sizeof *count);
    return device_wait(self->agents->device, error);
}

throng_status share_find(swarm_share *self, uint32_t number, Span wanted, uint32_t *count,
                         throng_error *error)
{
    const Pick pick = {{0, self->agents->ids.living}, number, .zone.wanted = wanted, .list = FIRST_LIST};
    pick_among(self, self->agents, &self->agents->memory.state, pick);
    return share_count(self, count, error);
}

static void copy(swarm_share *self, const buffer *from, Side from_side, const buffer *to, Side to_side,
                 const Rows *rows)
{
    const store *own = self->agents;
    Copy job = {from_side, to_side, own->memory.stride, rows->count, rows->columns, {0}};
    for (uint32_t listed = 0; listed < rows->columns; listed++)
        job.column[listed] = rows->column[listed];
    if (rows->count > 0)
        LAUNCH(own->device, self->copy, stage, kernel_groups(self->copy, rows->count, COPIED_PER_GROUP),
               VALUE_ARGUMENT(job), BUFFER_ARGUMENT(*from), BUFFER_ARGUMENT(*to),
               BUFFER_ARGUMENT(own->memory.scratch), BUFFER_ARGUMENT(self->counts));
}

void share_copy(swarm_share *self, const store *from, uint32_t from_list, const store *to, uint32_t to_list,
                uint32_t count)
{
    Rows rows = share_whole_rows(self);
    rows.count = count;
    copy(self, &from->memory.state, (Side){from_list, 0, 1, from->memory.stride}, &to->memory.state,
         (Side){to_list, 0, 1, to->memory.stride}, &rows);
}

throng_status share_fetch(swarm_share *self, const store *agents, Side from, const Rows *rows,
                          row_list *fetched, throng_error *error)
{
    TRY(rows_resize(fetched, agents->device, rows->count, rows->columns, error));
    TRY(reserve_transit(self, fetched, error));
    from.column_step = agents->memory.stride;
    copy(self, &agents->memory.state, from, &self->transit, (Side){NO_LIST, 0, rows->columns, 1}, rows);
    device_download(agents->device, fetched->memory.data, &self->transit, 0, bytes_of(fetched));
    return THRONG_OK;
}

throng_status share_fetch_keys(swarm_share *self, uint32_t count, row_list *keys, throng_error *error)
{
    const store *own = self->agents;
    TRY(rows_resize(keys, own->device, count, 1, error));
    device_download(own->device, keys->memory.data, &own->memory.scratch,
                    sizeof(uint32_t) * LIST_KEYS * own->memory.stride, bytes_of(keys));
    return THRONG_OK;
}

throng_status share_append(swarm_share *self, store *to, const row_list *rows, bool by_column,
                           throng_error *error)
{
    Rows whole = share_whole_rows(self);
    whole.count = by_column ? rows->width : rows->count;
    TRY(share_reserve(to, (uint64_t)to->ids.living + whole.count, error));
    TRY(reserve_transit(self, rows, error));
    device_upload(to->device, &self->transit, 0, rows->memory.data, bytes_of(rows));
    const Side from = {NO_LIST, 0, by_column ? 1 : rows->width, by_column ? rows->width : 1};
    copy(self, &self->transit, from, &to->memory.state, (Side){NO_LIST, to->ids.living, 1, to->memory.stride},
         &whole);
    to->ids.living += whole.count;
    return THRONG_OK;
}

/* That cuts as many places off the end of the columns. Those who survive there fill the gaps. */
void share_drop(swarm_share *self, uint32_t count)
{
    store *own = self->agents;
    if (count == 0)
        return;
    own->ids.living -= count;
    const Rows rows = {.count = count, .first = own->ids.living, .stride = own->memory.stride};
    empty_list(self, SECOND_LIST);
    LAUNCH(own->device, self->vacate, stage, kernel_groups(self->vacate, count, COPIED_PER_GROUP),
           VALUE_ARGUMENT(rows), BUFFER_ARGUMENT(own->memory.state), BUFFER_ARGUMENT(own->memory.scratch),
           BUFFER_ARGUMENT(self->counts));
    const Pick survivors = {
        {rows.first, count}, COLUMN_SLOT, .zone.wanted = {0, NO_SLOT}, .list = FIRST_LIST};
    pick_among(self, own, &own->memory.state, survivors);
    share_copy(self, own, FIRST_LIST, own, SECOND_LIST, count);
}

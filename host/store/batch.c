/* Each batch checks and allocates first, so that only a failing device can stop it part way. */
#include "store/batch.h"

#include "store/ledger.h"
#include "store/parcel.h"

double store_origin_of(const store *self, uint32_t number)
{
    return number <= COLUMN_Z ? self->origin[number] : 0;
}

Rows store_bound_rows(const store *self, const bindings *bound)
{
    Rows rows = {0};
    for (uint32_t number = 0; number < self->columns.count; number++)
        if (bound->of[number].data)
            rows.column[rows.columns++] = number;
    return rows;
}

void store_input_words(const store *self, const bindings *inputs, uint32_t number, uint32_t first,
                       uint32_t count, uint32_t *words)
{
    if (inputs->of[number].data) {
        binding_to_words(&inputs->of[number], first, count, store_origin_of(self, number), words);
        return;
    }
    column row = self->columns.rows[number];
    row.initial -= store_origin_of(self, number);
    const uint32_t word = column_initial_word(&row);
    for (uint32_t i = 0; i < count; i++)
        words[i] = word;
}

/* Fills the parcel's columns, and the host's, from the caller's values from `first` on. */
static void pack(store *self, const Rows *rows, const bindings *inputs, uint32_t first)
{
    const uint32_t *slots = parcel_slots(self);
    self->viewed = false;
    for (uint32_t listed = 0; listed < rows->columns; listed++) {
        const uint32_t number = rows->column[listed];
        uint32_t *words = parcel_values(self, rows, listed);
        self->displaced |= number <= COLUMN_Z;
        store_input_words(self, inputs, number, first, rows->count, words);
        for (uint32_t row = 0; number == COLUMN_KIND && row < rows->count; row++)
            ids_set_kind(&self->ids, slots[row], words[row]);
    }
    for (uint32_t row = 0; inputs->of[COLUMN_TAG].data && row < rows->count; row++)
        self->ids.tags[slots[row]] = binding_whole(&inputs->of[COLUMN_TAG], first + row);
}

/* An agent at a time, so that what the ledgers' hooks do cannot depend on the batching. */
static void tell_ledgers(store *self, uint32_t count, const bindings *inputs, uint32_t first, bool spawned)
{
    const column_table *table = &self->columns;
    for (uint32_t row = 0; table->ledger_count > 0 && row < count; row++) {
        const uint32_t slot = parcel_slots(self)[row];
        if (spawned)
            ledgers_spawned(table, slot);
        else if (inputs->of[COLUMN_KIND].data)
            ledgers_kind_written(table, slot);
        for (uint32_t i = 0, word = 0; i < table->ledger_row_count; i++) {
            if (!inputs->of[FIRST_LEDGER_COLUMN + i].data)
                continue;
            binding_to_words(&inputs->of[FIRST_LEDGER_COLUMN + i], first + row, 1, 0, &word);
            ledger_set_word(&table->ledger_rows[i], slot, word);
        }
    }
}

static void unpack(const store *self, const Rows *rows, const bindings *outputs, uint32_t first)
{
    const uint32_t *slots = parcel_slots(self);
    for (uint32_t listed = 0; listed < rows->columns; listed++) {
        const uint32_t number = rows->column[listed];
        binding_from_words(&outputs->of[number], first, rows->count, store_origin_of(self, number),
                           parcel_values(self, rows, listed));
    }
    for (uint32_t row = 0; outputs->of[COLUMN_ID].data && row < rows->count; row++)
        binding_set_whole(&outputs->of[COLUMN_ID], first + row, ids_of_slot(&self->ids, slots[row]));
    for (uint32_t row = 0; outputs->of[COLUMN_TAG].data && row < rows->count; row++)
        binding_set_whole(&outputs->of[COLUMN_TAG], first + row, ids_tag(&self->ids, slots[row]));
    for (uint32_t i = 0; i < self->columns.ledger_row_count; i++) {
        const binding *output = &outputs->of[FIRST_LEDGER_COLUMN + i];
        for (uint32_t row = 0; output->data && row < rows->count; row++)
            binding_from_words(output, first + row, 1, 0,
                               &(uint32_t){ledger_word(&self->columns.ledger_rows[i], slots[row])});
    }
}

throng_status store_make_room_for(store *self, const bindings *inputs, throng_error *error)
{
    return inputs->of[COLUMN_TAG].data ? ids_reserve_tags(&self->ids, error) : THRONG_OK;
}

throng_status store_spawn(store *self, uint32_t count, const bindings *inputs, throng_id *ids,
                          throng_error *error)
{
    TRY(store_make_room_for(self, inputs, error));
    Rows rows = parcel_whole_rows(self);
    for (uint32_t done = 0; done < count; done += rows.count) {
        TRY(parcel_open(self, &rows, count - done, error));
        uint32_t *slots = parcel_slots(self);
        for (uint32_t row = 0; row < rows.count; row++)
            slots[row] = ids_take(&self->ids);
        pack(self, &rows, inputs, done);
        tell_ledgers(self, rows.count, inputs, done, true);
        for (uint32_t row = 0; ids && row < rows.count; row++)
            ids[done + row] = ids_of_slot(&self->ids, slots[row]);
        parcel_append(self, &rows);
    }
    return device_check(self->device, error);
}

throng_status store_despawn(store *self, const throng_id *ids, uint32_t count, throng_error *error)
{
    if (count == 0)
        return THRONG_OK;
    if (!ids)
        return fail(error, THRONG_BAD_INPUT, "the ids are NULL");
    TRY(ids_check(&self->ids, ids, count, true, error));
    return store_despawn_listed(self, ids_cursor(ids), count, error);
}

throng_status store_despawn_listed(store *self, id_cursor cursor, uint32_t count, throng_error *error)
{
    TRY(ids_reserve_releases(&self->ids, count, error));
    TRY(parcel_remove(self, cursor, count, error));
    for (uint32_t i = 0, slot = 0; i < count; i++) {
        ids_next_slots(&self->ids, &cursor, &slot, 1);
        ledgers_despawning(&self->columns, slot);
        ids_release(&self->ids, slot);
    }
    return THRONG_OK;
}

throng_status store_write(store *self, const throng_id *ids, uint32_t count, const bindings *inputs,
                          throng_error *error)
{
    TRY(store_make_room_for(self, inputs, error));
    id_cursor cursor = ids_cursor(ids);
    Rows rows = store_bound_rows(self, inputs);
    for (uint32_t done = 0; done < count; done += rows.count) {
        TRY(parcel_open(self, &rows, count - done, error));
        ids_next_slots(&self->ids, &cursor, parcel_slots(self), rows.count);
        pack(self, &rows, inputs, done);
        tell_ledgers(self, rows.count, inputs, done, false);
        parcel_write(self, &rows);
    }
    return device_check(self->device, error);
}

throng_status store_read(store *self, const throng_id *ids, uint32_t count, const bindings *outputs,
                         throng_error *error)
{
    return store_read_listed(self, ids_cursor(ids), count, outputs, error);
}

throng_status store_read_listed(store *self, id_cursor cursor, uint32_t count, const bindings *outputs,
                                throng_error *error)
{
    Rows rows = store_bound_rows(self, outputs);
    for (uint32_t done = 0; done < count; done += rows.count) {
        TRY(parcel_open(self, &rows, count - done, error));
        ids_next_slots(&self->ids, &cursor, parcel_slots(self), rows.count);
        TRY(parcel_read(self, &rows, error));
        unpack(self, &rows, outputs, done);
    }
    return THRONG_OK;
}

/* The store's sections of a snapshot, as docs/snapshots.md lays them out. */
#include "store/saving.h"

#include <inttypes.h>
#include <math.h>

#include "base/origin.h"
#include "store/parcel.h"

#define FLOAT_EXPONENT 0x7F800000U

enum { WORD = sizeof(uint32_t), SLOTS_AT_ONCE = 1024 };

void store_save_ids(const store *self, byte_writer *out)
{
    const id_table *ids = &self->ids;
    bytes_put_u32(out, ids->slots);
    for (uint32_t first = 0; first < ids->slots; first += SLOTS_AT_ONCE) {
        const uint32_t count = ids->slots - first < SLOTS_AT_ONCE ? ids->slots - first : SLOTS_AT_ONCE;
        const uint32_t *records = ids->records + first;
        uint32_t words[SLOTS_AT_ONCE];
        for (size_t i = 0; i < count; i++)
            words[i] = records[i] >> GENERATION_SHIFT | (records[i] & RECORD_ALIVE ? SAVED_ALIVE : 0);
        bytes_put_words(out, words, count);
    }
    bytes_put_u32(out, ids->spare_count);
    bytes_put_words(out, ids->spare, ids->spare_count);
}

static bool is_free(uint32_t record)
{
    return !(record & (RECORD_ALIVE | RECORD_MARK)) && record >> GENERATION_SHIFT != LAST_GENERATION;
}

throng_status store_check_saved_record(uint32_t slot, uint32_t record, throng_error *error)
{
    const uint32_t generation = record & ~SAVED_ALIVE;
    if (generation == 0 || generation > LAST_GENERATION)
        return fail(error, THRONG_BAD_INPUT, "slot %u has generation %u, which is not from 1 to %u", slot,
                    generation, LAST_GENERATION);
    return THRONG_OK;
}

throng_status store_check_spare_count(uint32_t free_slots, uint32_t listed, throng_error *error)
{
    if (free_slots != listed)
        return fail(error, THRONG_BAD_INPUT, "%u slots are free, but %u are listed", free_slots, listed);
    return THRONG_OK;
}

/* Turns the saved words into records. The stack must then list each free slot once. */
static throng_status restore_records(id_table *ids, throng_error *error)
{
    uint32_t free_slots = 0;
    for (uint32_t slot = 0; slot < ids->slots; slot++) {
        const uint32_t generation = ids->records[slot] & ~SAVED_ALIVE;
        const bool alive = ids->records[slot] & SAVED_ALIVE;
        TRY(store_check_saved_record(slot, ids->records[slot], error));
        ids->records[slot] = generation << GENERATION_SHIFT | (alive ? RECORD_ALIVE : 0);
        ids->living += alive;
        ids->has_reused |= generation > 1;
        free_slots += is_free(ids->records[slot]);
    }
    TRY(store_check_spare_count(free_slots, ids->spare_count, error));
    for (uint32_t i = 0; i < ids->spare_count; i++) {
        const uint32_t slot = ids->spare[i];
        if (slot >= ids->slots || !is_free(ids->records[slot]))
            return fail(error, THRONG_BAD_INPUT, "slot %u is listed twice, or is not free", slot);
        ids->records[slot] |= RECORD_MARK;
    }
    for (uint32_t i = 0; i < ids->spare_count; i++)
        ids->records[ids->spare[i]] &= ~(uint32_t)RECORD_MARK;
    return THRONG_OK;
}

throng_status store_load_ids(store *self, byte_reader *in, throng_error *error)
{
    const uint32_t slots = bytes_get_u32(in);
    byte_reader records = bytes_take(in, slots, WORD);
    const uint32_t spare_count = bytes_get_u32(in);
    byte_reader spare = bytes_take(in, spare_count, WORD);
    TRY(bytes_check(in, error));
    id_table *ids = &self->ids;
    TRY(store_reserve(self, slots, false, error));
    TRY(ids_reserve_releases(ids, spare_count, error));
    ids->slots = slots;
    ids->spare_count = spare_count;
    bytes_get_words(&records, ids->records, slots);
    bytes_get_words(&spare, ids->spare, spare_count);
    return restore_records(ids, error);
}

static void save_tags(const id_table *ids, byte_writer *out)
{
    bool tagged = false;
    for (uint32_t slot = 0; ids->tags && !tagged && slot < ids->slots; slot++)
        tagged = (ids->records[slot] & RECORD_ALIVE) && ids->tags[slot] != 0;
    bytes_put_u32(out, tagged);
    for (uint32_t slot = 0; tagged && slot < ids->slots; slot++)
        if (ids->records[slot] & RECORD_ALIVE)
            bytes_put_u64(out, ids->tags[slot]);
}

void store_save_place(const store *self, byte_writer *out)
{
    bytes_put_reals(out, self->origin, 3);
    bytes_put_u32(out, self->displaced);
}

void store_save_heading(const store *self, uint32_t number, byte_writer *out)
{
    bytes_put_name(out, self->columns.rows[number].name);
    bytes_put_u32(out, self->columns.rows[number].type);
}

/* Takes one column, or several that fit in one parcel. */
static throng_status save_columns(store *self, Rows rows, byte_writer *out, throng_error *error)
{
    const uint32_t living = self->ids.living;
    id_cursor cursor = ids_cursor(NULL);
    uint32_t done = 0;
    do {
        TRY(parcel_open(self, &rows, living - done, error));
        if (bytes_wanted(out) && rows.count > 0) {
            ids_next_slots(&self->ids, &cursor, parcel_slots(self), rows.count);
            TRY(parcel_read(self, &rows, error));
        }
        for (uint32_t listed = 0; listed < rows.columns; listed++) {
            if (done == 0)
                store_save_heading(self, rows.column[listed], out);
            bytes_put_words(out, parcel_values(self, &rows, listed), rows.count);
        }
        done += rows.count;
    } while (done < living);
    return THRONG_OK;
}

throng_status store_save_agents(store *self, byte_writer *out, throng_error *error)
{
    store_save_place(self, out);
    save_tags(&self->ids, out);
    Rows saved = parcel_whole_rows(self);
    bytes_put_u32(out, saved.columns);
    TRY(parcel_open(self, &saved, self->ids.living, error));
    if (saved.count == self->ids.living)
        return save_columns(self, saved, out, error);
    for (uint32_t listed = 0; listed < saved.columns; listed++)
        TRY(save_columns(self, (Rows){.columns = 1, .column = {saved.column[listed]}}, out, error));
    return THRONG_OK;
}

throng_status store_load_place(store *self, byte_reader *in, throng_error *error)
{
    bytes_get_reals(in, self->origin, 3);
    for (uint32_t axis = 0; axis < 3; axis++) {
        const double origin = self->origin[axis];
        if (origin != origin_near(origin) || fabs(origin) > origin_near(self->columns.rows[axis].most))
            return fail(error, THRONG_BAD_INPUT, "no world has its origin at %g", origin);
    }
    self->displaced = bytes_get_flag(in);
    return THRONG_OK;
}

static throng_status load_tags(id_table *ids, byte_reader *in, throng_error *error)
{
    if (!bytes_get_flag(in))
        return THRONG_OK;
    TRY(ids_reserve_tags(ids, error));
    for (uint32_t slot = 0; slot < ids->slots; slot++)
        if (ids->records[slot] & RECORD_ALIVE)
            ids->tags[slot] = bytes_get_u64(in);
    return THRONG_OK;
}

throng_status store_find_saved_values(const store *self, uint32_t agents, byte_reader *in,
                                      byte_reader *values, throng_error *error)
{
    const column_table *table = &self->columns;
    for (uint32_t left = bytes_get_u32(in); left > 0; left--) {
        char name[sizeof table->rows->name];
        bytes_get_name(in, name, sizeof name);
        const uint32_t type = bytes_get_u32(in);
        const byte_reader words = bytes_take(in, agents, WORD);
        TRY(bytes_check(in, error));
        const uint32_t number = columns_find(table, name);
        if (number >= columns_kept(table) || number == COLUMN_SLOT)
            return fail(error, THRONG_BAD_INPUT, "its scene has no column '%s'", name);
        if (values[number].next)
            return fail(error, THRONG_BAD_INPUT, "column '%s' comes twice", name);
        if (type != table->rows[number].type)
            return fail(error, THRONG_BAD_INPUT, "column '%s' has the wrong type", name);
        values[number] = words;
    }
    TRY(bytes_check(in, error));
    for (uint32_t number = 0; number < FIXED_COLUMNS; number++)
        if (!values[number].next && number != COLUMN_SLOT)
            return fail(error, THRONG_BAD_INPUT, "column '%s' is missing", table->rows[number].name);
    return THRONG_OK;
}

/* A rule can take a real past what a caller may write, so reals need only be finite. Whole numbers may be
 * indices, and keep to their column's limit if it has one. */
static uint32_t first_bad_word(const column *row, const uint32_t *words, uint32_t count)
{
    const bool real = row->type == THRONG_F32;
    const bool limited = (row->most > 0 || row->flags & COLUMN_WRITABLE) && row->most < UINT32_MAX;
    const uint32_t mask = real ? FLOAT_EXPONENT : UINT32_MAX;
    const uint32_t most = real ? FLOAT_EXPONENT - 1 : limited ? (uint32_t)row->most : UINT32_MAX;
    /* No early way out, so that the loop is vectorised. */
    uint32_t faults = 0;
    for (uint32_t i = 0; i < count; i++)
        faults += (words[i] & mask) > most;
    if (faults == 0)
        return count;
    uint32_t first = 0;
    while ((words[first] & mask) <= most)
        first++;
    return first;
}

uint32_t store_read_saved_words(const column *row, byte_reader *values, uint32_t count, uint32_t *words)
{
    if (values->next) {
        bytes_get_words(values, words, count);
        return first_bad_word(row, words, count);
    }
    const uint32_t initial = column_initial_word(row);
    for (uint32_t i = 0; i < count; i++)
        words[i] = initial;
    return count;
}

throng_status store_refuse_saved_word(const column *row, throng_id id, throng_error *error)
{
    return fail(error, THRONG_BAD_INPUT, "the value of %s for agent %" PRIu64 " is %s", row->name, id,
                row->type == THRONG_F32 ? "not finite" : "out of range");
}

static throng_status fill_parcel(store *self, const Rows *rows, byte_reader *values, throng_error *error)
{
    const uint32_t *slots = parcel_slots(self);
    for (uint32_t listed = 0; listed < rows->columns; listed++) {
        const uint32_t number = rows->column[listed];
        uint32_t *words = parcel_values(self, rows, listed);
        const uint32_t bad =
            store_read_saved_words(&self->columns.rows[number], &values[number], rows->count, words);
        if (bad < rows->count)
            return store_refuse_saved_word(&self->columns.rows[number], ids_of_slot(&self->ids, slots[bad]),
                                           error);
        for (uint32_t row = 0; number == COLUMN_KIND && row < rows->count; row++) {
            self->ids.records[slots[row]] |= words[row];
            self->ids.population[words[row]]++;
        }
    }
    return THRONG_OK;
}

throng_status store_load_agents(store *self, byte_reader *in, throng_error *error)
{
    TRY(store_load_place(self, in, error));
    TRY(load_tags(&self->ids, in, error));
    byte_reader values[MOST_COLUMNS] = {0};
    TRY(store_find_saved_values(self, self->ids.living, in, values, error));

    /* A parcel is appended after the agents that count as living. */
    const uint32_t living = self->ids.living;
    self->ids.living = 0;
    Rows rows = parcel_whole_rows(self);
    id_cursor cursor = ids_cursor(NULL);
    while (self->ids.living < living) {
        TRY(parcel_open(self, &rows, living - self->ids.living, error));
        ids_next_slots(&self->ids, &cursor, parcel_slots(self), rows.count);
        TRY(fill_parcel(self, &rows, values, error));
        self->ids.living += rows.count;
        parcel_append(self, &rows);
    }
    return THRONG_OK;
}

/* Keeps the modules' ledgers in step with the ids. */
#include "store/ledger.h"

#include <stdlib.h>
#include <string.h>
#define XXH_INLINE_ALL /* as in hash.c */
#include <xxhash.h>

#include "base/memory.h"
#include "base/system.h"

uint32_t ledger_word(const column *shown, uint32_t slot)
{
    uint32_t word = 0;
    memcpy(&word, (const char *)ledger_row(shown->ledger, slot) + shown->offset, sizeof word);
    return word;
}

void ledger_set_word(const column *shown, uint32_t slot, uint32_t word)
{
    const ledger *book = shown->ledger;
    memcpy((char *)ledger_row(book, slot) + shown->offset, &word, sizeof word);
    if (book->hooks->written)
        book->hooks->written(book->module, slot, shown);
}

/* Rows keep their open size until the arrangement is certain, so there must be room for either. */
static throng_status reserve(ledger *self, uint32_t capacity, throng_error *error)
{
    if (capacity > self->room || self->row_size != self->open_size) {
        const size_t size = self->row_size > self->open_size ? self->row_size : self->open_size;
        const uint32_t room = capacity > self->room ? capacity : self->room;
        TRY(resize_array(&self->rows, room, size, error));
        self->room = room;
        system_prefer_large_pages(self->rows, room * size); /* rows are visited far apart */
    }
    return self->hooks->reserve ? self->hooks->reserve(self->module, capacity, error) : THRONG_OK;
}

throng_status ledgers_reserve(const column_table *table, uint32_t capacity, throng_error *error)
{
    for (uint32_t i = 0; i < table->ledger_count; i++)
        TRY(reserve(table->ledgers[i], capacity, error));
    return THRONG_OK;
}

void ledger_close(ledger *self)
{
    free(self->rows);
    self->rows = NULL;
    self->open_size = self->room = 0;
}

static void start_row(const ledger *self, uint32_t slot)
{
    memset(ledger_row(self, slot), 0, self->open_size);
    if (self->hooks->spawned)
        self->hooks->spawned(self->module, slot);
}

static void start_afresh(const ledger *self, const id_table *ids)
{
    memset(self->rows, 0, ids->slots * self->open_size);
    if (self->hooks->clear)
        self->hooks->clear(self->module);
    FOR_EACH_LIVING(slot, ids)
        start_row(self, slot);
}

static ledger *find(const column_table *table, const char *name)
{
    for (uint32_t i = 0; i < table->ledger_count; i++)
        if (strcmp(table->ledgers[i]->name, name) == 0)
            return table->ledgers[i];
    return NULL;
}

void ledgers_arrange(const column_table *before, const column_table *table, const id_table *ids)
{
    for (uint32_t i = 0; i < before->ledger_count; i++)
        if (!find(table, before->ledgers[i]->name))
            ledger_close(before->ledgers[i]);
    for (uint32_t i = 0; i < table->ledger_count; i++) {
        ledger *book = table->ledgers[i];
        if (book->open_size == book->row_size)
            continue;
        book->open_size = book->row_size;
        start_afresh(book, ids);
    }
}

void ledgers_spawned(const column_table *table, uint32_t slot)
{
    for (uint32_t i = 0; i < table->ledger_count; i++)
        start_row(table->ledgers[i], slot);
}

void ledgers_kind_written(const column_table *table, uint32_t slot)
{
    for (uint32_t i = 0; i < table->ledger_count; i++)
        if (table->ledgers[i]->hooks->written)
            table->ledgers[i]->hooks->written(table->ledgers[i]->module, slot, &table->rows[COLUMN_KIND]);
}

/* Later modules first, since they may read earlier ones' rows. */
void ledgers_despawning(const column_table *table, uint32_t slot)
{
    for (uint32_t i = table->ledger_count; i-- > 0;)
        if (table->ledgers[i]->hooks->despawning)
            table->ledgers[i]->hooks->despawning(table->ledgers[i]->module, slot);
}

uint64_t ledgers_bytes(const column_table *table)
{
    uint64_t bytes = 0;
    for (uint32_t i = 0; i < table->ledger_count; i++) {
        const ledger *book = table->ledgers[i];
        bytes += book->room * book->open_size + (book->hooks->bytes ? book->hooks->bytes(book->module) : 0);
    }
    return bytes;
}

uint64_t ledgers_hash(const column_table *table, const id_table *ids)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < table->ledger_count; i++) {
        const ledger *book = table->ledgers[i];
        const uint64_t seed = XXH3_64bits(book->name, strlen(book->name));
        FOR_EACH_LIVING(slot, ids)
            sum +=
                XXH3_64bits_withSeed(ledger_row(book, slot), book->open_size, seed + ids_of_slot(ids, slot));
        if (book->hooks->hash)
            sum += book->hooks->hash(book->module);
    }
    return sum;
}

/* Moves `first` to the next living slot, and gives how many there are in a row from it. */
static uint32_t next_living_run(const id_table *ids, uint32_t *first)
{
    if (ids->living == ids->slots)
        return ids->slots - *first;
    while (*first < ids->slots && !(ids->records[*first] & RECORD_ALIVE))
        ++*first;
    uint32_t end = *first;
    while (end < ids->slots && ids->records[end] & RECORD_ALIVE)
        end++;
    return end - *first;
}

void ledgers_save(const column_table *table, const id_table *ids, byte_writer *out)
{
    for (uint32_t i = 0; i < table->ledger_count; i++) {
        const ledger *book = table->ledgers[i];
        const uint32_t words = (uint32_t)(book->open_size / sizeof words);
        bytes_put_name(out, book->name);
        bytes_put_u32(out, words);
        for (uint32_t slot = 0, count = 0; (count = next_living_run(ids, &slot)) > 0; slot += count)
            bytes_put_words(out, ledger_row(book, slot), (size_t)count * words);
        if (book->hooks->save)
            book->hooks->save(book->module, out);
    }
}

static throng_status load_rows(const ledger *self, const id_table *ids, byte_reader *in, throng_error *error)
{
    const uint32_t words = bytes_get_u32(in);
    if (words > self->open_size / sizeof words)
        return fail(error, THRONG_BAD_INPUT, "the rows of '%s' are longer than this release's", self->name);
    memset(self->rows, 0, ids->slots * self->open_size);
    FOR_EACH_LIVING(slot, ids)
        bytes_get_words(in, ledger_row(self, slot), words);
    return bytes_check(in, error);
}

throng_status ledgers_load(const column_table *table, const id_table *ids, byte_reader *in,
                           throng_error *error)
{
    /* In the table's order. One that the snapshot lacks starts afresh. */
    for (uint32_t i = 0; i < table->ledger_count; i++) {
        const ledger *book = table->ledgers[i];
        byte_reader ahead = *in;
        char name[32] = "";
        bytes_get_name(&ahead, name, sizeof name);
        if (strcmp(name, book->name) != 0) {
            start_afresh(book, ids);
            continue;
        }
        *in = ahead;
        TRY(load_rows(book, ids, in, error));
        if (book->hooks->load)
            TRY(book->hooks->load(book->module, in, error));
        if (book->hooks->loaded)
            TRY(book->hooks->loaded(book->module, error));
    }
    return THRONG_OK;
}

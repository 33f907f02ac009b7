/* Ledgers: what a module on the host knows of each agent, as an array of structs by slot.
 *
 * A module lists its ledger in the column table when it is configured, if the scene has a use for it. The
 * store then allocates, grows, hashes and saves the rows, and tells the module of births and deaths. A
 * column whose `ledger` is set shows one word of each row to callers. */
#ifndef STORE_LEDGER_H
#define STORE_LEDGER_H

#include "base/bytes.h"
#include "store/columns.h"
#include "store/ids.h"

/* Any of these may be NULL. */
typedef struct ledger_hooks {
    /* Grows the module's other arrays, so that the hooks below cannot fail. It may be called again. */
    throng_status (*reserve)(void *module, uint32_t capacity, throng_error *error);
    /* The row is zeroed, and the agent has its kind. Also called for each agent when the ledger is opened. */
    void (*spawned)(void *module, uint32_t slot);
    /* The caller has written the kind, or one of this ledger's columns. A spawn's inputs count. */
    void (*written)(void *module, uint32_t slot, const column *changed);
    /* The agent's id is still valid. */
    void (*despawning)(void *module, uint32_t slot);
    /* Rows have come from a snapshot, with no call of `spawned`. Refuses any that the module could not have
     * written, and rebuilds what it derives from them. */
    throng_status (*loaded)(void *module, throng_error *error);

    /* For state that belongs with the rows but to no one agent, such as their groups. It is cleared before
     * the rows start afresh, and loaded after them and before `loaded`. */
    void (*clear)(void *module);
    uint64_t (*hash)(const void *module);
    void (*save)(const void *module, byte_writer *out);
    throng_status (*load)(void *module, byte_reader *in, throng_error *error);

    /* For the counters: what the module holds on the host beside its rows. */
    uint64_t (*bytes)(const void *module);
} ledger_hooks;

/* A row is hashed and saved as 32-bit words. So it has no padding and no pointer, what it does not use is
 * zero, and new members go at its end, where a row from an older snapshot has zeros. */
struct ledger {
    const char *name;
    size_t row_size; /* a change, with a knob, zeroes the rows and starts every agent afresh */
    const ledger_hooks *hooks;
    void *module;
    void *rows;       /* NULL while the ledger is closed; it moves when the capacity grows */
    size_t open_size; /* the row size that it was opened with */
    uint32_t room;
};

static inline void *ledger_row(const ledger *self, uint32_t slot)
{
    return (char *)self->rows + slot * self->open_size;
}

/* The module calls this when it is destroyed. */
void ledger_close(ledger *self);

uint32_t ledger_word(const column *shown, uint32_t slot);
void ledger_set_word(const column *shown, uint32_t slot, uint32_t word);

/* The rest are the store's. Each applies to all the ledgers of a table. */
throng_status ledgers_reserve(const column_table *table, uint32_t capacity, throng_error *error);

/* Closes the ledgers that `table` has dropped, and opens its new ones, which are already reserved. */
void ledgers_arrange(const column_table *before, const column_table *table, const id_table *ids);

void ledgers_spawned(const column_table *table, uint32_t slot);
void ledgers_kind_written(const column_table *table, uint32_t slot);
void ledgers_despawning(const column_table *table, uint32_t slot);

uint64_t ledgers_bytes(const column_table *table);
uint64_t ledgers_hash(const column_table *table, const id_table *ids);
void ledgers_save(const column_table *table, const id_table *ids, byte_writer *out);
throng_status ledgers_load(const column_table *table, const id_table *ids, byte_reader *in,
                           throng_error *error);

#endif

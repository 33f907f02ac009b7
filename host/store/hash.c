/* A sum of hashes is the same in any order of storage, and over any split of the agents. */
#include "store/hash.h"

#include <stdatomic.h>
#include <string.h>
#define XXH_INLINE_ALL /* a call for each agent would cost as much as its hash */
#include <xxhash.h>

#include "base/memory.h"
#include "store/ledger.h"
#include "store/parcel.h"

typedef struct hashing {
    const store *store;
    Rows rows;
    const uint32_t *slots;
    const uint32_t *values[MOST_COLUMNS]; /* of each listed column, in the order of `slots` */
    _Atomic uint64_t sum;
} hashing;

Rows hashed_columns(const column_table *table)
{
    Rows rows = {0};
    for (uint32_t number = 0; number < table->count; number++)
        if (table->rows[number].flags & COLUMN_STATE)
            rows.column[rows.columns++] = number;
    return rows;
}

uint64_t hash_agent(const hashed_agent *agent, uint32_t words)
{
    return XXH3_64bits(agent, offsetof(hashed_agent, words) + words * sizeof(uint32_t));
}

/* Records are laid out a block ahead of their hashing, which reads in wider pieces than they are written
 * in, and would otherwise wait for each to reach the cache. */
enum { BLOCK = 32, AHEAD = 4 * BLOCK, WORDS_IN_LINE = 16 };

/* Looking up ids at random throws the processor's own prefetching of the columns. */
static ALWAYS_INLINE void fetch_block(const hashing *job, uint32_t first)
{
    for (uint32_t row = first; row < first + BLOCK; row += WORDS_IN_LINE) {
        PREFETCH(job->slots + row);
        for (uint32_t listed = 0; listed < job->rows.columns; listed++)
            PREFETCH(job->values[listed] + row);
    }
}

static void hash_rows(void *context, uint32_t first, uint32_t end)
{
    hashing *job = context;
    const store *self = job->store;
    const Rows *rows = &job->rows;
    const uint32_t *slots = job->slots;
    hashed_agent block[BLOCK];
    uint64_t sum = 0;
    for (; first < end; first += BLOCK) {
        const uint32_t count = end - first < BLOCK ? end - first : BLOCK;
        if (end - first >= AHEAD + BLOCK)
            fetch_block(job, first + AHEAD);
        for (uint32_t i = 0; i < count; i++) {
            block[i].id = ids_of_scattered_slot(&self->ids, slots[first + i]);
            block[i].tag = ids_tag(&self->ids, slots[first + i]);
            memcpy(block[i].origin, self->origin, sizeof self->origin);
        }
        for (uint32_t listed = 0; listed < rows->columns; listed++) {
            const uint32_t *words = job->values[listed] + first;
            for (uint32_t i = 0; i < count; i++)
                block[i].words[listed] = words[i];
        }
        /* The next block's records are asked for one at a time, so that hashing hides their misses. */
        const uint32_t ahead = self->ids.has_reused && end - first >= 2 * BLOCK ? BLOCK : 0;
        for (uint32_t i = 0; i < count; i++) {
            if (ahead)
                PREFETCH(&self->ids.records[slots[first + ahead + i]]);
            sum += hash_agent(&block[i], rows->columns);
        }
    }
    job->sum += sum;
}

static throng_status hash_in_place(store *self, hashing *job, throng_error *error)
{
    window state = {.backing = self->memory.state};
    const uint32_t *words = window_open(self->device, &state, state.backing.bytes);
    const throng_status status = device_wait(self->device, error);
    if (status == THRONG_OK) {
        job->slots = words + (size_t)COLUMN_SLOT * self->memory.stride;
        for (uint32_t listed = 0; listed < job->rows.columns; listed++)
            job->values[listed] = words + (size_t)job->rows.column[listed] * self->memory.stride;
        jobs_run(&self->jobs, hash_rows, job, self->ids.living);
    }
    window_shut(self->device, &state);
    return status;
}

static throng_status hash_parcels(store *self, hashing *job, throng_error *error)
{
    for (uint32_t done = 0; done < self->ids.living; done += job->rows.count) {
        TRY(parcel_open(self, &job->rows, self->ids.living - done, error));
        TRY(parcel_read_stored(self, &job->rows, done, error));
        job->slots = parcel_slots(self);
        for (uint32_t listed = 0; listed < job->rows.columns; listed++)
            job->values[listed] = parcel_values(self, &job->rows, listed);
        jobs_run(&self->jobs, hash_rows, job, job->rows.count);
    }
    return THRONG_OK;
}

throng_status store_hash(store *self, uint64_t *hash, throng_error *error)
{
    hashing job = {.store = self, .rows = hashed_columns(&self->columns)};
    TRY(device_shares_memory(self->device) ? hash_in_place(self, &job, error)
                                           : hash_parcels(self, &job, error));
    *hash = job.sum + ledgers_hash(&self->columns, &self->ids);
    return THRONG_OK;
}

/* A sum of hashes is the same in any order of storage, and over any split of the agents. */
#include "store/hash.h"

#include <stdatomic.h>
#include <string.h>
#include <xxhash.h>

#include "store/ledger.h"
#include "store/parcel.h"

typedef struct hashing {
    const store *store;
    Rows rows;
    _Atomic uint64_t sum;
} hashing;

typedef struct record {
    uint64_t id;
    uint64_t tag;
    double origin[3];
    uint32_t words[MOST_COLUMNS];
} record;

/* Records are laid out a block ahead of their hashing, which reads in wider pieces than they are written
 * in, and would otherwise wait for each to reach the cache. */
enum { BLOCK = 32 };

static void hash_rows(void *context, uint32_t first, uint32_t end)
{
    hashing *job = context;
    const store *self = job->store;
    const Rows *rows = &job->rows;
    const uint32_t *slots = parcel_slots(self);
    record block[BLOCK];
    uint64_t sum = 0;
    for (; first < end; first += BLOCK) {
        const uint32_t count = end - first < BLOCK ? end - first : BLOCK;
        for (uint32_t i = 0; i < count; i++) {
            block[i].id = ids_of_slot(&self->ids, slots[first + i]);
            block[i].tag = ids_tag(&self->ids, slots[first + i]);
            memcpy(block[i].origin, self->origin, sizeof self->origin);
        }
        for (uint32_t listed = 0; listed < rows->columns; listed++) {
            const uint32_t *words = parcel_values(self, rows, listed) + first;
            for (uint32_t i = 0; i < count; i++)
                block[i].words[listed] = words[i];
        }
        for (uint32_t i = 0; i < count; i++)
            sum += XXH3_64bits(&block[i], offsetof(record, words) + rows->columns * sizeof(uint32_t));
    }
    job->sum += sum;
}

throng_status store_hash(store *self, uint64_t *hash, throng_error *error)
{
    hashing job = {.store = self};
    for (uint32_t number = 0; number < self->columns.count; number++)
        if (self->columns.rows[number].flags & COLUMN_STATE)
            job.rows.column[job.rows.columns++] = number;
    id_cursor cursor = ids_cursor(NULL);
    for (uint32_t done = 0; done < self->ids.living; done += job.rows.count) {
        TRY(parcel_open(self, &job.rows, self->ids.living - done, error));
        ids_next_slots(&self->ids, &cursor, parcel_slots(self), job.rows.count);
        TRY(parcel_read(self, &job.rows, error));
        jobs_run(&self->jobs, hash_rows, &job, job.rows.count);
    }
    *hash = job.sum + ledgers_hash(&self->columns, &self->ids);
    return THRONG_OK;
}

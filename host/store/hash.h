/* The state hash. */
#ifndef STORE_HASH_H
#define STORE_HASH_H

#include "store/store.h"

/* The sum over agents of a hash of the id, the tag, the origin, every state column and every ledger's
 * row. */
throng_status store_hash(store *self, uint64_t *hash, throng_error *error);

/* What the hash takes of one agent. Its words are those of hashed_columns. */
typedef struct hashed_agent {
    uint64_t id;
    uint64_t tag;
    double origin[3];
    uint32_t words[MOST_COLUMNS];
} hashed_agent;

Rows hashed_columns(const column_table *table);
uint64_t hash_agent(const hashed_agent *agent, uint32_t words);

#endif

/* The state hash. */
#ifndef STORE_HASH_H
#define STORE_HASH_H

#include "store/store.h"

/* The sum over agents of a hash of the id, the tag, the origin every state column and every ledger's row. */
throng_status store_hash(store *self, uint64_t *hash, throng_error *error);

#endif

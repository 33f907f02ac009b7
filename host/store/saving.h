/* The store's two sections of a snapshot. They go by slot, so the order of storage does not show. */
#ifndef STORE_SAVING_H
#define STORE_SAVING_H

#include "base/bytes.h"
#include "store/store.h"

/* Every slot's generation, and the stack of free ones. Loading takes a store that has never held an agent. */
void store_save_ids(const store *self, byte_writer *out);
throng_status store_load_ids(store *self, byte_reader *in, throng_error *error);

/* The origin, the tags and every column that is not passing. Loading comes after the ids, and matches columns
 * by name: one that is not in the snapshot takes its initial value, unless it is a fixed one. */
throng_status store_save_agents(store *self, byte_writer *out, throng_error *error);
throng_status store_load_agents(store *self, byte_reader *in, throng_error *error);

#endif

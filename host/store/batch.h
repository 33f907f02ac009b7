/* Spawning, despawning, writing and reading in bulk, as include/throng/agents.h describes them. The
 * bindings, and the ids to write and read, are already checked. */
#ifndef STORE_BATCH_H
#define STORE_BATCH_H

#include "store/binding.h"
#include "store/store.h"

/* What the device's values in a column are measured from. */
double store_origin_of(const store *self, uint32_t number);

/* Lists the device's columns that are bound. */
Rows store_bound_rows(const store *self, const bindings *bound);

/* A column's words for `count` of the caller's agents from `first` on, or its initial value if it is not
 * bound. */
void store_input_words(const store *self, const bindings *inputs, uint32_t number, uint32_t first,
                       uint32_t count, uint32_t *words);

/* The store must have room for them. */
throng_status store_spawn(store *self, uint32_t count, const bindings *inputs, throng_id *ids,
                          throng_error *error);
throng_status store_despawn(store *self, const throng_id *ids, uint32_t count, throng_error *error);

/* For agents that are known to be living, and listed once. */
throng_status store_despawn_listed(store *self, id_cursor cursor, uint32_t count, throng_error *error);

throng_status store_write(store *self, const throng_id *ids, uint32_t count, const bindings *inputs,
                          throng_error *error);
throng_status store_read(store *self, const throng_id *ids, uint32_t count, const bindings *outputs,
                         throng_error *error);
throng_status store_read_listed(store *self, id_cursor cursor, uint32_t count, const bindings *outputs,
                                throng_error *error);

/* Takes the memory that a spawn or a write of these inputs would, so that only the device can then fail it.
 */
throng_status store_make_room_for(store *self, const bindings *inputs, throng_error *error);

#endif

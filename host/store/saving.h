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

/* The rest are pieces of those, for a team, which keeps its ids in another way. */

/* In a slot's saved word, above its generation. */
#define SAVED_ALIVE 0x80000000U

throng_status store_check_saved_record(uint32_t slot, uint32_t record, throng_error *error);
throng_status store_check_spare_count(uint32_t free_slots, uint32_t listed, throng_error *error);

/* The origin, and whether positions have been written. */
void store_save_place(const store *self, byte_writer *out);
throng_status store_load_place(store *self, byte_reader *in, throng_error *error);

void store_save_heading(const store *self, uint32_t number, byte_writer *out);

/* Fills `values` by column number. One that the snapshot lacks stays zeroed, and reads as its initial value.
 */
throng_status store_find_saved_values(const store *self, uint32_t agents, byte_reader *in,
                                      byte_reader *values, throng_error *error);

/* Returns the index of the first word that the column cannot hold, or `count`. */
uint32_t store_read_saved_words(const column *row, byte_reader *values, uint32_t count, uint32_t *words);
throng_status store_refuse_saved_word(const column *row, throng_id id, throng_error *error);

#endif

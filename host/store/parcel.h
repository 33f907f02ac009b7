/* Carries rows of agents between the host and the device, a parcel at a time, so that a batch of any size
 * needs little memory. A parcel is a list of slots, and then a list of words for each of its columns. */
#ifndef STORE_PARCEL_H
#define STORE_PARCEL_H

#include "store/store.h"

/* The usual loop:
 *
 *     Rows rows = {.columns = 1, .column = {COLUMN_X}};
 *     for (uint32_t done = 0; done < count; done += rows.count) {
 *         TRY(parcel_open(self, &rows, count - done, error));
 *         ... fill parcel_slots(self), then read or write ...
 *     }
 *
 * Opening sets `rows->count` to as many of `wanted` as fit. */
throng_status parcel_open(store *self, Rows *rows, uint32_t wanted, throng_error *error);

uint32_t *parcel_slots(const store *self);
uint32_t *parcel_values(const store *self, const Rows *rows, uint32_t listed);

throng_status parcel_read(store *self, const Rows *rows, throng_error *error);

/* Reads the rows from place `first` on, and their slots, in the order of storage. That gathers nothing. */
throng_status parcel_read_stored(store *self, const Rows *rows, uint32_t first, throng_error *error);

void parcel_write(store *self, const Rows *rows);

/* Lists every kept column but the slot's. */
Rows parcel_whole_rows(const store *self);

/* Stores agents whose slots were just taken, from whole rows. */
void parcel_append(store *self, const Rows *rows);

/* Closes the gaps that these agents leave in the columns, before their ids are released. */
throng_status parcel_remove(store *self, id_cursor cursor, uint32_t count, throng_error *error);

#endif

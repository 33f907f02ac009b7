/* Moves agents' values between their columns and the caller's order. */
#include "bounds.h"
#include "groups.h"

/* `places` says where each slot is stored, and `parcel` holds `rows.count` slots and then as many words
 * for each of the listed columns. */
#define ROWS_PARAMETERS Rows rows, global uint *state, global uint *places, global uint *parcel

kernel void rows_locate(ROWS_PARAMETERS)
{
    (void)parcel;
    FOR_MY_AGENTS(place, rows.count)
        places[state[(size_t)COLUMN_SLOT * rows.stride + place]] = place;
}

INLINE global uint *stored_value(const Rows *rows, global uint *state, uint listed, uint place)
{
    return state + (size_t)rows->column[listed] * rows->stride + place;
}

kernel void rows_read(ROWS_PARAMETERS)
{
    for (uint listed = 0; listed < rows.columns; listed++)
        FOR_MY_AGENTS(row, rows.count)
            parcel[(listed + 1) * rows.count + row] =
                *stored_value(&rows, state, listed, places[parcel[row]]);
}

kernel void rows_write(ROWS_PARAMETERS)
{
    for (uint listed = 0; listed < rows.columns; listed++)
        FOR_MY_AGENTS(row, rows.count)
            *stored_value(&rows, state, listed, places[parcel[row]]) =
                parcel[(listed + 1) * rows.count + row];
}

kernel void rows_append(ROWS_PARAMETERS)
{
    FOR_MY_AGENTS(row, rows.count) {
        state[(size_t)COLUMN_SLOT * rows.stride + rows.first + row] = parcel[row];
        places[parcel[row]] = rows.first + row;
    }
    for (uint listed = 0; listed < rows.columns; listed++)
        FOR_MY_AGENTS(row, rows.count)
            *stored_value(&rows, state, listed, rows.first + row) = parcel[(listed + 1) * rows.count + row];
}

/* Turns slots into the places that hold them. */
kernel void rows_find(ROWS_PARAMETERS)
{
    (void)state;
    FOR_MY_AGENTS(row, rows.count)
        parcel[rows.count + row] = places[parcel[row]];
}

/* Copies whole agents from the parcel's second list of places to its first. */
kernel void rows_move(ROWS_PARAMETERS)
{
    FOR_MY_AGENTS(row, rows.count) {
        const uint to = parcel[row];
        const uint from = parcel[rows.count + row];
        for (size_t column = 0; column < rows.columns; column++)
            state[column * rows.stride + to] = state[column * rows.stride + from];
        places[state[(size_t)COLUMN_SLOT * rows.stride + to]] = to;
    }
}

/* Writes a record of the listed columns for each slot. A number past the device's columns gives 0. */
kernel void rows_by_slot(Rows rows, global uint *state, global uint *records)
{
    /* A block goes a column at a time, in loops with nothing to decide, while its records stay in the cache.
     */
    const uint block = LANES == 1 ? 1 : 64;
    FOR_MY_AGENTS(number, (rows.count + block - 1) / block) {
        const uint first = number * block, count = LESSER(block, rows.count - first);
        global const uint *slots = state + (size_t)COLUMN_SLOT * rows.stride + first;
        for (uint i = 0; i < count; i++) {
            fetch_ahead(records + (size_t)slots[i] * rows.columns, 0);
            fetch_ahead(records + (size_t)slots[i] * rows.columns, rows.columns - 1);
        }
        for (uint listed = 0; listed < rows.columns; listed++) {
            const bool there = rows.column[listed] < MOST_COLUMNS;
            global const uint *values = there ? stored_value(&rows, state, listed, first) : slots;
            for (uint i = 0; i < count; i++)
                records[(size_t)slots[i] * rows.columns + listed] = there ? values[i] : 0;
        }
    }
}

/* Brings into a wrapped box those that the caller, or a change of the box, left outside. */
kernel void rows_wrap(Rows rows, global uint *state, Space space)
{
    FOR_MY_PACKETS(first, rows.count)
        store_vectors(state + first, rows.stride, wrap(&space, load_vectors(state + first, rows.stride)));
}

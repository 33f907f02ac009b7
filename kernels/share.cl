/* Picks agents out of a rank's share of a swarm, and copies them. Lists come in any order, which the sort
 * hides. */
#include "grid.h"
#include "groups.h"
#include "share_layout.h"

INLINE uints keys_at(const Pick *pick, global const uint *agents, uint place)
{
    const Layers *layers = &pick->zone.layers;
    const size_t column = layers->count > 0 ? COLUMN_X + layers->axis : pick->column;
    global const uint *words = agents + column * pick->stride + place;
    fetch_ahead(words, 512);
    return layers->count > 0 ? layers_at(layers, load_floats(words)) : load_uints(words);
}

kernel void share_pick(Pick pick, global const uint *agents, global uint *lists, global uint *counts)
{
    global uint *list = lists + (size_t)pick.list * pick.list_stride;
    global uint *keys = lists + (size_t)LIST_KEYS * pick.list_stride;
    FOR_MY_PACKETS(first, pick.places.length) {
        const union {
            uints all;
            uint of[LANES];
        } key = {keys_at(&pick, agents, pick.places.first + first)};
        uint bits = lane_bits(first + LANE_NUMBERS < pick.places.length && is_in_zone(&pick.zone, key.all));
        uint entry = bits ? atomic_add(&counts[pick.list], count_bits(bits)) : 0;
        for (; bits && entry < pick.list_stride; bits &= bits - 1, entry++) {
            list[entry] = pick.places.first + first + first_bit(bits);
            if (pick.list == FIRST_LIST)
                keys[entry] = key.of[first_bit(bits)];
        }
    }
}

INLINE size_t start_of_row(const Side *side, global const uint *lists, size_t list_stride, uint row)
{
    return (size_t)(side->list == NO_LIST ? side->first + row : lists[side->list * list_stride + row]) *
           side->row_step;
}

kernel void share_copy(Copy copy, global const uint *from, global uint *to, global const uint *lists,
                       global const uint *counts)
{
    const bool paired = copy.from.list != NO_LIST && copy.to.list != NO_LIST;
    const uint count = paired ? LESSER(counts[FIRST_LIST], counts[SECOND_LIST]) : copy.count;
    for (size_t listed = 0; listed < copy.columns; listed++) {
        global const uint *original = from + (size_t)copy.column[listed] * copy.from.column_step;
        global uint *made = to + listed * copy.to.column_step;
        FOR_MY_AGENTS(row, count)
            made[start_of_row(&copy.to, lists, copy.list_stride, row)] =
                original[start_of_row(&copy.from, lists, copy.list_stride, row)];
    }
}

/* Marks the agents of the first list as gone, and lists in the second the places of those below `rows.first`.
 */
kernel void share_vacate(Rows rows, global uint *agents, global uint *lists, global uint *counts)
{
    FOR_MY_AGENTS(row, rows.count) {
        const uint place = lists[row];
        agents[(size_t)COLUMN_SLOT * rows.stride + place] = NO_SLOT;
        if (place < rows.first)
            lists[(size_t)SECOND_LIST * rows.stride + atomic_inc(&counts[SECOND_LIST])] = place;
    }
}

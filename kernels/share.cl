/* Picks agents out of a rank's share of a swarm, and copies them. Lists come in any order, which the sort
 * hides. */
#include "grid.h"
#include "groups.h"
#include "share_layout.h"

INLINE uints keys_at(const Pick *pick, global const uint *agents, uint place)
{
    const Layers *layers = &pick->layers;
    if (layers->count == 0)
        return load_uints(agents + (size_t)pick->column * pick->stride + place);
    const floats position = load_floats(agents + (size_t)(COLUMN_X + layers->axis) * pick->stride + place);
    const ints layer = cells_along(position, layers->cells_per_metre) - layers->lowest;
    return as_uints(CLAMPED(layer, 0, (int)layers->count - 1));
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
        uint bits = lane_bits(first + LANE_NUMBERS < pick.places.length &&
                              key.all - pick.wanted.first < pick.wanted.length &&
                              key.all - pick.unwanted.first >= pick.unwanted.length);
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
    FOR_MY_AGENTS(row, count) {
        global const uint *original = from + start_of_row(&copy.from, lists, copy.list_stride, row);
        global uint *made = to + start_of_row(&copy.to, lists, copy.list_stride, row);
        for (size_t listed = 0; listed < copy.columns; listed++)
            made[listed * copy.to.column_step] =
                original[(size_t)copy.column[listed] * copy.from.column_step];
    }
}

/* Marks the first list's first `count` agents as gone. */
kernel void share_vacate(uint count, uint stride, global uint *agents, global const uint *lists)
{
    FOR_MY_AGENTS(row, count)
        agents[(size_t)COLUMN_SLOT * stride + lists[row]] = NO_SLOT;
}

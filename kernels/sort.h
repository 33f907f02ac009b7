/* The stages of the sort that every device shares. In all, it measures the extent, finds each agent's bin,
 * counts the bins, writes the slots of each bin side by side, and copies every agent to the place that
 * its slot has among them. Agents stay nearly sorted from step to step, so every pass streams. */
#ifndef KERNELS_SORT_H
#define KERNELS_SORT_H

#include "crowding.h"
#include "shuffles.h"

/* The bin of an agent that this search does not see. */
#define NO_BIN UINT_MAX

INLINE mask seen_lanes(const Context *context, uint first)
{
    const mask present = first + LANE_NUMBERS < context->grid.agents;
    if (context->grid.moves)
        return present;
    return present && has_kind(context->grid.seen_kinds, load_uints(STATE(COLUMN_KIND) + first));
}

INLINE void measure_extent(const Context *context, local uint *shared)
{
    floats low[3] = {FLT_MAX, FLT_MAX, FLT_MAX};
    floats high[3] = {-FLT_MAX, -FLT_MAX, -FLT_MAX};
    FOR_MY_PACKETS(first, context->grid.agents) {
        const mask seen = seen_lanes(context, first);
#pragma unroll
        for (uint axis = 0; axis < 3; axis++) {
            const floats position = load_floats(STATE(COLUMN_X + axis) + first);
            low[axis] = seen ? LESSER(position, low[axis]) : low[axis];
            high[axis] = seen ? GREATER(position, high[axis]) : high[axis];
        }
    }
#pragma unroll
    for (uint axis = 0; axis < 3; axis++) {
        const float scale = axis_scale(&context->grid, axis);
        const int least = group_least(shared, cell_along(least_float(low[axis]), scale));
        const int greatest = group_greatest(shared, cell_along(greatest_float(high[axis]), scale));
        if (leads_group()) {
            atomic_min(&context->tally->extent_low[axis], least);
            atomic_max(&context->tally->extent_high[axis], greatest);
        }
    }
    if (get_global_id(0) == 0)
        context->tally->crowded = 0;
}

/* Chooses the table, the same in every work-item, and leaves it for the later stages. */
INLINE Table publish_table(const Context *context)
{
    const Table table = choose_table(context);
    if (get_global_id(0) == 0)
        context->tally->table = table;
    return table;
}

INLINE uints find_bins(const Context *context, const Table *table, uint first)
{
    const Vectors position = load_vectors(STATE(COLUMN_X) + first, context->grid.stride);
    const uints bin = seen_lanes(context, first) ? bins_of(&context->grid, table, position) : NO_BIN;
    store_uints(SCRATCH(SCRATCH_BIN) + first, bin);
    return bin;
}

INLINE Share bin_places(const Context *context, uint bin)
{
    return (Share){context->starts[bin], context->starts[bin + 1]};
}

/* Writes the agent's slot among those of its bin, in any order. Returns 1 if its cell is sampled. */
INLINE uint place_agent(const Context *context, uint agent, Share bin)
{
    if (is_crowded(context, bin))
        return place_in_crowd(context, agent, bin);
    SCRATCH(SCRATCH_KEY)[bin.first + SCRATCH(SCRATCH_RANK)[agent]] = STATE(COLUMN_SLOT)[agent];
    return 0;
}

/* Where a slot belongs in its bin. One comparison of lanes covers a usual bin without a branch to miss. */
INLINE uint place_by_slot(const Context *context, uint slot, Share bin)
{
    global const uint *keys = SCRATCH(SCRATCH_KEY);
    uint place = bin.first;
    uint at = bin.first;
    do {
        const uint wanted = (1u << LESSER(bin.end - at, (uint)LANES)) - 1;
        place += count_bits(lane_bits(load_uints(keys + at) < slot) & wanted);
        at += LANES;
    } while (at < bin.end && keys[at] != UINT_MAX);
    return place;
}

/* The agent's place in the sorted copy, where this leaves its weight. */
INLINE uint settle_agent(const Context *context, uint agent)
{
    const Share bin = bin_places(context, SCRATCH(SCRATCH_BIN)[agent]);
    const uint rank = is_crowded(context, bin) ? SCRATCH(SCRATCH_RANK)[agent] : 0;
    const uint place = rank & HIDDEN ? rank - HIDDEN : place_by_slot(context, STATE(COLUMN_SLOT)[agent], bin);
    if (rank)
        SORTED(COLUMN_WEIGHT)[place] = as_uint(weight_in_crowd(&context->grid, rank));
    return place;
}

INLINE void copy_some(const Context *context, uint from, int to, uint some)
{
    /* All loads first: a GPU would otherwise wait out each one's latency before the next. */
    some_uints words[COLUMN_WEIGHT];
#pragma unroll
    for (uint copied = 0; copied < COLUMN_WEIGHT; copied++)
        words[copied] = load_some(STATE(copied) + from, some);
#pragma unroll
    for (uint copied = 0; copied < COLUMN_WEIGHT; copied++)
        store_some(SORTED(copied) + to, words[copied], some);
    for (uint copied = FIXED_COLUMNS; copied < context->grid.columns; copied++)
        store_some(SORTED(copied) + to, load_some(STATE(copied) + from, some), some);
}

/* Few agents change their bin in a step, so most of a packet moves by one distance, in one store a column. */
INLINE void settle_packet(const Context *context, uint first)
{
    uint waiting = lane_bits(load_uints(SCRATCH(SCRATCH_BIN) + first) != NO_BIN);
    Words to = {0u}; /* where the packet would begin, if all of it moved as this lane does; maybe before 0 */
    FOR_EACH_BIT(lane, waiting)
        to.of[lane] = settle_agent(context, first + lane) - lane;
    while (waiting) {
        const uint place = to.of[first_bit(waiting)];
        const uint some = some_of(waiting, to.all == place);
        copy_some(context, first, as_int(place), some);
        waiting &= ~some;
    }
}

INLINE void settle_agents(const Context *context)
{
    FOR_MY_PACKETS(first, context->grid.agents) {
        fetch_ahead(SCRATCH(SCRATCH_BIN) + first, 128);
        fetch_ahead(SCRATCH(SCRATCH_KEY) + first, 256);
        for (uint copied = 0; copied < context->grid.columns; copied++) {
            if (copied != COLUMN_WEIGHT) {
                fetch_ahead(STATE(copied) + first, 128);
                fetch_ahead(SORTED(copied) + first, 256);
            }
        }
        settle_packet(context, first);
    }
    if (get_global_id(0) != 0)
        return;
    for (uint axis = 0; axis < 3; axis++) {
        context->tally->extent_low[axis] = INT_MAX;
        context->tally->extent_high[axis] = INT_MIN;
    }
}

kernel void sort_settle(GRID_PARAMETERS)
{
    DECLARE_CONTEXT;
    settle_agents(context);
}

#endif

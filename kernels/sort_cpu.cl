/* The sort's launches on a CPU. An atomic costs a core eight times a plain increment, so each work-item
 * owns a run of bins, and sweeps the column of bins a vector at a time for the agents that fall in it. */
#include "sort.h"

#if LANES > 1

/* Runs the statement for each agent whose bin is in `owned`. */
#define FOR_AGENTS_IN(agent, owned)                                                                          \
    for (uint first = 0; first < context->grid.agents; first += LANES)                                       \
        for (uint bits = owned_lanes(context, first, owned), agent = 0;                                      \
             bits && (agent = first + first_bit(bits), true); bits &= bits - 1)

INLINE uint owned_lanes(const Context *context, uint first, Share owned)
{
    return lane_bits(load_uints(SCRATCH(SCRATCH_BIN) + first) - owned.first < owned.end - owned.first);
}

INLINE void find_all_bins(const Context *context)
{
    const Table table = publish_table(context);
    FOR_MY_PACKETS(first, context->grid.agents)
        find_bins(context, &table, first);
}

INLINE uint agents_before(const Context *context, uint bin)
{
    uint count = 0;
    for (uint first = 0; bin > 0 && first < context->grid.agents; first += LANES)
        count += count_bits(owned_lanes(context, first, (Share){0, bin}));
    return count;
}

/* The run's last bin ends where another work-item's first begins, which it may not have written yet. */
INLINE Share owned_places(const Context *context, uint agent, Share owned, uint end)
{
    const uint bin = SCRATCH(SCRATCH_BIN)[agent];
    return (Share){context->starts[bin], bin + 1 < owned.end ? context->starts[bin + 1] : end};
}

INLINE void take_census(const Context *context, Share owned, Share places)
{
    atomic_or(&context->tally->crowded, 1);
    for (uint place = places.first; place < places.end; place++)
        clear_census(context, place);
    FOR_AGENTS_IN(agent, owned) {
        const Share bin = owned_places(context, agent, owned, places.end);
        if (is_crowded(context, bin))
            count_in_census(context, agent, bin);
    }
}

INLINE void fill_bins(const Context *context)
{
    const uint bins = context->tally->table.bins;
    const Share owned = group_share(bins);
    if (owned.first == owned.end)
        return;
    global uint *starts = context->starts;
    for (uint bin = owned.first; bin < owned.end; bin++)
        starts[bin] = 0;
    FOR_AGENTS_IN(agent, owned)
        SCRATCH(SCRATCH_RANK)[agent] = take_ticket(&starts[SCRATCH(SCRATCH_BIN)[agent]]);

    const uint before = agents_before(context, owned.first);
    uint end = before;
    uint fullest = 0;
    for (uint bin = owned.first; bin < owned.end; bin++) {
        const uint count = starts[bin];
        starts[bin] = end;
        end += count;
        fullest = GREATER(fullest, count);
    }
    if (owned.end == bins)
        starts[bins] = end;
    if (fullest > context->grid.crowding_limit)
        take_census(context, owned, (Share){before, end});

    uint sampled = 0;
    FOR_AGENTS_IN(agent, owned)
        sampled += place_agent(context, agent, owned_places(context, agent, owned, end));
    atomic_add(&context->tally->sampled_agents, sampled);
}

kernel void sort_measure(GRID_PARAMETERS)
{
    DECLARE_CONTEXT;
    measure_extent(context, 0);
}

kernel void sort_bin(GRID_PARAMETERS)
{
    DECLARE_CONTEXT;
    find_all_bins(context);
}

kernel void sort_fill(GRID_PARAMETERS)
{
    DECLARE_CONTEXT;
    fill_bins(context);
}

/* The whole sort in one work-item, for a world so small that launches would cost more than the work. */
kernel void sort_alone(GRID_PARAMETERS)
{
    DECLARE_CONTEXT;
    measure_extent(context, 0);
    find_all_bins(context);
    fill_bins(context);
    settle_agents(context);
}

#endif

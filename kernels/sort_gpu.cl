/* The sort's launches with one lane: a work-item for each agent, atomic tickets, and a scan in two
 * launches. Tickets come in any order; settling by slot makes the result the same. */
#include "sort.h"

#if LANES == 1

/* The scan takes four bins to a work-item, and one bin past the last. */
INLINE uint table_quads(uint bins)
{
    return bins / 4 + 1;
}

kernel void sort_measure(GRID_PARAMETERS)
{
    local uint shared[GROUP_LIMIT];
    DECLARE_CONTEXT;
    FOR_MY_AGENTS(quad, table_quads(grid.bin_limit))
        ((global uint4 *)context->starts)[quad] = 0;
    measure_extent(context, shared);
}

kernel void sort_count(GRID_PARAMETERS)
{
    DECLARE_CONTEXT;
    const Table table = publish_table(context);
    FOR_MY_AGENTS(agent, grid.agents) {
        const uint bin = find_bins(context, &table, agent);
        if (bin == NO_BIN)
            continue;
        const uint rank = take_ticket(&context->starts[bin]);
        SCRATCH(SCRATCH_RANK)[agent] = rank;
        if (rank == grid.crowding_limit)
            atomic_or(&tally->crowded, 1);
    }
}

/* Sums each group's run of bins. If there is to be a census, also clears it. */
kernel void sort_sum(GRID_PARAMETERS)
{
    local uint shared[GROUP_LIMIT];
    DECLARE_CONTEXT;
    FOR_MY_AGENTS(place, tally->crowded ? grid.agents : 0)
        clear_census(context, place);
    const Share quads = group_share(table_quads(tally->table.bins));
    uint4 sum = 0;
    for (uint quad = quads.first + (uint)get_local_id(0); quad < quads.end; quad += (uint)get_local_size(0))
        sum += ((global uint4 *)context->starts)[quad];
    const uint total = group_sum(shared, sum.x + sum.y + sum.z + sum.w);
    if (leads_group())
        bins[group_number()] = total;
}

/* Turns counts into starts. It is launched with as many groups as the sum was. */
kernel void sort_scan(GRID_PARAMETERS)
{
    local uint shared[GROUP_LIMIT];
    DECLARE_CONTEXT;
    global uint4 *table = (global uint4 *)context->starts;
    const uint me = (uint)get_local_id(0);
    const uint size = (uint)get_local_size(0);
    uint earlier = 0;
    for (uint group = me; group < group_number(); group += size)
        earlier += bins[group];
    uint before = group_sum(shared, earlier);

    const Share quads = group_share(table_quads(tally->table.bins));
    for (uint tile = quads.first; tile < quads.end; tile += size) {
        const bool inside = tile + me < quads.end;
        const uint4 count = inside ? table[tile + me] : (uint4)0;
        const uint4 running = (uint4)(0, count.x, count.x + count.y, count.x + count.y + count.z);
        uint total;
        const uint start = before + group_scan(shared, running.w + count.w, &total);
        if (inside)
            table[tile + me] = start + running;
        before += total;
    }
}

kernel void sort_census(GRID_PARAMETERS)
{
    DECLARE_CONTEXT;
    FOR_MY_AGENTS(agent, tally->crowded ? grid.agents : 0) {
        const uint bin = SCRATCH(SCRATCH_BIN)[agent];
        if (bin != NO_BIN && is_crowded(context, bin_places(context, bin)))
            count_in_census(context, agent, bin_places(context, bin));
    }
}

kernel void sort_place(GRID_PARAMETERS)
{
    local uint shared[GROUP_LIMIT];
    DECLARE_CONTEXT;
    uint sampled = 0;
    FOR_MY_AGENTS(agent, grid.agents) {
        const uint bin = SCRATCH(SCRATCH_BIN)[agent];
        if (bin != NO_BIN)
            sampled += place_agent(context, agent, bin_places(context, bin));
    }
    sampled = group_sum(shared, sampled);
    if (leads_group() && sampled)
        atomic_add(&tally->sampled_agents, sampled);
}

#endif

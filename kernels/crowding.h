/* Sampling of over-full cells, which bounds a flock's cost in a pile.
 *
 * Agents are counted by true quarter-cell and kind, never by bin, so the sample does not depend on the
 * table, and a lone hawk is not lost among its prey. A crowded bin puts its visible agents first.
 *
 * The bin's own stretch of the sorted copy, which is not yet in use, serves as the census's hash table. */
#ifndef KERNELS_CROWDING_H
#define KERNELS_CROWDING_H

#include "grid.h"
#include "groups.h"
#include "random.h"

enum {
    CENSUS_WITNESS = COLUMN_X, /* one more than the index of the first agent that came to this entry */
    CENSUS_COUNT = COLUMN_Y,
    CENSUS_PLACED = COLUMN_Z /* the bin's first word counts its visible agents, and its second the hidden */
};

/* Once placed, an agent of a crowded bin has as its rank its census count, or this and its place. */
#define HIDDEN 0x80000000u

/* With one lane, any work-item may come to a bin. With more, each bin belongs to one. */
#if LANES == 1
#define take_ticket atomic_inc
#define claim_entry(entry, witness) atomic_cmpxchg(entry, 0, witness)
#else
INLINE uint take_ticket(global uint *counter)
{
    return (*counter)++;
}

INLINE uint claim_entry(global uint *entry, uint witness)
{
    const uint before = *entry;
    *entry = before ? before : witness;
    return before;
}
#endif

INLINE bool is_crowded(const Context *context, Share bin)
{
    return bin.end - bin.first > context->grid.crowding_limit;
}

INLINE void clear_census(const Context *context, uint place)
{
    SORTED(CENSUS_WITNESS)[place] = 0;
    SORTED(CENSUS_COUNT)[place] = 0;
    SORTED(CENSUS_PLACED)[place] = 0;
}

/* What tells the agents of one bin apart. Only a folded table has several cells in a bin. */
INLINE int4 cell_and_kind(const Context *context, uint agent)
{
    const Grid *grid = &context->grid;
    if (context->tally->table.fold == ~0u)
        return (int4)(0, 0, 0, (int)STATE(COLUMN_KIND)[agent]);
    return (int4)(cell_along(as_float(STATE(COLUMN_X)[agent]), axis_scale(grid, 0)),
                  cell_along(as_float(STATE(COLUMN_Y)[agent]), axis_scale(grid, 1)),
                  cell_along(as_float(STATE(COLUMN_Z)[agent]), axis_scale(grid, 2)),
                  (int)STATE(COLUMN_KIND)[agent]);
}

/* Counts the agent, and leaves its entry in its rank. The bin has an entry for each of its agents. */
INLINE void count_in_census(const Context *context, uint agent, Share bin)
{
    const int4 mine = cell_and_kind(context, agent);
    const uint4 parts = as_uint4(mine) * (uint4)(0x9E3779B9u, 0x85EBCA6Bu, 0xC2B2AE35u, 0x27D4EB2Fu);
    const uint hash = random_word_round(parts.x + parts.y + parts.z + parts.w);
    uint entry = bin.first + (uint)((ulong)hash * (bin.end - bin.first) >> 32);
    for (;; entry = entry + 1 == bin.end ? bin.first : entry + 1) {
        const uint witness = claim_entry(&SORTED(CENSUS_WITNESS)[entry], agent + 1);
        if (witness == 0)
            break;
        const int4 other = cell_and_kind(context, witness - 1) ^ mine;
        if ((other.x | other.y | other.z | other.w) == 0)
            break;
    }
    take_ticket(&SORTED(CENSUS_COUNT)[entry]);
    SCRATCH(SCRATCH_RANK)[agent] = entry;
}

INLINE uint sample_size(const Grid *grid)
{
    return grid->crowding_limit / 2;
}

/* Puts the agent at the bin's front or, if it is left out of the sample, at its back. Returns 1 if its
 * cell is sampled. */
INLINE uint place_in_crowd(const Context *context, uint agent, Share bin)
{
    const Grid *grid = &context->grid;
    const uint slot = STATE(COLUMN_SLOT)[agent];
    const uint count = SORTED(CENSUS_COUNT)[SCRATCH(SCRATCH_RANK)[agent]];
    const bool sampled = count > grid->crowding_limit;
    const uint draw = (uint)((ulong)random_word(&grid->space, slot, PURPOSE_SAMPLE) * count >> 32);
    global uint *placed = SORTED(CENSUS_PLACED) + bin.first;
    if (sampled && draw >= sample_size(grid)) {
        const uint place = bin.end - 1 - take_ticket(&placed[1]);
        SCRATCH(SCRATCH_KEY)[place] = UINT_MAX;
        SCRATCH(SCRATCH_RANK)[agent] = HIDDEN | place;
    } else {
        SCRATCH(SCRATCH_KEY)[bin.first + take_ticket(&placed[0])] = slot;
        SCRATCH(SCRATCH_RANK)[agent] = count;
    }
    return sampled;
}

INLINE float weight_in_crowd(const Grid *grid, uint rank)
{
    if (rank & HIDDEN)
        return 0.0f;
    return rank > grid->crowding_limit ? (float)rank / (float)sample_size(grid) : 1.0f;
}

#endif

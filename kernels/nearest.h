/* Narrows a search to the k nearest. Passes of the usual traversal first find how far away the k-th is, so
 * that the last pass meets the chosen ones in the usual order, and no list of agents is ever kept. */
#ifndef KERNELS_NEAREST_H
#define KERNELS_NEAREST_H

#include "search.h"

enum { PASS_DISTANCES, PASS_TIES, PASS_MEETING };

typedef struct Nearest {
    uint pass;
    uint depth;   /* one more than any lane's k, which shows whether the k-th is tied with the next */
    uints wanted; /* k; 0 takes all */
    uints least[MOST_NEAREST + 1];
    uints worst;       /* of them */
    uints last_square; /* the bits of the k-th's squared distance, which order as it does */
    uints last_slot;   /* the greatest that is taken at just that distance */
} Nearest;

/* Unrolled, so that a GPU keeps the list in registers. */
#define FOR_EACH_RANK(rank, nearest)                                                                         \
    _Pragma("unroll") for (uint rank = 0; rank <= MOST_NEAREST; rank++) if (rank < (nearest)->depth)

INLINE void begin_ranking(Nearest *nearest, uint pass)
{
    nearest->pass = pass;
    nearest->worst = UINT_MAX;
    FOR_EACH_RANK(rank, nearest)
        nearest->least[rank] = UINT_MAX;
}

INLINE void begin_nearest(Nearest *nearest, uints wanted)
{
    nearest->wanted = wanted;
    nearest->depth = greatest_uint(wanted) + 1;
    nearest->last_square = nearest->last_slot = UINT_MAX;
    begin_ranking(nearest, nearest->depth > 1 ? PASS_DISTANCES : PASS_MEETING);
}

/* `near` are the lanes that have the other agent within their radius. */
INLINE void rank_pair(Nearest *nearest, mask near, floats distance_squared, uint slot)
{
    const uints square = as_uints(distance_squared);
    const uints tie_key = square < nearest->last_square    ? 0u
                          : square == nearest->last_square ? slot
                                                           : (uints)UINT_MAX;
    uints key = near ? (nearest->pass == PASS_DISTANCES ? square : tie_key) : UINT_MAX;
    if (!any_lane(key < nearest->worst))
        return;
    FOR_EACH_RANK(rank, nearest) {
        const uints held = nearest->least[rank];
        nearest->worst = nearest->least[rank] = LESSER(held, key);
        key = GREATER(held, key);
    }
}

/* Ends a pass that ranked, and chooses the next. */
INLINE void end_ranking(Nearest *nearest)
{
    uints last = UINT_MAX;
    uints next = UINT_MAX;
    FOR_EACH_RANK(rank, nearest) {
        last = rank + 1 == nearest->wanted ? nearest->least[rank] : last;
        next = rank == nearest->wanted ? nearest->least[rank] : next;
    }
    const bool by_distance = nearest->pass == PASS_DISTANCES;
    nearest->last_square = by_distance ? last : nearest->last_square;
    nearest->last_slot = by_distance ? nearest->last_slot : last;
    begin_ranking(nearest,
                  by_distance && any_lane(last == next && last != UINT_MAX) ? PASS_TIES : PASS_MEETING);
}

INLINE mask is_among_nearest(const Nearest *nearest, floats distance_squared, uint slot)
{
    const uints square = as_uints(distance_squared);
    return square < nearest->last_square || (square == nearest->last_square && slot <= nearest->last_slot);
}

#endif

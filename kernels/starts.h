/* Finds the branches that lie in one box round all that the lanes can reach. Many rays can then start from
 * those, and share one descent from the roots. The box is only ever too large, so it changes no result. */
#ifndef KERNELS_STARTS_H
#define KERNELS_STARTS_H

#include "branches.h"
#include "shuffles.h"

enum {
    MOST_STARTS = LANES == 1 ? 16 : 32, /* a set of them is a word of bits */
    STARTS_ROOM = MOST_STARTS + BRANCHES
};

/* By more than rounding can add to a ray of that length from this point. */
INLINE floats margin_for(Vectors origin, floats length)
{
    return fma(slack_at(origin), 8.0f, fma(length, 0.001f, (floats)1e-12f));
}

typedef struct Reach {
    Boxes box;   /* the same in every lane */
    float small; /* a branch up to this size is worth no closer look */
} Reach;

/* Of the true lanes' rays. With `all_round`, they may point any way. */
INLINE Reach reach_of(Vectors origin, Vectors direction, floats length, mask lanes, bool all_round)
{
    const floats margin = margin_for(origin, length) + (all_round ? length : 0.0f);
    const Vectors end = all_round ? origin : plus_scaled(origin, direction, length);
    /* A leaf's size is 0 but for its lowest bits. */
    return (Reach){box_round_lanes(boxes_round(origin, end, margin), lanes),
                   fma(greatest_float(pick(lanes, length, 0.0f)), 2.0f, FLT_MIN)};
}

/* Which of a node's branches are within reach: a bit for each that is large above one for each that is not.
 */
INLINE uint judge_branches(global const uint *words, uint node, Reach reach)
{
    const uint within = branches_within(words, node, reach.box);
    uint large = 0;
#pragma unroll
    for (uint turn = 0; turn < NODE_TURNS; turn++)
        large |= lane_bits(as_floats(node_column(words, node, NODE_SHAPE, turn)) > reach.small) << turn;
    return (within & large) << BRANCHES | (within & ~large);
}

INLINE uint append_places(uint *list, uint length, uint node, uint branches)
{
#pragma unroll
    for (uint turn = 0; turn < NODE_TURNS; turn++)
        length =
            append_chosen(list, length, node + turn + LANE_NUMBERS, branches >> turn & ((1u << LANES) - 1));
    return length;
}

/* Fills `starts` with places, and returns a bit for each. Large branches are opened a level at a time, for as
 * long as there is room, which there always is for the roots. */
INLINE uint find_starts(global const uint *words, Roots roots, Reach reach, uint starts[STARTS_ROOM])
{
    uint opened[STARTS_ROOM], nodes[MOST_STARTS], verdicts[MOST_STARTS];
    nodes[0] = roots.parts;
    nodes[roots.parts != 0] = roots.obstacles;
    uint open_count = (roots.parts != 0) + (roots.obstacles != 0), count = 0;
    for (bool at_roots = true; open_count > 0; at_roots = false) {
        uint total = count;
#pragma nounroll
        for (uint i = 0; i < open_count; i++) {
            const uint node = nodes[i] = at_roots ? nodes[i] : branch_link(words, opened[i]);
            total += count_bits(verdicts[i] = judge_branches(words, node, reach));
        }
        if (total > MOST_STARTS)
            break;
        const uint judged = open_count;
        open_count = 0;
#pragma nounroll
        for (uint i = 0; i < judged; i++) {
            open_count = append_places(opened, open_count, nodes[i], verdicts[i] >> BRANCHES);
            count = append_places(starts, count, nodes[i], verdicts[i]);
        }
    }
    for (uint i = 0; i < open_count; i += LANES)
        *(private loose_uints *)(starts + count + i) = *(private const loose_uints *)(opened + i);
    return (uint)(((ulong)1 << (count + open_count)) - 1);
}

#endif

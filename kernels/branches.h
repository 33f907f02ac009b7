/* Reads the nodes of the level's trees.
 *
 * A branch's place is its node's first word plus its own number. Links here are from the level's first word.
 */
#ifndef KERNELS_BRANCHES_H
#define KERNELS_BRANCHES_H

#include "boxes.h"

/* The lanes cover a node's branches in this many turns. */
enum { BRANCHES = BRANCHES_FOR(LANES), NODE_TURNS = BRANCHES / LANES };

typedef union NodeColumn {
    uints in_turn[NODE_TURNS];
    uint of[BRANCHES];
    uint4 aligned; /* lets a GPU load four words at once */
} NodeColumn;

/* Each is 0 to leave its tree out. */
typedef struct Roots {
    uint parts;
    uint obstacles;
} Roots;

#define NO_ROOTS ((Roots){0, 0})

/* The first word of the node or leaf that a link or a place is of. */
INLINE uint start_of(uint link)
{
    return link & ~(uint)(LEAF_WORDS - 1);
}

INLINE uints node_column(global const uint *words, uint node, uint column, uint turn)
{
    return ((global const NodeColumn *)(words + node))[column].in_turn[turn];
}

INLINE Vectors node_corners(global const uint *words, uint node, uint column, uint turn)
{
    return (Vectors){as_floats(node_column(words, node, column, turn)),
                     as_floats(node_column(words, node, column + 1, turn)),
                     as_floats(node_column(words, node, column + 2, turn))};
}

/* A branch in each lane. */
INLINE Boxes node_boxes(global const uint *words, uint node, uint turn)
{
    return (Boxes){node_corners(words, node, NODE_LOW, turn), node_corners(words, node, NODE_HIGH, turn)};
}

/* A bit for each branch that overlaps a box, which is the same in every lane. */
INLINE uint branches_within(global const uint *words, uint node, Boxes box)
{
    uint within = 0;
#pragma unroll
    for (uint turn = 0; turn < NODE_TURNS; turn++)
        within |= lane_bits(overlap(node_boxes(words, node, turn), box)) << turn;
    return within;
}

/* One branch in every lane. */
INLINE Boxes branch_box(global const uint *words, uint place)
{
    return (Boxes){spread_vector(words + place + NODE_LOW * BRANCHES, BRANCHES),
                   spread_vector(words + place + NODE_HIGH * BRANCHES, BRANCHES)};
}

INLINE uint branch_link(global const uint *words, uint place)
{
    return start_of(place) + (words + place)[NODE_LINK * BRANCHES];
}

/* A leaf's is 0 but for its lowest bits. */
INLINE float branch_size(global const uint *words, uint place)
{
    return as_float((words + place)[NODE_SHAPE * BRANCHES]);
}

#endif

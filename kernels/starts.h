/* Finds the branches that lie in one box round all that the lanes can reach. Many rays can then start from
 * those, and share one descent from the roots. The box is only ever too large, so it changes no result. */
#ifndef KERNELS_STARTS_H
#define KERNELS_STARTS_H

#include "surfaces.h"

enum {
    MOST_STARTS = LANES == 1 ? 16 : 32, /* a set of them is a word of bits */
    MOST_OPENED = 2 * MOST_STARTS,
    BRANCH_WORDS = sizeof(Branch) / sizeof(uint)
};

/* A box, and the size up to which a branch is worth no closer look. */
typedef struct Reach {
    float low[3];
    float high[3];
    float small;
} Reach;

/* Each is 0 to leave its tree out. */
typedef struct Roots {
    uint parts;
    uint obstacles;
} Roots;

#define NO_ROOTS ((Roots){0, 0})

typedef struct Start {
    uint place; /* of the branch among the level's words */
    uint link;  /* to its child, from the first word */
} Start;

/* A byte for a branch. Any other means that it is out of reach. */
enum { BRANCH_STARTS = 0, BRANCH_OPENS = 0x80 };

INLINE global const Branch *branch_at(global const uint *words, uint place)
{
    return (global const Branch *)(words + place);
}

/* The link to a branch's child, from the first word. The child is fetched before it is known to be wanted,
 * which nearly halves the time in a mesh that outgrows the cache. */
INLINE uint follow(global const uint *words, uint node, global const Branch *branch)
{
    const uint link = node + branch->link;
    fetch_ahead(words + link, 0);
    fetch_ahead(words + link, 3 * BRANCH_WORDS);
    return link;
}

/* By more than rounding can add to a ray from this point. */
INLINE floats widened(Vectors origin, floats length)
{
    return fma(slack_at(origin), 8.0f, fma(length, 1.001f, (floats)1e-12f));
}

INLINE Reach reach_of(Vectors origin, floats length, mask lanes)
{
    const floats radius = widened(origin, length);
    const floats centre[3] = {origin.x, origin.y, origin.z};
    /* A leaf's size is 0 but for its lowest bits. */
    Reach reach = {.small = greatest_float(pick(lanes, length, 0.0f)) + FLT_MIN};
#pragma unroll
    for (uint axis = 0; axis < 3; axis++) {
        reach.low[axis] = least_float(pick(lanes, centre[axis] - radius, INFINITY));
        reach.high[axis] = greatest_float(pick(lanes, centre[axis] + radius, -INFINITY));
    }
    return reach;
}

/* A byte for each of a node's branches. In a packet the lanes are here the node's words, each against a bound
 * of its own, and the high faces are negated so that every test is "above". */
INLINE uint judge_branches(global const uint *words, uint node, const Reach *reach)
{
    uint verdicts = 0;
#if LANES == 1
#pragma unroll
    for (uint i = 0; i < BRANCHES; i++) {
        const Branch branch = *branch_at(words, node + i * BRANCH_WORDS);
        bool beyond = false;
#pragma unroll
        for (uint axis = 0; axis < 3; axis++)
            beyond |= branch.low[axis] > reach->high[axis] || branch.high[axis] < reach->low[axis];
        verdicts |= (beyond | (as_float(branch.shape) > reach->small ? BRANCH_OPENS : 0u)) << 8 * i;
    }
#else
    const float8 bound = (float8)(reach->high[0], reach->high[1], reach->high[2], INFINITY, -reach->low[0],
                                  -reach->low[1], -reach->low[2], reach->small);
    const floats bounds = shuffle(bound, LANE_NUMBERS);
    const uints signs = (uints)0x7070 >> LANE_NUMBERS << 31;
#pragma unroll
    for (uint word = 0; word < BRANCHES * BRANCH_WORDS; word += LANES)
        verdicts |= lane_bits(as_floats(load_uints(words + node + word) ^ signs) > bounds) << word;
#endif
    return verdicts;
}

/* Returns a bit for each start. Nodes are opened oldest first for as long as there is room, with no jump that
 * depends on what they hold. */
INLINE uint find_starts(global const uint *words, Roots roots, const Reach *reach, Start *starts)
{
    Start opened[MOST_OPENED];
    opened[0].link = roots.parts;
    opened[roots.parts != 0].link = roots.obstacles;
    uint first = 0;
    uint end = (roots.parts != 0) + (roots.obstacles != 0);
    uint count = 0;
    while (first < end && end + BRANCHES <= MOST_OPENED && count + end - first + BRANCHES <= MOST_STARTS) {
        const uint node = opened[first++].link;
        const uint verdicts = judge_branches(words, node, reach);
#pragma unroll
        for (uint i = 0; i < BRANCHES; i++) {
            const uint place = node + i * BRANCH_WORDS;
            const Start found = {place, follow(words, node, branch_at(words, place))};
            opened[end] = found;
            starts[count] = found;
            end += (uchar)(verdicts >> 8 * i) == BRANCH_OPENS;
            count += (uchar)(verdicts >> 8 * i) == BRANCH_STARTS;
        }
    }
    while (first < end)
        starts[count++] = opened[first++];
    return (uint)(((ulong)1 << count) - 1);
}

#endif

/* Finds the surfaces that are closest to a packet's points.
 *
 * Points that are near each other have much the same answers, so the lanes walk together, nearest box first,
 * into every box that could better any of them. Distances here are squared. */
#ifndef KERNELS_CLOSEST_H
#define KERNELS_CLOSEST_H

#include "surfaces.h"

/* Adds the places of the node's branches that are within `limit` of the box round the points, with the
 * nearest to its middle last, and returns the new length. Each branch finds its rank without a jump, and
 * those that are not wanted rank beyond the end. */
INLINE uint add_near_branches(global const uint *words, uint node, Boxes around, float limit, uint *list,
                              uint length)
{
    const Vectors middle = scaled(plus(around.low, around.high), 0.5f);
    NodeColumn keys;
    uint added = 0;
#pragma unroll
    for (uint turn = 0; turn < NODE_TURNS; turn++) {
        const Boxes boxes = node_boxes(words, node, turn);
        const floats gap = square_between(around, boxes);
        const uints order =
            as_uints(LANES == 1 ? gap : square_to_boxes(middle, boxes)) | (uint)(BRANCHES - 1);
        keys.in_turn[turn] = (gap <= limit ? order + 1u : 0u) + turn + LANE_NUMBERS;
        added += count_bits(lane_bits(gap <= limit));
    }
#pragma unroll
    for (uint branch = 0; branch < BRANCHES; branch++) {
        uint further = 0;
#pragma unroll
        for (uint turn = 0; turn < NODE_TURNS; turn++)
            further += count_bits(lane_bits(keys.in_turn[turn] > keys.of[branch]));
        list[length + further] = node + branch;
    }
    return length + added;
}

/* After this many leaves, a rough walk takes their boxes as solid too. */
enum { MOST_PLANES = 16 };

/* A bound from below, by the leaf's box and its planes. */
INLINE floats roughly_to_leaf(Vectors point, global const Leaf *leaf, floats to_box)
{
    const floats first = fabs(height_over_face(point, leaf, 0));
    const floats second = fabs(height_over_face(point, leaf, 1));
    const floats square = LESSER(first, second) * LESSER(first, second);
    return GREATER(square, to_box);
}

/* The point is in the level's own frame. If `rough`, the hits have only a distance, which is a bound from
 * below: a box up to `grain` in size counts as solid, and one that can only equal the best so far is passed
 * by. The cost then hardly depends on how fine the mesh is, or on how often it repeats a triangle. */
INLINE Hits closest_from(global const uint *words, Roots roots, Vectors point, floats radius, mask lanes,
                         bool rough, float grain)
{
    Hits hits = {radius * radius, NO_PART, 0u, ZERO_VECTORS};
    if (!(roots.parts | roots.obstacles))
        return hits;
    const Boxes around = box_round_lanes((Boxes){point, point}, lanes);
    floats limit = pick(lanes, hits.distance, RESTING);
    uint places[TREE_LEVELS * (BRANCHES - 1) + BRANCHES];
    uint count = 0, planes = 0;
    uint later = roots.parts ? roots.obstacles : 0;
    /* Nodes and leaves take turns, which keeps a GPU's threads together. */
    for (uint node = roots.parts ? roots.parts : roots.obstacles; node;) {
        count = add_near_branches(words, node, around, greatest_float(limit), places, count);
        for (node = 0; count > 0 && !node;) {
            const uint place = places[--count];
            const floats to_box = square_to_boxes(point, branch_box(words, place));
            if (!any_lane(rough ? to_box < limit : to_box <= limit))
                continue;
            const uint link = branch_link(words, place);
            if (!(link & LINKS_TO_LEAF) && (!rough || branch_size(words, place) > grain)) {
                node = link;
            } else if (rough) {
                const floats bound = link & LINKS_TO_LEAF && planes++ < MOST_PLANES
                                         ? roughly_to_leaf(point, leaf_at(words, link), to_box)
                                         : to_box;
                hits.distance = limit = LESSER(bound, limit);
            } else {
                approach_leaf(point, leaf_at(words, link), to_box, &hits, &limit);
            }
        }
        if (!node) {
            node = later;
            later = 0;
        }
    }
    return hits;
}

#endif

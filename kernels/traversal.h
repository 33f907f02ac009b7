/* The one walk through the level's trees, and the three questions that kernels ask with it.
 *
 * The lanes walk together, into every box that any of them meets. They may be agents, or directions from
 * one point. A kernel takes LEVEL_PARAMETERS, which the host fills with LEVEL_ARGUMENTS. */
#ifndef KERNELS_TRAVERSAL_H
#define KERNELS_TRAVERSAL_H

#include "surfaces.h"

#define LEVEL_PARAMETERS Level level, global const uint *level_words

/* The value of one lane, which is the same number in all. */
#if LANES == 1
#define LANE_OF(lanes, lane) (lanes)
#else
#define LANE_OF(lanes, lane) ((lanes)[lane])
#endif

/* No ray is longer, so that nothing reaches NOWHERE. */
#define LONGEST_RAY 1e15f

enum { FIND_ANY, FIND_FIRST, FIND_NEAREST };

INLINE Vectors vector_of_lane(Vectors lanes, uint lane)
{
    (void)lane;
    return (Vectors){LANE_OF(lanes.x, lane), LANE_OF(lanes.y, lane), LANE_OF(lanes.z, lane)};
}

INLINE Vectors in_level(const Level *level, Vectors position)
{
    return plus(position, (Vectors){level->shift[0], level->shift[1], level->shift[2]});
}

/* The nearest cell along an axis, and how far the point is from its centre. */
INLINE uints field_cell(const Level *level, uint axis, floats point, floats *offset)
{
    const floats from_first = point - level->first_centre[axis];
    const floats place = fma(from_first, level->cells_per_metre, 0.5f);
    const ints cell = to_ints(CLAMPED(place, 0.0f, (float)(level->cells[axis] - 1)));
    *offset = fma(to_floats(cell), -level->cell_size, from_first);
    return as_uints(cell);
}

/* Where the clearance field shows that no fixed part is within `radius` of a point in the level. */
INLINE mask in_open_air(const Level *level, global const uint *words, Vectors point, floats radius)
{
    Vectors offset;
    const uints x = field_cell(level, 0, point.x, &offset.x);
    const uints y = field_cell(level, 1, point.y, &offset.y);
    const uints z = field_cell(level, 2, point.z, &offset.z);
    const floats clear = gather_floats(words + FIELD_START, (z * level->cells[1] + y) * level->cells[0] + x);
    const floats spare = fma(slack_at(point), -4.0f, clear - radius) - level->cell_size / 32;
    return spare > 0.0f && spare * spare > inner(offset, offset);
}

INLINE mask meets_branch(const Rays *rays, global const Branch *branch, floats limit, uint find)
{
    if (find == FIND_NEAREST)
        return square_to_box(rays->origin, branch->low, branch->high) <= limit;
    const Passage passage = pass_box(rays, branch->low, branch->high, (Passage){0, as_ints(limit)});
    return passage.entry <= passage.exit;
}

/* What to XOR a branch's number with, so that the nearer end of a node is pushed last. `lead` is the first
 * lane's point, or its direction. The order changes only the time. */
INLINE uint push_order(global const Node *node, const float *lead, uint find)
{
    if (find == FIND_ANY)
        return 0;
    const uint axis = node->branches[0].axis;
    const float along = axis == 0 ? lead[0] : axis == 1 ? lead[1] : lead[2];
    const bool low_first = find == FIND_FIRST ? along > 0.0f : along < node->branches[0].high[axis];
    return low_first ? BRANCHES - 1 : 0;
}

/* Branches are pushed without a jump, since a packet would mispredict half of them. */
INLINE void walk_tree(global const uint *words, uint root, const Rays *rays, uint find, floats limit,
                      Hits *hits)
{
    const Vectors leading = find == FIND_FIRST ? rays->direction : rays->origin;
    const float lead[3] = {LANE_OF(leading.x, 0), LANE_OF(leading.y, 0), LANE_OF(leading.z, 0)};
    uint stack[STACK_DEPTH];
    uint height = 0;
    stack[height++] = root;
    while (height > 0) {
        const uint link = stack[--height];
        if (link & LINKS_TO_LEAF) {
            global const Leaf *leaf = (global const Leaf *)(words + (link - LINKS_TO_LEAF));
            if (find == FIND_NEAREST)
                approach_leaf(rays->origin, leaf, hits, &limit);
            else
                cast_at_leaf(rays, leaf, find == FIND_ANY, hits, &limit);
            if (find == FIND_ANY && !any_lane(limit >= 0.0f))
                return;
            continue;
        }
        global const Node *node = (global const Node *)(words + link);
        const uint order = push_order(node, lead, find);
#pragma unroll
        for (uint i = 0; i < BRANCHES; i++) {
            global const Branch *branch = &node->branches[i ^ order];
            stack[height] = link + branch->link;
            height += any_lane(meets_branch(rays, branch, limit, find));
        }
    }
}

/* `origin` is in the level's own frame. Lanes that are `open` leave out the fixed parts. */
INLINE Hits walk_level(const Level *level, global const uint *words, Vectors origin, Vectors direction,
                       floats limit, mask lanes, mask open, uint find)
{
    Hits hits = {limit, NO_PART, 0u, ZERO_VECTORS};
    if (!any_lane(level->roots[TREE_OF_OBSTACLES] ? lanes : lanes && !open))
        return hits;
    const Rays rays = aim_rays(origin, direction);
#pragma nounroll
    for (uint tree = 0; tree < TREES; tree++) {
        mask walking = tree == TREE_OF_PARTS ? lanes && !open : lanes;
        if (find == FIND_ANY)
            walking = walking && hits.part == NO_PART;
        const uint root =
            tree == TREE_OF_PARTS ? level->roots[TREE_OF_PARTS] : level->roots[TREE_OF_OBSTACLES];
        if (root && any_lane(walking))
            walk_tree(words, root, &rays, find, walking ? hits.distance : RESTING, &hits);
    }
    return hits;
}

INLINE Hits ask_level(const Level *level, global const uint *words, Vectors position, Vectors direction,
                      floats length, mask lanes, uint find)
{
    const Vectors origin = in_level(level, position);
    const floats limit = LESSER(length, LONGEST_RAY);
    return walk_level(level, words, origin, direction, find == FIND_NEAREST ? limit * limit : limit, lanes,
                      in_open_air(level, words, origin, limit), find);
}

/* In the three below, positions are the caller's, directions have unit length, lengths are not negative,
 * and a surface at exactly that length counts. Lanes that are false may hold anything, and find nothing. */

/* Whether any triangle, from either side, is in the way. */
INLINE mask is_blocked(const Level *level, global const uint *words, Vectors position, Vectors direction,
                       floats length, mask lanes)
{
    return ask_level(level, words, position, direction, length, lanes, FIND_ANY).part != NO_PART;
}

/* The first triangle in the way, with the normal of its winding. A miss has the whole length. */
INLINE Hits first_hits(const Level *level, global const uint *words, Vectors position, Vectors direction,
                       floats length, mask lanes)
{
    return ask_level(level, words, position, direction, length, lanes, FIND_FIRST);
}

/* The nearest surface within `radius`. The normal points from it to the position. A miss has the radius. */
INLINE Hits nearest_surfaces(const Level *level, global const uint *words, Vectors position, floats radius,
                             mask lanes)
{
    Hits hits = ask_level(level, words, position, ZERO_VECTORS, radius, lanes, FIND_NEAREST);
    hits.distance = hits.part != NO_PART ? sqrt(hits.distance) : radius;
    hits.normal = unit(hits.normal);
    return hits;
}

#endif

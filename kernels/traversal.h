/* The one walk through the level's trees, and the three questions that kernels ask with it.
 *
 * The lanes walk together, into every box that any of them meets. They may be agents, or directions from
 * one point. A kernel takes LEVEL_PARAMETERS, which the host fills with LEVEL_ARGUMENTS. */
#ifndef KERNELS_TRAVERSAL_H
#define KERNELS_TRAVERSAL_H

#include "starts.h"

#define LEVEL_PARAMETERS Level level, global const uint *level_words

/* No ray is longer, so that nothing reaches NOWHERE. */
#define LONGEST_RAY 1e15f

enum { FIND_ANY, FIND_FIRST, FIND_NEAREST };

enum {
    BROAD_NODES = LANES == 1 ? 1 : 256, /* once the list is this long, the walk goes depth first */
    NODE_RUN = LANES == 1 ? 1 : 8,
    LEAF_RUN = LANES == 1 ? 1 : 6
};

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

/* What to XOR a branch's number with, so that the end of a node which is nearer to the first lane is added
 * last. The order changes only the time. */
INLINE uint push_order(global const Node *node, const Rays *rays, uint find)
{
    if (find == FIND_ANY)
        return 0;
    const Vectors lead = find == FIND_FIRST ? rays->direction : rays->origin;
    const uint axis = node->branches[0].shape & SHAPE_AXIS;
    const float along = axis == 0 ? LANE_OF(lead.x, 0) : axis == 1 ? LANE_OF(lead.y, 0) : LANE_OF(lead.z, 0);
    const bool low_first = find == FIND_FIRST ? along > 0.0f : along < node->branches[0].high[axis];
    return low_first ? BRANCHES - 1 : 0;
}

/* What a walk has yet to visit. The lists are apart from their counts, so that those stay in registers. */
typedef struct Agenda {
    uint first_node;
    uint node_end;
    uint leaf_count;
} Agenda;

/* Without a jump, since a packet would mispredict half of them. */
INLINE void add_to_agenda(Agenda *agenda, uint *nodes, uint *leaves, uint link, bool wanted)
{
    const uint is_leaf = link & LINKS_TO_LEAF;
    nodes[agenda->node_end] = leaves[agenda->leaf_count] = link;
    agenda->node_end += (uint)wanted > is_leaf;
    agenda->leaf_count += (uint)wanted & is_leaf;
}

/* Where order does not matter, a packet takes a run of its oldest nodes. None of them waits for another, so a
 * CPU works on several at once. Otherwise the newest is next, which bounds the list. */
INLINE void open_nodes(global const uint *words, Agenda *agenda, uint *nodes, uint *leaves, const Rays *rays,
                       uint find, floats limit)
{
    const bool broad = find == FIND_ANY && agenda->node_end < BROAD_NODES;
    const uint first = broad ? agenda->first_node : agenda->node_end - 1;
    const uint end = broad ? LESSER(agenda->node_end, first + NODE_RUN) : first + 1;
    agenda->first_node = broad ? end : agenda->first_node;
    agenda->node_end -= !broad;
    uint next = nodes[first];
#pragma nounroll
    for (uint place = first; place < end; place++) {
        const uint link = next;
        next = nodes[place + 1]; /* read after this node's writes, it would wait for them */
        global const Node *node = (global const Node *)(words + link);
        const uint order = push_order(node, rays, find);
#pragma unroll
        for (uint i = 0; i < BRANCHES; i++) {
            global const Branch *branch = &node->branches[i ^ order];
            add_to_agenda(agenda, nodes, leaves, follow(words, link, branch),
                          any_lane(meets_branch(rays, branch, limit, find)));
        }
    }
}

/* Nodes and leaves take turns in runs, which keeps a GPU's threads together and a CPU's jumps predictable.
 * With FIND_ANY, only the hits' parts mean anything. */
INLINE void walk(global const uint *words, Agenda agenda, uint *nodes, uint *leaves, const Rays *rays,
                 uint find, floats limit, Hits *hits)
{
    const uint walking = lane_bits(limit >= 0.0f);
    uint blocked = 0;
    do {
        while (agenda.first_node < agenda.node_end && agenda.leaf_count < (find == FIND_ANY ? LEAF_RUN : 1))
            open_nodes(words, &agenda, nodes, leaves, rays, find, limit);
        while (agenda.leaf_count > 0 && blocked != walking) {
            global const Leaf *leaf =
                (global const Leaf *)(words + (leaves[--agenda.leaf_count] - LINKS_TO_LEAF));
            if (find == FIND_ANY)
                blocked |= lanes_blocked_by(rays, leaf, limit);
            else if (find == FIND_FIRST)
                cast_at_leaf(rays, leaf, hits, &limit);
            else
                approach_leaf(rays->origin, leaf, hits, &limit);
        }
        if (find == FIND_ANY) {
            const mask done = ((uints)1 << LANE_NUMBERS & blocked) != 0u;
            limit = done ? RESTING : limit;
            hits->part = done ? (uints)0 : hits->part;
        }
    } while (agenda.first_node < agenda.node_end && blocked != walking);
}

/* Walks from the roots that are not 0, and from the starts that have a bit in `chosen`. The origin is in the
 * level's own frame. With FIND_NEAREST, distances are squared. */
INLINE Hits walk_from(global const uint *words, Roots roots, const Start *starts, uint chosen, Vectors origin,
                      Vectors direction, floats length, mask lanes, uint find)
{
    Hits hits = {find == FIND_NEAREST ? length * length : length, NO_PART, 0u, ZERO_VECTORS};
    if (!(roots.parts | roots.obstacles | chosen))
        return hits;
    const Rays rays = aim_rays(origin, direction);
    const floats limit = pick(lanes, hits.distance, RESTING);
    uint nodes[MOST_STARTS + BROAD_NODES + NODE_RUN * BRANCHES + STACK_DEPTH];
    uint leaves[MOST_STARTS + NODE_RUN * BRANCHES];
    Agenda agenda = {0, 0, 0};
    add_to_agenda(&agenda, nodes, leaves, roots.obstacles, roots.obstacles);
    add_to_agenda(&agenda, nodes, leaves, roots.parts, roots.parts);
    for (; chosen; chosen &= chosen - 1) {
        const Start start = starts[first_bit(chosen)];
        const mask met = meets_branch(&rays, branch_at(words, start.place), limit, find);
        add_to_agenda(&agenda, nodes, leaves, start.link, any_lane(met));
    }
    walk(words, agenda, nodes, leaves, &rays, find, limit, &hits);
    return hits;
}

/* The trees that may be within `length`. Clears the lanes that need neither. */
INLINE Roots roots_near(const Level *level, global const uint *words, Vectors origin, floats length,
                        mask *lanes)
{
    /* From NaN, or from near NOWHERE, a walk would meet the empty branches and outgrow its lists. */
    *lanes = *lanes && inner(origin, origin) < LONGEST_RAY * LONGEST_RAY;
    const mask near_parts = *lanes && !in_open_air(level, words, origin, length);
    const uint obstacles = any_lane(*lanes) ? level->roots[TREE_OF_OBSTACLES] : 0;
    *lanes = obstacles ? *lanes : near_parts;
    return (Roots){any_lane(near_parts) ? level->roots[TREE_OF_PARTS] : 0, obstacles};
}

INLINE Hits ask_level(const Level *level, global const uint *words, Vectors position, Vectors direction,
                      floats length, mask lanes, uint find)
{
    const Vectors origin = in_level(level, position);
    const floats limit = LESSER(length, LONGEST_RAY);
    const Roots roots = roots_near(level, words, origin, limit, &lanes);
    return walk_from(words, roots, 0, 0, origin, direction, limit, lanes, find);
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

/* Takes a packet's rays through the level's trees.
 *
 * Rays soon part, so they do not walk together. What is left to do is two lists of pairs, each a ray and a
 * node or a leaf: a link plus the ray's lane. At a node the lanes are its branches, and at the leaves they
 * are pairs. So every lane does useful work however the rays point. No pair waits for another, which lets a
 * CPU work on several at once, and no jump depends on what one finds. */
#ifndef KERNELS_CASTING_H
#define KERNELS_CASTING_H

#include "starts.h"
#include "surfaces.h"

enum { FIND_ANY, FIND_FIRST };

/* The newest pairs are taken first, a lane's worth at a time, so each level of the tree has at most one such
 * run's children in the list. */
enum {
    RUN_CHILDREN = LANES * BRANCHES,
    NODE_PAIRS_ROOM = MOST_STARTS * LANES + TREE_LEVELS * RUN_CHILDREN,
    LEAF_PAIRS_ROOM = MOST_STARTS * LANES + 2 * LANES /* more than a run's children and a batch */
};

/* The lists are apart from their lengths, so that those stay in registers. The leaves' has LANES zeros before
 * it, which fill its last batch. */
typedef struct Agenda {
    uint *nodes;
    uint *leaves;
    uint node_count;
    uint leaf_count;
} Agenda;

/* What a ray finds at a node in one turn, with a bit for each pair that it meets, and for each of a leaf. */
typedef struct Finds {
    uints pairs;
    uint met;
    uint leaves;
} Finds;

INLINE Finds finds_of(uints pairs, mask met)
{
    return (Finds){pairs, lane_bits(met), lane_bits((pairs & (uint)LINKS_TO_LEAF) != 0u)};
}

INLINE void add_node_pairs(Agenda *agenda, uints pairs, uint chosen)
{
    agenda->node_count = append_chosen(agenda->nodes, agenda->node_count, pairs, chosen);
}

INLINE void add_leaf_pairs(Agenda *agenda, uints pairs, uint chosen)
{
    agenda->leaf_count = append_chosen(agenda->leaves, agenda->leaf_count, pairs, chosen);
}

/* As vector_of_lane, for vectors that are in memory. */
INLINE Vectors spread_lane(const Vectors *vectors, uint lane)
{
    return (Vectors){as_float(IN_LANE(vectors->x, lane)), as_float(IN_LANE(vectors->y, lane)),
                     as_float(IN_LANE(vectors->z, lane))};
}

/* Whether a ray comes first to the node's first branches. Those are then added last. That changes only the
 * time. */
INLINE bool runs_up_node(global const uint *words, uint node, const Rays *rays, uint lane)
{
    const uint axis = (words + node)[NODE_SHAPE * BRANCHES] & SHAPE_AXIS;
    const Vectors *way = &rays->direction;
    const uint signs =
        IN_LANE(way->x, lane) >> 31 | IN_LANE(way->y, lane) >> 31 << 1 | IN_LANE(way->z, lane) >> 31 << 2;
    return !(signs >> axis & 1);
}

INLINE void open_node(global const uint *words, const Rays *rays, const Words *limits, uint pair, uint find,
                      Finds finds[NODE_TURNS])
{
    const uint lane = pair % LANES, node = pair - lane;
    const Slabs *all = &rays->slabs;
    const Slabs ray = {spread_lane(&all->inverse, lane), spread_lane(&all->to_low, lane),
                       spread_lane(&all->to_high, lane)};
    uints pairs[NODE_TURNS];
#pragma unroll
    for (uint turn = 0; turn < NODE_TURNS; turn++) {
        const mask met = meets_boxes(ray, node_boxes(words, node, turn), limits->real_of[lane]);
        finds[turn] = finds_of(node_column(words, node, NODE_LINK, turn) + pair, met);
        pairs[turn] = met ? finds[turn].pairs : 0u;
    }
    if (find == FIND_ANY)
        return;
    const bool backwards = runs_up_node(words, node, rays, lane);
#pragma unroll
    for (uint turn = 0; turn < NODE_TURNS; turn++) {
        const floats taken = as_floats(backwards ? pairs[NODE_TURNS - 1 - turn] : pairs[turn]);
        const uints ordered = as_uints(from_lanes(taken, LANE_NUMBERS ^ (0u - backwards)));
        finds[turn] = finds_of(ordered, ordered != 0u);
    }
}

/* All the tests come before any listing. A find's place in a list depends on the one before, and a CPU may
 * hold back loads until it knows where earlier stores go. */
INLINE void open_nodes(global const uint *words, Agenda *agenda, const Rays *rays, const Words *limits,
                       uint find)
{
    const uint count = LANES == 1 ? 1 : LESSER(agenda->node_count, (uint)LANES);
    agenda->node_count -= count;
    Finds finds[LANES * NODE_TURNS];
    for (uint i = 0; i < count; i++)
        open_node(words, rays, limits, (agenda->nodes + agenda->node_count)[i], find, finds + i * NODE_TURNS);
    for (uint i = 0; i < count * NODE_TURNS; i++) {
        add_node_pairs(agenda, finds[i].pairs, finds[i].met & ~finds[i].leaves);
        add_leaf_pairs(agenda, finds[i].pairs, finds[i].met & finds[i].leaves);
    }
}

INLINE Vectors vectors_from_lanes(Vectors values, uints sources)
{
    return (Vectors){from_lanes(values.x, sources), from_lanes(values.y, sources),
                     from_lanes(values.z, sources)};
}

INLINE Rays rays_of_pairs(const Rays *rays, uints pairs)
{
    return (Rays){vectors_from_lanes(rays->origin, pairs),
                  vectors_from_lanes(rays->direction, pairs),
                  {vectors_from_lanes(rays->slabs.inverse, pairs),
                   vectors_from_lanes(rays->slabs.to_low, pairs),
                   vectors_from_lanes(rays->slabs.to_high, pairs)},
                  {vectors_from_lanes(rays->frame.across, pairs), vectors_from_lanes(rays->frame.up, pairs)},
                  from_lanes(rays->across, pairs),
                  from_lanes(rays->up, pairs)};
}

INLINE Strikes strike_pairs(global const uint *words, const uint *batch, const Rays *rays, floats limits)
{
    uint places[LANES];
#pragma unroll
    for (uint lane = 0; lane < LANES; lane++)
        places[lane] = start_of(batch[lane]);
    Leaves leaves;
#pragma unroll
    for (uint column = 0; column < sizeof leaves / sizeof(floats); column += ROW_WORDS)
        gather_rows(words + column, places, leaves.columns + column);
    const uints pairs = *(private const loose_uints *)batch;
    const Rays own = rays_of_pairs(rays, pairs);
    return strike_leaves(&own, &leaves, pick(pairs != 0u, from_lanes(limits, pairs), RESTING));
}

/* With FIND_ANY, a ray that is blocked rests from then on. */
INLINE floats without_blocked(floats limits, uint blocked)
{
    return pick(((uints)1 << LANE_NUMBERS & blocked) != 0u, RESTING, limits);
}

INLINE void try_leaves(global const uint *words, Agenda *agenda, const Rays *rays, Words *limits, uint find,
                       Hits *hits)
{
    const uint *batch = agenda->leaves + agenda->leaf_count - LANES;
    agenda->leaf_count -= LESSER(agenda->leaf_count, (uint)LANES);
    floats limit = limits->reals;
    const Strikes strikes = strike_pairs(words, batch, rays, limit);
    if (find == FIND_ANY) {
        const uints lanes = *(private const loose_uints *)batch % (uint)LANES;
        limit = without_blocked(limit, bits_of_all_lanes(strikes.met ? (uints)1 << lanes : 0u));
    } else {
        const Words distances = {.reals = strikes.distance};
        FOR_EACH_BIT(i, lane_bits(strikes.met)) {
            global const Leaf *leaf = leaf_at(words, batch[i % LANES]);
            const uint face = lane_bits(strikes.on_second) >> i & 1;
            keep_nearer(hits, &limit, LANE_NUMBERS == batch[i % LANES] % LANES, distances.real_of[i % LANES],
                        leaf, face, spread_point(leaf->faces[face].normal));
        }
    }
    limits->reals = limit;
}

/* Every ray tries one leaf. Returns the lanes that need go no further. */
INLINE uint share_leaf(global const uint *words, uint link, const Rays *rays, floats *limit, uint find,
                       Hits *hits)
{
    const Leaves spread = spread_leaf(words + start_of(link));
    const Strikes strikes = strike_leaves(rays, &spread, *limit);
    if (find == FIND_ANY)
        return lane_bits(strikes.met);
    global const Leaf *leaf = leaf_at(words, link);
#pragma unroll
    for (uint face = 0; face < 2; face++)
        keep_nearer(hits, limit, strikes.met && (face ? strikes.on_second : !strikes.on_second),
                    strikes.distance, leaf, face, spread.of.normals[face]);
    return 0;
}

/* Here the lanes are the rays. Where many meet few leaves, as those from one point do, it is quicker to have
 * all of them try each leaf than to gather pairs. */
INLINE void enter_starts(global const uint *words, Agenda *agenda, const Rays *rays, Words *limits,
                         const uint *starts, uint chosen, uint find, Hits *hits)
{
    uint links[MOST_STARTS], met[MOST_STARTS];
    uint entered = 0, leaves = 0, pairs = 0;
    FOR_EACH_BIT(i, chosen) {
        links[i] = branch_link(words, starts[i]);
        met[i] = lane_bits(meets_boxes(rays->slabs, branch_box(words, starts[i]), limits->reals));
        entered |= (uint)(met[i] != 0) << i;
        leaves |= links[i] / LINKS_TO_LEAF % 2 << i;
        pairs += count_bits(met[i]);
    }
    uint blocked = 0;
    if (LANES > 1 && count_bits(entered & leaves) <= 3 + pairs / 4) {
        floats limit = limits->reals;
        FOR_EACH_BIT(i, entered & leaves)
            blocked |= share_leaf(words, links[i], rays, &limit, find, hits);
        limits->reals = without_blocked(limit, blocked);
    } else {
        FOR_EACH_BIT(i, entered & leaves)
            add_leaf_pairs(agenda, links[i] + LANE_NUMBERS, met[i]);
    }
    FOR_EACH_BIT(i, entered & ~leaves)
        add_node_pairs(agenda, links[i] + LANE_NUMBERS, met[i] & ~blocked);
}

/* Casts from the roots that are not 0, and from the starts that have a bit in `chosen`. The origin is in the
 * level's own frame. With FIND_ANY, only the hits' parts mean anything. */
INLINE Hits cast_from(global const uint *words, Roots roots, const uint *starts, uint chosen, Vectors origin,
                      Vectors direction, floats length, mask lanes, uint find)
{
    Hits hits = {length, NO_PART, 0u, ZERO_VECTORS};
    if (!(roots.parts | roots.obstacles | chosen))
        return hits;
    const Rays rays = aim_rays(origin, direction);
    Words limits = {.reals = pick(lanes, length, RESTING)};
    uint nodes[NODE_PAIRS_ROOM];
    uint leaves[LANES + LEAF_PAIRS_ROOM];
    *(private loose_uints *)leaves = 0u;
    Agenda agenda = {nodes, leaves + LANES, 0, 0};
    if (roots.obstacles)
        add_node_pairs(&agenda, roots.obstacles + LANE_NUMBERS, lane_bits(lanes));
    if (roots.parts)
        add_node_pairs(&agenda, roots.parts + LANE_NUMBERS, lane_bits(lanes));
    enter_starts(words, &agenda, &rays, &limits, starts, chosen, find, &hits);
    do {
        while (agenda.node_count > 0 && agenda.leaf_count < LANES)
            open_nodes(words, &agenda, &rays, &limits, find);
        while (agenda.leaf_count >= (agenda.node_count > 0 ? LANES : 1))
            try_leaves(words, &agenda, &rays, &limits, find, &hits);
    } while (agenda.node_count > 0 && any_lane(limits.reals >= 0.0f));
    if (find == FIND_ANY)
        hits.part = lanes && limits.reals < 0.0f ? (uints)0 : hits.part;
    return hits;
}

#endif

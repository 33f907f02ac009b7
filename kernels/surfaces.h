/* What rays and points, one in each lane, make of one box or one leaf of the level.
 *
 * No result depends on the tree or on the other lanes. A triangle counts only where its leaf's own box
 * passes the very test that the tree's boxes do, and never as nearer than that box. The test is monotonic
 * in the box, rounding included, so every box above the leaf passes too. */
#ifndef KERNELS_SURFACES_H
#define KERNELS_SURFACES_H

#include "level_layout.h"
#include "vectors.h"

/* The limit of a lane that wants nothing more. */
#define RESTING (-1.0f)

typedef struct Hits {
    floats distance;
    uints part; /* NO_PART where nothing was found */
    uints triangle;
    Vectors normal;
} Hits;

/* With a unit vector, three at right angles. */
typedef struct Frame {
    Vectors across;
    Vectors up;
} Frame;

typedef struct Rays {
    Vectors origin;
    Vectors direction;
    Vectors inverse;
    Vectors to_low; /* added to a box's face times the inverse, the distance to it, padded outwards */
    Vectors to_high;
    Frame frame;
    floats across; /* less the origin's place in the frame */
    floats up;
} Rays;

/* Where a ray is inside a box, as the bits of floats. */
typedef struct Passage {
    ints entry;
    ints exit;
} Passage;

INLINE Vectors spread_point(global const float *point)
{
    return (Vectors){point[0], point[1], point[2]};
}

/* The branchless construction of Duff and others (2017). */
INLINE Frame frame_round(Vectors axis)
{
    const floats side = axis.z < 0.0f ? (floats)-1.0f : (floats)1.0f;
    const floats scale = -1.0f / (side + axis.z);
    const floats mixed = axis.x * axis.y * scale;
    return (Frame){{fma(side * axis.x, axis.x * scale, (floats)1.0f), side * mixed, -side * axis.x},
                   {mixed, fma(axis.y, axis.y * scale, side), -axis.y}};
}

INLINE floats slack_at(Vectors point)
{
    const floats x = fabs(point.x);
    const floats y = fabs(point.y);
    const floats z = fabs(point.z);
    return GREATER(GREATER(x, y), z) * ROUNDING_SLACK;
}

/* Finite, so that a level or axis-aligned ray meets no NaN. */
INLINE floats guarded_inverse(floats component)
{
    return 1.0f / (fabs(component) < 1e-20f ? (floats)1e-20f : component);
}

INLINE Rays aim_rays(Vectors origin, Vectors direction)
{
    const floats slack = slack_at(origin);
    const Vectors inverse = {guarded_inverse(direction.x), guarded_inverse(direction.y),
                             guarded_inverse(direction.z)};
    const Frame frame = frame_round(direction);
    return (Rays){
        origin,
        direction,
        inverse,
        {(-slack - origin.x) * inverse.x, (-slack - origin.y) * inverse.y, (-slack - origin.z) * inverse.z},
        {(slack - origin.x) * inverse.x, (slack - origin.y) * inverse.y, (slack - origin.z) * inverse.z},
        frame,
        -inner(origin, frame.across),
        -inner(origin, frame.up)};
}

/* Distances are compared as integers, which a CPU does on twice as many units as floats. That misorders
 * only two negative ones, and the box is then behind the ray either way. */
INLINE Passage narrowed(Passage so_far, floats one_face, floats other_face)
{
    const ints one = as_ints(one_face);
    const ints other = as_ints(other_face);
    const ints entry = LESSER(one, other);
    const ints exit = GREATER(one, other);
    return (Passage){GREATER(entry, so_far.entry), LESSER(exit, so_far.exit)};
}

INLINE Passage pass_box(const Rays *rays, global const float *low, global const float *high, Passage within)
{
    const Vectors a = spread_point(low);
    const Vectors b = spread_point(high);
    const Vectors by = rays->inverse;
    within = narrowed(within, fma(a.x, by.x, rays->to_low.x), fma(b.x, by.x, rays->to_high.x));
    within = narrowed(within, fma(a.y, by.y, rays->to_low.y), fma(b.y, by.y, rays->to_high.y));
    return narrowed(within, fma(a.z, by.z, rays->to_low.z), fma(b.z, by.z, rays->to_high.z));
}

INLINE floats gap_between(floats point, float low, float high)
{
    const floats gap = GREATER(low - point, point - high);
    return GREATER(gap, 0.0f);
}

INLINE floats square_to_box(Vectors point, global const float *low, global const float *high)
{
    const Vectors gap = {gap_between(point.x, low[0], high[0]), gap_between(point.y, low[1], high[1]),
                         gap_between(point.z, low[2], high[2])};
    return inner(gap, gap);
}

/* Takes a triangle where it is within the limit and beats the best so far. Equals go by their numbers. */
INLINE void keep_nearer(Hits *hits, floats *limit, mask met, floats distance, global const Leaf *leaf,
                        uint face, Vectors normal)
{
    const uint triangle = leaf->faces[face].triangle;
    const mask earlier = leaf->part < hits->part || (leaf->part == hits->part && triangle < hits->triangle);
    const mask nearer = met && (distance < *limit || (distance == *limit && earlier));
    *limit = nearer ? distance : *limit;
    *hits = (Hits){nearer ? distance : hits->distance, nearer ? (uints)leaf->part : hits->part,
                   nearer ? (uints)triangle : hits->triangle, choose(nearer, normal, hits->normal)};
}

/* A corner as a ray sees it, with the ray itself at (0, 0). */
typedef struct Seen {
    floats across;
    floats up;
} Seen;

INLINE Seen seen_along(const Rays *rays, global const float *corner)
{
    const Vectors at = spread_point(corner);
    const Frame *frame = &rays->frame;
    return (Seen){
        fma(at.x, frame->across.x, fma(at.y, frame->across.y, fma(at.z, frame->across.z, rays->across))),
        fma(at.x, frame->up.x, fma(at.y, frame->up.y, fma(at.z, frame->up.z, rays->up)))};
}

/* Which side of an edge the ray is on. This makes the test watertight: a corner is seen at one place by all
 * its triangles, and two rounded products may tie but never swap. An fma here would break that. */
INLINE floats side_of_edge(Seen from, Seen to)
{
    return from.across * to.up - from.up * to.across;
}

/* A tie is inside. Three are a triangle seen edge-on, whose neighbours close the gap. */
INLINE mask on_one_side(floats a, floats b, floats c)
{
    const floats least = LESSER(LESSER(a, b), c);
    const floats greatest = GREATER(GREATER(a, b), c);
    return (least < 0.0f) != (greatest > 0.0f);
}

/* Which lanes' rays, however long, pass through each of a leaf's triangles. */
typedef struct Piercing {
    mask first;
    mask second;
} Piercing;

INLINE Piercing pierce_leaf(const Rays *rays, global const Leaf *leaf)
{
    const Seen a = seen_along(rays, leaf->corners[0]);
    const Seen b = seen_along(rays, leaf->corners[1]);
    const Seen c = seen_along(rays, leaf->corners[2]);
    const Seen d = seen_along(rays, leaf->corners[3]);
    const floats shared = side_of_edge(c, a);
    return (Piercing){on_one_side(side_of_edge(a, b), side_of_edge(b, c), shared),
                      on_one_side(side_of_edge(d, c), side_of_edge(a, d), shared)};
}

/* Negative for a miss. It goes by the triangle's plane, which is exact for floors and walls of any size. */
INLINE floats distance_to_face(const Rays *rays, global const Leaf *leaf, uint face)
{
    const Passage box = pass_box(rays, leaf->low, leaf->high, (Passage){0, as_int(FLT_MAX)});
    const Vectors normal = spread_point(leaf->faces[face].normal);
    const floats distance =
        inner(minus(spread_point(leaf->corners[0]), rays->origin), normal) / inner(rays->direction, normal);
    /* A ray that starts inside the box may have the plane behind it. */
    const floats entry = box.entry > 0 ? as_floats(box.entry) : RESTING;
    const floats entered = GREATER(distance, entry);
    return box.entry <= box.exit ? LESSER(entered, as_floats(box.exit)) : RESTING;
}

/* A bit for each lane. */
INLINE uint lanes_blocked_by(const Rays *rays, global const Leaf *leaf, floats limit)
{
    const Piercing inside = pierce_leaf(rays, leaf);
    const uint either = lane_bits(inside.first || inside.second);
    if (LANES == 1 && !either)
        return 0;
    const floats first = distance_to_face(rays, leaf, 0);
    const uint within_first = lane_bits(first >= 0.0f && first <= limit);
    if (leaf->flat)
        return either & within_first;
    const floats second = distance_to_face(rays, leaf, 1);
    return (lane_bits(inside.first) & within_first) |
           lane_bits(inside.second && second >= 0.0f && second <= limit);
}

INLINE void cast_at_leaf(const Rays *rays, global const Leaf *leaf, Hits *hits, floats *limit)
{
    const Piercing inside = pierce_leaf(rays, leaf);
    if (!any_lane(inside.first || inside.second))
        return;
#pragma unroll
    for (uint face = 0; face < 2; face++) {
        const floats distance = distance_to_face(rays, leaf, face) + 0.0f; /* never -0 */
        keep_nearer(hits, limit, (face ? inside.second : inside.first) && distance >= 0.0f, distance, leaf,
                    face, spread_point(leaf->faces[face].normal));
    }
}

/* The way from a triangle's nearest point to `point`. */
INLINE Vectors away_from_face(Vectors point, global const Leaf *leaf, uint face)
{
    const Vectors normal = spread_point(leaf->faces[face].normal);
    Vectors away = ZERO_VECTORS;
    floats least = INFINITY;
    floats sides[3];
#pragma unroll
    for (uint edge = 0; edge < 3; edge++) {
        const Vectors from = spread_point(leaf->corners[edge == 0 ? 0 : edge + face]);
        const Vectors along = minus(spread_point(leaf->corners[edge == 2 ? 0 : edge + face + 1]), from);
        const Vectors offset = minus(point, from);
        const floats share = inner(offset, along) / inner(along, along);
        const Vectors from_edge = plus_scaled(offset, along, -CLAMPED(share, 0.0f, 1.0f));
        const floats square = inner(from_edge, from_edge);
        away = choose(square < least, from_edge, away);
        least = LESSER(square, least);
        sides[edge] = inner(offset, crossed(along, normal));
    }
    const floats height = inner(minus(point, spread_point(leaf->corners[0])), normal);
    return choose(on_one_side(sides[0], sides[1], sides[2]), scaled(normal, height), away);
}

/* Distances are squared here, and the normal is the way from the surface, not yet of unit length. */
INLINE void approach_leaf(Vectors point, global const Leaf *leaf, Hits *hits, floats *limit)
{
    const floats to_box = square_to_box(point, leaf->low, leaf->high);
    if (!any_lane(to_box <= *limit))
        return;
    for (uint face = 0; face <= leaf->faces[1].triangle - leaf->faces[0].triangle; face++) {
        const Vectors away = away_from_face(point, leaf, face);
        const floats square = inner(away, away);
        keep_nearer(hits, limit, *limit >= 0.0f, GREATER(square, to_box), leaf, face,
                    choose(square > NO_LENGTH, away, spread_point(leaf->faces[face].normal)));
    }
}

#endif

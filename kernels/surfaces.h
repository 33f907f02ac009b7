/* What rays and points, one in each lane, make of the level's leaves.
 *
 * No result depends on the tree or on the other lanes. A triangle counts only where its leaf's own box
 * passes the very test that the tree's boxes do, and never as nearer than that box. Every box above the
 * leaf then passes too. */
#ifndef KERNELS_SURFACES_H
#define KERNELS_SURFACES_H

#include "branches.h"
#include "shuffles.h"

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
    Slabs slabs;
    Frame frame;
    floats across; /* less the origin's place in the frame */
    floats up;
} Rays;

/* The part of a Leaf that rays meet, one in each lane. */
typedef union Leaves {
    struct {
        Vectors corners[4];
        Vectors normals[2];
        Boxes box;
    } of;
    floats columns[3 * ROW_WORDS];
} Leaves;

INLINE Leaves spread_leaf(global const uint *leaf)
{
    Leaves leaves;
#pragma unroll
    for (uint column = 0; column < sizeof leaves / sizeof(floats); column++)
        leaves.columns[column] = as_float(leaf[column]);
    return leaves;
}

INLINE global const Leaf *leaf_at(global const uint *words, uint link)
{
    return (global const Leaf *)(words + start_of(link));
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

INLINE Rays aim_rays(Vectors origin, Vectors direction)
{
    const Frame frame = frame_round(direction);
    return (Rays){origin,
                  direction,
                  slabs_of(origin, direction),
                  frame,
                  -inner(origin, frame.across),
                  -inner(origin, frame.up)};
}

/* Takes a triangle where it is within the limit and beats the best so far. Equals go by their numbers. */
INLINE void keep_nearer(Hits *hits, floats *limit, mask met, floats distance, global const Leaf *leaf,
                        uint face, Vectors normal)
{
    const uint triangle = leaf->triangles[face];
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

INLINE Seen seen_along(const Rays *rays, Vectors at)
{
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

INLINE Piercing pierce_leaves(const Rays *rays, const Leaves *leaves)
{
    const Seen a = seen_along(rays, leaves->of.corners[0]);
    const Seen b = seen_along(rays, leaves->of.corners[1]);
    const Seen c = seen_along(rays, leaves->of.corners[2]);
    const Seen d = seen_along(rays, leaves->of.corners[3]);
    const floats shared = side_of_edge(c, a);
    return (Piercing){on_one_side(side_of_edge(a, b), side_of_edge(b, c), shared),
                      on_one_side(side_of_edge(d, c), side_of_edge(a, d), shared)};
}

/* Negative if it is behind. It goes by the triangle's plane, which is exact for floors and walls of any size.
 */
INLINE floats distance_to_face(const Rays *rays, const Leaves *leaves, uint face, Passage box)
{
    const Vectors normal = leaves->of.normals[face];
    const floats distance =
        inner(minus(leaves->of.corners[0], rays->origin), normal) / inner(rays->direction, normal);
    /* A ray that starts inside the box may have the plane behind it. */
    const floats entry = pick(box.entry > 0, as_floats(box.entry), RESTING);
    const floats entered = GREATER(distance, entry);
    return LESSER(entered, as_floats(box.exit)) + 0.0f; /* never -0 */
}

/* Where each lane's ray first meets its own leaf, within the limit. */
typedef struct Strikes {
    mask met;
    mask on_second;
    floats distance;
} Strikes;

/* As unsigned integers, negative distances come after all others. So a miss is one more of those, and a
 * single comparison does for a chain of slow ones. */
INLINE Strikes strike_leaves(const Rays *rays, const Leaves *leaves, floats limit)
{
    const Piercing inside = pierce_leaves(rays, leaves);
    if (SKIPS(inside.first || inside.second))
        return (Strikes){0, 0, 0.0f};
    const Passage box = pass_boxes(rays->slabs, leaves->of.box, FLT_MAX);
    const uints first = as_uints(pick(inside.first, distance_to_face(rays, leaves, 0, box), RESTING));
    const uints second = as_uints(pick(inside.second, distance_to_face(rays, leaves, 1, box), RESTING));
    const uints nearer = LESSER(first, second);
    const uints beyond = box.entry <= LESSER(box.exit, as_ints(limit)) ? as_uints(limit) + 1u : 0u;
    return (Strikes){nearer < beyond, second < first, as_floats(nearer)};
}

INLINE floats height_over_face(Vectors point, global const Leaf *leaf, uint face)
{
    return inner(minus(point, spread_point(leaf->corners[0])), spread_point(leaf->faces[face].normal));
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
    return choose(on_one_side(sides[0], sides[1], sides[2]),
                  scaled(normal, height_over_face(point, leaf, face)), away);
}

/* Distances are squared here, and the normal is the way from the surface, not yet of unit length. */
INLINE void approach_leaf(Vectors point, global const Leaf *leaf, floats to_box, Hits *hits, floats *limit)
{
    for (uint face = 0; face <= leaf->triangles[1] - leaf->triangles[0]; face++) {
        const Vectors away = away_from_face(point, leaf, face);
        const floats square = inner(away, away);
        keep_nearer(hits, limit, *limit >= 0.0f, GREATER(square, to_box), leaf, face,
                    choose(square > NO_LENGTH, away, spread_point(leaf->faces[face].normal)));
    }
}

#endif

/* What rays, points and other boxes make of boxes, one in each lane. Every test is monotonic in the box,
 * rounding included: what meets a box meets any that holds it. */
#ifndef KERNELS_BOXES_H
#define KERNELS_BOXES_H

#include "level_layout.h"
#include "vectors.h"

typedef struct Boxes {
    Vectors low;
    Vectors high;
} Boxes;

/* Rays, as the test of a box needs them. */
typedef struct Slabs {
    Vectors inverse;
    Vectors to_low; /* added to a box's face times the inverse, the distance to it, padded outwards */
    Vectors to_high;
} Slabs;

/* Where a ray is inside a box, as the bits of floats. */
typedef struct Passage {
    ints entry;
    ints exit;
} Passage;

INLINE Vectors spread_point(global const float *point)
{
    return (Vectors){point[0], point[1], point[2]};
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

INLINE Slabs slabs_of(Vectors origin, Vectors direction)
{
    const floats slack = slack_at(origin);
    const Vectors by = {guarded_inverse(direction.x), guarded_inverse(direction.y),
                        guarded_inverse(direction.z)};
    return (Slabs){by,
                   {(-slack - origin.x) * by.x, (-slack - origin.y) * by.y, (-slack - origin.z) * by.z},
                   {(slack - origin.x) * by.x, (slack - origin.y) * by.y, (slack - origin.z) * by.z}};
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

INLINE Passage pass_boxes(Slabs rays, Boxes boxes, floats limit)
{
    const Vectors a = boxes.low;
    const Vectors b = boxes.high;
    const Vectors by = rays.inverse;
    Passage within = {0, as_ints(limit)};
    within = narrowed(within, fma(a.x, by.x, rays.to_low.x), fma(b.x, by.x, rays.to_high.x));
    within = narrowed(within, fma(a.y, by.y, rays.to_low.y), fma(b.y, by.y, rays.to_high.y));
    return narrowed(within, fma(a.z, by.z, rays.to_low.z), fma(b.z, by.z, rays.to_high.z));
}

INLINE mask meets_boxes(Slabs rays, Boxes boxes, floats limit)
{
    const Passage passage = pass_boxes(rays, boxes, limit);
    return passage.entry <= passage.exit;
}

INLINE Vectors least_of(Vectors a, Vectors b)
{
    return (Vectors){LESSER(a.x, b.x), LESSER(a.y, b.y), LESSER(a.z, b.z)};
}

INLINE Vectors greatest_of(Vectors a, Vectors b)
{
    return (Vectors){GREATER(a.x, b.x), GREATER(a.y, b.y), GREATER(a.z, b.z)};
}

INLINE floats square_between(Boxes one, Boxes other)
{
    const Vectors gap =
        greatest_of(greatest_of(minus(other.low, one.high), minus(one.low, other.high)), ZERO_VECTORS);
    return inner(gap, gap);
}

INLINE floats square_to_boxes(Vectors point, Boxes boxes)
{
    return square_between((Boxes){point, point}, boxes);
}

/* By the signs of differences, which take a third as long as a chain of comparisons. */
INLINE mask overlap(Boxes one, Boxes other)
{
    const Vectors a = minus(other.high, one.low);
    const Vectors b = minus(one.high, other.low);
    return (as_ints(a.x) | as_ints(a.y) | as_ints(a.z) | as_ints(b.x) | as_ints(b.y) | as_ints(b.z)) >= 0;
}

/* One box round those of the true lanes, in every lane. */
INLINE Boxes box_round_lanes(Boxes boxes, mask lanes)
{
    const Vectors low = choose(lanes, boxes.low, (Vectors){INFINITY, INFINITY, INFINITY});
    const Vectors high = choose(lanes, boxes.high, (Vectors){-INFINITY, -INFINITY, -INFINITY});
    return (Boxes){{least_float(low.x), least_float(low.y), least_float(low.z)},
                   {greatest_float(high.x), greatest_float(high.y), greatest_float(high.z)}};
}

/* Round each lane's line, and all that is within `margin` of it. */
INLINE Boxes boxes_round(Vectors from, Vectors to, floats margin)
{
    const Vectors margins = {margin, margin, margin};
    return (Boxes){minus(least_of(from, to), margins), plus(greatest_of(from, to), margins)};
}

#endif

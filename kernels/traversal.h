/* The three questions that kernels ask of the level. A kernel takes LEVEL_PARAMETERS, which the host fills
 * with LEVEL_ARGUMENTS. */
#ifndef KERNELS_TRAVERSAL_H
#define KERNELS_TRAVERSAL_H

#include "casting.h"
#include "closest.h"

#define LEVEL_PARAMETERS Level level, global const uint *level_words

/* No ray is longer, so that nothing reaches NOWHERE. */
#define LONGEST_RAY 1e15f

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

/* Trades the roots for starts, and returns a bit for each. They cost a single ray more than they save it,
 * unless others will follow `all_round`. */
INLINE uint share_descent(global const uint *words, Roots *roots, Vectors origin, Vectors direction,
                          floats length, mask lanes, bool all_round, uint starts[STARTS_ROOM])
{
    const bool pays = all_round | (LANES > 1);
    if (!pays || !any_lane(lanes))
        return 0;
    const uint found =
        find_starts(words, *roots, reach_of(origin, direction, length, lanes, all_round), starts);
    *roots = NO_ROOTS;
    return found;
}

INLINE Hits cast_rays(const Level *level, global const uint *words, Vectors position, Vectors direction,
                      floats length, mask lanes, uint find)
{
    const Vectors origin = in_level(level, position);
    const floats limit = LESSER(length, LONGEST_RAY);
    Roots roots = roots_near(level, words, origin, limit, &lanes);
    uint starts[STARTS_ROOM];
    const uint all = share_descent(words, &roots, origin, direction, limit, lanes, false, starts);
    return cast_from(words, roots, starts, all, origin, direction, limit, lanes, find);
}

/* A normal, turned to the side that a ray comes from. */
INLINE Vectors against(Vectors normal, Vectors direction)
{
    return choose(inner(normal, direction) > 0.0f, minus(ZERO_VECTORS, normal), normal);
}

/* In the three below, positions are the caller's, directions have unit length, lengths are not negative,
 * and a surface at exactly that length counts. Lanes that are false may hold anything, and find nothing. */

/* Whether any triangle, from either side, is in the way. */
INLINE mask is_blocked(const Level *level, global const uint *words, Vectors position, Vectors direction,
                       floats length, mask lanes)
{
    return cast_rays(level, words, position, direction, length, lanes, FIND_ANY).part != NO_PART;
}

/* The first triangle in the way, with the normal of its winding. A miss has the whole length. */
INLINE Hits first_hits(const Level *level, global const uint *words, Vectors position, Vectors direction,
                       floats length, mask lanes)
{
    return cast_rays(level, words, position, direction, length, lanes, FIND_FIRST);
}

/* The nearest surface within `radius`. The normal points from it to the position. A miss has the radius. */
INLINE Hits nearest_surfaces(const Level *level, global const uint *words, Vectors position, floats radius,
                             mask lanes)
{
    const Vectors point = in_level(level, position);
    const floats limit = LESSER(radius, LONGEST_RAY);
    const Roots roots = roots_near(level, words, point, limit, &lanes);
    Hits hits = closest_from(words, roots, point, limit, lanes, false, 0.0f);
    hits.distance = hits.part != NO_PART ? sqrt(hits.distance) : radius;
    hits.normal = unit(hits.normal);
    return hits;
}

#endif

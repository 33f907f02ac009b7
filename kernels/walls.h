/* The questions that fliers ask of the level. */
#ifndef KERNELS_WALLS_H
#define KERNELS_WALLS_H

#include "flight_layout.h"
#include "traversal.h"

/* A traversal is long to compile, so a CPU's program keeps one copy of it. On a GPU a call would put its
 * arguments in slow memory, and Oclgrind cannot run what the compiler leaves round one. */
#if LANES > 1 || defined(__x86_64__) || defined(__aarch64__)
#define COMPILED_ONCE static __attribute__((noinline))
#else
#define COMPILED_ONCE INLINE
#endif

struct Walls {
    Level level;
    global const uint *words;
    bool planar;
};

typedef struct Contact {
    mask found;
    floats distance;
    Vectors normal; /* of unit length, on the asker's side */
} Contact;

/* How far fliers stay from surfaces: 2 mm, or where floats are coarse, 32 times the spacing of the greatest
 * number that a test within `reach` of the position can meet. */
INLINE floats skin_at(const Walls *walls, Vectors position, floats reach)
{
    const floats own = slack_at(position);
    const floats levels = slack_at(in_level(&walls->level, position));
    const floats skin = 2.0f * fma(reach, (floats)ROUNDING_SLACK, GREATER(own, levels));
    return GREATER(skin, 0.002f);
}

INLINE Contact nearer_contact(Contact one, Contact other)
{
    const mask takes = other.found && (!one.found || other.distance < one.distance);
    return (Contact){one.found || other.found, takes ? other.distance : one.distance,
                     choose(takes, other.normal, one.normal)};
}

COMPILED_ONCE Contact wall_along(const Walls *walls, Vectors position, Vectors direction, floats length,
                                 mask lanes)
{
    const Hits hits = first_hits(&walls->level, walls->words, position, direction, length, lanes);
    return (Contact){hits.part != NO_PART, hits.distance, against(hits.normal, direction)};
}

/* The floor under a planar world is no wall, and would hide those that are. Rays in the plane pass over it,
 * and one of four finds any wall that is within 0.7 of the radius. */
COMPILED_ONCE Contact wall_in_plane(const Walls *walls, Vectors position, floats radius, mask lanes)
{
    Contact nearest = {0, radius, ZERO_VECTORS};
#pragma nounroll
    for (uint side = 0; side < 4; side++) {
        const float sign = side & 1 ? -1.0f : 1.0f;
        const Vectors direction = {side & 2 ? 0.0f : sign, 0.0f, side & 2 ? sign : 0.0f};
        Contact met = wall_along(walls, position, direction, radius, lanes);
        met.normal = unit(flattened(met.normal, true));
        met.distance *= -inner(met.normal, direction);
        nearest = nearer_contact(nearest, met);
    }
    return nearest;
}

COMPILED_ONCE Contact surface_near(const Walls *walls, Vectors position, floats radius, mask lanes)
{
    const Hits hits = nearest_surfaces(&walls->level, walls->words, position, radius, lanes);
    return (Contact){hits.part != NO_PART, hits.distance, hits.normal};
}

/* The nearest surface that could stop a flier. */
INLINE Contact wall_near(const Walls *walls, Vectors position, floats radius, mask lanes)
{
    const Contact nearest = surface_near(walls, position, radius, lanes);
    if (walls->planar && any_lane(nearest.found))
        return wall_in_plane(walls, position, radius, nearest.found);
    return nearest;
}

#endif

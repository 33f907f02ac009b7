/* What the box does to agents. */
#ifndef KERNELS_BOUNDS_H
#define KERNELS_BOUNDS_H

#include "layout.h"
#include "vectors.h"

INLINE floats steer_along(const Space *space, floats position, uint axis)
{
    return (CLAMPED(position, space->calm_low[axis], space->calm_high[axis]) - position) * space->turn[axis];
}

/* The acceleration back into the box; zero unless the bounds steer. */
INLINE Vectors steer_back(const Space *space, Vectors position)
{
    return (Vectors){steer_along(space, position.x, 0), steer_along(space, position.y, 1),
                     steer_along(space, position.z, 2)};
}

/* The box holds its low face and not its high one. */
INLINE floats wrap_along(const Space *space, floats position, uint axis)
{
    const float low = space->low[axis];
    const float high = space->high[axis];
    const mask outside = position < low || position >= high;
    if (!any_lane(outside))
        return position;
    const floats wrapped = fma(floor((position - low) / (high - low)), (floats)(low - high), position);
    return outside ? (wrapped >= low && wrapped < high ? wrapped : low) : position;
}

INLINE Vectors wrap(const Space *space, Vectors position)
{
    if (space->bounds != BOUNDS_WRAP)
        return position;
    return (Vectors){wrap_along(space, position.x, 0),
                     space->planar ? position.y : wrap_along(space, position.y, 1),
                     wrap_along(space, position.z, 2)};
}

INLINE Vectors wrap_move(const Space *space, Vectors position)
{
    return space->walled ? position : wrap(space, position);
}

#endif

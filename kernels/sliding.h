/* Moves agents as far as the level lets them, and along what stops them.
 *
 * A move is made in straight legs. A leg is taken only if a ray finds it clear for a skin beyond its end, and
 * no surface is within a quarter of a skin of that end. The skin is far more than any rounding, so the next
 * leg's ray starts on the side where this one's ended.
 *
 * The straight line from the move's start to its end is kept clear as well, since that is the path which a
 * renderer or a trajectory shows. So a flier takes two steps to round a corner. */
#ifndef KERNELS_SLIDING_H
#define KERNELS_SLIDING_H

#include "layout.h"
#include "walls.h"

/* What is left of a move after this many is dropped. */
enum { MOST_LEGS = 8 };

typedef struct Slide {
    Vectors position;
    Vectors remaining;
    Vectors velocity;
    Vectors last_normal; /* zero until it meets a wall */
    floats skin;
    Vectors start; /* of the move, or of its part since it wrapped */
} Slide;

INLINE mask differ(Vectors a, Vectors b)
{
    return a.x != b.x || a.y != b.y || a.z != b.z;
}

/* Without its part that goes into the wall. Between this wall and the last, it runs along their crease. */
INLINE Vectors along_wall(Vectors motion, Vectors normal, Vectors last_normal)
{
    const floats into = inner(motion, normal);
    const Vectors flat = plus_scaled(motion, normal, -LESSER(into, 0.0f));
    const Vectors crease = unit(crossed(normal, last_normal));
    const mask wedged = inner(flat, last_normal) < 0.0f && inner(normal, last_normal) < 0.0f;
    return choose(wedged, scaled(crease, inner(motion, crease)), flat);
}

INLINE void deflect(Slide *slide, Vectors normal, mask lanes)
{
    slide->remaining =
        choose(lanes, along_wall(slide->remaining, normal, slide->last_normal), slide->remaining);
    slide->velocity = choose(lanes, along_wall(slide->velocity, normal, slide->last_normal), slide->velocity);
    slide->last_normal = choose(lanes, normal, slide->last_normal);
}

INLINE floats distance_to_face_of_box(const Space *space, floats position, floats direction, uint axis)
{
    const floats face = direction > 0.0f ? (floats)space->high[axis] : (floats)space->low[axis];
    return fabs(direction) > 1e-20f ? fabs((face - position) / direction) : FLT_MAX;
}

/* Within the box, which does not hold its high face; at the far side for those that `leave`. */
INLINE floats enter_box(const Space *space, floats position, floats direction, mask leave, uint axis)
{
    const float low = space->low[axis];
    const float high = nextafter(space->high[axis], low);
    return leave ? (direction > 0.0f ? (floats)low : (floats)high) : CLAMPED(position, low, high);
}

/* In a wrapped box a leg ends at a face, and the next begins at the opposite one. Shortens `travel`, and
 * returns the lanes for which it did. */
INLINE mask end_leg(const Space *space, Vectors from, Vectors direction, floats *travel, Vectors *end)
{
    *end = plus_scaled(from, direction, *travel);
    if (space->bounds != BOUNDS_WRAP)
        return 0;
    const Vectors exits = {distance_to_face_of_box(space, from.x, direction.x, 0),
                           distance_to_face_of_box(space, from.y, direction.y, 1),
                           distance_to_face_of_box(space, from.z, direction.z, 2)};
    const floats exit = LESSER(LESSER(exits.x, exits.y), exits.z);
    const mask leaves = exit < *travel;
    *travel = LESSER(exit, *travel);
    *end = plus_scaled(from, direction, *travel);
    end->x = enter_box(space, end->x, direction.x, leaves && exits.x == exit, 0);
    end->y = space->planar ? end->y : enter_box(space, end->y, direction.y, leaves && exits.y == exit, 1);
    end->z = enter_box(space, end->z, direction.z, leaves && exits.z == exit, 2);
    return leaves;
}

/* How far to go towards a wall, so as to stop a skin above it. */
INLINE floats room_before(Contact wall, Vectors direction, floats length, floats skin)
{
    const floats steepness = -inner(wall.normal, direction);
    const floats room = wall.distance - skin / GREATER(steepness, 1e-12f);
    return wall.found ? CLAMPED(room, 0.0f, length) : length;
}

INLINE mask cuts_corner(const Walls *walls, const Slide *slide, Vectors end, mask lanes)
{
    const Vectors line = minus(end, slide->start);
    lanes = lanes && differ(slide->start, slide->position) && inner(line, line) > NO_LENGTH;
    return any_lane(lanes) ? wall_along(walls, slide->start, unit(line), sqrt(inner(line, line)), lanes).found
                           : lanes;
}

/* Returns the lanes that have further to go. */
INLINE mask take_leg(const Space *space, const Walls *walls, Slide *slide, mask lanes)
{
    const floats length = sqrt(inner(slide->remaining, slide->remaining));
    const Vectors direction = unit(slide->remaining);
    lanes = lanes && length * length > NO_LENGTH;
    const Contact ahead = wall_along(walls, slide->position, direction, length + slide->skin, lanes);
    floats travel = room_before(ahead, direction, length, slide->skin);
    Vectors end;
    const mask wraps = end_leg(space, slide->position, direction, &travel, &end) && lanes;
    const Contact grazed = wall_near(walls, end, 0.25f * slide->skin, lanes && (travel > 0.0f || wraps));
    lanes = lanes && !cuts_corner(walls, slide, end, lanes && !grazed.found && !wraps && travel > 0.0f);
    const mask moves = lanes && !grazed.found;
    slide->position = choose(moves, end, slide->position);
    slide->start = choose(moves && wraps, end, slide->start);
    slide->remaining = choose(moves, scaled(direction, length - travel), slide->remaining);

    const mask stopped = grazed.found || (lanes && ahead.found && !wraps && travel < length);
    const Vectors facing = choose(grazed.found, against(grazed.normal, direction), ahead.normal);
    const Vectors normal = unit(flattened(facing, walls->planar));
    deflect(slide, normal, stopped);
    /* Rounding would stop a slide that is exactly level with the wall again and again. */
    slide->remaining =
        choose(grazed.found, plus_scaled(slide->remaining, normal, 0.25f * slide->skin), slide->remaining);
    return stopped || wraps;
}

INLINE void slide_along_walls(const Space *space, const Walls *walls, Slide *slide, mask lanes)
{
    slide->start = slide->position;
#pragma nounroll
    for (uint leg = 0; leg < MOST_LEGS && any_lane(lanes); leg++)
        lanes = take_leg(space, walls, slide, lanes);
}

/* Frees those whom the caller put on a surface, where every ray is blocked at once. They go to the side that
 * they are on, or else to its front, and at most half way to the next surface. */
INLINE void lift_off(const Walls *walls, Slide *slide, Contact nearest)
{
    mask touches = nearest.found && nearest.distance < 0.125f * slide->skin;
    if (walls->planar && any_lane(touches)) {
        nearest = wall_in_plane(walls, slide->position, 0.125f * slide->skin, touches);
        touches = nearest.found;
    }
    if (!any_lane(touches))
        return;
    const Vectors start = plus_scaled(slide->position, nearest.normal, 0.125f * slide->skin);
    const Contact above = wall_along(walls, start, nearest.normal, 2.0f * slide->skin, touches);
    slide->position =
        choose(touches, plus_scaled(start, nearest.normal, 0.5f * above.distance), slide->position);
}

#endif

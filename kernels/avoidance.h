/* Bends a flier's wish round the level: it swerves where its way is blocked, and keeps its body off walls.
 * docs/swarms.md has the equations. */
#ifndef KERNELS_AVOIDANCE_H
#define KERNELS_AVOIDANCE_H

#include "goals.h"
#include "look_ahead.h"
#include "walls.h"

/* What lies beyond the place that it aims at, and its overshoot, is not in its way. */
INLINE floats look_distance(const Fliers *me, const Wish *wish)
{
    const floats braking = me->speed * me->speed / GREATER(2.0f * me->numbers.of.max_acceleration, 1e-6f);
    return LESSER(me->speed * me->numbers.of.look_seconds, wish->distance + braking) +
           me->numbers.of.body_radius;
}

/* With every way blocked, it slows to cover the longest in its look-ahead time. */
INLINE void swerve(const Space *space, const Walls *walls, const Fliers *me, floats distance, mask lanes,
                   Wish *wish)
{
    const Ways ways =
        look_ahead(&walls->level, walls->words, me->position, unit(me->velocity), distance,
                   me->numbers.of.directions, walls->planar, lanes && me->speed * me->speed > NO_LENGTH);
    const mask trapped = lanes && ways.distance < distance;
    const mask swerves = trapped || ways.choice != 0u;
    const floats room = ways.distance - me->numbers.of.body_radius;
    const floats slow = GREATER(room, 0.0f) / me->numbers.of.look_seconds;
    const floats speed = trapped ? LESSER(slow, wish->speed) : wish->speed;
    const floats braked = braked_speed(space, me);
    const floats limit = GREATER(speed, braked);
    Steering *steering = &wish->steering;
    const Vectors push = limited_to(pursue(ways.direction, me->velocity, speed, me->numbers.of.swerve_rate),
                                    me->numbers.of.max_acceleration);
    steering->push = choose(swerves, push, steering->push);
    steering->others = swerves ? 0.0f : steering->others;
    steering->top_speed = trapped ? LESSER(limit, steering->top_speed) : steering->top_speed;
}

/* The gap to the nearest wall may close no faster than a critically damped spring would close it. Other
 * urges get only the acceleration that this leaves to spare. */
INLINE void keep_clear(const Walls *walls, const Fliers *me, floats distance, mask lanes, Steering *steering)
{
    const floats rate = me->numbers.of.swerve_rate;
    const floats most = me->numbers.of.max_acceleration;
    const floats range = me->numbers.of.body_radius + 4.0f * (most / rate + me->speed) / rate;
    const Contact wall = wall_near(walls, me->position, LESSER(range, distance), lanes);
    if (!any_lane(wall.found))
        return;
    const floats gap = wall.distance - me->numbers.of.body_radius;
    const floats needed = -rate * fma(gap, 0.25f * rate, inner(me->velocity, wall.normal));
    const floats spare = inner(steering->push, wall.normal) - needed;
    const Vectors push = limited_to(plus_scaled(steering->push, wall.normal, -spare), most);
    const floats others = spare / GREATER(most, 1e-6f);
    steering->push = choose(wall.found && spare < 0.0f, push, steering->push);
    steering->others = wall.found ? CLAMPED(others, 0.0f, steering->others) : steering->others;
}

INLINE void avoid_walls(const Space *space, const Walls *walls, const Fliers *me, Wish *wish)
{
    const Level *level = &walls->level;
    const floats distance = look_distance(me, wish);
    mask lanes = me->lanes && me->numbers.of.look_seconds > 0.0f && me->numbers.of.swerve_rate > 0.0f;
    if (!level->roots[TREE_OF_OBSTACLES])
        lanes = lanes && !in_open_air(level, walls->words, in_level(level, me->position), distance);
    if (!any_lane(lanes))
        return;
    swerve(space, walls, me, distance, lanes, wish);
    keep_clear(walls, me, distance, lanes, &wish->steering);
}

#endif

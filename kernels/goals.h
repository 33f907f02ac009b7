/* Where each flier wants to be: on its way to a goal, stopped at it, or darting between the points of a
 * sphere round it. docs/swarms.md has the equations. */
#ifndef KERNELS_GOALS_H
#define KERNELS_GOALS_H

#include "flight_layout.h"
#include "random.h"
#include "sphere_points.h"
#include "steering.h"

typedef union FlierNumbers {
    struct {
        FLIER_FIELDS(floats, uints);
    } of;
    uints words[sizeof(FlierKind) / sizeof(uint)];
} FlierNumbers;

typedef struct Fliers {
    FlierNumbers numbers;
    Vectors position;
    Vectors velocity;
    floats speed;
    uints slot;
    mask lanes;
} Fliers;

#define LONGEST_WISH 1e12f

/* What a flier would do in open air. */
typedef struct Wish {
    Steering steering;
    floats speed;
    floats distance; /* to the place that it aims at */
} Wish;

typedef struct Goal {
    mask lanes;
    mask stops;
    Vectors offset; /* from the flier */
    floats distance;
    floats top_speed;
    floats radius; /* of arrival */
} Goal;

/* Whether nothing is in the way. The program that includes this file defines it. */
INLINE mask is_in_sight(const Walls *walls, Vectors from, Vectors direction, floats length, mask lanes);

INLINE floats nearest_image_along(const Space *space, floats offset, uint axis)
{
    const float size = space->high[axis] - space->low[axis];
    return fma(floor(offset / size + 0.5f), (floats)-size, offset);
}

INLINE Vectors way_to(const Space *space, Vectors from, Vectors to)
{
    Vectors offset = minus(to, from);
    if (space->bounds == BOUNDS_WRAP)
        offset = (Vectors){nearest_image_along(space, offset.x, 0), nearest_image_along(space, offset.y, 1),
                           nearest_image_along(space, offset.z, 2)};
    return flattened(offset, space->planar);
}

INLINE Goal find_goal(const Space *space, const Flight *flight, global const uint *targets,
                      global const uint *agents, const Fliers *me)
{
    const size_t stride = flight->stride;
    uints target = load_uints(agents + (flight->follower + FOLLOWER_TARGET) * stride);
    target = target == TARGET_OF_KIND ? me->numbers.of.target : target;
    Goal goal = {.lanes = me->lanes && target < flight->targets,
                 .stops = me->numbers.of.points == 0u,
                 .top_speed = me->numbers.of.max_speed,
                 .radius = me->numbers.of.arrival_radius};
    const uints row = goal.lanes ? 3u * target : 0u;
    Vectors place = spread_vector(targets + least_uint(row), 1);
    if (any_lane(row != least_uint(row)))
        place = (Vectors){gather_floats(targets, row), gather_floats(targets + 1, row),
                          gather_floats(targets + 2, row)};
    if (flight->own_goal) {
        global const uint *own = agents + flight->own_goal * stride;
        const floats pace = load_floats(own + OWN_GOAL_PACE * stride);
        const mask owns = me->lanes && pace > 0.0f;
        place = choose(owns, load_vectors(own + OWN_GOAL_PLACE * stride, stride), place);
        goal.lanes = goal.lanes || owns;
        goal.stops = goal.stops || owns;
        goal.top_speed = owns ? goal.top_speed * pace : goal.top_speed;
        goal.radius = owns ? load_floats(own + OWN_GOAL_RADIUS * stride) : goal.radius;
    }
    goal.offset = way_to(space, me->position, place);
    goal.distance = sqrt(inner(goal.offset, goal.offset));
    return goal;
}

/* The least speed that a flier can brake to in this step. */
INLINE floats braked_speed(const Space *space, const Fliers *me)
{
    const floats speed = fma(me->numbers.of.max_acceleration, (floats)-space->seconds, me->speed);
    return GREATER(speed, 0.0f);
}

/* Nobody arrives at a goal that is behind a wall. */
INLINE uints next_phase(const Space *space, const Walls *walls, const Fliers *me, const Goal *goal,
                        uints phase)
{
    const uints settled = goal->stops ? (uints)PHASE_ARRIVED : (uints)PHASE_CLUSTERING;
    const mask stays =
        phase == settled && goal->distance <= (goal->stops ? goal->radius : me->numbers.of.leaving_radius);
    mask arrives = goal->lanes && !stays && goal->distance <= goal->radius &&
                   (!goal->stops || braked_speed(space, me) == 0.0f);
    if (any_lane(arrives))
        arrives = is_in_sight(walls, me->position, unit(goal->offset), goal->distance, arrives);
    return !goal->lanes ? (uints)PHASE_IDLE : stays || arrives ? settled : (uints)PHASE_TRAVELLING;
}

/* It has passed its point, or tired of it. A step's length is added, so that a long one cannot jump past. */
INLINE mask is_done_with_point(const Space *space, const Fliers *me, Vectors offset)
{
    const floats reach = fma(me->speed, (floats)space->seconds, me->numbers.of.reach);
    return (inner(offset, me->velocity) <= 0.0f && inner(offset, offset) <= reach * reach) ||
           fabs(random_signed(space, me->slot, PURPOSE_WHIM)) < me->numbers.of.whim;
}

/* Brings `point` up to date, and returns the offset to it. A flier that draws only points which the target
 * cannot see heads for the target itself, and draws again in the next step. */
INLINE Vectors way_to_point(const Space *space, const Walls *walls, const Fliers *me, const Goal *goal,
                            mask clusters, uints *point)
{
    const uints points = me->numbers.of.points;
    const floats radius = me->numbers.of.sphere_radius;
    const Vectors centre = plus(me->position, goal->offset);
    Vectors offset = plus_scaled(goal->offset, sphere_point(*point, points, space->planar), radius);
    mask picks = clusters && (*point >= points || is_done_with_point(space, me, offset));
#pragma nounroll
    for (uint draw = 0; draw < POINT_DRAWS && any_lane(picks); draw++) {
        const uints drawn = (random_words(space, me->slot, PURPOSE_POINT + draw) >> 16) * points >> 16;
        const Vectors direction = sphere_point(drawn, points, space->planar);
        const mask seen = is_in_sight(walls, centre, direction, radius + me->numbers.of.body_radius, picks);
        *point = seen ? drawn : *point;
        offset = choose(seen, plus_scaled(goal->offset, direction, radius), offset);
        picks = picks && !seen;
    }
    *point = picks ? NO_POINT : *point;
    return choose(clusters && !picks, offset, goal->offset);
}

/* Braking takes half the acceleration, and leaves the rest for turning. The turn quickens as the goal nears,
 * which is what keeps a fast flier from circling it. */
INLINE void plan_stop(const Space *space, const Fliers *me, const Goal *goal, uints phase, Wish *wish,
                      floats *rate)
{
    const floats braking = sqrt(me->numbers.of.max_acceleration * goal->distance);
    const floats one_step = goal->distance / space->seconds;
    const floats speed = phase == PHASE_ARRIVED ? 0.0f : LESSER(LESSER(braking, one_step), goal->top_speed);
    const floats quick = 4.0f * me->speed / GREATER(goal->distance, 1e-6f);
    const floats braked = braked_speed(space, me);
    const mask stops = goal->lanes && goal->stops;
    *rate = stops ? CLAMPED(quick, *rate, 1.0f / space->seconds) : *rate;
    wish->speed = stops ? (goal->distance <= goal->radius ? 0.5f * speed : speed) : wish->speed;
    wish->steering.top_speed = stops ? GREATER(wish->speed, braked) : USUAL_SPEED;
}

INLINE Wish no_wish(const Fliers *me)
{
    return (Wish){{ZERO_VECTORS, 1.0f, 1.0f, USUAL_SPEED}, me->speed, LONGEST_WISH};
}

/* Writes the packet's phases and points. */
INLINE Wish follow_goals(const Space *space, const Flight *flight, const Walls *walls,
                         global const uint *targets, global uint *agents, const Fliers *me)
{
    global uint *phases = agents + (size_t)(flight->follower + FOLLOWER_PHASE) * flight->stride;
    global uint *points = agents + (size_t)(flight->follower + FOLLOWER_POINT) * flight->stride;
    const Goal goal = find_goal(space, flight, targets, agents, me);
    const uints phase = next_phase(space, walls, me, &goal, load_uints(phases));
    const mask clusters = phase == PHASE_CLUSTERING;
    uints point = clusters ? load_uints(points) : NO_POINT;
    const Vectors offset =
        any_lane(clusters) ? way_to_point(space, walls, me, &goal, clusters, &point) : goal.offset;
    store_uints(phases, me->lanes ? phase : load_uints(phases));
    store_uints(points, point);

    Wish wish = no_wish(me);
    wish.speed = goal.lanes ? goal.top_speed : wish.speed;
    wish.distance = goal.lanes ? sqrt(inner(offset, offset)) : wish.distance;
    floats rate = clusters ? me->numbers.of.cluster_rate : me->numbers.of.travel_rate;
    if (any_lane(goal.lanes && goal.stops))
        plan_stop(space, me, &goal, phase, &wish, &rate);
    const floats flocking = clusters ? me->numbers.of.cluster_flocking : me->numbers.of.travel_flocking;
    const Vectors push =
        limited_to(pursue(offset, me->velocity, wish.speed, rate), me->numbers.of.max_acceleration);
    wish.steering.push = choose(goal.lanes, push, ZERO_VECTORS);
    wish.steering.flocking = goal.lanes ? flocking : 1.0f;
    return wish;
}

#endif

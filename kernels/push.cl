/* Keeps each flier on its own side of the obstacles that have moved or appeared: one that an obstacle has
 * swallowed is put outside it, and one that a cage has left behind is put back in. */
#include "groups.h"
#include "kinds.h"
#include "layout.h"
#include "sphere_points.h"
#include "walls.h"

enum { MOST_CROSSINGS = 64, EXIT_DIRECTIONS = 256 };

typedef struct Scenery {
    Walls whole;
    global const Obstacle *obstacles;
    uint count;
    global const uint
        *reaches; /* nodes with a branch for each, round it and all that its move has carried into it */
} Scenery;

typedef struct Pushed {
    Vectors start; /* where it was before any push */
    Vectors position;
    floats skin;
    mask lanes;
} Pushed;

INLINE Walls walls_with_roots(const Scenery *scenery, uint parts, uint obstacles)
{
    Walls some = scenery->whole;
    some.level.roots[TREE_OF_PARTS] = parts;
    some.level.roots[TREE_OF_OBSTACLES] = obstacles;
    return some;
}

INLINE mask is_near(global const Obstacle *obstacle, Vectors point, floats range)
{
    return square_to_boxes(point, (Boxes){spread_point(obstacle->low), spread_point(obstacle->high)}) <=
           range * range;
}

INLINE floats carried_along(global const float *row, Vectors point)
{
    return inner(spread_point(row), point) + row[3];
}

/* Where the point would be had it moved with the obstacle. */
INLINE Vectors carried(global const Obstacle *obstacle, Vectors point)
{
    return (Vectors){carried_along(obstacle->move[0], point), carried_along(obstacle->move[1], point),
                     carried_along(obstacle->move[2], point)};
}

INLINE mask crosses_oddly(const Walls *walls, Vectors point, Vectors direction, floats skin, mask lanes)
{
    uints crossings = 0u;
#pragma nounroll
    for (uint turn = 0; turn < MOST_CROSSINGS && any_lane(lanes); turn++) {
        const Contact met = wall_along(walls, point, direction, LONGEST_RAY, lanes);
        lanes = lanes && met.found;
        crossings = lanes ? crossings + 1u : crossings;
        point = plus_scaled(point, direction, fma(skin, (floats)0.25f, met.distance));
    }
    return (crossings & 1u) != 0u;
}

/* By a vote of rays near the axes, so that neither the winding, a small hole nor a grazed edge matters. A
 * lone sheet can win only half of them. */
COMPILED_ONCE mask is_inside(const Walls *walls, Vectors point, floats skin, mask lanes)
{
    const uint rays = walls->planar ? 4 : 6;
    uints votes = 0u;
#pragma nounroll
    for (uint ray = 0; ray < rays && any_lane(lanes); ray++) {
        const uint axis = ray / 2;
        const Vectors near_axis = {axis == 0 ? 1.0f : 0.07f, axis == 2 ? 1.0f : 0.11f,
                                   axis == 1 ? 1.0f : -0.13f};
        const Vectors direction = unit(flattened(scaled(near_axis, ray & 1 ? -1.0f : 1.0f), walls->planar));
        votes = crosses_oddly(walls, point, direction, skin, lanes) ? votes + 1u : votes;
        const mask undecided = 2u * votes <= rays && 2u * (votes + (rays - 1 - ray)) > rays;
        lanes = lanes && undecided;
    }
    return 2u * votes > rays;
}

/* The first obstacle from that one on whose reach overlaps a true lane's box, or else their count. */
INLINE uint next_within(const Scenery *scenery, Boxes boxes, mask lanes, uint first)
{
    const Boxes all = box_round_lanes(boxes, lanes);
    for (uint passed = first % BRANCHES, run = first - passed; run < scenery->count;
         run += BRANCHES, passed = 0)
        FOR_EACH_BIT(i, branches_within(scenery->reaches, run * NODE_COLUMNS, all) >> passed << passed)
            if (any_lane(lanes && overlap(branch_box(scenery->reaches, run * NODE_COLUMNS + i), boxes)))
                return run + i;
    return scenery->count;
}

/* Each obstacle is asked alone, since a ray through all would miss a floor that this one lies flat on. */
INLINE mask meets_another(const Scenery *scenery, uint own, Vectors from, Vectors direction, floats length,
                          mask lanes)
{
    const Walls fixed = walls_with_roots(scenery, scenery->whole.level.roots[TREE_OF_PARTS], 0);
    const Boxes around = boxes_round(from, from, length * 1.001f);
    mask met = wall_along(&fixed, from, direction, length, lanes).found;
#pragma nounroll
    for (uint other = 0; (other = next_within(scenery, around, lanes, other)) < scenery->count; other++) {
        global const Obstacle *obstacle = &scenery->obstacles[other];
        const mask asks = lanes && !met && is_near(obstacle, from, length);
        if (other == own || !any_lane(asks))
            continue;
        const Walls alone = walls_with_roots(scenery, 0, obstacle->root);
        met = met || wall_along(&alone, from, direction, length, asks).found;
    }
    return met;
}

/* Takes fliers through the obstacle's nearest surface. If something else is in that way, they take the
 * shortest of many ways that are free. Returns the lanes that found none. */
INLINE mask cross_surface(const Scenery *scenery, uint number, const Walls *alone, mask belongs_inside,
                          mask lanes, Pushed *me)
{
    const Vectors from = me->position;
    Vectors direction = minus(ZERO_VECTORS, wall_near(alone, from, LONGEST_RAY, lanes).normal);
    floats shortest = LONGEST_RAY;
#pragma nounroll
    for (uint way = 0; way <= EXIT_DIRECTIONS && any_lane(lanes); way++) {
        const Contact exit = wall_along(alone, from, direction, shortest, lanes);
        const floats skin = skin_at(alone, from, exit.distance);
        const floats length = exit.distance + GREATER(skin, me->skin);
        const Vectors end = plus_scaled(from, direction, length);
        mask free = exit.found;
        if (any_lane(free)) {
            free = free && !meets_another(scenery, number, from, direction, length + me->skin, free);
            free = free && !wall_near(&scenery->whole, end, 0.25f * me->skin, free).found;
            free = free && is_inside(alone, end, me->skin, free) == belongs_inside;
        }
        me->position = choose(free, end, me->position);
        shortest = free ? exit.distance : shortest;
        lanes = way == 0 ? lanes && !free : lanes;
        direction = sphere_point(way, EXIT_DIRECTIONS, alone->planar);
    }
    return lanes && shortest == LONGEST_RAY;
}

/* Returns the lanes that are still on the wrong side. */
INLINE mask meet_obstacle(const Scenery *scenery, uint number, Pushed *me)
{
    global const Obstacle *obstacle = &scenery->obstacles[number];
    const Vectors former = carried(obstacle, me->start);
    const mask was_near =
        me->lanes && obstacle->change == (uints)OBSTACLE_MOVED && is_near(obstacle, former, 0.0f);
    const mask near = me->lanes && is_near(obstacle, me->position, me->skin);
    if (!any_lane(near || was_near))
        return 0;
    const Walls alone = walls_with_roots(scenery, 0, obstacle->root);
    /* A flier that the surface has come to rest on is on neither side. */
    const Contact touched = wall_near(&alone, me->position, 0.125f * me->skin, near);
    me->position =
        choose(touched.found, plus_scaled(me->position, touched.normal, 0.125f * me->skin), me->position);
    const mask was_inside = is_inside(&alone, former, me->skin, was_near);
    const mask wrong = was_inside != is_inside(&alone, me->position, me->skin, near);
    return any_lane(wrong) ? cross_surface(scenery, number, &alone, was_inside, wrong, me) : wrong;
}

/* Round each lane's places before and after the pushes so far. */
INLINE Boxes room_of(const Pushed *me)
{
    return boxes_round(me->start, me->position, me->skin * 1.001f);
}

/* The second round is for fliers whose way out of one obstacle was barred by another that held them too. */
kernel void push_fliers(Space space, Flight flight, global uint *state, global const Obstacle *obstacles,
                        uint count, global const uint *reaches, LEVEL_PARAMETERS)
{
    const Scenery scenery = {{level, level_words, space.planar}, obstacles, count, reaches};
    const size_t stride = flight.stride;
    FOR_MY_LONG_PACKETS(first, flight.agents) {
        global uint *agents = state + first;
        const Vectors start = load_vectors(agents + COLUMN_X * stride, stride);
        Pushed me = {start, start, skin_at(&scenery.whole, start, flight.longest_edge),
                     first + LANE_NUMBERS < flight.agents &&
                         has_kind(flight.fliers, load_uints(agents + COLUMN_KIND * stride))};
#pragma nounroll
        for (uint round = 0; round < 2 && any_lane(me.lanes); round++) {
            mask stuck = 0;
#pragma nounroll
            for (uint number = 0; (number = next_within(&scenery, room_of(&me), me.lanes, number)) < count;
                 number++)
                if (obstacles[number].change != OBSTACLE_STILL)
                    stuck = meet_obstacle(&scenery, number, &me) || stuck;
            me.lanes = stuck;
        }
        store_vectors(agents + COLUMN_X * stride, stride, me.position);
    }
}

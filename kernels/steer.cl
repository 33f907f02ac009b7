/* The stage before the neighbour search: each flier's goal, and its way round the level. A world with no
 * level defines OPEN_AIR, and compiles no traversal. */
#include "goals.h"
#include "groups.h"
#include "kinds.h"
#include "level_layout.h"

#ifndef OPEN_AIR
#include "avoidance.h"

INLINE mask is_in_sight(const Walls *walls, Vectors from, Vectors direction, floats length, mask lanes)
{
    return lanes && !wall_along(walls, from, direction, length, lanes && length > 0.0f).found;
}
#else
INLINE mask is_in_sight(const Walls *walls, Vectors from, Vectors direction, floats length, mask lanes)
{
    (void)walls, (void)from, (void)direction, (void)length;
    return lanes;
}
#endif

INLINE void load_fliers(const Space *space, const Flight *flight, global const uint *kinds,
                        global const uint *agents, mask present, Fliers *me)
{
    const size_t stride = flight->stride;
    const uints kind = present ? load_uints(agents + COLUMN_KIND * stride) : agents[COLUMN_KIND * stride];
    load_by_kind(me->numbers.words, kinds, sizeof(FlierKind) / sizeof(uint), kind);
    me->position = load_vectors(agents + COLUMN_X * stride, stride);
    me->velocity = flattened(load_vectors(agents + COLUMN_VX * stride, stride), space->planar);
    me->speed = sqrt(inner(me->velocity, me->velocity));
    me->slot = load_uints(agents + COLUMN_SLOT * stride);
    me->lanes = present && has_kind(flight->fliers, kind);
}

kernel void steer_fliers(Space space, Flight flight, global uint *state, global const uint *kinds,
                         global const uint *targets, Level level, global const uint *level_words)
{
#ifndef OPEN_AIR
    const Walls whole = {level, level_words, space.planar};
    const Walls *walls = &whole;
#else
    const Walls *walls = 0;
    (void)level, (void)level_words;
#endif
    FOR_MY_LONG_PACKETS(first, flight.agents) {
        Fliers me;
        load_fliers(&space, &flight, kinds, state + first, first + LANE_NUMBERS < flight.agents, &me);
        Wish wish = flight.follower ? follow_goals(&space, &flight, walls, targets, state + first, &me)
                                    : no_wish(&me);
#ifndef OPEN_AIR
        avoid_walls(&space, walls, &me, &wish);
#endif
        store_steering(&space, state + first, flight.stride, wish.steering);
    }
}

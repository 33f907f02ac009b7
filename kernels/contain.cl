/* The stage after the move, which makes it again against the level: no flier passes through a triangle.
 * The move has left wrapping to this stage. */
#include "bounds.h"
#include "flight_layout.h"
#include "groups.h"
#include "kinds.h"
#include "sliding.h"

/* The sorted copy still has each agent as it was before the move, at the same place. */
kernel void contain_fliers(Space space, Flight flight, global uint *state, global const uint *sorted,
                           LEVEL_PARAMETERS)
{
    const Walls walls = {level, level_words, space.planar};
    const size_t stride = flight.stride;
    FOR_MY_LONG_PACKETS(first, flight.agents) {
        global uint *agents = state + first;
        const Vectors to = load_vectors(agents + COLUMN_X * stride, stride);
        const Vectors wrapped = wrap(&space, to);
        const Vectors from = load_vectors(sorted + first + COLUMN_X * stride, stride);
        const Vectors move = minus(to, from);
        const floats length = sqrt(inner(move, move));
        Slide slide = {.position = from,
                       .remaining = move,
                       .velocity = load_vectors(agents + COLUMN_VX * stride, stride),
                       .skin = skin_at(&walls, from, length + flight.longest_edge)};
        /* A move that is not finite is left for the rule's own check to undo. */
        mask lanes = first + LANE_NUMBERS < flight.agents && length < INFINITY &&
                     has_kind(flight.fliers, load_uints(agents + COLUMN_KIND * stride));
        const Contact nearest =
            surface_near(&walls, slide.position, fma(length, (floats)1.001f, slide.skin), lanes);
        lanes = lanes && (nearest.found || differ(to, wrapped));
        if (any_lane(lanes)) {
            lift_off(&walls, &slide, nearest);
            slide_along_walls(&space, &walls, &slide, lanes);
            store_vectors(agents + COLUMN_VX * stride, stride, slide.velocity);
        }
        if (any_lane(lanes) || space.bounds == BOUNDS_WRAP)
            store_vectors(agents + COLUMN_X * stride, stride, choose(lanes, slide.position, wrapped));
    }
}

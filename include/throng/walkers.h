/* Orders in bulk, and walkers: the agents of kinds whose `body.type` is "walker". docs/crowds.md has the
 * details.
 *
 * A world that takes orders gives every agent the read-only column "route", and
 * "facing_x" and "facing_z": a unit vector, or zero for a flier that has no point to face. An order acts from
 * the next step. A batch applies whole or not at all. NULL for `ids` means every agent, in order of id. Agent
 * i's point is the x, y and z that lie `i * stride` bytes from `points`, so a stride of 0 gives all the same.
 */
#ifndef THRONG_WALKERS_H
#define THRONG_WALKERS_H

#include "agents.h"

/* Values of "route". */
enum {
    THRONG_ROUTE_NONE = 0,    /* it has no goal */
    THRONG_ROUTE_PENDING = 1, /* it waits for a search, or for tiles to be built */
    THRONG_ROUTE_MOVING = 2,  /* along a route that leads to its goal */
    THRONG_ROUTE_ARRIVED = 3, /* at its goal, or at the edge of the crowd that has arrived there */
    THRONG_ROUTE_PARTIAL = 4, /* no route leads to its goal, and it moves to the nearest place that has one */
    THRONG_ROUTE_UNREACHABLE = 5 /* no route leads to its goal, and it has come as near as it can */
};

/* Such as "moving"; NULL past the last status. The text is static. */
THRONG_API const char *throng_route_name(uint32_t status);

/* Sends agents to within `radius` of their points. A walker's point is snapped to the navmesh, and one that
 * is too far from it is refused. Agents whose points lie close together share one search. */
THRONG_API throng_status throng_go_to(throng_world *world, const throng_id *ids, uint32_t count,
                                      const double *points, uint32_t stride, float radius);

/* The same for a group whose points are slots round `shared`: one search serves them all. */
THRONG_API throng_status throng_go_with(throng_world *world, const throng_id *ids, uint32_t count,
                                        const double *points, uint32_t stride, float radius,
                                        const double shared[3]);

/* Drops the agents' goals, so that their "route" is THRONG_ROUTE_NONE. */
THRONG_API throng_status throng_stop(throng_world *world, const throng_id *ids, uint32_t count);

/* `profile` is "creep", "walk", "jog", "run" or "sprint". An agent whose kind lacks it keeps its speed. */
THRONG_API throng_status throng_set_speed(throng_world *world, const throng_id *ids, uint32_t count,
                                          const char *profile);

/* Agents face their points, wherever they go: walkers turn, and fliers do at once. With NULL they face where
 * they go again. */
THRONG_API throng_status throng_face(throng_world *world, const throng_id *ids, uint32_t count,
                                     const double *points, uint32_t stride);

/* Puts agents at their points, at rest and with no goal. Walkers are snapped as goals are. */
THRONG_API throng_status throng_teleport(throng_world *world, const throng_id *ids, uint32_t count,
                                         const double *points, uint32_t stride);

/* Throws walkers along the ground. The velocities, in m/s and laid out as points are, fade at the rate of
 * `knock_back.fade`, and stop at walls. */
THRONG_API throng_status throng_knock_back(throng_world *world, const throng_id *ids, uint32_t count,
                                           const double *velocities, uint32_t stride);

/* While the caller has taken a walker over, as for a ragdoll, it stays wherever throng_write puts it, others
 * walk round it, and its mind sleeps. Handing it back snaps it to the navmesh, and it resumes its order. */
THRONG_API throng_status throng_take_over(throng_world *world, const throng_id *ids, uint32_t count);
THRONG_API throng_status throng_hand_back(throng_world *world, const throng_id *ids, uint32_t count);

#endif

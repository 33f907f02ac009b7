/* Shooting back: finding agents along rays and in spheres, and damage in bulk.
 *
 * A flier's body is a ball of `body.radius`, and a walker's an upright cylinder of `body.height`. The dead
 * are never found. The kinds that have a `health.max` have the column "health". */
#ifndef THRONG_COMBAT_H
#define THRONG_COMBAT_H

#include "level.h"

typedef struct throng_agent_hit {
    throng_id agent;     /* 0 if the ray met none before a wall or its end */
    float distance;      /* to the agent, or else to that wall or end */
    throng_part_id part; /* the wall's, if the ray ended on one; else 0 */
} throng_agent_hit;

/* The first agent along each ray; of equally near ones, the lowest id. A ray that starts in a body meets it
 * at 0. */
THRONG_API throng_status throng_cast_at_agents(throng_world *world, const throng_ray *rays, uint32_t count,
                                               uint32_t kinds, throng_agent_hit *hits);

/* The agents whose bodies touch each sphere, whatever walls are between, in order of id. Those of sphere i
 * are from `ids[starts[i]]` up to `ids[starts[i + 1]]`, so `starts` has `count + 1` entries. If the last of
 * these is over `capacity`, no id is written: call again with that much room. */
THRONG_API throng_status throng_find_agents(throng_world *world, const throng_sphere *spheres, uint32_t count,
                                            uint32_t kinds, uint32_t *starts, throng_id *ids,
                                            uint32_t capacity);

typedef struct throng_blow {
    throng_id victim;     /* an agent or an actor */
    throng_id instigator; /* likewise, and perhaps gone by now; or 0 for nobody */
    double amount;        /* a negative one heals */
} throng_blow;

/* The blows land in the next step, in order. Those on the dead, on clues and on kinds without health do
 * nothing. */
THRONG_API throng_status throng_damage(throng_world *world, const throng_blow *blows, uint32_t count);

#endif

/* What the tasks that move a body share, for fliers and walkers alike. */
#ifndef MINDS_MOVING_H
#define MINDS_MOVING_H

#include "minds/thinker.h"

/* Metres. It bounds the work that one question to the navmesh can be. */
#define FURTHEST_SEARCH 200.0F

/* Orders the body to within `radius` of the goal. It succeeds on arriving, and fails for a goal that is
 * nowhere, or once the body has come as near as it can to one that is out of reach. The mind is woken then.
 */
task_status head_for(thinker *self, spot goal, float radius);

/* The same, by the route that others take to `shared`, if that is somewhere. */
task_status head_with(thinker *self, spot goal, float radius, spot shared);

/* A flier that has no order flies on, so it is ordered to where it is. */
void stand_still(thinker *self);

/* Succeeds. Under `meanwhile` the task stands by, since its point may move again. */
task_status far_enough(thinker *self);

void look_at(thinker *self, spot place);

/* For a row's `stop`. The last does both. */
void stop_moving(thinker *self, const term *use, void *memory);
void stop_looking(thinker *self, const term *use, void *memory);
void stop_moving_and_looking(thinker *self, const term *use, void *memory);

/* NULL for a flier. */
navmesh *mesh_of(const thinker *self);

/* The polygon that a walker stands on; else NO_POLYGON or UNBUILT_POLYGON. */
uint32_t footing_of(const thinker *self);

/* The nearest place within `slack` that the agent can get to; else nowhere. */
spot attainable_near(const thinker *self, spot wished, float slack);

/* Whether the place is within the angle of that cosine from that one's heading, seen from above. */
bool figure_faces(const thinker *self, throng_id id, spot place, float cosine);

#endif

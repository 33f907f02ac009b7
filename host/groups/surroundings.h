/* The modules that groups, minds and abilities read and command. All of them live in the world. */
#ifndef GROUPS_SURROUNDINGS_H
#define GROUPS_SURROUNDINGS_H

#include "base/log.h"
#include "level/spatial.h"
#include "motion/orders.h"
#include "motion/space.h"
#include "senses/beliefs.h"

typedef struct surroundings {
    const logger *log;
    const space_settings *space;
    const uint64_t *step; /* that is being taken, or comes next */
    store *agents;
    const body_view *view;
    actor_list *actors;
    noise_list *noises;
    health *health;
    navigation *navigation;
    spatial *spatial;
    orders *orders;
    beliefs *beliefs;
    struct groups *groups;
    struct abilities *abilities;
    struct minds *minds;
} surroundings;

/* From the store's origin to the world's. */
static inline void surroundings_to_world(const surroundings *self, const float at[3], double world[3])
{
    for (uint32_t axis = 0; axis < 3; axis++)
        world[axis] = self->agents->origin[axis] + at[axis];
}

/* Of an agent or an actor that is there. */
static inline bool figure_flies(const surroundings *self, throng_id id)
{
    return !is_actor(id) &&
           !navigation_mesh_of(self->navigation, ids_kind(&self->agents->ids, slot_of_id(id)));
}

/* The way that it faces, as x and z and of any length. A flier's is the way that it goes, even while it
 * looks at a point. */
static inline void figure_heading(const surroundings *self, throng_id id, float heading[2])
{
    const body *one = figure_body(self->actors, id);
    const bool has_facing = !figure_flies(self, id) && (one->facing[0] != 0 || one->facing[1] != 0);
    heading[0] = has_facing ? one->facing[0] : one->velocity[0];
    heading[1] = has_facing ? one->facing[1] : one->velocity[2];
}

#endif

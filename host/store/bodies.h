/* The host's view of the bodies, by slot, for the modules that think. It is taken at the start of a step, so
 * it has every edit of the caller's in it, and is nothing that a snapshot must hold. */
#ifndef STORE_BODIES_H
#define STORE_BODIES_H

#include "store/store.h"

/* A member whose column the scene lacks is 0. */
typedef struct body {
    float position[3]; /* from the store's origin */
    float velocity[3];
    float facing[2]; /* the columns "facing_x" and "facing_z" */
} body;

/* Starts zeroed. */
typedef struct body_view {
    const body *bodies; /* valid from the wait that follows a request until the next request */
    window gathered;
} body_view;

void bodies_destroy(body_view *self, const store *agents);

/* It allocates only after the capacity has grown. */
throng_status bodies_make_room(body_view *self, const store *agents, throng_error *error);

/* The first queues the filling of `gathered`, and the second also its readback. `stage` is as in a launch. */
void bodies_gather(body_view *self, store *agents, const char *stage);
void bodies_request(body_view *self, store *agents, const char *stage);

#endif

/* What happened to agents in the last step. */
#ifndef THRONG_EVENTS_H
#define THRONG_EVENTS_H

#include "agents.h"

enum {
    THRONG_EVENT_REMOVED = 0 /* the scene's rule removed the agent, whose id is now stale */
};

typedef struct throng_event {
    throng_id agent;
    uint64_t tag;    /* the agent's */
    throng_id other; /* whom it concerns; else 0 */
    double position[3];
    float amount;
    uint32_t detail; /* this, `amount` and `position` are 0 unless the type gives them a meaning */
    uint32_t type;   /* THRONG_EVENT_... */
    uint32_t kind;   /* the agent's */
} throng_event;

/* The events of the last finished step, in the same order on every device. None is dropped. The array
 * lives until the next step finishes. */
THRONG_API const throng_event *throng_events(const throng_world *world, uint32_t *count);

/* Such as "removed"; NULL past the last type. The text is static. */
THRONG_API const char *throng_event_name(uint32_t type);

#endif

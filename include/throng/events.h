/* What happened to agents in the last step. */
#ifndef THRONG_EVENTS_H
#define THRONG_EVENTS_H

#include "agents.h"

enum {
    THRONG_EVENT_REMOVED = 0, /* by the scene's rule, or as a corpse; the agent's id is now stale */
    /* In these four, `agent` may be an actor. `other` is the instigator, `position` the victim's, and
     * `amount` the health that was lost or gained. */
    THRONG_EVENT_DAMAGED,
    THRONG_EVENT_HEALED,
    THRONG_EVENT_DIED,
    THRONG_EVENT_HIT, /* on an actor that takes no damage; `amount` is the blow's */
    /* In these six, `other` is the target, `position` where it is believed to be, and `amount` the
       confidence. */
    THRONG_EVENT_SEEN,      /* `detail` is the THRONG_RELATIONSHIP_... */
    THRONG_EVENT_LOST,      /* `detail` is the THRONG_LOST_... */
    THRONG_EVENT_HEARD,     /* `detail` is the THRONG_RELATIONSHIP_... */
    THRONG_EVENT_SUSPECTED, /* awareness rose to this level; `detail` is the THRONG_STIMULUS_... */
    THRONG_EVENT_DETECTED,  /* likewise, or past it */
    THRONG_EVENT_EXPIRED,
    /* In these two, the agent's "route" has taken that value, and `position` is where it stops. */
    THRONG_EVENT_ARRIVED,
    THRONG_EVENT_UNREACHABLE,
    /* In these seven, `detail` is the number of the agent's pack. docs/packs.md has the other fields. */
    THRONG_EVENT_PACK_MERGED,
    THRONG_EVENT_CALL_STARTED,
    THRONG_EVENT_CALL_ANSWERED,
    THRONG_EVENT_CALL_FINISHED,
    THRONG_EVENT_CALL_INTERRUPTED,
    THRONG_EVENT_WAVE_REACHED,
    THRONG_EVENT_PACK_FLED,
    /* In these seven, throng_event_label names the `detail`, and `position` is the agent's. */
    THRONG_EVENT_STATE_CHANGED,   /* `detail` is its "state" now, and `amount` was that before */
    THRONG_EVENT_TREE_LOOPED,     /* the states `detail` and `amount` hand over to each other without end */
    THRONG_EVENT_SIGNALLED,       /* by its tree, which gives `other`, `amount` and perhaps `position` */
    THRONG_EVENT_ABILITY_STARTED, /* `other` is the target, and `amount` the seconds until it fires */
    THRONG_EVENT_ABILITY_FIRED,   /* `amount` is 0 if it is out of reach; a shot's `position` is its aim */
    THRONG_EVENT_ABILITY_INTERRUPTED, /* `other` is who did that, or 0 */
    THRONG_EVENT_SHOT_LANDED, /* at `position`; `other` is the victim, or 0. The shooter may be gone */
    /* In these three, `detail` is the number of the agent's band. docs/bands.md has the other fields. */
    THRONG_EVENT_LEADER_ELECTED,
    THRONG_EVENT_BAND_BROKE,
    THRONG_EVENT_ALLIES_FETCHED,
    THRONG_EVENT_INTEL_SHARED,  /* it was told of `other` at `position`; `detail` is the THRONG_THREAT_... */
    THRONG_EVENT_ROLE_CLAIMED,  /* `detail` is its THRONG_ROLE_... now, and `amount` was that before */
    THRONG_EVENT_ROLE_RELEASED, /* it has none now; `detail` is the THRONG_ROLE_... that it had */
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
 * lives until the next step finishes, and this call does not wait for one in flight. */
THRONG_API const throng_event *throng_events(const throng_world *world, uint32_t *count);

/* Such as "removed"; NULL past the last type. The text is static. */
THRONG_API const char *throng_event_name(uint32_t type);

#endif

/* Minds: talking to agents that have a state tree, and the records that a game animates them by.
 *
 * A world with minds gives every agent two more columns: the read-only, labelled "state", and "fear", from 0
 * to 1, which is only a fact for trees. NULL for `ids` means every agent, in order of id. docs/minds.md has
 * the details. */
#ifndef THRONG_MINDS_H
#define THRONG_MINDS_H

#include "events.h"
#include "vocabulary.h"

/* The agents decide in the next step, whoever's turn it is. */
THRONG_API throng_status throng_minds_wake(throng_world *world, const throng_id *ids, uint32_t count);

/* The same, and in that decision one of the scene's `signals` has come. */
THRONG_API throng_status throng_minds_signal(throng_world *world, const throng_id *ids, uint32_t count,
                                             const char *signal);

/* Works out an expression, such as "target.distance < 5", for each agent as it is now. It changes nothing. A
 * name comes as its place in its set, or -1. */
THRONG_API throng_status throng_minds_ask(throng_world *world, const throng_id *ids, uint32_t count,
                                          const char *expression, throng_value *answers);

/* The state, ability or signal that an event of the last step names in its `detail`; else NULL. The text
 * lives until the world's scene next changes. */
THRONG_API const char *throng_event_label(const throng_world *world, const throng_event *event);

/* A state's `mode`. */
enum {
    THRONG_MODE_IDLE = 0,
    THRONG_MODE_PATROL = 1,
    THRONG_MODE_ALERT = 2,
    THRONG_MODE_SEARCH = 3,
    THRONG_MODE_CHASE = 4,
    THRONG_MODE_ATTACK = 5,
    THRONG_MODE_FLEE = 6,
    THRONG_MODE_RETURN = 7,
    THRONG_MODE_DEAD = 8
};

enum { THRONG_GAIT_STILL = 0, THRONG_GAIT_WALK = 1, THRONG_GAIT_RUN = 2, THRONG_GAIT_SPRINT = 3 };

/* Where it moves, seen from where it faces: in eighths of a turn, clockwise from above. */
enum { THRONG_TRAVEL_FORWARD = 0, THRONG_TRAVEL_RIGHT = 2, THRONG_TRAVEL_BACK = 4, THRONG_TRAVEL_LEFT = 6 };

enum { THRONG_NO_ABILITY = 0xFF };

typedef struct throng_record {
    throng_id agent;
    throng_id target; /* this and the next three are of the belief that trees call the target */
    uint8_t awareness;
    uint8_t threat;
    uint8_t sees_target;
    uint8_t mode;    /* THRONG_MODE_... */
    uint8_t gait;    /* THRONG_GAIT_... */
    uint8_t travel;  /* 0 to 7; it keeps its value while the agent is still */
    uint8_t ability; /* that it is using, or THRONG_NO_ABILITY */
    uint8_t reserved;
} throng_record;

/* Records are worked out when they are read, and hold to their last values against a flicker. They are no
 * part of the state, and any agent has one, with a mind or without. */
THRONG_API throng_status throng_records_read(throng_world *world, const throng_id *ids, uint32_t count,
                                             throng_record *records);

/* The records that differ from what this call last gave, in order of id: at first, and after a load, all. The
 * array lives until the next call of it, or a load. */
THRONG_API throng_status throng_records_changed(throng_world *world, const throng_record **records,
                                                uint32_t *count);

/* Such as "chase" and "run"; NULL past the last. The texts are static. */
THRONG_API const char *throng_mode_name(uint32_t mode);
THRONG_API const char *throng_gait_name(uint32_t gait);

#endif

/* What agents believe about actors and each other, and how they regard them. docs/senses.md has the rules. */
#ifndef THRONG_SENSES_H
#define THRONG_SENSES_H

#include "actors.h"

enum { THRONG_MAX_BELIEFS = 8, THRONG_MAX_OVERRIDES = 4 };

enum {
    THRONG_RELATIONSHIP_UNKNOWN = 0,
    THRONG_RELATIONSHIP_ENEMY = 1,
    THRONG_RELATIONSHIP_HIGH_VALUE = 2,
    THRONG_RELATIONSHIP_FEARED = 3,
    THRONG_RELATIONSHIP_NEUTRAL = 4,
    THRONG_RELATIONSHIP_FRIENDLY = 5,
    THRONG_RELATIONSHIP_TEAMMATE = 6,
    THRONG_RELATIONSHIPS = 7,
    THRONG_NO_OVERRIDE = 7
};

enum {
    THRONG_AWARENESS_UNDETECTED = 0,
    THRONG_AWARENESS_EXPIRED = 1,
    THRONG_AWARENESS_SUSPECTED = 2,
    THRONG_AWARENESS_DETECTED = 3,
    THRONG_AWARENESS_TRACKED = 4
};

enum { THRONG_THREAT_NONE = 0, THRONG_THREAT_LOW = 1, THRONG_THREAT_MEDIUM = 2, THRONG_THREAT_HIGH = 3 };

enum {
    THRONG_STIMULUS_NONE = 0,
    THRONG_STIMULUS_SIGHT = 1,
    THRONG_STIMULUS_HEARING = 2,
    THRONG_STIMULUS_DAMAGE = 3,
    THRONG_STIMULUS_SHARED = 4
};

/* Why a target was lost from sight. */
enum {
    THRONG_LOST_FROM_VIEW = 0, /* it left the cone or the range */
    THRONG_LOST_TO_COVER = 1,
    THRONG_LOST_OUTRANKED = 2, /* others fill the agent's attention */
    THRONG_LOST_GONE = 3       /* it died or was removed */
};

typedef struct throng_belief {
    throng_id target;   /* an agent, an actor, or 0 for a noise, a blow or an alert of nobody's */
    double position[3]; /* where it is while in sight, and then where it was last known to be */
    double predicted[3];
    float velocity[3];
    float distance; /* from the agent to `position` */
    float confidence;
    float threat_score;
    float age;             /* seconds since the last stimulus */
    uint32_t awareness;    /* THRONG_AWARENESS_... */
    uint32_t threat;       /* THRONG_THREAT_... */
    uint32_t relationship; /* THRONG_RELATIONSHIP_... */
    uint32_t stimulus;     /* THRONG_STIMULUS_...: the last */
    uint32_t in_sight;
    uint32_t took_cover;
    uint32_t clue;
} throng_belief;

/* For each agent, fills `most` places of `beliefs` as far as it has any, ranked by threat, then distance,
 * then id, and puts how many it filled in `counts`. NULL for `agents` is as in throng_read. */
THRONG_API throng_status throng_read_beliefs(throng_world *world, const throng_id *agents, uint32_t count,
                                             uint32_t most, throng_belief *beliefs, uint32_t *counts);

/* Tells the agents what a squadmate would. It takes the target, position, velocity, confidence, threat,
 * relationship and cover from `told`. */
THRONG_API throng_status throng_tell(throng_world *world, const throng_id *agents, uint32_t count,
                                     const throng_belief *told);

/* The agents forget all that is not in their sight. */
THRONG_API throng_status throng_forget(throng_world *world, const throng_id *agents, uint32_t count);

/* How the agent regards an actor or another agent. */
THRONG_API throng_status throng_relationship(throng_world *world, throng_id agent, throng_id other,
                                             uint32_t *relationship);

/* Override how an actor is regarded, or stop doing so with THRONG_NO_OVERRIDE. The first is for whole kinds,
 * a bit for each. The second is for single agents, outranks the first, and allows each agent
 * THRONG_MAX_OVERRIDES actors. */
THRONG_API throng_status throng_override_for_kinds(throng_world *world, uint32_t kinds, throng_id actor,
                                                   uint32_t relationship);
THRONG_API throng_status throng_override_for_agents(throng_world *world, const throng_id *agents,
                                                    uint32_t count, throng_id actor, uint32_t relationship);

/* Such as "high_value"; NULL past the last. The texts are static. */
THRONG_API const char *throng_relationship_name(uint32_t relationship);
THRONG_API const char *throng_awareness_name(uint32_t awareness);
THRONG_API const char *throng_threat_name(uint32_t threat);
THRONG_API const char *throng_stimulus_name(uint32_t stimulus);

#endif

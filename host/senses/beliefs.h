/* What agents believe: how groups and minds read it, add to it, and learn that it has changed.
 *
 * Slots are of living agents, and points are from the store's origin. Every call needs a valid view of the
 * bodies, and is safe in a scene without senses, where nobody believes anything. */
#ifndef SENSES_BELIEFS_H
#define SENSES_BELIEFS_H

#include <throng/senses.h>

#include "store/health.h"

typedef struct beliefs beliefs;

/* A belief as of now. Its members are those of throng_belief. */
typedef struct belief {
    throng_id target;
    float position[3];
    float predicted[3];
    float velocity[3];
    float distance;
    float confidence;
    float threat_score;
    float age;
    float lead; /* seconds from `position` to `predicted`, which throng_belief does not show */
    uint8_t awareness;
    uint8_t threat;
    uint8_t relationship;
    uint8_t stimulus;
    bool in_sight;
    bool took_cover;
    bool clue;
} belief;

/* Whether the scene has senses. */
bool beliefs_are_held(const beliefs *self);

/* All that the agent holds, ranked by threat, then distance, then id. The undetected and the expired are
 * among them, and targets that are dead or gone are not. */
uint32_t beliefs_read(const beliefs *self, uint32_t slot, belief ranked[THRONG_MAX_BELIEFS]);

/* The first in rank of those that are at least suspected, and whose relationship has its bit set. */
bool beliefs_first(const beliefs *self, uint32_t slot, uint32_t relationships, belief *found);

bool beliefs_about(const beliefs *self, uint32_t slot, throng_id target, belief *found);

/* Hints, for a pass over scattered agents: some way ahead of reading one's beliefs call the first, and half
 * as far ahead the second. */
void beliefs_fetch(const beliefs *self, uint32_t slot);
void beliefs_fetch_targets(const beliefs *self, uint32_t slot);

/* Shared intel. The agent takes the position, prediction, velocity and relationship, and cover if that was
 * taken. Its confidence becomes the greatest of its own, the sender's and its suspect threshold, and its
 * threat the greater of the two. A target in its sight stays where it is seen. A broadcast has a target of 0.
 * Returns whether to alert it: the target was undetected or expired, or the threat rose. An agent with no
 * room for the belief takes nothing. */
bool beliefs_tell(beliefs *self, uint32_t slot, const belief *told);

/* The first lets one belief expire, and the second all. What is in sight stays. */
void beliefs_forget(beliefs *self, uint32_t slot, throng_id target);
void beliefs_forget_all(beliefs *self, uint32_t slot);

/* How an agent regards an actor or an agent that is there: THRONG_RELATIONSHIP_... */
uint32_t beliefs_relationship(const beliefs *self, uint32_t slot, throng_id other);

/* The same between kinds. */
uint32_t beliefs_kind_relationship(const beliefs *self, uint32_t kind, uint32_t other);

enum {
    NEWS_SEEN = 1,
    NEWS_LOST = 2,
    NEWS_HEARD = 4,
    NEWS_DAMAGED = 8,
    NEWS_TOLD = 16,      /* and alerted */
    NEWS_SUSPECTED = 32, /* a belief's awareness rose to this level, or past it */
    NEWS_DETECTED = 64,
    NEWS_TRACKED = 128,
    NEWS_EXPIRED = 256,
    NEWS_CHANGED = 512 /* a belief's awareness, threat level or relationship, in any way */
};

typedef struct news {
    uint32_t slot;
    uint32_t what; /* NEWS_... */
} news;

/* The agents whose beliefs changed, in order of slot, valid while the step thinks. What is told or forgotten
 * can be read at once, and is the next step's news. */
const news *beliefs_news(const beliefs *self, uint32_t *count);

#endif

/* Squads: a roster whose groups have names, with sharing, roles and the count of engaged allies.
 *
 * squads.c keeps the members and orders the step, squad_names.c finds a squad by name, squad_sharing.c passes
 * beliefs on, and squad_roles.c has the roles and the count. A step visits only those with something to do.
 */
#ifndef GROUPS_SQUADS_H
#define GROUPS_SQUADS_H

#include <throng/squads.h>

#include "base/number_set.h"
#include "groups/earshot.h"
#include "groups/groups.h"
#include "groups/roster.h"
#include "groups/squad_knobs.h"

enum {
    SQUAD_ASSIGNED = 1,   /* the caller has chosen its squad */
    SQUAD_CLAIMED = 2,    /* its role is not fixed */
    SQUAD_HAD_TARGET = 4, /* since its claim */
    SQUAD_ENGAGED = 8,
    SQUAD_SHARES = 16, /* this and the next wait for the next step */
    SQUAD_BROADCASTS = 32
};

/* A place and a threat, and perhaps whom they are about. */
typedef struct squad_alert {
    throng_id target;
    float point[3];
    uint32_t threat;
} squad_alert;

typedef struct squad_member {
    seat seat;
    uint32_t flags; /* SQUAD_... */
    uint32_t role;
    uint32_t announced_role;
    uint32_t allies;        /* engaged, debounced */
    uint32_t coming_allies; /* the nearest to that which the true count has been while it has differed */
    uint32_t differed;      /* for that many steps */
    uint32_t unused;
    throng_id shared_target;
    squad_alert broadcast;
} squad_member;

typedef struct squad {
    group_head head;
    char name[THRONG_SQUAD_NAME_SIZE]; /* padded with zeros */
    uint32_t engaged;
    uint32_t holders[THRONG_ROLES];
} squad;

/* An event that waits for the squads' next step. */
typedef struct raised_alert {
    throng_id receiver;
    squad_alert about;
} raised_alert;

typedef struct squad_rules {
    char name[THRONG_SQUAD_NAME_SIZE];
    uint32_t shares_at; /* an awareness; past the last for one who must be told */
    float range;
    uint32_t least_threat;
    uint32_t most_heard;
    uint32_t eligible; /* a bit for each role */
    uint32_t fixed_role;
    uint32_t hostile; /* a bit for each relationship */
    uint32_t review_steps;
    uint32_t debounce; /* steps */
} squad_rules;

typedef struct squads {
    roster roster;
    groups *all;
    squad_rules rules[THRONG_MAX_KINDS];
    raised_alert *alerts;
    uint32_t alert_count;
    uint32_t alert_room;

    /* The rest follows from the above. A needless member of a set changes nothing. */
    uint32_t *buckets;    /* the first squad with each hash of a name */
    uint32_t *next_named; /* by squad: the next in its bucket */
    uint32_t bucket_count;
    number_set senders;   /* slots with a message waiting */
    number_set claimers;  /* slots */
    number_set recast;    /* slots whose role may not be the one announced */
    number_set unsettled; /* squads where a count of allies may be about to change */

    /* Scratch, for the step's sharing. */
    number_set prompted; /* slots whose news makes them share */
    number_set speaking; /* squads */
    earshot voices;      /* of one squad; their items index the messages */
    belief *messages;
    uint32_t message_room;
    uint32_t topics[OTHER_TOPICS]; /* the first message of each */
    uint32_t topic_count;
} squads;

extern const group_sort squad_sort;

static inline squad *squad_at(const squads *self, uint32_t number)
{
    return roster_group(&self->roster, number);
}

/* NULL if the agent is in none. */
static inline squad *squad_of(const squads *self, uint32_t slot)
{
    const uint32_t number = roster_group_of(&self->roster, slot);
    return number == NO_GROUP ? NULL : squad_at(self, number);
}

/* The roster must be open. */
static inline squad_member *squad_member_at(const squads *self, uint32_t slot)
{
    return ledger_row(&self->roster.seats, slot);
}

static inline const squad_rules *squad_rules_of(const squads *self, uint32_t slot)
{
    return &self->rules[ids_kind(self->roster.ids, slot)];
}

/* This and the next need a valid view of the bodies. */
static inline float squads_distance(const squads *self, uint32_t one, uint32_t other)
{
    return distance_between(groups_position(self->all, one), groups_position(self->all, other));
}

static inline bool squads_in_range(const squads *self, uint32_t sender, uint32_t receiver)
{
    return squads_distance(self, sender, receiver) <= squad_rules_of(self, sender)->range;
}

/* squads.c */

/* Once the columns are arranged, moves agents to the squads and roles that their kinds now name. */
void squads_commit(squads *self);

/* With a checked name, or NULL for its kind's. The roster must be open. */
void squads_assign(squads *self, uint32_t slot, const char *name);

/* squad_names.c */

throng_status squad_name_check(const char *what, const char *name, throng_error *error);
throng_status squad_names_reserve(squads *self, uint32_t capacity, throng_error *error);
void squad_names_rebuild(squads *self);

/* NO_GROUP if nobody has that name. */
uint32_t squad_named(const squads *self, const char *name);

void squad_names_add(squads *self, uint32_t number);
void squad_names_remove(squads *self, uint32_t number);

/* squad_sharing.c. All need a valid view of the bodies. */

/* The checks that concern the sender alone: THRONG_SHARE_... Those that pass give its belief. */
uint32_t squads_check_share(const squads *self, uint32_t sender, throng_id target, bool forced, belief *held);

/* Whether the belief is one that the sender shares unasked. */
bool squads_would_share(const squads *self, uint32_t sender, const belief *held);

/* What an alert from that agent tells. It names no clue, and nobody who is gone. */
belief squads_belief_in(const squads *self, uint32_t sender, const squad_alert *alert);

/* Adds 1 to `alerted` if it is news to the receiver. */
throng_status squads_tell(squads *self, uint32_t receiver, const belief *told, uint32_t *alerted,
                          throng_error *error);

/* For a member. Each goes out in the next step, unless a later one takes its place. */
void squads_post_share(squads *self, uint32_t sender, throng_id target);
void squads_post_broadcast(squads *self, uint32_t sender, const squad_alert *alert);

/* The step's shares and broadcasts, and the events of all alerts. */
throng_status squads_spread_news(squads *self, throng_error *error);

/* squad_roles.c */

bool squads_may_claim(const squads *self, uint32_t slot, uint32_t role);

/* Gives whether the agent now has the role. It needs a valid view of the bodies. */
bool squads_claim(squads *self, uint32_t slot, uint32_t role);

/* Takes back a member's claim, and leaves it its kind's fixed role or none. */
void squads_release(squads *self, uint32_t slot);

/* The first counts a new member among its squad's, and the second takes one that leaves out of the counts. */
void squads_enrol(squads *self, uint32_t slot);
void squads_discharge(squads *self, uint32_t slot);

/* The minds tell of each member's THRONG_MODE_... after its decisions. */
void squads_note_mode(squads *self, uint32_t slot, uint32_t mode);

/* The step's releases, counts and events. */
throng_status squads_keep_roles(squads *self, throng_error *error);

#endif

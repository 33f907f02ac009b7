/* Squads: agents of one name, who share what they believe and split up roles. docs/squads.md has the rules.
 *
 * A world with squads gives every agent the read-only columns "squad", which is its squad's number or 0, and
 * "squad_role". A number is used again once its squad is empty. What these calls tell an agent can be read at
 * once, and their events are among the next step's. */
#ifndef THRONG_SQUADS_H
#define THRONG_SQUADS_H

#include "senses.h"

enum { THRONG_SQUAD_NAME_SIZE = 32 }; /* with the NUL */

enum {
    THRONG_ROLE_NONE = 0,
    THRONG_ROLE_APPROACHER = 1,
    THRONG_ROLE_FLANKER = 2,
    THRONG_ROLE_SUPPRESSOR = 3,
    THRONG_ROLE_INVESTIGATOR = 4,
    THRONG_ROLE_SUPPORT = 5,
    THRONG_ROLES = 6
};

typedef struct throng_squad {
    char name[THRONG_SQUAD_NAME_SIZE];
    uint32_t number;
    uint32_t size;
    uint32_t engaged;               /* members whose mode is chase or attack */
    uint32_t holders[THRONG_ROLES]; /* how many members have each role */
} throng_squad;

typedef struct throng_squad_member {
    throng_id agent;
    throng_belief belief; /* about the target that was named; all 0 if it has none */
    float distance;       /* from the agent that was named */
    float range;          /* of its own shares */
    uint32_t in_range;    /* of that agent's shares */
    uint32_t role;
    uint32_t engaged;
    uint32_t engaged_allies; /* debounced */
} throng_squad_member;

/* The checks that a share may stop at, in order. */
enum {
    THRONG_SHARE_PASSES = 0,
    THRONG_SHARE_NO_SQUAD = 1,
    THRONG_SHARE_NO_BELIEF = 2, /* that is at least suspected */
    THRONG_SHARE_CLUE = 3,
    THRONG_SHARE_LOW_THREAT = 4,
    THRONG_SHARE_NO_SQUADMATE = 5,
    THRONG_SHARE_OUT_OF_RANGE = 6,
    THRONG_SHARE_CHECKS = 7
};

enum {
    THRONG_SHARE_DRY_RUN = 1, /* nobody is told */
    THRONG_SHARE_FORCED = 2   /* past range and threat */
};

typedef struct throng_share_report {
    uint32_t check;      /* THRONG_SHARE_PASSES, or where it stops */
    uint32_t squadmates; /* this and the next are 0 if an earlier check stops it */
    uint32_t reached;
    uint32_t alerted;   /* to whom it was news; 0 in a dry run */
    uint32_t automatic; /* whether the sender's `squad.share.when` covers the belief as it is now */
} throng_share_report;

typedef struct throng_alert {
    double position[3];
    throng_id target; /* may be 0 */
    uint32_t threat;  /* THRONG_THREAT_... */
    uint32_t reserved;
} throng_alert;

/* Moves the agents to the squad of that name, which they keep whatever their kind says. "" is no squad, and
 * NULL is their kind's again. The dead join none. It sets the knob `squads.enabled`. */
THRONG_API throng_status throng_squad_assign(throng_world *world, const throng_id *agents, uint32_t count,
                                             const char *name);

/* The squads, in order of number. Fills at most `capacity`, and sets `count` to how many there are. */
THRONG_API throng_status throng_squads(throng_world *world, throng_squad *squads, uint32_t capacity,
                                       uint32_t *count);

/* All 0 for an agent that is in none. */
THRONG_API throng_status throng_squad_of(throng_world *world, throng_id agent, throng_squad *squad);

/* The agent's squad, itself included, in the order that they joined, with what each believes about `target`.
 * It fills and counts as throng_squads does. */
THRONG_API throng_status throng_squad_members(throng_world *world, throng_id agent, throng_id target,
                                              throng_squad_member *members, uint32_t capacity,
                                              uint32_t *count);

/* Shares the sender's belief about the target. A share that stops is no error. `report` may be NULL. */
THRONG_API throng_status throng_squad_share(throng_world *world, throng_id sender, throng_id target,
                                            uint32_t flags, throng_share_report *report);

/* The same to one other agent, in any squad and at any distance. */
THRONG_API throng_status throng_squad_share_with(throng_world *world, throng_id sender, throng_id target,
                                                 throng_id receiver, throng_share_report *report);

/* The first alerts the sender's squadmates in range, and the second one agent, in any squad or none. */
THRONG_API throng_status throng_squad_broadcast(throng_world *world, throng_id sender,
                                                const throng_alert *alert, throng_share_report *report);
THRONG_API throng_status throng_squad_alert(throng_world *world, throng_id receiver,
                                            const throng_alert *alert);

/* Sets `granted`, which may be NULL, to whether the agent now has the role. A refused claim is no error, and
 * changes nothing. THRONG_ROLE_NONE releases what it has claimed. */
THRONG_API throng_status throng_squad_claim(throng_world *world, throng_id agent, uint32_t role,
                                            uint32_t *granted);

/* Such as "flanker" and "the target is a clue"; NULL past the last. The text is static. */
THRONG_API const char *throng_role_name(uint32_t role);
THRONG_API const char *throng_share_check_text(uint32_t check);

#endif

/* Packs: agents that wander, raise the alarm and retreat as one. docs/packs.md has the rules.
 *
 * A world with packs gives every agent the read-only columns "pack", which is its pack's number or 0, and
 * "pack_role". A number is used again once its pack has merged into another or died out. */
#ifndef THRONG_PACKS_H
#define THRONG_PACKS_H

#include "agents.h"

enum { THRONG_MAX_PACK_SIZE = 1024 };

enum {
    THRONG_PACK_WANDERING = 0,
    THRONG_PACK_RALLYING = 1, /* to where another pack's call came from */
    THRONG_PACK_HUNTING = 2,
    THRONG_PACK_FLEEING = 3,
    THRONG_PACK_MODES = 4
};

/* How far a pack has come with its goal. */
enum {
    THRONG_PACK_IDLE = 0,      /* it has none */
    THRONG_PACK_CHOOSING = 1,  /* it waits for a query to give one */
    THRONG_PACK_SPREADING = 2, /* and then for its members' slots */
    THRONG_PACK_TRAVELLING = 3,
    THRONG_PACK_RESTING = 4,
    THRONG_PACK_STAGES = 5
};

/* Values of "pack_role": none, one more than the pack's mode, or one of the last two. */
enum { THRONG_PACK_ROLE_NONE = 0, THRONG_PACK_ROLE_WAITING = 5, THRONG_PACK_ROLE_CALLER = 6 };

/* A member's flags. Each of the first five stays up until the member's tree has acted on it, or the pack has
 * changed its mode. */
enum {
    THRONG_PACK_SHOULD_WANDER = 1, /* to its slot, as in the next two */
    THRONG_PACK_SHOULD_RALLY = 2,
    THRONG_PACK_SHOULD_FLEE = 4,
    THRONG_PACK_SHOULD_CALL = 8,
    THRONG_PACK_SHOULD_ANSWER = 16,
    THRONG_PACK_CALLING = 32,
    THRONG_PACK_WAITING = 64, /* for its turn to answer */
    THRONG_PACK_BEHIND = 128, /* it has strayed, and is pulled back to the pack */
    THRONG_PACK_AHEAD = 256   /* it has outrun the pack */
};

typedef struct throng_pack {
    uint32_t number;
    uint32_t size;
    uint32_t kind; /* whose knobs it follows */
    uint32_t mode;
    uint32_t stage;
    uint32_t arrived; /* members, at its last turn */
    throng_id target; /* that it hunts or flees from; else 0 */
    throng_id caller; /* who calls or is about to; else 0 */
    double centre[3]; /* at its last turn */
    double goal[3];   /* from the stage of spreading on */
    double call_point[3];
    double wave_radius; /* 0 unless it is calling */
    double cooldown;    /* seconds until it may call again */
} throng_pack;

typedef struct throng_pack_member {
    throng_id agent;
    double slot[3]; /* the last that it was given */
    uint32_t flags; /* THRONG_PACK_SHOULD_WANDER and so on */
    uint32_t role;
} throng_pack_member;

/* The packs, in order of number. Fills at most `capacity`, and sets `count` to how many there are. */
THRONG_API throng_status throng_packs(throng_world *world, throng_pack *packs, uint32_t capacity,
                                      uint32_t *count);

/* The same for one pack's members, in the order that they joined. */
THRONG_API throng_status throng_pack_members(throng_world *world, uint32_t pack, throng_pack_member *members,
                                             uint32_t capacity, uint32_t *count);

/* Such as "hunting" and "resting"; NULL past the last. The text is static. */
THRONG_API const char *throng_pack_mode_name(uint32_t mode);
THRONG_API const char *throng_pack_stage_name(uint32_t stage);

#endif

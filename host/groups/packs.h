/* The director of packs: who is in each, where it goes, who calls, and when it retreats.
 *
 * Each pack takes a turn now and then, in which it looks at all its members. In between it costs nothing,
 * unless a member has news or the pack is restless: waiting for a query, calling or answering. Times are
 * steps, and points are from the store's origin. A member's place near the goal is a slot to users, and a
 * berth here, where a slot is an agent's. */
#ifndef GROUPS_PACKS_H
#define GROUPS_PACKS_H

#include <throng/packs.h>

#include "base/number_set.h"
#include "groups/groups.h"
#include "groups/pack_knobs.h"
#include "groups/roster.h"

enum {
    PACK_TRAVEL_FLAGS = THRONG_PACK_SHOULD_WANDER | THRONG_PACK_SHOULD_RALLY | THRONG_PACK_SHOULD_FLEE,
    PACK_STRAY_FLAGS = THRONG_PACK_BEHIND | THRONG_PACK_AHEAD,
    PACK_CALLER_FLAGS = THRONG_PACK_SHOULD_CALL | THRONG_PACK_CALLING
};

/* The most points that one search for a partner or a wave looks at, which keeps a pile's cost linear. */
enum { MOST_PACK_VISITS = 512 };

typedef struct pack_member {
    seat seat;
    uint32_t flags;
    uint32_t role;
    uint32_t answers_after; /* steps from the election */
    float berth[3];
} pack_member;

typedef struct pack {
    group_head head;
    uint32_t kind;
    uint32_t mode;
    uint32_t stage;
    uint32_t caller;      /* one more than the slot of the member with a caller's flag, or 0 */
    uint32_t may_call;    /* in this hunt, still */
    uint32_t next_answer; /* one more than the least `answers_after` of those who wait; 0 once none does */
    float centre[3];      /* the mean of its members */
    float middle[3];      /* where the member nearest to that is, which is ground that it can walk on */
    float goal[3];
    float muster[3];       /* where those who are behind make for */
    float target_point[3]; /* as last known */
    float call_point[3];
    uint32_t arrived; /* at its last turn */
    throng_id target;
    uint64_t surveyed_before; /* the step after its last survey */
    uint64_t errand_began;    /* which sets one goal's queries apart from another's */
    uint64_t stage_ends;
    uint64_t elected_at;
    uint64_t call_began;
    uint64_t call_ends; /* 0 if it has never called */
    uint64_t cooldown_ends;
    uint64_t heeds_from; /* it is deaf to calls that began before this */
    uint64_t flees_at;   /* 0 while there is a path to the target */
} pack;

/* A member or a pick, to be put in order. */
typedef struct ranked {
    float key;
    uint32_t item;
} ranked;

typedef struct packs {
    roster roster;
    groups *all;

    /* From the scene. */
    pack_settings settings[THRONG_MAX_KINDS];
    uint32_t hostile[THRONG_MAX_KINDS]; /* a bit for each relationship */
    uint32_t breeds[THRONG_MAX_KINDS];  /* the kind whose packs each kind joins, or NO_ENTRY */
    uint32_t kind_count;
    uint32_t turn_steps;
    uint32_t merge_steps;
    float merge_distances[THRONG_MAX_KINDS];
    float greatest_wave;
    bool is_rebred; /* `breeds` may have changed since agents were last put in packs by it */

    number_set newcomers; /* slots that have a breed and no pack */
    number_set restless;  /* packs to attend to at every step; one that is listed in vain is unharmed */
    number_set alerted;   /* packs with news in this step */
    ranked order[2][THRONG_MAX_PACK_SIZE];
} packs;

extern const group_sort pack_sort;

static inline pack *pack_at(const packs *self, uint32_t number)
{
    return roster_group(&self->roster, number);
}

static inline pack_member *pack_member_at(const packs *self, uint32_t slot)
{
    return ledger_row(&self->roster.seats, slot);
}

/* NULL for an agent that is in none. */
static inline pack *pack_of(const packs *self, uint32_t slot)
{
    const uint32_t number = roster_group_of(&self->roster, slot);
    return number == NO_GROUP ? NULL : pack_at(self, number);
}

static inline uint32_t pack_flags_of(const packs *self, uint32_t slot)
{
    return roster_is_open(&self->roster) ? pack_member_at(self, slot)->flags : 0;
}

static inline uint32_t pack_role_of(const packs *self, uint32_t slot)
{
    return roster_is_open(&self->roster) ? pack_member_at(self, slot)->role : THRONG_PACK_ROLE_NONE;
}

static inline const pack_settings *pack_settings_of(const packs *self, const pack *one)
{
    return &self->settings[one->kind];
}

static inline bool pack_is_calling(const packs *self, const pack *one)
{
    return one->caller && pack_flags_of(self, one->caller - 1) & THRONG_PACK_CALLING;
}

/* How far its last call has carried by now. */
float pack_wave_radius(const packs *self, const pack *one);

/* For tasks. The first is for the flags of travel and of answering. */
void packs_take_flags_down(packs *self, uint32_t slot, uint32_t flags);

/* Does nothing unless the agent should call. */
throng_status packs_begin_call(packs *self, uint32_t slot, throng_error *error);

/* Does nothing unless the agent is calling. Between steps, pass NULL for `error`, and there is no event. */
throng_status packs_interrupt_call(packs *self, uint32_t slot, throng_id by, throng_error *error);

/* The rest is shared by the packs' own files. */

static inline uint64_t packs_now(const packs *self)
{
    return *self->all->around->step;
}

static inline uint64_t packs_after(const packs *self, double seconds)
{
    return packs_now(self) + groups_steps_in(self->all, seconds);
}

static inline const float *packs_position(const packs *self, uint32_t slot)
{
    return groups_position(self->all, slot);
}

/* Also gives the member its role, and wakes its mind if either has changed. */
void pack_set_flags(packs *self, uint32_t slot, uint32_t flags);

/* Takes every member's flags down, and leaves the pack idle. Nobody may be calling. */
void pack_set_mode(packs *self, uint32_t number, uint32_t mode);

/* Finds its centre and middle, once in a step at most. */
void pack_survey(packs *self, uint32_t number);

/* Where its middle is on the navmesh, which must be that of its kind. */
nav_place pack_footing(const navmesh *ground, const pack *one);

/* An event about one member, whose detail is the pack's number. */
throng_status pack_emit(const packs *self, uint32_t type, uint32_t slot, throng_id other,
                        const float point[3], double amount, throng_error *error);

/* By key, and then by item. */
void put_in_order(ranked *items, uint32_t count);

/* The first leaves the groups' index ready for the second, which merges one more pack if it can. */
throng_status packs_merge(packs *self, throng_error *error);
throng_status pack_merge(packs *self, uint32_t number, throng_error *error);

/* Sets out for the goal, or with NULL for one that a query is to give. */
void pack_set_out(packs *self, uint32_t number, const float goal[3]);

/* In its turn: it rests, sets out again, or holds together on the way. */
void pack_travel(packs *self, uint32_t number);

/* Asks the queries that it waits for. */
throng_status pack_ask(packs *self, uint32_t number, throng_error *error);

/* Takes in what its members sense: it starts, goes on with or ends a hunt. */
throng_status pack_watch(packs *self, uint32_t number, throng_error *error);

/* Elects the caller, and gives the others their turns to answer. */
void pack_raise_alarm(packs *self, uint32_t number, uint32_t caller);

/* Interrupts its call, or drops one that has not begun. */
throng_status pack_fall_silent(packs *self, uint32_t number, throng_error *error);

/* Lets members answer, and ends a call that has run its time. */
throng_status pack_keep_calling(packs *self, uint32_t number, throng_error *error);

/* A wave stays where it ended until every pack has had a turn in which to hear it. */
static inline bool pack_has_wave(const packs *self, const pack *one)
{
    return one->call_ends && packs_now(self) < one->call_ends + self->turn_steps;
}

/* The first fills the groups' index with the waves, for the second, with which a pack rallies to one. */
void packs_gather_waves(packs *self);
throng_status pack_listen(packs *self, uint32_t number, throng_error *error);

#endif

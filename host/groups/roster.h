/* Who belongs to which group: the one mechanism of membership, for packs, squads and bands.
 *
 * A roster is a ledger whose rows begin with a `seat`, and an array of groups that begin with a `group_head`.
 * Both are hashed and saved as words, under a ledger's rules. Groups are numbered from 1. A group's members
 * are listed in the order that they joined, and it ends when the last leaves. Nothing but reserving
 * allocates. */
#ifndef GROUPS_ROSTER_H
#define GROUPS_ROSTER_H

#include "base/memory.h"
#include "store/ledger.h"

enum { NO_GROUP = 0 };

typedef struct seat {
    uint32_t group;
    uint32_t next; /* slots, or NO_SLOT at the ends; both 0 outside a group */
    uint32_t previous;
} seat;

typedef struct group_head {
    uint32_t size;  /* 0 if the number is free */
    uint32_t first; /* a slot; in a free group, the next free one */
    uint32_t last;
} group_head;

/* A module has it as its first member, so that ROSTER_HOOKS can stand among its ledger's hooks. */
typedef struct roster {
    ledger seats;
    const id_table *ids;
    size_t group_size; /* bytes */
    void *groups;
    uint32_t room;
    uint32_t used; /* the greatest number that a group has had */
    uint32_t first_free;
    uint32_t count;
} roster;

/* The module gives the others. Its `reserve` is roster_reserve or calls it, its `despawning` leaves the
 * group, and its `loaded` checks the rest of its rows and groups. */
#define ROSTER_HOOKS                                                                                         \
    .clear = roster_clear, .hash = roster_hash, .save = roster_save, .load = roster_load,                    \
    .bytes = roster_bytes

throng_status roster_reserve(void *module, uint32_t capacity, throng_error *error);
void roster_clear(void *module);
uint64_t roster_hash(const void *module);
uint64_t roster_bytes(const void *module);
void roster_save(const void *module, byte_writer *out);
throng_status roster_load(void *module, byte_reader *in, throng_error *error);

void roster_destroy(roster *self);

static inline bool roster_is_open(const roster *self)
{
    return self->seats.open_size != 0;
}

static inline void *roster_group(const roster *self, uint32_t group)
{
    return (char *)self->groups + (group - 1) * self->group_size;
}

static inline seat *roster_seat(const roster *self, uint32_t slot)
{
    return ledger_row(&self->seats, slot);
}

/* A hint that the agent's row will soon be read. */
static ALWAYS_INLINE void roster_fetch(const roster *self, uint32_t slot)
{
    if (!roster_is_open(self))
        return;
    PREFETCH(roster_seat(self, slot));
    PREFETCH((char *)roster_seat(self, slot + 1) - 1);
}

/* NO_GROUP also where the scene has no such groups. */
static inline uint32_t roster_group_of(const roster *self, uint32_t slot)
{
    return roster_is_open(self) ? roster_seat(self, slot)->group : NO_GROUP;
}

/* 0 for any number that is not a group's. */
static inline uint32_t roster_size(const roster *self, uint32_t group)
{
    return roster_is_open(self) && group - 1 < self->used
               ? ((const group_head *)roster_group(self, group))->size
               : 0;
}

/* The body must not change who is in the group. */
#define FOR_EACH_MEMBER(slot, self, group)                                                                   \
    for (uint32_t slot = ((const group_head *)roster_group(self, group))->first; (slot) != NO_SLOT;          \
         (slot) = roster_seat(self, slot)->next)

#define FOR_EACH_GROUP(group, self)                                                                          \
    for (uint32_t group = 1; (group) <= (self)->used; (group)++)                                             \
        if (roster_size(self, group) > 0)

/* Each of these first takes the agent out of the group that it is in. A new group is zeroed but for its head.
 */
uint32_t roster_found(roster *self, uint32_t slot);
void roster_join(roster *self, uint32_t slot, uint32_t group);

/* Does nothing to an agent that is in no group. */
void roster_leave(roster *self, uint32_t slot);

/* Moves all members of `from`, which ends, to the end of `into`. */
void roster_merge(roster *self, uint32_t from, uint32_t into);

#endif

/* Bands and their members' traits: the state, and what the files that keep it offer each other and trees. */
#ifndef GROUPS_BANDS_H
#define GROUPS_BANDS_H

#include <throng/bands.h>

#include "base/number_set.h"
#include "groups/band_knobs.h"
#include "groups/groups.h"
#include "groups/roster.h"

/* It bounds one search among the leaders, so that a pile of bands costs no more than a spread. */
enum { MOST_BAND_VISITS = 128 };

typedef struct band_member {
    seat seat;
    uint32_t role;
    uint32_t is_routed; /* until its tree has rallied it */
    uint32_t temper;    /* the seed of its traits; 0 before its first step */
    float traits[TRAITS];
} band_member;

/* Times are steps. */
typedef struct band {
    group_head head;
    uint32_t kind;   /* the first of its faction */
    uint32_t leader; /* one more than a slot, or 0, as is the runner */
    uint32_t runner;
    uint32_t fallen;
    uint32_t is_fighting;
    uint32_t has_fetched; /* in this fight */
    uint32_t is_summoned; /* by a runner, and has yet to find the target for itself */
    throng_id target;
    throng_id ally;
    uint64_t struck_before; /* one more than when an enemy last struck, or 0 */
    uint64_t broken_until;
    float danger[3];  /* what broke it was here */
    uint32_t is_hurt; /* in this fight */
} band;

typedef struct bands {
    roster roster;
    groups *all;
    band_settings settings[THRONG_MAX_KINDS];
    uint32_t factions[THRONG_MAX_KINDS]; /* the first kind that names the same, or NO_ENTRY */
    uint32_t hostile[THRONG_MAX_KINDS];  /* a bit for each relationship */
    float radii[THRONG_MAX_KINDS];
    float help_ranges[THRONG_MAX_KINDS];
    uint32_t kind_count;
    uint32_t grouping_steps;
    uint32_t turn_steps;
    bool is_retuned;
    number_set newcomers; /* slots that have no temper yet */
    number_set loose;     /* slots that need a band, within a pass */
} bands;

extern const group_sort band_sort;

static inline uint64_t bands_now(const bands *self)
{
    return *self->all->around->step;
}

static inline band *band_at(const bands *self, uint32_t number)
{
    return roster_group(&self->roster, number);
}

/* NULL if it is in none. */
static inline band *band_of(const bands *self, uint32_t slot)
{
    const uint32_t number = roster_group_of(&self->roster, slot);
    return number == NO_GROUP ? NULL : band_at(self, number);
}

static inline band_member *band_member_at(const bands *self, uint32_t slot)
{
    return ledger_row(&self->roster.seats, slot);
}

static inline const band_settings *band_member_settings(const bands *self, uint32_t slot)
{
    return &self->settings[ids_kind(self->roster.ids, slot)];
}

static inline const float *bands_position(const bands *self, uint32_t slot)
{
    return groups_position(self->all, slot);
}

/* Of a band's leader or runner. */
static inline throng_id bands_officer(const bands *self, uint32_t officer)
{
    return officer ? ids_of_slot(self->roster.ids, officer - 1) : 0;
}

static inline bool band_is_broken(const bands *self, const band *one)
{
    return bands_now(self) < one->broken_until;
}

/* It has a leader, and nothing on its hands. */
static inline bool band_is_calm(const bands *self, const band *one)
{
    return one->leader && !one->is_fighting && !band_is_broken(self, one);
}

/* band_members.c */

/* The kind's own value where the agent has drawn none. */
static inline float bands_trait(const bands *self, uint32_t slot, uint32_t trait)
{
    return roster_is_open(&self->roster) && band_member_at(self, slot)->temper
               ? band_member_at(self, slot)->traits[trait]
               : (float)band_member_settings(self, slot)->traits[trait];
}

/* With what its leader adds, and at most 1. */
float bands_courage(const bands *self, uint32_t slot);

/* The first seeds it by where the agent is. The second follows the kind's knobs from that seed. */
void bands_draw_temper(bands *self, uint32_t slot);
void bands_derive_traits(bands *self, uint32_t slot);

/* After any change to its band, its office or its flag. It wakes the mind. */
void bands_show_role(bands *self, uint32_t slot);
void bands_leave(bands *self, uint32_t slot);

/* Whether the first may have a path to the second. */
bool bands_can_meet(const bands *self, uint32_t slot, uint32_t other);

/* An event about a member, at its position, with its band's number. */
throng_status bands_emit(const bands *self, uint32_t type, uint32_t slot, throng_id other, uint32_t amount,
                         throng_error *error);

/* band_grouping.c */

/* Does this step's part of the pass, if it has one. */
throng_status bands_regroup(bands *self, throng_error *error);

/* Does nothing to a band that has a leader or is broken. */
throng_status band_elect(bands *self, uint32_t number, throng_error *error);

/* band_fighting.c */

throng_status bands_take_blows(bands *self, throng_error *error);
void band_watch(bands *self, uint32_t number);
void bands_send_runners(bands *self);
void band_recall_runner(bands *self, band *one);

/* For trees, which so take the flags down. The second sets `told` to how many allies it has alerted. */
void bands_rally(bands *self, uint32_t slot);
throng_status bands_alert_allies(bands *self, uint32_t slot, uint32_t *told, throng_error *error);

#endif

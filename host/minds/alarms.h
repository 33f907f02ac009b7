/* Moments, and an alarm for each agent: how minds and abilities leave alone those who have nothing to do. */
#ifndef MINDS_ALARMS_H
#define MINDS_ALARMS_H

#include "store/ledger.h"

/* A step's low 31 bits under a set bit, so that 0 is no moment. Two compare rightly within 2^30 steps. */
typedef uint32_t moment;

#define MOMENT_MARK 0x80000000U

static inline moment moment_of(uint64_t step)
{
    return (uint32_t)step | MOMENT_MARK;
}

/* Negative if `later` is the earlier. */
static inline int32_t steps_between(moment earlier, moment later)
{
    return (int32_t)((later - earlier) << 1) / 2;
}

static inline bool is_ahead(moment now, moment when)
{
    return when && steps_between(now, when) > 0;
}

/* To the nearest step. A time that is negative or not a number counts as 0. */
static inline uint32_t steps_in(float seconds, float step_rate)
{
    const float steps = seconds * step_rate + 0.5F;
    return steps >= 0x1p29F ? 1U << 29 : steps > 0 ? (uint32_t)steps : 0;
}

/* An alarm is 0, a moment to come, or this. */
enum { ALARM_AT_ONCE = 1 };

/* How far ahead, in a list of those who are due, to ask for their memory. */
enum { FETCHED_AHEAD = 6 };

typedef struct alarm_clock {
    ledger book;
    uint32_t *due; /* slots, from the last ringing */
    uint32_t room;
} alarm_clock;

/* Lists the ledger, whose name is static. That goes before any ledger whose hooks set an alarm. */
void alarms_configure(alarm_clock *self, const char *name, column_table *columns);
void alarms_destroy(alarm_clock *self);

static inline moment alarms_get(const alarm_clock *self, uint32_t slot)
{
    return ((const moment *)self->book.rows)[slot];
}

static inline void alarms_set(const alarm_clock *self, uint32_t slot, moment when)
{
    ((moment *)self->book.rows)[slot] = when;
}

/* Lists in `due`, in order, those whose alarm is for now, and clears their alarms. Returns how many. */
uint32_t alarms_ring(alarm_clock *self, const id_table *ids, moment now);

#endif

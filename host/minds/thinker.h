/* One agent in the middle of a decision: all that facts and tasks work with. */
#ifndef MINDS_THINKER_H
#define MINDS_THINKER_H

#include <math.h>
#include <string.h>

#include "base/random.h"
#include "minds/alarms.h"
#include "minds/minds.h"
#include "minds/task_knobs.h"
#include "minds/tree.h"

/* Why a mind last changed state. */
typedef enum reason {
    REASON_START,
    REASON_OUTRANKED,
    REASON_ENDED,
    REASON_TRANSITION = REASON_ENDED + OUTCOMES
} reason;

/* The fixed part of what an agent's mind holds: one cache line. */
typedef struct mind_row {
    uint32_t state;     /* the label of its innermost active state; 0 before it begins, and with no tree */
    uint32_t outcome;   /* of that state, while it waits for what follows */
    uint32_t events[2]; /* a bit for each type that has come since it last decided */
    uint32_t signals;
    moment barred_until; /* the last of its memory's bars; 0 if all of those are */
    float fear;
    moment hurt_at;
    float home[3];
    uint32_t has_home;
    moment mode_since;
    moment changed_at;
    uint32_t left;  /* the label of the state before the last change */
    uint32_t cause; /* the reason for that, and above its low byte the state or transition concerned */
} mind_row;

typedef struct kind_mind {
    uint32_t first_label;
    uint32_t period;  /* steps from turn to turn */
    uint32_t targets; /* a bit for each relationship */
} kind_mind;

/* All that follows from one scene. A kind with no tree has no states. */
typedef struct mind_tables {
    state_tree trees[THRONG_MAX_KINDS];
    kind_mind kinds[THRONG_MAX_KINDS];
    task_settings tasks[THRONG_MAX_KINDS];
    const char **labels;
    uint32_t label_count;
    uint32_t memory_words;
    uint64_t abilities; /* a hash of their knobs */
} mind_tables;

struct minds {
    const surroundings *around;
    const throng_vocabulary *own;
    mind_tables tables;
    mind_tables waiting; /* between configuring and adopting */
    alarm_clock clock;
    ledger rows;
    ledger memories;
    uint32_t events_heard; /* of this step's */
    uint32_t warned_kinds; /* of a loop in their tree */
    throng_status status;  /* the first failure in this step's decisions */
    throng_error *error;   /* NULL between steps, when nothing may be emitted */
};

/* A task's progress. */
enum { TASK_NEW, TASK_UNDER_WAY, TASK_OVER };

enum { TARGET_UNASKED, TARGET_ABSENT, TARGET_PRESENT };

struct thinker {
    minds *minds;
    const surroundings *around;
    const state_tree *tree;
    const term *terms;
    const state *leaf; /* the innermost active state */
    const body *body;
    mind_row *row;
    uint32_t *memory;
    uint32_t slot;
    uint32_t kind;
    float step_rate;
    moment now;
    moment alarm;
    bool decides_again; /* at its next turn */
    bool starting;      /* the task's first call */
    bool alongside;     /* the task is listed under `meanwhile` */
    /* A task that stops sets these, and one that goes on with the same order clears them, so that a change of
     * state keeps its route. */
    bool halts;
    bool looks_ahead;
    bool holds_up; /* set by a task under `meanwhile` whose outputs those after it must wait for */
    uint8_t target_is;
    belief target;
};

/* For a living agent of a kind with that tree. A world with no minds has no row or memory. */
void thinker_start(thinker *self, minds *owner, const state_tree *tree, uint32_t slot);

static inline throng_id own_id(const thinker *self)
{
    return ids_of_slot(&self->around->agents->ids, self->slot);
}

static inline const task_settings *task_settings_of(const thinker *self)
{
    return &self->minds->tables.tasks[self->kind];
}

/* A switch as a fact gives it. */
static inline float truth(bool is_so)
{
    return is_so ? 1 : 0;
}

/* Terms are worked out when they are asked for, so that a mind depends only on what it has looked at. */
static inline float number_of(thinker *self, const term *use)
{
    self->decides_again |= use->drifts;
    return use->number ? use->number(self, use) : use->constant;
}

static inline float input_number(thinker *self, const term *use, uint32_t input)
{
    return number_of(self, &self->terms[use->inputs[input]]);
}

static inline bool input_switch(thinker *self, const term *use, uint32_t input)
{
    return input_number(self, use, input) != 0;
}

/* NO_ENTRY for none. */
static inline uint32_t input_name(thinker *self, const term *use, uint32_t input)
{
    return (uint32_t)(int32_t)input_number(self, use, input);
}

static inline spot input_point(thinker *self, const term *use, uint32_t input)
{
    const term *source = &self->terms[use->inputs[input]];
    self->decides_again |= source->drifts;
    return source->point(self, source);
}

static inline throng_id input_agent(thinker *self, const term *use, uint32_t input)
{
    const term *source = &self->terms[use->inputs[input]];
    self->decides_again |= source->drifts;
    return source->agent(self, source);
}

/* A point of a list, which has `count` of them. */
spot route_point(const thinker *self, const term *route, uint32_t index);

static inline bool holds(thinker *self, uint32_t condition)
{
    while (condition >= FIRST_TEST) {
        const test *one = &self->tree->tests.rows[condition];
        const float value = number_of(self, &self->terms[one->term]);
        condition = one->next[value >= one->least && value <= one->most];
    }
    return condition == TEST_PASSES;
}

static inline bool is_active(const thinker *self, uint32_t index)
{
    return self->leaf && self->leaf->path[self->tree->states.rows[index].depth] == index;
}

#define NO_SPOT ((spot){{NAN, 0, 0}})

/* A point that is out of all bounds counts as nowhere too. */
static inline bool is_somewhere(spot place)
{
    return fabsf(place.at[0]) + fabsf(place.at[1]) + fabsf(place.at[2]) < 1e9F;
}

static inline spot spot_at(const float at[3])
{
    return (spot){{at[0], at[1], at[2]}};
}

/* Infinite if either is nowhere. */
static inline float distance_apart(spot one, spot other)
{
    const float distance = distance_between(one.at, other.at);
    return distance < INFINITY ? distance : INFINITY;
}

static inline float distance_to(const thinker *self, spot place)
{
    return distance_apart(spot_at(self->body->position), place);
}

static inline spot home_of(const thinker *self)
{
    return spot_at(self->row && self->row->has_home ? self->row->home : self->body->position);
}

/* Where the agent takes another to be: by its belief about a stranger, and else truly. */
spot place_of(thinker *self, throng_id other);

/* NULL if it has none. One that has a target decides at every turn, since beliefs drift. */
static inline const belief *target_of(thinker *self)
{
    if (self->target_is == TARGET_UNASKED)
        self->target_is =
            minds_target(self->minds, self->slot, &self->target) ? TARGET_PRESENT : TARGET_ABSENT;
    self->decides_again |= self->target_is == TARGET_PRESENT;
    return self->target_is == TARGET_PRESENT ? &self->target : NULL;
}

static inline moment moment_after(const thinker *self, float seconds)
{
    return moment_of(self->now + steps_in(seconds, self->step_rate));
}

static inline float seconds_since(const thinker *self, moment then)
{
    return then ? (float)steps_between(then, self->now) / self->step_rate : INFINITY;
}

/* Whether the moment is still to come, in which case the mind will decide again by then. */
static inline bool waits_for(thinker *self, moment when)
{
    if (!is_ahead(self->now, when))
        return false;
    if (!self->alarm || steps_between(when, self->alarm) > 0)
        self->alarm = moment_of(when);
    return true;
}

/* The same numbers for one use of a word throughout one step. */
random_stream random_for(const thinker *self, const term *use);

void output_number(thinker *self, const term *task, uint32_t output, float number);
void output_point(thinker *self, const term *task, uint32_t output, spot place);
void output_agent(thinker *self, const term *task, uint32_t output, throng_id agent);

/* Passes a failure on to the step, and gives whether there was none. Write its cause to self->minds->error.
 */
bool went_well(thinker *self, throng_status status);

/* An event about the agent, at its position, to fill in further. NULL if memory has run out. */
throng_event *emit_event(thinker *self, uint32_t type, uint32_t detail);

/* Any term's value, for a caller. */
throng_value value_of(thinker *self, const term *use, uint32_t type);

/* One decision, by the rules of docs/minds.md. */
void decide(thinker *self);

/* Stops the tasks of all active states. The mind then has none. */
void leave_all_states(thinker *self);

#endif

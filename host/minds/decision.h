/* What the parts of one decision share. */
#ifndef MINDS_DECISION_H
#define MINDS_DECISION_H

#include "minds/thinker.h"

/* Each count is of levels from the root. It keeps a later round from doing again what an earlier has done for
 * the states that are still active. */
typedef struct decision {
    thinker *mind;
    const state *states;
    uint32_t old;     /* that were active before the decision */
    uint32_t checked; /* whose transitions have been tried */
    uint32_t weighed; /* whose choice of child stands */
    uint32_t worked;  /* whose `meanwhile` has run */
    uint32_t transitions;
    uint32_t cause;
    uint64_t entered[MOST_STATES / 64];
} decision;

static inline uint32_t index_of(const decision *self, const state *one)
{
    return (uint32_t)(one - self->states);
}

static inline const state *parent_of(const decision *self, const state *one)
{
    return &self->states[one->path[one->depth - 1]];
}

static inline void note_cause(decision *self, uint32_t why, uint32_t concerned)
{
    self->cause = concerned << 8 | why;
}

static inline float number_at(thinker *mind, uint32_t index)
{
    return number_of(mind, &mind->terms[index]);
}

static inline void limit(uint32_t *count, uint32_t most)
{
    *count = *count < most ? *count : most;
}

void run_timers(thinker *mind, const state *owner, bool is_new);

/* One that is over counts as having succeeded. */
task_status run_task(thinker *mind, uint32_t index, bool alongside);

/* One that is over starts afresh when it is next run. */
void renew_task(thinker *mind, uint32_t index);

void stop_tasks(thinker *mind, span tasks);
void bar_state(decision *self, const state *one, moment until);
void start_cooldown(decision *self, const state *one);
void lift_old_bars(thinker *mind);

/* Leaves the states below that one. */
void leave_to(decision *self, const state *kept);

/* A child of the leaf, or the root. Its tasks start only once nothing has pre-empted it. */
void enter_state(decision *self, const state *one);

void change_to(decision *self, const state *chosen);
void end_state(decision *self, const state *one, outcome how);
void give_orders(const thinker *mind);

/* By its own condition and bar. The next also asks its children, where it needs one. */
static inline bool applies_alone(decision *self, const state *one)
{
    thinker *mind = self->mind;
    return holds(mind, one->when) && !(mind->row->barred_until &&
                                       waits_for(mind, mind->memory[mind->tree->bars + index_of(self, one)]));
}

bool state_applies(decision *self, const state *one);

/* Improves on `best`, which keeps a tie. */
const transition *pick_transition(decision *self, const state *owner, outcome ending, const transition *best,
                                  bool *waiting);

const transition *find_transition(decision *self);

/* Gives whether the decision goes on. */
bool take_transition(decision *self, const transition *way);

#endif

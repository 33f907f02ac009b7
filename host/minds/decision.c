/* One decision: explicit transitions, then each active state's choice of child from the root down, then the
 * tasks, over and over until nothing changes. */
#include "minds/decision.h"

static const state *first_that_applies(decision *self, span among, const state *except);

bool state_applies(decision *self, const state *one)
{
    return applies_alone(self, one) && (!one->needs_child || first_that_applies(self, one->children, NULL));
}

static const state *first_that_applies(decision *self, span among, const state *except)
{
    FOR_EACH_IN(index, among)
        if (&self->states[index] != except && state_applies(self, &self->states[index]))
            return &self->states[index];
    return NULL;
}

/* One pass: each takes the place of those before it with the chance that its weight is due. */
static const state *draw_child(decision *self, const state *parent, const state *except)
{
    random_stream dice = random_for(self->mind, &self->mind->terms[parent->margin]);
    const state *drawn = NULL;
    double total = 0;
    FOR_EACH_IN(index, parent->children) {
        const state *child = &self->states[index];
        const double weight =
            child != except && state_applies(self, child) ? number_at(self->mind, child->score) : 0;
        if (!(weight > 0))
            continue;
        total += weight;
        if (!drawn || random_fraction(&dice) * total < weight)
            drawn = child;
    }
    return drawn;
}

/* The first of the best, among those that score more than `beaten`. */
static const state *best_child(decision *self, const state *parent, const state *except, float beaten)
{
    const state *best = NULL;
    FOR_EACH_IN(index, parent->children) {
        const state *child = &self->states[index];
        if (child == except)
            continue;
        const float score = number_at(self->mind, child->score);
        if (score > beaten && state_applies(self, child)) {
            best = child;
            beaten = score;
        }
    }
    return best;
}

static const state *choose_child(decision *self, const state *parent, const state *except)
{
    if (parent->select == SELECT_RANDOM)
        return draw_child(self, parent, except);
    if (parent->select == SELECT_UTILITY)
        return best_child(self, parent, except, -INFINITY);
    return first_that_applies(self, parent->children, except);
}

static const state *challenger_of(decision *self, const state *parent, const state *child)
{
    if (parent->select == SELECT_LADDER)
        return first_that_applies(self, (span){parent->children.first, (uint16_t)index_of(self, child)},
                                  NULL);
    if (parent->select != SELECT_UTILITY)
        return NULL;
    return best_child(self, parent, child,
                      number_at(self->mind, child->score) + number_at(self->mind, parent->margin));
}

/* Gives whether some state's choice of child has changed. */
static bool reconsider(decision *self)
{
    thinker *mind = self->mind;
    while (self->weighed < mind->leaf->depth) {
        const state *parent = &self->states[mind->leaf->path[self->weighed++]];
        const state *child = &self->states[mind->leaf->path[self->weighed]];
        const bool has_ended = child == mind->leaf && mind->row->outcome;
        if (!has_ended && holds(mind, child->firm))
            continue;
        if (!has_ended && !holds(mind, child->stays)) {
            end_state(self, child, OUTCOME_LAPSE);
            return true;
        }
        const state *challenger = challenger_of(self, parent, child);
        if (challenger) {
            note_cause(self, REASON_OUTRANKED, index_of(self, challenger));
            change_to(self, challenger);
            return true;
        }
    }
    return false;
}

/* What follows an ended child, where no transition says. With NULL, the parent ends as the child did. */
static const state *successor_of(decision *self, const state *ended, outcome how)
{
    const state *parent = parent_of(self, ended), *next = NULL;
    if (parent->select == SELECT_SEQUENCE && how == OUTCOME_SUCCESS)
        next = first_that_applies(self, (span){(uint16_t)(index_of(self, ended) + 1), parent->children.end},
                                  NULL);
    const bool chooses_again = parent->depth == 0 || parent->select == SELECT_LADDER ||
                               parent->select == SELECT_UTILITY ||
                               (parent->select != SELECT_SEQUENCE && how != OUTCOME_SUCCESS);
    return next || !chooses_again ? next : choose_child(self, parent, how == OUTCOME_SUCCESS ? NULL : ended);
}

/* So that a state which ends at once is not run again and again in one decision. */
static bool must_wait_a_turn(const decision *self, const state *next)
{
    const bool was_entered = self->entered[index_of(self, next) / 64] >> index_of(self, next) % 64 & 1;
    self->mind->decides_again |= was_entered;
    return was_entered;
}

/* This and the next give whether the decision goes on. */
static bool conclude(decision *self)
{
    thinker *mind = self->mind;
    const state *ended = mind->leaf;
    const outcome how = (outcome)mind->row->outcome;
    if (ended->depth == 0) {
        mind->row->outcome = OUTCOME_NONE;
        return true;
    }
    if (how == OUTCOME_FAILURE) {
        bar_state(self, ended, moment_of(mind->now + 1));
        bar_state(self, ended, moment_after(mind, number_at(mind, ended->retry)));
    }
    start_cooldown(self, ended);
    bool waiting = false;
    const transition *way = pick_transition(self, ended, how, NULL, &waiting);
    if (way || waiting)
        return way && take_transition(self, way);
    const state *next = successor_of(self, ended, how);
    if (next && must_wait_a_turn(self, next))
        return false;
    note_cause(self, REASON_ENDED + how, index_of(self, ended));
    if (next)
        change_to(self, next);
    else
        end_state(self, parent_of(self, ended), how);
    return true;
}

static bool work(decision *self)
{
    thinker *mind = self->mind;
    const state *leaf = mind->leaf;
    while (self->worked <= leaf->depth) {
        const state *owner = &self->states[leaf->path[self->worked++]];
        FOR_EACH_IN(index, owner->meanwhile) {
            const bool has_failed = run_task(mind, index, true) == TASK_FAILED;
            if (has_failed && owner->depth > 0) {
                end_state(self, owner, OUTCOME_FAILURE);
                return true;
            }
            if (has_failed) /* The root never ends, so nothing else would try it again. */
                renew_task(mind, index);
            if (mind->holds_up && (owner->depth > 0 || owner == leaf))
                return false;
        }
    }
    if (mind->row->outcome)
        return conclude(self);
    task_status status = TASK_SUCCEEDED;
    for (uint32_t index = leaf->steps.first; status == TASK_SUCCEEDED && index < leaf->steps.end; index++)
        status = run_task(mind, index, false);
    const bool has_children = leaf->children.end > leaf->children.first;
    if (status == TASK_RUNNING || (!has_children && leaf->steps.end == leaf->steps.first))
        return false;
    const state *child = status == TASK_SUCCEEDED && has_children ? choose_child(self, leaf, NULL) : NULL;
    if (child && leaf->depth == 0 && must_wait_a_turn(self, child))
        return false;
    if (child)
        change_to(self, child);
    else if (leaf->depth > 0)
        end_state(self, leaf, status == TASK_SUCCEEDED && !has_children ? OUTCOME_SUCCESS : OUTCOME_FAILURE);
    return child || leaf->depth > 0;
}

static void publish_change(const decision *self, const state *before)
{
    thinker *mind = self->mind;
    mind->row->left = mind->row->state;
    mind->row->state = mind->minds->tables.kinds[mind->kind].first_label + index_of(self, mind->leaf);
    mind->row->cause = self->cause;
    mind->row->changed_at = mind->now;
    if (!before || before->mode != mind->leaf->mode)
        mind->row->mode_since = mind->now;
    throng_event *event = emit_event(mind, THRONG_EVENT_STATE_CHANGED, mind->row->state);
    if (event)
        event->amount = (float)mind->row->left;
}

void decide(thinker *self)
{
    const state *before = self->leaf;
    decision making = {self, self->tree->states.rows, .old = before ? before->depth + 1U : 0};
    if (self->row->barred_until)
        lift_old_bars(self);
    if (!before)
        enter_state(&making, making.states);
    for (uint32_t depth = 0; before && self->tree->timers.count && depth < making.old; depth++)
        run_timers(self, &making.states[before->path[depth]], false);
    for (bool goes_on = true; goes_on;) {
        const transition *way = self->tree->transitions.count ? find_transition(&making) : NULL;
        goes_on = way ? take_transition(&making, way) : reconsider(&making) || work(&making);
    }
    give_orders(self);
    if (self->leaf != before)
        publish_change(&making, before);
}

/* One decision: explicit transitions, then each active state's choice of child from the root down, then the
 * tasks, over and over until nothing changes. */
#include "minds/thinker.h"

/* Only transitions can go round for ever: left to itself, a decision enters no state twice. */
enum { MOST_TRANSITIONS = 16 };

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

static uint32_t index_of(const decision *self, const state *one)
{
    return (uint32_t)(one - self->states);
}

static const state *parent_of(const decision *self, const state *one)
{
    return &self->states[one->path[one->depth - 1]];
}

static void note_cause(decision *self, uint32_t why, uint32_t concerned)
{
    self->cause = concerned << 8 | why;
}

static float number_at(thinker *mind, uint32_t index)
{
    return number_of(mind, &mind->terms[index]);
}

static void run_timers(thinker *mind, const state *owner, bool is_new)
{
    FOR_EACH_IN(index, owner->timers) {
        const timer *one = &mind->tree->timers.rows[index];
        timed_condition *kept = (timed_condition *)(mind->memory + one->place);
        const uint32_t is_true = holds(mind, one->condition);
        if (is_true != kept->counts && (one->both_ways ? !is_new : is_true)) {
            if (!kept->changes_at)
                kept->changes_at = moment_after(mind, number_at(mind, one->seconds));
            if (waits_for(mind, kept->changes_at))
                continue;
        }
        *kept = (timed_condition){is_true, 0};
    }
}

static void stop_task(thinker *mind, const term *task)
{
    const bool is_under_way = mind->memory[task->place] == TASK_UNDER_WAY;
    mind->memory[task->place] = TASK_OVER;
    if (is_under_way && task->word->stop)
        task->word->stop(mind, task, mind->memory + task->own);
}

static void stop_tasks(thinker *mind, span tasks)
{
    for (uint32_t index = tasks.end; index-- > tasks.first;)
        stop_task(mind, &mind->terms[mind->tree->tasks.rows[index]]);
}

/* One that is over counts as having succeeded. */
static task_status run_task(thinker *mind, uint32_t index, bool alongside)
{
    const term *task = &mind->terms[mind->tree->tasks.rows[index]];
    uint32_t *progress = mind->memory + task->place;
    if (*progress >= TASK_OVER)
        return TASK_SUCCEEDED;
    mind->starting = *progress == TASK_NEW;
    mind->alongside = alongside;
    *progress = TASK_UNDER_WAY;
    const task_status status = task->word->run(mind, task, mind->memory + task->own);
    if (status != TASK_RUNNING)
        stop_task(mind, task);
    /* What it has done may have changed a fact that was read before it. */
    mind->decides_again |= task->drifts || mind->starting || status != TASK_RUNNING;
    return status;
}

static void bar(decision *self, const state *one, moment until)
{
    thinker *mind = self->mind;
    moment *own = mind->memory + mind->tree->bars + index_of(self, one);
    if (!is_ahead(mind->now, until))
        return;
    if (!*own || steps_between(*own, until) > 0)
        *own = until;
    if (!mind->row->barred_until || steps_between(mind->row->barred_until, until) > 0)
        mind->row->barred_until = until;
}

static void start_cooldown(decision *self, const state *one)
{
    if (one->cooldown != NO_TERM)
        bar(self, one, moment_after(self->mind, number_at(self->mind, one->cooldown)));
}

static void limit(uint32_t *count, uint32_t most)
{
    *count = *count < most ? *count : most;
}

/* Leaves the states below that one. */
static void leave_to(decision *self, const state *kept)
{
    thinker *mind = self->mind;
    for (; mind->leaf != kept; mind->leaf = parent_of(self, mind->leaf)) {
        start_cooldown(self, mind->leaf);
        stop_tasks(mind, (span){mind->leaf->meanwhile.first, mind->leaf->steps.end});
        mind->row->outcome = OUTCOME_NONE;
        mind->decides_again = true;
    }
    limit(&self->old, kept->depth + 1U);
    limit(&self->checked, kept->depth + 1U);
    limit(&self->weighed, kept->depth + 1U);
    limit(&self->worked, kept->depth + 1U);
}

/* A child of the leaf, or the root. Its tasks start only once nothing has pre-empted it. */
static void enter(decision *self, const state *one)
{
    thinker *mind = self->mind;
    const uint32_t index = index_of(self, one);
    self->entered[index / 64] |= (uint64_t)1 << index % 64;
    FOR_EACH_IN(place, one->frame)
        mind->memory[place] = 0;
    if (one->entered != NO_PLACE)
        mind->memory[one->entered] = mind->now;
    mind->leaf = one;
    mind->row->outcome = OUTCOME_NONE;
    mind->decides_again = true;
    run_timers(mind, one, true);
}

static void change_to(decision *self, const state *chosen)
{
    leave_to(self, parent_of(self, chosen));
    enter(self, chosen);
    self->weighed = chosen->depth;
}

static void end_state(decision *self, const state *one, outcome how)
{
    leave_to(self, one);
    stop_tasks(self->mind, one->steps);
    self->mind->row->outcome = how;
}

static bool applies_alone(decision *self, const state *one)
{
    thinker *mind = self->mind;
    return holds(mind, one->when) && !(mind->row->barred_until &&
                                       waits_for(mind, mind->memory[mind->tree->bars + index_of(self, one)]));
}

static const state *first_that_applies(decision *self, span among, const state *except);

static bool applies(decision *self, const state *one)
{
    return applies_alone(self, one) && (!one->needs_child || first_that_applies(self, one->children, NULL));
}

static const state *first_that_applies(decision *self, span among, const state *except)
{
    FOR_EACH_IN(index, among)
        if (&self->states[index] != except && applies(self, &self->states[index]))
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
            child != except && applies(self, child) ? number_at(self->mind, child->score) : 0;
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
        if (score > beaten && applies(self, child)) {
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

/* How many levels of the path to a target stay. An active target is left and entered again. */
static uint32_t shared_levels(const decision *self, const state *target)
{
    uint32_t levels = 1;
    while (levels < target->depth && self->mind->leaf->path[levels] == target->path[levels])
        levels++;
    return levels;
}

static bool can_take(decision *self, const transition *way)
{
    if (way->target == NO_STATE)
        return self->mind->leaf != &self->states[way->owner] || !self->mind->row->outcome;
    if (way->trigger == ON_TICK && way->target != way->owner && is_active(self->mind, way->target))
        return false;
    const state *target = &self->states[way->target];
    for (uint32_t depth = shared_levels(self, target); depth < target->depth; depth++)
        if (!applies_alone(self, &self->states[target->path[depth]]))
            return false;
    return applies(self, target);
}

static bool is_triggered(const decision *self, const transition *way, outcome ending)
{
    const mind_row *row = self->mind->row;
    if (ending)
        return ending != OUTCOME_LAPSE &&
               way->trigger == (ending == OUTCOME_SUCCESS ? ON_SUCCESS : ON_FAILURE);
    if (way->trigger != ON_EVENT && way->trigger != ON_SIGNAL)
        return way->trigger == ON_TICK;
    const uint32_t bits = way->trigger == ON_EVENT ? row->events[way->detail / 32] : row->signals;
    return self->states[way->owner].depth < self->old && (bits >> way->detail % 32 & 1);
}

/* Starts a delay if that is due. `waiting` is set if one is running. */
static bool is_ready(decision *self, const transition *way, outcome ending, bool *waiting)
{
    thinker *mind = self->mind;
    const bool is_of_ending = way->trigger == ON_SUCCESS || way->trigger == ON_FAILURE;
    if (is_of_ending != (ending != OUTCOME_NONE))
        return false;
    if (way->delay == NO_TERM)
        return is_triggered(self, way, ending) && holds(mind, way->condition) && can_take(self, way);
    moment *due = mind->memory + way->place;
    if (!*due && is_triggered(self, way, ending) && holds(mind, way->condition) && can_take(self, way))
        *due = moment_after(mind, number_at(mind, way->delay));
    if (!*due)
        return false;
    if (waits_for(mind, *due)) {
        *waiting = true;
        return false;
    }
    *due = 0;
    return can_take(self, way);
}

/* Improves on `best`, which keeps a tie. */
static const transition *pick_transition(decision *self, const state *owner, outcome ending,
                                         const transition *best, bool *waiting)
{
    FOR_EACH_IN(index, owner->transitions) {
        const transition *way = &self->mind->tree->transitions.rows[index];
        if (is_ready(self, way, ending, waiting) && (!best || way->priority > best->priority))
            best = way;
    }
    return best;
}

static void report_loop(decision *self, const transition *way)
{
    thinker *mind = self->mind;
    const uint32_t other = way->target == NO_STATE ? way->owner : way->target;
    const uint32_t first_label = mind->minds->tables.kinds[mind->kind].first_label;
    throng_event *event =
        emit_event(mind, THRONG_EVENT_TREE_LOOPED, first_label + index_of(self, mind->leaf));
    if (event)
        event->amount = (float)(first_label + other);
    if (!(mind->minds->warned_kinds >> mind->kind & 1))
        log_message(mind->around->log, THRONG_LOG_WARNING,
                    "the states %s and %s hand over to each other without end, so a decision stops after %d "
                    "transitions; give one of them a condition, a delay or a cooldown",
                    tree_text(mind->tree, mind->leaf->label),
                    tree_text(mind->tree, self->states[other].label), MOST_TRANSITIONS);
    mind->minds->warned_kinds |= 1U << mind->kind;
    mind->decides_again = true;
}

/* This and the functions below give whether the decision goes on. */
static bool take_transition(decision *self, const transition *way)
{
    if (self->transitions++ == MOST_TRANSITIONS) {
        report_loop(self, way);
        return false;
    }
    note_cause(self, REASON_TRANSITION, (uint32_t)(way - self->mind->tree->transitions.rows));
    if (way->target == NO_STATE) {
        end_state(self, &self->states[way->owner], way->ends);
        return true;
    }
    const state *target = &self->states[way->target];
    const uint32_t levels = shared_levels(self, target);
    const state *kept = &self->states[target->path[levels - 1]];
    leave_to(self, kept);
    stop_tasks(self->mind, kept->steps);
    for (uint32_t depth = levels; depth <= target->depth; depth++)
        enter(self, &self->states[target->path[depth]]);
    limit(&self->weighed, levels - 1);
    return true;
}

static const transition *find_transition(decision *self)
{
    const state *leaf = self->mind->leaf;
    const transition *best = NULL;
    bool waiting = false;
    for (uint32_t depth = leaf->depth + 1U; self->mind->tree->transitions.count && depth-- > self->checked;)
        best = pick_transition(self, &self->states[leaf->path[depth]], OUTCOME_NONE, best, &waiting);
    self->checked = leaf->depth + 1U;
    return best;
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
        bar(self, ended, moment_of(mind->now + 1));
        bar(self, ended, moment_after(mind, number_at(mind, ended->retry)));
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
        FOR_EACH_IN(index, owner->meanwhile)
            if (run_task(mind, index, true) == TASK_FAILED && owner->depth > 0) {
                end_state(self, owner, OUTCOME_FAILURE);
                return true;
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

static void give_orders(const thinker *mind)
{
    if (mind->halts)
        orders_stop(mind->around->orders, mind->slot);
    if (mind->looks_ahead)
        orders_face(mind->around->orders, mind->slot, NULL);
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

static void lift_old_bars(thinker *mind)
{
    if (!mind->row->barred_until || is_ahead(mind->now, mind->row->barred_until))
        return;
    mind->row->barred_until = 0;
    memset(mind->memory + mind->tree->bars, 0, mind->tree->states.count * sizeof(moment));
}

void decide(thinker *self)
{
    const state *before = self->leaf;
    decision making = {self, self->tree->states.rows, .old = before ? before->depth + 1U : 0};
    lift_old_bars(self);
    if (!before)
        enter(&making, making.states);
    for (uint32_t depth = 0; self->tree->timers.count && depth < making.old; depth++)
        run_timers(self, &making.states[before->path[depth]], false);
    for (bool goes_on = true; goes_on;) {
        const transition *way = find_transition(&making);
        goes_on = way ? take_transition(&making, way) : reconsider(&making) || work(&making);
    }
    give_orders(self);
    if (self->leaf != before)
        publish_change(&making, before);
}

void leave_all_states(thinker *self)
{
    for (const state *one = self->leaf; one; one = self->leaf) {
        stop_tasks(self, (span){one->meanwhile.first, one->steps.end});
        self->leaf = one->depth ? &self->tree->states.rows[one->path[one->depth - 1]] : NULL;
    }
    give_orders(self);
    mind_row *row = self->row;
    row->state = row->outcome = row->barred_until = row->left = row->cause = row->changed_at = 0;
    memset(self->memory, 0, self->minds->memories.open_size);
}

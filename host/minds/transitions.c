/* Finds the explicit transition that fires, and takes it. */
#include "minds/decision.h"

/* Only transitions can go round for ever: left to itself, a decision enters no state twice. */
enum { MOST_TRANSITIONS = 16 };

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
    return state_applies(self, target);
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

const transition *pick_transition(decision *self, const state *owner, outcome ending, const transition *best,
                                  bool *waiting)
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

bool take_transition(decision *self, const transition *way)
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
        enter_state(self, &self->states[target->path[depth]]);
    limit(&self->weighed, levels - 1);
    return true;
}

const transition *find_transition(decision *self)
{
    const state *leaf = self->mind->leaf;
    const transition *best = NULL;
    bool waiting = false;
    for (uint32_t depth = leaf->depth + 1U; depth-- > self->checked;)
        best = pick_transition(self, &self->states[leaf->path[depth]], OUTCOME_NONE, best, &waiting);
    self->checked = leaf->depth + 1U;
    return best;
}

/* Enters and leaves states, and runs the timers and the tasks of those that are active. */
#include "minds/decision.h"

void run_timers(thinker *mind, const state *owner, bool is_new)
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

void stop_tasks(thinker *mind, span tasks)
{
    for (uint32_t index = tasks.end; index-- > tasks.first;)
        stop_task(mind, &mind->terms[mind->tree->tasks.rows[index]]);
}

task_status run_task(thinker *mind, uint32_t index, bool alongside)
{
    const term *task = &mind->terms[mind->tree->tasks.rows[index]];
    uint32_t *progress = mind->memory + task->place;
    mind->holds_up = false;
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

void renew_task(thinker *mind, uint32_t index)
{
    const term *task = &mind->terms[mind->tree->tasks.rows[index]];
    mind->memory[task->place] = TASK_NEW;
    memset(mind->memory + task->own, 0, task->word->memory);
}

void bar_state(decision *self, const state *one, moment until)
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

void start_cooldown(decision *self, const state *one)
{
    if (one->cooldown != NO_TERM)
        bar_state(self, one, moment_after(self->mind, number_at(self->mind, one->cooldown)));
}

void leave_to(decision *self, const state *kept)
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

void enter_state(decision *self, const state *one)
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

void change_to(decision *self, const state *chosen)
{
    leave_to(self, parent_of(self, chosen));
    enter_state(self, chosen);
    self->weighed = chosen->depth;
}

void end_state(decision *self, const state *one, outcome how)
{
    leave_to(self, one);
    stop_tasks(self->mind, one->steps);
    self->mind->row->outcome = how;
}

void give_orders(const thinker *mind)
{
    if (mind->halts)
        orders_stop(mind->around->orders, mind->slot);
    if (mind->looks_ahead)
        orders_face(mind->around->orders, mind->slot, NULL);
}

void lift_old_bars(thinker *mind)
{
    if (is_ahead(mind->now, mind->row->barred_until))
        return;
    mind->row->barred_until = 0;
    memset(mind->memory + mind->tree->bars, 0, mind->tree->states.count * sizeof(moment));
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

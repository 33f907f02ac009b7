/* Stepping the world by the clock, and keeping its recent times and events. */
#include "playback.h"

#include <math.h>
#include <string.h>

#include "cli/interrupt.h"
#include "session.h"

/* A frame that took longer was a stall, such as compiling, and is not made up for. */
#define LONGEST_FRAME_MS 1000.0
#define PACE_MEMORY_MS 1500.0

uint64_t world_step_number(const throng_world *world)
{
    throng_counters counters;
    throng_world_counters(world, &counters, sizeof counters);
    return counters.steps;
}

static void record_stages(stage_history *history, const throng_world *world, double step_ms)
{
    throng_stage_time stages[TIMING_STAGES];
    uint32_t count = throng_stage_times(world, stages, TIMING_STAGES);
    count = count < TIMING_STAGES ? count : TIMING_STAGES;
    if (count != history->stage_count)
        *history = (stage_history){.stage_count = count};
    float *row = history->ms[history->steps++ % HISTORY_STEPS];
    for (uint32_t i = 0; i < count; i++) {
        history->names[i] = stages[i].name;
        row[i] = (float)stages[i].last_ms;
        step_ms -= stages[i].last_ms;
    }
    row[count] = (float)fmax(step_ms, 0);
}

static void record_events(event_tally *tally, const throng_world *world)
{
    uint32_t count = 0;
    const throng_event *events = throng_events(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].type < MOST_EVENT_TYPES)
            tally->totals[events[i].type]++;
        if (!tally->agent || events[i].agent != tally->agent)
            continue;
        memmove(tally->recent + 1, tally->recent, sizeof tally->recent - sizeof *tally->recent);
        tally->recent[0] = (dated_event){world_step_number(world), events[i].type};
        tally->recent_count += tally->recent_count < RECENT_EVENTS;
    }
}

static throng_status take_step(playback *self, throng_world *world, throng_error *error)
{
    TRY(driver_step(&self->steering, world, error));
    double step_ms = 0;
    TRY(timing_step(&self->times, world, &step_ms, error));
    self->steps_left--;
    record_stages(&self->history, world, step_ms);
    record_events(&self->events, world);
    return THRONG_OK;
}

throng_status playback_step(playback *self, throng_world *world, uint32_t count, throng_error *error)
{
    count = self->paused ? self->requested : count;
    self->requested = 0;
    for (; count > 0 && self->steps_left > 0 && !interrupt_requested(); count--)
        TRY(take_step(self, world, error));
    self->last_ms = clock_ms();
    return THRONG_OK;
}

throng_status playback_follow_clock(playback *self, throng_world *world, double budget_ms,
                                    throng_error *error)
{
    if (self->paused)
        return playback_step(self, world, 0, error);
    const double start_ms = clock_ms();
    const double passed_ms = fmax(fmin(start_ms - self->last_ms, LONGEST_FRAME_MS), 1e-3);
    const double steps_in_passed =
        world_knob(world, OF_WORLD, "world.step_rate").numbers[0] * passed_ms / 1e3;
    self->last_ms = start_ms;
    self->owed_steps += steps_in_passed * self->speed;
    uint32_t taken = 0;
    for (; taken + 1 <= self->owed_steps && self->steps_left > 0 && clock_ms() - start_ms < budget_ms;
         taken++)
        TRY(take_step(self, world, error));
    /* Steps that did not fit are forgiven, so a slow world runs slowly and the window still answers. */
    self->owed_steps = fmod(self->owed_steps, 1);
    self->pace += (taken / steps_in_passed - self->pace) * passed_ms / PACE_MEMORY_MS;
    return THRONG_OK;
}

void playback_forget(playback *self)
{
    self->history = (stage_history){0};
    self->events = (event_tally){0};
    self->owed_steps = 0;
    self->pace = self->speed;
    self->last_ms = clock_ms();
}

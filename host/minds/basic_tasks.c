/* Tasks that move nothing. */
#include "minds/thinker.h"
#include "motion/walk_knobs.h"

static task_status wait(thinker *self, const term *use, void *memory)
{
    moment *until = memory;
    if (self->starting)
        *until = moment_after(self, input_number(self, use, 0));
    return waits_for(self, *until) ? TASK_RUNNING : TASK_SUCCEEDED;
}

static task_status wait_until(thinker *self, const term *use, void *memory)
{
    (void)memory;
    return input_switch(self, use, 0) ? TASK_SUCCEEDED : TASK_RUNNING;
}

static task_status require(thinker *self, const term *use, void *memory)
{
    (void)memory;
    return !input_switch(self, use, 0) ? TASK_FAILED : self->alongside ? TASK_RUNNING : TASK_SUCCEEDED;
}

static task_status set_speed(thinker *self, const term *use, void *memory)
{
    (void)memory;
    orders_set_speed(self->around->orders, self->slot, input_name(self, use, 0));
    return TASK_SUCCEEDED;
}

static task_status emit(thinker *self, const term *use, void *memory)
{
    (void)memory;
    const spot place = input_point(self, use, 1);
    const throng_id other = input_agent(self, use, 2);
    const float amount = input_number(self, use, 3);
    throng_event *event = emit_event(self, THRONG_EVENT_SIGNALLED, input_name(self, use, 0));
    if (!event)
        return TASK_FAILED;
    event->other = other;
    event->amount = isfinite(amount) ? amount : 0;
    if (is_somewhere(place))
        surroundings_to_world(self->around, place.at, event->position);
    return TASK_SUCCEEDED;
}

static task_status make_noise(thinker *self, const term *use, void *memory)
{
    (void)memory;
    throng_noise noise = {.loudness = fmin(input_number(self, use, 0), MOST_LOUDNESS)};
    const spot place = input_point(self, use, 1);
    noise.instigator = input_agent(self, use, 2);
    surroundings_to_world(self->around, place.at, noise.position);
    if (noise_check(&noise, NULL) != THRONG_OK)
        return TASK_FAILED;
    went_well(self, noises_add(self->around->noises, &noise, self->minds->error));
    return TASK_SUCCEEDED;
}

static task_status forget(thinker *self, const term *use, void *memory)
{
    (void)memory;
    if (input_switch(self, use, 0))
        beliefs_forget_all(self->around->beliefs, self->slot);
    else if (target_of(self))
        beliefs_forget(self->around->beliefs, self->slot, self->target.target);
    self->target_is = TARGET_UNASKED;
    return TASK_SUCCEEDED;
}

static task_status note(thinker *self, const term *use, void *memory)
{
    (void)memory;
    output_point(self, use, 0, input_point(self, use, 0));
    output_number(self, use, 1, input_number(self, use, 1));
    output_agent(self, use, 2, input_agent(self, use, 2));
    return TASK_SUCCEEDED;
}

const name_set speed_names = {"speed profile", .choices = speed_profile_names};

static const word tasks[] = {
    {"wait", TYPE_TASK, "Succeeds after that long", .run = wait,
     .inputs = {{"seconds", TYPE_NUMBER, .default_text = "1"}}, .memory = sizeof(moment), .wakes = true},
    {"wait_until", TYPE_TASK, "Succeeds once the condition holds", .run = wait_until,
     .inputs = {{"condition", .type = TYPE_SWITCH}}, .wakes = true},
    {"require", TYPE_TASK, "Fails unless the condition holds; under `meanwhile`, whenever it does not",
     .run = require, .inputs = {{"condition", .type = TYPE_SWITCH}}, .wakes = true},
    {"set_speed", TYPE_TASK, "Takes up a speed profile, which lasts until the next", .run = set_speed,
     .inputs = {{"profile", TYPE_NAME, .names = &speed_names}}, .wakes = true},
    {"emit", TYPE_TASK, "Gives the caller the event `signalled`", .run = emit,
     .inputs = {{"signal", TYPE_NAME, .names = &signal_names},
                {"point", TYPE_POINT, .default_text = "nowhere"},
                {"other", TYPE_AGENT, .default_text = "target"},
                {"amount", TYPE_NUMBER, .default_text = "0"}},
     .wakes = true},
    {"make_noise", TYPE_TASK, "Those who hear it take the instigator to be there", .run = make_noise,
     .inputs = {{"loudness", TYPE_NUMBER, .default_text = "1"},
                {"point", TYPE_POINT, .default_text = "position"},
                {"instigator", TYPE_AGENT, .default_text = "self"}},
     .wakes = true},
    {"forget", TYPE_TASK, "Forgets the target, or everything, unless it is in sight", .run = forget,
     .inputs = {{"everything", TYPE_SWITCH, .default_text = "false"}}, .wakes = true},
    {"note", TYPE_TASK, "Keeps its inputs as they are now", .run = note,
     .inputs = {{"point", TYPE_POINT, .default_text = "nowhere"},
                {"number", TYPE_NUMBER, .default_text = "0"},
                {"agent", TYPE_AGENT, .default_text = "nobody"}},
     .outputs = {{"point", .type = TYPE_POINT},
                 {"number", .type = TYPE_NUMBER},
                 {"agent", .type = TYPE_AGENT}},
     .wakes = true},
};

const word_list basic_tasks = {tasks, COUNT_OF(tasks)};

/* Calls a caller's facts and tasks, with their inputs and outputs in the API's form. */
#include "minds/operators.h"
#include "minds/thinker.h"

static void start_call(thinker *self, const term *use, uint32_t phase, throng_word_call *call)
{
    const id_table *ids = &self->around->agents->ids;
    *call = (throng_word_call){own_id(self), ids_tag(ids, self->slot),
                               .seconds = (double)*self->around->step / self->around->space->step_rate,
                               .kind = self->kind, .phase = phase};
    if (phase == THRONG_TASK_STOP)
        return;
    surroundings_to_world(self->around, self->body->position, call->position);
    for (uint32_t axis = 0; axis < 3; axis++)
        call->velocity[axis] = self->body->velocity[axis];
    const port *inputs = use->word->inputs;
    for (uint32_t i = 0; i < THRONG_MAX_INPUTS && inputs[i].name; i++)
        call->inputs[i] = value_of(self, &self->terms[use->inputs[i]], inputs[i].type);
}

static uint32_t make_call(const term *use, throng_word_call *call)
{
    const caller_word *own = (const caller_word *)use->word;
    return own->run(own->context, call);
}

static float number_from(throng_value value, uint32_t type)
{
    if (type == TYPE_SWITCH)
        return truth(value.number != 0);
    return fabs(value.number) > 1e38 ? copysignf(INFINITY, value.number < 0 ? -1 : 1) : (float)value.number;
}

static spot point_from(const thinker *self, throng_value value)
{
    spot place;
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (!(fabs(value.point[axis]) <= FURTHEST_PLACE))
            return NO_SPOT;
        place.at[axis] = (float)(value.point[axis] - self->around->agents->origin[axis]);
    }
    return place;
}

static throng_value ask(thinker *self, const term *use)
{
    throng_word_call call;
    start_call(self, use, THRONG_TASK_UPDATE, &call);
    call.outputs[0].point[0] = NAN;
    make_call(use, &call);
    return call.outputs[0];
}

static float ask_number(thinker *self, const term *use)
{
    return number_from(ask(self, use), use->word->type);
}

static spot ask_point(thinker *self, const term *use)
{
    return point_from(self, ask(self, use));
}

static throng_id ask_agent(thinker *self, const term *use)
{
    return ask(self, use).agent;
}

static throng_value read_output(thinker *self, const term *task, uint32_t output)
{
    const uint32_t type = task->word->outputs[output].type;
    const term reading = output_term(task, output);
    return value_of(self, &reading, type);
}

/* The task works on a copy of its memory, which gives that any alignment. */
static uint32_t call_task(thinker *self, const term *use, void *memory, uint32_t phase)
{
    uint64_t aligned[THRONG_MAX_TASK_MEMORY / sizeof(uint64_t)];
    const port *outputs = use->word->outputs;
    throng_word_call call;
    start_call(self, use, phase, &call);
    call.memory = memcpy(aligned, memory, use->word->memory);
    for (uint32_t i = 0; i < THRONG_MAX_OUTPUTS && outputs[i].name; i++)
        call.outputs[i] = read_output(self, use, i);
    const uint32_t status = make_call(use, &call);
    memcpy(memory, aligned, use->word->memory);
    for (uint32_t i = 0; phase != THRONG_TASK_STOP && i < THRONG_MAX_OUTPUTS && outputs[i].name; i++)
        if (outputs[i].type == TYPE_POINT)
            output_point(self, use, i, point_from(self, call.outputs[i]));
        else if (outputs[i].type == TYPE_AGENT)
            output_agent(self, use, i, call.outputs[i].agent);
        else
            output_number(self, use, i, number_from(call.outputs[i], outputs[i].type));
    return status;
}

static task_status run(thinker *self, const term *use, void *memory)
{
    const uint32_t status =
        call_task(self, use, memory, self->starting ? THRONG_TASK_START : THRONG_TASK_UPDATE);
    /* Conditions may already have read the outputs that it has just changed. */
    self->decides_again |= self->alongside && use->word->outputs[0].name;
    return status <= TASK_FAILED ? (task_status)status : TASK_FAILED;
}

static void stop(thinker *self, const term *use, void *memory)
{
    call_task(self, use, memory, THRONG_TASK_STOP);
}

void caller_word_connect(word *row)
{
    if (row->type == TYPE_TASK) {
        row->run = run;
        row->stop = stop;
    } else if (row->type == TYPE_POINT) {
        row->point = ask_point;
    } else if (row->type == TYPE_AGENT) {
        row->agent = ask_agent;
    } else {
        row->number = ask_number;
    }
}

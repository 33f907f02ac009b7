/* What facts and tasks share: random numbers, outputs, events and whereabouts. */
#include "minds/thinker.h"

#include "minds/operators.h"

void thinker_start(thinker *self, minds *owner, const state_tree *tree, uint32_t slot)
{
    /* Member by member, since clearing the target too would cost as much as a short decision. */
    const surroundings *around = owner->around;
    self->minds = owner;
    self->around = around;
    self->tree = tree;
    self->terms = tree->terms.rows;
    self->slot = slot;
    self->kind = ids_kind(&around->agents->ids, slot);
    self->body = around->view->bodies ? &around->view->bodies[slot] : NULL;
    self->row = minds_are_active(owner) ? ledger_row(&owner->rows, slot) : NULL;
    self->memory = minds_are_active(owner) ? ledger_row(&owner->memories, slot) : NULL;
    const bool has_begun = tree == &owner->tables.trees[self->kind] && self->row && self->row->state;
    self->leaf =
        has_begun ? &tree->states.rows[self->row->state - owner->tables.kinds[self->kind].first_label] : NULL;
    self->step_rate = (float)around->space->step_rate;
    self->now = moment_of(*around->step);
    self->alarm = 0;
    self->decides_again = self->starting = self->alongside = self->halts = self->looks_ahead = false;
    self->target_is = TARGET_UNASKED;
}

random_stream random_for(const thinker *self, const term *use)
{
    random_stream stream = random_keyed(self->around->space->seed, RANDOM_MIND, own_id(self));
    stream.state += *self->around->step << 16 | (uint64_t)(use - self->terms);
    return (random_stream){random_next(&stream)};
}

spot route_point(const thinker *self, const term *route, uint32_t index)
{
    const double *at = self->tree->points.rows[route->place + index].at,
                 *origin = self->around->agents->origin;
    return (spot){{(float)(at[0] - origin[0]), (float)(at[1] - origin[1]), (float)(at[2] - origin[2])}};
}

spot read_constant_point(thinker *self, const term *use)
{
    return route_point(self, use, 0);
}

spot place_of(thinker *self, throng_id other)
{
    if (!figure_is_alive(self->around->actors, other))
        return NO_SPOT;
    self->decides_again = true;
    belief found;
    if (self->target_is == TARGET_PRESENT && self->target.target == other)
        return spot_at(self->target.position);
    if (beliefs_about(self->around->beliefs, self->slot, other, &found) &&
        found.relationship < THRONG_RELATIONSHIP_FRIENDLY)
        return spot_at(found.position);
    return spot_at(figure_body(self->around->actors, other)->position);
}

/* Hosts differ in the bits of a NaN that arithmetic makes, so none is kept. */
void output_number(thinker *self, const term *task, uint32_t output, float number)
{
    const float kept = isnan(number) ? 0 : number;
    memcpy(self->memory + output_place(task, output), &kept, sizeof kept);
}

void output_point(thinker *self, const term *task, uint32_t output, spot place)
{
    uint32_t *words = self->memory + output_place(task, output);
    words[3] = is_somewhere(place);
    memcpy(words, words[3] ? place.at : (float[3]){0}, sizeof place.at);
}

void output_agent(thinker *self, const term *task, uint32_t output, throng_id agent)
{
    uint32_t *words = self->memory + output_place(task, output);
    words[0] = (uint32_t)agent;
    words[1] = (uint32_t)(agent >> 32);
}

static float read_number_output(thinker *self, const term *use)
{
    float number = 0;
    if (is_active(self, use->owner))
        memcpy(&number, self->memory + use->place, sizeof number);
    return number;
}

static spot read_point_output(thinker *self, const term *use)
{
    spot place = NO_SPOT;
    if (is_active(self, use->owner) && self->memory[use->place + 3])
        memcpy(place.at, self->memory + use->place, sizeof place.at);
    return place;
}

static throng_id read_agent_output(thinker *self, const term *use)
{
    const uint32_t *words = self->memory + use->place;
    return is_active(self, use->owner) ? (throng_id)words[1] << 32 | words[0] : 0;
}

term output_term(const term *task, uint32_t output)
{
    const uint32_t type = task->word->outputs[output].type;
    term reading = {.place = (uint16_t)output_place(task, output), .owner = task->owner};
    if (type == TYPE_POINT)
        reading.point = read_point_output;
    else if (type == TYPE_AGENT)
        reading.agent = read_agent_output;
    else
        reading.number = read_number_output;
    return reading;
}

/* Before its state is active, nothing has lasted, and a steady condition is the condition itself. */
float read_timer(thinker *self, const term *use)
{
    if (is_active(self, use->owner))
        return truth(self->memory[use->place] != 0);
    return truth(use->both_ways && input_switch(self, use, 0));
}

bool went_well(thinker *self, throng_status status)
{
    if (self->minds->status == THRONG_OK)
        self->minds->status = status;
    return status == THRONG_OK;
}

throng_event *emit_event(thinker *self, uint32_t type, uint32_t detail)
{
    store *agents = self->around->agents;
    if (!went_well(self, events_reserve(&agents->events, 1, self->minds->error)))
        return NULL;
    throng_event *event = events_add(&agents->events, type, &agents->ids, self->slot);
    event->detail = detail;
    surroundings_to_world(self->around, self->body->position, event->position);
    return event;
}

throng_value value_of(thinker *self, const term *use, uint32_t type)
{
    self->decides_again |= use->drifts;
    if (type == TYPE_AGENT)
        return (throng_value){.agent = use->agent(self, use)};
    if (type != TYPE_POINT)
        return (throng_value){.number = number_of(self, use)};
    throng_value value = {.point = {NAN, NAN, NAN}};
    const spot place = use->point(self, use);
    if (is_somewhere(place))
        surroundings_to_world(self->around, place.at, value.point);
    return value;
}

/* The task that closes in on a target by way of a query, so that a crowd surrounds it and forms no queue. */
#include "minds/moving.h"

enum { POINT, WITHIN, QUERY, GIVE_UP };

typedef struct approach {
    float offset[3]; /* of the approach point from the target, with which it moves */
    uint8_t has_point;
    uint16_t round; /* of drawing */
    uint8_t pace;   /* at its last decision, in hundredths of its speed */
    spot goal;      /* while it stands, where the target was */
    moment asked_at;
    moment pathless_since;
    moment stands_until;
} approach;

/* Gives whether there is a new answer. The target counts as facing the agent. */
static bool ask(thinker *self, const term *use, approach *kept, spot quarry)
{
    const float *own = self->body->position;
    spatial_request request = {own_id(self),
                               own_id(self) ^ (uint64_t)kept->round << 48,
                               input_name(self, use, QUERY),
                               self->kind,
                               1U << THRONG_CONTEXT_SELF | 1U << THRONG_CONTEXT_TARGET,
                               .count = 1};
    request.contexts[THRONG_CONTEXT_SELF] = (spatial_context){.position = {own[0], own[1], own[2]}};
    figure_heading(self->around, own_id(self), request.contexts[THRONG_CONTEXT_SELF].facing);
    request.contexts[THRONG_CONTEXT_TARGET] = (spatial_context){
        {quarry.at[0], quarry.at[1], quarry.at[2]}, {own[0] - quarry.at[0], own[2] - quarry.at[2]}};
    const spatial_answer answer = spatial_ask(self->around->spatial, &request);
    if (answer.status == THRONG_QUERY_WAITING) {
        waits_for(self, moment_of(self->now + 1));
        return false;
    }
    kept->asked_at = self->now;
    kept->has_point = answer.count > 0;
    for (uint32_t axis = 0; axis < 3; axis++)
        kept->offset[axis] = answer.count ? answer.picks[0].point[axis] - quarry.at[axis] : 0;
    return true;
}

/* Gives whether the point has changed. One that is at its point and still out of range goes straight on. */
static bool choose_point(thinker *self, const term *use, approach *kept, spot quarry, uint32_t route)
{
    if (route == THRONG_ROUTE_ARRIVED && kept->has_point) {
        *kept = (approach){.round = kept->round, .asked_at = self->now};
        return true;
    }
    const task_settings *rules = task_settings_of(self);
    const double interval =
        route == THRONG_ROUTE_MOVING ? rules->close_in.ask_moving : rules->close_in.ask_standing;
    return seconds_since(self, kept->asked_at) >= (float)interval && ask(self, use, kept, quarry);
}

/* It is slow, gets little nearer, and is not gathering speed. */
static bool is_held_up(const thinker *self, approach *kept, spot quarry, float within)
{
    const task_settings *rules = task_settings_of(self);
    const float *at = self->body->position, *velocity = self->body->velocity;
    const float distance = distance_to(self, quarry), speed = orders_speed(self->around->orders, self->slot);
    const float closing = velocity[0] * (quarry.at[0] - at[0]) + velocity[2] * (quarry.at[2] - at[2]);
    const float pace = fminf(distance_between(velocity, (float[3]){0}) / speed, 1);
    const uint8_t before = kept->pace;
    kept->pace = (uint8_t)(100 * pace);
    return distance < (float)rules->close_in.crowd * within && pace < (float)rules->close_in.held_pace &&
           kept->pace <= before && closing < (float)rules->close_in.held_closing * speed * distance &&
           seconds_since(self, kept->asked_at) >= (float)rules->close_in.setting_off;
}

/* Walkers at the back of a crowd wait their turn, where pressing on would squeeze those in front. Then they
 * try another point. Gives whether it stands. */
static bool waits_turn(thinker *self, const term *use, approach *kept, spot quarry, float within,
                       uint32_t route)
{
    const task_settings *rules = task_settings_of(self);
    if (kept->stands_until) {
        if (is_ahead(self->now, kept->stands_until) &&
            distance_apart(kept->goal, quarry) < (float)rules->close_in.still * within)
            return true;
        *kept = (approach){.round = (uint16_t)(kept->round + 1), .goal = quarry};
        self->looks_ahead = true;
        return false;
    }
    if (route != THRONG_ROUTE_MOVING || !mesh_of(self) || !is_held_up(self, kept, quarry, within))
        return false;
    if (kept->round == 0) {
        *kept = (approach){.round = 1, .goal = quarry};
        return false;
    }
    random_stream dice = random_for(self, use);
    const float pause = fminf((float)rules->close_in.pause * (float)kept->round * (float)kept->round,
                              (float)rules->close_in.longest_pause);
    kept->stands_until = moment_after(self, pause * (1 + (float)random_fraction(&dice)));
    kept->goal = quarry;
    self->halts = true;
    look_at(self, quarry);
    return true;
}

static task_status close_in(thinker *self, const term *use, void *memory)
{
    approach *kept = memory;
    const spot quarry = input_point(self, use, POINT);
    const float distance = distance_to(self, quarry), within = input_number(self, use, WITHIN);
    if (!is_somewhere(quarry))
        return TASK_FAILED;
    if (distance <= within) {
        kept->pathless_since = 0;
        return far_enough(self);
    }
    const uint32_t route =
        self->starting ? THRONG_ROUTE_NONE : orders_status(self->around->orders, self->slot);
    if (route == THRONG_ROUTE_MOVING || route == THRONG_ROUTE_ARRIVED)
        kept->pathless_since = 0;
    else if (route >= THRONG_ROUTE_PARTIAL && !kept->pathless_since)
        kept->pathless_since = self->now;
    if (kept->pathless_since && seconds_since(self, kept->pathless_since) >= input_number(self, use, GIVE_UP))
        return TASK_FAILED;
    if (waits_turn(self, use, kept, quarry, within, route))
        return TASK_RUNNING;
    const task_settings *rules = task_settings_of(self);
    const bool is_new = choose_point(self, use, kept, quarry, route) || self->starting;
    const spot point = {
        {quarry.at[0] + kept->offset[0], quarry.at[1] + kept->offset[1], quarry.at[2] + kept->offset[2]}};
    if (is_new || !(distance_apart(kept->goal, point) <= (float)rules->close_in.replan * distance))
        kept->goal = point;
    const float share = (float)rules->close_in.arrival;
    head_for(self, kept->goal, within * (kept->has_point ? share : 1 - share));
    return TASK_RUNNING;
}

static const word tasks[] = {
    {"close_in", TYPE_TASK,
     "Makes for the place that a query picks round a moving point, until it is that near to the point. Fails "
     "after `give_up` seconds with no path. Under `meanwhile` it goes on following",
     .run = close_in, .stop = stop_moving_and_looking,
     .inputs = {[POINT] = {"point", TYPE_POINT, .default_text = "target.position"},
                [WITHIN] = {"within", TYPE_NUMBER, .default_text = "1"},
                [QUERY] = {"query", TYPE_NAME, "pack.chase.approach", &query_names},
                [GIVE_UP] = {"give_up", TYPE_NUMBER, .default_text = "pack.chase.give_up"}},
     .memory = sizeof(approach)},
};

const word_list approach_tasks = {tasks, COUNT_OF(tasks)};

/* The task that closes in on a target by way of a query, so that a crowd surrounds it and forms no queue. */
#include "minds/moving.h"

enum { POINT, WITHIN, QUERY, GIVE_UP };

/* Seconds between queries, for one that stands or has no path, and for one that is on its way. */
#define SOON 1.0F
#define LATER 4.0F

/* The route stands until the approach point has moved by this share of the way to it. */
#define REPLAN_SHARE 0.15F

/* Of `within`: how near to its approach point it goes. */
#define ARRIVAL_SHARE 0.2F

/* Of its speed: one that goes slower than the first, closes slower than the second and is not gathering speed
 * is held up. */
#define HELD_UP_PACE 0.55F
#define HELD_UP_CLOSING 0.33F

/* In seconds: the time that it has to turn and set off, and how long it stands once held up: not at all at
 * first, and then longer each time, to between one and two of the longest. */
#define SETTING_OFF 0.4F
#define PAUSE_GROWTH 0.5F
#define LONGEST_PAUSE 3.0F

/* Of `within`: how near the target it must be to stand so, and how far the target may move meanwhile. */
#define CROWD_SHARE 8.0F
#define STILL_SHARE 0.5F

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
    request.contexts[THRONG_CONTEXT_SELF] =
        (spatial_context){{own[0], own[1], own[2]}, {self->body->facing[0], self->body->facing[1]}};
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
    return seconds_since(self, kept->asked_at) >= (route == THRONG_ROUTE_MOVING ? LATER : SOON) &&
           ask(self, use, kept, quarry);
}

static bool is_held_up(const thinker *self, approach *kept, spot quarry, float within)
{
    const float *at = self->body->position, *velocity = self->body->velocity;
    const float distance = distance_to(self, quarry), speed = orders_speed(self->around->orders, self->slot);
    const float closing = velocity[0] * (quarry.at[0] - at[0]) + velocity[2] * (quarry.at[2] - at[2]);
    const float pace = fminf(distance_between(velocity, (float[3]){0}) / speed, 1);
    const uint8_t before = kept->pace;
    kept->pace = (uint8_t)(100 * pace);
    return distance < CROWD_SHARE * within && pace < HELD_UP_PACE && kept->pace <= before &&
           closing < HELD_UP_CLOSING * speed * distance && seconds_since(self, kept->asked_at) >= SETTING_OFF;
}

/* Walkers at the back of a crowd wait their turn, where pressing on would squeeze those in front. Then they
 * try another point. Gives whether it stands. */
static bool waits_turn(thinker *self, const term *use, approach *kept, spot quarry, float within,
                       uint32_t route)
{
    if (kept->stands_until) {
        if (is_ahead(self->now, kept->stands_until) &&
            distance_apart(kept->goal, quarry) < STILL_SHARE * within)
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
    const float pause = fminf(PAUSE_GROWTH * (float)kept->round * (float)kept->round, LONGEST_PAUSE);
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
    const bool is_new = choose_point(self, use, kept, quarry, route) || self->starting;
    const spot point = {
        {quarry.at[0] + kept->offset[0], quarry.at[1] + kept->offset[1], quarry.at[2] + kept->offset[2]}};
    if (is_new || !(distance_apart(kept->goal, point) <= REPLAN_SHARE * distance))
        kept->goal = point;
    head_for(self, kept->goal, within * (kept->has_point ? ARRIVAL_SHARE : 1 - ARRIVAL_SHARE));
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

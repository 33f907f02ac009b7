/* The task that goes round a target to a point, as a flanker does. */
#include "base/angles.h"
#include "minds/moving.h"

typedef struct circuit {
    spot waypoint;
    uint32_t is_last;
} circuit;

/* From -180 to 180, on the level. */
static double turn_between(const float from[2], const float to[2])
{
    const double across = (double)from[0] * to[1] - (double)from[1] * to[0];
    const double degrees = degrees_of_turn(across, (double)from[0] * to[0] + (double)from[1] * to[1]);
    return across < 0 ? -degrees : degrees;
}

/* The short way round, unless that passes the front. One who is dead ahead may leave to either side. */
static double sweep_between(const float own[2], const float wanted[2], const float front[2], double ahead)
{
    const double sweep = turn_between(own, wanted), to_front = turn_between(own, front);
    const bool crosses = sweep * to_front > 0 && fabs(to_front) > ahead && fabs(to_front) < fabs(sweep);
    return crosses ? sweep - copysign(360, sweep) : sweep;
}

/* It turns for the next waypoint early, so that it does not slow down. */
static bool is_passing(const thinker *self, spot waypoint)
{
    return distance_to(self, waypoint) <= task_settings_of(self)->circle.passing;
}

/* The legs spiral evenly from its distance to the goal's. One that ends out of reach is left out. */
static circuit next_leg(thinker *self, spot goal, throng_id other)
{
    const spot centre = place_of(self, other);
    if (!is_somewhere(centre))
        return (circuit){goal, 1};
    const float *at = self->body->position;
    const float own[2] = {at[0] - centre.at[0], at[2] - centre.at[2]};
    const float wanted[2] = {goal.at[0] - centre.at[0], goal.at[2] - centre.at[2]};
    float front[2];
    figure_heading(self->around, other, front);
    const task_settings *rules = task_settings_of(self);
    const double sweep = sweep_between(own, wanted, front, rules->circle.ahead);
    const double radius = distance_to(self, centre), last_radius = distance_apart(goal, centre);
    const uint32_t legs = radius > 0.01 ? (uint32_t)ceil(fabs(sweep) / rules->circle.leg) : 0;
    for (uint32_t leg = 1; leg < legs; leg++) {
        const double share_done = (double)leg / legs, scale = 1 + (last_radius / radius - 1) * share_done;
        const float sine = (float)(scale * sine_of_degrees(sweep * share_done));
        const float cosine = (float)(scale * cosine_of_degrees(sweep * share_done));
        const spot wished = {{centre.at[0] + own[0] * cosine - own[1] * sine, at[1],
                              centre.at[2] + own[0] * sine + own[1] * cosine}};
        const spot found = attainable_near(self, wished, 3);
        if (is_somewhere(found) && !is_passing(self, found))
            return (circuit){found, 0};
    }
    return (circuit){goal, 1};
}

static task_status circle_to(thinker *self, const term *use, void *memory)
{
    circuit *kept = memory;
    const spot goal = input_point(self, use, 0);
    if (!is_somewhere(goal))
        return TASK_FAILED;
    if (self->starting || (!kept->is_last && is_passing(self, kept->waypoint)))
        *kept = next_leg(self, goal, input_agent(self, use, 1));
    if (!kept->is_last && head_for(self, kept->waypoint, 0.5F) == TASK_RUNNING)
        return TASK_RUNNING;
    kept->is_last = 1;
    return head_for(self, goal, input_number(self, use, 2));
}

static const word tasks[] = {
    {"circle_to", TYPE_TASK, "Goes to the point by waypoints round that one's side, never across its front",
     .run = circle_to, .stop = stop_moving,
     .inputs = {{"point", .type = TYPE_POINT},
                {"around", TYPE_AGENT, .default_text = "target"},
                {"within", TYPE_NUMBER, .default_text = "0.5"}},
     .memory = sizeof(circuit)},
};

const word_list circling_tasks = {tasks, COUNT_OF(tasks)};

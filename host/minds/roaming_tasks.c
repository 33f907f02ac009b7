/* Tasks that go from place to place and pause at each. The mind sleeps on the way and through the pauses. */
#include "base/angles.h"
#include "minds/moving.h"

typedef struct roaming {
    spot goal;
    moment until; /* the end of the pause, or of the time allowed for the way */
    uint32_t is_going;
} roaming;

static float near_enough(const thinker *self)
{
    return (float)task_settings_of(self)->roam.arrival;
}

/* Allows for a crawl, so that only a body that is stuck, as a flier may be at a wall, runs out of time. */
static void set_out(thinker *self, roaming *kept, spot goal)
{
    const task_settings *rules = task_settings_of(self);
    const float allowed = (float)rules->roam.grace + distance_to(self, goal) / (float)rules->roam.slowest;
    kept->is_going = is_somewhere(goal);
    kept->goal = kept->is_going ? goal : spot_at(self->body->position);
    kept->until = moment_after(self, kept->is_going ? allowed : 1);
    if (kept->is_going)
        head_for(self, goal, near_enough(self));
    waits_for(self, kept->until);
}

/* Gives whether the way has just come to an end. */
static bool travel(thinker *self, roaming *kept)
{
    if (!kept->is_going ||
        (head_for(self, kept->goal, near_enough(self)) == TASK_RUNNING && waits_for(self, kept->until)))
        return false;
    kept->is_going = false;
    stand_still(self);
    return true;
}

static bool is_ready_to_go(thinker *self, const roaming *kept)
{
    return !kept->is_going && !waits_for(self, kept->until);
}

/* Uniform over a disc, and for a flier over a height too. */
static spot random_place(thinker *self, const term *use, spot centre, float radius, float height)
{
    random_stream dice = random_for(self, use);
    spot found = NO_SPOT;
    for (uint32_t tries = 0; tries < 12 && !is_somewhere(found); tries++) {
        const float x = 2 * (float)random_fraction(&dice) - 1, z = 2 * (float)random_fraction(&dice) - 1;
        const float y = mesh_of(self) ? 0 : height * ((float)random_fraction(&dice) - 0.5F);
        if (x * x + z * z <= 1)
            found = attainable_near(
                self, (spot){{centre.at[0] + radius * x, centre.at[1] + y, centre.at[2] + radius * z}}, 1);
    }
    return found;
}

static task_status wander(thinker *self, const term *use, void *memory)
{
    roaming *kept = memory;
    if (travel(self, kept))
        kept->until = moment_after(self, input_number(self, use, 2));
    if (!is_ready_to_go(self, kept))
        return TASK_RUNNING;
    const float radius = input_number(self, use, 0);
    const spot centre = input_point(self, use, 1);
    if (!is_somewhere(centre))
        return TASK_FAILED;
    set_out(self, kept, random_place(self, use, centre, radius, input_number(self, use, 3)));
    return TASK_RUNNING;
}

typedef struct beat {
    roaming way;
    uint32_t count; /* of legs, from the route's first point */
} beat;

static uint32_t nearest_point(const thinker *self, const term *route)
{
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < route->count; i++)
        if (distance_to(self, route_point(self, route, i)) <
            distance_to(self, route_point(self, route, nearest)))
            nearest = i;
    return nearest;
}

static task_status patrol(thinker *self, const term *use, void *memory)
{
    beat *kept = memory;
    const term *route = &self->terms[use->inputs[0]];
    if (route->count == 0)
        return TASK_FAILED;
    if (self->starting)
        kept->count = nearest_point(self, route);
    if (travel(self, &kept->way)) {
        kept->way.until = moment_after(self, input_number(self, use, 1));
        kept->count++;
    }
    if (!is_ready_to_go(self, &kept->way))
        return TASK_RUNNING;
    const bool turns_back = input_switch(self, use, 2) && route->count > 1;
    const uint32_t round = turns_back ? 2U * route->count - 2 : route->count;
    kept->count %= round;
    set_out(self, &kept->way,
            route_point(self, route, kept->count < route->count ? kept->count : round - kept->count));
    return TASK_RUNNING;
}

typedef struct inquiry {
    roaming way;
    spot centre;
    moment ends; /* 0 until it has got to the centre */
} inquiry;

/* Follows the point while that is somewhere, and starts over if it moves. False if it has never been. */
static bool follow_centre(thinker *self, const term *use, inquiry *kept)
{
    const spot centre = input_point(self, use, 0);
    if (!is_somewhere(centre))
        return !self->starting;
    if (self->starting || distance_apart(centre, kept->centre) > 2 * near_enough(self)) {
        kept->centre = centre;
        kept->ends = 0;
        self->looks_ahead = true;
        const spot goal = attainable_near(self, centre, 2);
        set_out(self, &kept->way, mesh_of(self) && is_somewhere(goal) ? goal : centre);
    }
    return true;
}

static void look_round(thinker *self)
{
    const task_settings *rules = task_settings_of(self);
    const uint32_t steps = steps_in((float)rules->roam.glance, self->step_rate) + 1;
    const double degrees = (self->now / steps + self->slot) % 360 * rules->roam.glance_angle;
    const float *own = self->body->position;
    look_at(self, (spot){{own[0] + 10 * (float)sine_of_degrees(degrees), own[1],
                          own[2] + 10 * (float)cosine_of_degrees(degrees)}});
    waits_for(self, moment_of(self->now + steps - self->now % steps));
}

static task_status investigate(thinker *self, const term *use, void *memory)
{
    inquiry *kept = memory;
    if (!follow_centre(self, use, kept))
        return TASK_FAILED;
    if (travel(self, &kept->way))
        kept->ends = moment_after(self, input_number(self, use, 1));
    if (kept->way.is_going)
        return TASK_RUNNING;
    look_round(self);
    return waits_for(self, kept->ends) ? TASK_RUNNING : TASK_SUCCEEDED;
}

static task_status search(thinker *self, const term *use, void *memory)
{
    inquiry *kept = memory;
    if (!follow_centre(self, use, kept))
        return TASK_FAILED;
    if (travel(self, &kept->way)) {
        kept->ends = kept->ends ? kept->ends : moment_after(self, input_number(self, use, 2));
        kept->way.until = moment_after(self, input_number(self, use, 3));
    }
    if (kept->ends && !waits_for(self, kept->ends))
        return TASK_SUCCEEDED;
    if (is_ready_to_go(self, &kept->way)) {
        self->looks_ahead = true;
        set_out(self, &kept->way, random_place(self, use, kept->centre, input_number(self, use, 1), 0));
    } else if (!kept->way.is_going) {
        look_round(self);
    }
    return TASK_RUNNING;
}

static const word tasks[] = {
    {"wander", TYPE_TASK, "Goes to random places round a point, for ever. A flier also uses that much height",
     .run = wander, .stop = stop_moving,
     .inputs = {NUMBER_INPUT("radius", "10"),
                {"around", TYPE_POINT, .default_text = "home"},
                NUMBER_INPUT("pause", "random(1, 4)"),
                NUMBER_INPUT("height", "0")},
     .memory = sizeof(roaming), .wakes = true},
    {"patrol", TYPE_TASK, "Goes round the points for ever, from the nearest on. Fails if there are none",
     .run = patrol, .stop = stop_moving,
     .inputs = {{"points", TYPE_ROUTE, .default_text = "patrol.points"},
                NUMBER_INPUT("pause", "0"),
                {"turn_back", TYPE_SWITCH, .default_text = "false"}},
     .memory = sizeof(beat), .wakes = true},
    {"investigate", TYPE_TASK, "Goes to the point, or as near as it can, and looks round for that long",
     .run = investigate, .stop = stop_moving_and_looking,
     .inputs = {{"point", TYPE_POINT, .default_text = "target.position"}, NUMBER_INPUT("seconds", "3")},
     .memory = sizeof(inquiry), .wakes = true},
    {"search", TYPE_TASK, "Goes to the point, and then tries places round it for that long", .run = search,
     .stop = stop_moving_and_looking,
     .inputs = {{"around", TYPE_POINT, .default_text = "target.position"},
                NUMBER_INPUT("radius", "6"),
                NUMBER_INPUT("seconds", "8"),
                NUMBER_INPUT("pause", "1")},
     .memory = sizeof(inquiry), .wakes = true},
};

const word_list roaming_tasks = {tasks, COUNT_OF(tasks)};

/* The facts and tasks of squads. Outside one, the facts are 0 or none and the tasks fail. */
#include "base/angles.h"
#include "groups/squads.h"
#include "minds/moving.h"

static const name_set role_names = {"role", .choices = squad_role_names};
static const name_set threat_names = {"threat level", .choices = squad_threat_names};

static squads *squads_round(const thinker *self)
{
    return self->around->groups->squads;
}

#define OF_MEMBER(name, value)                                                                               \
    static float name(thinker *self, const term *use)                                                        \
    {                                                                                                        \
        (void)use;                                                                                           \
        const squads *all = squads_round(self);                                                              \
        return squad_of(all, self->slot) ? (float)(value) : 0;                                               \
    }

OF_MEMBER(in_squad, 1)
OF_MEMBER(squadmates, squad_of(all, self->slot)->head.size - 1)
OF_MEMBER(own_role, squad_member_at(all, self->slot)->role)
OF_MEMBER(engaged_allies, squad_member_at(all, self->slot)->allies)
OF_MEMBER(can_claim, squads_may_claim(all, self->slot, input_name(self, use, 0)))

static task_status claim_role(thinker *self, const term *use, void *memory)
{
    (void)memory;
    return squads_claim(squads_round(self), self->slot, input_name(self, use, 0)) ? TASK_SUCCEEDED
                                                                                  : TASK_FAILED;
}

static task_status release_role(thinker *self, const term *use, void *memory)
{
    (void)use, (void)memory;
    squads_claim(squads_round(self), self->slot, THRONG_ROLE_NONE);
    return TASK_SUCCEEDED;
}

static task_status share(thinker *self, const term *use, void *memory)
{
    (void)memory;
    const throng_id target = input_agent(self, use, 0);
    belief held;
    const bool passes =
        squads_check_share(squads_round(self), self->slot, target, false, &held) == THRONG_SHARE_PASSES;
    if (passes && !(self->alongside && held.stimulus == THRONG_STIMULUS_SHARED))
        squads_post_share(squads_round(self), self->slot, target);
    return self->alongside ? TASK_RUNNING : passes ? TASK_SUCCEEDED : TASK_FAILED;
}

static task_status broadcast(thinker *self, const term *use, void *memory)
{
    (void)memory;
    const spot place = input_point(self, use, 0);
    const uint32_t threat = input_name(self, use, 1);
    if (!squad_of(squads_round(self), self->slot) || !is_somewhere(place) || threat > THRONG_THREAT_HIGH)
        return TASK_FAILED;
    const squad_alert alert = {input_agent(self, use, 2), {place.at[0], place.at[1], place.at[2]}, threat};
    squads_post_broadcast(squads_round(self), self->slot, &alert);
    return TASK_SUCCEEDED;
}

/* Degrees: the most that one leg turns round the target, and how far off its facing is still dead ahead. */
#define LEG_DEGREES 40.0
#define AHEAD_DEGREES 12.0

/* Metres from a waypoint at which it turns for the next, so that it does not slow down. */
#define PASSING_DISTANCE 2.0F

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
static double sweep_between(const float own[2], const float wanted[2], const float front[2])
{
    const double sweep = turn_between(own, wanted), to_front = turn_between(own, front);
    const bool crosses =
        sweep * to_front > 0 && fabs(to_front) > AHEAD_DEGREES && fabs(to_front) < fabs(sweep);
    return crosses ? sweep - copysign(360, sweep) : sweep;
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
    const double sweep = sweep_between(own, wanted, figure_body(self->around->actors, other)->facing);
    const double radius = distance_to(self, centre), last_radius = distance_apart(goal, centre);
    const uint32_t legs = radius > 0.01 ? (uint32_t)ceil(fabs(sweep) / LEG_DEGREES) : 0;
    for (uint32_t leg = 1; leg < legs; leg++) {
        const double share_done = (double)leg / legs, scale = 1 + (last_radius / radius - 1) * share_done;
        const float sine = (float)(scale * sine_of_degrees(sweep * share_done));
        const float cosine = (float)(scale * cosine_of_degrees(sweep * share_done));
        const spot wished = {{centre.at[0] + own[0] * cosine - own[1] * sine, at[1],
                              centre.at[2] + own[0] * sine + own[1] * cosine}};
        const spot found = attainable_near(self, wished, 3);
        if (is_somewhere(found) && distance_to(self, found) > PASSING_DISTANCE)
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
    if (self->starting || (!kept->is_last && distance_to(self, kept->waypoint) <= PASSING_DISTANCE))
        *kept = next_leg(self, goal, input_agent(self, use, 1));
    if (!kept->is_last && head_for(self, kept->waypoint, 0.5F) == TASK_RUNNING)
        return TASK_RUNNING;
    kept->is_last = 1;
    return head_for(self, goal, input_number(self, use, 2));
}

#define ROLE                                                                                                 \
    {                                                                                                        \
        "role", TYPE_NAME, .names = &role_names                                                              \
    }

static const word words[] = {
    {"in_squad", TYPE_SWITCH, "It is in a squad", .number = in_squad, .wakes = true},
    {"squadmates", TYPE_NUMBER, "How many others are in its squad", .number = squadmates},
    {"role", TYPE_NAME, "Its role in its squad, or `none`", .number = own_role, .names = &role_names,
     .wakes = true},
    {"can_claim", TYPE_SWITCH, "It has the role, or a claim would succeed", .number = can_claim,
     .inputs = {ROLE}},
    {"engaged_allies", TYPE_NUMBER, "How many squadmates are in the mode chase or attack, debounced",
     .number = engaged_allies, .wakes = true},
    {"claim_role", TYPE_TASK, "Takes the role in place of its own, and fails if it cannot", .run = claim_role,
     .inputs = {ROLE}, .wakes = true},
    {"release_role", TYPE_TASK, "Gives up any role that it has claimed", .run = release_role, .wakes = true},
    {"share", TYPE_TASK,
     "Shares its belief with its squadmates in range, and fails if it has none that it may. Under "
     "`meanwhile` "
     "it shares at every decision, but not what it was told",
     .run = share, .inputs = {{"target", TYPE_AGENT, .default_text = "target"}}},
    {"broadcast", TYPE_TASK, "Alerts its squadmates in range to a place", .run = broadcast,
     .inputs = {{"point", TYPE_POINT, .default_text = "target.position"},
                {"threat", TYPE_NAME, "low", &threat_names},
                {"target", TYPE_AGENT, .default_text = "nobody"}},
     .wakes = true},
    {"circle_to", TYPE_TASK,
     "Goes to the point by waypoints round that one's side, never across its front. It needs no squad",
     .run = circle_to, .stop = stop_moving,
     .inputs = {{"point", .type = TYPE_POINT},
                {"around", TYPE_AGENT, .default_text = "target"},
                {"within", TYPE_NUMBER, .default_text = "0.5"}},
     .memory = sizeof(circuit)},
};

const word_list squad_words = {words, COUNT_OF(words)};

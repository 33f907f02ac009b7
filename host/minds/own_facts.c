/* Facts about the agent itself, and about what has just happened to it. */
#include "config/scene.h"
#include "minds/thinker.h"
#include "minds/tree_knobs.h"

static const char *event_name(const throng_scene *scene, uint32_t number)
{
    (void)scene;
    return throng_event_name(number);
}

static const char *route_name(const throng_scene *scene, uint32_t number)
{
    (void)scene;
    return throng_route_name(number);
}

const name_set event_names = {"event", .name = event_name};
const name_set signal_names = {"signal", .name = scene_signal};
const name_set kind_names = {"kind", .collection = &kind_collection};
static const name_set route_names = {"route status", .name = route_name};

static throng_id itself(thinker *self, const term *use)
{
    (void)use;
    return own_id(self);
}

static spot position(thinker *self, const term *use)
{
    (void)use;
    return spot_at(self->body->position);
}

static spot home(thinker *self, const term *use)
{
    (void)use;
    return home_of(self);
}

static float pace(thinker *self, const term *use)
{
    (void)use;
    return distance_between(self->body->velocity, (float[3]){0});
}

static float own_health(thinker *self, const term *use)
{
    (void)use;
    return health_share(self->around->health, own_id(self));
}

static float fear(thinker *self, const term *use)
{
    (void)use;
    return self->row ? self->row->fear : 0;
}

static float since_hurt(thinker *self, const term *use)
{
    (void)use;
    const moment hurt_at = self->row ? self->row->hurt_at : 0;
    self->decides_again |= hurt_at != 0;
    return seconds_since(self, hurt_at);
}

static float kind(thinker *self, const term *use)
{
    (void)use;
    return (float)self->kind;
}

static float route(thinker *self, const term *use)
{
    (void)use;
    return self->row ? (float)orders_status(self->around->orders, self->slot) : THRONG_ROUTE_NONE;
}

static float world_time(thinker *self, const term *use)
{
    (void)use;
    return (float)((double)*self->around->step / self->step_rate);
}

static float quirk(thinker *self, const term *use)
{
    const float which = input_number(self, use, 0);
    random_stream dice = random_keyed(self->around->space->seed, RANDOM_MIND, own_id(self));
    dice.state -= (uint64_t)steps_in(which, 1) + 1;
    return (float)random_fraction(&dice);
}

/* One that is true will be false in the next decision. */
static float has_come(thinker *self, uint32_t bits, uint32_t number)
{
    const bool has = bits >> number % 32 & 1;
    self->decides_again |= has;
    return has;
}

static float event(thinker *self, const term *use)
{
    const uint32_t type = input_name(self, use, 0);
    return has_come(self, self->row ? self->row->events[type / 32] : 0, type);
}

static float signalled(thinker *self, const term *use)
{
    return has_come(self, self->row ? self->row->signals : 0, input_name(self, use, 0));
}

static const word facts[] = {
    {"self", TYPE_AGENT, "The agent", .agent = itself, .wakes = true},
    {"kind", TYPE_NAME, "Its kind", .number = kind, .names = &kind_names, .wakes = true},
    {"position", TYPE_POINT, "Where it is", .point = position},
    {"home", TYPE_POINT, "Where it was when it first decided", .point = home, .wakes = true},
    {"pace", TYPE_NUMBER, "Its speed, in m/s", .number = pace},
    {"route", TYPE_NAME, "How its last order to move is going", .number = route, .names = &route_names,
     .wakes = true},
    {"health", TYPE_NUMBER, "The share of its health that it has; 1 if it cannot be hurt",
     .number = own_health, .wakes = true},
    {"since_hurt", TYPE_NUMBER, "Seconds since it was last damaged; infinite if never", .number = since_hurt,
     .wakes = true},
    {"fear", TYPE_NUMBER, "What the caller has written to the column `fear`", .number = fear, .wakes = true},
    {"quirk", TYPE_NUMBER, "From 0 to 1, and always the same for one agent and one whole number",
     .number = quirk, .inputs = {{"which", TYPE_NUMBER, .default_text = "0"}}, .wakes = true},
    {"time", TYPE_NUMBER, "Seconds since the world began", .number = world_time},
    {"event", TYPE_SWITCH, "The event has happened to it since it last decided", .number = event,
     .inputs = {{"type", TYPE_NAME, .names = &event_names}}, .wakes = true},
    {"signal", TYPE_SWITCH, "The caller has sent it the signal since it last decided", .number = signalled,
     .inputs = {{"name", TYPE_NAME, .names = &signal_names}}, .wakes = true},
};

const word_list own_fact_words = {facts, COUNT_OF(facts)};

/* Facts about the target, and about others. With no target each is 0, false, nowhere or infinitely far. */
#include "base/angles.h"
#include "minds/moving.h"

#define NAMED_BY(set, noun, function)                                                                        \
    static const char *set##_at(const throng_scene *scene, uint32_t number)                                  \
    {                                                                                                        \
        (void)scene;                                                                                         \
        return function(number);                                                                             \
    }                                                                                                        \
    static const name_set set = {noun, .name = set##_at}

NAMED_BY(relationships, "relationship", throng_relationship_name);
NAMED_BY(awarenesses, "awareness", throng_awareness_name);
NAMED_BY(threats, "threat level", throng_threat_name);
NAMED_BY(stimuli, "stimulus", throng_stimulus_name);

#define OF_TARGET(type, name, present, absent)                                                               \
    static type name(thinker *self, const term *use)                                                         \
    {                                                                                                        \
        (void)use;                                                                                           \
        const belief *target = target_of(self);                                                              \
        return target ? (present) : (absent);                                                                \
    }

OF_TARGET(float, alerted, 1, 0)
OF_TARGET(throng_id, who, target->target, 0)
OF_TARGET(float, seen, target->in_sight, 0)
OF_TARGET(spot, position, spot_at(target->position), NO_SPOT)
OF_TARGET(spot, predicted, spot_at(target->predicted), NO_SPOT)
OF_TARGET(float, distance, target->distance, INFINITY)
OF_TARGET(float, pace, distance_between(target->velocity, (float[3]){0}), 0)
OF_TARGET(float, confidence, target->confidence, 0)
OF_TARGET(float, awareness, target->awareness, 0)
OF_TARGET(float, threat, target->threat, 0)
OF_TARGET(float, relationship, target->relationship, 0)
OF_TARGET(float, stimulus, target->stimulus, 0)
OF_TARGET(float, age, target->age, INFINITY)
OF_TARGET(float, took_cover, target->took_cover, 0)
OF_TARGET(float, is_clue, target->clue, 0)

static throng_id foremost(thinker *self, const term *use)
{
    belief found;
    if (!beliefs_first(self->around->beliefs, self->slot, 1U << input_name(self, use, 0), &found))
        return 0;
    self->decides_again = true;
    return found.target;
}

static float known(thinker *self, const term *use)
{
    belief ranked[THRONG_MAX_BELIEFS];
    const uint32_t wanted = input_name(self, use, 0);
    uint32_t count = 0;
    for (uint32_t i = beliefs_read(self->around->beliefs, self->slot, ranked); i-- > 0;)
        count += ranked[i].relationship == wanted && ranked[i].awareness >= THRONG_AWARENESS_SUSPECTED;
    self->decides_again |= count > 0;
    return (float)count;
}

/* The first input, or 0 unless it is alive. Nothing wakes a mind for what others do. */
static throng_id living_input(thinker *self, const term *use)
{
    const throng_id other = input_agent(self, use, 0);
    self->decides_again |= other != 0;
    return figure_is_alive(self->around->actors, other) ? other : 0;
}

static float sees(thinker *self, const term *use)
{
    const throng_id other = living_input(self, use);
    belief found;
    return truth(other && beliefs_about(self->around->beliefs, self->slot, other, &found) && found.in_sight);
}

static float health_of(thinker *self, const term *use)
{
    const throng_id other = living_input(self, use);
    return other ? health_share(self->around->health, other) : 0;
}

static float kind_of(thinker *self, const term *use)
{
    const throng_id other = living_input(self, use);
    if (!other)
        return -1;
    const uint32_t kind = is_actor(other) ? actors_get(self->around->actors, other)->def.kind
                                          : ids_kind(&self->around->agents->ids, slot_of_id(other));
    return kind == THRONG_NO_KIND ? -1 : (float)kind;
}

static float watched_by(thinker *self, const term *use)
{
    const throng_id other = living_input(self, use);
    const float angle = input_number(self, use, 1);
    return truth(other && angle >= 0 &&
                 figure_faces(self, other, spot_at(self->body->position),
                              (float)cosine_of_degrees(fminf(angle, 360) / 2)));
}

/* Only a walker can lack a route, and one whose answer waits for tiles has the benefit of the doubt. */
static float unreachable(thinker *self, const term *use)
{
    const spot goal = input_point(self, use, 0);
    if (!is_somewhere(goal))
        return 0;
    self->decides_again = true;
    navmesh *ground = mesh_of(self);
    const uint32_t from = ground ? footing_of(self) : NO_POLYGON;
    const float within = input_number(self, use, 1);
    return truth(from < UNBUILT_POLYGON && within >= 0 &&
                 navmesh_reaches_near(ground, from, goal.at, fminf(within, FURTHEST_SEARCH)) ==
                     THRONG_UNREACHABLE);
}

#define ABOUT                                                                                                \
    {                                                                                                        \
        "agent", TYPE_AGENT, .default_text = "target"                                                        \
    }
#define RELATIONSHIP                                                                                         \
    {                                                                                                        \
        "relationship", TYPE_NAME, .names = &relationships                                                   \
    }

static const word facts[] = {
    {"alerted", TYPE_SWITCH, "It has a target, if only a noise of nobody's", .number = alerted,
     .wakes = true},
    {"target", TYPE_AGENT, "Its foremost belief among `mind.targets` that is at least suspected",
     .agent = who, .wakes = true},
    {"target.seen", TYPE_SWITCH, "The target is in sight", .number = seen, .wakes = true},
    {"target.position", TYPE_POINT, "Where it is, or was last known to be", .point = position, .wakes = true},
    {"target.predicted", TYPE_POINT, "Where it is expected to be", .point = predicted, .wakes = true},
    {"target.distance", TYPE_NUMBER, "To `target.position`", .number = distance, .wakes = true},
    {"target.pace", TYPE_NUMBER, "Its speed when last seen", .number = pace, .wakes = true},
    {"target.confidence", TYPE_NUMBER, "From 0 to 1", .number = confidence, .wakes = true},
    {"target.awareness", TYPE_NAME, "How sure the agent is", .number = awareness, .names = &awarenesses,
     .wakes = true},
    {"target.threat", TYPE_NAME, "How great a threat it is", .number = threat, .names = &threats,
     .wakes = true},
    {"target.relationship", TYPE_NAME, "How the agent regards it", .number = relationship,
     .names = &relationships, .wakes = true},
    {"target.stimulus", TYPE_NAME, "What last told of it", .number = stimulus, .names = &stimuli,
     .wakes = true},
    {"target.age", TYPE_NUMBER, "Seconds since then", .number = age, .wakes = true},
    {"target.took_cover", TYPE_SWITCH, "It was seen to go behind something", .number = took_cover,
     .wakes = true},
    {"target.is_clue", TYPE_SWITCH, "It is a clue", .number = is_clue, .wakes = true},
    {"foremost", TYPE_AGENT, "The first in rank that it suspects of those it regards so", .agent = foremost,
     .inputs = {RELATIONSHIP}, .wakes = true},
    {"known", TYPE_NUMBER, "How many of those it suspects", .number = known, .inputs = {RELATIONSHIP},
     .wakes = true},
    {"sees", TYPE_SWITCH, "That one is in its sight", .number = sees, .inputs = {ABOUT}, .wakes = true},
    {"health_of", TYPE_NUMBER, "That one's share of health; 0 for nobody", .number = health_of,
     .inputs = {ABOUT}, .wakes = true},
    {"kind_of", TYPE_NAME, "That one's kind, or `none`", .number = kind_of, .inputs = {ABOUT},
     .names = &kind_names, .wakes = true},
    {"watched_by", TYPE_SWITCH, "That one faces it, within a cone of so many degrees", .number = watched_by,
     .inputs = {ABOUT, {"angle", TYPE_NUMBER, .default_text = "60"}}, .wakes = true},
    {"unreachable", TYPE_SWITCH, "The navmesh has no route to within that distance of the point",
     .number = unreachable,
     .inputs = {{"point", TYPE_POINT, .default_text = "target.position"},
                {"within", TYPE_NUMBER, .default_text = "1"}},
     .wakes = true},
};

const word_list sense_words = {facts, COUNT_OF(facts)};

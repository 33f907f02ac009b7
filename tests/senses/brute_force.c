/* Sight and hearing against a brute force in float64, written from docs/senses.md, in random worlds that
 * change at every step. Places lie on a lattice, so that distances are exact and often tie. */
#include <math.h>
#include <stdio.h>

#include "stage.h"

enum { KINDS = 3, ACTORS = 12, MOST_FIGURES = 1400, MOST_NOISES = 400, STEPS = 9 };

static const double weights[THRONG_RELATIONSHIPS] = {0.5, 1, 1.2, 1.5, 0.3, 0, 0};

typedef struct species {
    double radius, lose_radius, field_of_view, eye_height, sure_radius, hearing;
    uint32_t interval, candidates, sees, hears; /* the last two have a bit for each relationship */
    uint32_t regards[KINDS], fallback;
} species;

typedef struct sighting {
    throng_id target;
    double position[3];
} sighting;

typedef struct figure {
    agent body;
    uint32_t stance;
    uint32_t override; /* the agent's, for the first actor */
    sighting seen[THRONG_MAX_BELIEFS];
    uint32_t seen_count;
} figure;

typedef struct model {
    generator random;
    throng_world *world;
    triangle_list walls;
    species kinds[KINDS];
    figure figures[MOST_FIGURES]; /* the actors, and then the agents */
    uint32_t count, places, step;
    double reach[3];
    throng_noise noises[MOST_NOISES];
    uint32_t noise_count;
    uint32_t totals[THRONG_LOST_GONE + 3]; /* of each cause of loss, of sightings and of noises heard */
} model;

typedef struct candidate {
    double weight, square;
    throng_id order;
    const figure *who;
    bool in_view, near;
} candidate;

static int by_rank(const void *one, const void *other)
{
    const candidate *a = one, *b = other;
    if (a->weight != b->weight)
        return a->weight > b->weight ? -1 : 1;
    return a->square != b->square ? (a->square > b->square) - (a->square < b->square)
                                  : (a->order > b->order) - (a->order < b->order);
}

static const figure *find_figure(const model *self, throng_id id)
{
    for (uint32_t i = 0; i < self->count; i++)
        if (self->figures[i].body.id == id)
            return &self->figures[i];
    return NULL;
}

static uint32_t regard(const model *self, const figure *one, const figure *other)
{
    const species *own = &self->kinds[one->body.kind];
    if (!other)
        return THRONG_RELATIONSHIP_UNKNOWN;
    if (other == self->figures && one->override != THRONG_NO_OVERRIDE)
        return one->override;
    return other->body.kind < KINDS ? own->regards[other->body.kind] : own->fallback;
}

/* The actors are 2.5 m tall, or half that. */
static void eyes_of(const model *self, const figure *one, double eye[3])
{
    memcpy(eye, one->body.position, sizeof one->body.position);
    eye[1] += !(one->body.id & THRONG_ACTOR_BIT)    ? self->kinds[one->body.kind].eye_height
              : one->stance == THRONG_STANCE_CROUCH ? 1.125
                                                    : 2.25;
}

static double offset_between(const double from[3], const double to[3], double offset[3])
{
    for (uint32_t axis = 0; axis < 3; axis++)
        offset[axis] = to[axis] - from[axis];
    return inner_product(offset, offset);
}

static const sighting *sighting_of(const figure *one, throng_id target)
{
    for (uint32_t i = 0; i < one->seen_count; i++)
        if (one->seen[i].target == target)
            return &one->seen[i];
    return NULL;
}

static candidate weigh(const model *self, const figure *one, const figure *other)
{
    const species *own = &self->kinds[one->body.kind];
    const sighting *before = sighting_of(one, other->body.id);
    const uint32_t relationship = regard(self, one, other);
    double eye[3], point[3], offset[3];
    eyes_of(self, one, eye);
    eyes_of(self, other, point);
    candidate made = {
        weights[relationship], offset_between(eye, point, offset), other->body.id, other, false, false};
    if (one == other || !(own->sees >> relationship & 1) ||
        sqrt(made.square) > (before ? own->lose_radius : own->radius))
        return made;
    const double sizes = length_of(one->body.velocity) * sqrt(made.square);
    made.in_view =
        sizes == 0 || own->field_of_view == 360 ||
        inner_product(offset, one->body.velocity) >= sizes * cos(own->field_of_view * acos(-1) / 360);
    made.near = before && distance_between(before->position, other->body.position) < own->sure_radius;
    return made;
}

static bool is_clear(const model *self, const figure *one, const figure *other)
{
    double eye[3], point[3], way[3];
    eyes_of(self, one, eye);
    eyes_of(self, other, point);
    const double length = sqrt(offset_between(eye, point, way));
    for (uint32_t axis = 0; length > 0 && axis < 3; axis++)
        way[axis] /= length;
    return length == 0 || first_crossing(&self->walls, eye, way, 0).distance > length;
}

/* The step's events for one agent, which are taken as they are found. */
typedef struct claims {
    throng_event events[3 * THRONG_MAX_BELIEFS];
    uint32_t count;
} claims;

static claims claims_about(const model *self, throng_id id)
{
    claims made = {0};
    uint32_t count = 0;
    const throng_event *events = throng_events(self->world, &count);
    for (uint32_t i = 0; i < count; i++)
        if (events[i].agent == id && events[i].type >= THRONG_EVENT_SEEN &&
            events[i].type <= THRONG_EVENT_HEARD)
            made.events[made.count++] = events[i];
    return made;
}

static void expect(claims *made, uint32_t type, throng_id other, uint32_t detail, const double position[3])
{
    for (throng_event *event = made->events; event < made->events + made->count; event++) {
        if (event->type == type && event->other == other && event->detail == detail &&
            distance_between(event->position, position) == 0) {
            *event = made->events[--made->count];
            return;
        }
    }
    ck_abort_msg("there is no '%s' of %llx with the detail %u", throng_event_name(type),
                 (unsigned long long)other, detail);
}

static uint32_t cause_of_loss(const model *self, const figure *one, throng_id target, const candidate *tried,
                              uint32_t tried_count)
{
    const figure *other = find_figure(self, target);
    if (!other)
        return THRONG_LOST_GONE;
    for (uint32_t i = 0; i < tried_count; i++)
        if (tried[i].who == other)
            return THRONG_LOST_TO_COVER;
    const candidate now = weigh(self, one, other);
    return now.in_view || now.near ? THRONG_LOST_OUTRANKED : THRONG_LOST_FROM_VIEW;
}

static void look(model *self, figure *one, claims *made)
{
    static candidate list[MOST_FIGURES];
    uint32_t count = 0, tried = 0;
    for (uint32_t i = 0; i < self->count; i++) {
        list[count] = weigh(self, one, &self->figures[i]);
        count += list[count].in_view || list[count].near;
    }
    qsort(list, count, sizeof *list, by_rank);
    figure next = *one;
    next.seen_count = 0;
    for (; tried < count && tried < self->kinds[one->body.kind].candidates && next.seen_count < self->places;
         tried++) {
        const figure *other = list[tried].who;
        const double *at = other->body.position;
        const sighting *before = sighting_of(one, other->body.id);
        if (list[tried].in_view && is_clear(self, one, other)) {
            next.seen[next.seen_count++] = (sighting){other->body.id, {at[0], at[1], at[2]}};
            if (!before)
                expect(made, THRONG_EVENT_SEEN, other->body.id, regard(self, one, other), at);
            self->totals[THRONG_LOST_GONE + 1] += !before;
        } else if (list[tried].near) {
            next.seen[next.seen_count++] = *before;
        }
    }
    for (const sighting *before = one->seen; before < one->seen + one->seen_count; before++) {
        if (sighting_of(&next, before->target))
            continue;
        const uint32_t cause = cause_of_loss(self, one, before->target, list, tried);
        expect(made, THRONG_EVENT_LOST, before->target, cause, before->position);
        self->totals[cause]++;
    }
    *one = next;
}

static void listen(model *self, const figure *one, const figure *const *sources, claims *made)
{
    const species *own = &self->kinds[one->body.kind];
    candidate list[MOST_NOISES];
    uint32_t count = 0;
    double ear[3], offset[3];
    eyes_of(self, one, ear);
    for (uint32_t i = 0; i < self->noise_count; i++) {
        const uint32_t relationship = regard(self, one, sources[i]);
        const double square = offset_between(ear, self->noises[i].position, offset);
        if (sources[i] != one && own->hears >> relationship & 1 && own->hearing > 0 &&
            sqrt(square) <= own->hearing * self->noises[i].loudness)
            list[count++] = (candidate){weights[relationship], square, i, sources[i], false, false};
    }
    qsort(list, count, sizeof *list, by_rank);
    for (uint32_t i = 0, taken = 0; i < count && taken < self->places; i++) {
        uint32_t first = 0;
        while (list[first].who != list[i].who)
            first++;
        const throng_noise *noise = &self->noises[list[i].order];
        taken += first == i;
        if (first < i || sighting_of(one, noise->instigator))
            continue;
        expect(made, THRONG_EVENT_HEARD, noise->instigator, regard(self, one, list[i].who), noise->position);
        self->totals[THRONG_LOST_GONE + 2]++;
    }
}

static void step_and_compare(model *self)
{
    const figure *sources[MOST_NOISES];
    for (uint32_t i = 0; i < self->noise_count; i++)
        sources[i] = find_figure(self, self->noises[i].instigator);
    run_steps(self->world, 1);
    for (figure *one = self->figures + ACTORS; one < self->figures + self->count; one++) {
        claims made = claims_about(self, one->body.id);
        if (((one->body.id >> 24) + self->step) % self->kinds[one->body.kind].interval == 0)
            look(self, one, &made);
        listen(self, one, sources, &made);
        if (made.count > 0)
            ck_abort_msg("step %u has a '%s' too many", self->step, throng_event_name(made.events[0].type));
    }
    self->step++;
}

static double on_lattice(model *self, double reach)
{
    return round(4 * random_between(&self->random, -reach, reach)) / 4;
}

static void scatter(model *self, double point[3])
{
    for (uint32_t axis = 0; axis < 3; axis++)
        point[axis] = on_lattice(self, self->reach[axis]);
}

static void stir(model *self, figure *one)
{
    const uint32_t roll = random_below(&self->random, 10);
    for (uint32_t axis = 0; axis < 3; axis++) {
        one->body.position[axis] += roll < 6 ? on_lattice(self, fmin(self->reach[axis], 1)) : 0;
        one->body.velocity[axis] = roll % 3 ? one->body.velocity[axis] : roll == 9 ? 0 : on_lattice(self, 2);
    }
    if (one->body.id & THRONG_ACTOR_BIT) {
        one->stance = random_below(&self->random, THRONG_STANCES);
        const double *at = one->body.position;
        const throng_actor_pose pose = {{at[0], at[1], at[2]}, .stance = one->stance, .jump = 1};
        ASSERT_WORLD_OK(self->world, throng_actors_pose(self->world, &one->body.id, 1, &pose));
    }
}

/* In the place of the figure that was there, and probably in its slot. */
static void be_born(model *self, figure *one)
{
    const bool acts = one < self->figures + ACTORS;
    if (one->body.id)
        ASSERT_WORLD_OK(self->world, acts ? throng_actor_remove(self->world, one->body.id)
                                          : throng_despawn(self->world, &one->body.id, 1));
    *one = (figure){.body.kind = random_below(&self->random, KINDS + acts), .override = THRONG_NO_OVERRIDE};
    scatter(self, one->body.position);
    if (acts) {
        throng_actor_def def = define_actor(0, 0);
        def.kind = one->body.kind < KINDS ? one->body.kind : THRONG_NO_KIND;
        def.height = 2.5;
        def.crouch_height = 1.25;
        one->body.id = add_actor(self->world, &def);
    } else {
        one->body.id = spawn_agent(self->world, one->body);
    }
}

static void change_world(model *self, uint32_t noises)
{
    static throng_id ids[MOST_FIGURES];
    figure *agents = self->figures + ACTORS;
    for (uint32_t i = 0; i < self->count; i++) {
        figure *one = &self->figures[i];
        if (!one->body.id || (i > 0 && random_below(&self->random, 30) == 0))
            be_born(self, one);
        stir(self, one);
        ids[i] = one->body.id;
        if (i >= ACTORS && self->step > 2 && random_below(&self->random, 20) == 0) {
            one->override = random_below(&self->random, THRONG_NO_OVERRIDE + 1);
            ASSERT_WORLD_OK(self->world,
                            throng_override_for_agents(self->world, &ids[i], 1, ids[0], one->override));
        }
    }
    const throng_input inputs[] = {{"position", agents->body.position, sizeof *agents, THRONG_F64},
                                   {"velocity", agents->body.velocity, sizeof *agents, THRONG_F64}};
    ASSERT_WORLD_OK(self->world, throng_write(self->world, ids + ACTORS, self->count - ACTORS, inputs, 2));
    self->noise_count = noises;
    for (uint32_t i = 0; i < noises; i++) {
        const uint32_t source = random_below(&self->random, i % 2 ? self->count : ACTORS + 3);
        self->noises[i] = (throng_noise){.instigator = i % 7 ? ids[source] : 0,
                                         .loudness = (1 + random_below(&self->random, 8)) / 4.0};
        scatter(self, self->noises[i].position);
        if (i % 5 == 4)
            self->noises[i] = self->noises[i - 1];
    }
    ASSERT_WORLD_OK(self->world, throng_make_noises(self->world, self->noises, noises));
}

static void write_names(FILE *yaml, const char *key, uint32_t bits, const char *(*name)(uint32_t))
{
    fprintf(yaml, "    %s: [", key);
    for (uint32_t i = 0; bits >> i; i++)
        if (bits >> i & 1)
            fprintf(yaml, "%s, ", name(i));
    fputs("]\n", yaml);
}

static const char *kind_name(uint32_t kind)
{
    return (const char *[]){"a", "b", "c"}[kind];
}

/* A bit for each, set three times in four. */
static uint32_t most_relationships(generator *random)
{
    const uint32_t some = random_below(random, 1U << THRONG_RELATIONSHIPS);
    return some | random_below(random, 1U << THRONG_RELATIONSHIPS);
}

static void invent_kind(model *self, uint32_t kind, FILE *yaml)
{
    generator *random = &self->random;
    species *own = &self->kinds[kind];
    own->radius = 6 + random_below(random, 12);
    own->lose_radius = own->radius + random_below(random, 4);
    own->field_of_view = (const double[]){47, 103, 217, 360}[random_below(random, 4)];
    own->eye_height = random_below(random, 8) / 4.0;
    own->sure_radius = random_below(random, 3);
    own->hearing = 4.0 * random_below(random, 4);
    own->interval = 1 + random_below(random, 3);
    own->candidates = (const uint32_t[]){3, 16, 4096}[random_below(random, 3)];
    own->sees = most_relationships(random);
    own->hears = most_relationships(random);
    own->fallback = random_below(random, THRONG_RELATIONSHIPS);
    fprintf(
        yaml,
        "  %s:\n    sight: {radius: %g, lose_radius: %g, field_of_view: %g, eye_height: %g, sure_radius: %g, "
        "interval: %g, candidates: %u}\n    hearing.range: %g\n    relationships.default: %s\n",
        kind_name(kind), own->radius, own->lose_radius, own->field_of_view, own->eye_height, own->sure_radius,
        own->interval / 60.0, own->candidates, own->hearing, throng_relationship_name(own->fallback));
    write_names(yaml, "sight.notices", own->sees, throng_relationship_name);
    write_names(yaml, "hearing.notices", own->hears, throng_relationship_name);
    uint32_t listed[THRONG_RELATIONSHIPS] = {0};
    for (uint32_t other = 0; other < KINDS; other++)
        listed[own->regards[other] = random_below(random, THRONG_RELATIONSHIPS)] |= 1U << other;
    for (uint32_t relationship = 0; relationship < THRONG_RELATIONSHIPS; relationship++) {
        char key[64];
        snprintf(key, sizeof key, "relationships.%s", throng_relationship_name(relationship));
        write_names(yaml, key, listed[relationship], kind_name);
    }
}

static void invent_world(model *self, bool walled)
{
    char text[4096] = "";
    FILE *yaml = fmemopen(text, sizeof text, "w");
    fprintf(yaml, "bounds.type: open\nsenses.beliefs: %u\nkinds:\n", self->places);
    for (uint32_t kind = 0; kind < KINDS; kind++)
        invent_kind(self, kind, yaml);
    fclose(yaml);
    ASSERT_WORLD_OK(self->world, throng_world_restart(self->world, make_scene(text), 0));
    if (walled) {
        const throng_part_def def = random_triangles(&self->random, 40, self->reach[0]);
        add_part(self->world, &def);
        for (uint32_t i = 0; i < 8; i++)
            add_wall(self->world, random_between(&self->random, -1, 1) * self->reach[0],
                     random_between(&self->random, -1, 1) * self->reach[2], 5.13, 3.07);
        self->walls = level_triangles(self->world);
    }
}

TEST(sight_and_hearing_equal_a_brute_force)
{
    static const struct {
        uint32_t agents, places, noises;
        double reach[3];
        bool walled;
    } cases[] = {{1, 4, 5, {5, 1, 5}, false},      {17, 1, 20, {6, 2, 6}, true},
                 {150, 8, 60, {12, 12, 12}, true}, {200, 2, 300, {1, 0, 1}, false},
                 {300, 4, 40, {20, 3, 20}, true},  {250, 3, 10, {15, 0, 15}, true},
                 {1100, 4, 30, {60, 2, 40}, false}};
    static model self;
    throng_world *world = make_world(GUARDS "}}");
    uint32_t totals[COUNT_OF(self.totals)] = {0};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        self = (model){
            .random = {i + 1}, .world = world, .count = ACTORS + cases[i].agents, .places = cases[i].places};
        memcpy(self.reach, cases[i].reach, sizeof self.reach);
        invent_world(&self, cases[i].walled);
        for (uint32_t step = 0; step < STEPS; step++) {
            change_world(&self, step % 3 ? cases[i].noises : 0);
            step_and_compare(&self);
        }
        for (uint32_t total = 0; total < COUNT_OF(totals); total++)
            totals[total] += self.totals[total];
    }
    for (uint32_t total = 0; total < COUNT_OF(totals); total++)
        ck_assert_msg(totals[total] >= 50, "outcome %u came up only %u times", total, totals[total]);
    throng_world_destroy(world);
}

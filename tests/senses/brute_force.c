/* Sight and hearing against the model, in random worlds that change at every step. Places lie on a lattice,
 * so that distances are exact and often tie. */
#include <math.h>
#include <stdio.h>

#include "model.h"

enum { STEPS = 9 };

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
    uint32_t totals[OUTCOMES] = {0};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        self = (model){
            .random = {i + 1}, .world = world, .count = ACTORS + cases[i].agents, .places = cases[i].places};
        memcpy(self.reach, cases[i].reach, sizeof self.reach);
        invent_world(&self, cases[i].walled);
        for (uint32_t step = 0; step < STEPS; step++) {
            change_world(&self, step % 3 ? cases[i].noises : 0);
            step_and_compare(&self);
        }
        for (uint32_t total = 0; total < OUTCOMES; total++)
            totals[total] += self.totals[total];
    }
    for (uint32_t total = 0; total < OUTCOMES; total++)
        ck_assert_msg(totals[total] >= 50, "outcome %u came up only %u times", total, totals[total]);
    throng_world_destroy(world);
}

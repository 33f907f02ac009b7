/* Draws the samples. No expression draws twice, since C leaves the order of the draws open. */
#include "samples.h"

#include <math.h>

enum { KINDS = 4, MOST_CLUMPS = 40 };

typedef struct sample {
    generator random;
    layout shape;
    bool planar;
    bool mixed;
    double centre[3];
    double size[3];
    const char *yaml;
} sample;

throng_world_def define_sample_world(void)
{
    return define_world("kinds: {k0: {}, k1: {}, k2: {}, k3: {}}");
}

static void state(sample *self, const char *key, const char *value)
{
    self->yaml = format_text("%s%s: %s\n", self->yaml, key, value);
}

static void state_vector(sample *self, const char *key, const double vector[3])
{
    state(self, key, format_text("[%.0f, %.0f, %.0f]", vector[0], vector[1], vector[2]));
}

static void state_between(sample *self, const char *key, double least, double most)
{
    state(self, key, format_text("%.2f", random_between(&self->random, least, most)));
}

/* One time in `odds`; otherwise the knob keeps its default. */
static void state_sometimes(sample *self, uint32_t odds, const char *key, double least, double most)
{
    if (random_below(&self->random, odds) == 0)
        state_between(self, key, least, most);
}

static void draw_kind(sample *self, uint32_t kind)
{
    state(self, format_text("  k%u", kind), "");
    state_between(self, "    neighbours.radius", 2, 9);
    state_sometimes(self, 3, "    neighbours.field_of_view", 40, 340);
    state_between(self, "    separation.radius", 0.5, 5);
    state_between(self, "    separation.strength", 0, 10);
    state_between(self, "    alignment.strength", 0, 4);
    state_between(self, "    cohesion.strength", 0, 3);
    state_sometimes(self, 2, "    avoid.radius", 0.5, 20);
    state_between(self, "    avoid.strength", 0, 40);
    state_sometimes(self, 2, "    chase.radius", 0.5, 60);
    state_between(self, "    chase.strength", 0, 4);
    state_sometimes(self, 2, "    seek.strength", 0.1, 2);
    double target[3];
    for (int axis = 0; axis < 3; axis++)
        target[axis] = self->centre[axis] + random_between(&self->random, -50, 50);
    state_vector(self, "    seek.target", target);
    state_between(self, "    speed.min", 0, 6);
    state_between(self, "    speed.max", 4, 20);
    state_sometimes(self, 2, "    acceleration.max", 1000, 10000);
    static const char *const reactions[] = {"flock", "ignore", "avoid", "chase"};
    for (uint32_t other = 0; self->mixed && other < KINDS; other++)
        state(self, format_text("    reactions.k%u", other), reactions[random_below(&self->random, 4)]);
}

static void draw_box(sample *self, uint32_t count)
{
    const double usual_side = self->planar ? sqrt(count * 10.0) : cbrt(count * 50.0);
    for (int axis = 0; axis < 3; axis++) {
        double side = self->shape == LAYOUT_SPARSE ? 6000 : usual_side;
        if (self->shape == LAYOUT_NARROW && random_below(&self->random, 3) > 0)
            side = 7;
        self->size[axis] = round(side * random_between(&self->random, 0.4, 1.8));
        self->centre[axis] =
            round(random_between(&self->random, -1, 1) * (self->shape == LAYOUT_FAR ? 5e6 : 40));
    }
    state_vector(self, "bounds.centre", self->centre);
    state_vector(self, "bounds.size", self->size);
    state(self, "bounds.margin", format_text("%u", 1 + random_below(&self->random, 12)));
    state_between(self, "bounds.turn", 5, 40);
}

/* Half of the clumps lie on a face, so that a wrapped box cuts them in two. */
static void draw_clumps(sample *self, double clumps[MOST_CLUMPS][3])
{
    for (uint32_t clump = 0; clump < MOST_CLUMPS; clump++)
        for (int axis = 0; axis < 3; axis++)
            clumps[clump][axis] = clump % 2 && random_below(&self->random, 2)
                                      ? self->size[axis] / 2
                                      : random_between(&self->random, -0.5, 0.5) * self->size[axis];
}

static agent *draw_agents(sample *self, uint32_t count)
{
    static const struct {
        uint32_t clumps;
        double radius;
    } spreads[LAYOUT_COUNT] = {
        [LAYOUT_CLUMPED] = {4, 4}, [LAYOUT_SPARSE] = {MOST_CLUMPS, 5}, [LAYOUT_PILED] = {3, 2}};
    const uint32_t clump_count = spreads[self->shape].clumps;
    double clumps[MOST_CLUMPS][3];
    draw_clumps(self, clumps);
    agent *agents = new_agents(count);
    for (uint32_t i = 0; i < count; i++) {
        const bool clumped = clump_count > 0 && i % 8 != 7;
        const double radius = self->shape == LAYOUT_PILED && i % 8 == 0 ? 0 : spreads[self->shape].radius;
        const double *clump = clumps[clumped ? random_below(&self->random, clump_count) : 0];
        for (int axis = 0; axis < 3; axis++) {
            const double draw = random_between(&self->random, -1, 1);
            const double place = clumped ? clump[axis] + draw * radius : draw * self->size[axis] / 2;
            agents[i].position[axis] = self->centre[axis] + remainder(place, self->size[axis]);
            agents[i].velocity[axis] = random_between(&self->random, -7, 7);
        }
        /* Each kind is rarer than the last, as predators are. */
        while (self->mixed && agents[i].kind < KINDS - 1 && random_below(&self->random, 5) < 2)
            agents[i].kind++;
    }
    return agents;
}

const char *load_sample(throng_world *world, layout shape, uint32_t seed, uint32_t count)
{
    static const char *const bounds[] = {"open", "steer", "wrap"};
    sample self = {.random = {(uint64_t)seed * LAYOUT_COUNT + shape},
                   .shape = shape,
                   .planar = seed / 3 % 2,
                   .mixed = seed / 6 % 2,
                   .yaml = ""};
    state(&self, "world.seed", format_text("%u", seed));
    state(&self, "world.planar", self.planar ? "true" : "false");
    state_between(&self, "world.step_rate", 10, 60);
    state(&self, "bounds.type", shape == LAYOUT_NARROW ? "wrap" : bounds[seed % 3]);
    draw_box(&self, count);
    state(&self, "kinds", "");
    for (uint32_t kind = 0; kind < KINDS; kind++)
        draw_kind(&self, kind);
    reset_world(world, self.yaml);
    spawn_agents(world, draw_agents(&self, count), count);
    return self.yaml;
}

/* Worlds for tests. A failure fails the test. Scenes and arrays that are returned live until the test
 * ends; the test destroys its worlds.
 *
 *     throng_world *world = make_world("bounds.type: wrap\nkinds: {boid: {spawn.count: 100}}");
 *     const throng_id id = spawn_agent(world, (agent){.position = {1, 2, 3}});
 *     run_steps(world, 10);
 *     ck_assert_uint_gt(read_agent(world, id).neighbours, 0);
 *     throng_world_destroy(world);
 *
 * A world takes a tenth of a second to make, so a test of many scenes calls reset_world between them. */
#ifndef TESTS_WORLDS_H
#define TESTS_WORLDS_H

#include "test.h"

/* The columns that every world has. Spawning takes all but `neighbours` and `id`. */
typedef struct agent {
    double position[3];
    double velocity[3];
    uint32_t kind;
    uint32_t neighbours;
    throng_id id;
    uint64_t tag;
} agent;

/* From YAML; "extends: flock" gives a built-in scene. */
throng_scene *make_scene(const char *yaml);

/* The defaults, with that scene. */
throng_world_def define_world(const char *yaml);

throng_world *create_world(const throng_world_def *def);

/* Both of the above. */
throng_world *make_world(const char *yaml);

/* The message with which making the world fails. */
const char *creation_refusal(const throng_world_def *def, throng_status expected);

/* Despawns everyone and applies the scene, whose kinds must begin with the world's. It spawns nobody, and
 * the count of steps goes on. */
void reset_world(throng_world *world, const char *yaml);

void set_world_knob(throng_world *world, const char *path, const char *value);

/* The first of the knob's numbers. */
double world_knob(const throng_world *world, const char *path);

void run_steps(throng_world *world, uint32_t steps);
uint32_t count_events(const throng_world *world, uint32_t type);
uint64_t hash_of(throng_world *world);
throng_counters counters_of(const throng_world *world);

/* Zeroed. */
agent *new_agents(size_t count);

/* Fills in each agent's id. */
void spawn_agents(throng_world *world, agent *agents, uint32_t count);
throng_id spawn_agent(throng_world *world, agent one);

/* Everyone, in the world's order. */
agent *read_agents(throng_world *world);

/* The present state of those that have these agents' ids, in the same order. */
agent *reread_agents(throng_world *world, const agent *agents, uint32_t count);
agent read_agent(throng_world *world, throng_id id);

/* Fails unless the world holds exactly these agents' values under their ids. */
void assert_agents_are(throng_world *world, const agent *expected, uint32_t count);

double length_of(const double vector[3]);
double distance_between(const double one[3], const double other[3]);

#endif

/* Makes, fills, runs and reads worlds through the public API. */
#include "worlds.h"

#include <math.h>

typedef struct kept_scene {
    throng_scene *scene;
    struct kept_scene *next;
} kept_scene;

static kept_scene *kept_scenes;

throng_scene *make_scene(const char *yaml)
{
    kept_scene *kept = test_memory(sizeof *kept);
    throng_error error;
    ASSERT_OK(throng_scene_parse("test.yaml", yaml, &kept->scene, &error), error.message);
    kept->next = kept_scenes;
    kept_scenes = kept;
    return kept->scene;
}

throng_world_def define_world(const char *yaml)
{
    throng_world_def def;
    throng_world_def_init(&def, sizeof def);
    def.scene = make_scene(yaml);
    return def;
}

throng_world *create_world(const throng_world_def *def)
{
    throng_world *world = NULL;
    throng_error error;
    ASSERT_OK(throng_world_create(def, &world, &error), error.message);
    return world;
}

throng_world *make_world(const char *yaml)
{
    const throng_world_def def = define_world(yaml);
    return create_world(&def);
}

const char *creation_refusal(const throng_world_def *def, throng_status expected)
{
    throng_world *world = NULL;
    throng_error *error = test_memory(sizeof *error);
    ASSERT_STATUS(throng_world_create(def, &world, error), expected, error->message);
    ck_assert_ptr_null(world);
    return error->message;
}

void reset_world(throng_world *world, const char *yaml)
{
    const uint32_t count = throng_agent_count(world);
    throng_id *ids = test_memory((count + 1) * sizeof *ids);
    const throng_output column = {"id", ids, sizeof *ids, THRONG_U64};
    ASSERT_WORLD_OK(world, throng_read(world, NULL, count, &column, 1));
    ASSERT_WORLD_OK(world, throng_despawn(world, ids, count));
    ASSERT_WORLD_OK(world, throng_world_apply(world, make_scene(yaml)));
}

void set_world_knob(throng_world *world, const char *path, const char *value)
{
    ASSERT_WORLD_OK(world, throng_world_set(world, path, value));
}

double world_knob(const throng_world *world, const char *path)
{
    throng_knob_value value;
    throng_error error;
    ASSERT_OK(throng_scene_get(throng_world_scene(world), path, &value, &error), error.message);
    return value.numbers[0];
}

void run_steps(throng_world *world, uint32_t steps)
{
    for (uint32_t step = 0; step < steps; step++)
        ASSERT_WORLD_OK(world, throng_step(world));
}

uint32_t count_events(const throng_world *world, uint32_t type)
{
    uint32_t all = 0;
    const throng_event *events = throng_events(world, &all);
    uint32_t count = 0;
    for (uint32_t i = 0; i < all; i++)
        count += events[i].type == type;
    return count;
}

uint64_t hash_of(throng_world *world)
{
    uint64_t hash = 0;
    ASSERT_WORLD_OK(world, throng_state_hash(world, &hash));
    return hash;
}

throng_counters counters_of(const throng_world *world)
{
    throng_counters counters;
    throng_world_counters(world, &counters, sizeof counters);
    return counters;
}

agent *new_agents(size_t count)
{
    return test_memory((count + 1) * sizeof(agent));
}

void spawn_agents(throng_world *world, agent *agents, uint32_t count)
{
    const throng_input columns[] = {
        {"position", agents->position, sizeof *agents, THRONG_F64},
        {"velocity", agents->velocity, sizeof *agents, THRONG_F64},
        {"kind", &agents->kind, sizeof *agents, THRONG_U32},
        {"tag", &agents->tag, sizeof *agents, THRONG_U64},
    };
    throng_id *ids = test_memory((count + 1) * sizeof *ids);
    ASSERT_WORLD_OK(world, throng_spawn(world, count, columns, COUNT_OF(columns), ids));
    for (uint32_t i = 0; i < count; i++)
        agents[i].id = ids[i];
}

throng_id spawn_agent(throng_world *world, agent one)
{
    spawn_agents(world, &one, 1);
    return one.id;
}

static agent *read_by_ids(throng_world *world, const throng_id *ids, uint32_t count)
{
    agent *agents = new_agents(count);
    const throng_output columns[] = {
        {"position", agents->position, sizeof *agents, THRONG_F64},
        {"velocity", agents->velocity, sizeof *agents, THRONG_F64},
        {"kind", &agents->kind, sizeof *agents, THRONG_U32},
        {"neighbours", &agents->neighbours, sizeof *agents, THRONG_U32},
        {"id", &agents->id, sizeof *agents, THRONG_U64},
        {"tag", &agents->tag, sizeof *agents, THRONG_U64},
    };
    ASSERT_WORLD_OK(world, throng_read(world, ids, count, columns, COUNT_OF(columns)));
    return agents;
}

agent *read_agents(throng_world *world)
{
    return read_by_ids(world, NULL, throng_agent_count(world));
}

agent *reread_agents(throng_world *world, const agent *agents, uint32_t count)
{
    throng_id *ids = test_memory((count + 1) * sizeof *ids);
    for (uint32_t i = 0; i < count; i++)
        ids[i] = agents[i].id;
    return read_by_ids(world, ids, count);
}

agent read_agent(throng_world *world, throng_id id)
{
    return *read_by_ids(world, &id, 1);
}

void assert_agents_are(throng_world *world, const agent *expected, uint32_t count)
{
    const agent *found = reread_agents(world, expected, count);
    for (uint32_t i = 0; i < count; i++)
        if (found[i].tag != expected[i].tag || found[i].kind != expected[i].kind ||
            found[i].neighbours != expected[i].neighbours ||
            distance_between(found[i].position, expected[i].position) != 0 ||
            distance_between(found[i].velocity, expected[i].velocity) != 0)
            ck_abort_msg("agent %u of %u differs", i, count);
}

double length_of(const double vector[3])
{
    return sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
}

double distance_between(const double one[3], const double other[3])
{
    return length_of((double[]){one[0] - other[0], one[1] - other[1], one[2] - other[2]});
}

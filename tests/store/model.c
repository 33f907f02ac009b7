/* Random calls on a world, against a plain array. Agents coast at one step a second, and their numbers are
 * quarters, so that the array's arithmetic is exact. */
#include "support/worlds.h"

enum { MOST_AGENTS = 3000, KINDS = 3, MOST_STRIDE = 40 };

static const char coasting[] = "world.step_rate: 1\n"
                               "kinds:\n"
                               "  a: {reactions.own: ignore, speed: {min: 0, max: 1000}}\n"
                               "  b: {extends: a}\n"
                               "  c: {extends: a}\n";

typedef struct model {
    throng_world *world;
    generator random;
    agent agents[MOST_AGENTS];
    uint32_t count;
    throng_id last_despawned;
} model;

typedef struct field {
    const char *name;
    size_t offset;
    uint32_t values;
    uint32_t type; /* in the struct */
} field;

#define REALS(name, member, values)                                                                          \
    {                                                                                                        \
        name, offsetof(agent, member), values, THRONG_F64                                                    \
    }

/* Those within each half can be given together. */
static const field fields[] = {
    REALS("position", position, 3), REALS("vx", velocity[0], 1),
    REALS("vz", velocity[2], 1),    {"tag", offsetof(agent, tag), 1, THRONG_U64},
    REALS("velocity", velocity, 3), REALS("x", position[0], 1),
    REALS("y", position[1], 1),     {"kind", offsetof(agent, kind), 1, THRONG_U32},
};

enum { HALF = COUNT_OF(fields) / 2 };

static size_t size_of(uint32_t type)
{
    return type == THRONG_F32 || type == THRONG_U32 ? 4 : 8;
}

/* Writes the agent's field as `type`, at any alignment. */
static void encode(const field *column, const agent *from, uint32_t type, char *to)
{
    const char *source = (const char *)from + column->offset;
    if (type == column->type) {
        memcpy(to, source, column->values * size_of(type));
    } else if (type == THRONG_U64) {
        memcpy(to, &(uint64_t){from->kind}, sizeof(uint64_t));
    } else {
        for (size_t i = 0; i < column->values; i++) {
            double real = 0;
            memcpy(&real, source + i * sizeof real, sizeof real);
            memcpy(to + i * sizeof(float), &(float){(float)real}, sizeof(float));
        }
    }
}

/* Memory at an odd address, with any type and stride that the column allows. */
static throng_output draw_array(model *self, const field *column, uint32_t count)
{
    uint32_t type = column->type;
    if (type != THRONG_U64 && random_below(&self->random, 2))
        type = type == THRONG_F64 ? THRONG_F32 : THRONG_U64;
    const uint32_t stride = (uint32_t)(column->values * size_of(type)) + random_below(&self->random, 3) * 5;
    return (throng_output){column->name, (char *)test_memory((size_t)count * stride + MOST_STRIDE) + 1,
                           stride, type};
}

static agent draw_agent(model *self)
{
    agent drawn = {.kind = random_below(&self->random, KINDS)};
    drawn.tag = random_bits(&self->random);
    for (int axis = 0; axis < 3; axis++) {
        drawn.position[axis] = random_below(&self->random, 800) / 4.0 - 100;
        drawn.velocity[axis] = random_below(&self->random, 80) / 4.0 - 10;
    }
    return drawn;
}

/* Gives these agents new values in some columns, and returns how many inputs carry them. */
static uint32_t draw_inputs(model *self, agent *agents, uint32_t count, throng_input inputs[HALF])
{
    const field *half = &fields[(size_t)random_below(&self->random, 2) * HALF];
    uint32_t given = 0;
    for (const field *column = half; column < half + HALF; column++) {
        if (random_below(&self->random, 4) == 0)
            continue;
        const throng_output array = draw_array(self, column, count);
        const uint32_t stride = random_below(&self->random, 5) == 0 ? 0 : array.stride;
        agent drawn = draw_agent(self);
        for (size_t i = 0; i < count; i++) {
            drawn = stride ? draw_agent(self) : drawn;
            encode(column, &drawn, array.type, (char *)array.data + i * stride);
            encode(column, &drawn, column->type, (char *)&agents[i] + column->offset);
        }
        inputs[given++] = (throng_input){array.name, array.data, stride, array.type};
    }
    return given;
}

static uint32_t draw_count(model *self, uint32_t most)
{
    const uint32_t count = random_below(&self->random, random_below(&self->random, 3) ? 20 : MOST_AGENTS);
    return count < most ? count : most;
}

/* Moves a random choice of agents to the front of the array, and returns their ids. */
static throng_id *choose(model *self, uint32_t count)
{
    throng_id *ids = test_memory((count + 1) * sizeof *ids);
    for (uint32_t i = 0; i < count; i++) {
        agent *other = &self->agents[i + random_below(&self->random, self->count - i)];
        const agent chosen = *other;
        *other = self->agents[i];
        self->agents[i] = chosen;
        ids[i] = chosen.id;
    }
    return ids;
}

static void spawn_some(model *self)
{
    const uint32_t count = draw_count(self, MOST_AGENTS - self->count);
    agent *added = memset(self->agents + self->count, 0, count * sizeof *added);
    throng_input inputs[HALF];
    const uint32_t given = draw_inputs(self, added, count, inputs);
    throng_id ids[MOST_AGENTS];
    ASSERT_WORLD_OK(self->world, throng_spawn(self->world, count, inputs, given, ids));
    for (uint32_t i = 0; i < count; i++)
        added[i].id = ids[i];
    self->count += count;
}

static void despawn_some(model *self)
{
    const uint32_t count = draw_count(self, self->count);
    const throng_id *ids = choose(self, count);
    ASSERT_WORLD_OK(self->world, throng_despawn(self->world, ids, count));
    self->last_despawned = count > 0 ? ids[count - 1] : self->last_despawned;
    self->count -= count;
    memmove(self->agents, self->agents + count, self->count * sizeof *self->agents);
}

static void write_some(model *self)
{
    const uint32_t count = draw_count(self, self->count);
    const throng_id *ids = choose(self, count);
    throng_input inputs[HALF];
    const uint32_t given = draw_inputs(self, self->agents, count, inputs);
    ASSERT_WORLD_OK(self->world, throng_write(self->world, ids, count, inputs, given));
}

/* The bytes between the values must stay as they were. */
static void read_some(model *self)
{
    const uint32_t count = draw_count(self, self->count);
    const throng_id *ids = choose(self, count);
    const field *column = &fields[random_below(&self->random, COUNT_OF(fields))];
    const throng_output array = draw_array(self, column, count);
    const size_t bytes = (size_t)count * array.stride + 1;
    char *expected = memset(test_memory(bytes), '#', bytes);
    memset(array.data, '#', bytes);
    for (size_t i = 0; i < count; i++)
        encode(column, &self->agents[i], array.type, expected + i * array.stride);
    ASSERT_WORLD_OK(self->world, throng_read(self->world, ids, count, &array, 1));
    ck_assert_msg(memcmp(array.data, expected, bytes) == 0, "%s reads otherwise", column->name);
}

static void step(model *self)
{
    ASSERT_WORLD_OK(self->world, throng_step_begin(self->world));
    for (uint32_t i = 0; i < self->count; i++)
        for (int axis = 0; axis < 3; axis++)
            self->agents[i].position[axis] += self->agents[i].velocity[axis];
}

/* The stale id comes last, after ids that could have been acted on. Its slot may be in use again. */
static void use_stale_id(model *self)
{
    throng_world *world = self->world;
    const uint32_t count = draw_count(self, self->count);
    throng_id *ids = choose(self, count);
    ids[count] = self->last_despawned;
    const uint64_t hash = hash_of(world);
    const throng_input input = {"x", &(float){1}, 0, THRONG_F32};
    ASSERT_STATUS(throng_write(world, ids, count + 1, &input, 1), THRONG_STALE_ID, throng_world_error(world));
    ASSERT_STATUS(throng_read(world, ids, count + 1, NULL, 0), THRONG_STALE_ID, throng_world_error(world));
    ASSERT_STATUS(throng_despawn(world, ids, count + 1), THRONG_STALE_ID, throng_world_error(world));
    ASSERT_CONTAINS(throng_world_error(world), format_text("ids[%u]", count));
    ck_assert_uint_eq(hash_of(world), hash);
}

static int by_id(const void *one, const void *other)
{
    const throng_id first = ((const agent *)one)->id;
    const throng_id second = ((const agent *)other)->id;
    return (first > second) - (first < second);
}

static void compare_all(model *self)
{
    ck_assert_uint_eq(throng_agent_count(self->world), self->count);
    agent *found = read_agents(self->world);
    qsort(found, self->count, sizeof *found, by_id);
    qsort(self->agents, self->count, sizeof *found, by_id);
    for (uint32_t i = 0; i < self->count; i++)
        if (found[i].id != self->agents[i].id)
            ck_abort_msg("the world lists other ids than the model");
    assert_agents_are(self->world, self->agents, self->count);
}

LOOP_TEST(random_calls_leave_what_a_plain_array_holds, 3)
{
    static void (*const actions[])(model *) = {spawn_some, despawn_some, write_some, read_some,
                                               step,       use_stale_id, compare_all};
    model *self = test_memory(sizeof *self);
    self->world = make_world(coasting);
    self->random.state = (uint64_t)_i;
    for (int call = 0; call < 600; call++)
        actions[random_below(&self->random, COUNT_OF(actions))](self);
    compare_all(self);
    throng_world_destroy(self->world);
}

/* The rule that most tests of rules share. */
#include "probe_rule.h"

static const char rule[] =
    "rule:\n"
    "  parameters: {task: 0, gain: 1}\n"
    "  fields: {mark: 1, result: 0, second: 0}\n"
    "  code: |\n"
    "    struct Sums { float marks, x, pairs; };\n"
    "    void meet(Sums *sums, const Agent *me, const Neighbour *other) {\n"
    "        sums->marks += other->mark;\n"
    "        sums->x += other->offset.x;\n"
    "        sums->pairs += random_for_pair(me, other);\n"
    "    }\n"
    "    float maths(int f, float x, float y) {\n"
    "        return f == 0 ? sin(x) : f == 1 ? cos(x) : f == 2 ? tan(x) : f == 3 ? asin(x) : f == 4 ? "
    "acos(x)\n"
    "            : f == 5 ? atan(x) : f == 6 ? exp(x) : f == 7 ? log(x) : f == 8 ? tanh(x) : f == 9 ? pow(x, "
    "y)\n"
    "            : f == 10 ? atan2(x, y) : f == 11 ? hypot(x, y) : f == 12 ? fmin(x, y) : fmax(x, y);\n"
    "    }\n"
    "    float decode(float x) { return x == 12345 ? NAN : fabs(x) == FLT_MAX ? x * 2 : x; }\n"
    "    float encode(float x) { return x != x ? 12345 : fmin(fmax(x, -FLT_MAX), FLT_MAX); }\n"
    "    void update(Agent *me, const Sums *sums) {\n"
    "        int task = me->parameters.task;\n"
    "        if (task == 0) {\n"
    "            me->result = sums->marks;\n"
    "            me->second = sums->x;\n"
    "        } else if (task == 1) {\n"
    "            me->result += me->parameters.gain / me->mark;\n"
    "            me->removed = me->second == 1;\n"
    "        } else if (task == 2) {\n"
    "            me->result = random_uniform(me);\n"
    "            me->second = random_normal(me);\n"
    "            me->velocity = random_unit_vector(me);\n"
    "        } else {\n"
    "            me->result = task == 3 ? sums->pairs : encode(maths(task - 4, decode(me->mark), "
    "decode(me->second)));\n"
    "        }\n"
    "    }\n";

const char *with_probe(const char *yaml)
{
    return format_text("%s%s", rule, yaml);
}

throng_world *scattered_world(uint32_t count)
{
    return make_world(with_probe(format_text("kinds.a: {spawn.count: %u, neighbours.radius: 0.1}", count)));
}

void set_task(throng_world *world, int task)
{
    set_world_knob(world, "parameters.task", format_text("%d", task));
}

float *read_field(throng_world *world, const char *name)
{
    const uint32_t count = throng_agent_count(world);
    float *values = test_memory((count + 1) * sizeof *values);
    const throng_output column = {name, values, sizeof *values, THRONG_F32};
    ASSERT_WORLD_OK(world, throng_read(world, NULL, count, &column, 1));
    return values;
}

void write_field(throng_world *world, const char *name, const float *values)
{
    const throng_input column = {name, values, sizeof *values, THRONG_F32};
    ASSERT_WORLD_OK(world, throng_write(world, NULL, throng_agent_count(world), &column, 1));
}

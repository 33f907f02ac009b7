/* The world that trees are tried in, and questions about any world's minds. */
#include "lab.h"

#include <stdio.h>

lab bench;

static uint32_t read_dial(void *context, throng_word_call *call)
{
    call->outputs[0].number = bench.dials[call->tag][*(const uint32_t *)context];
    return 0;
}

static void write_journal(const char *sign, double number)
{
    const size_t length = strlen(bench.journal);
    snprintf(bench.journal + length, sizeof bench.journal - length, "%s%g ", sign, number);
}

static uint32_t mark(void *context, throng_word_call *call)
{
    (void)context;
    if (call->phase == THRONG_TASK_START)
        write_journal("", call->inputs[0].number);
    return THRONG_TASK_SUCCEEDED;
}

static uint32_t work(void *context, throng_word_call *call)
{
    (void)context;
    double *number = call->memory;
    if (call->phase == THRONG_TASK_START)
        *number = call->inputs[0].number;
    if (call->phase != THRONG_TASK_UPDATE)
        write_journal(call->phase == THRONG_TASK_START ? "+" : "-", *number);
    const double dial = bench.dials[call->tag][0];
    return dial == *number    ? THRONG_TASK_SUCCEEDED
           : dial == -*number ? THRONG_TASK_FAILED
                              : THRONG_TASK_RUNNING;
}

static void keep_warning(void *context, int32_t level, const char *message)
{
    (void)context;
    const size_t length = strlen(bench.warnings);
    if (level == THRONG_LOG_WARNING)
        snprintf(bench.warnings + length, sizeof bench.warnings - length, "%s\n", message);
}

static void make_words(void)
{
    static uint32_t numbers[] = {0, 1, 2, 3, 3};
    static const char *const names[] = {"a", "b", "c", "d", "quiet", "mark", "work"};
    throng_error error;
    ASSERT_OK(throng_vocabulary_create(&bench.words, &error), error.message);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const bool is_fact = i < COUNT_OF(numbers);
        throng_word word;
        throng_word_init(&word, sizeof word);
        word.name = names[i];
        word.type = is_fact ? THRONG_TYPE_NUMBER : THRONG_TYPE_TASK;
        word.run = is_fact ? read_dial : i == COUNT_OF(numbers) ? mark : work;
        word.context = is_fact ? &numbers[i] : NULL;
        word.wakes = strcmp(names[i], "quiet") == 0;
        word.memory = is_fact ? 0 : sizeof(double);
        word.inputs[0] = (throng_port){is_fact ? NULL : "number", .type = THRONG_TYPE_NUMBER};
        ASSERT_OK(throng_vocabulary_add(bench.words, &word, &error), error.message);
    }
}

const char *lab_scene(const char *tree, const char *more)
{
    static char yaml[1 << 16];
    char *end = yaml + sprintf(yaml, "world.step_rate: 10\n"
                                     "kinds: {subject: {spawn.count: 0, mind: {tree: t, rate: 10}}}\n"
                                     "trees.t:\n  ");
    for (; *tree; tree++)
        end += sprintf(end, *tree == '\n' ? "\n  " : "%c", *tree);
    sprintf(end, "\n%s\n", more);
    if (!bench.words)
        make_words();
    return yaml;
}

void lab_start(const char *tree, const char *more)
{
    throng_world_def def = define_world(lab_scene(tree, more));
    def.vocabulary = bench.words;
    def.log = keep_warning;
    if (bench.world)
        reset_world(bench.world, lab_scene(tree, more));
    else
        bench.world = create_world(&def);
    memset(bench.dials, 0, sizeof bench.dials);
    bench.journal[0] = bench.warnings[0] = '\0';
    bench.subject = spawn_agent(bench.world, (agent){0});
}

void lab_end(void)
{
    throng_world_destroy(bench.world);
    throng_vocabulary_destroy(bench.words);
    bench.world = NULL;
    bench.words = NULL;
}

const throng_id *lab_fill(uint32_t count)
{
    static throng_id ids[LAB_AGENTS];
    agent *others = new_agents(count);
    for (uint32_t i = 1; i < count; i++)
        others[i] = (agent){.position = {i % 50, 0, i * 0.02}, .tag = i};
    spawn_agents(bench.world, others + 1, count - 1);
    for (uint32_t i = 0; i < count; i++)
        ids[i] = i ? others[i].id : bench.subject;
    return ids;
}

void set_dials(double a, double b, double c, double d)
{
    memcpy(bench.dials[0], (double[]){a, b, c, d}, sizeof bench.dials[0]);
}

const char *state_of(throng_world *world, throng_id id)
{
    uint32_t state = 0;
    ASSERT_WORLD_OK(world, throng_read(world, &id, 1, &(throng_output){"state", &state, 0, THRONG_U32}, 1));
    return throng_column_label(world, "state", state);
}

const char *take_journal(void)
{
    static char taken[sizeof bench.journal];
    memcpy(taken, bench.journal, sizeof taken);
    bench.journal[0] = '\0';
    return taken;
}

const throng_event *find_event(const throng_world *world, uint32_t type)
{
    uint32_t count = 0;
    for (const throng_event *event = throng_events(world, &count); count > 0; count--, event++)
        if (event->type == type)
            return event;
    return NULL;
}

uint32_t run_until_event(throng_world *world, uint32_t type, uint32_t most)
{
    uint32_t steps = 0;
    do {
        ck_assert_msg(steps++ < most, "no '%s' in %u steps", throng_event_name(type), most);
        run_steps(world, 1);
    } while (!find_event(world, type));
    return steps;
}

uint32_t run_until_state(throng_world *world, throng_id id, const char *state, uint32_t most)
{
    uint32_t steps = 0;
    for (; strcmp(state_of(world, id), state) != 0; steps++) {
        if (steps == most)
            ck_abort_msg("not %s in %u steps:\n%s", state, most, described(world, id));
        run_steps(world, 1);
    }
    return steps;
}

throng_value ask(throng_world *world, throng_id id, const char *expression)
{
    throng_value answer;
    ASSERT_WORLD_OK(world, throng_minds_ask(world, &id, 1, expression, &answer));
    return answer;
}

const char *described(throng_world *world, throng_id id)
{
    static char text[3000];
    ASSERT_WORLD_OK(world, throng_describe_agent(world, id, text, sizeof text));
    return text;
}

/* A line of a trace is the run's agents, the step, the stage, a column, its hash and its sketch. There is one
 * for each column that a stage changed.
 *
 * A sketch is a few sums of the column's values, each agent's with a random sign. The difference between two
 * such sums is on average as large as the whole difference between the columns, so a few numbers tell how far
 * apart two runs are, even if only one agent is. */
#include "cli/check_trace.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/scene_options.h"

enum { SKETCH_SUMS = 3, QUICK_STEPS = 2 };

/* The small run is no whole number of packets. The large one is past the size that one core sorts alone. */
enum { SMALL_AGENTS = 509, SMALL_STEPS = 6, LARGE_AGENTS = 20000, LARGE_STEPS = 40 };

typedef struct tracer {
    FILE *text;
    throng_world *world;
    uint32_t agents, step;
    uint32_t column_count;
    const char *names[MOST_TRACED_COLUMNS];
    uint64_t hashes[MOST_TRACED_COLUMNS]; /* as last written */
} tracer;

static uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ (bits >> 32)) * 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 29)) * 0xBF58476D1CE4E5B9U;
    return bits ^ (bits >> 32);
}

static uint64_t bits_at(const throng_watched_column *column, uint32_t row)
{
    return column->type == THRONG_U64 ? ((const uint64_t *)column->data)[row]
                                      : ((const uint32_t *)column->data)[row];
}

static double value_at(const throng_watched_column *column, uint32_t row)
{
    return column->type == THRONG_F32 ? ((const float *)column->data)[row] : (double)bits_at(column, row);
}

/* The rows come in any order, so the sums are of whole numbers: steps of 2^-32, modulo 2^64. */
static uint64_t fixed_point(double value)
{
    return fabs(value) < 0x1p31 ? (uint64_t)llround(value * 0x1p32) : 0;
}

static void trace_column(tracer *self, const char *stage, uint32_t number, const throng_id *ids)
{
    throng_watched_column column;
    if (throng_watched(self->world, self->names[number], &column) != THRONG_OK)
        return;
    uint64_t hash = 0;
    uint64_t sums[SKETCH_SUMS] = {0};
    for (uint32_t row = 0; row < column.count; row++) {
        const uint64_t key = scramble(ids[row]);
        const uint64_t value = fixed_point(value_at(&column, row));
        hash += scramble(key + bits_at(&column, row));
        for (uint32_t i = 0; i < SKETCH_SUMS; i++)
            sums[i] += key >> i & 1 ? value : -value;
    }
    if (hash == self->hashes[number])
        return;
    self->hashes[number] = hash;
    fprintf(self->text, "%u %u %s %s %08" PRIx64, self->agents, self->step, stage, self->names[number],
            hash >> 32);
    for (uint32_t i = 0; i < SKETCH_SUMS; i++)
        fprintf(self->text, " %" PRId64, (int64_t)sums[i]);
    fputc('\n', self->text);
}

static void trace_columns(void *context, const char *stage)
{
    tracer *self = context;
    throng_watched_column ids;
    if (throng_watched(self->world, "id", &ids) != THRONG_OK)
        return;
    for (uint32_t number = 0; number < self->column_count; number++)
        if (strcmp(self->names[number], "id") != 0)
            trace_column(self, stage, number, ids.data);
}

/* The state hash also covers all that the host keeps. */
static throng_status trace_state(tracer *self, const char *stage, throng_error *error)
{
    uint64_t hash = 0;
    TRY(from_world(self->world, throng_watch(self->world, self->names, self->column_count), error));
    trace_columns(self, stage);
    TRY(from_world(self->world, throng_state_hash(self->world, &hash), error));
    fprintf(self->text, "%u %u %s state %016" PRIx64 "\n", self->agents, self->step, stage, hash);
    return THRONG_OK;
}

static throng_status trace_steps(tracer *self, uint32_t steps, bool by_stage, throng_error *error)
{
    throng_column_info columns[MOST_TRACED_COLUMNS];
    self->column_count = throng_columns(self->world, columns, MOST_TRACED_COLUMNS);
    if (self->column_count > MOST_TRACED_COLUMNS)
        return refuse(error, "the scene has over %d columns", MOST_TRACED_COLUMNS);
    for (uint32_t number = 0; number < self->column_count; number++)
        self->names[number] = columns[number].name;
    self->agents = throng_agent_count(self->world);
    TRY(trace_state(self, "spawn", error));
    while (self->step++ < steps) {
        const throng_status status =
            by_stage ? throng_step_by_stage(self->world, trace_columns, self) : throng_step(self->world);
        TRY(from_world(self->world, status, error));
        if (by_stage || self->step == steps)
            TRY(trace_state(self, by_stage ? "host" : "any", error));
    }
    return THRONG_OK;
}

static throng_status shrink(throng_scene *scene, uint32_t most_agents, throng_error *error)
{
    double agents = 0;
    for (uint32_t kind = 0; kind < throng_scene_kind_count(scene); kind++) {
        char path[256];
        snprintf(path, sizeof path, "kinds.%s.spawn.count", throng_scene_kind_name(scene, kind));
        throng_knob_value count;
        TRY(throng_scene_get(scene, path, &count, error));
        agents += count.numbers[0];
    }
    return agents > most_agents ? throng_scene_rescale(scene, most_agents, error) : THRONG_OK;
}

typedef struct trace_run {
    uint32_t agents, steps;
    bool by_stage;
} trace_run;

static throng_status trace_one(const throng_scene *scene, const char *device, trace_run run, FILE *text,
                               throng_device_info *used, throng_error *error)
{
    scene_setup setup = {0};
    tracer self = {.text = text};
    throng_status status = throng_scene_copy(scene, &setup.scene, error);
    if (status == THRONG_OK)
        status = shrink(setup.scene, run.agents, error);
    if (status == THRONG_OK)
        status = scene_setup_open(&setup, device, &self.world, error);
    if (status == THRONG_OK) {
        *used = *throng_world_device(self.world);
        status = trace_steps(&self, run.steps, run.by_stage, error);
    }
    throng_world_destroy(self.world);
    scene_setup_free(&setup);
    return status;
}

throng_status trace_scene(const throng_scene *scene, const char *device, bool quick, char **text,
                          throng_device_info *used, throng_error *error)
{
    size_t size = 0;
    FILE *stream = open_memstream(text, &size);
    if (!stream)
        return fail_no_memory(error);
    const trace_run small = {SMALL_AGENTS, quick ? QUICK_STEPS : SMALL_STEPS, true};
    throng_status status = trace_one(scene, device, small, stream, used, error);
    if (status == THRONG_OK && !quick)
        status = trace_one(scene, device, (trace_run){LARGE_AGENTS, LARGE_STEPS, false}, stream, used, error);
    return fclose(stream) == 0 ? status : fail_no_memory(error);
}

typedef struct trace_line {
    uint32_t agents, step;
    char stage[TRACE_NAME_SIZE], column[TRACE_NAME_SIZE];
    uint32_t sum_count;
    int64_t sums[SKETCH_SUMS];
} trace_line;

/* Copies the next word of a line, and returns what follows it. */
static const char *take_word(const char *text, char word[TRACE_NAME_SIZE])
{
    text += strspn(text, " ");
    const size_t length = strcspn(text, " \r\n");
    snprintf(word, TRACE_NAME_SIZE, "%.*s", (int)length, text);
    return text + length;
}

static trace_line parse_line(const char *text)
{
    trace_line line = {0};
    char word[TRACE_NAME_SIZE];
    text = take_word(text, word);
    line.agents = (uint32_t)strtoul(word, NULL, 10);
    text = take_word(text, word);
    line.step = (uint32_t)strtoul(word, NULL, 10);
    text = take_word(take_word(take_word(text, line.stage), line.column), word);
    for (text = take_word(text, word); *word && line.sum_count < SKETCH_SUMS; text = take_word(text, word))
        line.sums[line.sum_count++] = strtoll(word, NULL, 10);
    return line;
}

static const char *next_line(const char *text)
{
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

static bool same_line(const char *one, const char *other)
{
    const size_t length = strcspn(one, "\r\n");
    return length == strcspn(other, "\r\n") && memcmp(one, other, length) == 0;
}

static bool same_stage(const trace_line *one, const trace_line *other)
{
    return one->agents == other->agents && one->step == other->step && strcmp(one->stage, other->stage) == 0;
}

static double distance(const trace_line *one, const trace_line *other)
{
    if (!same_stage(one, other) || strcmp(one->column, other->column) != 0 ||
        one->sum_count + other->sum_count < 2 * SKETCH_SUMS)
        return NAN;
    double squares = 0;
    for (uint32_t i = 0; i < SKETCH_SUMS; i++)
        squares += pow((double)(int64_t)((uint64_t)one->sums[i] - (uint64_t)other->sums[i]) * 0x1p-32, 2);
    return sqrt(squares / SKETCH_SUMS / one->agents);
}

bool trace_differs(const char *trace, const char *record, bool quick, trace_difference *found)
{
    for (; *trace && same_line(trace, record); trace = next_line(trace))
        record = next_line(record);
    if (!*trace && (quick || !*record))
        return false;
    const trace_line first = parse_line(*trace ? trace : record);
    *found = (trace_difference){.agents = first.agents, .step = first.step};
    memcpy(found->stage, first.stage, sizeof found->stage);
    for (; *trace && found->column_count < MOST_TRACED_COLUMNS; trace = next_line(trace)) {
        const trace_line ours = parse_line(trace);
        const trace_line theirs = parse_line(record);
        if (!same_stage(&ours, &first))
            break;
        if (!same_line(trace, record)) {
            column_difference *column = &found->columns[found->column_count++];
            memcpy(column->name, ours.column, sizeof column->name);
            column->size = distance(&ours, &theirs);
        }
        record = next_line(record);
    }
    return true;
}

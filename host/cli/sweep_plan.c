/* Reads --vary, and turns a run's number into its scene. */
#include "cli/sweep_plan.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "cli/number_text.h"

enum { MOST_VALUES = 10000 };

/* As a share of a range's step: what rounding may add to a value, or take from it. */
static const double slack = 1e-9;

static bool varies_agents(const sweep_axis *axis)
{
    return strcmp(axis->path, "agents") == 0;
}

static throng_status add_value(sweep_axis *axis, const char *value, throng_error *error)
{
    if (axis->count == MOST_VALUES)
        return refuse(error, "--vary %s: has more than the limit of %d values", axis->path, MOST_VALUES);
    const size_t size = strlen(axis->path) + strlen(value) + sizeof "=";
    char *assignment = malloc(size);
    if (!assignment)
        return fail_no_memory(error);
    snprintf(assignment, size, "%s=%s", axis->path, value);
    axis->assignments[axis->count++] = assignment;
    return THRONG_OK;
}

static bool read_real(const char *text, const char *end, double *value)
{
    char digits[NUMBER_TEXT_SIZE * 2];
    snprintf(digits, sizeof digits, "%.*s", (int)(end - text), text);
    char *rest = NULL;
    *value = strtod(digits, &rest);
    return rest != digits && rest - digits == end - text && isfinite(*value);
}

/* Where the item's double quotes close, or NULL if it does not begin with a pair. */
static char *closing_quote(char *item)
{
    return *item == '"' ? strchr(item + 1, '"') : NULL;
}

/* An item is a value, perhaps in quotes, or a range if it begins with a number and two dots. */
static throng_status add_item(sweep_axis *axis, char *item, throng_error *error)
{
    char *quote = closing_quote(item);
    if (quote && !quote[1]) {
        *quote = '\0';
        return add_value(axis, item + 1, error);
    }
    const char *dots = strstr(item, "..");
    double first = 0;
    if (!dots || !read_real(item, dots, &first))
        return add_value(axis, item, error);
    const char *colon = dots + strcspn(dots, ":");
    double last = 0;
    double step = 1;
    if (dots[2] == '.' || !read_real(dots + 2, colon, &last) ||
        (*colon && !read_real(colon + 1, colon + strlen(colon), &step)) || step == 0 ||
        (last - first) / step < 0)
        return refuse(
            error,
            "--vary %s: '%s' is not a range; write FIRST..LAST:STEP, such as 0..1:0.25, with a step "
            "that leads to LAST",
            axis->path, item);
    for (uint32_t i = 0; i <= (last - first) / step + slack; i++) {
        const double value = first + i * step;
        char text[NUMBER_TEXT_SIZE];
        snprintf(text, sizeof text, "%.12g", fabs(value) < slack * fabs(step) ? 0 : value);
        TRY(add_value(axis, text, error));
    }
    return THRONG_OK;
}

/* Ends the item that `list` begins with, and returns what follows its comma, or NULL. */
static char *cut_item(char *list)
{
    char *end = closing_quote(list);
    if (!end)
        end = list;
    for (int depth = 0; *end && (*end != ',' || depth > 0); end++)
        depth += (*end == '[') - (*end == ']');
    char *rest = *end ? end + 1 : NULL;
    while (end > list && end[-1] == ' ')
        end--;
    *end = '\0';
    return rest;
}

static throng_status read_axis(sweep_axis *axis, const char *text, throng_error *error)
{
    axis->path = strdup(text);
    axis->assignments = calloc(MOST_VALUES, sizeof *axis->assignments);
    if (!axis->path || !axis->assignments)
        return fail_no_memory(error);
    char *list = strchr(axis->path, '=');
    if (!list || strpbrk(text, "\r\n"))
        return refuse(error,
                      "--vary takes PATH=VALUES on one line, such as speed.max=5,10 or 5..20:2.5, not '%s'",
                      text);
    *list++ = '\0';
    if (strcmp(axis->path, "seed") == 0 || strcmp(axis->path, "world.seed") == 0)
        return refuse(error, "--vary %s: use --seeds N, which counts up from --seed", axis->path);
    if (strcmp(axis->path, "run.steps") == 0)
        return refuse(error, "--vary run.steps: all runs take --steps N; --every N measures them on the way");
    while (list) {
        char *item = list + strspn(list, " ");
        list = cut_item(item);
        if (!*item)
            return refuse(error, "--vary %s: a value is empty", axis->path);
        TRY(add_item(axis, item, error));
    }
    return THRONG_OK;
}

static char *value_of(const sweep_axis *axis, uint32_t index)
{
    return axis->assignments[index] + strlen(axis->path) + 1;
}

/* Applies the shared options, and then one value from each of `count` axes. */
static throng_status choose(sweep_plan *plan, const sweep_axis *axes, const uint32_t *indices, uint32_t count,
                            uint32_t seed, scene_setup *setup, throng_error *error)
{
    char seed_text[NUMBER_TEXT_SIZE];
    *put_whole(seed_text, seed) = '\0';
    scene_options options = *plan->shared;
    options.seed = seed_text;
    options.sets = plan->sets;
    size_t sets = count_texts(plan->shared->sets);
    for (uint32_t i = 0; i < count; i++) {
        if (varies_agents(&axes[i]))
            options.agents = value_of(&axes[i], indices[i]);
        else
            plan->sets[sets++] = axes[i].assignments[indices[i]];
    }
    plan->sets[sets] = NULL;
    return scene_setup_choose(setup, &options, error);
}

static throng_status add_axis(sweep_plan *plan, const char *text, scene_setup *setup, throng_error *error)
{
    if (plan->axis_count == MOST_AXES)
        return refuse(error, "--vary is given more than the limit of %d times", MOST_AXES);
    sweep_axis *axis = &plan->axes[plan->axis_count++];
    TRY(read_axis(axis, text, error));
    for (const sweep_axis *earlier = plan->axes; earlier < axis; earlier++)
        if (strcmp(earlier->path, axis->path) == 0)
            return refuse(error, "--vary %s is given twice; put all its values in one list", axis->path);
    if ((uint64_t)plan->runs * axis->count > MOST_RUNS)
        return refuse(error, "the sweep has more than the limit of %d runs", MOST_RUNS);
    plan->combinations *= axis->count;
    plan->runs *= axis->count;
    for (uint32_t i = 0; i < axis->count; i++) {
        const throng_status status = choose(plan, axis, &i, 1, plan->first_seed, setup, error);
        if (status != THRONG_OK)
            return fail(error, status, "--vary %s, as %s", axis->assignments[i], error->message);
    }
    return THRONG_OK;
}

throng_status sweep_plan_make(sweep_plan *plan, char *const *varied, uint32_t seeds,
                              const scene_options *shared, scene_setup *setup, throng_error *error)
{
    throng_knob_value seed;
    TRY(throng_scene_get(setup->scene, "world.seed", &seed, error));
    *plan = (sweep_plan){
        .shared = shared, .first_seed = (uint32_t)seed.numbers[0], .combinations = 1, .runs = seeds};
    if (seeds > MOST_RUNS || seeds - 1 > UINT32_MAX - plan->first_seed)
        return refuse(error, "--seeds: %u from %u on are over the limit of %d runs, or of seeds up to %u",
                      seeds, plan->first_seed, MOST_RUNS, UINT32_MAX);
    const size_t sets = count_texts(shared->sets);
    plan->sets = calloc(sets + MOST_AXES + 1, sizeof *plan->sets);
    if (!plan->sets)
        return fail_no_memory(error);
    for (size_t i = 0; i < sets; i++)
        plan->sets[i] = shared->sets[i];
    for (size_t i = 0; i < count_texts(varied); i++)
        TRY(add_axis(plan, varied[i], setup, error));
    return scene_setup_choose(setup, shared, error);
}

void sweep_plan_free(sweep_plan *plan)
{
    for (sweep_axis *axis = plan->axes; axis < plan->axes + plan->axis_count; axis++) {
        for (uint32_t i = 0; i < axis->count; i++)
            free(axis->assignments[i]);
        free(axis->assignments);
        free(axis->path);
    }
    free(plan->sets);
}

uint32_t sweep_plan_seed(const sweep_plan *plan, uint32_t run)
{
    return plan->first_seed + run / plan->combinations;
}

static uint32_t index_along(const sweep_plan *plan, uint32_t run, uint32_t axis)
{
    for (uint32_t later = axis + 1; later < plan->axis_count; later++)
        run /= plan->axes[later].count;
    return run % plan->axes[axis].count;
}

const char *sweep_plan_value(const sweep_plan *plan, uint32_t run, uint32_t axis)
{
    return value_of(&plan->axes[axis], index_along(plan, run, axis));
}

throng_status sweep_plan_choose(sweep_plan *plan, uint32_t run, scene_setup *setup, throng_error *error)
{
    uint32_t indices[MOST_AXES];
    for (uint32_t axis = 0; axis < plan->axis_count; axis++)
        indices[axis] = index_along(plan, run, axis);
    return choose(plan, plan->axes, indices, plan->axis_count, sweep_plan_seed(plan, run), setup, error);
}

void sweep_plan_describe(const sweep_plan *plan, FILE *stream)
{
    for (const sweep_axis *axis = plan->axes; axis < plan->axes + plan->axis_count; axis++) {
        fprintf(stream, "# vary %s", axis->path);
        for (uint32_t i = 0; i < axis->count; i++)
            fprintf(stream, "%c%s", i ? ',' : '=', value_of(axis, i));
        fputc('\n', stream);
    }
}

/* Colouring agents. The choices come from the world's column table, so a new column needs no code here. */
#include "colouring.h"

#include <math.h>
#include <string.h>

#include "session.h"

/* Columns that the picture shows already, or that tell nothing as a colour. */
static const char *const unlisted[] = {"x", "y", "z", "vx", "vy", "vz", "facing_x", "facing_z"};

static void add_choice(colouring *self, const char *name, uint32_t method)
{
    for (size_t i = 0; i < COUNT_OF(unlisted); i++)
        if (strcmp(name, unlisted[i]) == 0)
            return;
    /* A rule's own field called "speed" or "heading" wins over ours. */
    uint32_t place = 0;
    while (place < self->choice_count && strcmp(self->choices[place].name, name) != 0)
        place++;
    if (place == MOST_COLOURINGS)
        return;
    self->choice_count += place == self->choice_count;
    snprintf(self->choices[place].name, COLOURING_NAME_SIZE, "%s", name);
    self->choices[place].method = method;
}

static bool has_mixed_kinds(const throng_world *world)
{
    const uint32_t kinds = throng_scene_kind_count(throng_world_scene(world));
    double total = 0, most = 0;
    for (uint32_t kind = 0; kind < kinds; kind++) {
        const double count = world_knob(world, (int32_t)kind, "spawn.count").numbers[0];
        total += count;
        most = fmax(most, count);
    }
    return kinds > 1 && most <= 0.98 * total;
}

/* Kinds, unless nearly all are of one; else the last column with named values, as the later modules' say the
 * most; else headings, unless the agents start at rest. */
static const char *most_telling(const colouring *self, const throng_world *world)
{
    if (has_mixed_kinds(world))
        return "kind";
    for (uint32_t i = self->choice_count; i-- > 0;) {
        const colouring_choice *choice = &self->choices[i];
        if (choice->method == COLOUR_BY_CATEGORY && strcmp(choice->name, "kind") != 0 &&
            throng_column_label(world, choice->name, 1))
            return choice->name;
    }
    return world_knob(world, 0, "spawn.speed").numbers[0] > 0 ? "heading" : "neighbours";
}

void colouring_list(colouring *self, const throng_world *world)
{
    self->choice_count = 0;
    add_choice(self, "heading", COLOUR_BY_HEADING);
    add_choice(self, "speed", COLOUR_BY_SPEED);
    throng_column_info columns[MOST_COLOURINGS];
    const uint32_t count = throng_columns(world, columns, MOST_COLOURINGS);
    for (uint32_t i = 0; i < count && i < MOST_COLOURINGS; i++)
        if (columns[i].type != THRONG_U64)
            add_choice(self, columns[i].name,
                       columns[i].category && columns[i].type == THRONG_U32 ? COLOUR_BY_CATEGORY
                                                                            : COLOUR_BY_MEASURE);
    throng_error unused;
    if (colouring_choose(self, self->chosen.name, &unused) != THRONG_OK)
        colouring_choose(self, most_telling(self, world), &unused);
}

static float step_middle(uint32_t step)
{
    return ((float)step + 0.5F) * 2 / HEADING_STEPS - 1;
}

static void take_choice(colouring *self, const colouring_choice *choice)
{
    if (strcmp(choice->name, self->chosen.name) == 0 && choice->method == self->chosen.method)
        return;
    self->chosen = *choice;
    self->low = self->high = 0;
    if (choice->method == COLOUR_BY_HEADING) {
        for (uint32_t i = 0; i < COUNT_OF(self->shades); i++)
            self->shades[i] = heading_colour(step_middle(i % HEADING_STEPS), step_middle(i / HEADING_STEPS));
    } else if (choice->method != COLOUR_BY_CATEGORY) {
        for (uint32_t i = 0; i < SHADES; i++)
            self->shades[i] = ramp_colour((float)i / (SHADES - 1));
    }
}

throng_status colouring_choose(colouring *self, const char *name, throng_error *error)
{
    const char *names[MOST_COLOURINGS];
    for (uint32_t i = 0; i < self->choice_count; i++) {
        names[i] = self->choices[i].name;
        if (strcmp(name, names[i]) == 0) {
            take_choice(self, &self->choices[i]);
            return THRONG_OK;
        }
    }
    failure_write(error, "this scene has no '%s' to colour by", name);
    failure_hint(error, name, names, self->choice_count, sizeof *names);
    return THRONG_BAD_INPUT;
}

void colouring_choose_next(colouring *self)
{
    uint32_t next = 0;
    for (uint32_t i = 0; i + 1 < self->choice_count; i++)
        if (strcmp(self->choices[i].name, self->chosen.name) == 0)
            next = i + 1;
    take_choice(self, &self->choices[next]);
}

void colouring_shade_categories(colouring *self, const throng_world *world)
{
    if (self->chosen.method != COLOUR_BY_CATEGORY)
        return;
    for (uint32_t value = 0; value < COUNTED_CATEGORIES; value++) {
        const char *label = throng_column_label(world, self->chosen.name, value);
        if (!label || !named_colour(label, &self->shades[value]))
            self->shades[value] = category_colour(value);
    }
    self->shades[CATEGORY_NONE] = (colour){150, 156, 168, 255};
}

const char *colouring_column(const colouring *self)
{
    const uint32_t method = self->chosen.method;
    return method == COLOUR_BY_MEASURE || method == COLOUR_BY_CATEGORY ? self->chosen.name : NULL;
}

static inline float speed_of(const swarm *agents, size_t row)
{
    const float x = agents->velocity[0][row], y = agents->velocity[1][row], z = agents->velocity[2][row];
    return sqrtf(x * x + y * y + z * z);
}

static void read_measures(const colouring *self, const swarm *agents, size_t first, size_t count,
                          float *values)
{
    if (self->chosen.method == COLOUR_BY_SPEED) {
        for (size_t i = 0; i < count; i++)
            values[i] = speed_of(agents, first + i);
    } else if (agents->extra.type == THRONG_F32) {
        memcpy(values, (const float *)agents->extra.data + first, count * sizeof *values);
    } else {
        for (size_t i = 0; i < count; i++)
            values[i] = (float)((const uint32_t *)agents->extra.data)[first + i];
    }
}

/* The ends are round numbers, and move only when the agents outgrow them or use little of them. Else colours
 * would flicker with the sample. */
static void fit_ramp(colouring *self, const swarm *agents)
{
    double values[SAMPLE_SIZE];
    uint32_t count = 0;
    for (uint32_t i = 0; i < swarm_sample_size(agents); i++) {
        float value = 0;
        read_measures(self, agents, swarm_sample_row(agents, i), 1, &value);
        if (isfinite(value))
            values[count++] = value;
    }
    double low = 0, high = 0;
    trimmed_range(values, count, 0.01, &low, &high);
    if (high - low <= 1e-3 * fabs(high)) {
        low = fmin(low, 0);
        high = fmax(high, low + 1);
    }
    if (low >= self->low && high <= self->high && high - low > 0.4 * (self->high - self->low))
        return;
    const double unit = pow(10, floor(log10((high - low) / 3)));
    self->low = floor(low / unit) * unit;
    self->high = ceil(high / unit) * unit;
}

void colouring_begin_frame(colouring *self, const swarm *agents)
{
    memset(self->counts, 0, sizeof self->counts);
    if (self->chosen.method == COLOUR_BY_SPEED || self->chosen.method == COLOUR_BY_MEASURE)
        fit_ramp(self, agents);
}

/* NaN gives 0. */
static inline int32_t step_within(float value, int32_t steps)
{
    value = value > 0 ? value : 0;
    return (int32_t)(value < (float)(steps - 1) ? value : (float)(steps - 1));
}

static void shade_by_heading(const swarm *agents, size_t first, size_t count, int32_t *restrict shades)
{
    const float middle = HEADING_STEPS / 2.0F;
    for (size_t i = 0; i < count; i++) {
        const float scale = middle / (speed_of(agents, first + i) + 1e-20F);
        shades[i] =
            step_within(middle + agents->velocity[0][first + i] * scale, HEADING_STEPS) +
            step_within(middle + agents->velocity[2][first + i] * scale, HEADING_STEPS) * HEADING_STEPS;
    }
}

static void shade_by_ramp(const colouring *self, const swarm *agents, size_t first, size_t count,
                          int32_t *restrict shades)
{
    float values[PAINTED_AT_ONCE];
    read_measures(self, agents, first, count, values);
    const float low = (float)self->low, scale = (float)(SHADES / (self->high - self->low));
    for (size_t i = 0; i < count; i++)
        shades[i] = step_within((values[i] - low) * scale, SHADES);
}

static void shade_by_category(colouring *self, const uint32_t *values, size_t count, int32_t *restrict shades)
{
    for (size_t i = 0; i < count; i++) {
        const bool is_none = values[i] >= UINT32_MAX - 1;
        shades[i] = is_none ? CATEGORY_NONE : (int32_t)(values[i] % COUNTED_CATEGORIES);
        self->counts[is_none || values[i] < COUNTED_CATEGORIES ? shades[i] : CATEGORY_OTHERS]++;
    }
}

void colouring_paint(colouring *self, const swarm *agents, uint32_t first, uint32_t count, colour *colours)
{
    int32_t shades[PAINTED_AT_ONCE];
    if (self->chosen.method == COLOUR_BY_HEADING)
        shade_by_heading(agents, first, count, shades);
    else if (self->chosen.method == COLOUR_BY_CATEGORY)
        shade_by_category(self, (const uint32_t *)agents->extra.data + first, count, shades);
    else
        shade_by_ramp(self, agents, first, count, shades);
    for (uint32_t i = 0; i < count; i++)
        colours[i] = self->shades[shades[i]];
}

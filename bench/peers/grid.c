/* The grid peers' sort, search and timed steps. */
#include "grid.h"

#include <assert.h>
#include <float.h>
#include <math.h>
#include <omp.h>
#include <string.h>

#include "cli/measure.h"
#include "program.h"

/* The rules are tried in turn for at least this long, which also warms up the threads and the caches. */
static const double trial_ms = 50;

static grid receive_agents(uint32_t agents, uint32_t column_count, float reach)
{
    assert(column_count >= 3 && column_count <= GRID_MOST_COLUMNS);
    grid space = {.agents = agents, .column_count = column_count, .reach = reach};
    for (uint32_t column = 0; column < column_count; column++) {
        space.state[column] = allocate(agents, sizeof(float));
        space.sorted[column] = allocate(agents, sizeof(float));
        receive(space.state[column], agents * sizeof(float));
    }
    space.ids = allocate(agents, sizeof(uint32_t));
    space.spare_ids = allocate(agents, sizeof(uint32_t));
    for (uint32_t i = 0; i < agents; i++)
        space.ids[i] = i;
    space.cell_capacity = (uint32_t)fmin(8.0 * agents + 4096, 1 << 28);
    space.cells = allocate(agents, sizeof(uint32_t));
    space.starts = allocate(space.cell_capacity + 1, sizeof(uint32_t));
    space.counts = allocate((size_t)omp_get_max_threads() * space.cell_capacity, sizeof(uint32_t));
    return space;
}

static void reply_agents(const grid *space)
{
    float *in_order = space->sorted[0];
    for (uint32_t column = 0; column < space->column_count; column++) {
        for (uint32_t i = 0; i < space->agents; i++)
            in_order[space->ids[i]] = space->state[column][i];
        reply(in_order, space->agents * sizeof(float));
    }
}

/* Cells are as wide as the reach, or wider where there would be too many. Returns their number. */
static uint32_t fit_cells(grid *space)
{
    const float *x = space->state[0], *y = space->state[1], *z = space->state[2];
    float low_x = FLT_MAX, low_y = FLT_MAX, low_z = FLT_MAX;
    float high_x = -FLT_MAX, high_y = -FLT_MAX, high_z = -FLT_MAX;
#pragma omp parallel for simd reduction(min : low_x, low_y, low_z) reduction(max : high_x, high_y, high_z)
    for (size_t i = 0; i < space->agents; i++) {
        low_x = fminf(low_x, x[i]);
        low_y = fminf(low_y, y[i]);
        low_z = fminf(low_z, z[i]);
        high_x = fmaxf(high_x, x[i]);
        high_y = fmaxf(high_y, y[i]);
        high_z = fmaxf(high_z, z[i]);
    }
    memcpy(space->low, (float[]){low_x, low_y, low_z}, sizeof space->low);
    const float extent[] = {high_x - low_x, high_y - low_y, high_z - low_z};
    space->cells_a_metre = 1 / space->reach;
    for (;;) {
        double cell_count = 1;
        for (int axis = 0; axis < 3; axis++) {
            space->sides[axis] = (int32_t)(extent[axis] * space->cells_a_metre) + 1;
            cell_count *= space->sides[axis];
        }
        if (cell_count <= space->cell_capacity)
            return (uint32_t)cell_count;
        space->cells_a_metre *= 0.8F;
    }
}

static int32_t cell_along(const grid *space, int axis, float position)
{
    const int32_t cell = (int32_t)((position - space->low[axis]) * space->cells_a_metre);
    return cell < space->sides[axis] ? cell : space->sides[axis] - 1;
}

static uint32_t cell_at(const grid *space, int32_t x, int32_t y, int32_t z)
{
    return (uint32_t)((z * space->sides[1] + y) * space->sides[0] + x);
}

static void count_agents(const grid *shared, size_t first, size_t end, uint32_t *counts)
{
    const grid space = *shared; /* which the stores below then cannot alias */
#pragma omp simd
    for (size_t i = first; i < end; i++)
        space.cells[i] =
            cell_at(&space, cell_along(&space, 0, space.state[0][i]),
                    cell_along(&space, 1, space.state[1][i]), cell_along(&space, 2, space.state[2][i]));
    for (size_t i = first; i < end; i++)
        counts[space.cells[i]]++;
}

/* Turns each thread's counts into the places where its agents go. */
static void add_up_counts(const grid *space, size_t cell_count, size_t threads)
{
    uint32_t total = 0;
    for (size_t cell = 0; cell < cell_count; cell++) {
        space->starts[cell] = total;
        for (size_t thread = 0; thread < threads; thread++) {
            const uint32_t count = space->counts[thread * cell_count + cell];
            space->counts[thread * cell_count + cell] = total;
            total += count;
        }
    }
    space->starts[cell_count] = total;
}

static void sort(grid *space)
{
    const size_t cell_count = fit_cells(space);
#pragma omp parallel
    {
        const size_t thread = (size_t)omp_get_thread_num();
        const size_t threads = (size_t)omp_get_num_threads();
        const size_t first = space->agents * thread / threads;
        const size_t end = space->agents * (thread + 1) / threads;
        uint32_t *counts = memset(space->counts + thread * cell_count, 0, cell_count * sizeof *counts);
        count_agents(space, first, end, counts);
#pragma omp barrier
#pragma omp single
        add_up_counts(space, cell_count, threads);
        for (size_t i = first; i < end; i++) {
            const uint32_t place = counts[space->cells[i]]++;
            space->spare_ids[place] = space->ids[i];
            for (uint32_t column = 0; column < space->column_count; column++)
                space->sorted[column][place] = space->state[column][i];
        }
    }
    uint32_t *ids = space->spare_ids;
    space->spare_ids = space->ids;
    space->ids = ids;
}

/* Three cells that are adjacent in x are one range. Rows beyond the grid are empty. */
static void find_rows(const grid *space, int32_t x, int32_t y, int32_t z, grid_range *rows)
{
    const int32_t first_x = x > 0 ? x - 1 : 0;
    const int32_t end_x = x + 1 < space->sides[0] ? x + 2 : x + 1;
    for (int32_t row_z = z - 1; row_z <= z + 1; row_z++) {
        for (int32_t row_y = y - 1; row_y <= y + 1; row_y++) {
            const int inside = row_y >= 0 && row_y < space->sides[1] && row_z >= 0 && row_z < space->sides[2];
            *rows++ = inside ? (grid_range){space->starts[cell_at(space, first_x, row_y, row_z)],
                                            space->starts[cell_at(space, end_x, row_y, row_z)]}
                             : (grid_range){0, 0};
        }
    }
}

/* The agents of a cell share its ranges. */
static void apply_rule(const grid *space, const void *settings, const grid_rule *rule)
{
#pragma omp parallel for schedule(guided)
    for (int32_t row = 0; row < space->sides[1] * space->sides[2]; row++) {
        const int32_t y = row % space->sides[1];
        const int32_t z = row / space->sides[1];
        for (int32_t x = 0; x < space->sides[0]; x++) {
            const uint32_t *start = space->starts + cell_at(space, x, y, z);
            if (start[0] == start[1])
                continue;
            grid_range rows[GRID_ROWS + 1];
            find_rows(space, x, y, z, rows);
            rows[GRID_OWN_CELL] = (grid_range){start[0], start[1]};
            for (uint32_t index = start[0]; index < start[1]; index++)
                rule->apply(space, settings, index, rows);
        }
    }
}

/* Leaves the agents as they were, though sorted. */
static const grid_rule *find_fastest(grid *space, const void *settings, const grid_rule *rules,
                                     uint32_t rule_count)
{
    sort(space);
    const grid_rule *fastest = rules;
    double least_ms = DBL_MAX;
    const double end_ms = clock_ms() + trial_ms;
    for (uint32_t trial = 0; trial < 2 * rule_count || clock_ms() < end_ms; trial++) {
        const double start_ms = clock_ms();
        apply_rule(space, settings, &rules[trial % rule_count]);
        const double taken_ms = clock_ms() - start_ms;
        if (taken_ms < least_ms) {
            least_ms = taken_ms;
            fastest = &rules[trial % rule_count];
        }
    }
    for (uint32_t column = 0; column < space->column_count; column++)
        memcpy(space->state[column], space->sorted[column], space->agents * sizeof(float));
    return fastest;
}

void grid_run(const peer_task *task, uint32_t column_count, float reach, const void *settings,
              const grid_rule *rules, uint32_t rule_count)
{
    grid space = receive_agents(task->agents, column_count, reach);
    const grid_rule *rule = find_fastest(&space, settings, rules, rule_count);
    double *step_ms = allocate(task->steps, sizeof *step_ms);
    for (uint32_t done = 0; done < task->steps; done++) {
        const double start_ms = clock_ms();
        sort(&space);
        apply_rule(&space, settings, rule);
        step_ms[done] = clock_ms() - start_ms;
        if (done + 1 == task->checked_step)
            reply_agents(&space);
    }
    reply_times(step_ms, task->steps, (uint32_t)omp_get_max_threads(), rule->name);
}

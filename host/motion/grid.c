/* The launches of the sort. kernels/sort.h describes it. */
#include "motion/grid.h"

#include <limits.h>

/* Up to this many agents, one core sorts sooner than four launches do. */
enum { MOST_SORTED_ALONE = 16384, SORTED_PER_GROUP = 8192 };

static bool has_one_lane(const grid *self)
{
    return device_info(self->agents->device)->lanes == 1;
}

static throng_status find_kernels(grid *self, program *kernels, throng_error *error)
{
    TRY(program_kernel(kernels, "rows_wrap", &self->wrap, error));
    TRY(program_kernel(kernels, "sort_measure", &self->measure, error));
    TRY(program_kernel(kernels, "sort_settle", &self->settle, error));
    if (!has_one_lane(self)) {
        TRY(program_kernel(kernels, "sort_bin", &self->bin, error));
        TRY(program_kernel(kernels, "sort_fill", &self->fill, error));
        return program_kernel(kernels, "sort_alone", &self->alone, error);
    }
    TRY(program_kernel(kernels, "sort_count", &self->count, error));
    TRY(program_kernel(kernels, "sort_sum", &self->sum, error));
    TRY(program_kernel(kernels, "sort_scan", &self->scan, error));
    TRY(program_kernel(kernels, "sort_census", &self->census, error));
    return program_kernel(kernels, "sort_place", &self->place, error);
}

throng_status grid_create(grid *self, store *agents, program *kernels, uint32_t max_bins, throng_error *error)
{
    self->agents = agents;
    self->max_bins = max_bins;
    TRY(find_kernels(self, kernels, error));
    TRY(buffer_create(agents->device, sizeof(Tally), &self->tally, error));
    TRY(staging_create(agents->device, sizeof(Tally), &self->tally_copy, error));
    self->last = (Tally){.extent_low = {INT_MAX, INT_MAX, INT_MAX},
                         .extent_high = {INT_MIN, INT_MIN, INT_MIN},
                         .outcome = {0, NO_SLOT}};
    device_upload(agents->device, &self->tally, 0, &self->last, sizeof self->last);
    return device_wait(agents->device, error);
}

void grid_destroy(grid *self)
{
    if (!self->agents)
        return;
    buffer_destroy(self->agents->device, &self->tally);
    staging_destroy(self->agents->device, &self->tally_copy);
}

void grid_wrap(grid *self, const Space *space)
{
    store *agents = self->agents;
    const Rows rows = {.count = agents->ids.living, .stride = agents->memory.stride};
    if (agents->displaced && space->bounds == BOUNDS_WRAP)
        LAUNCH(agents->device, self->wrap, "sort", kernel_groups(self->wrap, rows.count, SORTED_PER_GROUP),
               VALUE_ARGUMENT(rows), BUFFER_ARGUMENT(agents->memory.state), VALUE_ARGUMENT(*space));
    agents->displaced = false;
}

static uint32_t lesser(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

/* The margin covers the rounding of a distance. */
float grid_cells_per_metre(double range)
{
    return (float)(1 / (range * (1 + 0x1p-16)));
}

static Grid lay_out(const grid *self, const Space *space, const search *wanted)
{
    const store *agents = self->agents;
    const uint32_t seen = lesser(
        agents->ids.living, wanted->moves ? UINT32_MAX : ids_population(&agents->ids, wanted->seen_kinds));
    bool narrow = false;
    for (uint32_t axis = 0; axis < 3; axis += space->planar ? 2 : 1)
        narrow |= space->high[axis] - space->low[axis] < 2.5 * wanted->range;
    return (Grid){
        .space = *space,
        .agents = agents->ids.living,
        .stride = agents->memory.stride,
        .columns = wanted->moves ? agents->columns.count : columns_kept(&agents->columns),
        .kept = columns_kept(&agents->columns),
        .range = (float)wanted->range,
        .cells_per_metre = grid_cells_per_metre(wanted->range),
        .narrow = narrow && space->bounds == BOUNDS_WRAP,
        .seen_kinds = wanted->seen_kinds,
        .bin_limit = lesser(store_bin_limit(seen), self->max_bins),
        .crowding_limit = wanted->crowding_limit,
        .moves = wanted->moves,
    };
}

static void run(grid *self, kernel *stage, const Grid *layout, uint32_t groups)
{
    LAUNCH(self->agents->device, stage, "sort", groups, GRID_ARGUMENTS(self, *layout));
}

static void run_over_agents(grid *self, kernel *stage, const Grid *layout, uint32_t most_groups)
{
    run(self, stage, layout, lesser(kernel_groups(stage, layout->agents, SORTED_PER_GROUP), most_groups));
}

static void sort_in_packets(grid *self, const Grid *layout)
{
    const uint32_t cores = device_info(self->agents->device)->compute_units;
    if (layout->agents <= MOST_SORTED_ALONE) {
        run(self, self->alone, layout, 1);
        return;
    }
    run_over_agents(self, self->measure, layout, cores);
    run_over_agents(self, self->bin, layout, cores);
    run_over_agents(self, self->fill, layout, cores);
    run_over_agents(self, self->settle, layout, UINT32_MAX);
}

static void sort_singly(grid *self, const Grid *layout)
{
    /* Stages that end in an atomic for each group, or that seldom have work, take only enough groups to
     * fill the device. */
    const uint32_t filling = 8 * device_info(self->agents->device)->compute_units;
    const uint32_t scanning = lesser(kernel_groups(self->scan, layout->bin_limit / 4, 1), SCAN_GROUPS);
    run_over_agents(self, self->measure, layout, filling);
    run_over_agents(self, self->count, layout, UINT32_MAX);
    run(self, self->sum, layout, scanning);
    run(self, self->scan, layout, scanning);
    run_over_agents(self, self->census, layout, filling);
    run_over_agents(self, self->place, layout, UINT32_MAX);
    run_over_agents(self, self->settle, layout, UINT32_MAX);
}

Grid grid_sort(grid *self, const Space *space, const search *wanted)
{
    const Grid layout = lay_out(self, space, wanted);
    if (has_one_lane(self))
        sort_singly(self, &layout);
    else
        sort_in_packets(self, &layout);
    self->agents->located = false;
    return layout;
}

void grid_request_tally(grid *self)
{
    device_download(self->agents->device, self->tally_copy.data, &self->tally, 0, sizeof(Tally));
}

static uint64_t pair_tests(const Tally *tally)
{
    return (uint64_t)tally->pair_tests[1] << 32 | tally->pair_tests[0];
}

void grid_take_tally(grid *self, throng_counters *counters)
{
    const Tally *now = self->tally_copy.data;
    counters->pair_tests = pair_tests(now) - pair_tests(&self->last);
    counters->sampled_agents = now->sampled_agents - self->last.sampled_agents;
    counters->grid_bins = now->table.bins;
    self->last = *now;
}

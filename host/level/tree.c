/* The tree's builder. It sorts items into bins along each axis, and cuts where the areas cost least. */
#include "level/tree.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"

/* The fourth key is an item's size, which parts a vast floor from the small things that stand on it. */
enum { KEYS = 4, MOST_BINS = 16, MOST_TASKS = 256, LEAST_TASK = 256, LEAST_SHARED = 4096 };

/* A node as it is planned. The root is the first, and the rest come in any order. */
typedef struct tree_fork {
    uint32_t children[MOST_BRANCHES]; /* twice a fork's place, or twice an item's plus 1 */
    uint8_t count;
    uint8_t axis;
} tree_fork;

typedef struct range {
    box bounds;
    uint32_t first;
    uint32_t count;
} range;

typedef struct task {
    range items;
    uint32_t levels;
    tree_fork *fork;
} task;

typedef struct division {
    tree_plan *plan;
    atomic_uint *fork_count;
    uint32_t task_size; /* ranges up to this are put off; 0 for none */
    uint32_t task_count;
    task *tasks;
} division;

typedef struct binning {
    float low[KEYS];
    float scale[KEYS];
    uint32_t bins;
    uint32_t width; /* of a node; a power of two */
} binning;

typedef struct cut {
    float cost;
    uint32_t key;
    uint32_t bin; /* the first of the far side */
    box sides[2];
} cut;

throng_status tree_reserve(tree_plan *self, uint32_t items, throng_error *error)
{
    if (items <= self->capacity)
        return THRONG_OK;
    TRY(RESIZE_ARRAY(self->items, items, error));
    TRY(RESIZE_ARRAY(self->forks, items, error));
    self->capacity = items;
    return THRONG_OK;
}

void tree_destroy(tree_plan *self)
{
    free(self->items);
    free(self->forks);
    *self = (tree_plan){0};
}

static inline float key_of(const box *bounds, uint32_t key)
{
    if (key < 3)
        return bounds->low[key] + bounds->high[key];
    return bounds->high[0] - bounds->low[0] + bounds->high[1] - bounds->low[1] + bounds->high[2] -
           bounds->low[2];
}

static inline uint32_t bin_of(const binning *how, const box *bounds, uint32_t key)
{
    return (uint32_t)(int32_t)((key_of(bounds, key) - how->low[key]) * how->scale[key]);
}

static binning plan_bins(const tree_item *items, uint32_t count, uint32_t node_width)
{
    box keys = EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        box point;
        for (uint32_t key = 0; key < KEYS; key++)
            point.low[key] = point.high[key] = key_of(&items[i].bounds, key);
        box_add(&keys, &point);
    }
    binning how = {.bins = count < 2 * MOST_BINS ? 4 + count / 3 : MOST_BINS, .width = node_width};
    for (uint32_t key = 0; key < KEYS; key++) {
        const float width = keys.high[key] - keys.low[key];
        how.low[key] = keys.low[key];
        how.scale[key] = width > 1e-30F ? ((float)how.bins - 0.01F) / width : 0;
    }
    return how;
}

/* A node takes as long to open with one branch as with all, so items count by the nodeful. */
static inline float cost_of(const binning *how, const box *bounds, uint32_t items)
{
    return box_area(bounds) * (float)((items + how->width - 1) & ~(how->width - 1));
}

static void improve_cut(const box *bounds, const uint32_t *counts, const binning *how, uint32_t total,
                        uint32_t key, cut *best)
{
    box beyond[MOST_BINS];
    box sum = EMPTY_BOX;
    for (uint32_t bin = how->bins - 1; bin > 0; bin--) {
        box_add(&sum, &bounds[bin]);
        beyond[bin] = sum;
    }
    sum = EMPTY_BOX;
    uint32_t before = 0;
    for (uint32_t bin = 1; bin < how->bins && before + counts[bin - 1] < total; bin++) {
        box_add(&sum, &bounds[bin - 1]);
        before += counts[bin - 1];
        const float cost = cost_of(how, &sum, before) + cost_of(how, &beyond[bin], total - before);
        if (cost < best->cost)
            *best = (cut){cost, key, bin, {sum, beyond[bin]}};
    }
}

/* Its cost is infinite if the items are all alike. */
static cut find_cut(const tree_item *items, uint32_t count, const binning *how)
{
    box bounds[KEYS][MOST_BINS];
    uint32_t counts[KEYS][MOST_BINS] = {{0}};
    for (uint32_t key = 0; key < KEYS; key++)
        for (uint32_t bin = 0; bin < how->bins; bin++)
            bounds[key][bin] = EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t key = 0; key < KEYS; key++) {
            const uint32_t bin = bin_of(how, &items[i].bounds, key);
            box_add(&bounds[key][bin], &items[i].bounds);
            counts[key][bin]++;
        }
    cut best = {.cost = INFINITY};
    for (uint32_t key = 0; key < KEYS; key++)
        improve_cut(bounds[key], counts[key], how, count, key, &best);
    return best;
}

static range range_of(const tree_plan *plan, uint32_t first, uint32_t count)
{
    range made = {EMPTY_BOX, first, count};
    for (uint32_t i = 0; i < count; i++)
        box_add(&made.bounds, &plan->items[first + i].bounds);
    return made;
}

/* Leaves the near side in `whole`, and returns the far side. */
static range split(tree_plan *plan, range *whole, bool evenly)
{
    tree_item *items = plan->items + whole->first;
    const uint32_t count = whole->count;
    binning how = {0};
    cut best = {.cost = INFINITY};
    if (!evenly) {
        how = plan_bins(items, count, plan->width);
        best = find_cut(items, count, &how);
    }
    if (isinf(best.cost)) {
        *whole = range_of(plan, whole->first, count / 2);
        return range_of(plan, whole->first + count / 2, count - count / 2);
    }
    /* Every item is swapped, which is quicker than a jump that cannot be predicted. */
    uint32_t before = 0;
    for (uint32_t i = 0; i < count; i++) {
        const tree_item item = items[i];
        items[i] = items[before];
        items[before] = item;
        before += bin_of(&how, &item.bounds, best.key) < best.bin;
    }
    *whole = (range){best.sides[0], whole->first, before};
    return (range){best.sides[1], whole->first + before, count - before};
}

/* Of the ranges with `least` to `most` items, the one that gains most by a closer look, or else NULL. */
static range *most_worth_opening(range *ranges, uint32_t count, uint32_t least, uint32_t most, bool evenly)
{
    range *chosen = NULL;
    float greatest = -1;
    for (range *next = ranges; next < ranges + count; next++) {
        const float worth = evenly ? (float)next->count : box_area(&next->bounds);
        if (next->count >= least && next->count <= most && worth > greatest) {
            greatest = worth;
            chosen = next;
        }
    }
    return chosen;
}

/* Parts the first range into a node's branches, and returns how many. A range that fits one node is never
 * cut, which would leave two that are half empty, but its items may move up into spare branches. */
static uint32_t branch_out(tree_plan *plan, range *ranges, bool evenly)
{
    const uint32_t width = plan->width;
    uint32_t count = 1;
    range *next = NULL;
    while (count < width && (next = most_worth_opening(ranges, count, width + 1, UINT32_MAX, evenly)))
        ranges[count++] = split(plan, next, evenly);
    while ((next = most_worth_opening(ranges, count, 2, width - count + 1, false))) {
        for (uint32_t i = 1; i < next->count; i++)
            ranges[count++] = range_of(plan, next->first + i, 1);
        *next = range_of(plan, next->first, 1);
    }
    return count;
}

/* Orders the ranges along the axis on which they are most spread out, and returns it. */
static uint32_t order_ranges(range *ranges, uint32_t count)
{
    box keys = EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        const box *bounds = &ranges[i].bounds;
        box_add_point(&keys, (const float[]){key_of(bounds, 0), key_of(bounds, 1), key_of(bounds, 2)});
    }
    uint32_t axis = 0;
    for (uint32_t other = 1; other < 3; other++)
        if (keys.high[other] - keys.low[other] > keys.high[axis] - keys.low[axis])
            axis = other;
    for (uint32_t i = 1; i < count; i++)
        for (uint32_t j = i; j > 0 && key_of(&ranges[j].bounds, axis) < key_of(&ranges[j - 1].bounds, axis);
             j--) {
            const range moved = ranges[j];
            ranges[j] = ranges[j - 1];
            ranges[j - 1] = moved;
        }
    return axis;
}

/* Plans a node over the range, and those below it. */
static void divide(division *job, const range *whole, uint32_t levels, tree_fork *fork)
{
    range ranges[MOST_BRANCHES] = {*whole};
    /* A range that could run out of levels is halved, whatever that costs. */
    const uint32_t count = branch_out(job->plan, ranges, whole->count > (uint64_t)1 << 2 * (levels - 1));
    fork->count = (uint8_t)count;
    fork->axis = (uint8_t)order_ranges(ranges, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t size = ranges[i].count;
        if (size == 1) {
            fork->children[i] = 2 * ranges[i].first + 1;
            continue;
        }
        const uint32_t place = atomic_fetch_add(job->fork_count, 1);
        fork->children[i] = 2 * place;
        if (size <= job->task_size && size >= LEAST_TASK && job->task_count < MOST_TASKS)
            job->tasks[job->task_count++] = (task){ranges[i], levels - 1, &job->plan->forks[place]};
        else
            divide(job, &ranges[i], levels - 1, &job->plan->forks[place]);
    }
}

static void run_tasks(void *context, uint32_t first, uint32_t end)
{
    const division *whole = context;
    division job = {.plan = whole->plan, .fork_count = whole->fork_count};
    for (const task *next = whole->tasks + first; next < whole->tasks + end; next++)
        divide(&job, &next->items, next->levels, next->fork);
}

uint32_t tree_divide(tree_plan *self, uint32_t levels, const job_system *jobs)
{
    task tasks[MOST_TASKS];
    atomic_uint fork_count = 1;
    division job = {self, &fork_count, self->count > LEAST_SHARED ? self->count / 8 : 0, 0, tasks};
    const range whole = range_of(self, 0, self->count);
    divide(&job, &whole, levels, self->forks);
    if (job.task_count > 0)
        jobs_run(jobs, run_tasks, &job, job.task_count);
    return atomic_load(&fork_count);
}

/* Writes a node at word `*end` and those below it after that, and moves `*end` past them. */
static box write_node(const tree_plan *plan, const tree_fork *fork, uint32_t *words, uint32_t *end)
{
    const uint32_t place = *end;
    const tree_node written = {words + place, plan->width};
    *end += node_words(plan->width);
    node_clear(written, fork->axis);
    box sum = EMPTY_BOX;
    for (uint32_t i = 0; i < fork->count; i++) {
        const uint32_t child = fork->children[i] / 2;
        const bool is_item = fork->children[i] % 2;
        const uint32_t link = is_item ? plan->items[child].link : *end;
        const box bounds =
            is_item ? plan->items[child].bounds : write_node(plan, &plan->forks[child], words, end);
        node_set_branch(written, i, link - place, &bounds);
        box_add(&sum, &bounds);
    }
    return sum;
}

box tree_write(const tree_plan *self, uint32_t *words)
{
    uint32_t end = 0;
    return write_node(self, self->forks, words, &end);
}

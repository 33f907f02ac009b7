/* The tree's builder. It sorts items into bins along each axis, and cuts where the areas cost least. */
#include "level/tree.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

/* The fourth key is an item's size, which parts a vast floor from the small things that stand on it. */
enum { KEYS = 4, MOST_BINS = 16, MOST_TASKS = 256, LEAST_TASK = 2048 };

/* A node as it is planned. It is stored at the place of its first cut, which no other node shares, so
 * tasks need no lock. */
typedef struct tree_fork {
    uint32_t children[BRANCHES]; /* twice a fork's place, or twice an item's plus 1 */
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
    uint32_t *child; /* where its result belongs */
    uint32_t nodes;
} task;

typedef struct division {
    tree_plan *plan;
    uint32_t task_size; /* ranges up to this are put off; 0 for none */
    uint32_t task_count;
    task *tasks;
} division;

typedef struct binning {
    float low[KEYS];
    float scale[KEYS];
    uint32_t bins;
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

static binning plan_bins(const tree_item *items, uint32_t count)
{
    box keys = EMPTY_BOX;
    for (uint32_t i = 0; i < count; i++) {
        box point;
        for (uint32_t key = 0; key < KEYS; key++)
            point.low[key] = point.high[key] = key_of(&items[i].bounds, key);
        box_add(&keys, &point);
    }
    binning how = {.bins = count < 2 * MOST_BINS ? 4 + count / 3 : MOST_BINS};
    for (uint32_t key = 0; key < KEYS; key++) {
        const float width = keys.high[key] - keys.low[key];
        how.low[key] = keys.low[key];
        how.scale[key] = width > 1e-30F ? ((float)how.bins - 0.01F) / width : 0;
    }
    return how;
}

/* A node takes as long to open with one branch as with all, so items count by the nodeful. */
static inline float cost_of(const box *bounds, uint32_t items)
{
    const uint32_t nodes = (items + BRANCHES - 1) / BRANCHES;
    return box_area(bounds) * (float)nodes;
}

static void improve_cut(const box *bounds, const uint32_t *counts, uint32_t bins, uint32_t total,
                        uint32_t key, cut *best)
{
    box beyond[MOST_BINS];
    box sum = EMPTY_BOX;
    for (uint32_t bin = bins - 1; bin > 0; bin--) {
        box_add(&sum, &bounds[bin]);
        beyond[bin] = sum;
    }
    sum = EMPTY_BOX;
    uint32_t before = 0;
    for (uint32_t bin = 1; bin < bins && before + counts[bin - 1] < total; bin++) {
        box_add(&sum, &bounds[bin - 1]);
        before += counts[bin - 1];
        const float cost = cost_of(&sum, before) + cost_of(&beyond[bin], total - before);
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
        improve_cut(bounds[key], counts[key], how->bins, count, key, &best);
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
    if (!evenly && count > 2) {
        how = plan_bins(items, count);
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

/* The range to split next, or `count` if none can be. */
static uint32_t most_worth_splitting(const range *ranges, uint32_t count, bool evenly)
{
    uint32_t chosen = count;
    float most = -1;
    for (uint32_t i = 0; i < count; i++) {
        const float worth = evenly ? (float)ranges[i].count : box_area(&ranges[i].bounds);
        if (ranges[i].count > 1 && worth > most) {
            most = worth;
            chosen = i;
        }
    }
    return chosen;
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

/* Plans a node over the range and those below it, and returns how many they are. */
static uint32_t divide(division *job, const range *whole, uint32_t levels, uint32_t *child)
{
    /* A range that could run out of levels is halved, whatever that costs. */
    const bool evenly = whole->count <= BRANCHES || whole->count > (uint64_t)1 << 2 * (levels - 1);
    range ranges[BRANCHES] = {*whole};
    uint32_t count = 1;
    for (uint32_t next; count < BRANCHES && (next = most_worth_splitting(ranges, count, evenly)) < count;
         count++)
        ranges[count] = split(job->plan, &ranges[next], evenly);
    const uint32_t place = ranges[count > 1].first;
    tree_fork *fork = &job->plan->forks[place];
    *child = 2 * place;
    fork->count = (uint8_t)count;
    fork->axis = (uint8_t)order_ranges(ranges, count);
    uint32_t nodes = 1;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t size = ranges[i].count;
        if (size == 1)
            fork->children[i] = 2 * ranges[i].first + 1;
        else if (size <= job->task_size && size >= LEAST_TASK / BRANCHES && job->task_count < MOST_TASKS)
            job->tasks[job->task_count++] = (task){ranges[i], levels - 1, &fork->children[i], 0};
        else
            nodes += divide(job, &ranges[i], levels - 1, &fork->children[i]);
    }
    return nodes;
}

static void run_tasks(void *context, uint32_t first, uint32_t end)
{
    const division *whole = context;
    division job = {.plan = whole->plan};
    for (task *next = whole->tasks + first; next < whole->tasks + end; next++)
        next->nodes = divide(&job, &next->items, next->levels, next->child);
}

uint32_t tree_divide(tree_plan *self, uint32_t levels, const job_system *jobs)
{
    task tasks[MOST_TASKS];
    division job = {self, self->count > 4 * LEAST_TASK ? self->count / 16 + LEAST_TASK : 0, 0, tasks};
    const range whole = range_of(self, 0, self->count);
    uint32_t nodes = divide(&job, &whole, levels, &self->root);
    if (job.task_count > 0)
        jobs_run(jobs, run_tasks, &job, job.task_count);
    for (uint32_t i = 0; i < job.task_count; i++)
        nodes += tasks[i].nodes;
    return nodes;
}

void branch_set_bounds(Branch *self, const box *bounds)
{
    memcpy(self->low, bounds->low, sizeof self->low);
    memcpy(self->high, bounds->high, sizeof self->high);
    float longest = 0;
    for (uint32_t axis = 0; axis < 3 && !(self->link & LINKS_TO_LEAF); axis++)
        longest = fmaxf(longest, bounds->high[axis] - bounds->low[axis]);
    uint32_t bits = 0;
    memcpy(&bits, &longest, sizeof bits);
    self->shape = (bits & ~(uint32_t)SHAPE_AXIS) | (self->shape & SHAPE_AXIS);
}

box node_bounds(const Node *self)
{
    box sum = EMPTY_BOX;
    for (uint32_t i = 0; i < BRANCHES && self->branches[i].link; i++) {
        const box added = box_between(self->branches[i].low, self->branches[i].high);
        box_add(&sum, &added);
    }
    return sum;
}

/* Returns the place of the next node. */
static uint32_t write_node(const tree_plan *plan, const tree_fork *fork, Node *nodes, uint32_t place)
{
    uint32_t next = place + 1;
    for (uint32_t i = 0; i < BRANCHES; i++) {
        Branch *branch = &nodes[place].branches[i];
        *branch = (Branch){{NOWHERE, NOWHERE, NOWHERE}, 0, {NOWHERE, NOWHERE, NOWHERE}, fork->axis};
        if (i >= fork->count)
            continue;
        if (fork->children[i] % 2) {
            const tree_item *item = &plan->items[fork->children[i] / 2];
            branch->link = item->link - place * NODE_WORDS;
            branch_set_bounds(branch, &item->bounds);
            continue;
        }
        const uint32_t child = next;
        next = write_node(plan, &plan->forks[fork->children[i] / 2], nodes, child);
        branch->link = (child - place) * NODE_WORDS;
        const box bounds = node_bounds(&nodes[child]);
        branch_set_bounds(branch, &bounds);
    }
    return next;
}

void tree_write(const tree_plan *self, Node *nodes)
{
    write_node(self, &self->forks[self->root / 2], nodes, 0);
}

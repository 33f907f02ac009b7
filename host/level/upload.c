/* Keeps the device's copy of the level: room for it, the trees above the parts, and the clearance field. */
#include <inttypes.h>
#include <string.h>

#include "base/angles.h"
#include "base/memory.h"
#include "level/level.h"

#define GOLDEN_DEGREES 137.50776405003785

enum { LONGEST_ROW = 1024, CELLS_PER_LEAF = 32, LEAST_FIELD_CELLS = 4096, CELLS_PER_GROUP = 512 };

static throng_status make_spiral(level *self, throng_error *error)
{
    TRY(RESIZE_ARRAY(self->spiral, FIELD_START, error));
    for (uint32_t i = 0; i < MOST_DIRECTIONS; i++) {
        self->spiral[SPIRAL_COSINES + i] = (float)cosine_of_degrees(i * GOLDEN_DEGREES);
        self->spiral[SPIRAL_SINES + i] = (float)sine_of_degrees(i * GOLDEN_DEGREES);
    }
    return THRONG_OK;
}

static throng_status start_device(level *self, throng_error *error)
{
    if (self->kernels.look_ahead)
        return THRONG_OK;
    TRY(make_spiral(self, error));
    if (!self->program)
        TRY(program_build(self->device, "#include \"rays.cl\"\n", &self->program, error));
    TRY(program_kernel(self->program, "level_clearance", &self->kernels.clearance, error));
    TRY(program_kernel(self->program, "level_sight", &self->kernels.sight, error));
    TRY(program_kernel(self->program, "level_cast", &self->kernels.cast, error));
    TRY(program_kernel(self->program, "level_nearest", &self->kernels.nearest, error));
    return program_kernel(self->program, "level_look_ahead", &self->kernels.look_ahead, error);
}

static uint64_t words_of(const level_part *parts, uint32_t count)
{
    uint64_t words = 0;
    for (uint32_t i = 0; i < count; i++)
        words += part_words(&parts[i]);
    return words;
}

static void give_offsets(level *self, level_part *parts, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        parts[i].offset = self->words_used;
        parts[i].uploaded = false;
        self->words_used += part_words(&parts[i]);
    }
}

/* Moves to a new buffer, without the gaps that removed parts left, and with room to add more. */
static throng_status repack(level *self, uint32_t parts, uint64_t added_words, throng_error *error)
{
    const uint32_t top_room = 2 * parts + 64;
    const uint32_t top_words = TREES * top_room * node_words(self->top_plan.width);
    const uint32_t first_part = TREES_START + top_words;
    const uint64_t kept_words = words_of(self->parts, self->count);
    const uint64_t words =
        first_part + kept_words + kept_words / 2 + added_words + added_words / 8 + (1U << 16);
    if (words > UINT32_MAX)
        return fail(error, THRONG_NO_MEMORY, "the level needs %" PRIu64 " bytes, and the limit is 16 GiB",
                    4 * words);
    if (top_room > self->top_plan.capacity)
        TRY(RESIZE_ARRAY(self->top_nodes, top_words, error));
    TRY(tree_reserve(&self->top_plan, top_room, error));
    buffer larger;
    TRY(buffer_create(self->device, words * sizeof(uint32_t), &larger, error));
    buffer_destroy(self->device, &self->words);
    self->words = larger;
    self->top_room = top_room;
    self->words_used = first_part;
    give_offsets(self, self->parts, self->count);
    self->stale[TREE_OF_PARTS] = self->stale[TREE_OF_OBSTACLES] = self->spiral_is_stale = true;
    return THRONG_OK;
}

throng_status level_make_room(level *self, level_part *added, uint32_t count, throng_error *error)
{
    TRY(start_device(self, error));
    const uint64_t words = words_of(added, count);
    if (self->count + count > self->top_room ||
        (self->words_used + words) * sizeof(uint32_t) > self->words.bytes)
        TRY(repack(self, self->count + count, words, error));
    give_offsets(self, added, count);
    return THRONG_OK;
}

static void upload_words(level *self, uint32_t offset, const void *words, size_t count)
{
    device_upload(self->device, &self->words, offset * sizeof(uint32_t), words, count * sizeof(uint32_t));
}

/* Uploads the tree's parts that have changed, and a new top over all of them. Returns how many leaves they
 * have. */
static uint64_t upload_tree(level *self, uint32_t tree)
{
    tree_plan *plan = &self->top_plan;
    const uint32_t top = TREES_START + tree * self->top_room * node_words(plan->width);
    uint64_t leaves = 0;
    plan->count = 0;
    for (level_part *part = self->parts; part < self->parts + self->count; part++) {
        if (part->obstacle != (tree == TREE_OF_OBSTACLES))
            continue;
        if (!part->uploaded)
            upload_words(self, part->offset, part->words, part_words(part));
        part->uploaded = true;
        leaves += part->leaf_count;
        plan->items[plan->count++] = (tree_item){part->bounds, part->offset - top};
    }
    self->layout.roots[tree] = plan->count == 0 ? 0 : plan->count == 1 ? top + plan->items[0].link : top;
    if (plan->count > 1) {
        uint32_t *nodes = self->top_nodes + (top - TREES_START);
        const uint32_t node_count = tree_divide(plan, TOP_LEVELS, self->jobs);
        tree_write(plan, nodes);
        upload_words(self, top, nodes, (size_t)node_count * node_words(plan->width));
    }
    return leaves;
}

lattice lattice_over(const box *bounds, uint32_t most, uint32_t row_multiple)
{
    lattice tried = {.cell_size = fmaxf(box_longest_side(bounds), 1e-3F) / LONGEST_ROW};
    while (true) {
        for (uint32_t axis = 0; axis < 3; axis++)
            tried.cells[axis] =
                1 + (uint32_t)fmaxf(0, (bounds->high[axis] - bounds->low[axis]) / tried.cell_size);
        tried.cells[0] = (tried.cells[0] + row_multiple - 1) / row_multiple * row_multiple;
        if ((uint64_t)tried.cells[0] * tried.cells[1] * tried.cells[2] <= most)
            return tried;
        tried.cell_size *= 1.125F;
    }
}

/* The plan still holds the fixed parts. */
static void measure_clearance(level *self, uint64_t leaves)
{
    box bounds = leaves ? EMPTY_BOX : (box){{0}, {0}};
    for (uint32_t i = 0; i < self->top_plan.count; i++)
        box_add(&bounds, &self->top_plan.items[i].bounds);
    const uint64_t wanted = LEAST_FIELD_CELLS + CELLS_PER_LEAF * leaves;
    const lattice field =
        lattice_over(&bounds, wanted < MOST_FIELD_CELLS ? (uint32_t)wanted : MOST_FIELD_CELLS, MOST_BRANCHES);
    Level *layout = &self->layout;
    memcpy(layout->cells, field.cells, sizeof field.cells);
    layout->cell_size = field.cell_size;
    layout->cells_per_metre = 1 / field.cell_size;
    for (uint32_t axis = 0; axis < 3; axis++)
        layout->first_centre[axis] = bounds.low[axis] + field.cell_size / 2;
    const uint32_t cells = field.cells[0] * field.cells[1] * field.cells[2];
    LAUNCH(self->device, self->kernels.clearance, NULL,
           kernel_groups(self->kernels.clearance, cells, CELLS_PER_GROUP), LEVEL_ARGUMENTS(self, *layout));
}

Level level_for_kernels(level *self, const double origin[3])
{
    if (self->spiral_is_stale)
        upload_words(self, 0, self->spiral, FIELD_START);
    if (self->stale[TREE_OF_OBSTACLES])
        upload_tree(self, TREE_OF_OBSTACLES);
    if (self->stale[TREE_OF_PARTS])
        measure_clearance(self, upload_tree(self, TREE_OF_PARTS));
    self->stale[TREE_OF_PARTS] = self->stale[TREE_OF_OBSTACLES] = self->spiral_is_stale = false;
    Level layout = self->layout;
    for (uint32_t axis = 0; axis < 3; axis++)
        layout.shift[axis] = (float)(origin[axis] - self->origin[axis]);
    return layout;
}

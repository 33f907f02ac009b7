/* Sizes a tree over points, and queues its launches. */
#include "senses/point_tree.h"

enum {
    MOST_UNSORTED = MOST_ROOTS * LEAF_POINTS / 4,
    LEAVES_PER_GROUP = 512,
    KEYS_PER_GROUP = 8192,
    /* With the class's taken off, enough to part points a millimetre apart in a flat crowd 500 m wide. */
    KEY_BITS = 44,
    /* A GPU's thread takes few keys, so it can keep few counts. */
    THREAD_KEYS = 32,
    THREAD_DIGIT_BITS = 6,
    FEW_KEYS_DIGIT_BITS = 8,
    CORE_DIGIT_BITS = 11
};

throng_status point_kernels_build(point_kernels *self, device *owner, throng_error *error)
{
    if (self->probe_sweep)
        return THRONG_OK;
    if (!self->program) {
        const throng_status built =
            program_build(owner, "#include \"points.cl\"\n#include \"probes.cl\"\n", &self->program, error);
        TRY(built == THRONG_BAD_INPUT ? THRONG_DEVICE_FAILED : built);
    }
    TRY(program_kernel(self->program, "points_fill", &self->fill, error));
    TRY(program_kernel(self->program, "points_gather", &self->gather, error));
    TRY(program_kernel(self->program, "points_key", &self->key, error));
    TRY(program_kernel(self->program, "points_count", &self->count, error));
    TRY(program_kernel(self->program, "points_scan", &self->scan, error));
    TRY(program_kernel(self->program, "points_scatter", &self->scatter, error));
    TRY(program_kernel(self->program, "probe_tree", &self->probe_tree, error));
    return program_kernel(self->program, "probe_sweep", &self->probe_sweep, error);
}

void point_tree_destroy(point_tree *self, device *owner)
{
    buffer_destroy(owner, &self->words);
    buffer_destroy(owner, &self->keys[0]);
    buffer_destroy(owner, &self->keys[1]);
    buffer_destroy(owner, &self->digits);
    *self = (point_tree){.borrows_keys = self->borrows_keys};
}

static uint32_t parts_of(uint32_t count, uint32_t size)
{
    return count / size + (count % size != 0);
}

/* The stride is an odd number of cache lines, which keeps a point's columns in different sets. */
static PointTree lay_out(uint32_t count, uint32_t room)
{
    PointTree tree = {.count = count, .stride = (parts_of(room, LEAF_POINTS) | 1) * LEAF_POINTS};
    for (uint32_t boxes = parts_of(count, LEAF_POINTS);; boxes = parts_of(boxes, FAN)) {
        tree.starts[tree.levels + 1] = tree.starts[tree.levels] + boxes;
        tree.levels++;
        if (boxes <= MOST_ROOTS)
            return tree;
    }
}

static Sorting plan_sort(const device *owner, uint32_t count)
{
    const throng_device_info *info = device_info(owner);
    if (info->lanes == 1)
        return (Sorting){count, parts_of(count, THREAD_KEYS), THREAD_DIGIT_BITS, 0};
    const uint32_t chunks = parts_of(count, KEYS_PER_GROUP);
    return (Sorting){count, chunks < info->compute_units ? chunks : info->compute_units,
                     count < KEYS_PER_GROUP ? FEW_KEYS_DIGIT_BITS : CORE_DIGIT_BITS, 0};
}

throng_status point_tree_reserve(point_tree *self, device *owner, uint32_t count, throng_error *error)
{
    if (count <= self->room && self->room > 0)
        return THRONG_OK;
    point_tree_destroy(self, owner);
    const uint32_t room = count > 0 ? count : 1;
    const PointTree tree = lay_out(room, room);
    const Sorting pass = plan_sort(owner, room);
    TRY(buffer_create(owner,
                      (size_t)POINT_COLUMNS * tree.stride * sizeof(uint32_t) +
                          tree.starts[tree.levels] * sizeof(Bounds),
                      &self->words, error));
    for (size_t i = 0; i < COUNT_OF(self->keys) && !self->borrows_keys; i++)
        TRY(buffer_create(owner, tree.stride * sizeof(uint64_t), &self->keys[i], error));
    TRY(buffer_create(owner, (((size_t)pass.chunks + 1) << pass.digit_bits) * sizeof(uint32_t), &self->digits,
                      error));
    self->room = room;
    return THRONG_OK;
}

static void fill(point_tree *self, device *owner, const point_kernels *kernels, const point_source *source,
                 const Filling *filling, const buffer *keys)
{
    const uint32_t leaves = self->layout.starts[1];
    LAUNCH(owner, kernels->fill, source->stage, kernel_groups(kernels->fill, leaves, LEAVES_PER_GROUP),
           VALUE_ARGUMENT(self->layout), BUFFER_ARGUMENT(self->words), VALUE_ARGUMENT(*filling),
           BUFFER_ARGUMENT(*source->items), BUFFER_ARGUMENT(*source->records), BUFFER_ARGUMENT(*keys));
}

static void gather(point_tree *self, device *owner, const point_kernels *kernels, const char *stage)
{
    const PointTree *tree = &self->layout;
    for (uint32_t base = 0; base + 1 < tree->levels; base += LEVELS_AT_ONCE)
        LAUNCH(
            owner, kernels->gather, stage,
            kernel_groups(kernels->gather, tree->starts[base + 2] - tree->starts[base + 1], LEAVES_PER_GROUP),
            VALUE_ARGUMENT(*tree), BUFFER_ARGUMENT(self->words), VALUE_ARGUMENT(base));
}

/* Returns the sorted keys, and puts the mask of their items in `filling`. */
static const buffer *sort(point_tree *self, device *owner, const point_kernels *kernels, const char *stage,
                          const buffer keys[2], Filling *filling)
{
    Sorting pass = plan_sort(owner, self->layout.count);
    uint32_t item_bits = 1;
    while ((pass.count - 1) >> item_bits)
        item_bits++;
    const uint32_t wanted = KEY_BITS - KEY_BITS % pass.digit_bits;
    const uint32_t key_bits = wanted < 64 - item_bits ? wanted : 64 - item_bits;
    filling->item_mask = (1U << item_bits) - 1;
    LAUNCH(owner, kernels->key, stage, kernel_groups(kernels->key, pass.count, KEYS_PER_GROUP),
           VALUE_ARGUMENT(self->layout), BUFFER_ARGUMENT(self->words), BUFFER_ARGUMENT(keys[0]),
           VALUE_ARGUMENT(key_bits));
    const uint32_t scanning = device_info(owner)->lanes == 1 ? 1U << pass.digit_bits : 1;
    uint32_t from = 0;
    for (pass.shift = 64 - key_bits; pass.shift < 64; pass.shift += pass.digit_bits, from ^= 1) {
        LAUNCH(owner, kernels->count, stage, parts_of(pass.chunks, kernel_group_size(kernels->count)),
               VALUE_ARGUMENT(pass), BUFFER_ARGUMENT(keys[from]), BUFFER_ARGUMENT(self->digits));
        LAUNCH(owner, kernels->scan, stage, scanning, VALUE_ARGUMENT(pass), BUFFER_ARGUMENT(self->digits));
        LAUNCH(owner, kernels->scatter, stage, parts_of(pass.chunks, kernel_group_size(kernels->scatter)),
               VALUE_ARGUMENT(pass), BUFFER_ARGUMENT(keys[from]), BUFFER_ARGUMENT(self->digits),
               BUFFER_ARGUMENT(keys[from ^ 1]));
    }
    return &keys[from];
}

/* The sort takes its extent from the boxes of the old order, and finds its keys nearly sorted. */
void point_tree_build(point_tree *self, device *owner, const point_kernels *kernels,
                      const point_source *source)
{
    Filling filling = source->filling;
    filling.known = self->known <= source->count ? self->known : 0;
    self->layout = lay_out(source->count, self->room);
    self->known = source->count;
    if (source->count == 0)
        return;
    const buffer *keys = self->borrows_keys ? source->keys : self->keys;
    fill(self, owner, kernels, source, &filling, &keys[0]);
    if (source->sorts && source->count > MOST_UNSORTED) {
        gather(self, owner, kernels, source->stage);
        const buffer *sorted = sort(self, owner, kernels, source->stage, keys, &filling);
        fill(self, owner, kernels, source, &filling, sorted);
    }
    if (source->unboxed)
        self->layout = (PointTree){.count = source->count, .stride = self->layout.stride, .levels = 1};
    gather(self, owner, kernels, source->stage);
}

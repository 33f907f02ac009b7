/* Builds a tree over points, and sorts the points by class and then along a Z-shaped curve. */
#include "points.h"

#define EMPTY_BOUNDS ((Bounds){{FLT_MAX, FLT_MAX, FLT_MAX}, 0, {-FLT_MAX, -FLT_MAX, -FLT_MAX}, 0.0f, ABSENT})

INLINE void add_bounds(Bounds *sum, Bounds added)
{
#pragma unroll
    for (uint axis = 0; axis < 3; axis++) {
        sum->low[axis] = LESSER(sum->low[axis], added.low[axis]);
        sum->high[axis] = GREATER(sum->high[axis], added.high[axis]);
    }
    sum->kinds |= added.kinds;
    sum->strength = GREATER(sum->strength, added.strength);
    sum->least_item = LESSER(sum->least_item, added.least_item);
}

typedef struct Point {
    float x, y, z, strength;
    uint class_number;
} Point;

#define NO_POINT ((Point){0.0f, 0.0f, 0.0f, 0.0f, ABSENT})

INLINE Point read_point(const Filling *filling, global const uint *source, global const uint *records,
                        uint item)
{
    if (!filling->body_words) {
        global const Mark *mark = (global const Mark *)source + item;
        return (Point){mark->position[0], mark->position[1] + mark->lift, mark->position[2], mark->strength,
                       mark->class_number};
    }
    const uint record = records[item];
    if ((record & (RECORD_ALIVE | RECORD_CORPSE)) != RECORD_ALIVE)
        return NO_POINT;
    const uint kind = record & RECORD_KIND;
    global const float *at = (global const float *)source + (size_t)item * filling->body_words;
    return (Point){at[0], at[1] + filling->lift[kind], at[2], filling->strength[kind], kind};
}

enum { FETCHED_AHEAD = 32 };

INLINE uint item_at(const PointTree *tree, const Filling *filling, global const uint *items,
                    global const ulong *keys, uint place)
{
    if (filling->item_mask && place < tree->count)
        return (uint)keys[place] & filling->item_mask;
    return place < filling->known ? items[place] : place;
}

kernel void points_fill(PointTree tree, global uint *words, Filling filling, global const uint *source,
                        global const uint *records, global const ulong *keys)
{
    global uint *items = POINT_COLUMN(&tree, words, POINT_ITEM);
    const uint end = group_share(box_count(&tree, 0)).end * LEAF_POINTS;
    FOR_MY_AGENTS(leaf, box_count(&tree, 0)) {
        Bounds box = EMPTY_BOUNDS;
        for (uint place = leaf * LEAF_POINTS; place < (leaf + 1) * LEAF_POINTS; place++) {
            const uint item = item_at(&tree, &filling, items, keys, place);
            if (LANES > 1 && place + FETCHED_AHEAD < end) {
                const uint later = item_at(&tree, &filling, items, keys, place + FETCHED_AHEAD);
                fetch_ahead(source + (size_t)later * filling.body_words, 0);
                fetch_ahead(records, later);
            }
            const Point point = place < tree.count ? read_point(&filling, source, records, item) : NO_POINT;
            POINT_COLUMN(&tree, words, POINT_POSITION)[place] = as_uint(point.x);
            POINT_COLUMN(&tree, words, POINT_POSITION + 1)[place] = as_uint(point.y);
            POINT_COLUMN(&tree, words, POINT_POSITION + 2)[place] = as_uint(point.z);
            POINT_COLUMN(&tree, words, POINT_STRENGTH)[place] = as_uint(point.strength);
            POINT_COLUMN(&tree, words, POINT_CLASS)[place] = point.class_number;
            items[place] = item;
            const uint kinds = point.class_number < KIND_CLASSES ? 1u << point.class_number : ~0u;
            if (point.class_number != ABSENT)
                add_bounds(&box, (Bounds){{point.x, point.y, point.z},
                                          kinds,
                                          {point.x, point.y, point.z},
                                          point.strength,
                                          item});
        }
        BOXES(&tree, words, 0)[leaf] = box;
    }
}

/* Makes the next few levels above `base`, each straight from that one, so that no box waits for another. */
kernel void points_gather(PointTree tree, global uint *words, uint base)
{
    global const Bounds *below = BOXES(&tree, words, base);
    uint span = 1;
    for (uint level = base + 1; level <= base + LEVELS_AT_ONCE && level < tree.levels; level++) {
        span *= FAN;
        FOR_MY_AGENTS(number, box_count(&tree, level)) {
            Bounds box = EMPTY_BOUNDS;
            for (uint part = number * span; part < LESSER((number + 1) * span, box_count(&tree, base));
                 part++)
                add_bounds(&box, below[part]);
            BOXES(&tree, words, level)[number] = box;
        }
    }
}

/* Halves the side, and gives the half that the point is in. `offset` stays from the half's start. */
INLINE uints bisect(floats *offset, float *side)
{
    *side *= 0.5f;
    const mask upper = *offset >= *side;
    *offset = upper ? *offset - *side : *offset;
    return upper ? (uints)1 : (uints)0;
}

/* Each bit halves the longest side, so a flat crowd spends none on its height. */
INLINE uints curve_bits(Vectors *offset, float side[3], uint bits, uints key)
{
    for (uint bit = 0; bit < bits; bit++) {
        if (side[0] >= side[1] && side[0] >= side[2])
            key = key * 2 + bisect(&offset->x, &side[0]);
        else if (side[2] >= side[1])
            key = key * 2 + bisect(&offset->z, &side[2]);
        else
            key = key * 2 + bisect(&offset->y, &side[1]);
    }
    return key;
}

/* The keys have `key_bits` bits, more than 32, at the top of their words. */
kernel void points_key(PointTree tree, global uint *words, global ulong *keys, uint key_bits)
{
    Bounds all = EMPTY_BOUNDS;
    for (uint root = 0; root < box_count(&tree, tree.levels - 1); root++)
        add_bounds(&all, BOXES(&tree, words, tree.levels - 1)[root]);
    FOR_MY_PACKETS(first, tree.count) {
        float side[3] = {all.high[0] - all.low[0], all.high[1] - all.low[1], all.high[2] - all.low[2]};
        Vectors offset =
            minus(load_vectors(words + first, tree.stride), (Vectors){all.low[0], all.low[1], all.low[2]});
        const uints number = load_uints(POINT_COLUMN(&tree, words, POINT_CLASS) + first);
        const uints group = number == ABSENT ? (uints)FIRST_ACTOR_CLASS : LESSER(number, (uints)KIND_CLASSES);
        uint high[LANES], low[LANES];
        *(private loose_uints *)high = curve_bits(&offset, side, 32 - CLASS_BITS, group);
        *(private loose_uints *)low = curve_bits(&offset, side, key_bits - 32, 0) << (64 - key_bits) |
                                      load_uints(POINT_COLUMN(&tree, words, POINT_ITEM) + first);
        for (uint lane = 0; lane < LANES; lane++)
            keys[first + lane] = (ulong)high[lane] << 32 | low[lane];
    }
}

/* The table begins with each digit's total. A core keeps its counts together, and a GPU's threads lie side by
 * side. */
INLINE global uint *digit_count(const Sorting *pass, global uint *table, uint chunk, uint digit)
{
    const size_t digits = (size_t)1 << pass->digit_bits;
    return table + digits + (LANES == 1 ? (size_t)digit * pass->chunks + chunk : chunk * digits + digit);
}

INLINE uint digit_of(const Sorting *pass, ulong key)
{
    return (uint)(key >> pass->shift) & ((1u << pass->digit_bits) - 1);
}

INLINE Share chunk_share(const Sorting *pass, uint chunk)
{
    const uint length = (pass->count + pass->chunks - 1) / pass->chunks;
    return (Share){LESSER(chunk * length, pass->count), LESSER((chunk + 1) * length, pass->count)};
}

kernel void points_count(Sorting pass, global const ulong *keys, global uint *table)
{
    const uint chunk = (uint)get_global_id(0);
    if (chunk >= pass.chunks)
        return;
    for (uint digit = 0; digit < 1u << pass.digit_bits; digit++)
        *digit_count(&pass, table, chunk, digit) = 0;
    const Share share = chunk_share(&pass, chunk);
    for (uint i = share.first; i < share.end; i++)
        ++*digit_count(&pass, table, chunk, digit_of(&pass, keys[i]));
}

/* Turns each digit's counts into how many keys with that digit the earlier chunks have. */
kernel void points_scan(Sorting pass, global uint *table)
{
    local uint shared[GROUP_LIMIT];
    for (uint digit = group_number(); digit < 1u << pass.digit_bits; digit += group_count()) {
        uint before = 0;
        for (uint tile = 0; tile < pass.chunks; tile += (uint)get_local_size(0)) {
            const uint chunk = tile + (uint)get_local_id(0);
            const uint count = chunk < pass.chunks ? *digit_count(&pass, table, chunk, digit) : 0;
            uint total;
            const uint start = before + group_scan(shared, count, &total);
            if (chunk < pass.chunks)
                *digit_count(&pass, table, chunk, digit) = start;
            before += total;
        }
        if (leads_group())
            table[digit] = before;
    }
}

kernel void points_scatter(Sorting pass, global const ulong *keys, global uint *table, global ulong *sorted)
{
    const uint chunk = (uint)get_global_id(0);
    if (chunk >= pass.chunks)
        return;
    uint before = 0;
    for (uint digit = 0; digit < 1u << pass.digit_bits; digit++) {
        *digit_count(&pass, table, chunk, digit) += before;
        before += table[digit];
    }
    const Share share = chunk_share(&pass, chunk);
    for (uint i = share.first; i < share.end; i++)
        sorted[(*digit_count(&pass, table, chunk, digit_of(&pass, keys[i])))++] = keys[i];
}

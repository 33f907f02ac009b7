/* The level's own kernels: the clearance field, the caller's batches, and the look-ahead on its own. */
#include "groups.h"
#include "layout.h"
#include "look_ahead.h"

/* The field stops here, in cells, which bounds its cost beside a detailed mesh. */
#define FIELD_RANGE 12.0f

enum { FIND_NEAREST = FIND_FIRST + 1 };

/* Each row is a whole number of packets. */
kernel void level_clearance(Level level, global uint *level_words)
{
    const Roots fixed = {level.roots[TREE_OF_PARTS], 0};
    const uint row = level.cells[0];
    const uint layer = row * level.cells[1];
    FOR_MY_PACKETS(first, layer * level.cells[2]) {
        const Vectors cell = {to_floats(first % row + LANE_NUMBERS), (float)(first % layer / row),
                              (float)(first / layer)};
        const Vectors start = {level.first_centre[0], level.first_centre[1], level.first_centre[2]};
        const Hits hits =
            closest_from(level_words, fixed, plus_scaled(start, cell, level.cell_size),
                         FIELD_RANGE * level.cell_size, LANE_NUMBERS < (uint)LANES, true, level.cell_size);
        store_floats(level_words + FIELD_START + first, sqrt(hits.distance));
    }
}

INLINE void store_hits(global uint *to, size_t stride, Hits hits)
{
    store_uints(to + ANSWER_PART * stride, hits.part);
    store_uints(to + ANSWER_TRIANGLE * stride, hits.triangle);
    store_floats(to + ANSWER_DISTANCE * stride, hits.distance);
    store_vectors(to + ANSWER_NORMAL * stride, stride, hits.normal);
}

INLINE void answer_batch(const Level *level, global const uint *words, global uint *batch, uint count,
                         size_t stride, uint find)
{
    FOR_MY_PACKETS(first, count) {
        global uint *row = batch + first;
        const mask present = first + LANE_NUMBERS < count;
        const Vectors point = load_vectors(row + QUERY_POINT * stride, stride);
        const floats length = load_floats(row + QUERY_LENGTH * stride);
        if (find == FIND_NEAREST) {
            store_hits(row, stride, nearest_surfaces(level, words, point, length, present));
            continue;
        }
        const Vectors direction = load_vectors(row + QUERY_DIRECTION * stride, stride);
        Hits hits = cast_rays(level, words, point, direction, length, present, find);
        if (find == FIND_ANY) {
            store_uints(row + ANSWER_PART * stride, hits.part);
            continue;
        }
        const mask from_behind = inner(hits.normal, direction) > 0.0f;
        hits.normal = choose(from_behind, minus(ZERO_VECTORS, hits.normal), hits.normal);
        store_hits(row, stride, hits);
    }
}

kernel void level_sight(LEVEL_PARAMETERS, global uint *batch, uint count, uint stride)
{
    answer_batch(&level, level_words, batch, count, stride, FIND_ANY);
}

kernel void level_cast(LEVEL_PARAMETERS, global uint *batch, uint count, uint stride)
{
    answer_batch(&level, level_words, batch, count, stride, FIND_FIRST);
}

kernel void level_nearest(LEVEL_PARAMETERS, global uint *batch, uint count, uint stride)
{
    answer_batch(&level, level_words, batch, count, stride, FIND_NEAREST);
}

kernel void level_look_ahead(LEVEL_PARAMETERS, Looking looking, global const uint *state, global uint *found)
{
    const size_t stride = looking.stride;
    FOR_MY_PACKETS(first, looking.agents) {
#pragma unroll
        for (uint column = COLUMN_X; column < COLUMN_VX + 3; column++)
            fetch_ahead(state + first + column * stride, 4 * LANES);
#pragma unroll
        for (uint column = 0; column < WAY_COLUMNS; column++)
            fetch_ahead(found + first + column * stride, 4 * LANES);
        const Vectors position = load_vectors(state + first + COLUMN_X * stride, stride);
        const Vectors velocity = load_vectors(state + first + COLUMN_VX * stride, stride);
        const Vectors heading = unit(flattened(velocity, looking.planar));
        const mask moving = first + LANE_NUMBERS < looking.agents && inner(heading, heading) > 0.0f;
        const Ways ways = look_ahead(&level, level_words, position, heading, looking.distance,
                                     looking.directions, looking.planar, moving);
        store_uints(found + first + WAY_CHOICE * stride, ways.choice);
        store_floats(found + first + WAY_DISTANCE * stride, ways.distance);
        store_vectors(found + first + WAY_DIRECTION * stride, stride, ways.direction);
    }
}

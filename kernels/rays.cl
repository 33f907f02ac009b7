/* The level's own kernels: the clearance field, the caller's batches, and the look-ahead on its own. */
#include "groups.h"
#include "layout.h"
#include "look_ahead.h"

/* The field stops here, in cells, which bounds its cost beside a detailed mesh. */
#define FIELD_RANGE 12.0f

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

/* A packet of the batch. Lanes beyond its end repeat the first. */
typedef struct Asked {
    Words numbers;
    mask lanes;
    Vectors point;
    floats length;
    Vectors direction;
} Asked;

INLINE Asked load_queries(Batch batch, global const uint *queries, uint first)
{
    const mask lanes = first + LANE_NUMBERS < batch.count;
    const uints own = lanes ? first + LANE_NUMBERS : first;
    Words numbers = {own};
    if (batch.order)
        numbers.all = lanes ? load_uints(queries + batch.order + first) : queries[batch.order + first];
    const Words places = {numbers.all * (uint)ROW_WORDS};
    floats columns[ROW_WORDS];
    gather_rows(queries, places.of, columns);
    return (Asked){numbers,
                   lanes,
                   {columns[0], columns[1], columns[2]},
                   columns[3],
                   {columns[4], columns[5], columns[6]}};
}

INLINE void store_answers(global Answer *answers, const Asked *asked, Hits hits)
{
    const mask found = hits.part != NO_PART;
    const Words parts = {found ? hits.part : 0u};
    const Words distances = {.reals = pick(found, hits.distance, asked->length)};
    FOR_EACH_BIT(lane, lane_bits(asked->lanes))
        answers[asked->numbers.of[lane]] =
            (Answer){parts.of[lane],
                     IN_LANE(hits.triangle, lane),
                     distances.real_of[lane],
                     {as_float(IN_LANE(hits.normal.x, lane)), as_float(IN_LANE(hits.normal.y, lane)),
                      as_float(IN_LANE(hits.normal.z, lane))}};
}

kernel void level_sight(LEVEL_PARAMETERS, Batch batch, global const uint *queries, global uchar *clear)
{
    FOR_MY_PACKETS(first, batch.count) {
        const Asked asked = load_queries(batch, queries, first);
        const uint blocked = lane_bits(
            is_blocked(&level, level_words, asked.point, asked.direction, asked.length, asked.lanes));
        FOR_EACH_BIT(lane, lane_bits(asked.lanes))
            clear[asked.numbers.of[lane]] = ~blocked >> lane & 1;
    }
}

kernel void level_cast(LEVEL_PARAMETERS, Batch batch, global const uint *queries, global Answer *answers)
{
    FOR_MY_PACKETS(first, batch.count) {
        const Asked asked = load_queries(batch, queries, first);
        Hits hits = first_hits(&level, level_words, asked.point, asked.direction, asked.length, asked.lanes);
        hits.normal = against(hits.normal, asked.direction);
        store_answers(answers, &asked, hits);
    }
}

kernel void level_nearest(LEVEL_PARAMETERS, Batch batch, global const uint *queries, global Answer *answers)
{
    FOR_MY_PACKETS(first, batch.count) {
        const Asked asked = load_queries(batch, queries, first);
        store_answers(answers, &asked,
                      nearest_surfaces(&level, level_words, asked.point, asked.length, asked.lanes));
    }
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

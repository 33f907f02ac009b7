/* The neighbour traversal, for every rule.
 *
 * Each agent meets those near it in one order at any lane width and in any table: by image of a wrapped
 * box, then by cell (z, y, x), then by slot. That is why sums have the same bits everywhere. It also meets
 * others, which the rule's own test of distance turns away.
 *
 * A rule defines `struct Meeting`, what it keeps while it searches, and meet_batch(). */
#ifndef KERNELS_SEARCH_H
#define KERNELS_SEARCH_H

#include "grid.h"
#include "groups.h"

/* A packet of agents, as one pass of the search sees it. */
typedef struct Lookers {
    Vectors home;     /* where they are; y is 0 in a planar world */
    Vectors position; /* the image that is looking; out of all range in a lane that takes no part */
    float shift[3];   /* from the one to the other */
    uints slot;
    mask lanes; /* those that take part */
} Lookers;

/* Agents to meet, in order: with one lane a run of the sorted copy, and with more a shortlist. */
enum { SHORTLIST_ROOM = 512 };

typedef struct Batch {
    uint count;
    bool weighted; /* false promises that every weight is 1 */
#if LANES == 1
    uint first;
#else
    uint place[SHORTLIST_ROOM];
    uint weight[SHORTLIST_ROOM];
#endif
} Batch;

typedef struct Pair {
    Vectors offset; /* to the other agent */
    floats square;  /* of the distance */
    mask lanes;     /* that may count it if it is in range: they are not the other agent */
    uint place;     /* the other's, in the sorted copy */
} Pair;

typedef struct Meeting Meeting;
INLINE void meet_batch(const Context *context, Meeting *meeting, const Lookers *lookers, const Batch *batch);

INLINE mask is_nearest_image(const Space *space, floats direct, float shift, uint axis)
{
    const float size = space->high[axis] - space->low[axis];
    return (direct > 0.5f * size ? size : direct <= -0.5f * size ? (floats)-size : 0.0f) == shift;
}

/* `planar` and `narrow` repeat the grid's, so that a rule can make them constants. */
INLINE Pair pair_in_batch(const Context *context, const Lookers *lookers, const Batch *batch, uint index,
                          bool planar, bool narrow)
{
    Pair pair;
#if LANES == 1
    pair.place = batch->first + index;
#else
    pair.place = batch->place[index];
#endif
    const Vectors other = spread_vector(SORTED(COLUMN_X) + pair.place, context->grid.stride);
    pair.offset = flattened(minus(other, lookers->position), planar);
    pair.square = inner(pair.offset, pair.offset);
    pair.lanes = lookers->slot != SORTED(COLUMN_SLOT)[pair.place];
    if (narrow) {
        const Space *space = &context->grid.space;
        const Vectors direct = flattened(minus(other, lookers->home), planar);
        pair.lanes = pair.lanes && is_nearest_image(space, direct.x, lookers->shift[0], 0) &&
                     is_nearest_image(space, direct.y, lookers->shift[1], 1) &&
                     is_nearest_image(space, direct.z, lookers->shift[2], 2);
    }
    return pair;
}

/* How many agents the other one stands for. */
INLINE float weight_in_batch(const Context *context, const Batch *batch, uint index)
{
#if LANES == 1
    return batch->weighted ? as_float(SORTED(COLUMN_WEIGHT)[batch->first + index]) : 1.0f;
#else
    (void)context;
    return batch->weighted ? as_float(batch->weight[index]) : 1.0f;
#endif
}

/* Walks the rows round a run of bins, and yields runs of the sorted copy. */
typedef struct Walk {
    Table table;
    bool crowded;
    uint first_bin; /* of the lookers */
    uint length;    /* of a row's run of bins */
    int y, z;       /* the next row */
    uint bin;       /* the next in this row, and how many are left */
    uint left;
} Walk;

typedef struct Run {
    uint first;
    uint end;
    bool weighted;
} Run;

INLINE void begin_walk(const Context *context, Walk *walk, uint first_bin, uint last_bin)
{
    walk->first_bin = first_bin;
    walk->length = last_bin - first_bin + BINS_IN_REACH;
    walk->y = context->grid.space.planar ? 0 : -1;
    walk->z = -1;
    walk->left = 0;
}

INLINE bool enter_next_row(const Context *context, Walk *walk)
{
    if (walk->z > 1)
        return false;
    const int bins = (int)walk->table.bins;
    const int bin =
        (int)walk->first_bin - BINS_PER_CELL + walk->y * walk->table.row + walk->z * walk->table.layer;
    walk->bin = (uint)(bin < 0 ? bin + bins : bin >= bins ? bin - bins : bin);
    walk->left = walk->length;
    const int reach = context->grid.space.planar ? 0 : 1;
    walk->z += walk->y == reach;
    walk->y = walk->y == reach ? -reach : walk->y + 1;
    return true;
}

/* Cuts a run of bins down to those before the first crowded one, or else to that bin's visible agents.
 * Returns how many bins that is. */
INLINE uint stop_at_crowd(const Context *context, global const uint *starts, uint bins, Run *run)
{
    const uint limit = context->grid.crowding_limit;
    uint roomy = 0;
    while (roomy < bins && starts[roomy + 1] - starts[roomy] <= limit)
        roomy++;
    run->end = starts[roomy];
    if (roomy > 0)
        return roomy;
    run->weighted = true;
    while (run->end < starts[1] && SORTED(COLUMN_WEIGHT)[run->end] != 0)
        run->end++;
    return 1;
}

INLINE bool next_run(const Context *context, Walk *walk, Run *run)
{
    if (walk->left == 0 && !enter_next_row(context, walk))
        return false;
    global const uint *starts = context->starts + walk->bin;
    uint bins = LESSER(walk->left, walk->table.bins - walk->bin);
    *run = (Run){starts[0], starts[bins], false};
    fetch_ahead(starts + bins, 64);
    fetch_ahead(starts + bins, 80);
#pragma unroll
    for (uint number = 0; number <= COLUMN_SLOT; number++)
        fetch_ahead(SORTED(number) + run->end, 48);
    if (walk->crowded && run->end - run->first > context->grid.crowding_limit)
        bins = stop_at_crowd(context, starts, bins, run);
    walk->left -= bins;
    walk->bin = walk->bin + bins == walk->table.bins ? 0 : walk->bin + bins;
    return true;
}

#if LANES == 1

INLINE ulong search_pass(const Context *context, Meeting *meeting, const Lookers *lookers, Walk *walk)
{
    ulong met = 0;
    for (Run run; next_run(context, walk, &run);) {
        const Batch batch = {run.end - run.first, run.weighted, run.first};
        meet_batch(context, meeting, lookers, &batch);
        met += batch.count;
    }
    return met;
}

#else

/* The box round the lookers. */
typedef struct Reach {
    Vectors low;
    Vectors high;
} Reach;

INLINE Reach reach_of(const Lookers *lookers)
{
    const Vectors low = choose(lookers->lanes, lookers->position, (Vectors){FLT_MAX, FLT_MAX, FLT_MAX});
    const Vectors high = choose(lookers->lanes, lookers->position, (Vectors){-FLT_MAX, -FLT_MAX, -FLT_MAX});
    return (Reach){{least_float(low.x), least_float(low.y), least_float(low.z)},
                   {greatest_float(high.x), greatest_float(high.y), greatest_float(high.z)}};
}

/* Adds to the shortlist those of the run's next LANES agents that are in range of the box. Rounding is
 * monotonic, so nobody is dropped whom a looker would count. */
INLINE void shortlist(const Context *context, const Reach *reach, const Run *run, Batch *batch)
{
    const Grid *grid = &context->grid;
    const Vectors other = load_vectors(SORTED(COLUMN_X) + run->first, grid->stride);
    const Vectors nearest = {CLAMPED(other.x, reach->low.x, reach->high.x),
                             CLAMPED(other.y, reach->low.y, reach->high.y),
                             CLAMPED(other.z, reach->low.z, reach->high.z)};
    const Vectors gap = flattened(minus(other, nearest), grid->space.planar);
    const uints place = run->first + LANE_NUMBERS;
    const uint near = lane_bits(place < run->end && inner(gap, gap) < grid->range * grid->range);
    store_chosen(batch->place + batch->count, place, near);
    if (batch->weighted) {
        const uints weight = run->weighted ? load_uints(SORTED(COLUMN_WEIGHT) + run->first) : as_uint(1.0f);
        store_chosen(batch->weight + batch->count, weight, near);
    }
    batch->count += count_bits(near);
}

/* The shortlist drops a third of the candidates for a sixteenth of the cost of meeting them, and it makes
 * one long loop of nine short ones, whose ends the processor cannot predict. */
INLINE ulong search_pass(const Context *context, Meeting *meeting, const Lookers *lookers, Walk *walk)
{
    const Reach reach = reach_of(lookers);
    ulong met = 0;
    Batch batch;
    batch.weighted = walk->crowded;
    Run run = {0, 0, false};
    for (bool more = true; more;) {
        for (batch.count = 0; more && batch.count <= SHORTLIST_ROOM - LANES;) {
            for (; run.first < run.end && batch.count <= SHORTLIST_ROOM - LANES; run.first += LANES)
                shortlist(context, &reach, &run, &batch);
            if (run.first >= run.end)
                more = next_run(context, walk, &run);
        }
        meet_batch(context, meeting, lookers, &batch);
        met += batch.count;
    }
    return met * LANES;
}

#endif

/* In a wrapped box an agent near a face also looks from just beyond the opposite one. Gives the shift
 * for side 0 (none), 1 (up) or 2 (down), and yields the lanes that need it. */
INLINE mask shift_along(const Grid *grid, floats home, uint side, uint axis, float *shift)
{
    const Space *space = &grid->space;
    const float size = space->high[axis] - space->low[axis];
    *shift = side == 0 ? 0.0f : side == 1 ? size : -size;
    if (side == 0)
        return (floats)0.0f == 0.0f;
    return (side == 1 ? home - space->low[axis] : space->high[axis] - home) <= grid->range;
}

/* A bit for each of the 27 images that some lane may need; x counts fastest. */
INLINE uint images_needed(const Grid *grid, const Lookers *lookers)
{
    if (grid->space.bounds != BOUNDS_WRAP)
        return 1;
    const floats home[3] = {lookers->home.x, lookers->home.y, lookers->home.z};
    uint images = 1;
#pragma unroll
    for (uint axis = 0, step = 1; axis < 3; axis++, step *= 3) {
        float shift;
        const bool used = axis != 1 || !grid->space.planar;
        const bool up = used && any_lane(lookers->lanes && shift_along(grid, home[axis], 1, axis, &shift));
        const bool down = used && any_lane(lookers->lanes && shift_along(grid, home[axis], 2, axis, &shift));
        images |= (up ? images << step : 0) | (down ? images << 2 * step : 0);
    }
    return images;
}

/* Shows the rule everyone in range of the lanes `wanted`. Returns the number of distances worked out. */
INLINE ulong search(const Context *context, Meeting *meeting, Vectors position, uints slot, mask wanted)
{
    const Grid *grid = &context->grid;
    const Zone *zone = &grid->space.zone;
    if (zone->layers.count > 0) {
        const uint axis = zone->layers.axis;
        const floats along = axis == 0 ? position.x : axis == 1 ? position.y : position.z;
        wanted = wanted && is_in_zone(zone, layers_at(&zone->layers, along));
    }
    Walk walk;
    walk.table = context->tally->table;
    walk.crowded = context->tally->crowded;
    Lookers lookers;
    lookers.home = flattened(position, grid->space.planar);
    lookers.slot = slot;
    lookers.lanes = wanted;
    ulong tests = 0;
    for (uint images = images_needed(grid, &lookers); images; images &= images - 1) {
        const uint image = first_bit(images);
        float *shift = lookers.shift;
        const mask near_x = shift_along(grid, position.x, image % 3, 0, &shift[0]);
        const mask near_y = shift_along(grid, position.y, image / 3 % 3, 1, &shift[1]);
        const mask near_z = shift_along(grid, position.z, image / 9, 2, &shift[2]);
        mask waiting = wanted && near_x && near_y && near_z;
        const Vectors image_position = plus(lookers.home, (Vectors){shift[0], shift[1], shift[2]});
        const uints bin = bins_of(grid, &walk.table, image_position);
        /* One pass serves the lanes within a span of bins: nearly always the whole packet. The span is
         * shorter than the gap between rows, so nobody is met twice. */
        while (any_lane(waiting)) {
            const uint first_bin = least_uint(waiting ? bin : UINT_MAX);
            lookers.lanes = waiting && bin - first_bin <= walk.table.span;
            waiting = waiting && !lookers.lanes;
            lookers.position = image_position;
            lookers.position.x = pick(lookers.lanes, image_position.x, INFINITY);
            begin_walk(context, &walk, first_bin, greatest_uint(lookers.lanes ? bin : 0u));
            tests += search_pass(context, meeting, &lookers, &walk);
        }
    }
    return tests;
}

/* Brings a packet's further columns from the sorted copy into the next state. */
INLINE void keep_columns(const Grid *grid, global const uint *from, global uint *to)
{
    for (size_t kept = FIXED_COLUMNS; kept < grid->kept; kept++)
        store_uints(to + kept * grid->stride, load_uints(from + kept * grid->stride));
}

#endif

/* Measures of the swarm. Whole numbers add up alike in any order, so reals are summed in fixed point, at a
 * scale that the extremes decide. */
#include "measure_layout.h"
#include "search.h"

#define REDUCTION_PARAMETERS                                                                                 \
    Reduction job, global const uint *state, global const uint *values, global Totals *totals

INLINE mask counted_lanes(const Reduction *job, global const uint *state, uint first)
{
    return first + LANE_NUMBERS < job->agents &&
           has_kind(job->kinds, load_uints(state + (size_t)COLUMN_KIND * job->stride + first));
}

kernel void measure_extremes(REDUCTION_PARAMETERS)
{
    local uint shared[GROUP_LIMIT];
    uints low = UINT_MAX;
    uints high = 0u;
    FOR_MY_PACKETS(first, job.agents) {
        const mask counted = counted_lanes(&job, state, first);
        const uints word = load_uints(values + (size_t)job.column * job.stride + first);
        const uints key = job.whole ? word : word ^ (as_uints(as_ints(word) >> 31) | 0x80000000u);
        low = counted ? LESSER(key, low) : low;
        high = counted ? GREATER(key, high) : high;
    }
    const int least = group_least(shared, as_int(least_uint(low) ^ 0x80000000u));
    const int greatest = group_greatest(shared, as_int(greatest_uint(high) ^ 0x80000000u));
    if (leads_group()) {
        atomic_min(&totals[job.row].least, least);
        atomic_max(&totals[job.row].greatest, greatest);
    }
}

typedef union LongSums {
    WIDE(ulong) all;
    ulong of[LANES];
} LongSums;

INLINE void add_limbs(LongSums *sums, mask counted, ints limbs)
{
    sums->all += WIDE(convert_ulong)(counted ? as_uints(limbs + LIMB) : 0u);
}

INLINE ulong sum_of_lanes(const LongSums *sums)
{
    ulong sum = 0;
    for (uint lane = 0; lane < LANES; lane++)
        sum += sums->of[lane];
    return sum;
}

kernel void measure_sums(REDUCTION_PARAMETERS)
{
    local uint shared[GROUP_LIMIT];
    LongSums high = {(WIDE(ulong))0};
    LongSums low = high;
    FOR_MY_PACKETS(first, job.agents) {
        const mask counted = counted_lanes(&job, state, first);
        const uints word = counted ? load_uints(values + (size_t)job.column * job.stride + first) : 0u;
        const floats real = job.whole ? 0.0f : as_floats(word) * job.scale;
        const ints upper = job.whole ? as_ints(word >> LIMB_BITS) : to_ints(real);
        const ints lower =
            job.whole ? as_ints(word & (uint)(LIMB - 1)) : to_ints((real - to_floats(upper)) * (float)LIMB);
        add_limbs(&high, counted, upper);
        add_limbs(&low, counted, lower);
    }
    add_to_total(totals[job.row].high, shared, sum_of_lanes(&high));
    add_to_total(totals[job.row].low, shared, sum_of_lanes(&low));
}

INLINE floats offset_along(const Motion *job, floats position, uint axis)
{
    const Space *space = &job->space;
    const floats offset = position - job->centre[axis];
    const float size = space->high[axis] - space->low[axis];
    if (space->bounds != BOUNDS_WRAP || (axis == 1 && space->planar))
        return offset;
    return offset - floor(offset / size + 0.5f) * size;
}

kernel void measure_motion(Motion job, global const uint *state, global uint *derived)
{
    const size_t stride = job.stride;
    FOR_MY_PACKETS(first, job.agents) {
        const Vectors position = load_vectors(state + COLUMN_X * stride + first, stride);
        const Vectors offset = {offset_along(&job, position.x, 0), offset_along(&job, position.y, 1),
                                offset_along(&job, position.z, 2)};
        global uint *to = derived + first;
        if (job.offsets) {
            store_vectors(to + DERIVED_OFFSET * stride, stride, offset);
            store_vectors(to + DERIVED_SPREAD * stride, stride,
                          (Vectors){offset.x * offset.x, offset.y * offset.y, offset.z * offset.z});
            continue;
        }
        const Vectors velocity =
            flattened(load_vectors(state + COLUMN_VX * stride + first, stride), job.space.planar);
        const Vectors heading = unit(velocity);
        const Vectors outward = unit(flattened(offset, job.space.planar));
        store_vectors(to + DERIVED_HEADING * stride, stride, heading);
        store_vectors(to + DERIVED_TURNING * stride, stride, crossed(outward, heading));
        store_floats(to + DERIVED_SPEED * stride, sqrt(inner(velocity, velocity)));
    }
}

struct Meeting {
    floats nearest; /* squared */
};

/* Every image is an agent at its true distance, so the least needs no test for the nearest image. */
INLINE void meet_batch(const Context *context, Meeting *me, const Lookers *lookers, const Batch *batch)
{
    for (uint index = 0; index < batch->count; index++) {
        const Pair pair = pair_in_batch(context, lookers, batch, index, context->grid.space.planar, false);
        me->nearest = pick(pair.lanes, LESSER(me->nearest, pair.square), me->nearest);
    }
}

/* Gives a distance to those that lack one and have a neighbour whose squared distance is below `accepted`. */
kernel void measure_nearest(GRID_PARAMETERS, float accepted, global uint *distances)
{
    DECLARE_CONTEXT;
    FOR_MY_LONG_PACKETS(first, grid.agents) {
        const uints known = load_uints(distances + first);
        const mask looks = first + LANE_NUMBERS < grid.agents && known == UNRESOLVED &&
                           has_kind(grid.seen_kinds, load_uints(STATE(COLUMN_KIND) + first));
        Meeting me = {FLT_MAX};
        search(context, &me, load_vectors(STATE(COLUMN_X) + first, grid.stride),
               load_uints(STATE(COLUMN_SLOT) + first), looks);
        store_uints(distances + first, looks && me.nearest < accepted ? as_uints(sqrt(me.nearest)) : known);
    }
}

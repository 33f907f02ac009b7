/* How work-items divide a launch, and what a work-group works out together.
 *
 * With several lanes a group is one work-item, which takes an unbroken run of the work, so that its
 * core streams through memory. With one lane, adjacent work-items take adjacent elements. */
#ifndef KERNELS_GROUPS_H
#define KERNELS_GROUPS_H

#include "lanes.h"

typedef struct Share {
    uint first;
    uint end;
} Share;

/* This group's run of `count` elements. Runs begin at multiples of 16. */
INLINE Share group_share(uint count)
{
    const uint groups = (uint)get_num_groups(0);
    const uint length = ((count + groups - 1) / groups + 15) & ~15u;
    const uint first = LESSER((uint)get_group_id(0) * length, count);
    return (Share){first, LESSER(first + length, count)};
}

#if LANES == 1

#define FOR_MY_AGENTS(i, count)                                                                              \
    for (uint i = (uint)get_global_id(0); i < (count); i += (uint)get_global_size(0))
#define FOR_MY_PACKETS FOR_MY_AGENTS

/* Every work-item of the group must call these. `shared` holds GROUP_LIMIT words. */

/* The sum of the values before this work-item's own, and in `total` that of all. */
INLINE uint group_scan(local uint *shared, uint value, uint *total)
{
    const uint me = (uint)get_local_id(0);
    const uint size = (uint)get_local_size(0);
    uint sum = value;
    shared[me] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint gap = 1; gap < size; gap *= 2) {
        sum += me >= gap ? shared[me - gap] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        shared[me] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    *total = shared[size - 1];
    barrier(CLK_LOCAL_MEM_FENCE);
    return sum - value;
}

#define DEFINE_GROUP_FOLD(name, type, start, fold)                                                           \
    INLINE type name(local uint *shared, type value)                                                         \
    {                                                                                                        \
        local type *folded = (local type *)shared;                                                           \
        if (get_local_id(0) == 0)                                                                            \
            *folded = (start);                                                                               \
        barrier(CLK_LOCAL_MEM_FENCE);                                                                        \
        fold(folded, value);                                                                                 \
        barrier(CLK_LOCAL_MEM_FENCE);                                                                        \
        const type result = *folded;                                                                         \
        barrier(CLK_LOCAL_MEM_FENCE);                                                                        \
        return result;                                                                                       \
    }

#else

#define FOR_MY_RUN(i, count, step)                                                                           \
    for (uint i = group_share(count).first, i##_end = group_share(count).end; i < i##_end; i += (step))
#define FOR_MY_AGENTS(i, count) FOR_MY_RUN(i, count, 1)
#define FOR_MY_PACKETS(i, count) FOR_MY_RUN(i, count, LANES)

#define DEFINE_GROUP_FOLD(name, type, start, fold)                                                           \
    INLINE type name(local uint *shared, type value)                                                         \
    {                                                                                                        \
        (void)shared;                                                                                        \
        return value;                                                                                        \
    }

#endif

DEFINE_GROUP_FOLD(group_sum, uint, 0, atomic_add)
DEFINE_GROUP_FOLD(group_least, int, INT_MAX, atomic_min)
DEFINE_GROUP_FOLD(group_greatest, int, INT_MIN, atomic_max)

INLINE bool leads_group(void)
{
    return get_local_id(0) == 0;
}

/* Adds every work-item's amount to a 64-bit total. Every work-item of the group must call it. */
INLINE void add_to_total(global uint *total, local uint *shared, ulong amount)
{
    /* In two parts that each fit a word when summed over a group. */
    const uint low = group_sum(shared, (uint)amount & 0xFFFFF);
    const ulong sum = ((ulong)group_sum(shared, (uint)(amount >> 20)) << 20) + low;
    if (!leads_group())
        return;
    const uint carry = atomic_add(&total[0], (uint)sum) > ~(uint)sum;
    if (carry + (uint)(sum >> 32))
        atomic_add(&total[1], carry + (uint)(sum >> 32));
}

#endif

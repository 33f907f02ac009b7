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

/* With one lane the host may queue a launch in pieces (host/device/queue.c), and OpenCL's own counts are then
 * those of a piece. So a kernel asks these two and get_global_id(0), which speak of the whole launch. */
INLINE uint group_count(void)
{
    return (uint)(LANES == 1 ? get_global_offset(1) : get_num_groups(0));
}

INLINE uint group_number(void)
{
    return (uint)get_group_id(0) + (LANES == 1 ? (uint)get_global_offset(0) / (uint)get_local_size(0) : 0);
}

/* This group's run of `count` elements. Runs begin at multiples of 16. */
INLINE Share group_share(uint count)
{
    const uint groups = group_count();
    const uint length = ((count + groups - 1) / groups + 15) & ~15u;
    const uint first = LESSER(group_number() * length, count);
    return (Share){first, LESSER(first + length, count)};
}

#if LANES == 1

#define FOR_MY_AGENTS(i, count)                                                                              \
    for (uint i = (uint)get_global_id(0); i < (count); i += group_count() * (uint)get_local_size(0))
#define FOR_MY_PACKETS FOR_MY_AGENTS

/* For a launch of all the groups that kernel_groups() gives. The compiler sees that this is no loop, and so
 * hoists nothing out of a long body into registers, of which it saves a sixth. */
#define FOR_MY_LONG_PACKETS(i, count)                                                                        \
    for (uint i = (uint)get_global_id(0), i##_done = 0; !i##_done && i < (count); i##_done = 1)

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

/* A few work-items each fold a share. Atomics on one word would take their turns one at a time. */
enum { FOLDERS = 16 };

#define DEFINE_GROUP_FOLD(name, type, fold)                                                                  \
    INLINE type name(local uint *shared, type value)                                                         \
    {                                                                                                        \
        const uint me = (uint)get_local_id(0);                                                               \
        const uint size = (uint)get_local_size(0);                                                           \
        local type *values = (local type *)shared;                                                           \
        values[me] = value;                                                                                  \
        barrier(CLK_LOCAL_MEM_FENCE);                                                                        \
        for (uint other = me + FOLDERS; me < FOLDERS && other < size; other += FOLDERS)                      \
            values[me] = fold(values[me], values[other]);                                                    \
        barrier(CLK_LOCAL_MEM_FENCE);                                                                        \
        type result = values[0];                                                                             \
        for (uint other = 1; other < FOLDERS && other < size; other++)                                       \
            result = fold(result, values[other]);                                                            \
        barrier(CLK_LOCAL_MEM_FENCE);                                                                        \
        return result;                                                                                       \
    }

#else

#define FOR_MY_RUN(i, count, step)                                                                           \
    for (uint i = group_share(count).first, i##_end = group_share(count).end; i < i##_end; i += (step))
#define FOR_MY_AGENTS(i, count) FOR_MY_RUN(i, count, 1)
#define FOR_MY_PACKETS(i, count) FOR_MY_RUN(i, count, LANES)
#define FOR_MY_LONG_PACKETS FOR_MY_PACKETS

INLINE uint group_scan(local uint *shared, uint value, uint *total)
{
    (void)shared;
    *total = value;
    return 0;
}

#define DEFINE_GROUP_FOLD(name, type, fold)                                                                  \
    INLINE type name(local uint *shared, type value)                                                         \
    {                                                                                                        \
        (void)shared;                                                                                        \
        return value;                                                                                        \
    }

#endif

#define ADDED(a, b) ((a) + (b))

DEFINE_GROUP_FOLD(group_sum, uint, ADDED)
DEFINE_GROUP_FOLD(group_least, int, LESSER)
DEFINE_GROUP_FOLD(group_greatest, int, GREATER)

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

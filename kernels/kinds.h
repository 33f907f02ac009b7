/* What follows from each lane's kind. */
#ifndef KERNELS_KINDS_H
#define KERNELS_KINDS_H

#include "lanes.h"

INLINE mask has_kind(uints kinds, uints kind)
{
    return (kinds >> (kind & 31u) & 1u) != 0u;
}

/* Fills `words` lanes, each with that word of its own kind's row in a table whose rows are `length` long. */
INLINE void load_start_by_kind(uints *to, global const uint *rows, uint words, uint length, uints kind)
{
    uint next = least_uint(kind);
#pragma unroll
    for (uint word = 0; word < words; word++)
        to[word] = rows[next * length + word];
    while (any_lane(kind > next)) {
        next = least_uint(kind > next ? kind : UINT_MAX);
#pragma unroll
        for (uint word = 0; word < words; word++)
            to[word] = kind == next ? rows[next * length + word] : to[word];
    }
}

INLINE void load_by_kind(uints *to, global const uint *rows, uint words, uints kind)
{
    load_start_by_kind(to, rows, words, words, kind);
}

#endif

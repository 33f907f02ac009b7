/* Moves values between lanes, and between lanes and lists. */
#ifndef KERNELS_SHUFFLES_H
#define KERNELS_SHUFFLES_H

#include "lanes.h"

/* Lanes, for work that goes one lane at a time. */
typedef union Words {
    uints all;
    floats reals;
    uint of[LANES];
    float real_of[LANES];
} Words;

#define IN_LANE(lanes, lane) (((const Words *)&(lanes))->of[lane])

#define FOR_EACH_BIT(lane, bits)                                                                             \
    for (uint lane##_left = (bits), lane = 0; lane##_left && (lane = first_bit(lane##_left), true);          \
         lane##_left &= lane##_left - 1)

#define JOINED(a, b) ((a) | (b))

DEFINE_FOLD(bits_of_all_lanes, uint, JOINED)

/* Each lane takes the value of the one that it names, modulo LANES. */
INLINE floats from_lanes(floats values, uints sources)
{
#if LANES == 1
    (void)sources;
    return values;
#elif HAS_AVX512
    return __builtin_ia32_permvarsf512(values, as_ints(sources));
#elif LANES == 8 && defined(__AVX2__)
    return __builtin_ia32_permvarsf256(values, as_ints(sources));
#else
    return shuffle(values, sources);
#endif
}

/* Adds the lanes that `bits` names to a list, which has LANES words to spare, and returns its new length.
 * There is no jump, since a CPU would mispredict half of them. */
INLINE uint append_chosen(private uint *list, uint length, uints values, uint bits)
{
#if LANES == 1
    list[length] = values;
#else
    store_chosen(list + length, values, bits);
#endif
    return length + count_bits(bits);
}

enum { ROW_WORDS = 8 };

#if LANES > 1
/* In each run of eight lanes, swaps the second half of every block in one row with the first half of that
 * block in the other. From OpenCL's own `shuffle2`, PoCL makes four times the instructions. */
#if LANES == 8
#define PICKED(a, b, c, d, e, f, g, h, by) a + by, b + by, c + by, d + by, e + by, f + by, g + by, h + by
#else
#define PICKED(a, b, c, d, e, f, g, h, by)                                                                   \
    a + by, b + by, c + by, d + by, e + by, f + by, g + by, h + by, a + by + 8, b + by + 8, c + by + 8,      \
        d + by + 8, e + by + 8, f + by + 8, g + by + 8, h + by + 8
#endif
#define SWAP_HALVES(rows, half_size, a, b, c, d, e, f, g, h)                                                 \
    _Pragma("unroll") for (uint i = 0; i < ROW_WORDS; i++) if (!(i & half_size))                             \
    {                                                                                                        \
        const floats one = rows[i], other = rows[i + half_size];                                             \
        rows[i] = __builtin_shufflevector(one, other, PICKED(a, b, c, d, e, f, g, h, 0));                    \
        rows[i + half_size] =                                                                                \
            __builtin_shufflevector(one, other, PICKED(a, b, c, d, e, f, g, h, half_size));                  \
    }
#endif

/* Reads ROW_WORDS words for each lane, from a multiple of that many, as columns. Whole rows and three rounds
 * of swaps take a fraction of the time of a gather for each word. */
INLINE void gather_rows(global const uint *words, const uint places[LANES], floats columns[ROW_WORDS])
{
#define ROW(lane) (*(global const float8 *)(words + places[lane]))
#if LANES == 1
    const float8 row = ROW(0);
    columns[0] = row.s0, columns[1] = row.s1, columns[2] = row.s2, columns[3] = row.s3;
    columns[4] = row.s4, columns[5] = row.s5, columns[6] = row.s6, columns[7] = row.s7;
#else
#pragma unroll
    for (uint i = 0; i < ROW_WORDS; i++)
#if LANES == 8
        columns[i] = ROW(i);
#else
        columns[i] = (floats)(ROW(i), ROW(i + 8));
#endif
    SWAP_HALVES(columns, 4, 0, 1, 2, 3, LANES, LANES + 1, LANES + 2, LANES + 3)
    SWAP_HALVES(columns, 2, 0, 1, LANES, LANES + 1, 4, 5, LANES + 4, LANES + 5)
    SWAP_HALVES(columns, 1, 0, LANES, 2, LANES + 2, 4, LANES + 4, 6, LANES + 6)
#endif
#undef ROW
}

#endif

/* The lane types. With LANES 1 a work-item carries one agent, as suits a GPU; with 8 or 16 it carries a
 * packet of adjacent agents in vectors, as suits a CPU. Code over these types gives the same bits at
 * every width.
 *
 * A true mask is 1 in a scalar and -1 in a vector, so masks meet only `?:`, `&&`, `||` and `!`. */
#ifndef KERNELS_LANES_H
#define KERNELS_LANES_H

#pragma OPENCL FP_CONTRACT OFF

/* Structs of lanes stay in registers only if every function that takes their address is inlined. */
#define INLINE static inline __attribute__((always_inline))

/* Intel's CPU compiler would vectorise each kernel again, across work-items, for a group of one. */
#if LANES > 1 && defined(cl_intel_vec_len_hint)
#define kernel __kernel __attribute__((intel_vec_len_hint(1)))
#endif

#if LANES == 1
#define WIDE(name) name
#define LANE_NUMBERS 0u
#elif LANES == 8
#define WIDE(name) name##8
#define LANE_NUMBERS ((uint8)(0, 1, 2, 3, 4, 5, 6, 7))
#else
#define WIDE(name) name##16
#define LANE_NUMBERS ((uint16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15))
#endif

/* Whether the lanes fill AVX-512's 32 registers, whose instructions take masks. */
#if LANES == 16 && defined(__AVX512DQ__)
#define HAS_AVX512 1
#else
#define HAS_AVX512 0
#endif

typedef WIDE(float) floats;
typedef WIDE(int) ints;
typedef WIDE(uint) uints;
typedef ints mask;

#define as_floats WIDE(as_float)
#define as_ints WIDE(as_int)
#define as_uints WIDE(as_uint)
#define to_floats WIDE(convert_float)
#define to_ints WIDE(convert_int)
#define to_uints WIDE(convert_uint)

/* For any type. On PoCL these are up to twice as fast as the built-ins, which also handle NaN. */
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))
#define CLAMPED(value, low, high) LESSER(GREATER(value, low), high)

/* Lanes at any word's address. */
typedef uints __attribute__((aligned(4), may_alias)) loose_uints;

INLINE uints load_uints(global const uint *from)
{
    return *(global const loose_uints *)from;
}

INLINE floats load_floats(global const uint *from)
{
    return as_floats(load_uints(from));
}

INLINE floats gather_floats(global const uint *from, uints places)
{
#if LANES == 1
    return as_float(from[places]);
#else
    uints values;
#pragma unroll
    for (uint lane = 0; lane < LANES; lane++)
        values[lane] = from[places[lane]];
    return as_floats(values);
#endif
}

INLINE void store_uints(global uint *to, uints value)
{
    *(global loose_uints *)to = value;
}

INLINE void store_floats(global uint *to, floats value)
{
    store_uints(to, as_uints(value));
}

/* Asks for the words that a stream will soon come to, which need not exist. A core's own prefetcher loses
 * track of a few dozen columns. */
INLINE void fetch_ahead(global const uint *stream, uint words)
{
#if LANES > 1 && (defined(__x86_64__) || defined(__aarch64__))
    __builtin_prefetch((const void *)(size_t)(stream + words));
#else
    (void)stream;
    (void)words;
#endif
}

/* A bit for each true lane. */
INLINE uint lane_bits(mask lanes)
{
#if LANES == 1
    return lanes != 0;
#elif HAS_AVX512
    return __builtin_ia32_cvtd2mask512(lanes);
#elif LANES == 8 && defined(__AVX__)
    return (uint)__builtin_ia32_movmskps256(as_floats(lanes));
#else
    const uints bits = as_uints(lanes) & ((uints)1 << LANE_NUMBERS);
#if LANES == 16
    const uint8 eight = bits.lo | bits.hi;
#else
    const uint8 eight = bits;
#endif
    const uint4 four = eight.lo | eight.hi;
    return four.x | four.y | four.z | four.w;
#endif
}

/* As `?:`. Clang spells that as three bitwise operations, and in a long loop does not always find its way
 * back to the masked instruction. */
INLINE floats pick(mask lanes, floats yes, floats no)
{
#if HAS_AVX512
    return __builtin_ia32_selectps_512((ushort)lane_bits(lanes), yes, no);
#else
    return lanes ? yes : no;
#endif
}

/* Adds the value, times its weight if it is `weighted`, in those lanes of a sum that is not -0. Without
 * masked instructions it adds 0 in the others, which costs less than a blend. */
INLINE floats add_where(mask lanes, floats sum, floats value, floats weight, bool weighted)
{
#if LANES == 1 || HAS_AVX512
    return pick(lanes, weighted ? fma(value, weight, sum) : sum + value, sum);
#else
    value = as_floats(as_ints(value) & lanes);
    return weighted ? fma(value, weight, sum) : sum + value;
#endif
}

INLINE bool any_lane(mask lanes)
{
    return lane_bits(lanes) != 0;
}

/* Defines a function that folds the lanes into one value, half against half. */
#if LANES == 1
#define DEFINE_FOLD(name, type, pick)                                                                        \
    INLINE type name(type lanes)                                                                             \
    {                                                                                                        \
        return lanes;                                                                                        \
    }
#else
#if LANES == 16
#define FOLD_TO_EIGHT(lanes, pick) pick((lanes).lo, (lanes).hi)
#else
#define FOLD_TO_EIGHT(lanes, pick) (lanes)
#endif
#define DEFINE_FOLD(name, type, pick)                                                                        \
    INLINE type name(WIDE(type) lanes)                                                                       \
    {                                                                                                        \
        const type##8 eight = FOLD_TO_EIGHT(lanes, pick);                                                    \
        const type##4 four = pick(eight.lo, eight.hi);                                                       \
        const type##2 two = pick(four.lo, four.hi);                                                          \
        return pick(two.x, two.y);                                                                           \
    }
#endif

DEFINE_FOLD(least_float, float, LESSER)
DEFINE_FOLD(greatest_float, float, GREATER)
DEFINE_FOLD(least_uint, uint, LESSER)
DEFINE_FOLD(greatest_uint, uint, GREATER)

/* One lane does well to jump over work that it does not need; a packet would only mispredict the jump. */
#define SKIPS(needed) (LANES == 1 && !any_lane(needed))

#if LANES == 1
#define count_bits popcount
#define first_bit(bits) (31 - clz((bits) & (0u - (bits))))
#else
#define count_bits(bits) ((uint)__builtin_popcount(bits))
#define first_bit(bits) ((uint)__builtin_ctz(bits))

#if LANES == 8 && defined(__AVX2__)
/* For each set of four lanes, their numbers, a hexadecimal digit each and the first lowest. */
constant ushort numbers_in_set[] = {0x0, 0x0,  0x1,  0x10,  0x2,  0x20,  0x21,  0x210,
                                    0x3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210};
#endif

/* Writes the lanes that `bits` names side by side. It may overwrite LANES words. */
INLINE void store_chosen(private uint *to, uints value, uint bits)
{
#if HAS_AVX512
    *(private loose_uints *)to =
        as_uints(__builtin_ia32_compresssi512_mask(as_ints(value), (ints)0, (ushort)bits));
#elif LANES == 8 && defined(__AVX2__)
    const uint upper = numbers_in_set[bits >> 4] + 0x4444u;
    const uint numbers = numbers_in_set[bits & 15] | upper << 4 * count_bits(bits & 15);
    *(private loose_uints *)to =
        as_uints(__builtin_ia32_permvarsi256(as_ints(value), as_ints((uints)numbers >> 4 * LANE_NUMBERS)));
#else
#pragma unroll
    for (uint lane = 0; lane < LANES; lane++) {
        *to = value[lane];
        to += (bits >> lane) & 1;
    }
#endif
}
#endif

/* The words of some lanes, each at its own offset. Without AVX-512 a masked store may be slower than its
 * lanes one by one, so some_of() gives those of `bits` that are `alike`, or only the first, which must be. */
#if HAS_AVX512
typedef uints some_uints;
#define some_of(bits, alike) ((bits)&lane_bits(alike))
#define load_some(from, some) load_uints(from)
#define store_some(to, value, some)                                                                          \
    __builtin_ia32_storedqusi512_mask((int *)(size_t)(to), as_ints(value), (ushort)(some))
#else
typedef uint some_uints;
#define some_of(bits, alike) (1u << first_bit(bits))
#define load_some(from, some) ((from)[first_bit(some)])
#define store_some(to, value, some) ((to)[first_bit(some)] = (value))
#endif

#endif

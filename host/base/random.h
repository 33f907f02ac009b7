/* Random numbers for the host: a stream that follows from its key alone, the same on every machine. */
#ifndef BASE_RANDOM_H
#define BASE_RANDOM_H

#include <stdint.h>

typedef struct random_stream {
    uint64_t state;
} random_stream;

/* SplitMix64. */
static inline uint64_t random_next(random_stream *stream)
{
    uint64_t bits = stream->state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

/* The stream for one `topic`, such as an agent or a step, and one `purpose`. */
static inline random_stream random_keyed(uint32_t seed, uint32_t purpose, uint64_t topic)
{
    random_stream stream = {(uint64_t)purpose << 32 | seed};
    stream.state = random_next(&stream) ^ topic;
    return (random_stream){random_next(&stream)};
}

/* From 0 up to 1. */
static inline double random_fraction(random_stream *stream)
{
    return (double)(random_next(stream) >> 11) * 0x1p-53;
}

/* No two uses may share a purpose. One that varies by kind adds the kind's number. */
enum { RANDOM_STEP_KEY = 0, RANDOM_CITY = 4, RANDOM_TARGET = 0x10000, RANDOM_SPAWN = 0x100 };
enum { RANDOM_QUERY_POINTS = 0x60, RANDOM_QUERY_PICK = 0x61 };
enum { RANDOM_PACK_START = 0x90, RANDOM_TEMPER = 0xA0 };
enum { RANDOM_ROAMER = 0x30, RANDOM_ROAMED_PLACE };
enum { RANDOM_MIND = 0x70, RANDOM_AIM = 0x71 };

#endif

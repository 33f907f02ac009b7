/* A set of small numbers, a bit for each, that gives its members back in order. */
#ifndef BASE_NUMBER_SET_H
#define BASE_NUMBER_SET_H

#include <stdbool.h>

#include "base/status.h"

#define NO_NUMBER UINT32_MAX

/* Starts zeroed. */
typedef struct number_set {
    uint64_t *words;
    uint32_t word_count;
    uint32_t count; /* of members */
} number_set;

void set_destroy(number_set *self);

/* Makes room for the numbers below `end`. */
throng_status set_reserve(number_set *self, uint32_t end, throng_error *error);

void set_clear(number_set *self);

/* The least member from `first` on, or NO_NUMBER. */
uint32_t set_next(const number_set *self, uint32_t first);

/* Counts the ones that lie below the lowest set bit, in ever wider fields. */
static inline uint32_t lowest_bit(uint64_t bits)
{
    uint64_t below = ~bits & (bits - 1);
    below -= below >> 1 & 0x5555555555555555U;
    below = (below & 0x3333333333333333U) + (below >> 2 & 0x3333333333333333U);
    return (uint32_t)(((below + (below >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
}

static inline bool set_has(const number_set *self, uint32_t number)
{
    return self->words[number / 64] >> number % 64 & 1;
}

static inline void set_add(number_set *self, uint32_t number)
{
    self->count += !set_has(self, number);
    self->words[number / 64] |= (uint64_t)1 << number % 64;
}

static inline void set_remove(number_set *self, uint32_t number)
{
    self->count -= set_has(self, number);
    self->words[number / 64] &= ~((uint64_t)1 << number % 64);
}

/* The body may add and remove members. */
#define FOR_EACH_NUMBER(number, set)                                                                         \
    for (uint32_t number = set_next(set, 0); (number) != NO_NUMBER; (number) = set_next(set, (number) + 1))

#endif

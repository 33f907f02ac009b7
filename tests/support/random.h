/* Seeded random numbers, the same on every machine: `generator random = {seed};`. */
#ifndef TESTS_RANDOM_H
#define TESTS_RANDOM_H

#include <stdint.h>

typedef struct generator {
    uint64_t state;
} generator;

uint64_t random_bits(generator *self);

/* From 0 to `count` - 1. */
uint32_t random_below(generator *self, uint32_t count);

/* From `least` up to `most`. */
double random_between(generator *self, double least, double most);

#endif

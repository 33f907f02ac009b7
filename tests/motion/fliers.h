/* What the tests of fliers share. A failure fails the test, and arrays live until it ends. */
#ifndef TESTS_FLIERS_H
#define TESTS_FLIERS_H

#include "support/levels.h"

/* Knobs of a kind that minds nobody and may come to rest. */
#define LONER "reactions.own: ignore, speed.min: 0"

/* A column of whole numbers, in the world's order. */
uint32_t *read_words(throng_world *world, const char *column);

uint32_t count_in_phase(throng_world *world, uint32_t phase);

/* Takes steps, and fails if the straight line of any agent's step meets a triangle. Returns the mean length
 * of a step. */
double step_without_crossing(throng_world *world, uint32_t steps);

#endif

/* Small worlds that use every feature, and the length and seed of the tests that batter them. */
#ifndef TESTS_MENAGERIE_H
#define TESTS_MENAGERIE_H

#include "support/snapshots.h"

/* The YAML of a yard with fliers, walkers, senses, minds, packs, squads, bands and a scripted actor, in two
 * halves: the level, and all that lives on it. */
extern const char menagerie_yard[];
extern const char menagerie_cast[];

enum { KIND_WOLF, KIND_GUARD, KIND_BEE };

throng_world_def define_menagerie(void);
throng_world *make_menagerie(void);

/* A built-in scene with a few dozen agents and a small level. */
throng_world *make_small_builtin(const char *name);

/* `usual` times THRONG_TEST_LENGTH. */
uint32_t lengthened(uint32_t usual);

/* From THRONG_TEST_SEED and `stream`. */
generator seeded(uint32_t stream);

#endif

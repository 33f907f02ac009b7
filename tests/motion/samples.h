/* Seeded random scenes and populations, which between them take every path of the flock. */
#ifndef TESTS_SAMPLES_H
#define TESTS_SAMPLES_H

#include "support/worlds.h"

typedef enum layout {
    LAYOUT_EVEN,
    LAYOUT_CLUMPED,
    LAYOUT_SPARSE, /* small groups, kilometres apart */
    LAYOUT_NARROW, /* a box that is smaller than the ranges along some axes */
    LAYOUT_FAR,    /* thousands of kilometres from (0, 0, 0) */
    LAYOUT_PILED,  /* dense enough to be sampled, with many agents at one point */
    LAYOUT_COUNT
} layout;

/* Any run of this many seeds has every bound type, flat and not, with one kind and with four. */
enum { SAMPLE_VARIANTS = 12 };

/* A world that any sample can be loaded into. */
throng_world_def define_sample_world(void);

/* Replaces the world's scene and agents. Returns the scene's YAML. */
const char *load_sample(throng_world *world, layout shape, uint32_t seed, uint32_t count);

#endif

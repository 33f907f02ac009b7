/* The knob table: how a module declares its numbers, and the struct that it reads them into. */
#ifndef CONFIG_KNOB_H
#define CONFIG_KNOB_H

#include <stdbool.h>
#include <stddef.h>

#include <throng/scene.h>

/* One row. Its field in the module's struct is a double for a real, three for a vector, and a
 * uint32_t for the rest. "auto" reads as NaN, so only reals and vectors may allow it. */
typedef struct knob {
    const char *name;
    uint32_t type; /* THRONG_KNOB_... */
    size_t offset;
    const char *unit;
    double least;
    double most;
    const char *default_text;
    const char *help;
    const char *const *choices; /* ends with NULL */
    bool allows_auto;
} knob;

/* A module's rows: all of the world, or all of each kind. */
typedef struct knob_group {
    const knob *knobs;
    size_t count;
    bool per_kind;
} knob_group;

#endif

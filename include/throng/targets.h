/* Targets: the places that agents fly to and cluster round. docs/swarms.md has the details.
 *
 * Targets are numbered from 0, in the order of the scene's collection "targets". A world that has any gives
 * every agent three more columns: "target", and the read-only "phase" and "point". */
#ifndef THRONG_TARGETS_H
#define THRONG_TARGETS_H

#include "world.h"

enum { THRONG_MAX_TARGETS = 4096 };

/* Values of "target". An agent starts with the first, and follows its kind's knob until it is given a number.
 * A number that no target has counts as none. */
#define THRONG_TARGET_OF_KIND 0xFFFFFFFEU
#define THRONG_NO_TARGET 0xFFFFFFFFU

/* Values of "phase". */
enum {
    THRONG_PHASE_IDLE = 0, /* it has no target, or has not yet taken a step */
    THRONG_PHASE_TRAVELLING = 1,
    THRONG_PHASE_CLUSTERING = 2, /* "point" is the sphere's point that it flies to, or 0xFFFFFFFF */
    THRONG_PHASE_ARRIVED = 3     /* and stopped, because its sphere has no points */
};

/* Such as "travelling"; NULL past the last phase. The text is static. */
THRONG_API const char *throng_phase_name(uint32_t phase);

/* Targets are numbered from 0, in the order of the scene. */
THRONG_API uint32_t throng_target_count(const throng_world *world);

/* NULL past the last. The text lives until the world's scene next changes. */
THRONG_API const char *throng_target_name(const throng_world *world, uint32_t target);

/* Adds targets to the world's scene, with names such as "target7". `positions` has x, y, z for each. `first`
 * receives the first one's number, and may be NULL. */
THRONG_API throng_status throng_targets_add(throng_world *world, const double *positions, uint32_t count,
                                            uint32_t *first);

/* Move and read `count` targets: those listed, or with NULL those from 0 on. Moving is cheap enough for every
 * step, and does not edit the scene. A target stays where it is put until its timer next moves it, or one of
 * its knobs changes. Reading gives the places for the coming step. */
THRONG_API throng_status throng_targets_move(throng_world *world, const uint32_t *targets, uint32_t count,
                                             const double *positions);
THRONG_API throng_status throng_targets_read(throng_world *world, const uint32_t *targets, uint32_t count,
                                             double *positions);

#endif

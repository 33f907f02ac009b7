/* Where the targets are. That follows from the scene and the step, except where the caller has put one. */
#ifndef MOTION_TARGETS_H
#define MOTION_TARGETS_H

#include <throng/targets.h>

#include "base/bytes.h"
#include "motion/space.h"
#include "motion/target_knobs.h"

/* As the knobs allow. */
#define FURTHEST_TARGET 1e8

/* The caller's place for a target, which lasts until the target's next move or a change of its knobs. */
typedef struct target_hold {
    double position[3];
    uint64_t move;
    uint64_t recipe; /* the target's, when it was put there; 0 for no hold */
} target_hold;

typedef struct target_entry {
    target_settings settings; /* whose places live in the world's scene */
    uint64_t recipe;          /* a hash of its knobs, and never 0 */
    target_hold hold;
} target_entry;

/* Starts zeroed. */
typedef struct target_list {
    target_entry *items;
    uint32_t count;
    uint32_t room;
    uint32_t seed;
    double step_rate;
} target_list;

void targets_destroy(target_list *self);

/* Loses no hold, so that a refused scene can be undone. */
throng_status targets_configure(target_list *self, const throng_scene *scene, const space_settings *space,
                                throng_error *error);

/* Forgets the holds that have lapsed, so that no later change of knobs brings one back. */
void targets_release(target_list *self, uint64_t step);

/* Where the target is during that step. */
void targets_locate(const target_list *self, uint32_t number, uint64_t step, double position[3]);

void targets_hold(target_list *self, uint32_t number, uint64_t step, const double position[3]);

/* The holds' part of the state hash: 0 with none. */
uint64_t targets_hash(const target_list *self);

/* The holds, as docs/snapshots.md lays them out; nothing if there are none. Loading follows configuring. */
void targets_save(const target_list *self, byte_writer *out);
throng_status targets_load(target_list *self, uint64_t step, byte_reader *in, throng_error *error);

#endif

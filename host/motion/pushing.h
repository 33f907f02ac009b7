/* Obstacles that move onto fliers push them out. A move is only noted by the level; the fliers meet all the
 * moves together, before the next step or the next edit of agents. */
#ifndef MOTION_PUSHING_H
#define MOTION_PUSHING_H

#include "base/bytes.h"
#include "motion/flight.h"

typedef struct met_obstacle {
    throng_part_id id;
    throng_pose pose;
} met_obstacle;

/* Starts with its first field set, and the rest zeroed. */
typedef struct pushing {
    flight *flight;
    met_obstacle *met; /* the obstacles as the fliers last met them, in order of id */
    uint32_t met_count;
    uint32_t met_room;
    uint64_t met_revision;  /* the level's at that time; 0 if that is not known */
    device_table reaches;   /* as kernels/push.cl describes them */
    device_table obstacles; /* an Obstacle for each */
    program *program;
    kernel *kernel;
    bool due;
} pushing;

void pushing_destroy(pushing *self);

/* Works out what the obstacles have done, and makes a push due if there is anyone to push. It compiles the
 * first time, and allocates only when obstacles have been added. */
throng_status pushing_prepare(pushing *self, throng_error *error);

/* Queues the push if one is due. */
void pushing_queue(pushing *self, const Space *space);

/* What the fliers last met, as docs/snapshots.md lays it out; nothing if that is the level as it stands. */
void pushing_save(const pushing *self, byte_writer *out);

/* Follows a pushing_prepare on the loaded level. */
throng_status pushing_load(pushing *self, byte_reader *in, throng_error *error);

#endif

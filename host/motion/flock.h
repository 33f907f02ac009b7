/* The flock: the built-in neighbour rule. */
#ifndef MOTION_FLOCK_H
#define MOTION_FLOCK_H

#include "device/table.h"
#include "motion/ranges.h"
#include "motion/space.h"

typedef struct flock {
    grid *grid;
    kernel *kernel;
    kernel *plain_kernel; /* with one lane */
    search_plan plan;
    uint32_t kind_count;
    device_table kinds; /* a FlockKind for each kind in each search */
    double targets[THRONG_MAX_KINDS][3];
    double origin[3]; /* that the table's targets are from */
} flock;

/* `kernels` was built with flock.cl. */
throng_status flock_create(flock *self, grid *sorter, program *kernels, throng_error *error);
void flock_destroy(flock *self);

/* Works out the searches and their numbers, and adds the columns that they need. */
throng_status flock_configure(flock *self, const throng_scene *scene, const space_settings *space,
                              column_table *columns, throng_error *error);

/* Queues the sorts and searches, the last of which moves the agents. */
void flock_step(flock *self, const Space *space);

#endif

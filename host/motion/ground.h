/* The navmeshes as kernels/ground.h reads them: all in one mirror, which follows their changes. */
#ifndef MOTION_GROUND_H
#define MOTION_GROUND_H

#include "kernels/walk_layout.h"
#include "level/navigation.h"
#include "motion/mirror.h"

/* Where one pool's records lie. */
typedef struct ground_run {
    uint32_t first; /* word */
    uint32_t room;  /* records */
} ground_run;

typedef struct ground_mesh {
    ground_run patches, portals, details;
    uint32_t revision; /* that it mirrors */
} ground_mesh;

/* Starts zeroed. */
typedef struct ground {
    mirror words;
    ground_mesh meshes[MOST_NAVMESHES];
} ground;

/* The caller then flushes the mirror. */
throng_status ground_follow(ground *self, const navigation *source, throng_error *error);

#endif

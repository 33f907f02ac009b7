/* The navmeshes as kernels/ground.h reads them: all in one buffer, which follows their changes. */
#ifndef MOTION_GROUND_H
#define MOTION_GROUND_H

#include "device/device.h"
#include "kernels/walk_layout.h"
#include "level/navigation.h"

/* Where one pool's records lie. */
typedef struct ground_run {
    uint32_t first; /* word */
    uint32_t room;  /* records */
} ground_run;

typedef struct ground_mesh {
    ground_run patches, portals, details;
    uint32_t revision; /* that it shows */
} ground_mesh;

/* Starts zeroed. */
typedef struct ground {
    buffer words;
    ground_mesh meshes[MOST_NAVMESHES];
} ground;

/* Waits for the device if anything has changed. */
throng_status ground_follow(ground *self, device *owner, const navigation *source, throng_error *error);

#endif

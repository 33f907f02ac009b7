/* Where the ground and the action are. */
#ifndef VIZ_STAGE_H
#define VIZ_STAGE_H

#include "annotations.h"

/* The height of the ground grid: the bottom of the level, or else of the bounds. */
double stage_ground(const throng_world *world);

/* Turns the camera on the agents and markers, within `width` pixels. */
void stage_frame(const throng_world *world, const swarm *agents, const annotations *notes, camera *view,
                 float width);

box part_box(const throng_part_info *part);

#endif

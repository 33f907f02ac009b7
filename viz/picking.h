/* Finding what is under the pointer. */
#ifndef VIZ_PICKING_H
#define VIZ_PICKING_H

#include "render.h"

/* NULL if no marker is near the pixel. */
const marker *pick_marker(const picture *shown, const float pixel[2]);

/* Of those under the pixel, the nearest to the eye; or else the nearest to the pixel; or 0 if none is near.
 * It needs swarm_watch_ids. */
throng_id pick_agent(const picture *shown, const float pixel[2]);

/* The point of the level under the pixel, or else that at `height`. False if the pixel shows only sky. */
bool pick_surface(const picture *shown, const float pixel[2], double height, double point[3], bool *is_floor);

/* Where on the screen an agent's middle is, and half of its length in pixels. Returns its depth. */
float project_agent(const picture *shown, const double position[3], const look *own, float pixel[2],
                    float *radius);

#endif

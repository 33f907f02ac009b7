/* The fliers' rows of the table of overlays. */
#ifndef WORLD_FLIGHT_OVERLAYS_H
#define WORLD_FLIGHT_OVERLAYS_H

#include "base/canvas.h"

throng_status draw_targets(throng_world *world, canvas *sheet);
throng_status draw_sphere_points(throng_world *world, canvas *sheet);
throng_status draw_look_ahead(throng_world *world, canvas *sheet);

#endif

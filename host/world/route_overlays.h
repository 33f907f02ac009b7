/* Orders and routes, as lines and in words. */
#ifndef WORLD_ROUTE_OVERLAYS_H
#define WORLD_ROUTE_OVERLAYS_H

#include "base/canvas.h"
#include "base/description.h"
#include "world/world.h"

throng_status draw_routes(throng_world *world, canvas *sheet);
throng_status draw_route_searches(throng_world *world, canvas *sheet);
throng_status describe_order(throng_world *world, throng_id agent, description *text);

#endif

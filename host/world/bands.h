/* The bands' rows of the tables of overlays and of an agent's description. */
#ifndef WORLD_BANDS_H
#define WORLD_BANDS_H

#include "base/description.h"
#include "world/world.h"

throng_status describe_band(throng_world *world, throng_id agent, description *text);

throng_status draw_bands(throng_world *world, canvas *sheet);
throng_status draw_band_leaders(throng_world *world, canvas *sheet);

#endif

/* The packs' rows of the tables of overlays and of an agent's description. */
#ifndef WORLD_PACKS_H
#define WORLD_PACKS_H

#include "base/description.h"
#include "world/world.h"

throng_status describe_pack(throng_world *world, throng_id agent, description *text);

throng_status draw_packs(throng_world *world, canvas *sheet);
throng_status draw_pack_slots(throng_world *world, canvas *sheet);
throng_status draw_pack_calls(throng_world *world, canvas *sheet);

#endif

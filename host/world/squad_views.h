/* The squads' rows of the tables of overlays and of an agent's description. */
#ifndef WORLD_SQUAD_VIEWS_H
#define WORLD_SQUAD_VIEWS_H

#include "base/description.h"
#include "world/world.h"

throng_status describe_squad(throng_world *world, throng_id agent, description *text);

throng_status draw_squads(throng_world *world, canvas *sheet);
throng_status draw_share_ranges(throng_world *world, canvas *sheet);
throng_status draw_roles(throng_world *world, canvas *sheet);

#endif

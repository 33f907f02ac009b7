/* Actors and senses in the tables of overlays and of descriptions. */
#ifndef WORLD_SENSE_VIEWS_H
#define WORLD_SENSE_VIEWS_H

#include "base/canvas.h"
#include "base/description.h"
#include "world/world.h"

throng_status draw_actors(throng_world *world, canvas *sheet);
throng_status draw_sight(throng_world *world, canvas *sheet);
throng_status draw_noises(throng_world *world, canvas *sheet);
throng_status draw_beliefs(throng_world *world, canvas *sheet);

throng_status describe_beliefs(throng_world *world, throng_id agent, description *text);

#endif

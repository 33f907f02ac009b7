/* Throng, a swarm compute engine: the whole public API.
 *
 * These hold for every function, unless its comment says otherwise:
 *
 *     Failure    It returns a status. The cause is in the throng_error that it takes, or else in
 *                throng_world_error. A refused call changes nothing, and gives NULL for a new object.
 *     Ownership  It keeps no pointer that it is given. The caller ends the scenes, vocabularies, snapshots
 *                and worlds that it makes; any other pointer that it gives stays the library's.
 *     Threads    One caller at a time may use an object, and different objects are independent. Any thread
 *                may call a function that takes none.
 *     Arrays     Each has `count` entries, and may be NULL if that is 0.
 *     Units      Metres, seconds and degrees, with Y up. */
#ifndef THRONG_THRONG_H
#define THRONG_THRONG_H

#include "actors.h"
#include "agents.h"
#include "bands.h"
#include "combat.h"
#include "device.h"
#include "draw.h"
#include "events.h"
#include "level.h"
#include "measures.h"
#include "minds.h"
#include "navmesh.h"
#include "packs.h"
#include "queries.h"
#include "scene.h"
#include "senses.h"
#include "snapshot.h"
#include "squads.h"
#include "status.h"
#include "targets.h"
#include "team.h"
#include "walkers.h"
#include "watch.h"
#include "world.h"

#endif

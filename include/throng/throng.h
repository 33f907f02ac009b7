/* Throng, a swarm compute engine: the whole public API. */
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

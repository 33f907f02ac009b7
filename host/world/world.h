/* The inside of a world: its modules, in the order that they depend on each other. */
#ifndef WORLD_WORLD_H
#define WORLD_WORLD_H

#include "base/log.h"
#include "base/system.h"
#include "groups/groups.h"
#include "level/spatial.h"
#include "minds/abilities.h"
#include "minds/minds.h"
#include "minds/records.h"
#include "motion/flight.h"
#include "motion/flock.h"
#include "motion/pushing.h"
#include "motion/reduction.h"
#include "motion/rule.h"
#include "motion/walkers.h"
#include "senses/probes.h"
#include "senses/sensors.h"
#include "store/binding.h"
#include "store/watch.h"
#include "team/team.h"

struct throng_world {
    throng_error error;
    logger log;
    throng_world_def def; /* its scene and texts are the caller's, and are not read after creation */
    device *device;
    throng_vocabulary *vocabulary; /* NULL if the caller has none */
    watch watch;
    measuring measuring;
    char tile_folder[SYSTEM_PATH_SIZE]; /* empty if there is no cache */
    bool proven;                        /* the device has run a step's kernels */

    /* A snapshot replaces all from here on. */
    throng_scene *scene;
    char *scene_text; /* as last saved, since writing it would be most of a small save; NULL after an edit */
    size_t scene_text_size;
    space_settings space;
    program *kernels;
    store agents;
    body_view view;
    noise_list noises;
    actor_list actors;
    health health;
    level level;
    navigation navigation;
    spatial spatial;
    grid grid;
    target_list targets;
    orders orders;
    walkers walkers;
    flight flight;
    pushing pushing;
    flock flock;
    user_rule rule;
    point_kernels points;
    probes probes;
    relationships relationships;
    beliefs beliefs;
    sensors sensors;
    groups groups;
    surroundings surroundings;
    abilities abilities;
    minds *minds;
    record_book records;
    team team;
    throng_counters counters; /* of the last finished step */
    bool stepping;            /* a step is in flight */
    bool half_configured;     /* see world_fall_back */
    bool half_stepped;        /* the host could not take in all that the device did, so they disagree */
};

/* How every call that reads or changes a world begins: it refuses NULL, and finishes a step in flight. */
throng_status world_enter(throng_world *world);

/* The same, for a call that fills at most `capacity` items and says how many there are. */
throng_status world_enter_to_list(throng_world *world, const void *items, uint32_t capacity,
                                  const uint32_t *count);

/* That also refuses a world in a team, whose table of ids is empty. A call that works there begins with this.
 */
throng_status world_enter_with_team(throng_world *world);

/* Gives every module its numbers from `scene`. After a failure, call world_fall_back. */
throng_status world_configure(throng_world *world, const throng_scene *scene);

/* Returns the modules to the world's own scene, and keeps the error. If memory is too short even for that,
 * each call that enters the world tries again first. */
void world_fall_back(throng_world *world);

/* The same, after making the level follow the scene, and filling in the bounds that the scene leaves open. */
throng_status world_take_scene(throng_world *world, throng_scene *scene);

/* Rehearses a step, unless the device has run one. */
throng_status world_prove_device(throng_world *world);

/* Makes `draft` the world's scene if the edit that gave `status` and the modules allow it, and destroys
 * the scene that is left over. */
throng_status world_adopt(throng_world *world, throng_scene *draft, throng_status status);

/* Between steps, makes the view of the bodies valid, so that beliefs can be read and told. */
throng_status world_view_bodies(throng_world *world);

throng_belief world_show_belief(const throng_world *world, const belief *held);

/* These refuse a stale id: the first of an actor, and the second of an actor or an agent. */
throng_status world_find_actor(throng_world *world, throng_id id, actor **found);
throng_status world_check_figure(throng_world *world, throng_id id);

/* Spawns agents from checked inputs. */
throng_status world_spawn(throng_world *world, uint32_t count, const bindings *inputs, throng_id *ids);

/* Spawns the agents that the scene asks for. */
throng_status world_populate(throng_world *world);

/* Runs a step's kernels over the empty world, without counting it as a step. That proves the device, and a
 * driver that compiles at the first launch does so now. */
throng_status world_rehearse(throng_world *world);

#endif

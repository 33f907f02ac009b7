/* The scene calls that need to know the modules: making a scene with all their knobs, and rescaling it. */
#include <math.h>

#include "config/scene.h"
#include "groups/band_knobs.h"
#include "groups/pack_knobs.h"
#include "groups/squad_knobs.h"
#include "level/navmesh_knobs.h"
#include "level/part_knobs.h"
#include "level/scenery.h"
#include "level/spatial_knobs.h"
#include "minds/ability_knobs.h"
#include "minds/records.h"
#include "minds/task_knobs.h"
#include "minds/tree_knobs.h"
#include "motion/flight_knobs.h"
#include "motion/flock_knobs.h"
#include "motion/space.h"
#include "motion/target_knobs.h"
#include "motion/walk_knobs.h"
#include "senses/sense_knobs.h"
#include "store/actor_knobs.h"
#include "store/body_knobs.h"
#include "store/health.h"
#include "world/spawn_knobs.h"

/* The knob table, in the order that it is shown. */
static const knob_group *const groups[] = {
    &space_knobs,        &run_knobs,        &level_knobs,  &navmesh_knobs,      &query_budget_knobs,
    &spawn_knobs,        &body_knobs,       &flock_knobs,  &follower_knobs,     &flight_knobs,
    &walk_knobs,         &route_knobs,      &target_knobs, &obstacle_knobs,     &link_knobs,
    &query_knobs,        &query_test_knobs, &health_knobs, &sense_limit_knobs,  &sense_knobs,
    &actor_knobs,        &director_knobs,   &pack_knobs,   &squad_switch_knobs, &squad_knobs,
    &band_timing_knobs,  &band_knobs,       &signal_knobs, &mind_knobs,         &task_knobs,
    &kind_ability_knobs, &record_knobs,     &tree_knobs,   &ability_knobs,      NULL,
};

throng_status throng_scene_create(throng_scene **scene, throng_error *error)
{
    if (!scene)
        return fail(error, THRONG_BAD_INPUT, "the place for the scene is NULL");
    return scene_create(groups, scene, error);
}

throng_status throng_scene_load(const char *source, throng_scene **scene, throng_error *error)
{
    TRY(throng_scene_create(scene, error));
    return scene_keep_if(source ? scene_load(*scene, source, error)
                                : fail(error, THRONG_BAD_INPUT, "throng_scene_load: the source is NULL"),
                         scene);
}

throng_status throng_scene_parse(const char *name, const char *yaml, throng_scene **scene,
                                 throng_error *error)
{
    TRY(throng_scene_create(scene, error));
    return scene_keep_if(
        name && yaml ? scene_parse(*scene, name, yaml, error)
                     : fail(error, THRONG_BAD_INPUT, "throng_scene_parse: the name or the YAML is NULL"),
        scene);
}

static uint32_t first_greatest(const uint64_t *numbers, uint32_t count)
{
    uint32_t greatest = 0;
    for (uint32_t i = 1; i < count; i++)
        if (numbers[i] > numbers[greatest])
            greatest = i;
    return greatest;
}

/* Shares out the agents by largest remainder. A kind that this would wipe out, such as the one hawk over
 * a million starlings, then takes an agent from the most numerous. */
static void apportion(const spawn_settings *spawns, uint32_t kinds, uint64_t total, uint64_t agents,
                      uint64_t *shares)
{
    uint64_t remainders[THRONG_MAX_KINDS] = {0};
    uint64_t left = agents;
    for (uint32_t kind = 0; kind < kinds; kind++) {
        shares[kind] = agents * spawns[kind].count / total;
        remainders[kind] = agents * spawns[kind].count % total;
        left -= shares[kind];
    }
    for (; left > 0; left--) {
        const uint32_t kind = first_greatest(remainders, kinds);
        shares[kind]++;
        remainders[kind] = 0;
    }
    for (uint32_t kind = 0; kind < kinds; kind++) {
        const uint32_t donor = first_greatest(shares, kinds);
        if (spawns[kind].count > 0 && shares[kind] == 0 && shares[donor] > 1) {
            shares[donor]--;
            shares[kind]++;
        }
    }
}

/* Newton's method from above. The C library's cbrt rounds differently from one system to the next, and
 * the box's size decides every bit of the run. */
static double cube_root(double number)
{
    double root = INFINITY;
    double next = fmax(number, 1);
    while (next < root) {
        root = next;
        next = root - (root - number / (root * root)) / 3;
    }
    return root;
}

static throng_status set_for_kind(throng_scene *scene, uint32_t kind, const char *name, const double *numbers,
                                  uint32_t count, throng_error *error)
{
    char path[96];
    text_format(path, sizeof path, "kinds.%s.%s", throng_scene_kind_name(scene, kind), name);
    return throng_scene_set_numbers(scene, path, numbers, count, error);
}

/* Scales the box and the spawn areas about the box's centre, to `growth` times their volume or area. */
static throng_status grow_space(throng_scene *scene, space_settings space, const spawn_settings *spawns,
                                double growth, throng_error *error)
{
    const double factor = space.planar ? sqrt(growth) : cube_root(growth);
    const uint32_t axis_step = space.planar ? 2 : 1; /* skips Y */
    for (uint32_t axis = 0; axis < 3; axis += axis_step)
        space.size[axis] *= factor;
    TRY(throng_scene_set_numbers(scene, "bounds.size", space.size, 3, error));
    for (uint32_t kind = 0; kind < throng_scene_kind_count(scene); kind++) {
        spawn_settings spawn = spawns[kind];
        for (uint32_t axis = 0; axis < 3; axis += axis_step) {
            spawn.size[axis] *= factor;
            spawn.centre[axis] = space.centre[axis] + (spawn.centre[axis] - space.centre[axis]) * factor;
        }
        if (!isnan(spawn.size[0]))
            TRY(set_for_kind(scene, kind, "spawn.size", spawn.size, 3, error));
        if (!isnan(spawn.centre[0]))
            TRY(set_for_kind(scene, kind, "spawn.centre", spawn.centre, 3, error));
    }
    return THRONG_OK;
}

static throng_status rescale(throng_scene *scene, uint32_t agents, throng_error *error)
{
    const uint32_t kinds = throng_scene_kind_count(scene);
    if (kinds == 0 && agents > 0)
        return fail(error, THRONG_BAD_INPUT, "the scene has no kinds to give %u agents to; add one", agents);
    spawn_settings spawns[THRONG_MAX_KINDS] = {{0}};
    uint64_t total = 0;
    for (uint32_t kind = 0; kind < kinds; kind++) {
        scene_read(scene, &spawn_knobs, kind, &spawns[kind]);
        total += spawns[kind].count;
    }
    uint64_t shares[THRONG_MAX_KINDS] = {agents};
    if (total > 0)
        apportion(spawns, kinds, total, agents, shares);
    for (uint32_t kind = 0; kind < kinds; kind++)
        TRY(set_for_kind(scene, kind, "spawn.count", &(double){(double)shares[kind]}, 1, error));

    space_settings space;
    scene_read(scene, &space_knobs, 0, &space);
    /* A level does not grow, so neither does the box round it. */
    if (!space.keep_density || scene_has_level(scene) || total == 0 || agents == 0 || agents == total)
        return THRONG_OK;
    return grow_space(scene, space, spawns, (double)agents / (double)total, error);
}

throng_status throng_scene_rescale(throng_scene *scene, uint32_t agents, throng_error *error)
{
    if (!scene)
        return fail(error, THRONG_BAD_INPUT, "throng_scene_rescale: the scene is NULL");
    throng_scene *draft = NULL;
    TRY(throng_scene_copy(scene, &draft, error));
    const throng_status status = rescale(draft, agents, error);
    if (status == THRONG_OK)
        scene_swap(scene, draft);
    throng_scene_destroy(draft);
    return status;
}

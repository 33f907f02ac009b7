/* The bees workload: the built-in swarm clustered on one sphere, which is the densest crowd that a scene
 * makes, against the time that the flock's peer takes over the flock's own even spread. */
#include "workload.h"

enum { USUAL_AGENTS = 1000000, SETTLING_STEPS = 40 };

static throng_status make_scene(const workload_size *size, throng_scene **scene, throng_error *error)
{
    TRY(throng_scene_load("bees", scene, error));
    TRY(throng_scene_rescale(*scene, size->agents, error));
    TRY(throng_scene_set(*scene, "targets.flower.interval", "0", error));
    TRY(throng_scene_set(*scene, "targets.flower.position", "[-16, 8, 0]", error));
    TRY(throng_scene_set(*scene, "spawn.centre", "[-16, 8, 0]", error));
    return throng_scene_set(*scene, "spawn.size", "[7, 7, 7]", error);
}

static throng_status settle(const workload_size *size, throng_world *world, throng_error *error)
{
    (void)size;
    return workload_take_steps(world, SETTLING_STEPS, error);
}

static speed_target against_openmp(const workload_size *size)
{
    const bool usual = size->agents == USUAL_AGENTS && size->neighbours == flock_workload.usual.neighbours;
    return usual ? (speed_target){1, 2} : (speed_target){0, 0};
}

const workload bees_workload = {
    .name = "bees",
    .usual = {.agents = USUAL_AGENTS, .neighbours = 32, .steps = 10},
    .make_scene = make_scene,
    .populate = settle,
    .yardstick = &flock_workload,
    .peers = {{"flock-openmp", "flock in OpenMP", .target = against_openmp}},
};

/* Putting a population into a scene's box and a world. */
#include "cli/population.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

/* A face that must move goes this share of the side past the last agent. That is many float roundings,
 * so the agent is still inside on the device, even at the far face, which a wrapped box leaves out. */
static const double clearance = 1e-5;

typedef struct box {
    double centre[3], size[3];
    bool wraps, planar;
} box;

static throng_status get_box(const throng_scene *scene, box *bounds, throng_error *error)
{
    throng_knob_value value;
    TRY(throng_scene_get(scene, "bounds.centre", &value, error));
    memcpy(bounds->centre, value.numbers, sizeof bounds->centre);
    TRY(throng_scene_get(scene, "bounds.size", &value, error));
    memcpy(bounds->size, value.numbers, sizeof bounds->size);
    TRY(throng_scene_get(scene, "bounds.type", &value, error));
    bounds->wraps = strcmp(value.text, "wrap") == 0;
    TRY(throng_scene_get(scene, "world.planar", &value, error));
    bounds->planar = value.numbers[0] != 0;
    return THRONG_OK;
}

static bool holds(const box *bounds, int axis, double place)
{
    const double low = bounds->centre[axis] - bounds->size[axis] / 2;
    const double high = bounds->centre[axis] + bounds->size[axis] / 2;
    return (bounds->planar && axis == 1) || (place >= low && (bounds->wraps ? place < high : place <= high));
}

static bool holds_any(const box *bounds, const population *start)
{
    for (uint32_t i = 0; i < start->count; i++) {
        const double *position = start->agents[i].position;
        if (holds(bounds, 0, position[0]) && holds(bounds, 1, position[1]) && holds(bounds, 2, position[2]))
            return true;
    }
    return false;
}

/* True if the box changed. */
static bool fit_axis(box *bounds, int axis, const population *start, bool move)
{
    double least = INFINITY;
    double most = -INFINITY;
    for (uint32_t i = 0; i < start->count; i++) {
        least = fmin(least, start->agents[i].position[axis]);
        most = fmax(most, start->agents[i].position[axis]);
    }
    if (start->shared) {
        least = crew_fold(least, CREW_LEAST);
        most = -crew_fold(-most, CREW_LEAST);
    }
    if (move)
        bounds->centre[axis] = (least + most) / 2;
    const bool holds_least = holds(bounds, axis, least);
    const bool holds_most = holds(bounds, axis, most);
    if (holds_least && holds_most)
        return move;
    const double gap = clearance * fmax(bounds->size[axis], most - least);
    const double low = holds_least ? bounds->centre[axis] - bounds->size[axis] / 2 : least - gap;
    const double high = holds_most ? bounds->centre[axis] + bounds->size[axis] / 2 : most + gap;
    bounds->centre[axis] = (low + high) / 2;
    bounds->size[axis] = high - low;
    return true;
}

throng_status population_fit_box(const population *start, throng_scene *scene, throng_error *error)
{
    if (start->count + start->others == 0)
        return THRONG_OK;
    box bounds;
    TRY(get_box(scene, &bounds, error));
    const bool holds_own = holds_any(&bounds, start);
    const bool move = !(start->shared ? crew_any(holds_own) : holds_own);
    bool changed = false;
    for (int axis = 0; axis < 3; axis++)
        changed |= fit_axis(&bounds, axis, start, move);
    if (!changed)
        return THRONG_OK;
    TRY(throng_scene_set_numbers(scene, "bounds.centre", bounds.centre, 3, error));
    return throng_scene_set_numbers(scene, "bounds.size", bounds.size, 3, error);
}

static throng_status spawn_batch(const starter *agents, uint32_t count, throng_world *world,
                                 throng_error *error)
{
    const throng_input inputs[] = {
        {"position", agents->position, sizeof(starter), THRONG_F64},
        {"velocity", agents->velocity, sizeof(starter), THRONG_F64},
        {"kind", &agents->kind, sizeof(starter), THRONG_U32},
    };
    return from_world(world, throng_spawn(world, count, inputs, COUNT_OF(inputs), NULL), error);
}

/* A team spawns its ranks' batches in order, so a block from each makes a run of the rows. */
throng_status population_spawn(const population *start, throng_world *world, throng_error *error)
{
    const uint64_t block = start->shared ? SHARED_BLOCK : start->count;
    const uint64_t ranks = start->shared ? crew.team.ranks : 1;
    for (uint64_t done = 0; done * ranks < start->count + start->others; done += block) {
        const uint64_t left = done < start->count ? start->count - done : 0;
        TRY(spawn_batch(left ? start->agents + done : &(starter){0}, (uint32_t)(left < block ? left : block),
                        world, error));
    }
    return THRONG_OK;
}

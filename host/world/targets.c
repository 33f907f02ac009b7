/* The entry points of include/throng/targets.h. */
#include <math.h>

#include "config/scene.h"
#include "world/world.h"

const char *throng_phase_name(uint32_t phase)
{
    return phase < PHASES ? phase_names[phase] : NULL;
}

uint32_t throng_target_count(const throng_world *world)
{
    return world ? world->targets.count : 0;
}

const char *throng_target_name(const throng_world *world, uint32_t target)
{
    return target < throng_target_count(world) ? scene_entry_name(world->scene, &target_collection, target)
                                               : NULL;
}

static throng_status check_positions(const double *positions, uint32_t count, throng_error *error)
{
    if (count > 0 && !positions)
        return fail(error, THRONG_BAD_INPUT, "the positions are NULL");
    for (size_t i = 0; i < 3 * (size_t)count; i++)
        if (!(fabs(positions[i]) <= FURTHEST_TARGET))
            return fail(error, THRONG_BAD_INPUT,
                        "positions: %c of row %zu is %g, which is not within %g of 0", "xyz"[i % 3], i / 3,
                        positions[i], FURTHEST_TARGET);
    return THRONG_OK;
}

static throng_status check_numbers(throng_world *world, const uint32_t *targets, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if ((targets ? targets[i] : i) >= world->targets.count)
            return fail(&world->error, THRONG_BAD_INPUT, "the world has no target %u; it has %u, from 0 on",
                        targets ? targets[i] : i, world->targets.count);
    return THRONG_OK;
}

/* Each is named after its number, or after a later one if the scene has taken that name. */
static throng_status add_entries(throng_scene *scene, const double *positions, uint32_t count,
                                 throng_error *error)
{
    uint32_t suffix = scene_entry_count(scene, &target_collection);
    for (size_t i = 0; i < count; i++) {
        char name[NAME_SIZE];
        uint32_t taken = 0;
        do
            text_format(name, sizeof name, "target%u", suffix++);
        while (scene_find_entry(scene, &target_collection, name, &taken, NULL) == THRONG_OK);
        TRY(throng_scene_add_entry(scene, target_collection.name, name, NULL, error));
        char path[3 * NAME_SIZE];
        text_format(path, sizeof path, "%s.%s.position", target_collection.name, name);
        TRY(throng_scene_set_numbers(scene, path, positions + 3 * i, 3, error));
    }
    return THRONG_OK;
}

throng_status throng_targets_add(throng_world *world, const double *positions, uint32_t count,
                                 uint32_t *first)
{
    TRY(world_enter(world));
    const uint32_t before = world->targets.count;
    if (count > THRONG_MAX_TARGETS - before)
        return fail(&world->error, THRONG_BAD_INPUT, "%u more targets would be over the limit of %d", count,
                    THRONG_MAX_TARGETS);
    TRY(check_positions(positions, count, &world->error));
    throng_scene *draft = NULL;
    TRY(throng_scene_copy(world->scene, &draft, &world->error));
    TRY(world_adopt(world, draft, add_entries(draft, positions, count, &world->error)));
    if (first)
        *first = before;
    return THRONG_OK;
}

throng_status throng_targets_move(throng_world *world, const uint32_t *targets, uint32_t count,
                                  const double *positions)
{
    TRY(world_enter(world));
    TRY(check_numbers(world, targets, count));
    TRY(check_positions(positions, count, &world->error));
    for (uint32_t i = 0; i < count; i++)
        targets_hold(&world->targets, targets ? targets[i] : i, world->counters.steps,
                     positions + (size_t)3 * i);
    return THRONG_OK;
}

throng_status throng_targets_read(throng_world *world, const uint32_t *targets, uint32_t count,
                                  double *positions)
{
    TRY(world_enter(world));
    TRY(check_numbers(world, targets, count));
    if (count > 0 && !positions)
        return fail(&world->error, THRONG_BAD_INPUT, "the place for the positions is NULL");
    for (uint32_t i = 0; i < count; i++)
        targets_locate(&world->targets, targets ? targets[i] : i, world->counters.steps,
                       positions + (size_t)3 * i);
    return THRONG_OK;
}

/* Changes a world's knobs. All that follows from them is worked out here, never in a step. */
#include <stdlib.h>
#include <string.h>

#include "config/scene.h"
#include "groups/squads.h"
#include "world/world.h"

static throng_status configure_senses(throng_world *world, const throng_scene *scene, column_table *columns)
{
    throng_error *error = &world->error;
    const double step_rate = world->space.step_rate;
    probes_configure(&world->probes, scene);
    TRY(health_configure(&world->health, scene, step_rate, columns, error));
    TRY(relationships_configure(&world->relationships, scene, world->health.active, columns, error));
    beliefs_configure(&world->beliefs, scene, step_rate, columns);
    return sensors_configure(&world->sensors, step_rate, error);
}

throng_status world_configure(throng_world *world, const throng_scene *scene)
{
    throng_error *error = &world->error;
    world->half_configured = true;
    TRY(team_admit(&world->team, scene, error));
    column_table columns;
    columns_start(&columns, throng_scene_kind_count(scene));
    const space_settings before = world->space;
    scene_read(scene, &space_knobs, 0, &world->space);
    world->agents.displaced |= !space_has_same_box(&before, &world->space);
    TRY(navigation_configure(&world->navigation, scene, error));
    TRY(spatial_configure(&world->spatial, scene, world->space.seed, error));
    TRY(targets_configure(&world->targets, scene, &world->space, error));
    orders_include_fliers(&world->orders, scene_has_flying_minds(scene));
    TRY(orders_configure(&world->orders, scene, &columns, error));
    TRY(walkers_configure(&world->walkers, scene, &columns, error));
    TRY(flight_configure(&world->flight, scene, &world->space, &columns, error));
    TRY(rule_configure(&world->rule, scene, &columns, error));
    if (!world->rule.active)
        TRY(flock_configure(&world->flock, scene, &world->space, &columns, error));
    TRY(configure_senses(world, scene, &columns));
    TRY(groups_configure(&world->groups, scene, &columns, error));
    TRY(abilities_configure(&world->abilities, scene, &columns, error));
    TRY(minds_configure(world->minds, scene, &columns, error));
    records_configure(&world->records, scene);
    TRY(actors_configure(&world->actors, scene, &columns, error)); /* whose scripts may name any column */
    TRY(team_configure(&world->team, world->rule.active ? &world->rule.plan : &world->flock.plan, &columns,
                       error));
    minds_adopt(world->minds); /* while the rows that their tasks let go of are still there */
    /* The last that can fail, because only this and what follows can lose anything. */
    TRY(store_arrange(&world->agents, &columns, error));
    actors_commit(&world->actors, scene);
    health_commit(&world->health);
    sensors_commit(&world->sensors);
    squads_commit(world->groups.squads);
    world->agents.viewed = world->half_configured = false;
    return THRONG_OK;
}

void world_fall_back(throng_world *world)
{
    const throng_error cause = world->error;
    world_configure(world, world->scene);
    world->error = cause;
}

throng_status world_adopt(throng_world *world, throng_scene *draft, throng_status status)
{
    if (status == THRONG_OK) {
        status = world_take_scene(world, draft);
        if (status == THRONG_OK) {
            scene_swap(world->scene, draft);
            free(world->scene_text);
            world->scene_text = NULL;
            targets_release(&world->targets, world->counters.steps);
        } else {
            world_fall_back(world);
        }
    }
    throng_scene_destroy(draft);
    return status;
}

const throng_scene *throng_world_scene(const throng_world *world)
{
    return world ? world->scene : NULL;
}

throng_status throng_world_set(throng_world *world, const char *path, const char *value)
{
    TRY(world_enter_with_team(world));
    throng_scene *draft = NULL;
    TRY(throng_scene_copy(world->scene, &draft, &world->error));
    return world_adopt(world, draft, throng_scene_set(draft, path, value, &world->error));
}

throng_status throng_world_set_numbers(throng_world *world, const char *path, const double *numbers,
                                       uint32_t count)
{
    TRY(world_enter_with_team(world));
    throng_scene *draft = NULL;
    TRY(throng_scene_copy(world->scene, &draft, &world->error));
    return world_adopt(world, draft, throng_scene_set_numbers(draft, path, numbers, count, &world->error));
}

static throng_status check_kinds(throng_world *world, const throng_scene *scene)
{
    for (uint32_t kind = 0; kind < throng_scene_kind_count(world->scene); kind++) {
        const char *own = throng_scene_kind_name(world->scene, kind);
        const char *other = throng_scene_kind_name(scene, kind);
        if (!other || strcmp(own, other) != 0)
            return fail(&world->error, THRONG_BAD_INPUT,
                        "the scene's kind %u must be '%s', as in the world; to drop or reorder kinds, make a "
                        "new world",
                        kind, own);
    }
    return THRONG_OK;
}

throng_status throng_world_apply(throng_world *world, const throng_scene *scene)
{
    TRY(world_enter_with_team(world));
    throng_scene *draft = NULL;
    TRY(throng_scene_copy(scene, &draft, &world->error));
    return world_adopt(world, draft, check_kinds(world, draft));
}

/* The entry points of include/throng/actors.h and combat.h. */
#include <inttypes.h>
#include <string.h>

#include "store/actor_knobs.h"
#include "world/world.h"

throng_status world_find_actor(throng_world *world, throng_id id, actor **found)
{
    *found = actors_get(&world->actors, id);
    if (*found)
        return THRONG_OK;
    return fail(&world->error, THRONG_STALE_ID,
                is_actor(id) ? "the actor %" PRIu64 " has been removed, or never was"
                             : "%" PRIu64 " is not an actor's id",
                id);
}

throng_status world_check_figure(throng_world *world, throng_id id)
{
    actor *found = NULL;
    return is_actor(id) ? world_find_actor(world, id, &found)
                        : ids_check(&world->agents.ids, &id, 1, false, &world->error);
}

static throng_status enter_actor(throng_world *world, throng_id id, actor **found)
{
    TRY(world_enter(world));
    return world_find_actor(world, id, found);
}

/* Puts the item's place in its list before the cause of a failure. */
static throng_status blame_item(throng_world *world, const char *noun, uint32_t index, throng_status status)
{
    return status == THRONG_OK ? status
                               : fail(&world->error, status, "%s %u: %s", noun, index, world->error.message);
}

void throng_actor_def_init(throng_actor_def *def, uint32_t size)
{
    if (!def || size < sizeof def->size)
        return;
    const throng_actor_def usual = actor_def_default();
    memset(def, 0, size);
    memcpy(def, &usual, size < sizeof *def ? size : sizeof *def);
    def->size = size;
}

throng_status throng_actor_add(throng_world *world, const throng_actor_def *def, throng_id *id)
{
    TRY(world_enter(world));
    if (!def || def->size != sizeof *def)
        return fail(
            &world->error, THRONG_BAD_INPUT,
            "the actor's definition is NULL or not of this library's size; start from throng_actor_def_init");
    TRY(actor_def_check(def, throng_scene_kind_count(world->scene), &world->error));
    throng_id unwanted = 0;
    return actors_add(&world->actors, def, id ? id : &unwanted, &world->error);
}

throng_status throng_actor_remove(throng_world *world, throng_id id)
{
    actor *one = NULL;
    TRY(enter_actor(world, id, &one));
    if (one->of_scene)
        return fail(&world->error, THRONG_BAD_INPUT,
                    "the actor '%s' is the scene's; to remove it, apply a scene that lacks it", one->name);
    actors_remove(&world->actors, one);
    return THRONG_OK;
}

uint32_t throng_actors(const throng_world *world, throng_id *ids, uint32_t capacity)
{
    uint32_t count = 0;
    if (!world)
        return 0;
    FOR_EACH_ACTOR(one, &world->actors) {
        if (ids && count < capacity)
            ids[count] = one->id;
        count++;
    }
    return count;
}

throng_id throng_actor_find(const throng_world *world, const char *name)
{
    if (world && name && name[0])
        FOR_EACH_ACTOR(one, &world->actors)
            if (strcmp(one->name, name) == 0)
                return one->id;
    return 0;
}

const char *throng_actor_name(const throng_world *world, throng_id id)
{
    const actor *one = world ? actors_get(&world->actors, id) : NULL;
    return one ? one->name : NULL;
}

throng_status throng_actor_read(throng_world *world, throng_id id, throng_actor_info *info, uint32_t size)
{
    actor *one = NULL;
    TRY(enter_actor(world, id, &one));
    if (!info)
        return fail(&world->error, THRONG_BAD_INPUT, "the place for the actor is NULL");
    throng_actor_info now = {.size = size < sizeof now ? size : sizeof now,
                             .scripted = !one->paused && one->next_command < one->command_count,
                             .pose = one->pose,
                             .velocity = {one->velocity[0], one->velocity[1], one->velocity[2]},
                             .health = one->health,
                             .confidence_cap = one->confidence_cap,
                             .def = one->def};
    now.def.name = one->name;
    now.def.team = one->team;
    memset(info, 0, size);
    memcpy(info, &now, now.size);
    return THRONG_OK;
}

throng_status throng_actors_pose(throng_world *world, const throng_id *ids, uint32_t count,
                                 const throng_actor_pose *poses)
{
    TRY(world_enter(world));
    if (count > 0 && (!ids || !poses))
        return fail(&world->error, THRONG_BAD_INPUT, "the actors or their poses are NULL");
    actor *one = NULL;
    for (uint32_t i = 0; i < count; i++) {
        TRY(blame_item(world, "pose", i, world_find_actor(world, ids[i], &one)));
        TRY(blame_item(world, "pose", i, actor_check_pose(&poses[i], &world->error)));
    }
    for (uint32_t i = 0; i < count; i++) {
        one = &world->actors.items[slot_of_id(ids[i])];
        actor_pose(one, &poses[i]);
        one->paused = true;
    }
    return THRONG_OK;
}

throng_status throng_actor_run_script(throng_world *world, throng_id id, uint32_t running)
{
    actor *one = NULL;
    TRY(enter_actor(world, id, &one));
    one->paused = !running;
    return THRONG_OK;
}

throng_status throng_actor_attack(throng_world *world, throng_id id)
{
    actor *one = NULL;
    TRY(enter_actor(world, id, &one));
    one->attacking = true;
    return THRONG_OK;
}

throng_status throng_actor_cap_confidence(throng_world *world, throng_id id, double cap)
{
    actor *one = NULL;
    TRY(enter_actor(world, id, &one));
    if (!(cap >= 0 && cap <= 1))
        return fail(&world->error, THRONG_BAD_INPUT, "cap: %g is not from 0 to 1", cap);
    actors_cap(&world->actors, one, cap);
    return THRONG_OK;
}

throng_status throng_actor_revive(throng_world *world, throng_id id)
{
    actor *one = NULL;
    TRY(enter_actor(world, id, &one));
    actors_revive(&world->actors, one);
    return THRONG_OK;
}

throng_status throng_make_noises(throng_world *world, const throng_noise *noises, uint32_t count)
{
    TRY(world_enter(world));
    if (count > 0 && !noises)
        return fail(&world->error, THRONG_BAD_INPUT, "the noises are NULL");
    TRY(noises_reserve(&world->noises, count, &world->error));
    for (uint32_t i = 0; i < count; i++) {
        TRY(blame_item(world, "noise", i, noise_check(&noises[i], &world->error)));
        if (noises[i].instigator)
            TRY(blame_item(world, "noise", i, world_check_figure(world, noises[i].instigator)));
    }
    for (uint32_t i = 0; i < count; i++)
        TRY(noises_add(&world->noises, &noises[i], &world->error));
    return THRONG_OK;
}

static throng_status check_blow(throng_world *world, const throng_blow *blow)
{
    TRY(world_check_figure(world, blow->victim));
    if (!is_actor(blow->victim) && !world->health.active)
        return fail(&world->error, THRONG_BAD_INPUT, "no kind can be hurt; give one a health.max");
    return blow_check(blow, &world->error);
}

throng_status throng_damage(throng_world *world, const throng_blow *blows, uint32_t count)
{
    TRY(world_enter(world));
    if (count > 0 && !blows)
        return fail(&world->error, THRONG_BAD_INPUT, "the blows are NULL");
    for (uint32_t i = 0; i < count; i++)
        TRY(blame_item(world, "blow", i, check_blow(world, &blows[i])));
    TRY(health_reserve(&world->health, count, &world->error));
    for (uint32_t i = 0; i < count; i++)
        TRY(health_strike(&world->health, blows[i], &world->error));
    return THRONG_OK;
}

throng_status throng_cast_at_agents(throng_world *world, const throng_ray *rays, uint32_t count,
                                    uint32_t kinds, throng_agent_hit *hits)
{
    TRY(world_enter(world));
    return probes_cast(&world->probes, rays, count, kinds, hits, &world->error);
}

throng_status throng_find_agents(throng_world *world, const throng_sphere *spheres, uint32_t count,
                                 uint32_t kinds, uint32_t *starts, throng_id *ids, uint32_t capacity)
{
    TRY(world_enter(world));
    return probes_find(&world->probes, spheres, count, kinds, starts, ids, capacity, &world->error);
}

/* The order of a step. */
#include "world/world.h"

/* Whether the host goes by the bodies in this step. */
static bool thinks(const throng_world *world)
{
    return world->relationships.active || groups_are_active(&world->groups) ||
           minds_are_active(world->minds) || world->abilities.shots.count > 0;
}

static throng_status prepare_senses(throng_world *world)
{
    if (!thinks(world))
        return THRONG_OK;
    TRY(bodies_make_room(&world->view, &world->agents, &world->error));
    TRY(relationships_refresh(&world->relationships, &world->error));
    return sensors_make_room(&world->sensors, &world->error);
}

/* First in the queue, so that the host can think while the device moves the bodies. */
static void queue_senses(throng_world *world)
{
    if (!thinks(world))
        return;
    bodies_request(&world->view, &world->agents, "readback");
    sensors_queue(&world->sensors, world->counters.steps);
    device_mark(world->device);
}

static void move_fliers(void *context, Space *space)
{
    throng_world *world = context;
    flight_steer(&world->flight, space, world->counters.steps);
    if (world->rule.active)
        rule_step(&world->rule, space, world->counters.steps);
    else
        flock_step(&world->flock, space);
    flight_contain(&world->flight, space);
}

static void queue_step(throng_world *world)
{
    Space space = space_for_step(&world->space, world->agents.origin, world->counters.steps);
    const bool flies = world->rule.active || !walkers_are_alone(&world->walkers);
    pushing_queue(&world->pushing, &space);
    grid_wrap(&world->grid, &space);
    orders_steer_fliers(&world->orders);
    queue_senses(world);
    if (world->team.active)
        team_step(&world->team, &space, move_fliers, world, &world->error);
    else if (flies)
        move_fliers(world, &space);
    walkers_step(&world->walkers, &space, flies);
    orders_request_reports(&world->orders);
    grid_request_tally(&world->grid);
}

/* The host's work before the device's, and all that may need memory. */
static throng_status prepare_step(throng_world *world)
{
    TRY(navigation_step(&world->navigation, &world->error));
    TRY(actors_step(&world->actors, 1 / world->space.step_rate, &world->error));
    TRY(orders_teleport_all(&world->orders, &world->error));
    TRY(walkers_prepare(&world->walkers, world->counters.steps, &world->error));
    TRY(orders_dispatch(&world->orders, &world->error));
    TRY(prepare_senses(world));
    TRY(watch_make_room(&world->watch, &world->agents, &world->error));
    TRY(pushing_prepare(&world->pushing, &world->error));
    return THRONG_OK;
}

/* Passes on the status of a part of a step. If that failed, it leaves nothing that is valid only within one.
 */
static throng_status tidy_after(throng_world *world, throng_status status)
{
    if (status != THRONG_OK)
        actors_postpone_attacks(&world->actors);
    return status;
}

throng_status throng_step_begin(throng_world *world)
{
    TRY(world_enter_with_team(world));
    if (flight_is_outdated(&world->flight))
        TRY(world_configure(world, world->scene));
    device_restart_timing(world->device);
    TRY(tidy_after(world, prepare_step(world)));
    queue_step(world);
    device_listen(world->device, (stage_listener){0});
    watch_request(&world->watch, &world->agents);
    device_flush(world->device);
    TRY(device_check(world->device, &world->error));
    world->stepping = true;
    return THRONG_OK;
}

static throng_status decide(throng_world *world)
{
    throng_error *error = &world->error;
    const uint64_t start = system_nanoseconds();
    TRY(abilities_suffer(&world->abilities, error));
    TRY(groups_step(&world->groups, error));
    world->counters.group_visits = world->groups.nearby.visits;
    TRY(minds_think(world->minds, &world->counters.decisions, error));
    TRY(abilities_step(&world->abilities, error));
    const bool has_decided = minds_are_active(world->minds) || groups_are_active(&world->groups);
    world->counters.think_ms = has_decided ? (double)(system_nanoseconds() - start) * 1e-6 : 0;
    world->counters.total_think_ms += world->counters.think_ms;
    return THRONG_OK;
}

static throng_status think(throng_world *world)
{
    throng_error *error = &world->error;
    const uint32_t *reports = NULL;
    TRY(device_wait_for_mark(world->device, error));
    TRY(sensors_collect(&world->sensors, &reports, &world->counters.sense_tests, error));
    TRY(health_land(&world->health, error));
    orders_fell(&world->orders, &world->health.fatal);
    world->beliefs.now = (uint32_t)world->counters.steps;
    TRY(beliefs_update(&world->beliefs, reports, &world->noises, &world->health, error));
    noises_fade(&world->noises, world->counters.steps);
    TRY(decide(world));
    return orders_plan(&world->orders, error);
}

static throng_status finish(throng_world *world)
{
    world->stepping = world->agents.viewed = false;
    events_restart(&world->agents.events);
    const throng_status thought = think(world);
    TRY(device_wait(world->device, &world->error));
    TRY(thought);
    watch_show(&world->watch, &world->agents);
    grid_take_tally(&world->grid, &world->counters);
    world->counters.launches = device_launch_count(world->device);
    TRY(orders_take_reports(&world->orders, &world->counters, &world->error));
    TRY(probes_attack(&world->probes, &world->health, &world->error));
    TRY(rule_finish(&world->rule, &world->error));
    TRY(team_finish(&world->team, world->rule.active, &world->counters, &world->error));
    TRY(spatial_end_step(&world->spatial, &world->error));
    TRY(shots_find_walls(&world->abilities.shots, &world->level, &world->error));
    TRY(health_bury(&world->health, &world->error));
    minds_listen(world->minds);
    world->counters.steps++;
    targets_release(&world->targets, world->counters.steps);
    return THRONG_OK;
}

throng_status throng_step_finish(throng_world *world)
{
    if (!world)
        return THRONG_BAD_INPUT;
    if (!world->stepping)
        return device_check(world->device, &world->error);
    const throng_status status = tidy_after(world, finish(world));
    world->half_stepped = status == THRONG_NO_MEMORY;
    return status;
}

throng_status throng_step(throng_world *world)
{
    TRY(throng_step_begin(world));
    return throng_step_finish(world);
}

throng_status world_enter_with_team(throng_world *world)
{
    TRY(throng_step_finish(world));
    if (world->half_stepped)
        return fail(&world->error, THRONG_NO_MEMORY,
                    "memory ran out in the middle of a step; load a snapshot, or restart the world");
    return world->half_configured ? world_configure(world, world->scene) : THRONG_OK;
}

throng_status world_enter(throng_world *world)
{
    if (world && world->team.active)
        return fail(&world->error, THRONG_BAD_INPUT,
                    "a world in a team cannot do that; throng/team.h lists what it can");
    return world_enter_with_team(world);
}

throng_status world_enter_to_list(throng_world *world, const void *items, uint32_t capacity,
                                  const uint32_t *count)
{
    TRY(world_enter(world));
    if (!count || (capacity && !items))
        return fail(&world->error, THRONG_BAD_INPUT, "the array or the place for the count is NULL");
    return THRONG_OK;
}

throng_status world_rehearse(throng_world *world)
{
    TRY(prepare_senses(world));
    queue_step(world);
    TRY(device_wait(world->device, &world->error));
    device_forget_timing(world->device);
    return THRONG_OK;
}

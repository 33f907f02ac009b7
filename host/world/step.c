/* The order of a step. */
#include "world/world.h"

static void queue_step(throng_world *world)
{
    Space space = space_for_step(&world->space, world->agents.origin, world->counters.steps);
    device_restart_timing(world->device);
    pushing_queue(&world->pushing, &space);
    grid_wrap(&world->grid, &space);
    flight_steer(&world->flight, &space, world->counters.steps);
    if (world->rule.active)
        rule_step(&world->rule, &space, world->counters.steps);
    else
        flock_step(&world->flock, &space);
    flight_contain(&world->flight, &space);
    grid_request_tally(&world->grid);
}

throng_status throng_step_begin(throng_world *world)
{
    TRY(world_enter(world));
    if (flight_is_outdated(&world->flight))
        TRY(world_configure(world, world->scene));
    TRY(navigation_step(&world->navigation, &world->error));
    TRY(watch_make_room(&world->watch, &world->agents, &world->error));
    TRY(pushing_prepare(&world->pushing, &world->error));
    queue_step(world);
    device_listen(world->device, (stage_listener){0});
    watch_request(&world->watch, &world->agents);
    device_flush(world->device);
    TRY(device_check(world->device, &world->error));
    world->stepping = true;
    return THRONG_OK;
}

throng_status throng_step_finish(throng_world *world)
{
    if (!world)
        return THRONG_BAD_INPUT;
    if (!world->stepping)
        return device_check(world->device, &world->error);
    world->stepping = false;
    TRY(device_wait(world->device, &world->error));
    watch_show(&world->watch, &world->agents);
    grid_take_tally(&world->grid, &world->counters);
    world->counters.launches = device_launch_count(world->device);
    world->agents.events.count = 0;
    TRY(rule_finish(&world->rule, &world->error));
    TRY(spatial_end_step(&world->spatial, &world->error));
    world->counters.steps++;
    targets_release(&world->targets, world->counters.steps);
    return THRONG_OK;
}

throng_status throng_step(throng_world *world)
{
    TRY(throng_step_begin(world));
    return throng_step_finish(world);
}

throng_status world_enter(throng_world *world)
{
    return throng_step_finish(world);
}

throng_status world_rehearse(throng_world *world)
{
    queue_step(world);
    TRY(device_wait(world->device, &world->error));
    device_forget_timing(world->device);
    return THRONG_OK;
}

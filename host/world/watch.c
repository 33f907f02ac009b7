/* The entry points of include/throng/watch.h. */
#include "world/world.h"

throng_status throng_watch(throng_world *world, const char *const *names, uint32_t count)
{
    TRY(world_enter(world));
    return watch_choose(&world->watch, &world->agents, names, count, &world->error);
}

throng_status throng_watched(throng_world *world, const char *name, throng_watched_column *found)
{
    return world ? watch_find(&world->watch, name, found, &world->error) : THRONG_BAD_INPUT;
}

typedef struct inspection {
    throng_world *world;
    throng_stage_fn *after_stage;
    void *context;
} inspection;

/* Both frames have room, so only the device can fail here, and the step then reports that. */
static void show_stage(void *context, const char *stage)
{
    const inspection *job = context;
    if (watch_refresh(&job->world->watch, &job->world->agents, NULL) == THRONG_OK)
        job->after_stage(job->context, stage);
}

throng_status throng_step_by_stage(throng_world *world, throng_stage_fn *after_stage, void *context)
{
    TRY(world_enter(world));
    if (!after_stage)
        return fail(&world->error, THRONG_BAD_INPUT, "the function to call after each stage is NULL");
    TRY(watch_refresh(&world->watch, &world->agents, &world->error));
    /* The step ends the last stage, and with it the listening, once all is queued. */
    device_listen(world->device, (stage_listener){show_stage, &(inspection){world, after_stage, context}});
    const throng_status status = throng_step(world);
    device_listen(world->device, (stage_listener){0});
    return status;
}

/* The entry points of include/throng/minds.h. */
#include <string.h>

#include <throng/squads.h>

#include "config/scene.h"
#include "minds/tree_knobs.h"
#include "world/world.h"

static throng_status enter_with(throng_world *world, const throng_id *ids, uint32_t count)
{
    TRY(world_enter(world));
    return ids_check(&world->agents.ids, ids, count, false, &world->error);
}

/* With NO_ENTRY, no signal. */
static void rouse(throng_world *world, const throng_id *ids, uint32_t count, uint32_t signal)
{
    id_cursor cursor = ids_cursor(ids);
    for (uint32_t i = 0, slot = 0; i < count; i++) {
        ids_next_slots(&world->agents.ids, &cursor, &slot, 1);
        if (signal == NO_ENTRY)
            minds_wake(world->minds, slot);
        else
            minds_signal(world->minds, slot, signal);
    }
}

throng_status throng_minds_wake(throng_world *world, const throng_id *ids, uint32_t count)
{
    TRY(enter_with(world, ids, count));
    rouse(world, ids, count, NO_ENTRY);
    return THRONG_OK;
}

throng_status throng_minds_signal(throng_world *world, const throng_id *ids, uint32_t count,
                                  const char *signal)
{
    TRY(enter_with(world, ids, count));
    for (uint32_t number = 0; signal && scene_signal(world->scene, number); number++)
        if (strcmp(scene_signal(world->scene, number), signal) == 0) {
            rouse(world, ids, count, number);
            return THRONG_OK;
        }
    return fail(&world->error, THRONG_BAD_INPUT,
                "'%.64s' is not among the scene's signals; add it to that list", signal ? signal : "");
}

throng_status throng_minds_ask(throng_world *world, const throng_id *ids, uint32_t count,
                               const char *expression, throng_value *answers)
{
    TRY(enter_with(world, ids, count));
    if (!expression || (!answers && count > 0))
        return fail(&world->error, THRONG_BAD_INPUT, "the expression or the place for its answers is NULL");
    TRY(world_view_bodies(world));
    TRY(navigation_catch_up(&world->navigation, &world->error));
    return minds_ask(world->minds, world->scene, ids, count, expression, answers, &world->error);
}

const char *throng_event_label(const throng_world *world, const throng_event *event)
{
    if (!world || !event)
        return NULL;
    switch (event->type) {
    case THRONG_EVENT_STATE_CHANGED:
    case THRONG_EVENT_TREE_LOOPED:
        return throng_column_label(world, "state", event->detail);
    case THRONG_EVENT_SIGNALLED:
        return scene_signal(world->scene, event->detail);
    case THRONG_EVENT_ABILITY_STARTED:
    case THRONG_EVENT_ABILITY_FIRED:
    case THRONG_EVENT_ABILITY_INTERRUPTED:
    case THRONG_EVENT_SHOT_LANDED:
        return throng_scene_entry_name(world->scene, ability_collection.name, event->detail);
    case THRONG_EVENT_INTEL_SHARED:
        return throng_threat_name(event->detail);
    case THRONG_EVENT_ROLE_CLAIMED:
    case THRONG_EVENT_ROLE_RELEASED:
        return throng_role_name(event->detail);
    default:
        return NULL;
    }
}

throng_status throng_records_read(throng_world *world, const throng_id *ids, uint32_t count,
                                  throng_record *records)
{
    TRY(enter_with(world, ids, count));
    if (!records && count > 0)
        return fail(&world->error, THRONG_BAD_INPUT, "the place for the records is NULL");
    TRY(world_view_bodies(world));
    return records_read(&world->records, ids, count, records, &world->error);
}

throng_status throng_records_changed(throng_world *world, const throng_record **records, uint32_t *count)
{
    TRY(world_enter(world));
    if (!records || !count)
        return fail(&world->error, THRONG_BAD_INPUT, "the place for the records or their count is NULL");
    *count = 0;
    TRY(world_view_bodies(world));
    const throng_status status = records_changed(&world->records, count, &world->error);
    *records = world->records.changed;
    return status;
}

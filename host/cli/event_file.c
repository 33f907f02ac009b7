/* The events of a run, streamed out as one JSON object a line. */
#include "cli/event_file.h"

#include "cli/json.h"
#include "cli/summary.h"

/* The word for an event's detail, and its key; NULL if it has none. */
static const char *name_detail(const throng_world *world, const throng_event *event, const char **key)
{
    static const char *const causes[] = {"left_view", "cover", "outranked", "gone"};
    switch (event->type) {
    case THRONG_EVENT_SEEN:
    case THRONG_EVENT_HEARD:
        *key = "relationship";
        return throng_relationship_name(event->detail);
    case THRONG_EVENT_LOST:
        *key = "cause";
        return causes[event->detail];
    case THRONG_EVENT_SUSPECTED:
    case THRONG_EVENT_DETECTED:
        *key = "stimulus";
        return throng_stimulus_name(event->detail);
    case THRONG_EVENT_STATE_CHANGED:
    case THRONG_EVENT_TREE_LOOPED:
        *key = "state";
        return throng_event_label(world, event);
    case THRONG_EVENT_INTEL_SHARED:
    case THRONG_EVENT_ROLE_CLAIMED:
    case THRONG_EVENT_ROLE_RELEASED:
        *key = event->type == THRONG_EVENT_INTEL_SHARED ? "threat" : "role";
        return throng_event_label(world, event);
    default:
        *key = event->type == THRONG_EVENT_SIGNALLED ? "signal" : "ability";
        return throng_event_label(world, event);
    }
}

static void write_details(json *out, const throng_world *world, const throng_event *event)
{
    const char *key = NULL, *detail = name_detail(world, event, &key);
    if (event->other)
        json_whole(out, "other", event->other);
    if (throng_actor_name(world, event->other))
        json_text(out, "other_actor", throng_actor_name(world, event->other));
    if (event->type >= THRONG_EVENT_PACK_MERGED && event->type <= THRONG_EVENT_PACK_FLED)
        json_whole(out, "pack", event->detail);
    if (event->type >= THRONG_EVENT_LEADER_ELECTED && event->type <= THRONG_EVENT_ALLIES_FETCHED)
        json_whole(out, "band", event->detail);
    if (detail)
        json_text(out, key, detail);
    if (event->type == THRONG_EVENT_STATE_CHANGED || event->type == THRONG_EVENT_TREE_LOOPED)
        json_text(out, "other_state", throng_column_label(world, "state", (uint32_t)event->amount));
    else
        json_real(out, "amount", event->amount);
    json_open(out, "position", '[');
    for (uint32_t axis = 0; axis < 3; axis++)
        json_real(out, NULL, event->position[axis]);
    json_close(out, ']');
}

static void write_event(FILE *stream, const throng_world *world, uint64_t step, const throng_event *event)
{
    json out = {.stream = stream};
    json_open(&out, NULL, '{');
    json_whole(&out, "step", step);
    json_text(&out, "type", throng_event_name(event->type));
    json_whole(&out, "agent", event->agent);
    json_text(&out, "kind", throng_scene_kind_name(throng_world_scene(world), event->kind));
    if (event->agent & THRONG_ACTOR_BIT)
        json_text(&out, "actor", throng_actor_name(world, event->agent));
    if (event->tag)
        json_whole(&out, "tag", event->tag);
    if (event->type != THRONG_EVENT_REMOVED)
        write_details(&out, world, event);
    json_close(&out, '}');
}

throng_status event_file_write(output_file *file, const throng_world *world, throng_error *error)
{
    const uint64_t step = world_step_count(world);
    uint32_t count = 0;
    const throng_event *events = throng_events(world, &count);
    for (uint32_t i = 0; i < count; i++)
        write_event(file->stream, world, step, &events[i]);
    return output_flush(file, error);
}

/* The events of a run, streamed out as one JSON object a line. */
#include "cli/event_file.h"

#include "cli/json.h"

static void write_event(FILE *stream, const throng_scene *scene, uint64_t step, const throng_event *event)
{
    json out = {.stream = stream};
    json_open(&out, NULL, '{');
    json_whole(&out, "step", step);
    json_text(&out, "type", throng_event_name(event->type));
    json_whole(&out, "agent", event->agent);
    json_text(&out, "kind", throng_scene_kind_name(scene, event->kind));
    if (event->tag)
        json_whole(&out, "tag", event->tag);
    json_close(&out, '}');
}

throng_status event_file_write(output_file *file, const throng_world *world, throng_error *error)
{
    throng_counters counters;
    throng_world_counters(world, &counters, sizeof counters);
    uint32_t count = 0;
    const throng_event *events = throng_events(world, &count);
    for (uint32_t i = 0; i < count; i++)
        write_event(file->stream, throng_world_scene(world), counters.steps, &events[i]);
    return output_flush(file, error);
}

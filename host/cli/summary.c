/* What `run` and `bench` both say about a world that they have stepped. */
#include "cli/summary.h"

#include <inttypes.h>
#include <math.h>

#include "cli/crew.h"

throng_status summary_take(summary *result, throng_world *world, throng_error *error)
{
    result->device = *throng_world_device(world);
    throng_world_counters(world, &result->counters, sizeof result->counters);
    return from_world(world, throng_state_hash(world, &result->state_hash), error);
}

void summary_join_ranks(summary *result)
{
    throng_counters *counters = &result->counters;
    uint64_t *const wide[] = {&counters->pair_tests, &counters->device_bytes, &counters->host_bytes,
                              &counters->level_bytes, &counters->bytes_sent};
    uint32_t *const narrow[] = {&counters->capacity, &counters->sampled_agents, &counters->launches,
                                &counters->grid_bins};
    for (size_t i = 0; i < COUNT_OF(wide); i++)
        *wide[i] = (uint64_t)crew_fold((double)*wide[i], CREW_SUM);
    for (size_t i = 0; i < COUNT_OF(narrow); i++)
        *narrow[i] = (uint32_t)fmin(crew_fold(*narrow[i], CREW_SUM), UINT32_MAX);
    counters->held_agents = (uint32_t)-crew_fold(-(double)counters->held_agents, CREW_LEAST);
    result->device.ieee = !crew_any(!result->device.ieee);
    result->ranks = crew.team.ranks;
}

static double agents_per_second(const summary *result)
{
    return result->ms_per_step > 0 ? result->counters.agents * 1e3 / result->ms_per_step : 0;
}

static double bytes_per_agent(const throng_counters *counters)
{
    const uint64_t bytes = counters->device_bytes + counters->host_bytes - counters->level_bytes;
    return counters->agents ? (double)bytes / counters->agents : 0;
}

static double mean_think_ms(const summary *result)
{
    return result->steps ? result->counters.total_think_ms / (double)result->steps : 0;
}

void summary_announce(const throng_device_info *device)
{
    fprintf(stderr, "Running on %s (%s; %u compute unit%s, %u lane%s)\n", device->name, device->platform,
            device->compute_units, plural(device->compute_units), device->lanes, plural(device->lanes));
}

void summary_print(const summary *result, FILE *stream)
{
    if (result->steps)
        fprintf(stream, "  median step   %.3f ms, %.3g million agents a second\n", result->ms_per_step,
                agents_per_second(result) / 1e6);
    if (mean_think_ms(result) > 0)
        fprintf(stream, "  thinking      %.4f ms a step\n", mean_think_ms(result));
    fprintf(stream, "  memory        %.1f bytes an agent", bytes_per_agent(&result->counters));
    if (result->counters.level_bytes)
        fprintf(stream, ", and %.1f MB for the level", (double)result->counters.level_bytes / 1e6);
    fputc('\n', stream);
    if (result->ranks)
        fprintf(stream,
                "  ranks         %u, with at most %u agents each; the last step sent %" PRIu64 " bytes\n",
                result->ranks, result->counters.held_agents, result->counters.bytes_sent);
    if (result->counters.sampled_agents)
        fprintf(stream, "  crowding      %u agents were in cells full enough to be sampled\n",
                result->counters.sampled_agents);
    fprintf(stream, "  state hash    %016" PRIx64 "%s\n", result->state_hash,
            result->device.ieee ? "" : " (this device does not promise the same bits as others)");
}

void summary_write_json(const summary *result, json *out)
{
    const throng_counters *counters = &result->counters;
    json_whole(out, "agents", counters->agents);
    json_whole(out, "steps", result->steps);
    json_text(out, "device", result->device.name);
    json_whole(out, "lanes", result->device.lanes);
    json_real(out, "ms_per_step", result->ms_per_step);
    if (mean_think_ms(result) > 0)
        json_real(out, "think_ms", mean_think_ms(result));
    json_hash(out, "state_hash", result->state_hash);
    json_real(out, "agents_per_second", agents_per_second(result));
    json_real(out, "bytes_per_agent", bytes_per_agent(counters));
    if (result->ranks) {
        json_whole(out, "ranks", result->ranks);
        json_whole(out, "most_held", counters->held_agents);
        json_whole(out, "bytes_sent", counters->bytes_sent);
    }
    json_open(out, "counters", '{');
    json_whole(out, "capacity", counters->capacity);
    json_whole(out, "sampled_agents", counters->sampled_agents);
    json_whole(out, "pair_tests", counters->pair_tests);
    json_whole(out, "device_bytes", counters->device_bytes);
    json_whole(out, "host_bytes", counters->host_bytes);
    json_whole(out, "level_bytes", counters->level_bytes);
    json_whole(out, "decisions", counters->decisions);
    json_whole(out, "launches", counters->launches);
    json_whole(out, "grid_bins", counters->grid_bins);
    json_close(out, '}');
}

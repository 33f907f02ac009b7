/* Timing steps, and reporting where their time went. */
#include "cli/timing.h"

#include <math.h>
#include <string.h>

#include "cli/crew.h"

static void record_wall_time(timing *times, double step_ms)
{
    if (times->sample_count == TIMING_SAMPLES) {
        times->sample_count /= 2;
        times->thinning++;
        for (size_t i = 0; i < times->sample_count; i++)
            times->samples[i] = times->samples[2 * i];
    }
    if (times->steps % ((uint64_t)1 << times->thinning) == 0)
        times->samples[times->sample_count++] = step_ms;
    times->least_ms = times->steps ? fmin(times->least_ms, step_ms) : step_ms;
    times->most_ms = fmax(times->most_ms, step_ms);
    times->total_ms += step_ms;
    times->steps++;
}

/* Adds the world's totals times `sign`. Going by name copes with a stage that first runs late. */
static void add_stage_totals(timing *times, const throng_world *world, double sign)
{
    throng_stage_time stages[TIMING_STAGES];
    const uint32_t count = throng_stage_times(world, stages, TIMING_STAGES);
    for (uint32_t i = 0; i < count && i < TIMING_STAGES; i++) {
        uint32_t row = 0;
        while (row < times->stage_count && strcmp(times->stages[row].name, stages[i].name) != 0)
            row++;
        if (row == TIMING_STAGES)
            continue;
        if (row == times->stage_count)
            times->stages[times->stage_count++].name = stages[i].name;
        times->stages[row].total_ms += sign * stages[i].total_ms;
    }
}

throng_status timing_step(timing *times, throng_world *world, double *step_ms, throng_error *error)
{
    add_stage_totals(times, world, -1);
    const double start_ms = clock_ms();
    TRY(from_world(world, throng_step(world), error));
    if (times->together)
        crew_any(false);
    const double taken_ms = clock_ms() - start_ms;
    add_stage_totals(times, world, 1);
    record_wall_time(times, taken_ms);
    if (step_ms)
        *step_ms = taken_ms;
    return THRONG_OK;
}

static double per_step(const timing *times, double total_ms)
{
    return times->steps ? fmax(total_ms, 0) / (double)times->steps : 0;
}

double timing_median_ms(timing *times)
{
    return median(times->samples, times->sample_count);
}

static double whole_ms(const timing *times)
{
    return per_step(times, times->total_ms);
}

static double device_ms(const timing *times)
{
    double total_ms = 0;
    for (uint32_t i = 0; i < times->stage_count; i++)
        total_ms += times->stages[i].total_ms;
    return per_step(times, total_ms);
}

static double host_ms(const timing *times)
{
    return fmax(whole_ms(times) - device_ms(times), 0);
}

static void print_row(const timing *times, FILE *stream, const char *name, double mean_ms)
{
    fprintf(stream, "  %-18s %10.3f %6.1f%%\n", name, mean_ms, 100 * mean_ms / whole_ms(times));
}

void timing_print_stages(const timing *times, FILE *stream)
{
    fprintf(stream, "  %-18s %10s %7s\n", "stage", "mean ms", "share");
    for (uint32_t i = 0; i < times->stage_count; i++)
        print_row(times, stream, times->stages[i].name, per_step(times, times->stages[i].total_ms));
    print_row(times, stream, "host and waiting", host_ms(times));
    print_row(times, stream, "whole step", whole_ms(times));
}

void timing_write_json(const timing *times, json *out)
{
    json_real(out, "mean_ms", whole_ms(times));
    json_real(out, "min_ms", times->least_ms);
    json_real(out, "max_ms", times->most_ms);
    json_real(out, "device_ms", device_ms(times));
    json_real(out, "host_ms", host_ms(times));
    json_open(out, "stages", '{');
    for (uint32_t i = 0; i < times->stage_count; i++)
        json_real(out, times->stages[i].name, per_step(times, times->stages[i].total_ms));
    json_close(out, '}');
}

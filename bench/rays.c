/* The rays and sight workloads: agents in a level's open air look along their headings, against Embree. */
#include <math.h>
#include <string.h>

#include "cli/measure.h"
#include "cli/scene_options.h"
#include "open_air.h"
#include "peers/exchange.h"
#include "workload.h"

enum { USUAL_AGENTS = 1000000, SURVEY_REPEATS = 5, SINGLE_RAYS = 200, MOST_STAGES = 64 };

static const ray_settings rays_look = {.distance = 5, .directions = 300};
static const ray_settings sight_look = {.distance = 30};

static const ray_settings *look_of(const workload *work)
{
    return work == &rays_workload ? &rays_look : &sight_look;
}

static throng_status make_scene(const workload_size *size, throng_scene **scene, throng_error *error)
{
    TRY(throng_scene_parse("the benchmark's scene", "level.shape: city\nkinds.agent: {}", scene, error));
    return size->level ? scene_replace_level(*scene, size->level, error) : THRONG_OK;
}

static throng_status look(const workload *work, throng_world *world)
{
    return throng_look_ahead(world, look_of(work)->distance, look_of(work)->directions, NULL);
}

static throng_status read_ways(const workload *work, throng_world *world, float *values, throng_error *error)
{
    const uint32_t agents = throng_agent_count(world);
    throng_way *ways = malloc(agents * sizeof *ways);
    if (!ways)
        return fail_no_memory(error);
    const throng_status status =
        throng_look_ahead(world, look_of(work)->distance, look_of(work)->directions, ways);
    for (size_t i = 0; status == THRONG_OK && i < agents; i++) {
        values[i] = (float)ways[i].choice;
        values[agents + i] = ways[i].distance;
    }
    free(ways);
    return from_world(world, status, error);
}

static void write_level(const workload *work, const throng_world *world, FILE *input)
{
    throng_part_info level;
    throng_part_at(world, 0, &level, sizeof level);
    ray_settings settings = *look_of(work);
    settings.vertex_count = level.vertex_count;
    settings.triangle_count = level.triangle_count;
    fwrite(&settings, sizeof settings, 1, input);
    fwrite(level.vertices, sizeof(float[3]), level.vertex_count, input);
    fwrite(level.indices, sizeof(uint32_t[3]), level.triangle_count, input);
}

/* From adding the level's triangles again to the first answer, so the upload and the clearance field count.
 */
static throng_status time_build(throng_world *world, const throng_ray *ray, figure *figures)
{
    throng_part_info level;
    TRY(throng_part_at(world, 0, &level, sizeof level));
    throng_part_def def;
    throng_part_def_init(&def, sizeof def);
    def.vertices = level.vertices;
    def.vertex_count = level.vertex_count;
    def.indices = level.indices;
    def.triangle_count = level.triangle_count;
    const double start_ms = clock_ms();
    TRY(throng_part_add(world, &def, NULL));
    const double built_ms = clock_ms();
    TRY(throng_world_set(world, "level.shape", "none"));
    TRY(throng_world_set(world, "level.file", ""));
    const double resumed_ms = clock_ms();
    TRY(throng_cast_rays(world, ray, 1, &(throng_hit){0}));
    figures[0] = (figure){"triangles", "triangles", level.triangle_count};
    figures[1] = (figure){"build_ms", "ms to build the tree on one thread", built_ms - start_ms};
    figures[2] = (figure){"prepare_ms", "ms to upload it and measure clearance", clock_ms() - resumed_ms};
    return THRONG_OK;
}

static throng_status time_casts(throng_world *world, const throng_ray *rays, uint32_t count, throng_hit *hits,
                                figure *figures)
{
    double ms[SINGLE_RAYS];
    for (uint32_t i = 0; i < SURVEY_REPEATS; i++) {
        const double start_ms = clock_ms();
        TRY(throng_cast_rays(world, rays, count, hits));
        ms[i] = clock_ms() - start_ms;
    }
    uint32_t blocked = 0;
    for (uint32_t i = 0; i < count; i++)
        blocked += hits[i].part != 0;
    figures[0] = (figure){"blocked_percent", "% of the headings are blocked", 100.0 * blocked / count};
    figures[1] =
        (figure){"batch_ms", "ms to cast them from the host, in random order", median(ms, SURVEY_REPEATS)};
    for (uint32_t i = 0; i < SINGLE_RAYS; i++) {
        const double start_ms = clock_ms();
        TRY(throng_cast_rays(world, &rays[i % count], 1, hits));
        ms[i] = clock_ms() - start_ms;
    }
    figures[2] = (figure){"one_ray_ms", "ms to cast one from the host", median(ms, SINGLE_RAYS)};
    return THRONG_OK;
}

static double device_ms_of_looks(const throng_world *world)
{
    throng_stage_time stages[MOST_STAGES];
    const uint32_t count = throng_stage_times(world, stages, MOST_STAGES);
    for (uint32_t i = 0; i < count && i < MOST_STAGES; i++)
        if (strcmp(stages[i].name, "look_ahead") == 0)
            return stages[i].total_ms;
    return 0;
}

static throng_status split_looks(const workload *work, throng_world *world, figure *figures)
{
    double device_ms[SURVEY_REPEATS], host_ms[SURVEY_REPEATS];
    for (uint32_t i = 0; i < SURVEY_REPEATS; i++) {
        const double earlier_ms = device_ms_of_looks(world), start_ms = clock_ms();
        TRY(look(work, world));
        device_ms[i] = device_ms_of_looks(world) - earlier_ms;
        host_ms[i] = clock_ms() - start_ms - device_ms[i];
    }
    figures[0] = (figure){"device_ms", "ms of a step on the device", median(device_ms, SURVEY_REPEATS)};
    figures[1] =
        (figure){"host_ms", "ms of a step on the host, to launch and wait", median(host_ms, SURVEY_REPEATS)};
    return THRONG_OK;
}

static throng_status time_queries(const workload *work, throng_world *world, throng_ray *rays,
                                  throng_hit *hits, figure *figures)
{
    const uint32_t count = throng_agent_count(world);
    const throng_output outputs[] = {{"position", rays->origin, sizeof *rays, THRONG_F64},
                                     {"velocity", rays->direction, sizeof *rays, THRONG_F32}};
    TRY(throng_read(world, NULL, count, outputs, COUNT_OF(outputs)));
    for (uint32_t i = 0; i < count; i++)
        rays[i].length = look_of(work)->distance;
    TRY(split_looks(work, world, figures + 6));
    TRY(time_casts(world, rays, count, hits, figures + 3));
    return time_build(world, rays, figures);
}

static throng_status survey(const workload *work, throng_world *world, figure *figures, throng_error *error)
{
    throng_ray *rays = malloc(throng_agent_count(world) * sizeof *rays);
    throng_hit *hits = malloc(throng_agent_count(world) * sizeof *hits);
    const throng_status status =
        rays && hits ? from_world(world, time_queries(work, world, rays, hits, figures), error)
                     : fail_no_memory(error);
    free(rays);
    free(hits);
    return status;
}

static bool is_usual(const workload_size *size)
{
    return size->agents == USUAL_AGENTS && !size->level && size->headings == HEADINGS_RANDOM;
}

static speed_target rays_target(const workload_size *size)
{
    return is_usual(size) ? (speed_target){2, 4} : (speed_target){0, 0};
}

static speed_target sight_target(const workload_size *size)
{
    return is_usual(size) ? (speed_target){1.3, 2} : (speed_target){0, 0};
}

static const lone_stage looking = {
    .run = look, .write_settings = write_level, .read = read_ways, .result_count = 2, .survey = survey};

#define RAY_WORKLOAD(workload_name, wanted)                                                                  \
    {                                                                                                        \
        .name = (workload_name), .usual = {.agents = USUAL_AGENTS, .neighbours = 32, .steps = 15},           \
        .takes_level = true, .make_scene = make_scene, .populate = open_air_populate, .stage = &looking,     \
        .peers = {{"rays-embree", "Embree 3", .target = (wanted)}},                                          \
        .columns = {"x", "y", "z", "vx", "vy", "vz"}, .column_count = 6, .most_checked_steps = 1,            \
        .tolerance = 2e-3,                                                                                   \
    }

const workload rays_workload = RAY_WORKLOAD("rays", rays_target);
const workload sight_workload = RAY_WORKLOAD("sight", sight_target);

/* The crowd workload: walkers cross a city to goals that they share, against DetourCrowd. */
#include <math.h>
#include <string.h>

#include "cli/scene_options.h"
#include "peer.h"
#include "peers/arrivals.h"

enum { USUAL_AGENTS = 10000, USUAL_GOALS = 16, USUAL_STEPS = 300, MOST_FOR_DETOUR = 16000 };

/* The quality run has a tenth of the walkers, who first get a moment to part, and ends within ten minutes. */
enum { QUALITY_SHARE = 10, PARTING_STEPS = 30, MOST_QUALITY_STEPS = 18000 };

#define USUAL_SIDE 400.0

/* The city grows with the crowd. A larger one has a coarser navmesh, so that it is built in minutes. */
static throng_status make_scene(const workload_size *size, throng_scene **scene, throng_error *error)
{
    const double side = fmax(USUAL_SIDE * sqrt((double)size->agents / USUAL_AGENTS), 40);
    TRY(throng_scene_load("crowd", scene, error));
    TRY(throng_scene_rescale(*scene, size->agents, error));
    TRY(throng_scene_set(*scene, "roam.places", "0", error));
    TRY(throng_scene_set(*scene, "navmesh.max_tiles", "1000000", error));
    if (size->level)
        return scene_replace_level(*scene, size->level, error);
    if (size->agents > MOST_FOR_DETOUR)
        TRY(throng_scene_set(*scene, "navmesh.cell_size", "0.2", error));
    return throng_scene_set_numbers(*scene, "level.size", (double[]){side, 40, side}, 3, error);
}

typedef struct walk {
    throng_id id;
    float position[3];
    float goal[3];
    double exact_goal[3];
} walk;

/* The goals are where the first walkers start, and so are random places on the ground. */
static throng_status list_walks(const workload_size *size, throng_world *world, walk **walks,
                                throng_error *error)
{
    const uint32_t count = throng_agent_count(world);
    walk *all = *walks = calloc(count, sizeof *all);
    if (!all)
        return fail_no_memory(error);
    const throng_output outputs[] = {{"id", &all->id, sizeof *all, THRONG_U64},
                                     {"position", all->position, sizeof *all, THRONG_F32}};
    TRY(from_world(world, throng_read(world, NULL, count, outputs, COUNT_OF(outputs)), error));
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t axis = 0; axis < 3; axis++)
            all[i].exact_goal[axis] = all[i].goal[axis] = all[(i + 1) % size->goals % count].position[axis];
    return THRONG_OK;
}

static throng_status send_off(throng_world *world, const walk *walks, throng_error *error)
{
    return from_world(
        world, throng_go_to(world, NULL, throng_agent_count(world), walks->exact_goal, sizeof *walks, 1),
        error);
}

static throng_status populate(const workload_size *size, throng_world *world, throng_error *error)
{
    walk *walks = NULL;
    throng_status status = list_walks(size, world, &walks, error);
    if (status == THRONG_OK)
        status = send_off(world, walks, error);
    free(walks);
    return status;
}

static float knob_of(const throng_world *world, const char *path)
{
    throng_knob_value value = {0};
    throng_scene_get(throng_world_scene(world), path, &value, NULL);
    return (float)value.numbers[0];
}

static void write_crowd(throng_world *world, const walk *walks, bool quality, FILE *input)
{
    throng_part_info level;
    throng_navmesh_info mesh;
    throng_part_at(world, 0, &level, sizeof level);
    throng_navmesh_describe(world, 0, &mesh, sizeof mesh);
    const crowd_settings settings = {.step_rate = knob_of(world, "world.step_rate"),
                                     .radius = knob_of(world, "kinds.walker.body.radius"),
                                     .speed = knob_of(world, "kinds.walker.speed.run"),
                                     .acceleration = knob_of(world, "kinds.walker.walk.acceleration"),
                                     .cell_size = (float)mesh.cell_size,
                                     .tile_cells = (uint32_t)knob_of(world, "navmesh.tile_cells"),
                                     .vertex_count = level.vertex_count,
                                     .triangle_count = level.triangle_count,
                                     .measures_quality = quality};
    fwrite(&settings, sizeof settings, 1, input);
    fwrite(level.vertices, sizeof(float[3]), level.vertex_count, input);
    fwrite(level.indices, sizeof(uint32_t[3]), level.triangle_count, input);
    for (uint32_t i = 0; i < throng_agent_count(world); i++)
        fwrite(walks[i].goal, sizeof walks[i].goal, 1, input);
}

static throng_status write_world(const workload_size *size, throng_world *world, FILE *input,
                                 throng_error *error)
{
    walk *walks = NULL;
    const throng_status status = list_walks(size, world, &walks, error);
    if (status == THRONG_OK)
        write_crowd(world, walks, false, input);
    free(walks);
    return status;
}

/* It stops reading once all have had a route, so as not to disturb the caches. */
static throng_status observe(throng_world *world, uint32_t step, figure *figures, throng_error *error)
{
    if (step > 0 && figures[1].number == 0)
        return THRONG_OK;
    const uint32_t count = throng_agent_count(world);
    uint32_t *routes = malloc(count * sizeof *routes);
    if (!routes)
        return fail_no_memory(error);
    const throng_status status =
        throng_read(world, NULL, count, &(throng_output){"route", routes, sizeof *routes, THRONG_U32}, 1);
    figures[0] = (figure){"planning_steps", "steps with a walker that waits for its route", step};
    figures[1] = (figure){"pending", "walkers still wait at the end", 0};
    for (uint32_t i = 0; status == THRONG_OK && i < count; i++)
        figures[1].number += routes[i] == THRONG_ROUTE_PENDING;
    free(routes);
    return from_world(world, status, error);
}

typedef struct contest {
    scene_setup setup;
    throng_world *world;
    walk *walks;
    float (*positions)[3];
    FILE *input;
    arrivals ours;
    arrivals theirs;
} contest;

/* The walks stay in order of id, as the world's agents are. */
static throng_status walk_to_the_end(contest *job)
{
    throng_world *world = job->world;
    const float radius = knob_of(world, "kinds.walker.body.radius");
    job->ours = (arrivals){.walkers = throng_agent_count(world)};
    while (!arrivals_are_over(&job->ours) && job->ours.steps < MOST_QUALITY_STEPS) {
        const uint32_t before = throng_agent_count(world);
        TRY(throng_step(world));
        TRY(throng_read(world, NULL, before,
                        &(throng_output){"position", job->positions, sizeof *job->positions, THRONG_F32}, 1));
        uint32_t count = 0;
        for (uint32_t i = 0; i < before; i++) {
            if (arrivals_take(&job->ours, job->positions[i], job->walks[i].goal)) {
                TRY(throng_despawn(world, &job->walks[i].id, 1));
                continue;
            }
            memmove(job->positions[count], job->positions[i], sizeof *job->positions);
            job->walks[count++] = job->walks[i];
        }
        arrivals_step(&job->ours, job->positions, count, radius);
    }
    return THRONG_OK;
}

static throng_status ask_peer(contest *job, const peer *rival, throng_error *error)
{
    const uint32_t count = throng_agent_count(job->world);
    job->input = tmpfile();
    if (!job->input)
        return fail(error, THRONG_FILE_FAILED, "cannot make a temporary file");
    fwrite(&(peer_task){.agents = count, .steps = MOST_QUALITY_STEPS}, sizeof(peer_task), 1, job->input);
    write_crowd(job->world, job->walks, true, job->input);
    for (uint32_t i = 0; i < 3 * count; i++)
        fwrite(&job->walks[i % count].position[i / count], sizeof(float), 1, job->input);
    if (fflush(job->input) != 0 || ferror(job->input))
        return fail(error, THRONG_FILE_FAILED, "cannot write the peer's input");
    float words[sizeof job->theirs / sizeof(float)];
    TRY(peer_run(rival, job->input, words, COUNT_OF(words), &(peer_result){0}, error));
    memcpy(&job->theirs, words, sizeof job->theirs);
    return THRONG_OK;
}

static throng_status hold_contest(contest *job, const workload_size *size, const char *device,
                                  const peer *rival, throng_error *error)
{
    const uint32_t count = (size->agents + QUALITY_SHARE - 1) / QUALITY_SHARE;
    TRY(make_scene(size, &job->setup.scene, error));
    TRY(throng_scene_rescale(job->setup.scene, count, error));
    TRY(scene_setup_open(&job->setup, device, &job->world, error));
    for (uint32_t step = 0; step < PARTING_STEPS; step++)
        TRY(from_world(job->world, throng_step(job->world), error));
    TRY(list_walks(size, job->world, &job->walks, error));
    job->positions = malloc(count * sizeof *job->positions);
    if (!job->positions)
        return fail_no_memory(error);
    if (rival)
        TRY(ask_peer(job, rival, error));
    TRY(send_off(job->world, job->walks, error));
    return from_world(job->world, walk_to_the_end(job), error);
}

static void add_quality(const arrivals *tally, double step_rate, const figure *names, figure *figures)
{
    const double numbers[] = {tally->steps / step_rate,
                              tally->arrival_steps / fmax(tally->arrived, 1) / step_rate,
                              1e6 * tally->overlap / fmax(tally->walker_steps, 1), 1e3 * tally->deepest,
                              tally->contacts / step_rate};
    while (figures->key)
        figures++;
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        figures[i] = (figure){names[i].key, names[i].text, numbers[i]};
}

#define QUALITY_NAMES(prefix, who)                                                                           \
    {                                                                                                        \
        {prefix "arrival_s", "s until 95% have arrived: " who, 0},                                           \
            {prefix "mean_arrival_s", "s to arrive on average: " who, 0},                                    \
            {prefix "overlap_um", "micrometres of overlap a walker, on average: " who, 0},                   \
            {prefix "deepest_mm", "mm in the deepest overlap: " who, 0},                                     \
            {prefix "contact_s", "s of pairs overlapping by a tenth of a radius: " who, 0},                  \
    }

static throng_status measure_quality(const workload_size *size, const char *device, const peer *rival,
                                     figure *figures, throng_error *error)
{
    static const figure names[2][5] = {QUALITY_NAMES("", "Throng"), QUALITY_NAMES("peer_", "DetourCrowd")};
    contest job = {0};
    const throng_status status = hold_contest(&job, size, device, rival, error);
    if (status == THRONG_OK)
        add_quality(&job.ours, knob_of(job.world, "world.step_rate"), names[0], figures);
    if (status == THRONG_OK && rival)
        add_quality(&job.theirs, knob_of(job.world, "world.step_rate"), names[1], figures);
    throng_world_destroy(job.world);
    scene_setup_free(&job.setup);
    free(job.walks);
    free(job.positions);
    if (job.input)
        fclose(job.input);
    return status;
}

static speed_target against_detour(const workload_size *size)
{
    const bool usual = size->agents == USUAL_AGENTS && size->goals == USUAL_GOALS &&
                       size->steps == USUAL_STEPS && !size->level;
    return usual ? (speed_target){25, 70} : (speed_target){0, 0};
}

/* The two steer differently, so they are compared only to see that they start alike. */
const workload crowd_workload = {
    .name = "crowd",
    .usual = {.agents = USUAL_AGENTS, .steps = USUAL_STEPS, .goals = USUAL_GOALS},
    .takes_level = true,
    .takes_mean = true,
    .make_scene = make_scene,
    .populate = populate,
    .observe = observe,
    .measure_quality = measure_quality,
    .peers = {{"crowd-detour", "DetourCrowd", against_detour, MOST_FOR_DETOUR}},
    .write_world = write_world,
    .columns = {"x", "y", "z"},
    .column_count = 3,
    .most_checked_steps = 4,
    .tolerance = 0.8,
};

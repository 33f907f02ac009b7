/* How well a crowd walks: Throng's walkers and the peer's each go to their goals, from one start. */
#include <string.h>

#include "cli/scene_options.h"
#include "crowd.h"
#include "peer.h"
#include "peers/arrivals.h"

/* The run has a tenth of the walkers, who first get a moment to part, and ends within ten minutes. */
enum { QUALITY_SHARE = 10, PARTING_STEPS = 30, MOST_QUALITY_STEPS = 18000 };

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
    const float radius = crowd_knob(world, "kinds.walker.body.radius");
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
    crowd_write_peer_input(job->world, job->walks, true, job->input);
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
    TRY(crowd_workload.make_scene(size, &job->setup.scene, error));
    TRY(throng_scene_rescale(job->setup.scene, count, error));
    TRY(scene_setup_open(&job->setup, device, &job->world, error));
    TRY(workload_take_steps(job->world, PARTING_STEPS, error));
    TRY(crowd_list_walks(size, job->world, &job->walks, error));
    job->positions = malloc(count * sizeof *job->positions);
    if (!job->positions)
        return fail_no_memory(error);
    if (rival)
        TRY(ask_peer(job, rival, error));
    TRY(crowd_send_off(job->world, job->walks, error));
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

throng_status crowd_measure_quality(const workload_size *size, const char *device, const peer *rival,
                                    figure *figures, throng_error *error)
{
    static const figure names[2][5] = {QUALITY_NAMES("", "Throng"), QUALITY_NAMES("peer_", "DetourCrowd")};
    contest job = {0};
    const throng_status status = hold_contest(&job, size, device, rival, error);
    if (status == THRONG_OK)
        add_quality(&job.ours, crowd_knob(job.world, "world.step_rate"), names[0], figures);
    if (status == THRONG_OK && rival)
        add_quality(&job.theirs, crowd_knob(job.world, "world.step_rate"), names[1], figures);
    throng_world_destroy(job.world);
    scene_setup_free(&job.setup);
    free(job.walks);
    free(job.positions);
    if (job.input)
        fclose(job.input);
    return status;
}

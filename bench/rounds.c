/* The rounds of a benchmark. */
#include "rounds.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "cli/progress.h"
#include "cli/scene_options.h"

enum { USUAL_ROUNDS = 3, MOST_SHORT_ROUNDS = 15, SHORT_ROUNDS_MS = 3000, LONG_ROUND_MS = 60000 };

/* Rounding now and then puts a neighbour on the other side of a radius, which moves a few agents by
 * more than any tolerance. A difference in the equations moves nearly all of them. */
static const double least_agreement = 0.97;

typedef struct session {
    measurement *bench;
    const workload *work; /* that the scene is of */
    const workload_size *size;
    scene_setup setup;
    throng_world *world;
    peer_task task;
    double *step_ms;
    FILE *input; /* for the peers */
    size_t value_count;
    float *ours, *theirs; /* one column after another */
    progress bar;
} session;

static throng_status read_columns(const session *job, throng_error *error)
{
    const workload *work = job->work;
    throng_output outputs[MOST_SHARED_COLUMNS];
    for (size_t i = 0; i < work->column_count; i++)
        outputs[i] =
            (throng_output){work->columns[i], job->ours + i * job->task.agents, sizeof(float), THRONG_F32};
    return from_world(job->world,
                      throng_read(job->world, NULL, job->task.agents, outputs, work->column_count), error);
}

static throng_status write_peer_input(session *job, throng_error *error)
{
    const workload *work = job->work;
    job->value_count = (size_t)job->task.agents * work->column_count;
    job->ours = malloc(job->value_count * sizeof(float));
    job->theirs = malloc(job->value_count * sizeof(float));
    if (!job->ours || !job->theirs)
        return fail_no_memory(error);
    TRY(read_columns(job, error));
    const throng_device_info *device = throng_world_device(job->world);
    memcpy(job->task.device, device->name, sizeof job->task.device);
    memcpy(job->task.platform, device->platform, sizeof job->task.platform);
    job->input = tmpfile();
    if (job->input) {
        fwrite(&job->task, sizeof job->task, 1, job->input);
        if (work->stage)
            work->stage->write_settings(work, job->world, job->input);
        else if (work->write_world)
            TRY(work->write_world(job->size, job->world, job->input, error));
        else
            TRY(work->write_settings(job->setup.scene, job->input, error));
        fwrite(job->ours, sizeof(float), job->value_count, job->input);
    }
    if (work->stage)
        job->value_count = (size_t)job->task.agents * work->stage->result_count;
    if (!job->input || fflush(job->input) != 0 || ferror(job->input))
        return fail(error, THRONG_FILE_FAILED, "cannot write the peers' input: %s", strerror(errno));
    return THRONG_OK;
}

static throng_status open_world(session *job, throng_error *error)
{
    TRY(scene_setup_open(&job->setup, job->bench->device, &job->world, error));
    return job->work->populate ? job->work->populate(job->size, job->world, error) : THRONG_OK;
}

static throng_counters counters_of(const session *job)
{
    throng_counters counters;
    throng_world_counters(job->world, &counters, sizeof counters);
    return counters;
}

static throng_status time_step(session *job, uint32_t step, throng_error *error)
{
    const workload *work = job->work;
    if (!work->stage) {
        TRY(timing_step(&job->bench->times, job->world, &job->step_ms[step], error));
        if (work->times_thinking)
            job->step_ms[step] = counters_of(job).think_ms;
        return THRONG_OK;
    }
    const double start_ms = clock_ms();
    TRY(from_world(job->world, work->stage->run(work, job->world), error));
    job->step_ms[step] = clock_ms() - start_ms;
    return THRONG_OK;
}

static throng_status read_results(const session *job, throng_error *error)
{
    const workload *work = job->work;
    return work->stage ? work->stage->read(work, job->world, job->ours, error) : read_columns(job, error);
}

static void close_world(session *job)
{
    throng_world_destroy(job->world);
    job->world = NULL;
}

/* Untimed steps, in which the driver finishes compiling. They give the state that peers must reach. */
static throng_status warm_up(session *job, const workload *work, throng_error *error)
{
    job->work = work;
    job->size = work == job->bench->work ? &job->bench->size : size_for_peers(job->bench);
    const bool for_peers = job->bench->peer_count && !work->yardstick;
    scene_setup_free(&job->setup);
    TRY(work->make_scene(job->size, &job->setup.scene, error));
    /* A budget's workload is long in settling, which warms each round up again. */
    TRY(work->is_budget ? scene_setup_open(&job->setup, job->bench->device, &job->world, error)
                        : open_world(job, error));
    if (work == job->bench->work)
        summary_announce(throng_world_device(job->world));
    if (for_peers)
        TRY(write_peer_input(job, error));
    for (uint32_t step = 0; step < job->task.checked_step; step++)
        TRY(from_world(job->world, work->stage ? work->stage->run(work, job->world) : throng_step(job->world),
                       error));
    if (for_peers)
        TRY(read_results(job, error));
    if (work->stage)
        TRY(work->stage->survey(work, job->world, job->bench->figures, error));
    close_world(job);
    return THRONG_OK;
}

static throng_status time_throng(session *job, throng_error *error)
{
    measurement *bench = job->bench;
    TRY(open_world(job, error));
    const double earlier_ms = bench->total_ms;
    const double untimed_think_ms = counters_of(job).total_think_ms;
    for (uint32_t done = 0; done < bench->size.steps; done++) {
        TRY(time_step(job, done, error));
        bench->total_ms += job->step_ms[done];
        if (job->work->observe)
            TRY(job->work->observe(job->world, done, bench->figures, error));
    }
    bench->ms[bench->rounds] = median(job->step_ms, bench->size.steps);
    if (job->work->takes_mean)
        bench->ms[bench->rounds] = (bench->total_ms - earlier_ms) / bench->size.steps;
    bench->slow_ms[bench->rounds] = job->step_ms[(99 * (uint64_t)bench->size.steps + 99) / 100 - 1];
    TRY(summary_take(&bench->world, job->world, error));
    bench->world.counters.total_think_ms -= untimed_think_ms;
    close_world(job);
    return THRONG_OK;
}

static double share_in_agreement(const session *job)
{
    const size_t agents = job->task.agents;
    uint32_t agreeing = 0;
    for (size_t agent = 0; agent < agents; agent++) {
        bool agrees = true;
        for (size_t place = agent; place < job->value_count; place += agents)
            agrees &= fabsf(job->ours[place] - job->theirs[place]) <= work_of_peers(job->work)->tolerance;
        agreeing += agrees;
    }
    return agreeing / (double)agents;
}

static throng_status time_peer(const session *job, peer_rounds *other, throng_error *error)
{
    const measurement *bench = job->bench;
    TRY(peer_run(other->rival, job->input, job->theirs, job->value_count, &other->last, error));
    other->ms[bench->rounds] = bench->work->takes_mean ? other->last.mean_ms : other->last.ms_per_step;
    other->mean_ms += (other->last.mean_ms - other->mean_ms) / (bench->rounds + 1);
    other->agreement = fmin(bench->rounds ? other->agreement : 1, share_in_agreement(job));
    if (other->agreement < least_agreement)
        return fail(
            error, COMMAND_FAILED,
            "Throng and the peer %s disagree: after %u steps only %.1f%% of the agents are within %g of "
            "each other, so their times cannot be compared; --no-peers times Throng alone",
            other->rival->program, job->task.checked_step, 100 * other->agreement,
            work_of_peers(job->work)->tolerance);
    return THRONG_OK;
}

static uint32_t rounds_for(double round_ms)
{
    if (round_ms > LONG_ROUND_MS)
        return 1;
    return (uint32_t)fmin(fmax(SHORT_ROUNDS_MS / round_ms, USUAL_ROUNDS), MOST_SHORT_ROUNDS);
}

static throng_status take_rounds(session *job, throng_error *error)
{
    measurement *bench = job->bench;
    if (!job->step_ms)
        return fail_no_memory(error);
    if (bench->peer_count && bench->work->yardstick)
        TRY(warm_up(job, bench->work->yardstick, error));
    TRY(warm_up(job, bench->work, error));
    job->bar = progress_begin("rounds");
    uint32_t wanted = bench->wanted_rounds;
    do {
        TRY(time_throng(job, error));
        for (uint32_t i = 0; i < bench->peer_count; i++)
            TRY(time_peer(job, &bench->peers[i], error));
        wanted = wanted ? wanted : rounds_for(clock_ms() - job->bar.start_ms);
        progress_show(&job->bar, ++bench->rounds, wanted);
    } while (bench->rounds < wanted);
    return THRONG_OK;
}

throng_status rounds_measure(measurement *bench, throng_error *error)
{
    const uint32_t agents = size_for_peers(bench)->agents, steps = size_for_peers(bench)->steps;
    const uint32_t most_checked = work_of_peers(bench->work)->most_checked_steps;
    session job = {
        .bench = bench,
        .task = {agents, steps, .checked_step = steps < most_checked ? steps : most_checked},
        .step_ms = malloc(bench->size.steps * sizeof(double)),
    };
    const throng_status status = take_rounds(&job, error);
    progress_end(&job.bar);
    close_world(&job);
    scene_setup_free(&job.setup);
    if (job.input)
        fclose(job.input);
    free(job.step_ms);
    free(job.ours);
    free(job.theirs);
    return status;
}

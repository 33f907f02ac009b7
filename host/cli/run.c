/* throng run: step a scene, and report the time that it took. */
#include <inttypes.h>

#include "cli/crew.h"
#include "cli/event_file.h"
#include "cli/progress.h"
#include "cli/scene_options.h"
#include "cli/summary.h"
#include "cli/timing.h"
#include "cli/trajectory.h"

static struct {
    scene_options scene;
    char *steps, *device, *trajectory, *every, *columns, *events, *save, *save_every;
    int json;
} typed;

static struct poptOption options[] = {
    OPTION_TEXT("steps", &typed.steps, "N", "How many steps to take (default: the scene's run.steps)"),
    SCENE_OPTIONS(typed.scene),
    OPTION_DEVICE(&typed.device),
    OPTION_TEXT("trajectory", &typed.trajectory, "FILE", "Write every agent's state as .csv, .npy or .pvd"),
    OPTION_TEXT("every", &typed.every, "N", "Write every Nth step (default: 1)"),
    OPTION_TEXT("columns", &typed.columns, "A,B,C", "What follows step and id (default: x,y,z,vx,vy,vz)"),
    OPTION_TEXT("save", &typed.save, "FILE", "Save a snapshot at the end, or at Ctrl-C"),
    OPTION_TEXT("save-every", &typed.save_every, "N", "Also save it at every Nth step"),
    OPTION_TEXT("events", &typed.events, "FILE.jsonl", "Write every event, such as a removal"),
    OPTION_JSON(&typed.json),
    POPT_TABLEEND,
};

typedef struct run {
    const char *source; /* NULL with --load alone */
    const char *name;
    const char *inputs[3]; /* a snapshot may replace the last of these, which is the one that it resumes */
    uint32_t steps, every, save_every;
    scene_setup setup;
    throng_world *world;
    uint64_t first_step;
    output_file file, events, snapshot;
    trajectory *trajectory;
    timing times;
} run;

static throng_status open_outputs(run *job, throng_error *error)
{
    const struct {
        const char *option, *name;
        output_file *file;
        size_t input_count;
    } outputs[] = {{"--trajectory", typed.trajectory, &job->file, COUNT_OF(job->inputs)},
                   {"--events", typed.events, &job->events, COUNT_OF(job->inputs)},
                   {"--save", typed.save, &job->snapshot, COUNT_OF(job->inputs) - 1}};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        if (!outputs[i].name)
            continue;
        TRY(output_open(outputs[i].file, outputs[i].name, job->inputs, outputs[i].input_count, error));
        for (size_t earlier = 0; earlier < i; earlier++)
            if (output_same_target(outputs[earlier].file, outputs[i].file))
                return refuse(error, "%s and %s both name %s; choose another name", outputs[earlier].option,
                              outputs[i].option, outputs[i].name);
        if (outputs[i].file->is_standard_output && typed.json)
            return refuse(error, "--json and %s would share standard output; write the latter to a file",
                          outputs[i].option);
    }
    return THRONG_OK;
}

/* Does all that can go wrong without a device, so that a mistake is reported at once. */
static throng_status read_input(run *job, throng_error *error)
{
    TRY(option_whole("--steps", typed.steps, 0, &job->steps, error));
    TRY(option_whole("--every", typed.every, 1, &job->every, error));
    if (!typed.trajectory && (typed.every || typed.columns))
        return refuse(error, "%s needs --trajectory FILE.csv", typed.every ? "--every" : "--columns");
    TRY(option_whole("--save-every", typed.save_every, 1, &job->save_every, error));
    if (typed.save_every && !typed.save)
        return refuse(error, "--save-every needs --save FILE");
    job->setup.splits = job->times.together = crew.team.exchange != NULL;
    if (typed.trajectory)
        TRY(trajectory_check_name(typed.trajectory, error));
    TRY(scene_setup_load(&job->setup, job->source, &typed.scene, error));
    if (!crew_leads())
        return THRONG_OK;
    TRY(open_outputs(job, error));
    if (typed.save_every && !*job->snapshot.draft_path)
        return refuse(error, "--save-every replaces %s, so that must be a regular file", typed.save);
    return THRONG_OK;
}

/* Only the leading rank's world writes the file. The others' hand it their agents. */
static throng_status save(run *job, throng_error *error)
{
    if (!crew_leads())
        return from_world(job->world, throng_world_save(job->world, typed.save), error);
    if (!job->snapshot.stream) {
        job->snapshot = (output_file){0};
        TRY(output_open(&job->snapshot, typed.save, NULL, 0, error));
    }
    return output_save_world(&job->snapshot, job->world, error);
}

static throng_status take_steps(run *job, progress *bar, throng_error *error)
{
    for (uint32_t done = 0;; done++) {
        const uint64_t step = job->first_step + done;
        if (job->trajectory && (done == 0 || step % job->every == 0))
            TRY(trajectory_write(job->trajectory, step, error));
        progress_show(bar, done, job->steps);
        if (done == job->steps || crew_any(interrupt_requested()))
            return THRONG_OK;
        if (done > 0 && job->save_every && step % job->save_every == 0)
            TRY(save(job, error));
        TRY(timing_step(&job->times, job->world, NULL, error));
        if (job->events.stream)
            TRY(event_file_write(&job->events, job->world, error));
    }
}

static throng_status report(run *job, throng_error *error)
{
    summary result = {.steps = job->times.steps, .ms_per_step = timing_median_ms(&job->times)};
    TRY(summary_take(&result, job->world, error));
    if (job->times.together)
        summary_join_ranks(&result);
    if (!crew_leads())
        return THRONG_OK;
    const bool interrupted = result.steps < job->steps;
    if (interrupted)
        fprintf(stderr, "Interrupted after %" PRIu64 " of %u steps.\n", result.steps, job->steps);
    if (typed.json) {
        json out = {0};
        json_open(&out, NULL, '{');
        json_text(&out, "scene", job->name);
        json_whole(&out, "first_step", job->first_step);
        summary_write_json(&result, &out);
        timing_write_json(&job->times, &out);
        json_flag(&out, "interrupted", interrupted);
        json_close(&out, '}');
        return THRONG_OK;
    }
    FILE *stream =
        job->file.is_standard_output || job->events.is_standard_output || job->snapshot.is_standard_output
            ? stderr
            : stdout;
    fprintf(stream, "%s: %u agent%s, %" PRIu64 " step%s in %.2f s\n\n", job->name, result.counters.agents,
            plural(result.counters.agents), result.steps, plural(result.steps), job->times.total_ms / 1e3);
    if (result.steps) {
        timing_print_stages(&job->times, stream);
        fputc('\n', stream);
    }
    summary_print(&result, stream);
    return THRONG_OK;
}

static throng_status perform(run *job, throng_error *error)
{
    TRY(read_input(job, error));
    interrupt_defer();
    TRY(scene_setup_open(&job->setup, typed.device, &job->world, error));
    scene_setup_free(&job->setup);
    job->steps = typed.steps ? job->steps : scene_usual_steps(job->world);
    job->first_step = world_step_count(job->world);
    if (typed.trajectory)
        TRY(trajectory_create(job->world, typed.trajectory, typed.columns, crew_leads() ? &job->file : NULL,
                              job->inputs, COUNT_OF(job->inputs), &job->trajectory, error));
    if (crew_leads())
        summary_announce(throng_world_device(job->world));

    progress bar = progress_begin("steps");
    const throng_status status = take_steps(job, &bar, error);
    progress_end(&bar);
    TRY(status);
    if (typed.trajectory)
        TRY(trajectory_commit(job->trajectory, error));
    if (job->events.stream)
        TRY(output_commit(&job->events, error));
    if (typed.save)
        TRY(save(job, error));
    return report(job, error);
}

static throng_status run_scene(const char *source, throng_error *error)
{
    run job = {.source = source,
               .name = source ? source : typed.scene.load,
               .inputs = {source, typed.scene.start, typed.scene.load},
               .every = 1};
    const throng_status status = perform(&job, error);
    trajectory_destroy(job.trajectory);
    output_close(&job.file);
    output_close(&job.snapshot);
    output_close(&job.events);
    throng_world_destroy(job.world);
    scene_setup_free(&job.setup);
    return status;
}

const command run_command = {
    .name = "run",
    .operand = "[SCENE]",
    .summary = "Step a scene and report the time that it took",
    .details = "SCENE is a YAML file or a built-in scene's name, and 'throng knobs' lists the paths.\n"
               "Ctrl-C ends the run after the step, with whole files. A second ends it at once.\n\n"
               "Examples:\n"
               "  throng run flock --agents 100000 --set speed.max=15\n"
               "  throng run flock --start birds.csv --trajectory out.csv --every 10 --columns x,y,z\n"
               "  throng run --load flock.snapshot --steps 500 --save flock.snapshot\n",
    .options = options,
    .run = run_scene,
};

/* throng-view: its options, its start and its report. */
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "cli/driver_cache.h"
#include "cli/progress.h"
#include "cli/summary.h"
#include "loop.h"
#include "panels/panels.h"

#define DEFAULT_SCENE "school"

enum { SCREENSHOT_STEPS = 100, LEAST_SIDE = 64, GREATEST_SIDE = 8192 };

static struct {
    scene_options scene;
    char *device, *steps, *every, *screenshot, *frames, *snapshot, *size, *scale, *camera, *colour, *overlays,
        *inspect;
    int paused, no_panels, follow, json;
} typed;

static struct poptOption view_options[] = {
    OPTION_TEXT("size", &typed.size, "WxH", "The window's size in pixels"),
    OPTION_TEXT("scale", &typed.scale, "F", "Pixels to a point, from 0.5 to 4 (default: the screen's)"),
    OPTION_TEXT("camera", &typed.camera, "YAW,PITCH[,DISTANCE[,X,Y,Z]]", "Where to look from, and at"),
    OPTION_TEXT("colour", &typed.colour, "NAME", "heading, speed, or a column such as kind"),
    OPTION_TEXT("overlays", &typed.overlays, "A,B,C", "The overlays to start with, or none"),
    OPTION_TEXT("inspect", &typed.inspect, "ID", "Start with this agent selected"),
    OPTION_FLAG("follow", &typed.follow, "And follow it"),
    OPTION_FLAG("paused", &typed.paused, "Start paused"),
    OPTION_FLAG("no-panels", &typed.no_panels, "Start with the panels hidden"),
    OPTION_TEXT("snapshot", &typed.snapshot, "FILE", "For F5 and F9 (default: SCENE-quick.snapshot)"),
    POPT_TABLEEND,
};

static struct poptOption capture_options[] = {
    OPTION_TEXT("steps", &typed.steps, "N", "End after this many steps (default: 100 with --screenshot)"),
    OPTION_TEXT("every", &typed.every, "N", "Draw every Nth step, whatever the clock says"),
    OPTION_TEXT("screenshot", &typed.screenshot, "FILE.png",
                "Take the steps unseen, save the window and end"),
    OPTION_TEXT("frames", &typed.frames, "FOLDER", "Save every frame there, for a video"),
    OPTION_JSON(&typed.json),
    POPT_TABLEEND,
};

static struct poptOption options[] = {
    SCENE_OPTIONS(typed.scene),
    OPTION_DEVICE(&typed.device),
    OPTION_GROUP(view_options, "The view:"),
    OPTION_GROUP(capture_options, "Capture:"),
    POPT_TABLEEND,
};

typedef struct job {
    viewer app;
    window_def screen;
    loop_def loop;
    frame_times times;
    output_file screenshot;
    double camera[6];
    size_t camera_numbers;
    throng_id inspected;
} job;

/* Returns how many finite numbers the text holds between separators, or 0 if it holds anything else. */
static size_t read_numbers(const char *text, char separator, double *numbers, size_t most)
{
    for (size_t count = 0; count < most;) {
        /* Cut out first, or strtod would take the 0x of 0x600 for hexadecimal. */
        char word[64], *end = NULL;
        const size_t length = strcspn(text, (char[]){separator, '\0'});
        snprintf(word, sizeof word, "%.*s", (int)length, text);
        numbers[count] = strtod(word, &end);
        if (length == 0 || end != word + length || !(fabs(numbers[count++]) <= 1e9))
            return 0;
        if (!text[length])
            return count;
        text += length + 1;
    }
    return 0;
}

static throng_status read_view_options(job *self, throng_error *error)
{
    double numbers[2] = {0};
    if (typed.size &&
        (read_numbers(typed.size, 'x', numbers, 2) != 2 || fmin(numbers[0], numbers[1]) < LEAST_SIDE ||
         fmax(numbers[0], numbers[1]) > GREATEST_SIDE))
        return refuse(error, "--size takes two numbers from %d to %d, such as 1280x720, not '%s'", LEAST_SIDE,
                      GREATEST_SIDE, typed.size);
    self->screen = (window_def){(int)numbers[0], (int)numbers[1], .hidden = typed.screenshot != NULL};
    if (typed.scale &&
        (read_numbers(typed.scale, ',', numbers, 1) != 1 || numbers[0] < 0.5 || numbers[0] > 4))
        return refuse(error, "--scale takes a number from 0.5 to 4, not '%s'", typed.scale);
    self->screen.scale = typed.scale ? (float)numbers[0] : 0;

    const size_t count = typed.camera ? read_numbers(typed.camera, ',', self->camera, 6) : 0;
    if (typed.camera && count != 2 && ((count != 3 && count != 6) || self->camera[2] <= 0))
        return refuse(
            error,
            "--camera takes YAW,PITCH in degrees, and then perhaps a DISTANCE above 0 and the X,Y,Z "
            "to look at, not '%s'",
            typed.camera);
    self->camera_numbers = count;

    char *end = NULL;
    self->inspected = typed.inspect ? strtoull(typed.inspect, &end, 10) : 0;
    if (typed.inspect && (*end || self->inspected == 0))
        return refuse(error, "--inspect takes an agent's id, as in a trajectory, not '%s'", typed.inspect);
    if (typed.follow && !typed.inspect)
        return refuse(error, "--follow needs --inspect ID");
    return annotations_choose(&self->app.notes, typed.overlays, error);
}

/* F5 replaces the file, so one that exists must be what it is taken for. */
static throng_status check_snapshot_path(const char *path, throng_error *error)
{
    throng_snapshot *snapshot = NULL;
    if (path && access(path, F_OK) == 0)
        TRY(throng_snapshot_open(path, &snapshot, error));
    throng_snapshot_close(snapshot);
    return THRONG_OK;
}

/* Does all that can go wrong without a window or a device, so that a mistake is reported at once. */
static throng_status read_input(job *self, const char *source, throng_error *error)
{
    viewer *app = &self->app;
    uint32_t steps = SCREENSHOT_STEPS;
    self->loop = (loop_def){.every = typed.frames != NULL, .waits_for_pixels = typed.json != 0};
    TRY(option_whole("--steps", typed.steps, 0, &steps, error));
    TRY(option_whole("--every", typed.every, 1, &self->loop.every, error));
    if (typed.paused && typed.screenshot)
        return refuse(error, "--screenshot would wait for ever with --paused; use --steps 0");
    TRY(read_view_options(self, error));
    TRY(check_snapshot_path(typed.snapshot, error));
    app->play.steps_left = typed.steps || typed.screenshot ? steps : UINT64_MAX;
    app->play.speed = app->agent_size = 1;
    app->play.paused = typed.paused != 0;
    app->shows_panels = !typed.no_panels;
    app->snapshot_path = typed.snapshot;

    source = source || typed.scene.load ? source : DEFAULT_SCENE;
    TRY(session_prepare(&app->run, source, &typed.scene, typed.device, error));
    if (typed.screenshot) {
        const char *const inputs[] = {source, typed.scene.start, typed.scene.load, typed.scene.level};
        self->loop.screenshot = &self->screenshot;
        TRY(output_open(&self->screenshot, typed.screenshot, inputs, COUNT_OF(inputs), error));
        if (self->screenshot.is_standard_output && typed.json)
            return refuse(error,
                          "--json and --screenshot would share standard output; write the latter to a file");
    }
    return typed.frames ? film_begin(&app->recording, typed.frames, error) : THRONG_OK;
}

static throng_status step_unseen(viewer *app, throng_error *error)
{
    const uint32_t steps = (uint32_t)app->play.steps_left;
    progress bar = progress_begin("steps");
    throng_status status = THRONG_OK;
    while (status == THRONG_OK && app->play.steps_left > 0 && !interrupt_requested()) {
        progress_show(&bar, steps - (uint32_t)app->play.steps_left, steps);
        status = playback_step(&app->play, app->run.world, 1, error);
    }
    progress_end(&bar);
    return status;
}

static void aim_camera(job *self)
{
    camera *view = &self->app.view;
    viewer_frame_action(&self->app);
    viewer_follow(&self->app, typed.follow != 0);
    double *const places[] = {&view->yaw,  &view->pitch,    &view->distance,
                              view->focus, view->focus + 1, view->focus + 2};
    for (size_t i = 0; i < self->camera_numbers; i++)
        *places[i] = self->camera[i];
}

static throng_status start(job *self, throng_error *error)
{
    viewer *app = &self->app;
    TRY(window_open(&app->screen, &self->screen, error));
    TRY(renderer_create(&app->painter, typed.screenshot || typed.frames, error));
    TRY(panels_create(app, error));
    TRY(session_begin(&app->run, error));
    summary_announce(throng_world_device(app->run.world));
    viewer_select(app, self->inspected);
    TRY(viewer_gather(app, error));
    if (app->notes.selected.agent != self->inspected)
        return refuse(error, "--inspect: no agent has the id %s; 'throng run --trajectory' lists them",
                      typed.inspect);
    if (typed.colour)
        TRY(colouring_choose(&app->colours, typed.colour, error));
    interrupt_defer();
    if (typed.screenshot && !self->loop.every)
        TRY(step_unseen(app, error));
    aim_camera(self);
    return viewer_gather(app, error);
}

static throng_status report(job *self, throng_error *error)
{
    viewer *app = &self->app;
    summary result = {.steps = app->play.times.steps, .ms_per_step = timing_median_ms(&app->play.times)};
    TRY(summary_take(&result, app->run.world, error));
    const size_t timed = self->times.count < TIMED_FRAMES ? self->times.count : TIMED_FRAMES;
    const render_counts *counts = &app->painter.counts;
    json out = {0};
    json_open(&out, NULL, '{');
    json_text(&out, "scene", *app->run.source ? app->run.source : typed.scene.load);
    summary_write_json(&result, &out);
    json_text(&out, "renderer", renderer_name());
    json_whole(&out, "frames", self->times.count);
    json_real(&out, "frame_ms", median(self->times.whole_ms, timed));
    json_real(&out, "packing_ms", median(self->times.packing_ms, timed));
    json_whole(&out, "draw_calls", counts->draw_calls);
    json_whole(&out, "uploaded_bytes", counts->uploaded_bytes);
    json_whole(&out, "figures", counts->figures);
    json_whole(&out, "dots", counts->dots);
    json_whole(&out, "lines", app->notes.line_count);
    json_whole(&out, "inspected", app->notes.selected.agent);
    json_close(&out, '}');
    if (fflush(stdout) != 0 || ferror(stdout))
        return fail(error, THRONG_FILE_FAILED, "cannot write to standard output");
    return THRONG_OK;
}

static throng_status perform(job *self, const char *source, throng_error *error)
{
    TRY(read_input(self, source, error));
    TRY(start(self, error));
    TRY(loop_run(&self->app, &self->loop, &self->times, error));
    return typed.json ? report(self, error) : THRONG_OK;
}

static throng_status view_scene(const char *source, throng_error *error)
{
    job *self = calloc(1, sizeof *self);
    if (!self)
        return fail_no_memory(error);
    const throng_status status = perform(self, source, error);
    output_close(&self->screenshot);
    annotations_destroy(&self->app.notes);
    session_destroy(&self->app.run);
    panels_destroy();
    window_close(&self->app.screen);
    free(self);
    return status;
}

static const command view_command = {
    .program = "throng-view",
    .operand = "[SCENE]",
    .summary = "Watch, understand and tune a running scene",
    .details = "SCENE is a YAML file or a built-in scene's name, and is " DEFAULT_SCENE " if left out.\n"
               "In the window, F1 lists the keys.\n\n"
               "Examples:\n"
               "  throng-view flock --agents 20000\n"
               "  throng-view bees --steps 400 --screenshot bees.png\n"
               "  throng-view school --steps 600 --every 2 --frames film --no-panels\n",
    .options = options,
    .run = view_scene,
};

int main(int count, char **arguments)
{
    throng_error error = {""};
    driver_cache_prepare();
    throng_status status = interrupt_watch(&error);
    if (status == THRONG_OK)
        status = command_run(&view_command, count, (const char **)arguments, &error);
    return command_exit_status(view_command.program, status, &error);
}

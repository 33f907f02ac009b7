/* A frame: input, panels, steps, the picture, and captures. */
#include "loop.h"

#include <inttypes.h>
#include <math.h>

#include "panels/panels.h"

/* Panels find their sizes over this many frames. After that, a paused viewer rests between frames. */
enum { SETTLING_FRAMES = 3 };
#define RESTING_MS 250.0

/* For a display that does not hold frames back itself. */
#define SHORTEST_FRAME_MS 6.0
#define LEAST_STEPPING_MS 14.0

static bool is_ending(const viewer *app)
{
    return app->play.steps_left == 0 || interrupt_requested() || glfwWindowShouldClose(app->screen.handle);
}

/* Moving the pointer or the camera changes nothing in the world. Any other input may. */
static bool may_act(const viewer *app)
{
    const input *now = &app->screen.now;
    const bool moves_camera = app->grip.mode == DRAG_ORBIT || app->grip.mode == DRAG_PAN;
    return now->key || now->character || now->released != NO_BUTTON ||
           (now->buttons[BUTTON_LEFT] && !moves_camera);
}

static void take_input(viewer *app)
{
    if (may_act(app))
        app->notes.is_current = false;
    panels_begin(app);
    controls_take_keys(app, panels_want_keys());
    controls_take_mouse(app, panels_want_mouse());
    panels_take_edits(app);
}

/* A film has the same steps in each frame, however long that takes to save. */
static throng_status advance(viewer *app, const loop_def *def, throng_error *error)
{
    if (def->every || *app->recording.folder) {
        const uint32_t count = def->every ? def->every : (uint32_t)ceil(app->play.speed);
        return playback_step(&app->play, app->run.world, count, error);
    }
    return playback_follow_clock(&app->play, app->run.world, fmax(LEAST_STEPPING_MS, app->frame_ms), error);
}

static throng_status draw(viewer *app, throng_error *error)
{
    TRY(viewer_gather(app, error));
    const picture shown = viewer_picture(app);
    TRY(renderer_draw(&app->painter, &shown, error));
    panels_end(app, true);
    return THRONG_OK;
}

static void show_title(viewer *app)
{
    char title[sizeof app->screen.title];
    const char *state = *app->recording.folder ? ", recording" : "";
    if (app->play.paused)
        snprintf(title, sizeof title, "%s, paused at step %" PRIu64 "%s - Throng", app->run.name,
                 world_step_number(app->run.world), state);
    else
        snprintf(title, sizeof title, "%s%s - Throng", app->run.name, state);
    window_set_title(&app->screen, title);
}

static void save_wanted_screenshot(viewer *app)
{
    if (!app->wants_screenshot)
        return;
    app->wants_screenshot = false;
    char path[PATH_MAX];
    unused_path(path, app->run.name, ".png");
    throng_error error;
    if (viewer_report(app, capture_save(path, app->screen.width, app->screen.height, &error), &error))
        viewer_say(app, "Saved %s", path);
}

static throng_status add_to_film(viewer *app, const loop_def *def, throng_error *error)
{
    const throng_status status =
        film_add_frame(&app->recording, app->screen.width, app->screen.height, error);
    if (def->every)
        return status;
    if (!viewer_report(app, status, error))
        *app->recording.folder = '\0';
    return THRONG_OK;
}

static throng_status run_frame(viewer *app, const loop_def *def, frame_times *times, throng_error *error)
{
    const double start_ms = clock_ms();
    const uint64_t steps_before = app->play.times.steps;
    take_input(app);
    const double stepping_from_ms = clock_ms();
    TRY(advance(app, def, error));
    const double stepping_ms = clock_ms() - stepping_from_ms;
    TRY(draw(app, error));
    surface_copy_to_window(&app->painter.target);
    if (def->waits_for_pixels || app->painter.is_frugal)
        glFinish();
    app->frame_ms = clock_ms() - start_ms - stepping_ms;
    times->whole_ms[times->count % TIMED_FRAMES] = app->frame_ms;
    times->packing_ms[times->count++ % TIMED_FRAMES] = app->painter.counts.packing_ms;

    save_wanted_screenshot(app);
    if (*app->recording.folder && app->play.times.steps != steps_before)
        TRY(add_to_film(app, def, error));
    glfwSwapBuffers(app->screen.handle);
    show_title(app);
    return THRONG_OK;
}

/* A picture of the world as it is, with no input and no step. */
static throng_status draw_still(viewer *app, throng_error *error)
{
    TRY(viewer_gather(app, error));
    for (int pass = 0; pass < SETTLING_FRAMES; pass++) {
        panels_begin(app);
        panels_take_edits(app);
        /* The legend needs the counts that drawing makes, so the first pass draws too. */
        if (pass == 0 || pass == SETTLING_FRAMES - 1)
            TRY(draw(app, error));
        else
            panels_end(app, false);
    }
    return THRONG_OK;
}

throng_status loop_run(viewer *app, const loop_def *def, frame_times *times, throng_error *error)
{
    if (*app->recording.folder) {
        TRY(draw_still(app, error));
        TRY(add_to_film(app, def, error));
    }
    uint32_t quiet_frames = 0;
    for (double began_ms = 0; !is_ending(app);) {
        viewer_attend(app);
        const bool rests = app->play.paused && quiet_frames >= SETTLING_FRAMES;
        window_take_input(&app->screen, rests        ? RESTING_MS
                                        : def->every ? 0
                                                     : began_ms + SHORTEST_FRAME_MS - clock_ms());
        quiet_frames = app->screen.now.any ? 0 : quiet_frames + 1;
        began_ms = clock_ms();
        TRY(run_frame(app, def, times, error));
    }
    if (!def->screenshot)
        return THRONG_OK;
    TRY(draw_still(app, error));
    return capture_write(def->screenshot, app->screen.width, app->screen.height, error);
}

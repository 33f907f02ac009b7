/* The actions that keys and panels share, and keeping up with the world. */
#include "viewer.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

#include "panels/panels.h"
#include "picking.h"
#include "stage.h"

/* Following moves the camera in to at most this many of the agent's lengths. */
#define FOLLOWING_LENGTHS 30.0

/* The share of its way to a driven actor that the camera goes in a frame, and its greatest first distance. */
#define CAMERA_EASING 0.2
#define DRIVING_DISTANCE 70.0

picture viewer_picture(viewer *app)
{
    return (picture){app->run.world, &app->agents, &app->colours,   &app->notes,
                     &app->view,     app->ground,  app->agent_size, app->screen.scale};
}

static throng_status watch_agents(viewer *app, throng_error *error)
{
    const bool changed = app->seen_changes != app->run.changes;
    if (app->seen_beginnings != app->run.beginnings) {
        app->painter.level.is_current = false;
        app->grip.mode = DRAG_NONE;
        playback_forget(&app->play);
        app->play.events.agent = app->notes.selected.agent;
    }
    if (changed || app->seen_steps != app->play.times.steps)
        app->notes.is_current = false;
    app->seen_steps = app->play.times.steps;
    if (changed) {
        colouring_list(&app->colours, app->run.world);
        app->ground = stage_ground(app->run.world);
    }
    const char *column = colouring_column(&app->colours);
    if (changed || strcmp(app->watched, app->colours.chosen.name) != 0) {
        colouring_shade_categories(&app->colours, app->run.world);
        TRY(swarm_watch(&app->agents, app->run.world, column, error));
    }
    memcpy(app->watched, app->colours.chosen.name, sizeof app->watched);
    app->seen_beginnings = app->run.beginnings;
    app->seen_changes = app->run.changes;
    return swarm_refresh(&app->agents, app->run.world, column, error);
}

throng_status viewer_gather(viewer *app, throng_error *error)
{
    TRY(watch_agents(app, error));
    TRY(annotations_gather(&app->notes, app->run.world, app->ground, error));
    if (app->notes.dropped)
        viewer_say(app, "The overlay '%s' is off, as it has over %d lines", app->notes.dropped,
                   MOST_UNASKED_LINES);
    app->notes.dropped = NULL;
    const marker *driven = app->play.steering.is_followed ? viewer_driven(app) : NULL;
    for (int axis = 0; driven && axis < 3; axis++)
        app->view.focus[axis] += CAMERA_EASING * (driven->position[axis] - app->view.focus[axis]);
    if (app->notes.selected.followed)
        memcpy(app->view.focus, app->notes.selected.position, sizeof app->view.focus);
    camera_settle(&app->view, app->screen.width, app->screen.height);
    return THRONG_OK;
}

void viewer_say(viewer *app, const char *format, ...)
{
    app->news = (notice){.since_ms = clock_ms()};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(app->news.text, sizeof app->news.text, format, arguments);
    va_end(arguments);
}

bool viewer_report(viewer *app, throng_status status, const throng_error *error)
{
    if (status == THRONG_OK)
        return true;
    if (!app->news.is_error || strcmp(app->news.text, error->message) != 0)
        fprintf(stderr, "throng-view: %s\n", error->message);
    viewer_say(app, "%s", error->message);
    app->news.is_error = true;
    return false;
}

bool viewer_report_call(viewer *app, throng_status status)
{
    throng_error error;
    return viewer_report(app, from_world(app->run.world, status, &error), &error);
}

void viewer_request(viewer *app, const request *wanted)
{
    app->pending = *wanted;
    viewer_say(app, "Starting %s", wanted->type == REQUEST_SWITCH ? wanted->source : app->run.name);
}

void viewer_frame_action(viewer *app)
{
    throng_error error;
    viewer_follow(app, false);
    if (!viewer_report(app, viewer_gather(app, &error), &error))
        return;
    const span room = panels_free_span(app);
    stage_frame(app->run.world, &app->agents, &app->notes, &app->view, room.right - room.left);
    camera_pan(&app->view, (float[]){(room.left + room.right - app->view.size[0]) / 2, 0});
}

static void carry_out(viewer *app, const request *wanted)
{
    throng_error error;
    const bool switches = wanted->type == REQUEST_SWITCH;
    const throng_status status = switches
                                     ? session_switch(&app->run, wanted->source, &error)
                                     : session_restart(&app->run, wanted->has_agents ? &wanted->agents : NULL,
                                                       wanted->has_seed ? &wanted->seed : NULL, &error);
    if (!viewer_report(app, status, &error))
        return;
    app->news = app->reload_failure = (notice){0};
    viewer_select(app, 0);
    app->play.steering = (driver){0};
    if (switches)
        app->colours.chosen = (colouring_choice){0};
    if (switches || wanted->has_agents)
        viewer_frame_action(app);
}

static void reload(viewer *app)
{
    throng_error error;
    const uint32_t beginnings = app->run.beginnings;
    const bool reloaded = viewer_report(app, session_reload(&app->run, &error), &error);
    app->reload_failure = reloaded ? (notice){0} : app->news;
    app->news = (notice){0};
    if (!reloaded)
        return;
    const bool restarted = app->run.beginnings != beginnings;
    viewer_say(app, "Reloaded %s%s", app->run.name,
               restarted ? ", and restarted because its kinds changed" : "");
    if (restarted)
        viewer_select(app, 0);
}

void viewer_attend(viewer *app)
{
    if (app->pending.type != REQUEST_NONE)
        carry_out(app, &app->pending);
    app->pending.type = REQUEST_NONE;
    if (session_files_changed(&app->run))
        reload(app);
    if (*app->screen.dropped) {
        request wanted = {.type = REQUEST_SWITCH};
        memcpy(wanted.source, app->screen.dropped, sizeof wanted.source);
        *app->screen.dropped = '\0';
        viewer_request(app, &wanted);
    }
}

void viewer_step_once(viewer *app)
{
    app->play.paused = true;
    app->play.requested++;
}

static void snapshot_path(const viewer *app, char path[PATH_MAX])
{
    if (app->snapshot_path)
        snprintf(path, PATH_MAX, "%s", app->snapshot_path);
    else
        snprintf(path, PATH_MAX, "%s-quick.snapshot", app->run.name);
}

void viewer_save(viewer *app)
{
    char path[PATH_MAX];
    snapshot_path(app, path);
    if (viewer_report_call(app, throng_world_save(app->run.world, path)))
        viewer_say(app, "Saved step %" PRIu64 " in %s", world_step_number(app->run.world), path);
}

void viewer_load(viewer *app)
{
    char path[PATH_MAX];
    snapshot_path(app, path);
    throng_error error;
    if (viewer_report(app, session_load_snapshot(&app->run, path, &error), &error))
        viewer_say(app, "Loaded step %" PRIu64 " from %s", world_step_number(app->run.world), path);
}

void viewer_toggle_film(viewer *app)
{
    if (*app->recording.folder) {
        viewer_say(app, "Saved %u frames in %s", app->recording.frames, app->recording.folder);
        *app->recording.folder = '\0';
        return;
    }
    char folder[PATH_MAX];
    unused_path(folder, app->run.name, "-frames");
    throng_error error;
    if (viewer_report(app, film_begin(&app->recording, folder, &error), &error))
        app->news = (notice){0};
}

void viewer_select(viewer *app, throng_id agent)
{
    app->notes.selected.agent = app->play.events.agent = agent;
    app->play.events.recent_count = 0;
    app->notes.is_current = false;
}

void viewer_select_at(viewer *app, const float pixel[2])
{
    /* Ids are watched for this moment alone, as they would slow every step. */
    throng_error error;
    throng_status status = viewer_gather(app, &error);
    if (status == THRONG_OK)
        status = swarm_watch_ids(&app->agents, app->run.world, &error);
    *app->watched = '\0';
    const picture shown = viewer_picture(app);
    if (viewer_report(app, status, &error))
        viewer_select(app, pick_agent(&shown, pixel));
}

void viewer_follow(viewer *app, bool follows)
{
    selection *selected = &app->notes.selected;
    if (follows && !selected->agent)
        viewer_say(app, "Click an agent first, to follow it");
    selected->followed = follows && selected->agent;
    app->play.steering.is_followed = false;
    if (selected->followed) {
        const look *own = &app->agents.looks[selected->kind];
        app->view.distance =
            fmin(app->view.distance, FOLLOWING_LENGTHS * fmaxf(2 * own->radius, own->height));
    }
}

void viewer_drive(viewer *app, throng_id actor)
{
    driver_take(&app->play.steering, app->run.world, actor);
    const marker *driven = viewer_driven(app);
    if (driven && driven->body.shape == SHAPE_PAWN) {
        app->notes.selected.followed = false;
        app->view.distance = fmin(app->view.distance, DRIVING_DISTANCE);
    } else {
        driver_take(&app->play.steering, app->run.world, 0);
    }
}

const marker *viewer_driven(const viewer *app)
{
    for (uint32_t i = 0; app->play.steering.actor && i < app->notes.marker_count; i++)
        if (app->notes.markers[i].actor == app->play.steering.actor)
            return &app->notes.markers[i];
    return NULL;
}

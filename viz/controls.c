/* The table of keys, and the mouse's drags. */
#include "controls.h"

#include <math.h>
#include <string.h>

#include "picking.h"
#include "viewer.h"

/* A press that strays further, in points, is a drag and not a click. */
#define CLICK_SLACK 4.0F

static void toggle_pause(viewer *app)
{
    app->play.paused = !app->play.paused;
}

static void slow_down(viewer *app)
{
    app->play.speed = fmax(app->play.speed / 2, SLOWEST_SPEED);
}

static void speed_up(viewer *app)
{
    app->play.speed = fmin(app->play.speed * 2, FASTEST_SPEED);
}

static void restart(viewer *app)
{
    viewer_request(app, &(request){.type = REQUEST_RESTART});
}

static void toggle_following(viewer *app)
{
    viewer_follow(app, !app->notes.selected.followed);
}

static void next_colouring(viewer *app)
{
    colouring_choose_next(&app->colours);
}

static void toggle_panels(viewer *app)
{
    app->shows_panels = !app->shows_panels;
}

static void toggle_help(viewer *app)
{
    app->shows_help = !app->shows_help;
}

static void dismiss(viewer *app)
{
    if (app->shows_help)
        app->shows_help = false;
    else if (app->news.is_error)
        app->news = (notice){0};
    else
        viewer_select(app, 0);
}

static void take_screenshot(viewer *app)
{
    app->wants_screenshot = true;
}

static void quit(viewer *app)
{
    glfwSetWindowShouldClose(app->screen.handle, GLFW_TRUE);
}

static const binding bindings[] = {
    {"Drag", "Orbit", .act = NULL},
    {"Right drag", "Pan; so does the middle button", .act = NULL},
    {"Wheel", "Zoom", .act = NULL},
    {"Click", "Inspect an agent", .act = NULL},
    {"Drag a target", "Move it level, or with Shift up and down", .act = NULL},
    {"F", "Follow the inspected agent", toggle_following, .character = 'f'},
    {"Home", "Frame the action", viewer_frame_action, .key = GLFW_KEY_HOME},
    {"Space", "Pause or go on", toggle_pause, .character = ' '},
    {".", "Take one step", viewer_step_once, .character = '.', .repeats = true},
    {"[", "Halve the speed", slow_down, .character = '['},
    {"]", "Double the speed", speed_up, .character = ']'},
    {"R", "Restart", restart, .character = 'r'},
    {"F5", "Save a snapshot", viewer_save, .key = GLFW_KEY_F5},
    {"F9", "Load it", viewer_load, .key = GLFW_KEY_F9},
    {"K", "Take the next colouring", next_colouring, .character = 'k'},
    {"Tab", "Hide or show the panels", toggle_panels, .key = GLFW_KEY_TAB},
    {"F12", "Save a screenshot", take_screenshot, .key = GLFW_KEY_F12},
    {"F8", "Start or stop saving frames", viewer_toggle_film, .key = GLFW_KEY_F8},
    {"F1 or H", "Show the keys", toggle_help, .key = GLFW_KEY_F1, .character = 'h'},
    {"Esc", "Close the help or an error, or let the agent go", dismiss, .key = GLFW_KEY_ESCAPE},
    {"Ctrl+Q", "Quit", quit, .key = GLFW_KEY_Q},
};

const binding *binding_at(uint32_t index)
{
    return index < COUNT_OF(bindings) ? &bindings[index] : NULL;
}

void controls_take_keys(viewer *app)
{
    const input *now = &app->screen.now;
    const bool is_capital = now->character >= 'A' && now->character <= 'Z';
    const uint32_t character = is_capital ? now->character - 'A' + 'a' : now->character;
    for (const binding *row = bindings; row < bindings + COUNT_OF(bindings); row++)
        if ((now->key && now->key == row->key) ||
            (character && character == row->character && (row->repeats || !now->is_repeat)))
            row->act(app);
}

/* It is put back every frame, so that its timer cannot snatch it from the pointer. */
static void drag_target(viewer *app)
{
    const input *now = &app->screen.now;
    const bool is_upright = input_has_shift(now);
    const float level[] = {0, 1, 0}, facing[] = {app->view.right[2], 0, -app->view.right[0]};
    float pixel[2];
    camera_project(&app->view, app->grip.place, pixel);
    pixel[0] += now->motion[0];
    pixel[1] += now->motion[1];
    double met[3];
    if (camera_meet_plane(&app->view, pixel, app->grip.place, is_upright ? facing : level, met))
        for (int axis = 0; axis < 3; axis++)
            app->grip.place[axis] = is_upright == (axis == 1) ? met[axis] : app->grip.place[axis];
    throng_world *world = app->run.world;
    throng_error error;
    if (!viewer_report(
            app, from_world(world, throng_targets_move(world, &app->grip.target, 1, app->grip.place), &error),
            &error))
        app->grip.mode = DRAG_NONE;
}

static void go_on_dragging(viewer *app)
{
    const input *now = &app->screen.now;
    drag *grip = &app->grip;
    if (grip->mode == DRAG_CLICK &&
        hypotf(now->pointer[0] - grip->start[0], now->pointer[1] - grip->start[1]) >
            CLICK_SLACK * app->screen.scale)
        grip->mode = DRAG_ORBIT;
    if (grip->mode == DRAG_ORBIT)
        camera_orbit(&app->view, now->motion);
    if (grip->mode == DRAG_PAN)
        camera_pan(&app->view, now->motion);
    if (grip->mode == DRAG_TARGET)
        drag_target(app);
}

static void begin_dragging(viewer *app)
{
    const input *now = &app->screen.now;
    const picture shown = viewer_picture(app);
    const marker *under = pick_marker(&shown, now->pointer);
    app->grip = (drag){DRAG_CLICK, now->pressed, .start = {now->pointer[0], now->pointer[1]}};
    if (now->pressed != BUTTON_LEFT) {
        app->grip.mode = DRAG_PAN;
        viewer_follow(app, false);
    } else if (under) {
        app->grip.mode = DRAG_TARGET;
        app->grip.target = under->target;
        memcpy(app->grip.place, under->position, sizeof app->grip.place);
    }
}

static void click(viewer *app)
{
    const picture shown = viewer_picture(app);
    throng_id agent = 0;
    throng_error error;
    if (viewer_report(app, pick_agent(&shown, app->screen.now.pointer, &agent, &error), &error))
        viewer_select(app, agent);
}

void controls_take_mouse(viewer *app, bool is_over_panel)
{
    const input *now = &app->screen.now;
    go_on_dragging(app);
    if (app->grip.mode != DRAG_NONE && now->released == app->grip.button) {
        if (app->grip.mode == DRAG_CLICK)
            click(app);
        app->grip.mode = DRAG_NONE;
    }
    if (is_over_panel)
        return;
    camera_zoom(&app->view, now->wheel);
    if (now->pressed != NO_BUTTON && app->grip.mode == DRAG_NONE)
        begin_dragging(app);
}

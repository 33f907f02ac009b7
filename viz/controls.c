/* The table of keys. */
#include "controls.h"

#include <math.h>

#include "picking.h"
#include "viewer.h"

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
    else if (app->news.is_error || app->reload_failure.is_error)
        app->news = app->reload_failure = (notice){0};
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

static void drive_next(viewer *app)
{
    viewer_drive(app, actor_after(app->run.world, app->play.steering.actor));
}

/* Takes the player's actor if none is being driven. */
static bool is_driving(viewer *app)
{
    if (!app->play.steering.actor)
        viewer_drive(app, actor_for_player(app->run.world));
    if (!app->play.steering.actor)
        viewer_say(app, "This scene has no actor to drive");
    return app->play.steering.actor != 0;
}

static void toggle_crouching(viewer *app)
{
    if (is_driving(app))
        app->play.steering.crouches = !app->play.steering.crouches;
}

static void attack(viewer *app)
{
    if (is_driving(app))
        viewer_report_call(app, throng_actor_attack(app->run.world, app->play.steering.actor));
}

/* The noise is nobody's, so it draws hearers to where it lands and gives the thrower away to none. */
static void throw_noise(viewer *app)
{
    const picture shown = viewer_picture(app);
    const marker *driven = viewer_driven(app);
    throng_noise noise = {.loudness = 1};
    bool is_floor = false;
    if (pick_surface(&shown, app->screen.now.pointer, driven ? driven->position[1] : app->ground,
                     noise.position, &is_floor))
        viewer_report_call(app, throng_make_noises(app->run.world, &noise, 1));
}

static void revive(viewer *app)
{
    if (is_driving(app))
        viewer_report_call(app, throng_actor_revive(app->run.world, app->play.steering.actor));
}

static const binding bindings[] = {
    {"Drag", "Orbit", .act = NULL},
    {"Right drag", "Pan; so does the middle button", .act = NULL},
    {"Wheel", "Zoom", .act = NULL},
    {"Click", "Inspect an agent", .act = NULL},
    {"Drag a target", "Move it level, or with Shift up and down", .act = NULL},
    {"Drag an actor", "Put it on another floor; a click drives it", .act = NULL},
    {"F", "Follow the inspected agent", toggle_following, .character = 'f'},
    {"Home", "Frame the action", viewer_frame_action, .key = GLFW_KEY_HOME},
    {"W A S D", "Walk an actor, or with Shift run", .act = NULL},
    {"C", "Crouch or stand", toggle_crouching, .character = 'c'},
    {"E", "Attack", attack, .character = 'e'},
    {"Q", "Throw a noise at the pointer", throw_noise, .character = 'q'},
    {"V", "Revive the actor", revive, .character = 'v'},
    {"G", "Drive the next actor, or after the last, none", drive_next, .character = 'g'},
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

/* These keys go by their place on the keyboard, and walk away from the camera or across its view. */
static void steer(viewer *app, bool is_typing)
{
    const input *now = &app->screen.now;
    const bool listens = !is_typing && !input_has_control(now);
    const float ahead = listens ? (float)(now->keys[GLFW_KEY_W] - now->keys[GLFW_KEY_S]) : 0;
    const float across = listens ? (float)(now->keys[GLFW_KEY_D] - now->keys[GLFW_KEY_A]) : 0;
    driver *steering = &app->play.steering;
    if ((ahead != 0 || across != 0) && is_driving(app))
        steering->is_followed |= app->grip.mode == DRAG_NONE;
    steering->direction[0] = across * app->view.right[0] + ahead * app->view.right[2];
    steering->direction[1] = across * app->view.right[2] - ahead * app->view.right[0];
    steering->runs = input_has_shift(now);
}

void controls_take_keys(viewer *app, bool is_typing)
{
    steer(app, is_typing);
    if (is_typing)
        return;
    const input *now = &app->screen.now;
    const bool is_capital = now->character >= 'A' && now->character <= 'Z';
    const uint32_t character = is_capital ? now->character - 'A' + 'a' : now->character;
    for (const binding *row = bindings; row < bindings + COUNT_OF(bindings); row++)
        if ((now->key && now->key == row->key) ||
            (character && character == row->character && (row->repeats || !now->is_repeat)))
            row->act(app);
}

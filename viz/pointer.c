/* Clicks, drags and the wheel. */
#include <math.h>
#include <string.h>

#include "picking.h"
#include "viewer.h"

/* A press that strays further, in points, is a drag and not a click. */
#define CLICK_SLACK 4.0F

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
    if (!viewer_report_call(app, throng_targets_move(app->run.world, &app->grip.target, 1, app->grip.place)))
        app->grip.mode = DRAG_NONE;
}

static void drag_actor(viewer *app)
{
    const picture shown = viewer_picture(app);
    double point[3];
    bool is_floor = false;
    throng_error error;
    app->play.steering.is_followed = false;
    if (pick_surface(&shown, app->screen.now.pointer, app->grip.place[1], point, &is_floor) && is_floor &&
        !viewer_report(app, actor_put(app->run.world, app->grip.actor, point, &error), &error))
        app->grip.mode = DRAG_NONE;
}

static void go_on_dragging(viewer *app)
{
    const input *now = &app->screen.now;
    drag *grip = &app->grip;
    if (grip->mode == DRAG_CLICK &&
        hypotf(now->pointer[0] - grip->start[0], now->pointer[1] - grip->start[1]) >
            CLICK_SLACK * app->screen.scale)
        grip->mode = grip->actor ? DRAG_ACTOR : DRAG_ORBIT;
    if (grip->mode == DRAG_ORBIT)
        camera_orbit(&app->view, now->motion);
    if (grip->mode == DRAG_PAN)
        camera_pan(&app->view, now->motion);
    if (grip->mode == DRAG_TARGET)
        drag_target(app);
    if (grip->mode == DRAG_ACTOR)
        drag_actor(app);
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
        app->grip.mode = under->actor ? DRAG_CLICK : DRAG_TARGET;
        app->grip.actor = under->actor;
        app->grip.target = under->target;
        memcpy(app->grip.place, under->position, sizeof app->grip.place);
    }
}

static void click(viewer *app)
{
    if (app->grip.actor)
        viewer_drive(app, app->grip.actor);
    else
        viewer_select_at(app, app->screen.now.pointer);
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

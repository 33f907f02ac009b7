/* Opening the window, and queueing its input. */
#include "window.h"

#include <math.h>
#include <string.h>

#include <glad/gl.h>

enum { EVENT_MOVE, EVENT_WHEEL, EVENT_BUTTON, EVENT_KEY, EVENT_CHARACTER };

/* In points. */
enum { USUAL_WIDTH = 1440, USUAL_HEIGHT = 860, LEAST_SIDE = 64 };

#define WITHOUT_A_WINDOW "'throng run' steps a scene without a window"

static input_event *queued(window *self, uint32_t index)
{
    return &self->queue[(self->first_event + index) % QUEUED_EVENTS];
}

static void enqueue(GLFWwindow *handle, input_event event)
{
    window *self = glfwGetWindowUserPointer(handle);
    if (event.type == EVENT_MOVE && self->event_count > 0 &&
        queued(self, self->event_count - 1)->type == EVENT_MOVE)
        self->event_count--;
    if (self->event_count < QUEUED_EVENTS)
        *queued(self, self->event_count++) = event;
}

/* Some systems give the pointer in points. */
static void on_move(GLFWwindow *handle, double x, double y)
{
    const window *self = glfwGetWindowUserPointer(handle);
    int width = 0;
    glfwGetWindowSize(handle, &width, NULL);
    const double ratio = width > 0 ? (double)self->width / width : 1;
    enqueue(handle, (input_event){EVENT_MOVE, .x = (float)(x * ratio), .y = (float)(y * ratio)});
}

static void on_wheel(GLFWwindow *handle, double x, double y)
{
    enqueue(handle, (input_event){EVENT_WHEEL, .x = (float)x, .y = (float)y});
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers)
{
    (void)modifiers;
    if (button < BUTTON_COUNT)
        enqueue(handle, (input_event){EVENT_BUTTON, button, .down = action == GLFW_PRESS});
}

static void on_key(GLFWwindow *handle, int key, int scan_code, int action, int modifiers)
{
    (void)scan_code;
    (void)modifiers;
    window *self = glfwGetWindowUserPointer(handle);
    self->key_repeats = action == GLFW_REPEAT;
    if (key != GLFW_KEY_UNKNOWN && !self->key_repeats)
        enqueue(handle, (input_event){EVENT_KEY, key, .down = action == GLFW_PRESS});
}

/* A held key must not fill the queue faster than slow frames empty it. */
static void on_character(GLFWwindow *handle, unsigned character)
{
    const window *self = glfwGetWindowUserPointer(handle);
    if (!self->key_repeats || self->event_count == 0)
        enqueue(handle, (input_event){EVENT_CHARACTER, (int)character, .down = !self->key_repeats});
}

static void on_drop(GLFWwindow *handle, int count, const char **paths)
{
    window *self = glfwGetWindowUserPointer(handle);
    snprintf(self->dropped, sizeof self->dropped, "%s", count > 0 ? paths[0] : "");
}

/* Returns whether the event ends the frame's input. */
static bool take_event(input *now, const input_event *event)
{
    switch (event->type) {
    case EVENT_MOVE:
        now->motion[0] += event->x - now->pointer[0];
        now->motion[1] += event->y - now->pointer[1];
        now->pointer[0] = event->x;
        now->pointer[1] = event->y;
        return false;
    case EVENT_WHEEL:
        now->wheel += event->y;
        return false;
    case EVENT_BUTTON:
        now->buttons[event->code] = event->down;
        *(event->down ? &now->pressed : &now->released) = event->code;
        return true;
    case EVENT_KEY:
        now->keys[event->code] = event->down;
        /* A printing key acts through its character, which suits any layout. */
        if (event->code < GLFW_KEY_ESCAPE && !input_has_control(now))
            return false;
        now->key = event->down ? event->code : 0;
        return true;
    default:
        now->character = (uint32_t)event->code;
        now->is_repeat = !event->down;
        return true;
    }
}

static void measure(window *self)
{
    int width = 0, height = 0;
    glfwGetFramebufferSize(self->handle, &width, &height);
    self->width = width > 0 ? width : 1;
    self->height = height > 0 ? height : 1;
    glfwGetWindowContentScale(self->handle, &self->scale, NULL);
    self->scale = self->forced_scale > 0 ? self->forced_scale : fmaxf(self->scale, 1);
}

void window_take_input(window *self, double patience_ms)
{
    if (self->event_count == 0 && patience_ms > 0)
        glfwWaitEventsTimeout(patience_ms / 1e3);
    else
        glfwPollEvents();
    measure(self);
    input *now = &self->now;
    now->motion[0] = now->motion[1] = now->wheel = 0;
    now->pressed = now->released = NO_BUTTON;
    now->key = 0;
    now->character = 0;
    now->is_repeat = false;
    now->any = self->event_count > 0;
    for (bool ended = false; !ended && self->event_count > 0; self->event_count--) {
        /* A slider ignores a move that comes in the same frame as its release. */
        if (queued(self, 0)->type == EVENT_BUTTON && (now->motion[0] != 0 || now->motion[1] != 0))
            break;
        ended = take_event(now, queued(self, 0));
        self->first_event++;
    }
}

static const char *last_complaint(void)
{
    const char *text = NULL;
    glfwGetError(&text);
    return text ? text : "no reason was given";
}

static void choose_size(const window_def *def, int *width, int *height)
{
    *width = def->width;
    *height = def->height;
    if (def->width > 0)
        return;
    GLFWmonitor *monitor = def->hidden ? NULL : glfwGetPrimaryMonitor();
    float scale = 1;
    int room[2] = {0};
    if (monitor) {
        glfwGetMonitorContentScale(monitor, &scale, NULL);
        glfwGetMonitorWorkarea(monitor, NULL, NULL, &room[0], &room[1]);
    }
    scale = def->scale > 0 ? def->scale : fmaxf(scale, 1);
    *width = (int)fmin(USUAL_WIDTH * scale, room[0] > 0 ? 0.95 * room[0] : INFINITY);
    *height = (int)fmin(USUAL_HEIGHT * scale, room[1] > 0 ? 0.92 * room[1] : INFINITY);
}

throng_status window_open(window *self, const window_def *def, throng_error *error)
{
    if (!glfwInit())
        return fail(error, COMMAND_FAILED,
                    "there is no display (%s); " WITHOUT_A_WINDOW
                    ", and xvfb-run lets --screenshot work without one",
                    last_complaint());
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_VISIBLE, !def->hidden);
    int width = 0, height = 0;
    choose_size(def, &width, &height);
    self->handle = glfwCreateWindow(width, height, "Throng", NULL, NULL);
    if (self->handle)
        glfwMakeContextCurrent(self->handle);
    if (!self->handle || !gladLoadGL(glfwGetProcAddress) || !GLAD_GL_VERSION_3_3)
        return fail(error, COMMAND_FAILED, "the display does not offer OpenGL 3.3 (%s); " WITHOUT_A_WINDOW,
                    last_complaint());
    glfwSwapInterval(1);
    glfwSetWindowSizeLimits(self->handle, LEAST_SIDE, LEAST_SIDE, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwSetWindowUserPointer(self->handle, self);
    glfwSetCursorPosCallback(self->handle, on_move);
    glfwSetScrollCallback(self->handle, on_wheel);
    glfwSetMouseButtonCallback(self->handle, on_button);
    glfwSetKeyCallback(self->handle, on_key);
    glfwSetCharCallback(self->handle, on_character);
    glfwSetDropCallback(self->handle, on_drop);
    self->forced_scale = def->scale;
    self->now = (input){.pointer = {-1, -1}, .pressed = NO_BUTTON, .released = NO_BUTTON};
    measure(self);
    return THRONG_OK;
}

/* GLFW itself is left to end with the process. Ending it unloads Mesa, which then loses track of memory. */
void window_close(window *self)
{
    if (self->handle)
        glfwDestroyWindow(self->handle);
    self->handle = NULL;
}

void window_set_title(window *self, const char *title)
{
    if (strcmp(title, self->title) == 0)
        return;
    snprintf(self->title, sizeof self->title, "%s", title);
    glfwSetWindowTitle(self->handle, self->title);
}

/* The window, its OpenGL context, and its input. */
#ifndef VIZ_WINDOW_H
#define VIZ_WINDOW_H

#include <limits.h>
#include <stdbool.h>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "cli/failure.h"

enum { BUTTON_LEFT, BUTTON_RIGHT, BUTTON_MIDDLE, BUTTON_COUNT, NO_BUTTON = -1 };
enum { QUEUED_EVENTS = 1024 };

/* One frame's input. It ends with the first click, command key or character. The rest waits
 * for later frames, so nothing is lost or reordered however slow they are. */
typedef struct input {
    float pointer[2], motion[2]; /* in pixels */
    float wheel;
    bool buttons[BUTTON_COUNT];
    bool keys[GLFW_KEY_LAST + 1];
    int pressed, released; /* a button, or NO_BUTTON */
    int key;               /* that was pressed, or 0 */
    uint32_t character;    /* that was typed, or 0 */
    bool is_repeat;        /* of a held character */
    bool any;
} input;

typedef struct input_event {
    int type, code;
    bool down;
    float x, y;
} input_event;

/* Starts zeroed, and must not move while it is open. */
typedef struct window {
    GLFWwindow *handle;
    int width, height;  /* in pixels, and never 0 */
    float scale;        /* pixels to a point: 2 on a typical dense screen */
    float forced_scale; /* 0 follows the screen */
    input now;
    char dropped[PATH_MAX]; /* the last file that was dropped on it, until this is cleared */
    char title[256];
    input_event queue[QUEUED_EVENTS];
    uint32_t first_event, event_count;
    bool key_repeats;
} window;

typedef struct window_def {
    int width, height; /* in pixels; 0 suits the screen */
    float scale;
    bool hidden;
} window_def;

/* Close it even if this fails. */
throng_status window_open(window *self, const window_def *def, throng_error *error);
void window_close(window *self);

/* Fills in `now` and the size. With no input, it waits for some for up to `patience_ms`. */
void window_take_input(window *self, double patience_ms);

void window_set_title(window *self, const char *title);

static inline bool input_has_shift(const input *now)
{
    return now->keys[GLFW_KEY_LEFT_SHIFT] || now->keys[GLFW_KEY_RIGHT_SHIFT];
}

static inline bool input_has_control(const input *now)
{
    return now->keys[GLFW_KEY_LEFT_CONTROL] || now->keys[GLFW_KEY_RIGHT_CONTROL];
}

#endif

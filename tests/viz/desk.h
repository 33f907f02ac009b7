/* A desk for the viewer: an X server of the test's own, and real keys and clicks through xdotool.
 *
 * The viewer takes input in order however slow its frames are, so tests send it without waiting. */
#ifndef TESTS_DESK_H
#define TESTS_DESK_H

#include "../cli/output_checks.h"

/* The window that OPEN_VIEWER makes. It is the smallest in which panels have their usual size. */
enum { VIEW_WIDTH = 840, VIEW_HEIGHT = 400 };

/* Starts the server, which ends with the test, and points DISPLAY at it. */
void desk_open(void);

/* Runs the viewer to its end. */
#define RUN_VIEWER(...) command_finish(viewer_start((const char *[]){__VA_ARGS__, NULL}))

/* Starts it paused, and waits for its window. */
#define OPEN_VIEWER(...)                                                                                     \
    viewer_open(                                                                                             \
        (const char *[]){__VA_ARGS__, "--paused", "--json", "--size=840x400", "--snapshot=quick", NULL})

command viewer_start(const char *const *arguments);
command viewer_open(const char *const *arguments);

/* Presses Ctrl+Q, and gives the viewer's result, which must be a success. */
command_result viewer_quit(command viewer);

/* xdotool's own words, separated by spaces. Pixels count from the window's corner. */
void send_input(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Each fails the test if its condition does not come about. */
void await_title(command viewer, const char *part);
void await_file(command viewer, const char *path);
void await_complaint(command viewer, const char *part);

/* Presses F5, and opens what that saves. The caller destroys the world. */
throng_world *saved_world(command viewer);
double saved_knob(command viewer, const char *path);

#endif

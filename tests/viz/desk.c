/* Xvfb, xdotool and the viewer, as child processes. */
#include "desk.h"

#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_WORDS = 128, LOOK_MICROSECONDS = 20000, MOST_LOOKS = 5000 };

static pid_t server;

static void end_server(void)
{
    kill(server, SIGTERM);
    waitpid(server, NULL, 0);
}

void desk_open(void)
{
    int ends[2];
    ck_assert_int_eq(pipe(ends), 0);
    /* With -displayfd it takes a free number, and writes that when it is ready. */
    server = program_start("Xvfb", (const char *[]){"-displayfd", format_text("%d", ends[1]), "-screen", "0",
                                                    "1024x640x24", "-nolisten", "tcp", "-noreset", NULL})
                 .process;
    ck_assert_int_eq(atexit(end_server), 0);
    close(ends[1]);
    FILE *answer = fdopen(ends[0], "r");
    char number[16] = "";
    ck_assert_msg(answer && fgets(number, sizeof number, answer), "Xvfb did not start");
    fclose(answer);
    setenv("DISPLAY", format_text(":%ld", strtol(number, NULL, 10)), 1);
}

command viewer_start(const char *const *arguments)
{
    return program_start(beside_tests("../throng-view"), arguments);
}

static const char *complaints(command viewer)
{
    static char text[8192];
    const ssize_t size = pread(viewer.err, text, sizeof text - 1, 0);
    text[size > 0 ? size : 0] = '\0';
    return text;
}

static void await(command viewer, bool (*holds)(command viewer, const char *text), const char *text)
{
    for (int looks = 0; !holds(viewer, text); looks++) {
        ck_assert_msg(looks < MOST_LOOKS && waitpid(viewer.process, NULL, WNOHANG) == 0,
                      "waited in vain for '%s'; the viewer said: %.1500s", text, complaints(viewer));
        usleep(LOOK_MICROSECONDS);
    }
}

static bool has_title(command viewer, const char *part)
{
    (void)viewer;
    return command_finish(program_start("xdotool", (const char *[]){"search", "--name", part, NULL}))
               .status == 0;
}

static bool has_file(command viewer, const char *path)
{
    (void)viewer;
    return file_exists(path);
}

static bool has_complaint(command viewer, const char *part)
{
    return strstr(complaints(viewer), part) != NULL;
}

void await_title(command viewer, const char *part)
{
    await(viewer, has_title, part);
}

void await_file(command viewer, const char *path)
{
    await(viewer, has_file, path);
}

void await_complaint(command viewer, const char *part)
{
    await(viewer, has_complaint, part);
}

void send_input(const char *format, ...)
{
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    const char *words[MOST_WORDS] = {NULL};
    char *rest = NULL;
    for (size_t i = 0; i + 1 < MOST_WORDS; i++)
        words[i] = strtok_r(i == 0 ? line : NULL, " ", &rest);
    output_of(command_finish(program_start("xdotool", words)));
}

/* With no window manager, a window opens in the screen's corner, and keys go to the one under the pointer. */
command viewer_open(const char *const *arguments)
{
    desk_open();
    const command viewer = viewer_start(arguments);
    await_title(viewer, "paused at step");
    send_input("mousemove 400 5");
    return viewer;
}

command_result viewer_quit(command viewer)
{
    send_input("key ctrl+q");
    const command_result result = command_finish(viewer);
    ASSERT_EXIT(result, 0);
    return result;
}

static throng_snapshot *save(command viewer)
{
    remove("quick");
    send_input("key F5");
    await_file(viewer, "quick");
    throng_snapshot *snapshot = NULL;
    throng_error error;
    ASSERT_OK(throng_snapshot_open("quick", &snapshot, &error), error.message);
    return snapshot;
}

throng_world *saved_world(command viewer)
{
    throng_snapshot *snapshot = save(viewer);
    throng_world *world = NULL;
    throng_error error;
    ASSERT_OK(throng_world_resume(NULL, snapshot, &world, &error), error.message);
    throng_snapshot_close(snapshot);
    return world;
}

double saved_knob(command viewer, const char *path)
{
    throng_snapshot *snapshot = save(viewer);
    throng_knob_value value;
    throng_error error;
    ASSERT_OK(throng_scene_get(throng_snapshot_scene(snapshot), path, &value, &error), error.message);
    throng_snapshot_close(snapshot);
    return value.numbers[0];
}

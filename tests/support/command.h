/* Runs the `throng` command: THRONG_COMMAND, or else the one in the folder above the test program.
 * It has the test's environment and working folder, and no standard input. */
#ifndef TESTS_COMMAND_H
#define TESTS_COMMAND_H

#include <sys/types.h>

/* The texts live until the test ends. */
typedef struct command_result {
    int status; /* the exit status, or 128 plus the signal that ended it */
    const char *out;
    const char *err;
} command_result;

typedef struct command {
    pid_t process;
    int out;
    int err;
} command;

/* RUN_THRONG("run", "flock", "--json") waits for the result. */
#define RUN_THRONG(...) command_finish(START_THRONG(__VA_ARGS__))
#define START_THRONG(...) command_start((const char *[]){__VA_ARGS__, NULL})

const char *command_path(void);

/* `arguments` leaves out the program, and ends with NULL. */
command command_start(const char *const *arguments);
command_result command_finish(command running);

/* The same for any program, which is a path or is looked up in PATH. */
command program_start(const char *program, const char *const *arguments);

#endif

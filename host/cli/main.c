/* The throng command. */
#include "cli/program.h"

static const program throng = {
    .summary = "Throng simulates large swarms on any OpenCL device",
    .example = "throng run flock --agents 100000",
    .commands = {&run_command, &sweep_command, &explain_command, &knobs_command, &vocabulary_command,
                 &devices_command, &check_command, &bench_command},
};

int main(int count, char **arguments)
{
    if (count < 2) {
        program_print_help(&throng, stderr);
        return EXIT_BAD_INPUT;
    }
    throng_error error = {""};
    const throng_status status = program_run(&throng, count - 1, (const char **)arguments + 1, &error);
    return command_exit_status("throng", status, &error);
}

/* The throng command: chooses a subcommand, and turns its result into an exit status. */
#include <errno.h>
#include <string.h>

#include "cli/command.h"
#include "cli/driver_cache.h"
#include "cli/interrupt.h"

static const command *const commands[] = {
    &run_command,     &sweep_command, &explain_command, &knobs_command,
    &devices_command, &check_command, &bench_command,
};

static void print_help(FILE *stream)
{
    fputs("Usage: throng COMMAND [OPTION]...\nThrong simulates large swarms on any OpenCL device.\n\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  %-8s %-11s %s\n", commands[i]->name, commands[i]->operand, commands[i]->summary);
    fputs("\nSCENE is a YAML file, or one of the built-in scenes:", stream);
    for (uint32_t i = 0; throng_builtin_scene(i); i++)
        fprintf(stream, "%s %s", i ? "," : "", throng_builtin_scene(i));
    fputs(".\n'throng COMMAND --help' lists a command's options, and 'throng --version' gives the version.\n"
          "Try: throng run flock --agents 100000\n",
          stream);
}

static throng_status run_named(int count, const char **arguments, throng_error *error)
{
    const char *names[COUNT_OF(commands)];
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        names[i] = commands[i]->name;
        if (strcmp(arguments[0], names[i]) == 0)
            return command_run(commands[i], count, arguments, error);
    }
    failure_write(error, "'%s' is not a command", arguments[0]);
    failure_hint(error, arguments[0], names, COUNT_OF(names), sizeof *names);
    return THRONG_BAD_INPUT;
}

static throng_status dispatch(int count, const char **arguments, throng_error *error)
{
    const char *first = arguments[0];
    if (strcmp(first, "--version") == 0) {
        printf("throng %s\n", throng_version());
    } else if (strcmp(first, "help") == 0 && count > 1) {
        TRY(run_named(2, (const char *[]){arguments[1], "--help", NULL}, error));
    } else if (strcmp(first, "help") == 0 || strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0) {
        print_help(stdout);
    } else {
        driver_cache_prepare();
        TRY(interrupt_watch(error));
        TRY(run_named(count, arguments, error));
    }
    if (fflush(stdout) != 0 || ferror(stdout))
        return fail(error, THRONG_FILE_FAILED, "cannot write to standard output: %s", strerror(errno));
    return THRONG_OK;
}

int main(int count, char **arguments)
{
    if (count < 2) {
        print_help(stderr);
        return EXIT_BAD_INPUT;
    }
    throng_error error = {""};
    const throng_status status = dispatch(count - 1, (const char **)arguments + 1, &error);
    return command_exit_status("throng", status, &error);
}

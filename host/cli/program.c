/* Chooses a program's subcommand, and prepares the process for it. */
#include "cli/program.h"

#include <errno.h>
#include <string.h>

#include "cli/child.h"
#include "cli/crew.h"
#include "cli/driver_cache.h"
#include "cli/interrupt.h"

void program_print_help(const program *self, FILE *stream)
{
    const char *name = crew.program;
    fprintf(stream, "Usage: %s COMMAND [OPTION]...\n%s.\n\n", name, self->summary);
    for (const command *const *listed = self->commands; *listed; listed++)
        fprintf(stream, "  %-10s %-11s %s\n", (*listed)->name, (*listed)->operand, (*listed)->summary);
    fputs("\nSCENE is a YAML file, or one of the built-in scenes:", stream);
    for (uint32_t i = 0; throng_builtin_scene(i); i++)
        fprintf(stream, "%s %s", i ? "," : "", throng_builtin_scene(i));
    fprintf(
        stream,
        ".\n'%s COMMAND --help' lists a command's options, and '%s --version' gives the version.\nTry: %s\n",
        name, name, self->example);
}

static throng_status run_named(const program *self, int count, const char **arguments, throng_error *error)
{
    const char *names[MOST_COMMANDS];
    size_t known = 0;
    for (; self->commands[known]; known++) {
        names[known] = self->commands[known]->name;
        if (strcmp(arguments[0], names[known]) == 0)
            return command_run(self->commands[known], count, arguments, error);
    }
    failure_write(error, "'%s' is not a command", arguments[0]);
    failure_hint(error, arguments[0], names, known, sizeof *names);
    return THRONG_BAD_INPUT;
}

static throng_status prepare_process(const program *self, throng_error *error)
{
    driver_cache_prepare();
    TRY(interrupt_watch(error));
    if (self->prepare)
        self->prepare();
    return THRONG_OK;
}

throng_status program_run(const program *self, int count, const char **arguments, throng_error *error)
{
    const char *first = arguments[0];
    if (strcmp(first, "--version") == 0) {
        printf("%s %s\n", crew.program, throng_version());
    } else if (strcmp(first, "help") == 0 && count > 1) {
        TRY(run_named(self, 2, (const char *[]){arguments[1], "--help", NULL}, error));
    } else if (strcmp(first, "help") == 0 || strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0) {
        program_print_help(self, stdout);
    } else {
        if (!child_prepare(arguments))
            TRY(prepare_process(self, error));
        TRY(run_named(self, count, arguments, error));
    }
    if (fflush(stdout) != 0 || ferror(stdout))
        return fail(error, THRONG_FILE_FAILED, "cannot write to standard output: %s", strerror(errno));
    return THRONG_OK;
}

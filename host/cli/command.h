/* What a subcommand is. Each program's main.c has a table of them. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <popt.h>
#include <stdbool.h>

#include "cli/failure.h"

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_BAD_INPUT = 2 };

typedef struct command {
    const char *name;
    const char *program; /* NULL unless the command is a program of its own, such as "throng-view" */
    const char *operand; /* as the usage line shows it: "SCENE", "[WORKLOAD]" if optional, or "" */
    const char *summary;
    const char *details; /* closes its --help */
    /* Holds where the options' values go, and so lasts as long as the process. */
    struct poptOption *options;
    /* `operand` is NULL if none was given. */
    throng_status (*run)(const char *operand, throng_error *error);
} command;

extern const command bench_command, check_command, devices_command, explain_command, knobs_command,
    vocabulary_command, run_command, sweep_command;

/* Reads a command's arguments, which start with its name, and runs it or prints its help. */
throng_status command_run(const command *chosen, int count, const char **arguments, throng_error *error);

/* Prints the message of a failure after the program's name, and gives the exit status. */
int command_exit_status(const char *program, throng_status status, const throng_error *error);

/* Reads the text of a whole-number option. If that is NULL, `value` keeps its default. */
throng_status option_whole(const char *option, const char *text, uint32_t least, uint32_t *value,
                           throng_error *error);

/* In a list that ends with NULL, or is NULL. */
static inline size_t count_texts(char *const *texts)
{
    size_t count = 0;
    while (texts && texts[count])
        count++;
    return count;
}

enum { LISTED_NAME_SIZE = 128 };

/* Takes the next name from a list with commas or spaces between. False at its end. */
bool option_next_name(const char **list, char name[LISTED_NAME_SIZE]);

#define OPTION_TEXT(name, place, label, help)                                                                \
    {                                                                                                        \
        name, '\0', POPT_ARG_STRING, place, 0, help, label                                                   \
    }
#define OPTION_FLAG(name, place, help)                                                                       \
    {                                                                                                        \
        name, '\0', POPT_ARG_NONE, place, 0, help, NULL                                                      \
    }
#define OPTION_GROUP(table, heading)                                                                         \
    {                                                                                                        \
        NULL, '\0', POPT_ARG_INCLUDE_TABLE, table, 0, heading, NULL                                          \
    }
#define OPTION_JSON(place) OPTION_FLAG("json", place, "Print one JSON object")
#define OPTION_DEVICE(place)                                                                                 \
    OPTION_TEXT("device", place, "D",                                                                        \
                "An index, gpu, cpu or part of a name (default: THRONG_DEVICE, or the best)")

#endif

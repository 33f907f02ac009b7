/* A program that is a table of subcommands. */
#ifndef CLI_PROGRAM_H
#define CLI_PROGRAM_H

#include "cli/command.h"

enum { MOST_COMMANDS = 16 };

/* Its name is the crew's `program`. */
typedef struct program {
    const char *summary;
    const char *example;
    const command *commands[MOST_COMMANDS + 1]; /* ends with NULL */
    void (*prepare)(void);                      /* before a command runs; may be NULL */
} program;

void program_print_help(const program *self, FILE *stream);

/* `arguments` start with the subcommand, of which there is at least the name, and end with NULL. */
throng_status program_run(const program *self, int count, const char **arguments, throng_error *error);

#endif

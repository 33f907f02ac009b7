/* Reading a subcommand's arguments. */
#include "cli/command.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "cli/crew.h"

enum { MOST_OPTIONS = 64 };

crew_member crew = {.program = "throng", .team = {.ranks = 1}, .max_cores = THRONG_AUTO};

throng_status option_whole(const char *option, const char *text, uint32_t least, uint32_t *value,
                           throng_error *error)
{
    if (!text)
        return THRONG_OK;
    /* Read as a real, so that 1e6 is a million and 010 is ten. But 1.000 may be one or a thousand. */
    char *end = NULL;
    const double number = strtod(text, &end);
    const bool well_formed = end != text && !*end && (!strchr(text, '.') || strpbrk(text, "eE"));
    if (!well_formed || !(number >= least && number <= UINT32_MAX) || number != (uint32_t)number)
        return refuse(error, "%s takes a whole number from %u to %u, not '%s'", option, least, UINT32_MAX,
                      text);
    *value = (uint32_t)number;
    return THRONG_OK;
}

bool option_next_name(const char **list, char name[LISTED_NAME_SIZE])
{
    static const char separators[] = ", ";
    const char *start = *list + strspn(*list, separators);
    const size_t length = strcspn(start, separators);
    snprintf(name, LISTED_NAME_SIZE, "%.*s", (int)length, start);
    *list = start + length;
    return length > 0;
}

static size_t list_options(const struct poptOption *table, const char **names, size_t count)
{
    for (; (table->longName || table->arg) && count < MOST_OPTIONS; table++) {
        if (table->longName)
            names[count++] = table->longName;
        else
            count = list_options(table->arg, names, count);
    }
    return count;
}

static throng_status refuse_option(poptContext context, int code, const struct poptOption *table,
                                   throng_error *error)
{
    const char *typed = poptBadOption(context, POPT_BADOPTION_NOALIAS);
    failure_write(error, "%s: %s", typed, poptStrerror(code));
    if (code == POPT_ERROR_BADOPT) {
        char name[64];
        typed += strspn(typed, "-");
        snprintf(name, sizeof name, "%.*s", (int)strcspn(typed, "="), typed);
        const char *names[MOST_OPTIONS];
        failure_hint(error, name, names, list_options(table, names, 0), sizeof *names);
    }
    return THRONG_BAD_INPUT;
}

static throng_status run_with_operand(const command *chosen, const char *called, poptContext context,
                                      throng_error *error)
{
    const char *operand = *chosen->operand ? poptGetArg(context) : NULL;
    const char *extra = poptGetArg(context);
    if (extra)
        return refuse(error, "unexpected argument '%s'; see '%s --help'", extra, called);
    if (!operand && *chosen->operand && *chosen->operand != '[')
        return refuse(error, "%s is missing; see '%s --help'", chosen->operand, called);
    return chosen->run(operand, error);
}

throng_status command_run(const command *chosen, int count, const char **arguments, throng_error *error)
{
    char called[64];
    snprintf(called, sizeof called, "%s %s", crew.program, chosen->name);
    if (chosen->program)
        snprintf(called, sizeof called, "%s", chosen->program);
    int help = 0;
    const struct poptOption table[] = {
        {"help", 'h', POPT_ARG_NONE, &help, 0, "Show this help", NULL},
        OPTION_GROUP(chosen->options, NULL),
        POPT_TABLEEND,
    };
    /* Without the name in front, popt leaves the whole usage line to us. */
    poptContext context = poptGetContext("throng", count - 1, arguments + 1, table, POPT_CONTEXT_KEEP_FIRST);
    if (!context)
        return fail_no_memory(error);
    throng_status status = THRONG_OK;
    const int code = poptGetNextOpt(context);
    if (code < -1) {
        status = refuse_option(context, code, table, error);
    } else if (help) {
        char usage[512];
        snprintf(usage, sizeof usage, "%s %s%s[OPTION]...\n%s.\n", called, chosen->operand,
                 *chosen->operand ? " " : "", chosen->summary);
        poptSetOtherOptionHelp(context, usage);
        poptPrintHelp(context, stdout, 0);
        printf("\n%s", chosen->details);
    } else {
        status = run_with_operand(chosen, called, context, error);
    }
    poptFreeContext(context);
    return status;
}

int command_exit_status(const char *program, throng_status status, const throng_error *error)
{
    if (status == THRONG_OK)
        return EXIT_DONE;
    fprintf(stderr, "%s: %s\n", program, error->message);
    return status == THRONG_BAD_INPUT ? EXIT_BAD_INPUT : EXIT_FAILED;
}

/* The process is damaged by the time that the handler runs, so it only writes what was made ready before. */
#include "cli/crash.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "cli/interrupt.h"

static const int fatal_signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGABRT};

static struct sigaction usual_actions[NSIG];
static _Atomic(const crash_note *) expected;
static char program_path[PATH_MAX];
static char **restart_arguments;

void crash_allow_restart(char **arguments)
{
    if (readlink("/proc/self/exe", program_path, sizeof program_path - 1) > 0)
        restart_arguments = arguments;
}

static bool write_whole(int descriptor, const char *bytes, size_t size)
{
    return write(descriptor, bytes, size) == (ssize_t)size;
}

static bool leave_line(const crash_note *note)
{
    const int descriptor = note->path ? open(note->path, O_WRONLY | O_APPEND | O_CREAT, 0666) : -1;
    return descriptor >= 0 && write_whole(descriptor, note->line, note->size) && close(descriptor) == 0;
}

static void meet_crash(int number)
{
    /* A kernel may fault on all of its threads at once. The first of them ends the rest. */
    static atomic_flag met = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&met))
        pause();
    const crash_note *note = expected;
    if (note) {
        write_whole(STDERR_FILENO, note->message, strlen(note->message));
        if (leave_line(note) && restart_arguments && !interrupt_requested())
            execv(program_path, restart_arguments);
    }
    /* No sooner, or another thread's fault would end the process first. */
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaction(fatal_signals[i], &usual_actions[fatal_signals[i]], NULL);
    raise(number);
}

void crash_watch(void)
{
    /* A signal that was blocked for the handler would stay blocked in the restarted program. */
    const struct sigaction action = {.sa_handler = meet_crash, .sa_flags = SA_NODEFER | SA_ONSTACK};
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        sigaction(fatal_signals[i], &action, &usual_actions[fatal_signals[i]]);
}

void crash_expect(const crash_note *note)
{
    expected = note;
}

/* Ctrl-C and SIGTERM.
 *
 * PoCL replaces signal handlers when it starts. So the signals stay blocked in every thread, the
 * driver's included, and one thread of ours waits for them. */
#include "cli/interrupt.h"

#include <dirent.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "cli/measure.h"

/* timeout(1) and job launchers signal both a process and its group: that is one request, not two. */
static const double echo_ms = 100;

static sigset_t watched;
static atomic_bool deferred, requested;
static pthread_mutex_t drafts_lock = PTHREAD_MUTEX_INITIALIZER;
static interrupt_draft *drafts;

void interrupt_remove_draft(const interrupt_draft *draft)
{
    DIR *folder = opendir(draft->path);
    if (folder) {
        for (const struct dirent *entry = NULL; (entry = readdir(folder));)
            unlinkat(dirfd(folder), entry->d_name, 0);
        closedir(folder);
    }
    remove(draft->path);
}

void interrupt_remove_all_drafts(void)
{
    pthread_mutex_lock(&drafts_lock);
    for (const interrupt_draft *draft = drafts; draft; draft = draft->next)
        interrupt_remove_draft(draft);
}

static void end_at_once(int number)
{
    interrupt_remove_all_drafts();
    signal(number, SIG_DFL);
    pthread_sigmask(SIG_UNBLOCK, &watched, NULL);
    raise(number);
    _exit(128 + number); /* A container's first process is immune to its own signals. */
}

static void *wait_for_signals(void *unused)
{
    double first_ms = 0;
    int number = 0;
    while (sigwait(&watched, &number) == 0) {
        if (deferred && !requested) {
            first_ms = clock_ms();
            requested = true;
        } else if (!deferred || clock_ms() - first_ms > echo_ms) {
            end_at_once(number);
        }
    }
    return unused;
}

throng_status interrupt_watch(throng_error *error)
{
    sigemptyset(&watched);
    sigaddset(&watched, SIGINT);
    sigaddset(&watched, SIGTERM);
    /* With these two blocked, a closed pipe or a limit on file size is a failed write like any other. */
    sigset_t blocked = watched;
    sigaddset(&blocked, SIGPIPE);
    sigaddset(&blocked, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &blocked, NULL);

    pthread_t thread;
    const int cause = pthread_create(&thread, NULL, wait_for_signals, NULL);
    if (cause != 0)
        return fail(error, THRONG_NO_MEMORY, "cannot start a thread: %s", strerror(cause));
    pthread_detach(thread);
    return THRONG_OK;
}

void interrupt_defer(void)
{
    deferred = true;
}

bool interrupt_requested(void)
{
    return requested;
}

void interrupt_note_draft(interrupt_draft *draft)
{
    pthread_mutex_lock(&drafts_lock);
    draft->next = drafts;
    drafts = draft;
    pthread_mutex_unlock(&drafts_lock);
}

void interrupt_forget_draft(const interrupt_draft *draft)
{
    pthread_mutex_lock(&drafts_lock);
    for (interrupt_draft **link = &drafts; *link; link = &(*link)->next) {
        if (*link == draft) {
            *link = draft->next;
            break;
        }
    }
    pthread_mutex_unlock(&drafts_lock);
}

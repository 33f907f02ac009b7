/* A child is the program started anew, since a driver's threads and MPI's state do not survive a fork. */
#include "cli/child.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/command.h"

#define LINK_VARIABLE "THRONG_PARENT_LINK"

extern char **environ;

typedef struct envelope {
    int64_t status;
    uint64_t size;
} envelope;

static const char **own_arguments;
static int parent_link = -1;

bool child_prepare(const char **arguments)
{
    own_arguments = arguments;
    const char *number = getenv(LINK_VARIABLE);
    if (!number)
        return false;
    parent_link = (int)strtol(number, NULL, 10);
    /* A driver starts programs of its own, which must not hold the link open. */
    fcntl(parent_link, F_SETFD, FD_CLOEXEC);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    return true;
}

int child_link_to_parent(void)
{
    return parent_link;
}

/* A list of `first` and then the others, which the caller frees. */
static char **put_before(char *first, char *const *others)
{
    const size_t count = count_texts(others);
    char **list = calloc(count + 2, sizeof *list);
    if (list) {
        list[0] = first;
        memcpy(list + 1, others, count * sizeof *list);
    }
    return list;
}

/* Gives 0 or an error's number. The child inherits the blocking of signals that interrupt_watch began. */
static int spawn(pid_t *process, int link)
{
    static const char running[] = "/proc/self/exe";
    char path[PATH_MAX] = "";
    if (readlink(running, path, sizeof path - 1) < 0)
        return errno;
    /* The path gives the child the program's name, but leads nowhere after a rebuild or an upgrade. */
    const char *program = access(path, X_OK) == 0 ? path : running;
    char variable[sizeof LINK_VARIABLE + 16];
    snprintf(variable, sizeof variable, LINK_VARIABLE "=%d", link);
    char **arguments = put_before(path, (char *const *)own_arguments);
    char **variables = put_before(variable, environ);
    const int cause =
        arguments && variables ? posix_spawn(process, program, NULL, NULL, arguments, variables) : ENOMEM;
    free(arguments);
    free(variables);
    return cause;
}

throng_status child_start(child *self, throng_error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return fail(error, COMMAND_FAILED, "cannot start a second process: %s", strerror(errno));
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    /* A launcher may have left it ignored, and the child's status would then be lost. */
    signal(SIGCHLD, SIG_DFL);
    pid_t process = 0;
    const int cause = spawn(&process, ends[1]);
    close(ends[1]);
    if (cause != 0) {
        close(ends[0]);
        return fail(error, COMMAND_FAILED, "cannot start a second process: %s", strerror(cause));
    }
    *self = (child){process, ends[0]};
    return THRONG_OK;
}

bool child_has_news(const child *self, int milliseconds)
{
    return poll(&(struct pollfd){.fd = self->link, .events = POLLIN}, 1, milliseconds) > 0;
}

int child_end(child *self, bool at_once)
{
    int ending = 0;
    if (!self->process)
        return ending;
    if (at_once)
        kill(self->process, SIGKILL);
    close(self->link);
    while (waitpid(self->process, &ending, 0) < 0 && errno == EINTR)
        continue;
    self->process = 0;
    return ending;
}

static bool transfer(int link, char *bytes, size_t size, bool sending)
{
    while (size > 0) {
        const ssize_t done = sending ? send(link, bytes, size, MSG_NOSIGNAL) : recv(link, bytes, size, 0);
        if (done < 0 && errno == EINTR)
            continue;
        if (done <= 0)
            return false;
        bytes += done;
        size -= (size_t)done;
    }
    return true;
}

bool message_send(int link, throng_status status, const void *bytes, size_t size)
{
    envelope head = {status, size};
    return transfer(link, (char *)&head, sizeof head, true) && transfer(link, (char *)bytes, size, true);
}

bool message_receive(int link, message *received)
{
    envelope head;
    *received = (message){0};
    char *bytes = transfer(link, (char *)&head, sizeof head, false) ? calloc(head.size + 1, 1) : NULL;
    if (!bytes || !transfer(link, bytes, head.size, false)) {
        free(bytes);
        return false;
    }
    *received = (message){(throng_status)head.status, bytes, head.size};
    return true;
}

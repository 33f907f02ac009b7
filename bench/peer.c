/* Finding and running a peer's program. */
#include "peer.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static bool find_program(const peer *rival, char path[PATH_MAX])
{
    char own[PATH_MAX] = "";
    const char *name = readlink("/proc/self/exe", own, sizeof own - 1) > 0 ? strrchr(own, '/') : NULL;
    return name &&
           snprintf(path, PATH_MAX, "%.*s/bench/peers/%s", (int)(name - own), own, rival->program) < PATH_MAX;
}

bool peer_is_built(const peer *rival)
{
    char path[PATH_MAX];
    return find_program(rival, path) && access(path, X_OK) == 0;
}

/* Returns an error number, or 0. */
static int start(char *path, int input, int output, pid_t *process)
{
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, output, STDOUT_FILENO);
    /* The command blocks Ctrl-C in order to wait for it, and the peer must not inherit that. */
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    const int cause = posix_spawn(process, path, &streams, &attributes, (char *[]){path, NULL}, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    return cause;
}

static throng_status run_to_end(const peer *rival, FILE *input, FILE *output, throng_error *error)
{
    char path[PATH_MAX];
    pid_t process = 0;
    lseek(fileno(input), 0, SEEK_SET);
    const int cause =
        find_program(rival, path) ? start(path, fileno(input), fileno(output), &process) : ENOENT;
    if (cause != 0)
        return fail(error, COMMAND_FAILED, "cannot run the peer %s: %s", rival->program, strerror(cause));
    int ending = 0;
    waitpid(process, &ending, 0);
    if (WIFSIGNALED(ending))
        return fail(error, COMMAND_FAILED, "the peer %s was stopped: %s; was it built on another machine?",
                    path, strsignal(WTERMSIG(ending)));
    if (WEXITSTATUS(ending) != 0)
        return fail(error, COMMAND_FAILED, "the peer %s failed with status %d", path, WEXITSTATUS(ending));
    rewind(output);
    return THRONG_OK;
}

throng_status peer_run(const peer *rival, FILE *input, float *values, size_t value_count, peer_result *result,
                       throng_error *error)
{
    FILE *output = tmpfile();
    if (!output)
        return fail(error, THRONG_FILE_FAILED, "cannot make a temporary file: %s", strerror(errno));
    throng_status status = run_to_end(rival, input, output, error);
    if (status == THRONG_OK && (fread(values, sizeof *values, value_count, output) != value_count ||
                                fread(result, sizeof *result, 1, output) != 1))
        status = fail(error, COMMAND_FAILED, "the peer %s gave too short an answer; build it again",
                      rival->program);
    result->method[sizeof result->method - 1] = '\0';
    fclose(output);
    return status;
}

/* Runs the command and captures what it prints. */
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "test.h"

extern char **environ;

const char *command_path(void)
{
    const char *stated = getenv("THRONG_COMMAND");
    return stated ? stated : beside_tests("../throng");
}

/* A file with no name. A pipe would stall a command that nobody is reading yet. */
static int open_capture(void)
{
    char name[] = "../capture-XXXXXX";
    const int file = mkstemp(name);
    ck_assert_msg(file >= 0, "cannot make %s", name);
    unlink(name);
    return file;
}

static const char *close_capture(int file)
{
    const off_t size = lseek(file, 0, SEEK_END);
    char *text = test_memory((size_t)size + 1);
    ck_assert_int_eq(pread(file, text, (size_t)size, 0), size);
    close(file);
    return text;
}

command program_start(const char *program, const char *const *arguments)
{
    size_t count = 0;
    while (arguments[count])
        count++;
    char **words = test_memory((count + 2) * sizeof *words);
    words[0] = format_text("%s", program);
    memcpy(words + 1, arguments, count * sizeof *words);

    command running = {.out = open_capture(), .err = open_capture()};
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&streams, running.out, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&streams, running.err, STDERR_FILENO);
    const int failure = posix_spawnp(&running.process, words[0], &streams, NULL, words, environ);
    posix_spawn_file_actions_destroy(&streams);
    ck_assert_msg(failure == 0, "cannot run %s: %s", words[0], strerror(failure));
    return running;
}

command command_start(const char *const *arguments)
{
    return program_start(command_path(), arguments);
}

command_result command_finish(command running)
{
    int ending = 0;
    ck_assert_int_eq(waitpid(running.process, &ending, 0), running.process);
    return (command_result){
        .status = WIFEXITED(ending) ? WEXITSTATUS(ending) : 128 + WTERMSIG(ending),
        .out = close_capture(running.out),
        .err = close_capture(running.err),
    };
}

/* The environment, folders, the clock and signal handlers, on POSIX. */
#include "base/system.h"

#include <dlfcn.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { CLASSIC_SIGNALS = 32 };

const char *system_variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

bool system_cache_folder(const char *name, char path[SYSTEM_PATH_SIZE])
{
    /* The XDG Base Directory specification has a relative path ignored. */
    const char *caches = system_variable("XDG_CACHE_HOME");
    if (caches && caches[0] == '/')
        return text_format(path, SYSTEM_PATH_SIZE, "%s/%s", caches, name);
    const char *home = system_variable("HOME");
    return home && text_format(path, SYSTEM_PATH_SIZE, "%s/.cache/%s", home, name);
}

bool system_make_folder(const char *path)
{
    char folder[SYSTEM_PATH_SIZE];
    if (!text_format(folder, sizeof folder, "%s/", path))
        return false;
    for (char *slash = strchr(folder + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(folder, S_IRWXU);
        *slash = '/';
    }
    return access(folder, W_OK | X_OK) == 0;
}

uint64_t system_nanoseconds(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

void system_prefer_large_pages(void *memory, size_t bytes)
{
#ifdef MADV_HUGEPAGE
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    const size_t skipped = (page - (uintptr_t)memory % page) % page;
    if (bytes > skipped)
        madvise((char *)memory + skipped, (bytes - skipped) / page * page, MADV_HUGEPAGE);
#endif
}

throng_status system_load_library(const char *name, void **library, throng_error *error)
{
    *library = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    return *library ? THRONG_OK : fail(error, THRONG_BAD_INPUT, "%s", dlerror());
}

throng_status system_find_function(void *library, const char *name, void *function, throng_error *error)
{
    void *address = dlsym(library, name);
    memcpy(function, (const void *)&address, sizeof address);
    return address ? THRONG_OK : fail(error, THRONG_BAD_INPUT, "the library has no function %s", name);
}

void system_yield(void)
{
    sched_yield();
}

static void restore_handler(int number, const struct sigaction *callers)
{
    /* PoCL catches SIGFPE so that a kernel that divides an integer by zero does not end the process. */
    if (number == SIGFPE && callers->sa_handler == SIG_DFL)
        return;
    struct sigaction now;
    if (sigaction(number, NULL, &now) == 0 && now.sa_handler != callers->sa_handler)
        sigaction(number, callers, NULL);
}

throng_status system_start_drivers(throng_status (*start)(void *context), void *context)
{
    /* The library's one static object, for state that is the process's own. Without it a second thread
     * could save a driver's handlers as the caller's, or meet a driver that is half started. */
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    struct sigaction callers[CLASSIC_SIGNALS] = {0};
    pthread_mutex_lock(&turn);
    for (int number = 1; number < CLASSIC_SIGNALS; number++)
        sigaction(number, NULL, &callers[number]);
    /* LLVM also gives the thread a signal stack of its own, which the owner of the old one may later free. */
    stack_t callers_stack;
    sigaltstack(NULL, &callers_stack);
    const throng_status status = start(context);
    sigaltstack(&callers_stack, NULL);
    for (int number = 1; number < CLASSIC_SIGNALS; number++)
        restore_handler(number, &callers[number]);
    pthread_mutex_unlock(&turn);
    return status;
}

/* A place for compiled kernels where the home folder has none. */
#include "cli/driver_cache.h"

#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* Makes the folders that PoCL would, as trying is the only test that holds on every file system. */
static bool usual_place_works(void)
{
    static const char *const in_cache[] = {"", "/pocl", "/pocl/kcache"};
    const char *cache = variable("XDG_CACHE_HOME");
    const char *base = cache ? cache : variable("HOME");
    if (!base)
        return false;
    char path[PATH_MAX];
    for (size_t i = 0; i < sizeof in_cache / sizeof *in_cache; i++) {
        snprintf(path, sizeof path, "%s%s%s", base, cache ? "" : "/.cache", in_cache[i]);
        if (mkdir(path, S_IRWXU) != 0 && errno != EEXIST)
            return false;
    }
    return access(path, W_OK | X_OK) == 0;
}

/* The cache holds code that will be run, so nobody else may have made the folder or be able to write it. */
static bool make_private(const char *path)
{
    struct stat found;
    mkdir(path, S_IRWXU);
    return lstat(path, &found) == 0 && S_ISDIR(found.st_mode) && found.st_uid == geteuid() &&
           (found.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO)) == S_IRWXU;
}

void driver_cache_prepare(void)
{
    if (variable("POCL_CACHE_DIR") || usual_place_works())
        return;
    const char *temporary = variable("TMPDIR");
    if (!temporary)
        temporary = "/tmp";
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/throng-%lu", temporary, (unsigned long)geteuid());
    if (!make_private(path)) {
        snprintf(path, sizeof path, "%s/throng-XXXXXX", temporary);
        if (!mkdtemp(path))
            return; /* The library's message then names the variable to set. */
    }
    setenv("POCL_CACHE_DIR", path, 1);
    setenv("XDG_CACHE_HOME", path, 1); /* for the library's own cache */
}

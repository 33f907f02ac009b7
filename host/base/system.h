/* The process's surroundings: its environment, folders, clock and signal handlers. */
#ifndef BASE_SYSTEM_H
#define BASE_SYSTEM_H

#include "base/status.h"

enum { SYSTEM_PATH_SIZE = 4096 };

/* An environment variable's value, or NULL if it is unset or empty. */
const char *system_variable(const char *name);

/* The folder `name` among the user's caches, which need not exist. False if the user has no such place. */
bool system_cache_folder(const char *name, char path[SYSTEM_PATH_SIZE]);

/* Makes a folder and its parents, private to the user. True if files can then be made in it. */
bool system_make_folder(const char *path);

/* On a clock that never goes back. */
uint64_t system_nanoseconds(void);

/* Asks for large pages under memory that has not been touched yet. It is only a hint. */
void system_prefer_large_pages(void *memory, size_t bytes);

/* Loads a shared library, which then stays for the life of the process. */
throng_status system_load_library(const char *name, void **library, throng_error *error);

/* Fills the function pointer at `function`. */
throng_status system_find_function(void *library, const char *name, void *function, throng_error *error);

/* Lets any other thread that is ready have this core. */
void system_yield(void);

/* Runs `start`, which may load drivers, on one thread at a time, and then puts back the signal handlers
 * that it replaced. */
throng_status system_start_drivers(throng_status (*start)(void *context), void *context);

#endif

/* A place for compiled kernels where the home folder has none. */
#ifndef CLI_DRIVER_CACHE_H
#define CLI_DRIVER_CACHE_H

/* PoCL shows no device unless it can write to its cache. If the usual place will not do, this points
 * the environment at a private temporary folder. Call it before any thread starts. */
void driver_cache_prepare(void);

#endif

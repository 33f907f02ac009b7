/* A job system for the commands, for the library's long work on the host, such as building a navmesh. */
#ifndef CLI_THREADS_H
#define CLI_THREADS_H

#include <throng/world.h>

/* Gives the definition a job system that keeps to its max_cores. */
void threads_lend(throng_world_def *def);

#endif

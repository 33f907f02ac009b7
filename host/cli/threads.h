/* A job system for the commands, for long work on the host, such as building a navmesh. */
#ifndef CLI_THREADS_H
#define CLI_THREADS_H

#include <throng/world.h>

/* A throng_parallel_for_fn that keeps to the crew's max_cores, and needs no context. One thread calls it. */
void threads_share(void *unused, throng_task_fn *task, void *task_context, uint32_t count);

#endif

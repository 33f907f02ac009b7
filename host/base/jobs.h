/* The caller's job system, if there is one. */
#ifndef BASE_JOBS_H
#define BASE_JOBS_H

#include <throng/world.h>

typedef struct job_system {
    throng_parallel_for_fn *parallel_for; /* may be NULL */
    void *context;
} job_system;

static inline void jobs_run(const job_system *jobs, throng_task_fn *task, void *task_context, uint32_t count)
{
    if (jobs->parallel_for)
        jobs->parallel_for(jobs->context, task, task_context, count);
    else
        task(task_context, 0, count);
}

#endif

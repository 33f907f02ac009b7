/* The child process that performs a sweep's runs. It alone reads the scene and opens a device, so a rule that
 * crashes takes neither the table nor an MPI job with it.
 *
 * It hears a sweep_place and answers with a sweep_outline. Then it answers each sweep_order with the run's
 * rows. An answer whose status is not THRONG_OK or SWEEP_CRASHED is a failure's message, and its last. */
#ifndef CLI_SWEEP_RUNNER_H
#define CLI_SWEEP_RUNNER_H

#include "cli/scene_options.h"

/* The status of a last message from a crash, which holds a sweep_order's `crashed_at`. */
enum { SWEEP_CRASHED = COMMAND_FAILED - 1 };

/* As typed; NULL where left out. */
typedef struct sweep_options {
    scene_options scene;
    char **varied;
    char *seeds, *steps, *every, *measure, *output, *device;
} sweep_options;

/* The parent's place in its crew. */
typedef struct sweep_place {
    uint32_t rank;
    int32_t max_cores;
    char gpu[16]; /* empty for none */
} sweep_place;

/* Two texts follow it, each with its NUL: the table's header, and the record of all that decides the rows. */
typedef struct sweep_outline {
    throng_device_info device;
    uint64_t rows_per_run;
    uint64_t runs;
} sweep_outline;

typedef struct sweep_order {
    uint32_t run;
    uint32_t has_crashed; /* in an earlier runner, so only its failed row is wanted */
    uint64_t crashed_at;  /* steps after its start */
} sweep_order;

/* Serves the parent until that closes the link. */
void sweep_runner_serve(const char *source, const sweep_options *typed);

#endif

/* The MPI job: its beginning, its waits and its end. A fault in MPI itself ends the job, by MPI's default. */
#ifndef MPI_JOB_H
#define MPI_JOB_H

#include <mpi.h>

#include "cli/failure.h"

enum { TAG_EXCHANGE, TAG_LETTER, TAG_FAILURE };

/* Starts MPI, and fills in the crew. */
void job_begin(void);

/* On rank 0, ends the job if another rank has failed. */
void job_heed_failure(void);

/* That, and one turn of a wait that began at `start_ms`. */
void job_idle(double start_ms);

void job_wait(int count, MPI_Request *requests);

/* Ends the job at once, with a message. */
_Noreturn void job_abort(throng_status status, const throng_error *error);

/* Ends this rank's part, and gives its exit status. One message tells of a failure, however many ranks met
 * it. */
int job_end(throng_status status, const throng_error *error);

#endif

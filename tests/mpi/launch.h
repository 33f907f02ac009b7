/* Runs throng-mpi under mpiexec, with every rank on this machine. */
#ifndef TESTS_LAUNCH_H
#define TESTS_LAUNCH_H

#include "cli/output_checks.h"

#define RUN_RANKS(ranks, ...) command_finish(START_RANKS(ranks, __VA_ARGS__))
#define START_RANKS(ranks, ...) START_JOB("-n", ranks, mpi_command_path(), __VA_ARGS__)

/* The arguments are mpiexec's. */
#define START_JOB(...) job_start((const char *[]){__VA_ARGS__, NULL})

const char *mpi_command_path(void);
command job_start(const char *const *arguments);

#endif

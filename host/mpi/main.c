/* The throng-mpi command: throng's run and sweep, with MPI's ranks for a crew. */
#include "cli/crew.h"
#include "cli/program.h"
#include "mpi/job.h"

static const program throng_mpi = {
    .summary = "Splits one swarm, or shares out a sweep's runs, over the ranks of an MPI job",
    .example = "mpirun -n 2 throng-mpi run flock",
    .commands = {&run_command, &sweep_command},
    .prepare = job_begin,
};

int main(int count, char **arguments)
{
    crew.program = "throng-mpi";
    if (count < 2) {
        program_print_help(&throng_mpi, stderr);
        return EXIT_BAD_INPUT;
    }
    throng_error error = {""};
    const throng_status status = program_run(&throng_mpi, count - 1, (const char **)arguments + 1, &error);
    return job_end(status, &error);
}

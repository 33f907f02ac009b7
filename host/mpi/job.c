/* A rank that fails tells rank 0, which watches for that whenever it waits, and which has the files to clean
 * up. If every rank then comes to its end, the job ends as usual. If some are left waiting, it is aborted. */
#include "mpi/job.h"

#include <math.h>
#include <sched.h>
#include <unistd.h>

#include "cli/command.h"
#include "cli/crew.h"
#include "cli/interrupt.h"
#include "cli/measure.h"
#include "mpi/messages.h"
#include "mpi/placement.h"

/* How long a rank that has failed waits for the rest to end: rank 0, and then any other. */
static const double leader_patience_ms = 1000;
static const double helper_patience_ms = 10000;

/* MPI's own waits spin, and would take the core of a CPU device. These sleep, for a share of the time so far.
 */
static const double spinning_ms = 0.1;
static const double sleeping_share = 0.02;
static const double longest_sleep_ms = 2;

typedef struct failure {
    throng_status status;
    throng_error error;
} failure;

/* The ranks meet here at the end, whatever they were doing on MPI_COMM_WORLD. */
static MPI_Comm ending;

void job_begin(void)
{
    int threading = 0;
    int rank = 0;
    int ranks = 0;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_dup(MPI_COMM_WORLD, &ending);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    crew.team = (throng_team){messages_exchange, NULL, (uint32_t)rank, (uint32_t)ranks};
    crew.send = messages_send;
    crew.receive = messages_receive;
    crew.fold = messages_fold;
    placement_choose();
}

static failure name_rank(throng_status status, const throng_error *error)
{
    failure named = {status, *error};
    char host[MPI_MAX_PROCESSOR_NAME + 1] = "";
    int length = 0;
    MPI_Get_processor_name(host, &length);
    if (!crew_leads())
        failure_write(&named.error, "rank %u on %s: %s", crew.team.rank, host, error->message);
    return named;
}

static _Noreturn void abort_with(int exit_status)
{
    interrupt_remove_all_drafts();
    MPI_Abort(MPI_COMM_WORLD, exit_status);
    _exit(exit_status);
}

static int tell_user(const failure *cause)
{
    return command_exit_status(crew.program, cause->status, &cause->error);
}

void job_abort(throng_status status, const throng_error *error)
{
    const failure cause = name_rank(status, error);
    abort_with(tell_user(&cause));
}

static bool hear_of_failure(failure *cause)
{
    int arrived = 0;
    MPI_Status envelope;
    if (crew_leads())
        MPI_Iprobe(MPI_ANY_SOURCE, TAG_FAILURE, MPI_COMM_WORLD, &arrived, &envelope);
    if (arrived)
        MPI_Recv(cause, sizeof *cause, MPI_BYTE, envelope.MPI_SOURCE, TAG_FAILURE, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
    return arrived;
}

static void rest(double start_ms)
{
    const double waited_ms = clock_ms() - start_ms;
    if (waited_ms < spinning_ms)
        sched_yield();
    else
        usleep((useconds_t)(1e3 * fmin(waited_ms * sleeping_share, longest_sleep_ms)) + 1);
}

void job_heed_failure(void)
{
    failure cause;
    if (hear_of_failure(&cause))
        abort_with(tell_user(&cause));
}

void job_idle(double start_ms)
{
    job_heed_failure();
    rest(start_ms);
}

static bool is_complete(MPI_Request *request)
{
    int complete = 0;
    MPI_Test(request, &complete, MPI_STATUS_IGNORE);
    return complete;
}

/* Testing one request drives them all. */
void job_wait(int count, MPI_Request *requests)
{
    const double start_ms = clock_ms();
    for (int i = 0; i < count; i++)
        while (!is_complete(&requests[i]))
            job_idle(start_ms);
}

/* If rank 0 never hears of the failure, this rank tells the user. */
static void end_as_helper(const failure *own)
{
    const double start_ms = clock_ms();
    const double patience_ms = own->status == THRONG_OK ? INFINITY : helper_patience_ms;
    MPI_Request request = MPI_REQUEST_NULL;
    if (own->status != THRONG_OK)
        MPI_Issend(own, sizeof *own, MPI_BYTE, 0, TAG_FAILURE, MPI_COMM_WORLD, &request);
    for (; !is_complete(&request); rest(start_ms))
        if (clock_ms() - start_ms > patience_ms)
            abort_with(tell_user(own));
    MPI_Ibarrier(ending, &request);
    while (!is_complete(&request))
        rest(start_ms);
}

static int end_as_leader(const failure *own)
{
    int exit_status = tell_user(own);
    double start_ms = clock_ms();
    MPI_Request request;
    MPI_Ibarrier(ending, &request);
    for (failure other; !is_complete(&request); rest(start_ms)) {
        if (hear_of_failure(&other) && exit_status == EXIT_DONE) {
            exit_status = tell_user(&other);
            start_ms = clock_ms();
        }
        if (exit_status != EXIT_DONE && clock_ms() - start_ms > leader_patience_ms)
            abort_with(exit_status);
    }
    return exit_status;
}

/* Rank 0's exit status is the job's. */
int job_end(throng_status status, const throng_error *error)
{
    if (!crew.team.exchange)
        return command_exit_status(crew.program, status, error);
    const failure own = name_rank(status, error);
    int exit_status = EXIT_DONE;
    if (crew_leads())
        exit_status = end_as_leader(&own);
    else
        end_as_helper(&own);
    MPI_Comm_free(&ending);
    MPI_Finalize();
    return exit_status;
}

/* Every wait here goes through the job's, which leaves the core free and notices a failure. */
#include "mpi/messages.h"

#include <limits.h>

#include "cli/measure.h"
#include "mpi/job.h"

/* MPI counts in ints, so a long message goes in pieces, which arrive in order. */
enum { PIECE_BYTES = 1 << 30 };

static void *allocate(size_t bytes)
{
    void *memory = malloc(bytes + 1);
    throng_error error;
    if (!memory)
        job_abort(fail_no_memory(&error), &error);
    return memory;
}

/* Starts the messages, and returns how many requests that makes. Without `requests` it only counts. */
static int start_all(const throng_message *messages, bool sending, MPI_Request *requests)
{
    int count = 0;
    for (int rank = 0; rank < (int)crew.team.ranks; rank++)
        for (uint64_t done = 0; done < messages[rank].size; done += PIECE_BYTES, count++) {
            char *piece = (char *)messages[rank].bytes + done;
            const uint64_t left = messages[rank].size - done;
            const int size = left < PIECE_BYTES ? (int)left : PIECE_BYTES;
            if (requests && sending)
                MPI_Isend(piece, size, MPI_BYTE, rank, TAG_EXCHANGE, MPI_COMM_WORLD, &requests[count]);
            else if (requests)
                MPI_Irecv(piece, size, MPI_BYTE, rank, TAG_EXCHANGE, MPI_COMM_WORLD, &requests[count]);
        }
    return count;
}

throng_status messages_exchange(void *unused, const throng_message *sends, const throng_message *receives)
{
    (void)unused;
    static MPI_Request *requests;
    static int room;
    const int count = start_all(receives, false, NULL) + start_all(sends, true, NULL);
    if (count > room) {
        free(requests);
        requests = allocate((size_t)count * sizeof(MPI_Request));
        room = count;
    }
    if (count > 0)
        start_all(sends, true, requests + start_all(receives, false, requests));
    job_wait(count, requests);
    return THRONG_OK;
}

void messages_send(uint32_t rank, const void *bytes, size_t size)
{
    throng_error error;
    if (size > INT_MAX)
        job_abort(refuse(&error, "a run's rows are over the limit of %d bytes; raise --every", INT_MAX),
                  &error);
    MPI_Request request;
    MPI_Isend(bytes, (int)size, MPI_BYTE, (int)rank, TAG_LETTER, MPI_COMM_WORLD, &request);
    job_wait(1, &request);
}

bool messages_receive(bool wait, letter *received)
{
    const double start_ms = clock_ms();
    MPI_Status envelope;
    for (int arrived = 0;; job_idle(start_ms)) {
        MPI_Iprobe(MPI_ANY_SOURCE, TAG_LETTER, MPI_COMM_WORLD, &arrived, &envelope);
        if (arrived)
            break;
        if (!wait) {
            job_heed_failure();
            return false;
        }
    }
    int size = 0;
    MPI_Get_count(&envelope, MPI_BYTE, &size);
    *received = (letter){(uint32_t)envelope.MPI_SOURCE, allocate((size_t)size), (size_t)size};
    MPI_Recv(received->bytes, size, MPI_BYTE, envelope.MPI_SOURCE, TAG_LETTER, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
    return true;
}

double messages_fold(double value, crew_folding how)
{
    double result = 0;
    MPI_Request request;
    MPI_Iallreduce(&value, &result, 1, MPI_DOUBLE, how == CREW_SUM ? MPI_SUM : MPI_MIN, MPI_COMM_WORLD,
                   &request);
    job_wait(1, &request);
    return result;
}

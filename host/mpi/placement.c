/* A launcher may already have given each rank its own GPU and cores. It then sees only those, and takes them.
 */
#include "mpi/placement.h"

#include <mpi.h>
#include <sched.h>
#include <unistd.h>

#include "cli/crew.h"

enum { MOST_DEVICES = 64 };

/* They come first in the list. With no device at all, making the world says what to install. */
static uint32_t count_gpus(void)
{
    static throng_device_info devices[MOST_DEVICES];
    uint32_t count = 0;
    uint32_t gpus = 0;
    if (throng_list_devices(devices, MOST_DEVICES, &count, NULL) != THRONG_OK)
        return 0;
    while (gpus < count && gpus < MOST_DEVICES && devices[gpus].type == THRONG_DEVICE_GPU)
        gpus++;
    return gpus;
}

static int32_t share_of_cores(int neighbours)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN) / neighbours;
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0 && CPU_COUNT(&allowed) < cores)
        cores = CPU_COUNT(&allowed);
    return cores > 0 ? (int32_t)cores : 1;
}

void placement_choose(void)
{
    MPI_Comm machine;
    int place = 0;
    int neighbours = 0;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &place);
    MPI_Comm_size(machine, &neighbours);
    MPI_Comm_free(&machine);
    crew.max_cores = share_of_cores(neighbours);
    const uint32_t gpus = count_gpus();
    if (gpus == 0)
        return;
    static char index[16];
    snprintf(index, sizeof index, "%u", (uint32_t)place % gpus);
    crew.gpu = index;
}

/* The settings are Open MPI's. Other launchers ignore them. */
#include "launch.h"

const char *mpi_command_path(void)
{
    return beside_tests("../throng-mpi");
}

command job_start(const char *const *arguments)
{
    static const char *const settings[][2] = {
        {"OMPI_ALLOW_RUN_AS_ROOT", "1"},
        {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"},
        {"OMPI_MCA_rmaps_base_oversubscribe", "1"},
        {"OMPI_MCA_hwloc_base_binding_policy", "none"},
        {"OMPI_MCA_odls_base_sigkill_timeout", "0"},
        /* Shared memory and this machine alone. */
        {"OMPI_MCA_plm", "isolated"},
        {"OMPI_MCA_ras", "^slurm"},
        {"OMPI_MCA_oob_tcp_if_include", "lo"},
        {"OMPI_MCA_pml", "ob1"},
        {"OMPI_MCA_btl", "self,vader"},
        {"OMPI_MCA_btl_vader_single_copy_mechanism", "none"},
        /* It would ask every X display for its GPU, and wait for one that does not answer. */
        {"HWLOC_COMPONENTS", "-gl"},
        /* MPI leaks from plug-ins that it has unloaded, which no suppression can name. */
        {"LSAN_OPTIONS", "detect_leaks=0"},
    };
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        setenv(settings[i][0], settings[i][1], 1);
    return program_start("mpiexec", arguments);
}

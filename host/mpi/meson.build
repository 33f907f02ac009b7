# Meson finds Open MPI, or the compiler wrapper that MPICC names. MPICH has a pkg-config file of its own.
mpi = dependency('mpi', language: 'c', required: false, include_type: 'system')
if not mpi.found() or get_option('mpi').disabled()
  mpi = dependency('mpich', required: get_option('mpi'), include_type: 'system')
endif
mpi_sources = files('job.c', 'main.c', 'messages.c', 'placement.c')

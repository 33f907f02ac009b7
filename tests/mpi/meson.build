test_sources += files('launch.c', 'run.c', 'sweep.c')
test_needs += throng_mpi

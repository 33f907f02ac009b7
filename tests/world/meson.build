test_sources += files(
  'flight_overlays.c',
  'overlays.c',
  'restart.c',
  'snapshot.c',
  'snapshot_open.c',
  'step.c',
  'tuning.c',
  'world.c',
)

# Beside the test program, so that it travels with it.
test_needs += import('fs').copyfile('stored/version-1.snapshot')

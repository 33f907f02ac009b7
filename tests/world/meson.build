test_sources += files(
  'overlays.c',
  'step.c',
  'tuning.c',
  'world.c',
)

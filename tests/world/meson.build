test_sources += files(
  'step.c',
  'tuning.c',
  'world.c',
)

test_sources += files(
  'brute_force.c',
  'stage.c',
)

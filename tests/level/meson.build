test_sources += files(
  'look_ahead.c',
  'rays.c',
  'watertight.c',
)

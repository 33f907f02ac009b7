test_sources += files(
  'crowding.c',
  'flock.c',
  'grid.c',
  'same_bits.c',
  'samples.c',
  'space.c',
)

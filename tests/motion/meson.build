test_sources += files(
  'crowding.c',
  'flock.c',
  'grid.c',
  'probe_rule.c',
  'rule.c',
  'rule_maths.c',
  'rule_neighbours.c',
  'rule_scenes.c',
  'rule_source.c',
  'same_bits.c',
  'samples.c',
  'space.c',
)

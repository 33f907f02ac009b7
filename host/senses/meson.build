library_sources += files(
  'attacks.c',
  'beliefs.c',
  'memories.c',
  'perceiving.c',
  'point_tree.c',
  'probes.c',
  'relationships.c',
  'sense_knobs.c',
  'sensors.c',
  'sightings.c',
)

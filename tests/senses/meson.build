test_sources += files(
  'actors.c',
  'beliefs.c',
  'brute_force.c',
  'combat.c',
  'crowds.c',
  'facing.c',
  'finding.c',
  'model.c',
  'relationships.c',
  'stage.c',
  'state.c',
)

test_sources += files(
  'flight_overlays.c',
  'overlays.c',
  'restart.c',
  'snapshot.c',
  'snapshot_open.c',
  'step.c',
  'stored.c',
  'tuning.c',
  'world.c',
)

# Beside the test program, so that it travels with it.
test_needs += import('fs').copyfile('stored/version-1.snapshot')
foreach scene : ['bees', 'crowd', 'goblins', 'guards', 'horde', 'squad']
  foreach ending : ['csv', 'snapshot']
    test_needs += import('fs').copyfile(f'stored/version-1-@scene@.@ending@')
  endforeach
endforeach

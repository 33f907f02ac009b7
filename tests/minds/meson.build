test_sources += files(
  'abilities.c',
  'choosing.c',
  'compiler.c',
  'field.c',
  'fliers.c',
  'lab.c',
  'meanwhile.c',
  'records.c',
  'sleeping.c',
  'stories.c',
  'task_knobs.c',
  'tasks.c',
  'transitions.c',
)
test_needs += import('fs').copyfile('../../docs/vocabulary.md')

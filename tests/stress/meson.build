test_sources += files(
  'calls.c',
  'churn.c',
  'extremes.c',
  'lottery.c',
  'menagerie.c',
  'random_calls.c',
  'readers.c',
  'scene_calls.c',
  'scene_files.c',
  'shortage.c',
  'threads.c',
)

test_sources += files(
  'calls.c',
  'churn.c',
  'menagerie.c',
  'random_calls.c',
  'readers.c',
  'shortage.c',
  'threads.c',
)

test_sources += files(
  'binding.c',
  'ids.c',
  'model.c',
  'watch.c',
)

test_sources += files(
  'cache.c',
  'choice.c',
  'faults.c',
  'listing.c',
  'locale.c',
  'mock.c',
  'queue.c',
  'small_flock.c',
)
test_dependencies += [dependency('dl'), dependency('OpenCL').partial_dependency(compile_args: true)]

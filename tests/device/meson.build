test_sources += files(
  'listing.c',
  'mock.c',
)
test_dependencies += [dependency('dl'), dependency('OpenCL').partial_dependency(compile_args: true)]

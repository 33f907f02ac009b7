library_sources += files(
  'buffer.c', 'cache.c', 'choice.c', 'device.c', 'driver.c', 'listing.c', 'program.c', 'queue.c', 'source.c',
  'table.c',
)
library_dependencies += dependency('OpenCL')

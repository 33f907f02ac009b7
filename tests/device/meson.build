test_sources += files(
  'listing.c',
)

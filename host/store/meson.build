library_sources += files(
  'batch.c',
  'binding.c',
  'bodies.c',
  'columns.c',
  'events.c',
  'hash.c',
  'ids.c',
  'ledger.c',
  'parcel.c',
  'saving.c',
  'store.c',
  'watch.c',
)

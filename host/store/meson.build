library_sources += files('batch.c', 'binding.c', 'columns.c', 'events.c', 'hash.c', 'ids.c', 'parcel.c', 'saving.c', 'store.c', 'watch.c')

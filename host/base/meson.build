library_sources += files('file.c', 'log.c', 'status.c', 'text.c')

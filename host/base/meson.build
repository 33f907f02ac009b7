library_sources += files('file.c', 'log.c', 'status.c', 'system.c', 'text.c', 'version.c')

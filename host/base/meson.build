library_sources += files('file.c', 'log.c', 'path.c', 'spelling.c', 'status.c', 'system.c', 'text.c', 'version.c')

library_sources += files('angles.c', 'file.c', 'memory.c', 'log.c', 'path.c', 'spelling.c', 'status.c', 'system.c', 'text.c', 'version.c')

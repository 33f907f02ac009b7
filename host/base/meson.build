library_sources += files('angles.c', 'bytes.c', 'canvas.c', 'description.c', 'file.c', 'memory.c', 'log.c', 'number_set.c', 'path.c', 'spelling.c', 'status.c', 'system.c', 'text.c', 'version.c')

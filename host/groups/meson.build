library_sources += files('groups.c', 'roster.c', 'vicinity.c')

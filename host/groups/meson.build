library_sources += files('roster.c')

library_sources += files('flock_knobs.c', 'space.c')

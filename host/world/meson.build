library_sources += files('spawn_knobs.c')

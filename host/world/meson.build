library_sources += files('scenes.c', 'spawn_knobs.c')

library_sources += files('flock_knobs.c', 'space.c', 'target_knobs.c', 'space_knobs.c', 'grid.c', 'ranges.c', 'flock.c')

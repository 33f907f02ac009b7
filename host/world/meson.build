library_sources += files('agents.c', 'level.c', 'populate.c', 'step.c', 'tuning.c', 'watch.c', 'world.c', 'scenes.c', 'spawn_knobs.c')

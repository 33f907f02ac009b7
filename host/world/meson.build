library_sources += files('agents.c', 'inspection.c', 'level.c', 'navmesh.c', 'overlays.c', 'populate.c', 'setting.c', 'step.c', 'tuning.c', 'watch.c', 'world.c', 'scenes.c', 'spawn_knobs.c')
library_sources += files('snapshot_open.c', 'snapshot_save.c', 'snapshot_sections.c')
library_sources += files('measures.c')
library_sources += files('flight_overlays.c', 'targets.c')

library_sources += files('flock_knobs.c', 'space.c', 'target_knobs.c', 'space_knobs.c', 'grid.c', 'rule.c', 'rule_outline.c', 'rule_source.c', 'ranges.c', 'flock.c')
library_sources += files('measures.c', 'reduction.c')
library_sources += files('flight.c', 'flight_knobs.c', 'pushing.c', 'targets.c')

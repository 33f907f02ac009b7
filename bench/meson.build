subdir('peers')

bench_sources = files('bees.c', 'bench.c', 'circles.c', 'crowd.c', 'crowd_quality.c', 'flock.c', 'goblins.c',
  'horde.c', 'open_air.c', 'peer.c', 'rays.c', 'report.c', 'rounds.c', 'workload.c')

executable('calls', 'calls.c', include_directories: cli_include, dependencies: throng_dep)
executable('navmesh', 'navmesh.c', include_directories: cli_include, dependencies: throng_dep)

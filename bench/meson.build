subdir('peers')

bench_sources = files('bench.c', 'circles.c', 'flock.c', 'open_air.c', 'peer.c', 'rays.c', 'report.c',
  'rounds.c', 'workload.c')

subdir('peers')

bench_sources = files('bench.c', 'flock.c', 'open_air.c', 'peer.c', 'rays.c', 'report.c', 'rounds.c')

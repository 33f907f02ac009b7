subdir('peers')

bench_sources = files('bench.c', 'flock.c', 'peer.c', 'report.c', 'rounds.c')

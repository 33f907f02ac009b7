test_sources += files(
  'bench.c',
  'bundle_report.c',
  'check.c',
  'command.c',
  'driver_cache.c',
  'event_file.c',
  'explain.c',
  'output_checks.c',
  'output_file.c',
  'population_csv.c',
  'run.c',
  'snapshot.c',
  'sweep.c',
  'trajectory.c',
  'trajectory_formats.c',
)
test_needs += [throng_command, peers, import('fs').copyfile('../../docs/knobs.md')]
test_needs += import('fs').copyfile('../../bench/bundle/report.awk')
test_sources += files('tutorial.c')
test_needs += import('fs').copyfile('../../docs/tutorial.md')

# What any program that runs a scene needs; the viewer and other commands link it too.
cli_include = include_directories('..')
cli_dependencies = [throng_dep, maths, dependency('popt'), dependency('threads'), cc.find_library('csv')]
cli_library = static_library('cli',
  'child.c', 'command.c', 'csv_table.c', 'driver_cache.c', 'event_file.c', 'failure.c', 'interrupt.c', 'json.c', 'number_text.c',
  'output_file.c', 'population.c', 'population_csv.c', 'progress.c', 'scene_options.c', 'summary.c',
  'threads.c', 'timing.c', 'trajectory.c', 'trajectory_csv.c', 'trajectory_npy.c', 'trajectory_paraview.c',
  'output_folder.c', 'program.c', 'run.c', 'sweep.c', 'sweep_book.c', 'sweep_plan.c', 'sweep_rows.c', 'sweep_runner.c',
  include_directories: cli_include,
  dependencies: cli_dependencies,
)
cli_dep = declare_dependency(link_with: cli_library, include_directories: cli_include,
  dependencies: cli_dependencies)

command_sources = files('check.c', 'check_trace.c', 'devices.c', 'explain.c', 'knobs.c', 'main.c', 'vocabulary.c')
command_sources += custom_target(output: 'records.c', depfile: 'records.d',
  command: [find_program('embed_records.py'), meson.current_source_dir() / 'records', '@OUTPUT@', '@DEPFILE@'])

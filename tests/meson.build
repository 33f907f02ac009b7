# Each folder lists its test files, and may add what the tests need built beside them.
test_sources = files('support/comma_locale.c', 'support/command.c', 'support/files.c', 'support/main.c',
                     'support/navmeshes.c', 'support/random.c', 'support/snapshots.c')
test_dependencies = [throng_dep, check, maths, dependency('libxxhash'), dependency('threads')]
test_needs = []

subdir('device')
subdir('config')
subdir('store')
subdir('level')
subdir('motion')
subdir('senses')
subdir('team')
subdir('minds')
subdir('groups')
subdir('world')
subdir('stress')
subdir('cli')
if mpi.found()
  subdir('mpi')
endif
if has_viewer
  subdir('viz')
endif

# Optimised in every build, since under the sanitisers these would take longer than what they check.
brute_forces = static_library('brute-forces', 'support/flock_reference.c', 'support/levels.c', 'support/walks.c',
                              'support/ways.c', 'support/worlds.c',
                              dependencies: test_dependencies, override_options: ['optimization=2'])

# Exporting its symbols puts device/mock.c between the library and the OpenCL loader.
throng_tests = executable('throng-tests', test_sources, link_with: brute_forces, dependencies: test_dependencies,
                          export_dynamic: true)
test('throng', throng_tests, depends: test_needs, timeout: 0)

embed = find_program('base/embed.py')
library_sources = []
library_includes = [public_include, include_directories('.', '..')]
library_dependencies = [maths, dependency('libxxhash'), dependency('threads'), dependency('dl')]

foreach array, inputs : {'embedded_kernels': kernel_files, 'embedded_scenes': scene_files}
  library_sources += custom_target(array,
    input: inputs, output: array + '.c', command: [embed, array, '@OUTPUT@', '@INPUT@'])
endforeach

# A folder includes only those listed before it.
subdir('base')
subdir('device')
subdir('config')
subdir('store')
subdir('level')
subdir('motion')
subdir('senses')
subdir('groups')
subdir('minds')
subdir('team')
subdir('world')

libthrong = shared_library('throng', library_sources,
  include_directories: library_includes,
  c_args: '-DTHRONG_VERSION="@0@"'.format(meson.project_version()),
  dependencies: library_dependencies,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)
throng_dep = declare_dependency(link_with: libthrong, include_directories: public_include)

# A static library ignores visibility, so names such as device_open would clash with a user's own. Link
# the shared library's objects into one, and make all but the API local to it.
prelinked = custom_target(
  input: libthrong.extract_all_objects(recursive: true), output: 'prelinked.o',
  command: [cc.cmd_array(), '-r', '-nostdlib', '-o', '@OUTPUT@', '@INPUT@'])
localised = custom_target(
  input: prelinked, output: 'throng.o',
  command: [find_program('objcopy'), '--localize-hidden', '@INPUT@', '@OUTPUT@'])
static_library('throng', localised, install: true)

project('throng', 'c', 'cpp',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>=1.0',
  default_options: ['c_std=c11', 'cpp_std=c++14', 'cpp_eh=none', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
cxx = meson.get_compiler('cpp')

# Contraction would make the host's arithmetic depend on the compiler and the processor.
add_project_arguments('-ffp-contract=off', '-D_XOPEN_SOURCE=700', '-D_DEFAULT_SOURCE', language: ['c', 'cpp'])

public_include = include_directories('include')
maths = cc.find_library('m', required: false)

subdir('kernels')
subdir('examples/scenes')
subdir('host')

install_subdir('include/throng', install_dir: get_option('includedir'))
import('pkgconfig').generate(libthrong,
  description: 'A swarm compute engine on OpenCL', libraries_private: [library_dependencies, '-lstdc++'])
meson.override_dependency('throng', throng_dep)
if meson.is_subproject()
  subdir_done()
endif

data_folder = get_option('datadir') / 'throng'
install_man('docs/throng.1')
install_subdir('docs', install_dir: get_option('datadir') / 'doc/throng', strip_directory: true,
  exclude_files: 'throng.1')

subdir('host/cli')
subdir('host/mpi')
subdir('examples')
subdir('bench')
subdir('viz')

# Here, so that they are built at the top of the build folder.
throng_command = executable('throng', command_sources, bench_sources, dependencies: cli_dep,
  install: true, install_rpath: get_option('prefix') / get_option('libdir'))
if mpi.found()
  throng_mpi = executable('throng-mpi', mpi_sources, dependencies: [cli_dep, mpi], c_args: '-D_GNU_SOURCE',
    install: true, install_rpath: get_option('prefix') / get_option('libdir'))
endif
if has_viewer
  throng_view = executable('throng-view', dependencies: viewer_dep,
    install: true, install_rpath: get_option('prefix') / get_option('libdir'))
endif

check = dependency('check', required: get_option('tests'))
if check.found()
  subdir('tests')
endif

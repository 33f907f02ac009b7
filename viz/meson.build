# The viewer is left out, unless it is asked for, where any of these is missing.
wanted = get_option('viewer')
glad = find_program('glad', required: wanted)
viewer_dependencies = [
  dependency('glfw3', version: '>=3.3', required: wanted),
  dependency('cglm', required: wanted).partial_dependency(compile_args: true),
  dependency('stb', required: wanted, include_type: 'system'),
  # Later versions take their input in another way.
  dependency('imgui', version: ['>=1.86', '<1.91'], required: wanted, include_type: 'system'),
]
has_viewer = glad.found()
foreach needed : viewer_dependencies
  has_viewer = has_viewer and needed.found()
endforeach
if not has_viewer
  subdir_done()
endif

shaders = configuration_data()
foreach name : ['backdrop', 'common', 'dot', 'figure', 'level', 'line', 'panel']
  source = import('fs').read('shaders' / name + '.glsl')
  shaders.set_quoted('SHADER_' + name.to_upper(), source.replace('\n', '\\n'))
endforeach
configure_file(output: 'shaders.h', configuration: shaders)

# --reproducible takes the copy of OpenGL's specification that comes with glad, and needs no network.
# It runs now, and not in the build, because it writes a tree of folders.
run_command(glad, '--quiet', '--reproducible', '--api', 'gl:core=3.3', '--extensions', '',
  '--out-path', meson.current_build_dir() / 'glad', 'c', check: true)
loader_include = meson.current_build_dir() / 'glad/include'
loader = static_library('glad', meson.current_build_dir() / 'glad/src/gl.c', c_args: ['-I' + loader_include, '-w'])

viewer_sources = files(
  'annotations.c', 'camera.c', 'capture.c', 'colouring.c', 'controls.c', 'driver.c', 'edits.c', 'figures.c',
  'graphics.c', 'loop.c', 'main.c', 'palette.c', 'picking.c', 'playback.c', 'pointer.c', 'render.c',
  'scenery.c', 'session.c', 'shapes.c', 'stage.c', 'swarm.c', 'viewer.c', 'window.c',
  'panels/backend.cpp', 'panels/inspector.cpp', 'panels/knob_row.cpp', 'panels/legend.cpp', 'panels/panels.cpp',
  'panels/side_panel.cpp', 'panels/squad_panel.cpp', 'panels/stage_graph.cpp', 'panels/tuning_panel.cpp', 'panels/widgets.cpp',
)
viewer_dep = declare_dependency(
  sources: viewer_sources,
  link_with: loader,
  include_directories: include_directories('.'),
  # The last two change no result. They let the compiler vectorise the pass over the agents.
  compile_args: ['-isystem' + loader_include, '-fno-math-errno', '-fno-trapping-math'],
  dependencies: [cli_dep, viewer_dependencies],
)

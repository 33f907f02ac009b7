# Peers are tuned to the machine that builds them, whatever the build type, and so are never installed.
# The bundle has a build for each of several architectures instead.
peer_options = ['optimization=3', 'b_sanitize=none']
peer_arguments = cc.get_supported_arguments('-march=' + get_option('peer_architecture'),
  '-ffast-math', '-ffp-contract=fast')
peers = []

openmp = dependency('openmp', required: false)
if openmp.found()
  gathers = ['-DGATHERS', cc.get_supported_arguments('-mprefer-vector-width=512')]
  foreach model : ['flock', 'circles']
    foreach ending, arguments : {'-openmp': [], '-gathered': gathers}
      peers += executable(model + ending, model + '_openmp.c', 'grid.c', 'program.c',
        include_directories: cli_include,
        c_args: [peer_arguments, arguments], override_options: peer_options, dependencies: [openmp, maths])
    endforeach
  endforeach
endif

embree = cc.find_library('embree3', has_headers: 'embree3/rtcore.h', required: false)
if openmp.found() and embree.found()
  peers += executable('rays-embree', 'rays_embree.c', 'program.c',
    include_directories: cli_include,
    c_args: peer_arguments, override_options: peer_options, dependencies: [embree, openmp, maths])
endif

detour_crowd = cxx.find_library('DetourCrowd', has_headers: 'recastnavigation/DetourCrowd.h', required: false)
if detour_crowd.found()
  peers += executable('crowd-detour', 'crowd_detour.cpp', 'program.c', include_directories: cli_include,
    override_options: peer_options, dependencies: [detour_crowd, cxx.find_library('Detour'), cxx.find_library('Recast')])
endif

# Its driver tunes it, so it runs on any machine.
peers += executable('circles-opencl', 'circles_opencl.c', 'program.c', include_directories: cli_include,
  override_options: peer_options, dependencies: [dependency('OpenCL'), maths])

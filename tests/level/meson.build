test_sources += files(
  'flaws.c',
  'look_ahead.c',
  'navigation.c',
  'navmesh.c',
  'navmesh_paths.c',
  'obj_file.c',
  'parts.c',
  'rays.c',
  'scenery.c',
  'spatial.c',
  'spatial_asking.c',
  'watertight.c',
  '../support/detour.cpp',
)
if assimp.found()
  test_sources += files('mesh_file.c')
endif
test_dependencies += [recast, cxx.find_library('Detour')]

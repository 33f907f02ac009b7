test_sources += files('flaws.c', 'look_ahead.c', 'obj_file.c', 'parts.c', 'rays.c', 'scenery.c', 'watertight.c')
if assimp.found()
  test_sources += files('mesh_file.c')
endif

test_sources += files('navigation.c', 'navigation_footing.c',
                      'navmesh.c', 'navmesh_paths.c', 'spatial.c', 'spatial_asking.c',
                      '../support/navmeshes.c',
                      '../support/detour.cpp')
test_dependencies += [recast, cxx.find_library('Detour')]

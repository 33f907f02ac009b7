library_sources += files(
  'barriers.c', 'level.c', 'mesh.c', 'node.c',
  'obj_file.c', 'part.c', 'part_knobs.c', 'polygon.c', 'queries.c',
  'saving.c', 'scenery.c', 'shapes.c', 'tree.c', 'upload.c', 'ways.c')

library_sources += files(
  'navigation.c', 'navigation_links.c', 'navigation_parts.c', 'navigation_saving.c', 'navigation_setup.c',
  'navmesh.c', 'navmesh_costs.c', 'navmesh_drawing.c', 'navmesh_islands.c', 'navmesh_knobs.c',
  'navmesh_points.c', 'navmesh_portals.c', 'navmesh_tile.c', 'pool.c', 'recast.cpp', 'tile_cache.c',
  'tile_plan.c')

library_sources += files(
  'spatial.c', 'spatial_drawing.c', 'spatial_knobs.c', 'spatial_picks.c', 'spatial_points.c', 'spatial_tests.c')

# Recast has no pkg-config file.
recast = cxx.find_library('Recast', has_headers: 'recastnavigation/Recast.h')
library_dependencies += recast

# Only Assimp's headers are needed here. The library is loaded when a mesh file is first read.
assimp = dependency('assimp', version: '>=5', required: get_option('assimp'))
if assimp.found()
  library_sources += [files('mesh_file.c', 'whole_file.c'), configure_file(output: 'assimp_name.h',
    configuration: {'ASSIMP_NAME': '"libassimp.so.@0@"'.format(assimp.version().split('.')[0])})]
  library_includes += include_directories(
    assimp.get_variable(pkgconfig: 'includedir', default_value: '.'), is_system: true)
else
  library_sources += files('no_mesh_file.c')
endif

library_sources += files(
  'level.c', 'mesh.c', 'part.c', 'part_knobs.c', 'polygon.c', 'queries.c', 'saving.c', 'scenery.c',
  'shapes.c', 'tree.c', 'upload.c', 'ways.c')

# Only Assimp's headers are needed here. The library is loaded when a mesh file is first read.
assimp = dependency('assimp', version: '>=5', required: get_option('assimp'))
if assimp.found()
  library_sources += [files('mesh_file.c'), configure_file(output: 'assimp_name.h',
    configuration: {'ASSIMP_NAME': '"libassimp.so.@0@"'.format(assimp.version().split('.')[0])})]
  library_includes += include_directories(
    assimp.get_variable(pkgconfig: 'includedir', default_value: '.'), is_system: true)
else
  library_sources += files('no_mesh_file.c')
endif

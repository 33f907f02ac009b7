test_sources += files('look_ahead.c', 'parts.c', 'rays.c', 'scenery.c', 'watertight.c')
if assimp.found()
  test_sources += files('mesh_file.c')
endif

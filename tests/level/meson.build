test_sources += files('flaws.c', 'look_ahead.c', 'obj_file.c', 'parts.c', 'rays.c', 'scenery.c', 'watertight.c')
if assimp.found()
  test_sources += files('mesh_file.c')
endif

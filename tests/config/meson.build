test_sources += files(
  'document.c',
  'layers.c',
  'mutation.c',
  'rescale.c',
  'scene.c',
  'scene_checks.c',
  'scene_file.c',
  'value.c',
)

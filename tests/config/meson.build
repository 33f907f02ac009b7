test_sources += files(
  'document.c',
  'entries.c',
  'layers.c',
  'rescale.c',
  'rule.c',
  'scene.c',
  'scene_checks.c',
  'scene_file.c',
  'value.c',
  'writer.c',
)

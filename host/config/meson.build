library_sources += files(
  'document.c',
  'entries.c',
  'knob_path.c',
  'layers.c',
  'outline.c',
  'reader.c',
  'rule.c',
  'rule_reader.c',
  'scene.c',
  'scene_file.c',
  'statement.c',
  'value.c',
  'writer.c',
)
library_dependencies += dependency('yaml-0.1')

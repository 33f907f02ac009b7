library_sources += files('document.c', 'knob_path.c', 'layers.c', 'scene.c', 'scene_file.c', 'value.c')
library_dependencies += dependency('yaml-0.1')

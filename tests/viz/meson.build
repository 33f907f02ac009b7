test_sources += files('capture.c', 'controls.c', 'desk.c', 'driver.c', 'reload.c')
test_dependencies += dependency('stb', include_type: 'system')
test_needs += throng_view

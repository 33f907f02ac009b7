test_sources += files('ranks.c', 'saving.c', 'step.c')

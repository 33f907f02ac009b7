library_sources += files('pages.c', 'post.c', 'removals.c', 'saving.c', 'share.c', 'slabs.c', 'step.c', 'team.c')

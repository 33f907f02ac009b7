test_sources += files('den.c', 'horde.c', 'pack_calls.c', 'pack_hunting.c', 'pack_merging.c', 'pack_travel.c')
test_sources += files('bands.c', 'camp.c', 'goblins.c')
test_sources += files('barracks.c', 'squad_roles.c', 'squad_sharing.c', 'squad_stories.c', 'squads.c')
test_sources += files('groups.c')

library_sources += files('earshot.c', 'groups.c', 'roster.c', 'vicinity.c')
library_sources += files('band_fighting.c', 'band_grouping.c', 'band_knobs.c', 'band_members.c', 'bands.c')
library_sources += files('pack_calls.c', 'pack_hunting.c', 'pack_knobs.c', 'pack_members.c', 'pack_merging.c',
                         'pack_travel.c', 'packs.c')
library_sources += files('squad_knobs.c', 'squad_names.c', 'squad_roles.c', 'squad_sharing.c', 'squads.c')

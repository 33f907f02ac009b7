/* The records that a game animates agents by. They are worked out only when read, and are no part of the
 * state, so a world that nobody reads them from pays nothing. */
#ifndef MINDS_RECORDS_H
#define MINDS_RECORDS_H

#include <throng/minds.h>

#include "groups/surroundings.h"

typedef struct record_settings {
    double walk; /* the speeds from which each gait counts */
    double run;
    double sprint;
    double margin;
    double hold;
} record_settings;

/* Starts zeroed, but for the first. */
typedef struct record_book {
    const surroundings *around;
    record_settings kinds[THRONG_MAX_KINDS];
    struct held_record *held; /* by slot */
    uint32_t held_room;
    throng_record *changed;
    uint32_t changed_room;
} record_book;

extern const knob_group record_knobs;

/* Those that a state may have, which end with NULL. */
extern const char *const mode_names[];

void records_destroy(record_book *self);
void records_configure(record_book *self, const throng_scene *scene);

/* These need a valid view of the bodies. The first takes checked ids, or NULL for all. */
throng_status records_read(record_book *self, const throng_id *ids, uint32_t count, throng_record *records,
                           throng_error *error);
throng_status records_changed(record_book *self, uint32_t *count, throng_error *error);

#endif

/* The columns that come back with every step. */
#ifndef STORE_WATCH_H
#define STORE_WATCH_H

#include <throng/watch.h>

#include "store/store.h"

/* One step's columns. The caller reads one frame while the device fills the other. */
typedef struct watch_frame {
    staging memory;
    /* By place in the watch's list, with no data if the column is gone. */
    throng_watched_column columns[NO_COLUMN];
    const uint32_t *slots; /* if the host's columns need them */
} watch_frame;

/* Starts zeroed. */
typedef struct watch {
    column listed[NO_COLUMN];
    uint32_t count;
    watch_frame frames[2];
    uint32_t shown; /* the frame that the caller reads */
} watch;

void watch_destroy(watch *self, const store *agents);

/* As throng_watch and throng_watched. */
throng_status watch_choose(watch *self, const store *agents, const char *const *names, uint32_t count,
                           throng_error *error);
throng_status watch_find(const watch *self, const char *name, throng_watched_column *found,
                         throng_error *error);

/* A readback is these three in turn, with a wait before the last. Only the first can fail, so it goes before
 * a step's launches, and the second after them. */
throng_status watch_make_room(watch *self, const store *agents, throng_error *error);
void watch_request(watch *self, const store *agents);
void watch_show(watch *self, const store *agents);

/* A whole readback. */
throng_status watch_refresh(watch *self, const store *agents, throng_error *error);

#endif

/* The agents: their ids on the host, and their columns on the device. */
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include "base/jobs.h"
#include "device/device.h"
#include "store/columns.h"
#include "store/events.h"

#define MOST_AGENTS 2000000000U

/* All that grows with the capacity. Only `state` means anything between steps. */
typedef struct store_memory {
    buffer state;   /* a run of columns, each `stride` words long */
    buffer sorted;  /* as large */
    buffer scratch; /* SCRATCH_COLUMNS more */
    buffer bins;
    buffer parcel; /* rows on their way to or from the host */
    staging staged;
    uint32_t capacity;
    uint32_t stride;
} store_memory;

typedef struct store {
    device *device;
    job_system jobs;
    id_table ids;
    event_list events;
    column_table columns;
    store_memory memory;
    double origin[3];        /* positions on the device are from here, which keeps floats fine enough */
    bool displaced;          /* the caller has set positions since the last step */
    bool located;            /* the scratch holds each slot's place; a sort ends that */
    bool viewed;             /* the view of the bodies shows them as they are */
    bool staging_is_busy;    /* an upload may still be reading it */
    uint32_t *removal_words; /* working room for a despawn, which a rule may ask for at every step */
    uint32_t removal_room;
    struct {
        kernel *locate, *read, *write, *append, *find, *move, *by_slot;
    } rows;
} store;

/* `kernels` was built with rows.cl. */
throng_status store_create(store *self, device *owner, program *kernels, throng_error *error);
void store_destroy(store *self);

/* Refuses a number of agents that the device could never hold. */
throng_status store_check_room(const store *self, uint64_t agents, throng_error *error);

/* Makes room for that many agents in all. With `ample`, for half as many again where they fit. */
throng_status store_reserve(store *self, uint64_t agents, bool ample, throng_error *error);

/* Changes the capacity, to one that holds the living. */
throng_status store_resize(store *self, uint64_t capacity, throng_error *error);

/* Changes the columns. Those that keep their name keep their values, and new ones take their initial one. */
throng_status store_arrange(store *self, const column_table *columns, throng_error *error);

/* Queues the readback of `count` words of a column, from place `first` in the order of storage. */
void store_download(const store *self, uint32_t number, uint32_t first, uint32_t count, void *to);

/* How many bins a table for that many agents may have. */
uint32_t store_bin_limit(uint32_t agents);

#endif

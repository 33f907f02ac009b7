/* The senses' side on the device: its tables, its launches, and what it keeps of each agent's sight. */
#ifndef SENSES_SENSORS_H
#define SENSES_SENSORS_H

#include "level/level.h"
#include "senses/memories.h"
#include "senses/point_tree.h"

/* The actors, or a step's noises. */
typedef struct mark_set {
    device_table marks;
    point_tree tree;
} mark_set;

/* Starts zeroed, but for the first three. */
typedef struct sensors {
    beliefs *beliefs;
    level *level;
    point_kernels *points;
    program *program;
    kernel *sight, *hearing;
    device_table kinds;
    bool has_sight; /* some kind has */
    bool has_hearing;
    bool has_looked; /* so there may be sightings, which only another look can lose */

    /* By slot. */
    uint32_t capacity;
    uint32_t places;
    buffer records;
    buffer overrides;
    buffer held;
    buffer sightings;

    point_tree agents;
    uint32_t unsorted_steps;
    mark_set actors;
    mark_set noises;

    buffer reports;
    staging copy;
    uint32_t fetched;  /* words asked for in this step; 0 if nothing was launched */
    uint32_t expected; /* a recent peak of the words reported */
} sensors;

void sensors_destroy(sensors *self);

/* The first follows the beliefs' configuring, and the second the arranging of the columns. */
throng_status sensors_configure(sensors *self, double step_rate, throng_error *error);
void sensors_commit(sensors *self);

/* Allocates only when something has grown. */
throng_status sensors_make_room(sensors *self, throng_error *error);

/* Queues sight, hearing and their readback, after the request for the bodies. */
void sensors_queue(sensors *self, uint64_t step);

/* After the wait for that. `reports` is NULL if there are none. */
throng_status sensors_collect(sensors *self, const uint32_t **reports, uint64_t *tests, throng_error *error);

/* Where each target in sight was last in plain view. Loading follows that of the beliefs and the actors. */
throng_status sightings_hash(sensors *self, uint64_t *hash, throng_error *error);
throng_status sightings_save(sensors *self, byte_writer *out, throng_error *error);
throng_status sightings_load(sensors *self, byte_reader *in, throng_error *error);

static inline uint32_t who_of(throng_id id)
{
    return slot_of_id(id) | (is_actor(id) ? WHO_IS_ACTOR : 0);
}

#endif

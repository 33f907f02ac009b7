/* Spatial queries, for the tasks and groups that think during a step.
 *
 * Name a query with a knob that refers to query_collection, or find it with scene_find_entry. Then ask at
 * each step until the status is not THRONG_QUERY_WAITING. Most answers come at once. One that needs lines of
 * sight comes at the next step, and others wait for tiles or for room in the step's budget, in which nobody
 * starves. The asker keeps no ticket and has nothing to save or cancel. */
#ifndef LEVEL_SPATIAL_H
#define LEVEL_SPATIAL_H

#include "level/navigation.h"
#include "level/spatial_knobs.h"

/* From the store's origin, and as in store/bodies.h. */
typedef struct spatial_context {
    float position[3];
    float facing[2]; /* x and z, of any length */
} spatial_context;

typedef struct spatial_request {
    uint64_t asker; /* an agent's id, or any other number that is the same from one asking to the next */
    uint64_t key;   /* the same key scatters and draws the same; a wanderer changes it for each new goal */
    uint32_t query; /* the entry's number; NO_ENTRY finds nothing */
    uint32_t kind;
    uint32_t given; /* 1 << THRONG_CONTEXT_...; a query that lacks one of those it needs finds nothing */
    uint32_t count; /* of picks that are spread; 0 takes the query's own */
    spatial_context contexts[THRONG_CONTEXTS];
} spatial_request;

typedef struct spatial_pick {
    float point[3];
    float score;
} spatial_pick;

typedef struct spatial_answer {
    uint32_t status; /* THRONG_QUERY_... */
    uint32_t count;
    const spatial_pick *picks; /* best first; valid until the next asking */
} spatial_answer;

/* Starts zeroed, but for the first two. */
typedef struct spatial {
    level *level;
    navigation *navigation;

    /* From the scene. */
    struct query_plan *plans;
    uint32_t plan_count;
    uint32_t seed;
    uint32_t budget;
    float heights[THRONG_MAX_KINDS]; /* of a walker's body; 0 for a flier */

    /* The last step's answers that needed lines of sight, in order of asker and query. */
    struct late_answer *late;
    spatial_pick *late_picks;
    uint32_t late_count, late_room, late_pick_count, late_pick_room;

    /* When more is asked than the budget allows, askers take turns by a window that moves over their hashes.
     */
    uint32_t window_start;
    uint32_t window_gap; /* the hashes that it leaves out */

    /* These mean nothing between steps. */
    uint64_t demand, spent;
    bool out_of_memory;
    struct query_batch *batch;
    struct query_record *records; /* for drawing */
    uint64_t recorded;
} spatial;

void spatial_destroy(spatial *self);
throng_status spatial_configure(spatial *self, const throng_scene *scene, uint32_t seed, throng_error *error);

/* The contexts that a query names, as in `given`. It has THRONG_CONTEXT_CURRENT if it can keep a pick, but
 * does without that. */
uint32_t spatial_needs(const spatial *self, uint32_t query);

/* Only during a step, before spatial_end_step, and on one thread. */
spatial_answer spatial_ask(spatial *self, const spatial_request *request);

/* The world calls it when all have thought and the device is idle. It sends the lines of sight. */
throng_status spatial_end_step(spatial *self, throng_error *error);

void spatial_save(const spatial *self, byte_writer *out);
throng_status spatial_load(spatial *self, byte_reader *in, throng_error *error);

/* Scores again the last request of the sheet's agent, or the last few of all. */
throng_status spatial_draw(spatial *self, canvas *sheet, throng_error *error);

#endif

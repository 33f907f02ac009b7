/* The inside of spatial queries. A job is opened, which does all that the host can, and is closed once the
 * batch's lines of sight are known. */
#ifndef LEVEL_SPATIAL_BATCH_H
#define LEVEL_SPATIAL_BATCH_H

#include "base/random.h"
#include "level/spatial.h"

/* Room for the points of one query, and the current pick. */
enum { MOST_CANDIDATES = THRONG_MAX_QUERY_POINTS + 1 };

typedef struct query_test {
    test_settings knobs;
    uint32_t listed; /* its place in the query's list, from 1 */
} query_test;

typedef struct query_plan {
    query_settings knobs; /* with no list of tests, and no auto */
    uint64_t name_hash;
    float (*offsets)[2]; /* to the right and ahead; for a scatter, directions to draw from */
    uint32_t point_count;
    uint32_t needs;
    uint32_t sight_tests;
    uint32_t test_count;
    query_test tests[THRONG_MAX_QUERY_TESTS]; /* cheapest first */
} query_plan;

typedef struct candidate {
    nav_place place;
    float values[THRONG_MAX_QUERY_TESTS];
    float score;
    uint32_t failed; /* as in throng_scored_point */
} candidate;

typedef struct query_job {
    spatial_request request;
    double origin[3]; /* of its points; a walker's navmesh has the same */
    bool wants_tiles; /* it may ask for those that it lacks */

    /* Opening fills these. */
    bool waiting;
    bool has_current;      /* which is then the last candidate */
    uint32_t first, count; /* among the batch's candidates */
    uint32_t first_line;
} query_job;

typedef struct ranked {
    float score;
    uint32_t index;
} ranked;

typedef struct query_batch {
    query_job *jobs;
    candidate *candidates;
    throng_line *lines;
    uint8_t *clear;
    uint32_t job_count, job_room, candidate_count, candidate_room, line_count, line_room, clear_room;

    /* Working room for one job. */
    nav_place goals[MOST_CANDIDATES];
    float costs[MOST_CANDIDATES];
    ranked ranks[MOST_CANDIDATES];
    spatial_pick picks[MOST_CANDIDATES];
} query_batch;

/* Makes a job the batch's last. Its request is whole. */
throng_status batch_open_job(spatial *self, const query_job *job, throng_error *error);

/* Asks the device about every line, and waits. */
throng_status batch_look(spatial *self, throng_error *error);

/* Scores the job's candidates, and picks. */
spatial_answer batch_close_job(spatial *self, const query_job *job);

void batch_drop_last_job(query_batch *self);
void batch_clear(query_batch *self);

/* Notes a request, for drawing. */
void spatial_record(spatial *self, const query_job *job);
throng_status spatial_reserve_records(spatial *self, throng_error *error);

/* Fills the plan's offsets and counts its points. */
throng_status plan_lay_out(query_plan *self, const char *name, throng_error *error);

/* Puts the job's points where they are before snapping. */
void job_generate(const spatial *owner, const query_job *job, candidate *points);

/* The level unit vector from one context towards another, or along its facing. */
void job_heading(const query_job *job, uint32_t from, uint32_t towards, float heading[2]);

spatial_answer job_pick(const spatial *owner, const query_job *job);

static inline bool is_yes_or_no(const test_settings *test)
{
    return test->measure == TEST_NAVMESH || test->measure == TEST_REACHABLE || test->measure == TEST_VISIBLE;
}

/* Whether it names a query, and has the contexts that this needs. */
static inline bool request_is_whole(const spatial *owner, const spatial_request *request)
{
    return request->query < owner->plan_count &&
           !(owner->plans[request->query].needs & ~(request->given | 1U << THRONG_CONTEXT_CURRENT));
}

static inline const query_plan *job_plan(const spatial *owner, const query_job *job)
{
    return &owner->plans[job->request.query];
}

static inline candidate *job_candidates(const spatial *owner, const query_job *job)
{
    return owner->batch->candidates + job->first;
}

static inline random_stream job_random(const spatial *owner, const query_job *job, uint32_t purpose)
{
    return random_keyed(owner->seed, purpose, job_plan(owner, job)->name_hash ^ job->request.key);
}

#endif

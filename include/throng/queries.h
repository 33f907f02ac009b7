/* Spatial queries: which place near here suits best, such as one that is hidden, reachable and far from a
 * threat.
 *
 * A query is an entry of the scene's `queries`. It lays out points, tests and scores them, and picks. The
 * same request in the same level gives the same answer. docs/queries.md has the details. */
#ifndef THRONG_QUERIES_H
#define THRONG_QUERIES_H

#include "navmesh.h"

/* What a query's knobs can name, and then the present pick, which a query may keep. */
enum {
    THRONG_CONTEXT_SELF = 0,
    THRONG_CONTEXT_TARGET = 1,
    THRONG_CONTEXT_GROUP = 2,
    THRONG_CONTEXT_ANCHOR = 3,
    THRONG_CONTEXT_CURRENT = 4,
    THRONG_CONTEXTS = 5
};

enum { THRONG_MAX_QUERY_POINTS = 4096, THRONG_MAX_QUERY_TESTS = 8 };

typedef struct throng_context {
    double position[3];
    double facing[3]; /* of any length; one with no level part faces +Z */
} throng_context;

typedef struct throng_query_request {
    uint32_t kind;  /* whose navmesh and height count */
    uint32_t given; /* 1 << THRONG_CONTEXT_... for each context that is filled in */
    uint64_t key;   /* with the world's seed and the query's name, it decides all that is random */
    throng_context contexts[THRONG_CONTEXTS];
} throng_query_request;

enum {
    THRONG_QUERY_NOTHING = 0, /* no point passed the tests */
    THRONG_QUERY_FOUND = 1,
    THRONG_QUERY_KEPT = 2,   /* the pick is the current one */
    THRONG_QUERY_WAITING = 3 /* for tiles of the navmesh; ask again */
};

typedef struct throng_query_result {
    uint32_t status; /* THRONG_QUERY_... */
    uint32_t count;  /* of picks */
} throng_query_result;

typedef struct throng_scored_point {
    double point[3];
    float score;     /* from 0 to 1 */
    uint32_t failed; /* 0, or the place in the query's `tests`, from 1, of a filter that it failed */
} throng_scored_point;

/* Runs one query for each request, with their lines of sight in one batch. Request i has `room` places from
 * picks[i * room] on, which it fills best first. As a question to the navmesh does, it may build tiles. */
THRONG_API throng_status throng_query_run(throng_world *world, const char *query,
                                          const throng_query_request *requests, uint32_t count,
                                          throng_query_result *results, throng_scored_point *picks,
                                          uint32_t room);

/* Every point that a request considers, with its score or the filter that it failed, and the current pick
 * last. Fills at most `capacity`, and sets `count` to how many there are. It builds and changes nothing. */
THRONG_API throng_status throng_query_explain(throng_world *world, const char *query,
                                              const throng_query_request *request,
                                              throng_scored_point *points, uint32_t capacity,
                                              uint32_t *count);

#endif

/* The entry points of include/throng/queries.h. */
#include <string.h>

#include "base/origin.h"
#include "config/scene.h"
#include "level/spatial_batch.h"
#include "world/world.h"

/* A batch goes to the device when it has this many points. */
enum { BATCH_POINTS = 1 << 16 };

static const char *const context_names[] = {"self", "target", "group", "anchor", "current"};

typedef struct running {
    throng_world *world;
    uint32_t query;
    const throng_query_request *requests;
    uint32_t count;
} running;

static throng_status check_request(const running *self, uint32_t index)
{
    throng_error *error = &self->world->error;
    const throng_query_request *request = &self->requests[index];
    if (request->kind >= throng_scene_kind_count(self->world->scene))
        return fail(error, THRONG_BAD_INPUT, "request %u: the scene has no kind %u", index, request->kind);
    if (request->given >> THRONG_CONTEXTS)
        return fail(error, THRONG_BAD_INPUT, "request %u: `given` has a bit that is no context's", index);
    const uint32_t needs = spatial_needs(&self->world->spatial, self->query);
    for (uint32_t i = 0; i < THRONG_CONTEXTS; i++) {
        const throng_context *context = &request->contexts[i];
        if (!(request->given >> i & 1)) {
            if (needs >> i & 1 && i != THRONG_CONTEXT_CURRENT)
                return fail(error, THRONG_BAD_INPUT,
                            "request %u: the query needs the context '%s', which is not given", index,
                            context_names[i]);
            continue;
        }
        for (uint32_t axis = 0; axis < 3; axis++)
            if (!(fabs(context->position[axis]) <= FURTHEST_COORDINATE &&
                  fabs(context->facing[axis]) <= FURTHEST_COORDINATE))
                return fail(error, THRONG_BAD_INPUT,
                            "request %u: the context '%s' must have numbers within %g", index,
                            context_names[i], FURTHEST_COORDINATE);
    }
    return THRONG_OK;
}

static throng_status begin(running *self, const char *query, bool has_outputs)
{
    throng_world *world = self->world;
    TRY(world_enter(world));
    if (!query || (self->count && (!self->requests || !has_outputs)))
        return fail(&world->error, THRONG_BAD_INPUT,
                    "the query, the requests or a place for results is NULL");
    TRY(scene_find_entry(world->scene, &query_collection, query, &self->query, &world->error));
    for (uint32_t i = 0; i < self->count; i++)
        TRY(check_request(self, i));
    return THRONG_OK;
}

static query_job job_of(const running *self, uint32_t index)
{
    const throng_query_request *given = &self->requests[index];
    query_job job = {.request = {.asker = index,
                                 .key = given->key,
                                 .query = self->query,
                                 .kind = given->kind,
                                 .given = given->given}};
    const navmesh *mesh = navigation_mesh_of(&self->world->navigation, given->kind);
    const double *centre = given->contexts[job_plan(&self->world->spatial, &job)->knobs.around].position;
    for (uint32_t axis = 0; axis < 3; axis++)
        job.origin[axis] = mesh ? mesh->origin[axis] : origin_near(centre[axis]);
    for (uint32_t i = 0; i < THRONG_CONTEXTS; i++) {
        if (!(given->given >> i & 1))
            continue;
        spatial_context *context = &job.request.contexts[i];
        for (uint32_t axis = 0; axis < 3; axis++)
            context->position[axis] = (float)(given->contexts[i].position[axis] - job.origin[axis]);
        context->facing[0] = (float)given->contexts[i].facing[0];
        context->facing[1] = (float)given->contexts[i].facing[2];
    }
    return job;
}

static throng_status build_tiles(const running *self)
{
    navigation *ways = &self->world->navigation;
    TRY(navigation_catch_up(ways, &self->world->error));
    for (uint32_t index = 0; index < self->count; index++) {
        navmesh *mesh = navigation_mesh_of(ways, self->requests[index].kind);
        if (!mesh || (!mesh->nearby && mesh->due_count == 0))
            continue;
        const query_job job = job_of(self, index);
        const query_plan *plan = job_plan(&self->world->spatial, &job);
        for (uint32_t i = 0; i < THRONG_CONTEXTS; i++) {
            const double reach = fmax(ways->settings.snap_distance, plan->knobs.snap_across) +
                                 (i == plan->knobs.around ? plan->knobs.radius : 0);
            if ((job.request.given & plan->needs) >> i & 1)
                navigation_need(ways, mesh, job.request.contexts[i].position, (float)reach);
        }
    }
    return navigation_build(ways, BUILD_SOME, &self->world->error);
}

static throng_scored_point scored(const query_job *job, const float point[3], float score, uint32_t failed)
{
    return (throng_scored_point){
        {job->origin[0] + point[0], job->origin[1] + point[1], job->origin[2] + point[2]}, score, failed};
}

/* Answers the requests from `done` on, as many as make a batch. */
static throng_status run_batch(const running *self, uint32_t *done, throng_query_result *results,
                               throng_scored_point *picks, uint32_t room)
{
    spatial *queries = &self->world->spatial;
    const query_batch *batch = queries->batch;
    const query_plan *plan = &queries->plans[self->query];
    /* With nothing to send, one at a time stays in the cache. */
    const uint32_t most = plan->sight_tests ? BATCH_POINTS / (plan->point_count + 1) : 1;
    while (batch->job_count < most && *done + batch->job_count < self->count) {
        query_job job = job_of(self, *done + batch->job_count);
        job.wants_tiles = true;
        job.request.count = plan->knobs.count < room ? plan->knobs.count : room;
        spatial_record(queries, &job);
        TRY(batch_open_job(queries, &job, &self->world->error));
    }
    TRY(batch_look(queries, &self->world->error));
    for (const query_job *job = batch->jobs; job != batch->jobs + batch->job_count; job++, ++*done) {
        const spatial_answer answer = batch_close_job(queries, job);
        results[*done] = (throng_query_result){answer.status, answer.count};
        for (uint32_t i = 0; i < answer.count; i++)
            picks[(size_t)*done * room + i] = scored(job, answer.picks[i].point, answer.picks[i].score, 0);
    }
    return THRONG_OK;
}

throng_status throng_query_run(throng_world *world, const char *query, const throng_query_request *requests,
                               uint32_t count, throng_query_result *results, throng_scored_point *picks,
                               uint32_t room)
{
    running work = {world, 0, requests, count};
    TRY(begin(&work, query, results && picks));
    if (room == 0)
        return fail(&world->error, THRONG_BAD_INPUT, "room: each request needs room for at least one pick");
    throng_status status = build_tiles(&work);
    for (uint32_t done = 0; done < count && status == THRONG_OK; batch_clear(world->spatial.batch))
        status = run_batch(&work, &done, results, picks, room);
    return status;
}

static throng_status explain(const running *self, throng_scored_point *points, uint32_t capacity,
                             uint32_t *count)
{
    spatial *queries = &self->world->spatial;
    const query_job given = job_of(self, 0);
    TRY(batch_open_job(queries, &given, &self->world->error));
    TRY(batch_look(queries, &self->world->error));
    const query_job *job = queries->batch->jobs;
    batch_close_job(queries, job);
    *count = job->waiting ? 0 : job->count;
    for (uint32_t i = 0; i < *count && i < capacity; i++) {
        const candidate *point = &job_candidates(queries, job)[i];
        points[i] = scored(job, point->place.point, point->score, point->failed);
    }
    return THRONG_OK;
}

throng_status throng_query_explain(throng_world *world, const char *query,
                                   const throng_query_request *request, throng_scored_point *points,
                                   uint32_t capacity, uint32_t *count)
{
    running work = {world, 0, request, 1};
    TRY(begin(&work, query, count && (points || capacity == 0)));
    const navmesh *mesh = navigation_mesh_of(&world->navigation, request->kind);
    *count = 0;
    if (mesh && !navmesh_is_in_use(mesh))
        return THRONG_OK;
    const throng_status status = explain(&work, points, capacity, count);
    batch_clear(world->spatial.batch);
    return status;
}

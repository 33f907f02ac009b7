/* Draws scored points. Only requests are kept, and each is scored again when it is drawn. */
#include <stdlib.h>

#include "level/spatial_batch.h"

/* An asker's last request stays until another's hashes to its place. */
enum { RECORDS = 1024, DRAWN_REQUESTS = 16 };

/* How tall a score of 1 is drawn, in metres. */
#define FULL_HEIGHT 2.0

typedef struct query_record {
    query_job job;
    uint64_t number; /* counts from 1 */
} query_record;

static query_record *record_of(const spatial *self, uint64_t asker)
{
    return &self->records[random_next(&(random_stream){asker}) % RECORDS];
}

throng_status spatial_reserve_records(spatial *self, throng_error *error)
{
    if (!self->records)
        self->records = calloc(RECORDS, sizeof *self->records);
    return self->records ? THRONG_OK : fail_no_memory(error);
}

void spatial_record(spatial *self, const query_job *job)
{
    *record_of(self, job->request.asker) = (query_record){*job, ++self->recorded};
}

static void to_world(const query_job *job, const float point[3], double lift, double world[3])
{
    for (uint32_t axis = 0; axis < 3; axis++)
        world[axis] = job->origin[axis] + point[axis] + (axis == 1 ? lift : 0);
}

static void draw_job(spatial *self, const query_job *job, canvas *sheet)
{
    static const ink inks[] = {INK_RED, INK_ORANGE, INK_YELLOW, INK_GREEN, INK_GREEN};
    const spatial_answer answer = batch_close_job(self, job);
    double foot[3];
    double top[3];
    for (uint32_t i = 0; i < job->count && !job->waiting; i++) {
        const candidate *point = &job_candidates(self, job)[i];
        to_world(job, point->place.point, 0.05, foot);
        to_world(job, point->place.point, 0.2 + FULL_HEIGHT * point->score, top);
        const ink colour = point->failed ? ink_faded(INK_GREY, 0.5) : inks[(uint32_t)(4 * point->score)];
        draw_cross(sheet, foot, 0.15, colour);
        if (!point->failed)
            draw_line(sheet, foot, top, colour);
    }
    for (uint32_t i = 0; i < answer.count; i++) {
        to_world(job, answer.picks[i].point, 0.05, foot);
        draw_ring(sheet, foot, (const double[3]){0}, 0.5, INK_WHITE);
    }
}

/* The scene or the navmesh may have changed since it was asked. */
static bool still_holds(spatial *self, const query_job *job)
{
    const spatial_request *request = &job->request;
    if (!request_is_whole(self, request))
        return false;
    const navmesh *mesh = navigation_mesh_of(self->navigation, request->kind);
    return !mesh || (navmesh_is_in_use(mesh) && mesh->origin[0] == job->origin[0] &&
                     mesh->origin[1] == job->origin[1] && mesh->origin[2] == job->origin[2]);
}

static throng_status draw_records(spatial *self, canvas *sheet, throng_error *error)
{
    for (const query_record *record = self->records; record != self->records + RECORDS; record++) {
        const bool shown = sheet->agent ? record->job.request.asker == sheet->agent
                                        : record->number + DRAWN_REQUESTS > self->recorded;
        query_job job = record->job;
        job.wants_tiles = false;
        if (record->number && shown && still_holds(self, &job))
            TRY(batch_open_job(self, &job, error));
    }
    TRY(batch_look(self, error));
    for (uint32_t i = 0; i < self->batch->job_count; i++)
        draw_job(self, &self->batch->jobs[i], sheet);
    return THRONG_OK;
}

throng_status spatial_draw(spatial *self, canvas *sheet, throng_error *error)
{
    if (self->plan_count == 0)
        return THRONG_OK;
    const throng_status status = draw_records(self, sheet, error);
    batch_clear(self->batch);
    return status;
}

/* Carries the caller's queries to the device, a chunk at a time.
 *
 * A packet walks wherever any of its lanes does, so each chunk is first sorted by place. The sort is stable,
 * which keeps together the rays that a caller casts from one point. */
#include "level/queries.h"

#include <stdatomic.h>
#include <string.h>

#include "base/memory.h"
#include "kernels/layout.h"

enum { CHUNK = 1 << 17, QUERIES_PER_CELL = 8, QUERIES_PER_GROUP = 128, LEAST_SHARED = 4096 };

/* Points may be well outside the level, but not so far that the tests overflow. */
#define FURTHEST_POINT 1e12

typedef enum question { ASK_RAY, ASK_LINE, ASK_SPHERE } question;

typedef struct query {
    float columns[QUERY_COLUMNS];
    uint32_t cell;
} query;

typedef struct batch {
    level *level;
    question asked;
    const void *inputs;
    void *outputs;
    uint32_t done; /* before this chunk */
    uint32_t count;
    uint32_t stride;
    box bounds;
    lattice cells;
    atomic_bool refused;
} batch;

/* Returns what is wrong with it, or NULL. */
static inline const char *convert(const batch *job, uint32_t index, query *converted)
{
    const double *point = NULL;
    double way[3] = {1, 0, 0};
    double length = 0;
    if (job->asked == ASK_RAY) {
        const throng_ray *ray = (const throng_ray *)job->inputs + index;
        point = ray->origin;
        length = ray->length;
        for (uint32_t axis = 0; axis < 3; axis++)
            way[axis] = ray->direction[axis];
    } else if (job->asked == ASK_LINE) {
        const throng_line *line = (const throng_line *)job->inputs + index;
        point = line->from;
        for (uint32_t axis = 0; axis < 3; axis++)
            way[axis] = line->to[axis] - line->from[axis];
    } else {
        const throng_sphere *sphere = (const throng_sphere *)job->inputs + index;
        point = sphere->centre;
        length = sphere->radius;
    }
    double size = sqrt(way[0] * way[0] + way[1] * way[1] + way[2] * way[2]);
    if (job->asked == ASK_LINE) {
        length = size;
        if (size == 0)
            size = way[0] = 1;
    }
    const double scale = 1 / size;
    bool placed = true;
    for (uint32_t axis = 0; axis < 3; axis++) {
        placed &= fabs(point[axis]) <= FURTHEST_POINT;
        converted->columns[QUERY_POINT + axis] = (float)(point[axis] - job->level->origin[axis]);
        converted->columns[QUERY_DIRECTION + axis] = (float)(way[axis] * scale);
    }
    converted->columns[QUERY_LENGTH] = (float)length + 0.0F;
    if (!placed || (job->asked == ASK_LINE && !(size <= 4 * FURTHEST_POINT)))
        return "its coordinates must be numbers within 1e12 m";
    if (!(size > 0 && size < INFINITY))
        return "its direction must be finite and not zero";
    return length >= 0 ? NULL : "its length or radius must be a number that is not negative";
}

static uint32_t cell_of(const batch *job, const float point[3], float cells_per_metre)
{
    uint32_t cell = 0;
    for (uint32_t axis = 3; axis-- > 0;) {
        const float last = (float)(job->cells.cells[axis] - 1);
        const float place = (point[axis] - job->bounds.low[axis]) * cells_per_metre;
        const float above = place > 0 ? place : 0;
        cell = cell * job->cells.cells[axis] + (uint32_t)(int32_t)(above < last ? above : last);
    }
    return cell;
}

static void convert_some(void *context, uint32_t first, uint32_t end)
{
    batch *job = context;
    const float cells_per_metre = 1 / job->cells.cell_size;
    for (uint32_t i = first; i < end; i++) {
        query *converted = &job->level->queries[i];
        if (convert(job, job->done + i, converted))
            atomic_store(&job->refused, true);
        converted->cell = cell_of(job, converted->columns + QUERY_POINT, cells_per_metre);
    }
}

static throng_status refuse(const batch *job, throng_error *error)
{
    static const char *const names[] = {"ray", "line", "sphere"};
    uint32_t index = job->done;
    query unused;
    while (!convert(job, index, &unused))
        index++;
    return fail(error, THRONG_BAD_INPUT, "%s %u: %s", names[job->asked], index, convert(job, index, &unused));
}

/* Leaves each query's number at its sorted place. The staging is free until then, and holds the counts. */
static void sort_by_cell(const batch *job)
{
    const query *queries = job->level->queries;
    uint32_t *starts = job->level->staged.data;
    const uint32_t cells = job->cells.cells[0] * job->cells.cells[1] * job->cells.cells[2];
    memset(starts, 0, (cells + 1) * sizeof *starts);
    for (uint32_t i = 0; i < job->count; i++)
        starts[queries[i].cell + 1]++;
    for (uint32_t cell = 0; cell < cells; cell++)
        starts[cell + 1] += starts[cell];
    for (uint32_t i = 0; i < job->count; i++)
        job->level->places[starts[queries[i].cell]++] = i;
}

static void stage_some(void *context, uint32_t first, uint32_t end)
{
    const batch *job = context;
    float *columns = job->level->staged.data;
    for (uint32_t place = first; place < end; place++) {
        const query *staged = &job->level->queries[job->level->places[place]];
        for (size_t i = 0; i < QUERY_COLUMNS; i++)
            columns[i * job->stride + place] = staged->columns[i];
    }
}

static void deliver_some(void *context, uint32_t first, uint32_t end)
{
    const batch *job = context;
    const uint32_t *words = job->level->staged.data;
    const float *reals = job->level->staged.data;
    const size_t stride = job->stride;
    for (uint32_t place = first; place < end; place++) {
        const uint32_t own = job->level->places[place];
        const bool found = job->level->count > 0 && words[ANSWER_PART * stride + place] != NO_PART;
        if (job->asked == ASK_LINE) {
            ((uint8_t *)job->outputs)[job->done + own] = !found;
            continue;
        }
        throng_hit *hit = (throng_hit *)job->outputs + job->done + own;
        const float *normal = reals + ANSWER_NORMAL * stride + place;
        *hit = found ? (throng_hit){words[ANSWER_PART * stride + place],
                                    words[ANSWER_TRIANGLE * stride + place],
                                    reals[ANSWER_DISTANCE * stride + place],
                                    {normal[0], normal[stride], normal[2 * stride]}}
                     : (throng_hit){.distance = job->level->queries[own].columns[QUERY_LENGTH]};
    }
}

static void share_out(batch *job, throng_task_fn *task)
{
    jobs_run(job->count < LEAST_SHARED ? &(job_system){0} : job->level->jobs, task, job, job->count);
}

static throng_status ask_device(const batch *job, throng_error *error)
{
    level *self = job->level;
    kernel *const kernels[] = {self->kernels.cast, self->kernels.sight, self->kernels.nearest};
    const size_t column_bytes = job->stride * sizeof(uint32_t);
    device_upload(self->device, &self->batch, 0, self->staged.data, QUERY_COLUMNS * column_bytes);
    LAUNCH(self->device, kernels[job->asked], NULL,
           kernel_groups(kernels[job->asked], job->count, QUERIES_PER_GROUP),
           LEVEL_ARGUMENTS(self, self->layout), BUFFER_ARGUMENT(self->batch), VALUE_ARGUMENT(job->count),
           VALUE_ARGUMENT(job->stride));
    device_download(self->device, self->staged.data, &self->batch, 0,
                    (job->asked == ASK_LINE ? 1 : ANSWER_COLUMNS) * column_bytes);
    return device_wait(self->device, error);
}

/* Whole packets, and not a power of two, at which the columns would share their cache lines' sets. */
static uint32_t stride_for(uint32_t count)
{
    return (count + SPARE_WORDS - 1) / SPARE_WORDS * SPARE_WORDS | SPARE_WORDS;
}

static throng_status make_room(level *self, uint32_t count, throng_error *error)
{
    const size_t bytes = (size_t)stride_for(count) * QUERY_COLUMNS * sizeof(uint32_t);
    if (bytes <= self->staged.backing.bytes)
        return THRONG_OK;
    staging_destroy(self->device, &self->staged);
    buffer_destroy(self->device, &self->batch);
    TRY(RESIZE_ARRAY(self->queries, stride_for(count), error));
    TRY(RESIZE_ARRAY(self->places, stride_for(count), error));
    TRY(buffer_create(self->device, bytes, &self->batch, error));
    return staging_create(self->device, bytes, &self->staged, error);
}

static throng_status answer_chunks(batch *job, uint32_t count, throng_error *error)
{
    level *self = job->level;
    for (; job->done < count; job->done += job->count) {
        job->count = count - job->done < CHUNK ? count - job->done : CHUNK;
        job->stride = stride_for(job->count);
        /* One lane gains less from order than a host loses in making it. */
        const bool sorts =
            self->count > 0 && job->count > 2 * SPARE_WORDS && device_info(self->device)->lanes > 1;
        job->cells =
            sorts ? lattice_over(&job->bounds, job->count / QUERIES_PER_CELL, 1) : (lattice){{1, 1, 1}, 1};
        share_out(job, convert_some);
        if (atomic_load(&job->refused))
            return refuse(job, error);
        sort_by_cell(job);
        share_out(job, stage_some);
        if (self->count > 0) {
            level_for_kernels(self, self->origin);
            TRY(ask_device(job, error));
        }
        share_out(job, deliver_some);
    }
    return THRONG_OK;
}

static throng_status answer(batch *job, uint32_t count, throng_error *error)
{
    if (count == 0)
        return THRONG_OK;
    if (!job->inputs || !job->outputs)
        return fail(error, THRONG_BAD_INPUT, "the queries or the place for their answers is NULL");
    level *self = job->level;
    TRY(make_room(self, count < CHUNK ? count : CHUNK, error));
    job->bounds = EMPTY_BOX;
    for (uint32_t i = 0; count > 2 * SPARE_WORDS && i < self->count; i++)
        box_add(&job->bounds, &self->parts[i].bounds);
    return answer_chunks(job, count, error);
}

throng_status level_cast_rays(level *self, const throng_ray *rays, uint32_t count, throng_hit *hits,
                              throng_error *error)
{
    return answer(&(batch){.level = self, .asked = ASK_RAY, .inputs = rays, .outputs = hits}, count, error);
}

throng_status level_lines_of_sight(level *self, const throng_line *lines, uint32_t count, uint8_t *clear,
                                   throng_error *error)
{
    return answer(&(batch){.level = self, .asked = ASK_LINE, .inputs = lines, .outputs = clear}, count,
                  error);
}

throng_status level_nearest_surfaces(level *self, const throng_sphere *spheres, uint32_t count,
                                     throng_hit *hits, throng_error *error)
{
    return answer(&(batch){.level = self, .asked = ASK_SPHERE, .inputs = spheres, .outputs = hits}, count,
                  error);
}

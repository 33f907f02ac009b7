/* Carries the caller's queries to the device, a chunk at a time.
 *
 * The lanes of a packet share their way down the tree, so each chunk is taken in order of place. The sort is
 * stable, which keeps together the rays that a caller casts from one point. */
#include "level/queries.h"

#include <stdatomic.h>
#include <stddef.h>
#include <string.h>

#include "base/memory.h"

enum {
    CHUNK = 1 << 17,
    QUERIES_PER_CELL = 8,
    QUERIES_PER_GROUP = 128,
    LEAST_SORTED = 64,
    LEAST_SHARED = 4096
};

_Static_assert(sizeof(Answer) == sizeof(throng_hit) &&
                   offsetof(Answer, normal) == offsetof(throng_hit, normal),
               "the kernels write the caller's hits");

/* Points may be well outside the level, but not so far that the tests overflow. */
#define FURTHEST_POINT 1e12

typedef enum question { ASK_RAY, ASK_LINE, ASK_SPHERE } question;

typedef struct batch {
    level *level;
    question asked;
    const void *inputs;
    void *outputs;
    uint32_t done; /* before this chunk */
    uint32_t count;
    Query *queries; /* then their sorted numbers, and then the cells' counts */
    box bounds;
    lattice cells;
    atomic_bool refused;
} batch;

/* Returns what is wrong with it, or NULL. */
static ALWAYS_INLINE const char *convert(const batch *job, question asked, uint32_t index, Query *converted)
{
    const double *point = NULL;
    double way[3] = {1, 0, 0};
    double length = 0;
    if (asked == ASK_RAY) {
        const throng_ray *ray = (const throng_ray *)job->inputs + index;
        point = ray->origin;
        length = ray->length;
        for (uint32_t axis = 0; axis < 3; axis++)
            way[axis] = ray->direction[axis];
    } else if (asked == ASK_LINE) {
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
    if (asked == ASK_LINE) {
        length = size;
        if (size == 0)
            size = way[0] = 1;
    }
    const double scale = 1 / size;
    bool placed = true;
    for (uint32_t axis = 0; axis < 3; axis++) {
        placed &= fabs(point[axis]) <= FURTHEST_POINT;
        converted->point[axis] = (float)(point[axis] - job->level->origin[axis]);
        converted->direction[axis] = (float)(way[axis] * scale);
    }
    converted->length = (float)length + 0.0F;
    if (!placed || (asked == ASK_LINE && !(size <= 4 * FURTHEST_POINT)))
        return "its coordinates must be numbers within 1e12 m";
    if (!(size > 0 && size < INFINITY))
        return "its direction must be finite and not zero";
    return length >= 0 ? NULL : "its length or radius must be a number that is not negative";
}

static ALWAYS_INLINE uint32_t cell_along(const batch *job, const float point[3], uint32_t axis,
                                         float cells_per_metre)
{
    const float last = (float)(job->cells.cells[axis] - 1);
    const float place = (point[axis] - job->bounds.low[axis]) * cells_per_metre;
    const float above = place > 0 ? place : 0;
    return (uint32_t)(int32_t)(above < last ? above : last);
}

static ALWAYS_INLINE bool convert_run(const batch *job, question asked, uint32_t first, uint32_t end)
{
    const float cells_per_metre = 1 / job->cells.cell_size;
    bool refused = false;
    for (uint32_t i = first; i < end; i++) {
        Query made;
        refused |= convert(job, asked, job->done + i, &made) != NULL;
        made.cell = (cell_along(job, made.point, 2, cells_per_metre) * job->cells.cells[1] +
                     cell_along(job, made.point, 1, cells_per_metre)) *
                        job->cells.cells[0] +
                    cell_along(job, made.point, 0, cells_per_metre);
        job->queries[i] = made;
    }
    return refused;
}

/* Each question gets a loop of its own. */
static void convert_some(void *context, uint32_t first, uint32_t end)
{
    batch *job = context;
    if (job->asked == ASK_RAY    ? convert_run(job, ASK_RAY, first, end)
        : job->asked == ASK_LINE ? convert_run(job, ASK_LINE, first, end)
                                 : convert_run(job, ASK_SPHERE, first, end))
        atomic_store(&job->refused, true);
}

static throng_status refuse(const batch *job, throng_error *error)
{
    static const char *const names[] = {"ray", "line", "sphere"};
    for (uint32_t index = job->done;; index++) {
        const char *cause = convert(job, job->asked, index, &(Query){0});
        if (cause)
            return fail(error, THRONG_BAD_INPUT, "%s %u: %s", names[job->asked], index, cause);
    }
}

static void sort_by_cell(const batch *job)
{
    uint32_t *numbers = (uint32_t *)(job->queries + job->count);
    uint32_t *starts = numbers + job->count;
    const uint32_t cells = job->cells.cells[0] * job->cells.cells[1] * job->cells.cells[2];
    memset(starts, 0, (cells + 1) * sizeof *starts);
    for (uint32_t i = 0; i < job->count; i++)
        starts[job->queries[i].cell + 1]++;
    for (uint32_t cell = 0; cell < cells; cell++)
        starts[cell + 1] += starts[cell];
    for (uint32_t i = 0; i < job->count; i++)
        numbers[starts[job->queries[i].cell]++] = i;
}

static void answer_for_nothing(const batch *job)
{
    for (uint32_t i = 0; i < job->count; i++)
        if (job->asked == ASK_LINE)
            ((uint8_t *)job->outputs)[job->done + i] = 1;
        else
            ((throng_hit *)job->outputs)[job->done + i] = (throng_hit){.distance = job->queries[i].length};
}

static throng_status ask_device(const batch *job, bool sorted, throng_error *error)
{
    level *self = job->level;
    kernel *const kernels[] = {self->kernels.cast, self->kernels.sight, self->kernels.nearest};
    const Level layout = level_for_kernels(self, self->origin);
    const size_t query_bytes = job->count * sizeof(Query);
    const size_t answer_size = job->asked == ASK_LINE ? 1 : sizeof(Answer);
    const Batch chunk = {job->count, sorted ? (uint32_t)(query_bytes / sizeof(uint32_t)) : 0};
    device_upload(self->device, &self->queries, 0, job->queries,
                  query_bytes + (sorted ? job->count * sizeof(uint32_t) : 0));
    LAUNCH(self->device, kernels[job->asked], NULL,
           kernel_groups(kernels[job->asked], job->count, QUERIES_PER_GROUP), LEVEL_ARGUMENTS(self, layout),
           VALUE_ARGUMENT(chunk), BUFFER_ARGUMENT(self->queries), BUFFER_ARGUMENT(self->answers));
    device_download(self->device, (char *)job->outputs + job->done * answer_size, &self->answers, 0,
                    job->count * answer_size);
    return device_wait(self->device, error);
}

static throng_status make_room(level *self, uint32_t count, throng_error *error)
{
    /* The second word holds the counts, and lets the last packet read past its numbers. */
    const size_t room = count > LEAST_SORTED ? count : LEAST_SORTED;
    const size_t bytes = room * (sizeof(Query) + 2 * sizeof(uint32_t));
    if (bytes <= self->staged.backing.bytes)
        return THRONG_OK;
    staging_destroy(self->device, &self->staged);
    buffer_destroy(self->device, &self->queries);
    buffer_destroy(self->device, &self->answers);
    TRY(buffer_create(self->device, bytes, &self->queries, error));
    TRY(buffer_create(self->device, room * sizeof(Answer), &self->answers, error));
    return staging_create(self->device, bytes, &self->staged, error);
}

static throng_status answer_chunk(batch *job, throng_error *error)
{
    const level *self = job->level;
    /* One lane gains less from order than a host loses in making it. */
    const bool sorts = self->count > 0 && job->count >= LEAST_SORTED && device_info(self->device)->lanes > 1;
    job->cells =
        sorts ? lattice_over(&job->bounds, job->count / QUERIES_PER_CELL, 1) : (lattice){{1, 1, 1}, 1};
    jobs_run(job->count < LEAST_SHARED ? &(job_system){0} : self->jobs, convert_some, job, job->count);
    if (atomic_load(&job->refused))
        return refuse(job, error);
    if (self->count == 0) {
        answer_for_nothing(job);
        return THRONG_OK;
    }
    if (sorts)
        sort_by_cell(job);
    return ask_device(job, sorts, error);
}

static throng_status answer(batch *job, uint32_t count, throng_error *error)
{
    if (count == 0)
        return THRONG_OK;
    if (!job->inputs || !job->outputs)
        return fail(error, THRONG_BAD_INPUT, "the queries or the place for their answers is NULL");
    level *self = job->level;
    TRY(make_room(self, count < CHUNK ? count : CHUNK, error));
    job->queries = self->staged.data;
    job->bounds = EMPTY_BOX;
    for (uint32_t i = 0; count >= LEAST_SORTED && i < self->count; i++)
        box_add(&job->bounds, &self->parts[i].bounds);
    for (; job->done < count; job->done += job->count) {
        job->count = count - job->done < CHUNK ? count - job->done : CHUNK;
        TRY(answer_chunk(job, error));
    }
    return THRONG_OK;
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

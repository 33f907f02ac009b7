/* Measures a job's points, drops those that fail a filter, and scores the rest. */
#include <string.h>

#include "base/angles.h"
#include "base/memory.h"
#include "level/queries.h"
#include "level/spatial_batch.h"

/* Values this near count as equal, so that rounding neither drops half of a ring that is at a limit, nor
 * decides between its points. */
#define ROUNDING 2e-3F

#define EYE_SHARE 0.9

/* Each costs a pass over the edge of what is built. */
enum { MOST_EXPLORATIONS = 4 };

typedef struct opening {
    spatial *owner;
    query_job *job;
    navmesh *mesh; /* NULL for a flier, who can go straight to any point */
    candidate *points;
    uint32_t explorations;
} opening;

static void take_value(candidate *point, const query_plan *plan, uint32_t number, float value)
{
    const test_settings *test = &plan->tests[number].knobs;
    point->values[number] = value;
    /* A limit that is auto is NaN, which drops nothing. */
    const bool passes = is_yes_or_no(test) ? (value != 0) == (test->expect != 0)
                                           : value < INFINITY && !(value < test->least - ROUNDING) &&
                                                 !(value > test->most + ROUNDING);
    if (!passes && test->use != USE_SCORE)
        point->failed = plan->tests[number].listed;
}

static nav_place place_point(opening *self, const float point[3], double across, double vertical)
{
    const nav_place place = navmesh_snap(self->mesh, point, (float)across, (float)vertical);
    if (place.polygon == UNBUILT_POLYGON) {
        self->job->waiting = true;
        if (self->job->wants_tiles)
            navigation_want(self->owner->navigation, self->mesh, point, (float)across);
    }
    return place;
}

static nav_place place_context(opening *self, uint32_t context)
{
    const double distance = self->owner->navigation->settings.snap_distance;
    return place_point(self, self->job->request.contexts[context].position, distance, distance);
}

static bool reaches(opening *self, const nav_place *start, const nav_place *goal)
{
    const uint32_t answer = navmesh_reaches(self->mesh, start->polygon, goal->polygon);
    if (answer == THRONG_PENDING) {
        self->job->waiting = true;
        if (self->job->wants_tiles && self->explorations++ < MOST_EXPLORATIONS)
            navigation_explore(self->owner->navigation, self->mesh, start->polygon, goal->point);
    }
    return answer == THRONG_REACHABLE;
}

static float degrees_from(const float heading[2], const float from[3], const float point[3])
{
    const double x = (double)point[0] - from[0];
    const double z = (double)point[2] - from[2];
    return (float)degrees_of_turn(x * heading[1] - z * heading[0], x * heading[0] + z * heading[1]);
}

static void measure_each(opening *self, const query_plan *plan, uint32_t number)
{
    const test_settings *test = &plan->tests[number].knobs;
    const float *from = self->job->request.contexts[test->from].position;
    float heading[2];
    job_heading(self->job, test->from, test->towards, heading);
    const bool follows_floors = self->mesh && test->measure == TEST_REACHABLE;
    const nav_place start = follows_floors ? place_context(self, test->from) : (nav_place){0};
    for (candidate *point = self->points; point != self->points + self->job->count; point++) {
        if (point->failed)
            continue;
        float value = 1;
        if (test->measure == TEST_DISTANCE || test->measure == TEST_PATH_COST)
            value = distance_between(from, point->place.point);
        else if (test->measure == TEST_DIRECTION)
            value = degrees_from(heading, from, point->place.point);
        else if (follows_floors)
            value = reaches(self, &start, &point->place);
        else if (self->mesh)
            value = place_is_found(&point->place);
        take_value(point, plan, number, value);
    }
}

static void measure_paths(opening *self, const query_plan *plan, uint32_t number)
{
    const test_settings *test = &plan->tests[number].knobs;
    query_batch *batch = self->owner->batch;
    const nav_place start = place_context(self, test->from);
    for (uint32_t i = 0; i < self->job->count; i++) {
        const candidate *point = &self->points[i];
        batch->goals[i] = point->place;
        if (point->failed || !reaches(self, &start, &point->place))
            batch->goals[i].polygon = NO_POLYGON;
    }
    if (self->job->waiting)
        return;
    const float ceiling = isnan(test->most) ? INFINITY : (float)test->most + ROUNDING;
    navmesh_path_costs(self->mesh, &start, batch->goals, self->job->count, ceiling, batch->costs);
    for (uint32_t i = 0; i < self->job->count; i++)
        if (!self->points[i].failed)
            take_value(&self->points[i], plan, number, batch->costs[i]);
}

static void add_lines(opening *self, const test_settings *test)
{
    query_batch *batch = self->owner->batch;
    const query_job *job = self->job;
    const float *from = job->request.contexts[test->from].position;
    const double usual = EYE_SHARE * self->owner->heights[job->request.kind];
    for (const candidate *point = self->points; point != self->points + job->count; point++) {
        if (point->failed)
            continue;
        throng_line *line = &batch->lines[batch->line_count++];
        for (uint32_t axis = 0; axis < 3; axis++) {
            line->from[axis] = job->origin[axis] + from[axis];
            line->to[axis] = job->origin[axis] + point->place.point[axis];
        }
        line->from[1] += isnan(test->eye_height) ? usual : test->eye_height;
        line->to[1] += isnan(test->point_height) ? usual : test->point_height;
    }
}

static void place_points(opening *self, const query_plan *plan)
{
    query_job *job = self->job;
    job_generate(self->owner, job, self->points);
    if (job->has_current)
        memcpy(self->points[plan->point_count].place.point,
               job->request.contexts[THRONG_CONTEXT_CURRENT].position, sizeof self->points->place.point);
    for (candidate *point = self->points; point != self->points + job->count; point++) {
        point->failed = 0;
        point->score = 0;
        if (self->mesh)
            point->place =
                place_point(self, point->place.point, plan->knobs.snap_across, plan->knobs.snap_vertical);
    }
}

throng_status batch_open_job(spatial *self, const query_job *job, throng_error *error)
{
    query_batch *batch = self->batch;
    const query_plan *plan = job_plan(self, job);
    const uint64_t most = plan->point_count + 1;
    TRY(GROW_ARRAY(batch->jobs, batch->job_room, batch->job_count + 1, error));
    TRY(GROW_ARRAY(batch->candidates, batch->candidate_room, batch->candidate_count + most, error));
    TRY(GROW_ARRAY(batch->lines, batch->line_room, batch->line_count + most * plan->sight_tests, error));
    query_job *own = &batch->jobs[batch->job_count++];
    *own = *job;
    own->has_current = (job->request.given & plan->needs) >> THRONG_CONTEXT_CURRENT & 1;
    own->first = batch->candidate_count;
    own->count = plan->point_count + own->has_current;
    own->first_line = batch->line_count;
    batch->candidate_count += own->count;
    opening work = {self, own, navigation_mesh_of(self->navigation, job->request.kind),
                    job_candidates(self, own), 0};
    place_points(&work, plan);
    for (uint32_t number = 0; number < plan->test_count && !own->waiting; number++) {
        const test_settings *test = &plan->tests[number].knobs;
        if (test->measure == TEST_VISIBLE)
            add_lines(&work, test);
        else if (test->measure == TEST_PATH_COST && work.mesh)
            measure_paths(&work, plan, number);
        else
            measure_each(&work, plan, number);
    }
    return THRONG_OK;
}

throng_status batch_look(spatial *self, throng_error *error)
{
    query_batch *batch = self->batch;
    if (batch->line_count == 0)
        return THRONG_OK;
    TRY(GROW_ARRAY(batch->clear, batch->clear_room, batch->line_count, error));
    return level_lines_of_sight(self->level, batch->lines, batch->line_count, batch->clear, error);
}

/* Every test of sight has a line for each point that passed the others. */
static void take_lines(const spatial *self, const query_job *job)
{
    const query_plan *plan = job_plan(self, job);
    candidate *points = job_candidates(self, job);
    uint32_t passed = 0;
    for (uint32_t i = 0; i < job->count; i++)
        passed += !points[i].failed;
    for (uint32_t i = 0, line = job->first_line; i < job->count; i++) {
        if (points[i].failed)
            continue;
        for (uint32_t sight = 0; sight < plan->sight_tests && !points[i].failed; sight++)
            take_value(&points[i], plan, plan->test_count - plan->sight_tests + sight,
                       self->batch->clear[line + sight * passed]);
        line++;
    }
}

/* From 0 to 1, for a value between the two ends. */
static float merit_of(const test_settings *test, float value, float low, float high)
{
    if (is_yes_or_no(test))
        return (value != 0) == (test->expect != 0) ? 1 : 0;
    if (value == INFINITY)
        return 0;
    const float best = !isnan(test->ideal) ? (float)test->ideal : test->prefer == PREFER_MORE ? high : low;
    const float held = value < low ? low : value > high ? high : value;
    const float span = high - best > best - low ? high - best : best - low;
    const float share = span > ROUNDING ? 1 - fabsf(held - best) / span : 1;
    switch (test->curve) {
    case CURVE_SQUARE:
        return share * share;
    case CURVE_ROOT:
        return sqrtf(share);
    case CURVE_SMOOTH:
        return share * share * (3 - 2 * share);
    default:
        return share;
    }
}

static void add_scores(candidate *points, uint32_t count, const test_settings *test, uint32_t number,
                       float weight)
{
    float low = INFINITY;
    float high = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (points[i].failed || points[i].values[number] == INFINITY)
            continue;
        low = points[i].values[number] < low ? points[i].values[number] : low;
        high = points[i].values[number] > high ? points[i].values[number] : high;
    }
    /* Where every point is beyond the one end that is stated, they all score as that end does. */
    if (!isnan(test->least))
        low = (float)test->least;
    if (!isnan(test->most))
        high = (float)test->most;
    if (low > high && isnan(test->least))
        low = 0;
    else if (low > high)
        high = low + 1;
    for (uint32_t i = 0; i < count; i++)
        if (!points[i].failed)
            points[i].score += weight * merit_of(test, points[i].values[number], low, high);
}

spatial_answer batch_close_job(spatial *self, const query_job *job)
{
    if (job->waiting)
        return (spatial_answer){.status = THRONG_QUERY_WAITING};
    const query_plan *plan = job_plan(self, job);
    candidate *points = job_candidates(self, job);
    if (plan->sight_tests)
        take_lines(self, job);
    double total = 0;
    for (uint32_t number = 0; number < plan->test_count; number++)
        total += plan->tests[number].knobs.weight;
    for (uint32_t number = 0; number < plan->test_count; number++) {
        const test_settings *test = &plan->tests[number].knobs;
        if (test->weight > 0)
            add_scores(points, job->count, test, number, (float)(test->weight / total));
    }
    for (uint32_t i = 0; i < job->count; i++)
        if (!points[i].failed && (total == 0 || points[i].score > 1))
            points[i].score = 1;
    return job_pick(self, job);
}

void batch_drop_last_job(query_batch *self)
{
    const query_job *last = &self->jobs[--self->job_count];
    self->candidate_count = last->first;
    self->line_count = last->first_line;
}

void batch_clear(query_batch *self)
{
    self->job_count = self->candidate_count = self->line_count = 0;
}

/* Turns a scene's queries into plans, and answers the askers of a step within its budget. */
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/memory.h"
#include "config/scene.h"
#include "level/spatial_batch.h"
#include "store/body_knobs.h"

typedef struct late_answer {
    uint64_t asker;
    uint32_t query;
    uint32_t status;
    uint32_t first_pick;
    uint32_t count;
} late_answer;

/* What asking costs beside its points, as a number of points. */
enum { ASKING_COST = 4 };

static void destroy_plans(spatial *self)
{
    for (uint32_t i = 0; i < self->plan_count; i++)
        free(self->plans[i].offsets);
    free(self->plans);
    self->plans = NULL;
    self->plan_count = 0;
}

void spatial_destroy(spatial *self)
{
    destroy_plans(self);
    if (self->batch) {
        free(self->batch->jobs);
        free(self->batch->candidates);
        free(self->batch->lines);
        free(self->batch->clear);
    }
    free(self->batch);
    free(self->late);
    free(self->late_picks);
    free(self->records);
}

static uint32_t context_bit(uint32_t context)
{
    return context == ALONG_FACING ? 0 : 1U << context;
}

static throng_status add_test(query_plan *plan, const throng_scene *scene, const knob_name *name,
                              throng_error *error)
{
    query_test test = {.listed = plan->test_count + 1};
    test_settings *knobs = &test.knobs;
    scene_read(scene, &query_test_knobs, name->index, knobs);
    if (knobs->least > knobs->most)
        return fail(error, THRONG_BAD_INPUT, "query_tests.%s: its least of %g is more than its most of %g",
                    name->text, knobs->least, knobs->most);
    /* All that pass a filter on a yes or a no would score alike, and only thin out the other scores. */
    if (knobs->use == USE_FILTER || (knobs->use == USE_BOTH && is_yes_or_no(knobs)))
        knobs->weight = 0;
    plan->needs |= knobs->measure == TEST_NAVMESH ? 0 : context_bit(knobs->from);
    plan->needs |= knobs->measure == TEST_DIRECTION ? context_bit(knobs->towards) : 0;
    plan->sight_tests += knobs->measure == TEST_VISIBLE;
    uint32_t place = plan->test_count++;
    for (; place > 0 && plan->tests[place - 1].knobs.measure > knobs->measure; place--)
        plan->tests[place] = plan->tests[place - 1];
    plan->tests[place] = test;
    return THRONG_OK;
}

static throng_status make_plan(query_plan *plan, const throng_scene *scene, uint32_t entry,
                               throng_error *error)
{
    const char *name = scene_entry_name(scene, &query_collection, entry);
    query_settings *knobs = &plan->knobs;
    scene_read(scene, &query_knobs, entry, knobs);
    plan->name_hash = XXH3_64bits(name, strlen(name));
    if (knobs->tests.count > THRONG_MAX_QUERY_TESTS)
        return fail(error, THRONG_BAD_INPUT, "queries.%s.tests: there are %u, and the limit is %d", name,
                    knobs->tests.count, THRONG_MAX_QUERY_TESTS);
    for (uint32_t i = 0; i < knobs->tests.count; i++)
        TRY(add_test(plan, scene, &knobs->tests.items[i], error));
    knobs->tests = (knob_names){0};
    TRY(plan_lay_out(plan, name, error));
    plan->needs |= context_bit(knobs->around) | (knobs->angle < 360 ? context_bit(knobs->towards) : 0);
    plan->needs |= (uint32_t)(knobs->keep && knobs->pick != PICK_SPREAD) << THRONG_CONTEXT_CURRENT;
    return THRONG_OK;
}

throng_status spatial_configure(spatial *self, const throng_scene *scene, uint32_t seed, throng_error *error)
{
    destroy_plans(self);
    const uint32_t count = scene_entry_count(scene, &query_collection);
    if (count == 0)
        return THRONG_OK;
    self->seed = seed;
    scene_read(scene, &query_budget_knobs, 0, &self->budget);
    for (uint32_t kind = 0; kind < throng_scene_kind_count(scene); kind++) {
        body_settings figure;
        scene_read(scene, &body_knobs, kind, &figure);
        self->heights[kind] = figure.type == BODY_WALKER ? (float)figure.height : 0;
    }
    if (!self->batch)
        self->batch = calloc(1, sizeof *self->batch);
    self->plans = calloc(count, sizeof *self->plans);
    if (!self->batch || !self->plans)
        return fail_no_memory(error);
    self->plan_count = count;
    for (uint32_t entry = 0; entry < count; entry++)
        TRY(make_plan(&self->plans[entry], scene, entry, error));
    return spatial_reserve_records(self, error);
}

uint32_t spatial_needs(const spatial *self, uint32_t query)
{
    return query < self->plan_count ? self->plans[query].needs : 0;
}

static int compare_askers(const void *one, const void *other)
{
    const late_answer *a = one;
    const late_answer *b = other;
    return a->asker != b->asker ? (a->asker > b->asker) - (a->asker < b->asker)
                                : (a->query > b->query) - (a->query < b->query);
}

/* Beyond the window there is a hard limit too, for the first step of a rush. */
static bool admits(spatial *self, const spatial_request *request)
{
    const uint32_t cost = self->plans[request->query].point_count + ASKING_COST;
    self->demand += cost;
    const uint32_t place = (uint32_t)(random_next(&(random_stream){request->asker}) >> 32);
    if (place - self->window_start > ~self->window_gap || self->spent >= 2 * (uint64_t)self->budget)
        return false;
    self->spent += cost;
    return true;
}

spatial_answer spatial_ask(spatial *self, const spatial_request *request)
{
    if (!request_is_whole(self, request))
        return (spatial_answer){.status = THRONG_QUERY_NOTHING};
    const late_answer wanted = {.asker = request->asker, .query = request->query};
    const late_answer *late =
        self->late_count ? bsearch(&wanted, self->late, self->late_count, sizeof wanted, compare_askers)
                         : NULL;
    if (late)
        return (spatial_answer){late->status, late->count,
                                late->count ? self->late_picks + late->first_pick : NULL};
    const spatial_answer waiting = {.status = THRONG_QUERY_WAITING};
    if (!admits(self, request))
        return waiting;
    query_job job = {.request = *request, .wants_tiles = true};
    memcpy(job.origin, self->navigation->agents->origin, sizeof job.origin);
    spatial_record(self, &job);
    query_batch *batch = self->batch;
    if (batch_open_job(self, &job, NULL) != THRONG_OK) {
        self->out_of_memory = true;
        return waiting;
    }
    const query_job *opened = &batch->jobs[batch->job_count - 1];
    if (batch->line_count > opened->first_line)
        return waiting;
    const spatial_answer answer = batch_close_job(self, opened);
    batch_drop_last_job(batch);
    return answer;
}

static throng_status keep_answer(spatial *self, uint64_t asker, uint32_t query, spatial_answer answer,
                                 throng_error *error)
{
    TRY(GROW_ARRAY(self->late, self->late_room, self->late_count + 1, error));
    TRY(GROW_ARRAY(self->late_picks, self->late_pick_room, (uint64_t)self->late_pick_count + answer.count,
                   error));
    self->late[self->late_count++] =
        (late_answer){asker, query, answer.status, self->late_pick_count, answer.count};
    for (uint32_t i = 0; i < answer.count; i++)
        self->late_picks[self->late_pick_count++] = answer.picks[i];
    return THRONG_OK;
}

/* By insertion, as they come nearly in order and qsort may allocate. Of one asker's two, the first stays. */
static void order_answers(spatial *self)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->late_count; i++) {
        const late_answer next = self->late[i];
        uint32_t place = kept;
        while (place > 0 && compare_askers(&self->late[place - 1], &next) > 0)
            place--;
        if (place > 0 && compare_askers(&self->late[place - 1], &next) == 0)
            continue;
        memmove(self->late + place + 1, self->late + place, (kept++ - place) * sizeof next);
        self->late[place] = next;
    }
    self->late_count = kept;
}

static throng_status answer_late(spatial *self, throng_error *error)
{
    if (self->out_of_memory)
        return fail_no_memory(error);
    TRY(batch_look(self, error));
    for (uint32_t i = 0; i < self->batch->job_count; i++) {
        const query_job *job = &self->batch->jobs[i];
        TRY(keep_answer(self, job->request.asker, job->request.query, batch_close_job(self, job), error));
    }
    order_answers(self);
    return THRONG_OK;
}

/* The next window begins where this one ended, and is as wide as the share of the demand that fits. */
static void move_window(spatial *self)
{
    const bool crowded = self->demand > self->budget;
    self->window_start = crowded ? self->window_start - self->window_gap : 0;
    self->window_gap = crowded ? ~(uint32_t)(((uint64_t)self->budget << 32) / self->demand) : 0;
    self->demand = self->spent = 0;
}

throng_status spatial_end_step(spatial *self, throng_error *error)
{
    self->late_count = self->late_pick_count = 0;
    move_window(self);
    if (!self->batch)
        return THRONG_OK;
    const throng_status status = answer_late(self, error);
    batch_clear(self->batch);
    self->out_of_memory = false;
    return status;
}

void spatial_save(const spatial *self, byte_writer *out)
{
    if (self->late_count == 0 && self->window_gap == 0 && self->window_start == 0)
        return;
    bytes_put_words(out, (const uint32_t[]){self->window_start, self->window_gap, self->late_count}, 3);
    for (uint32_t i = 0; i < self->late_count; i++) {
        const late_answer *late = &self->late[i];
        bytes_put_u64(out, late->asker);
        bytes_put_words(out, (const uint32_t[]){late->query, late->status, late->count}, 3);
        if (late->count)
            bytes_put_words(out, self->late_picks + late->first_pick, 4 * (size_t)late->count);
    }
}

static throng_status load_answer(spatial *self, byte_reader *in, throng_error *error)
{
    const uint64_t asker = bytes_get_u64(in);
    const uint32_t query = bytes_get_u32(in);
    spatial_answer answer = {.status = bytes_get_u32(in)};
    answer.count = bytes_get_u32(in);
    if (query >= self->plan_count || answer.status >= THRONG_QUERY_WAITING ||
        answer.count > THRONG_MAX_QUERY_POINTS ||
        (answer.count == 0) != (answer.status == THRONG_QUERY_NOTHING))
        return fail(error, THRONG_BAD_INPUT, "an answer's query, status or count is out of range");
    answer.picks = self->batch->picks;
    bytes_get_words(in, self->batch->picks, 4 * (size_t)answer.count);
    for (uint32_t i = 0; i < answer.count; i++)
        if (!isfinite(distance_between(answer.picks[i].point, (const float[3]){0}) + answer.picks[i].score))
            return fail(error, THRONG_BAD_INPUT, "a pick is not finite");
    TRY(bytes_check(in, error));
    TRY(keep_answer(self, asker, query, answer, error));
    const late_answer *last = &self->late[self->late_count - 1];
    if (last != self->late && compare_askers(last - 1, last) >= 0)
        return fail(error, THRONG_BAD_INPUT, "the answers are out of order");
    return THRONG_OK;
}

throng_status spatial_load(spatial *self, byte_reader *in, throng_error *error)
{
    self->window_start = bytes_get_u32(in);
    self->window_gap = bytes_get_u32(in);
    for (uint32_t left = bytes_get_u32(in); left > 0; left--)
        TRY(load_answer(self, in, error));
    return THRONG_OK;
}

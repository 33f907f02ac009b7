/* Chooses among a job's scored points. Of equal scores, the earlier point is the better. */
#include "level/spatial_batch.h"

static spatial_pick pick_of(const candidate *point)
{
    return (spatial_pick){{point->place.point[0], point->place.point[1], point->place.point[2]},
                          point->score};
}

static const candidate *best_of(const candidate *points, uint32_t count)
{
    const candidate *best = NULL;
    for (const candidate *point = points; point != points + count; point++)
        if (!point->failed && (!best || point->score > best->score))
            best = point;
    return best;
}

/* Each point draws its own lot, so the pick stays for as long as it is among the best. */
static const candidate *draw_among(const candidate *points, uint32_t count, float least_score,
                                   random_stream stream)
{
    const candidate *drawn = NULL;
    uint64_t highest = 0;
    for (const candidate *point = points; point != points + count; point++) {
        const uint64_t lot = random_next(&stream);
        if (!point->failed && point->score >= least_score && lot >= highest) {
            highest = lot;
            drawn = point;
        }
    }
    return drawn;
}

static bool is_better(ranked one, ranked other)
{
    return one.score != other.score ? one.score > other.score : one.index < other.index;
}

static void sift_down(ranked *heap, uint32_t count, uint32_t at)
{
    const ranked moved = heap[at];
    for (uint32_t child = 2 * at + 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && is_better(heap[child + 1], heap[child]);
        if (!is_better(heap[child], moved))
            break;
        heap[at] = heap[child];
    }
    heap[at] = moved;
}

static bool stands_apart(const spatial_pick *picks, uint32_t count, const float point[3], float apart)
{
    /* Just under, so that a grid of that spacing is not thinned by rounding. */
    const float least = apart * apart * 0.999F;
    for (uint32_t i = count; i-- > 0;) {
        const float *other = picks[i].point;
        const float x = other[0] - point[0];
        const float y = other[1] - point[1];
        const float z = other[2] - point[2];
        if (x * x + y * y + z * z < least)
            return false;
    }
    return true;
}

static uint32_t pick_spread(query_batch *batch, const candidate *points, uint32_t count, uint32_t most,
                            float apart)
{
    ranked *heap = batch->ranks;
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!points[i].failed)
            heap[left++] = (ranked){points[i].score, i};
    for (uint32_t i = left / 2; i-- > 0;)
        sift_down(heap, left, i);
    uint32_t picked = 0;
    while (left && picked < most) {
        const candidate *next = &points[heap[0].index];
        heap[0] = heap[--left];
        sift_down(heap, left, 0);
        if (stands_apart(batch->picks, picked, next->place.point, apart))
            batch->picks[picked++] = pick_of(next);
    }
    return picked;
}

static bool replaces(const query_settings *knobs, const candidate *rival, const candidate *current)
{
    return rival && rival->score > current->score + (float)knobs->keep_margin &&
           distance_between(rival->place.point, current->place.point) >= knobs->keep_distance;
}

spatial_answer job_pick(const spatial *owner, const query_job *job)
{
    const query_plan *plan = job_plan(owner, job);
    const query_settings *knobs = &plan->knobs;
    const candidate *points = job_candidates(owner, job);
    spatial_answer answer = {.picks = owner->batch->picks};
    if (knobs->pick == PICK_SPREAD) {
        answer.count =
            pick_spread(owner->batch, points, plan->point_count,
                        job->request.count ? job->request.count : knobs->count, (float)knobs->apart);
        answer.status = answer.count ? THRONG_QUERY_FOUND : THRONG_QUERY_NOTHING;
        return answer;
    }
    const candidate *chosen = best_of(points, plan->point_count);
    if (chosen && knobs->pick == PICK_RANDOM)
        chosen = draw_among(points, plan->point_count, chosen->score - (float)knobs->tolerance,
                            job_random(owner, job, RANDOM_QUERY_PICK));
    const candidate *current = &points[plan->point_count];
    if (job->has_current && !current->failed && !replaces(knobs, chosen, current))
        chosen = current;
    if (!chosen)
        return answer;
    owner->batch->picks[answer.count++] = pick_of(chosen);
    answer.status = chosen == current ? THRONG_QUERY_KEPT : THRONG_QUERY_FOUND;
    return answer;
}

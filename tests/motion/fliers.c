/* Reading fliers' columns, and checking their paths against the level's triangles. */
#include "fliers.h"

#include <math.h>

uint32_t *read_words(throng_world *world, const char *column)
{
    const uint32_t count = throng_agent_count(world);
    uint32_t *words = test_memory(count * sizeof *words);
    const throng_output output = {column, words, sizeof *words, THRONG_U32};
    ASSERT_WORLD_OK(world, throng_read(world, NULL, count, &output, 1));
    return words;
}

uint32_t count_in_phase(throng_world *world, uint32_t phase)
{
    const uint32_t *phases = read_words(world, "phase");
    uint32_t count = 0;
    for (uint32_t i = 0; i < throng_agent_count(world); i++)
        count += phases[i] == phase;
    return count;
}

/* The triangles that are within `reach` of a centre, which serve an agent until it has flown that far. */
typedef struct surroundings {
    triangle_list near;
    double centre[3];
    double reach;
} surroundings;

/* Each is drawn from the one before, which makes a long run cheap. */
static const double reaches[] = {12, 3, 0.5};

static void survey(surroundings *self, const triangle_list *all, const double centre[3], double reach)
{
    memcpy(self->centre, centre, sizeof self->centre);
    self->reach = reach;
    self->near.count = 0;
    for (const placed_triangle *next = all->items; next < all->items + all->count; next++) {
        bool apart = false;
        for (int axis = 0; axis < 3 && !apart; axis++) {
            const double a = next->corners[0][axis], b = next->corners[1][axis], c = next->corners[2][axis];
            const double low = centre[axis] - reach, high = centre[axis] + reach;
            apart = (a < low && b < low && c < low) || (a > high && b > high && c > high);
        }
        if (!apart)
            self->near.items[self->near.count++] = *next;
    }
}

static double check_step(surroundings *round, const triangle_list *all, const double from[3],
                         const double to[3])
{
    const double length = distance_between(from, to);
    for (size_t i = 0; i < COUNT_OF(reaches); all = &round[i++].near) {
        const double needed = 2 * length + (i + 1 < COUNT_OF(reaches) ? 2 * reaches[i + 1] : 0);
        if (distance_between(from, round[i].centre) + needed >= round[i].reach)
            survey(&round[i], all, from, 2 * length + reaches[i]);
    }
    double direction[3];
    for (int axis = 0; axis < 3; axis++)
        direction[axis] = (to[axis] - from[axis]) / length;
    const crossing met = first_crossing(all, from, direction, 1e-6);
    if (isnan(length) || met.distance <= length)
        ck_abort_msg("the step from (%.9g, %.9g, %.9g) to (%.9g, %.9g, %.9g) meets a triangle", from[0],
                     from[1], from[2], to[0], to[1], to[2]);
    return length;
}

double step_without_crossing(throng_world *world, uint32_t steps)
{
    const uint32_t count = throng_agent_count(world);
    const triangle_list all = level_triangles(world);
    surroundings *rounds = test_memory(count * COUNT_OF(reaches) * sizeof *rounds);
    for (size_t i = 0; i < count * COUNT_OF(reaches); i++)
        rounds[i].near.items = test_memory(all.count * sizeof *all.items);
    double(*places)[3] = test_memory(2 * count * sizeof *places);
    double total = 0;
    for (uint32_t step = 0; step <= steps; step++) {
        double(*now)[3] = places + step % 2 * count, (*before)[3] = places + (step + 1) % 2 * count;
        const throng_output output = {"position", now, sizeof *now, THRONG_F64};
        if ((step > 0 && throng_step(world) != THRONG_OK) ||
            throng_read(world, NULL, count, &output, 1) != THRONG_OK)
            ck_abort_msg("%s", throng_world_error(world));
        for (uint32_t i = 0; step > 0 && i < count; i++)
            total += check_step(&rounds[i * COUNT_OF(reaches)], &all, before[i], now[i]);
    }
    return total / steps / count;
}

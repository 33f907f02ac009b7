/* Plans a step's searches. */
#include "motion/ranges.h"

/* A shared search costs the shorter range up to the cube of this in extra pairs; its own costs a sort. */
#define SHARED_RATIO 1.5

/* The cell size of a world in which nobody looks. */
#define IDLE_RANGE 5.0

enum { UNSERVED = MOST_SEARCHES };

static double longest_unserved(const need *needs, uint32_t count)
{
    double longest = 0;
    for (uint32_t i = 0; i < count; i++)
        if (needs[i].search == UNSERVED && needs[i].range > longest)
            longest = needs[i].range;
    return longest;
}

void plan_searches(need *needs, uint32_t need_count, uint32_t crowding_limit, search_plan *plan)
{
    *plan = (search_plan){.searches = {{.range = IDLE_RANGE, .crowding_limit = crowding_limit}}};
    for (uint32_t i = 0; i < need_count; i++)
        needs[i].search = needs[i].seen_kinds ? UNSERVED : 0;
    for (double range = 0; (range = longest_unserved(needs, need_count)) > 0; plan->count++) {
        search *next = &plan->searches[plan->count];
        *next = (search){.range = range, .crowding_limit = crowding_limit};
        for (uint32_t i = 0; i < need_count; i++) {
            if (needs[i].search != UNSERVED || needs[i].range * SHARED_RATIO < range)
                continue;
            needs[i].search = plan->count;
            next->seen_kinds |= needs[i].seen_kinds;
            plan->looking_kinds[plan->count] |= 1U << needs[i].kind;
        }
    }
    plan->count += plan->count == 0;
}

throng_status add_carried_columns(const search_plan *plan, uint32_t count, column_table *columns,
                                  throng_error *error)
{
    for (uint32_t i = 0; plan->count > 1 && i < count; i++) {
        column carried = {.type = THRONG_F32, .flags = COLUMN_PASSING};
        text_format(carried.name, sizeof carried.name, ".carried%u", i);
        TRY(columns_add(columns, &carried, error));
    }
    return THRONG_OK;
}

uint32_t first_carried_column(const column_table *columns)
{
    return columns_find(columns, ".carried0");
}

uint32_t order_searches(const search_plan *plan, const id_table *ids, uint32_t order[MOST_SEARCHES])
{
    uint32_t count = 0;
    uint32_t most_lookers = 0;
    order[0] = 0;
    for (uint32_t i = 0; i < plan->count; i++) {
        const uint32_t lookers = ids_population(ids, plan->looking_kinds[i]);
        if (lookers == 0 || ids_population(ids, plan->searches[i].seen_kinds) == 0)
            continue;
        order[count++] = i;
        if (lookers >= most_lookers) {
            most_lookers = lookers;
        } else {
            order[count - 1] = order[count - 2];
            order[count - 2] = i;
        }
    }
    return count > 0 ? count : 1;
}

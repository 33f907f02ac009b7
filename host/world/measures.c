/* The entry points of include/throng/measures.h. */
#include "motion/measures.h"

#include <math.h>
#include <string.h>

#include "world/world.h"

static const throng_spread no_spread = {NAN, NAN, NAN, 0};

uint32_t throng_measure_count(const throng_world *world, uint32_t kinds)
{
    return world ? ids_population(&world->agents.ids, kinds) : 0;
}

static throng_status begin(throng_world *world, uint32_t kinds, const void *result, subjects *of)
{
    TRY(world_enter(world));
    if (!result)
        return fail(&world->error, THRONG_BAD_INPUT, "the place for the measure is NULL");
    *of = (subjects){&world->measuring, &world->grid,
                     space_for_step(&world->space, world->agents.origin, world->counters.steps), kinds};
    return measuring_prepare(&world->measuring, world->device, &world->error);
}

/* A rule's field of that name comes before the speed. */
static throng_status find_column(const column_table *table, const char *name, uint32_t *number,
                                 throng_error *error)
{
    column_run run = {COLUMN_SPEED, 1};
    if (!name || strcmp(name, "speed") != 0 || columns_find(table, name) != NO_COLUMN)
        TRY(columns_named(table, name, &run, error));
    if (run.count > 1)
        return fail(error, THRONG_BAD_INPUT, "%s: is three columns; measure each, such as '%s'", name,
                    columns_row(table, run.first)->name);
    if (run.first != COLUMN_SPEED && columns_row(table, run.first)->type == THRONG_U64)
        return fail(error, THRONG_BAD_INPUT, "%s: names agents, and cannot be measured", name);
    *number = run.first;
    return THRONG_OK;
}

throng_status throng_measure_column(throng_world *world, uint32_t kinds, const char *name,
                                    throng_spread *spread)
{
    subjects of;
    TRY(begin(world, kinds, spread, &of));
    uint32_t number = 0;
    TRY(find_column(&world->agents.columns, name, &number, &world->error));
    *spread = no_spread;
    return throng_measure_count(world, kinds) > 0 ? measure_column(&of, number, spread, &world->error)
                                                  : THRONG_OK;
}

throng_status throng_measure_order(throng_world *world, uint32_t kinds, throng_order *order)
{
    subjects of;
    TRY(begin(world, kinds, order, &of));
    *order = (throng_order){{NAN, NAN, NAN}, {NAN, NAN, NAN}, NAN, NAN, 0};
    return throng_measure_count(world, kinds) > 0 ? measure_order(&of, order, &world->error) : THRONG_OK;
}

throng_status throng_measure_nearest(throng_world *world, uint32_t kinds, throng_spread *spread)
{
    subjects of;
    TRY(begin(world, kinds, spread, &of));
    *spread = no_spread;
    return throng_measure_count(world, kinds) > 1 ? measure_nearest(&of, spread, &world->error) : THRONG_OK;
}

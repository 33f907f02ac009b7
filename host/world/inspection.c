/* Agents in words: the labels of columns' values, and throng_describe_agent. A module that knows more than
 * its columns show adds a function and a row. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include <throng/draw.h>

#include "base/description.h"
#include "world/group_views.h"
#include "world/route_overlays.h"
#include "world/sense_views.h"
#include "world/world.h"

const char *throng_column_label(const throng_world *world, const char *name, uint32_t value)
{
    const uint32_t number = world && name ? columns_find(&world->agents.columns, name) : NO_COLUMN;
    if (number == NO_COLUMN)
        return NULL;
    if (number == COLUMN_KIND)
        return throng_scene_kind_name(world->scene, value);
    const column *row = columns_row(&world->agents.columns, number);
    return value < row->label_count ? row->labels[value] : NULL;
}

static throng_status describe_motion(throng_world *world, throng_id agent, description *text)
{
    double at[3], velocity[3];
    const throng_output outputs[] = {{"position", at, sizeof at, THRONG_F64},
                                     {"velocity", velocity, sizeof velocity, THRONG_F64}};
    TRY(throng_read(world, &agent, 1, outputs, COUNT_OF(outputs)));
    describe(text, "id", "%" PRIu64, agent);
    describe(text, "position", "%.2f, %.2f, %.2f m", at[0], at[1], at[2]);
    describe(text, "velocity", "%.2f, %.2f, %.2f m/s", velocity[0], velocity[1], velocity[2]);
    describe(text, "speed", "%.2f m/s", hypot(hypot(velocity[0], velocity[1]), velocity[2]));
    return THRONG_OK;
}

static throng_status describe_columns(throng_world *world, throng_id agent, description *text)
{
    const column_table *table = &world->agents.columns;
    throng_output outputs[NO_COLUMN];
    union {
        double real;
        uint64_t whole;
    } values[NO_COLUMN] = {{0}};
    uint32_t count = 0;
    for (uint32_t number = COLUMN_VZ + 1; number != NO_COLUMN; number = columns_next(table, number)) {
        const column *row = columns_row(table, number);
        if (!(row->flags & COLUMN_READABLE))
            continue;
        outputs[count] = (throng_output){row->name, &values[count], sizeof *values,
                                         row->type == THRONG_F32 ? THRONG_F64 : THRONG_U64};
        count++;
    }
    TRY(throng_read(world, &agent, 1, outputs, count));
    for (uint32_t i = 0; i < count; i++) {
        const char *name = outputs[i].name,
                   *label = throng_column_label(world, name, (uint32_t)values[i].whole);
        if (outputs[i].type == THRONG_F64)
            describe(text, name, "%g", values[i].real);
        else if (label)
            describe(text, name, "%s", label);
        else if (values[i].whole == UINT32_MAX && strcmp(name, "tag") != 0)
            describe(text, name, "none");
        else if (values[i].whole == THRONG_TARGET_OF_KIND && strcmp(name, "target") == 0)
            describe(text, name, "its kind's");
        else
            describe(text, name, "%" PRIu64, values[i].whole);
    }
    return THRONG_OK;
}

static throng_status describe_mind(throng_world *world, throng_id agent, description *text)
{
    if (!minds_are_active(world->minds))
        return THRONG_OK;
    TRY(world_view_bodies(world));
    TRY(navigation_catch_up(&world->navigation, &world->error));
    minds_describe(world->minds, world->scene, slot_of_id(agent), text);
    return THRONG_OK;
}

static throng_status (*const describers[])(throng_world *world, throng_id agent, description *text) = {
    describe_motion, describe_columns, describe_mind,  describe_beliefs,
    describe_order,  describe_pack,    describe_squad, describe_band,
};

throng_status throng_describe_agent(throng_world *world, throng_id agent, char *text, uint32_t capacity)
{
    TRY(world_enter(world));
    if (!text || capacity == 0)
        return fail(&world->error, THRONG_BAD_INPUT, "there is no room for the text");
    TRY(ids_check(&world->agents.ids, &agent, 1, false, &world->error));
    *text = '\0';
    description lines = {text, capacity};
    for (size_t i = 0; i < COUNT_OF(describers); i++)
        TRY(describers[i](world, agent, &lines));
    return THRONG_OK;
}

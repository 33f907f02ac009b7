/* Bands as callers see them: the API, the inspector's lines and the overlays. */
#include <inttypes.h>

#include "groups/bands.h"
#include "world/group_views.h"

static throng_band show_band(const bands *self, uint32_t number)
{
    const band *one = band_at(self, number);
    const actor_list *actors = self->all->around->actors;
    return (throng_band){
        .number = number,
        .size = one->head.size,
        .kind = one->kind,
        .fallen = one->fallen,
        .fighting = one->is_fighting != 0,
        .broken = band_is_broken(self, one),
        .leader = bands_officer(self, one->leader),
        .target = figure_is_alive(actors, one->target) ? one->target : 0,
        .runner = bands_officer(self, one->runner),
        .ally = figure_is_alive(actors, one->ally) ? one->ally : 0,
    };
}

throng_status throng_bands(throng_world *world, throng_band *shown, uint32_t capacity, uint32_t *count)
{
    TRY(world_enter_to_list(world, shown, capacity, count));
    const bands *self = world->groups.bands;
    *count = 0;
    FOR_EACH_GROUP(number, &self->roster)
        if ((*count)++ < capacity)
            *shown++ = show_band(self, number);
    return THRONG_OK;
}

throng_status throng_band_members(throng_world *world, uint32_t number, throng_id *members, uint32_t capacity,
                                  uint32_t *count)
{
    TRY(world_enter_to_list(world, members, capacity, count));
    const roster *list = &world->groups.bands->roster;
    if (roster_size(list, number) == 0)
        return fail(
            &world->error, THRONG_BAD_INPUT,
            "there is no band %u; take a number from throng_bands or the column 'band' after each step",
            number);
    *count = 0;
    FOR_EACH_MEMBER(slot, list, number)
        if ((*count)++ < capacity)
            *members++ = ids_of_slot(list->ids, slot);
    return THRONG_OK;
}

throng_status describe_band(throng_world *world, throng_id agent, description *text)
{
    const bands *self = world->groups.bands;
    const uint32_t number = roster_group_of(&self->roster, slot_of_id(agent));
    if (number == NO_GROUP)
        return THRONG_OK;
    TRY(world_view_bodies(world));
    const throng_band own = show_band(self, number);
    describe(text, "band size", "%u, and %u fallen", own.size, own.fallen);
    describe(text, "band mood", "%s", own.broken ? "broken" : own.fighting ? "fighting" : "calm");
    if (own.leader)
        describe(text, "band leader", "%" PRIu64 ", with whom its courage is %.2f", own.leader,
                 bands_courage(self, slot_of_id(agent)));
    if (own.runner)
        describe(text, "band runner", "%" PRIu64 ", making for %" PRIu64, own.runner, own.ally);
    return THRONG_OK;
}

/* In metres: a banner stands over a crowd. */
#define BANNER_HEIGHT 3.5
#define BANNER_SIDE 0.9

static void feet_of(const bands *self, uint32_t slot, double feet[3])
{
    point_over(self->all, bands_position(self, slot), OVER_GROUND, feet);
}

static ink ink_of(const bands *self, const band *one)
{
    return band_is_broken(self, one) ? INK_CYAN : one->is_fighting ? INK_RED : INK_GREEN;
}

static void draw_ties(const void *module, uint32_t number, canvas *sheet)
{
    const bands *self = module;
    const band *one = band_at(self, number);
    double hub[3], feet[3];
    feet_of(self, one->leader ? one->leader - 1 : one->head.first, hub);
    FOR_EACH_MEMBER(slot, &self->roster, number) {
        feet_of(self, slot, feet);
        draw_line(sheet, hub, feet, ink_faded(ink_of(self, one), one->leader ? 0.6 : 0.25));
        if (band_member_at(self, slot)->is_routed)
            draw_ring(sheet, feet, UPRIGHT, BANNER_SIDE, INK_CYAN);
    }
    if (!one->runner || !figure_is_alive(self->all->around->actors, one->ally))
        return;
    feet_of(self, one->runner - 1, feet);
    feet_of(self, slot_of_id(one->ally), hub);
    draw_arrow(sheet, feet, hub, INK_YELLOW);
}

static void draw_banner(const void *module, uint32_t number, canvas *sheet)
{
    const bands *self = module;
    const band *one = band_at(self, number);
    if (!one->leader)
        return;
    double foot[3];
    feet_of(self, one->leader - 1, foot);
    const double top[3] = {foot[0], foot[1] + BANNER_HEIGHT, foot[2]};
    const double tip[3] = {top[0] + BANNER_SIDE, top[1] - BANNER_SIDE / 2, top[2]};
    draw_line(sheet, foot, top, INK_ORANGE);
    draw_line(sheet, top, tip, INK_ORANGE);
    draw_line(sheet, tip, (double[]){top[0], top[1] - BANNER_SIDE, top[2]}, INK_ORANGE);
    draw_ring(sheet, foot, UPRIGHT, self->settings[one->kind].leader_radius, ink_faded(INK_ORANGE, 0.4));
}

throng_status draw_bands(throng_world *world, canvas *sheet)
{
    return draw_group_bodies(world, &world->groups.bands->roster, sheet, draw_ties);
}

throng_status draw_band_leaders(throng_world *world, canvas *sheet)
{
    return draw_group_bodies(world, &world->groups.bands->roster, sheet, draw_banner);
}

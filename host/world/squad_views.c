/* Draws squads, their ranges and their roles, and puts an agent's part in one into words. */
#include "groups/squads.h"
#include "world/group_views.h"

/* Metres over an agent's position that are clear of a walker's head. */
#define OVER_HEAD 2.3

throng_status describe_squad(throng_world *world, throng_id agent, description *text)
{
    const squads *self = world->groups.squads;
    const uint32_t own_slot = slot_of_id(agent), number = roster_group_of(&self->roster, own_slot);
    if (number == NO_GROUP)
        return THRONG_OK;
    TRY(world_view_bodies(world));
    uint32_t in_range = 0;
    FOR_EACH_MEMBER(slot, &self->roster, number)
        in_range += slot != own_slot && squads_in_range(self, own_slot, slot);
    describe(text, "squad name", "%s", squad_at(self, number)->name);
    describe(text, "squadmates", "%u, of whom %u within %g m", roster_size(&self->roster, number) - 1,
             in_range, squad_rules_of(self, own_slot)->range);
    describe(text, "engaged allies", "%u", squad_member_at(self, own_slot)->allies);
    return THRONG_OK;
}

/* From the chosen agent, or else from the squad's first member. */
static void draw_ties(const void *module, uint32_t number, canvas *sheet)
{
    const squads *self = module;
    const uint32_t hub = sheet->agent ? slot_of_id(sheet->agent) : squad_at(self, number)->head.first;
    double from[3], to[3];
    point_over(self->all, groups_position(self->all, hub), OVER_GROUND, from);
    FOR_EACH_MEMBER(slot, &self->roster, number) {
        point_over(self->all, groups_position(self->all, slot), OVER_GROUND, to);
        if (slot != hub)
            draw_line(sheet, from, to,
                      squads_in_range(self, hub, slot) ? ink_faded(INK_GREEN, 0.7)
                                                       : ink_faded(INK_GREY, 0.5));
    }
}

static void draw_badges(const void *module, uint32_t number, canvas *sheet)
{
    const squads *self = module;
    static const ink inks[THRONG_ROLES] = {0, INK_ORANGE, INK_VIOLET, INK_RED, INK_YELLOW, INK_GREEN};
    FOR_EACH_MEMBER(slot, &self->roster, number) {
        const uint32_t role = squad_member_at(self, slot)->role;
        double at[3];
        point_over(self->all, groups_position(self->all, slot), OVER_HEAD, at);
        if (role != THRONG_ROLE_NONE)
            draw_sphere(sheet, at, 0.35, inks[role]);
    }
}

throng_status draw_squads(throng_world *world, canvas *sheet)
{
    return draw_group_bodies(world, &world->groups.squads->roster, sheet, draw_ties);
}

throng_status draw_roles(throng_world *world, canvas *sheet)
{
    return draw_group_bodies(world, &world->groups.squads->roster, sheet, draw_badges);
}

throng_status draw_share_ranges(throng_world *world, canvas *sheet)
{
    const squads *self = world->groups.squads;
    for (const subject *one = sheet->subjects; one < sheet->subjects + sheet->subject_count; one++)
        if (squad_of(self, slot_of_id(one->id)))
            draw_ring(sheet, (double[]){one->position[0], one->position[1] + OVER_GROUND, one->position[2]},
                      UPRIGHT, self->rules[one->kind].range, ink_faded(INK_GREEN, 0.6));
    return THRONG_OK;
}

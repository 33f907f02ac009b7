/* Packs as callers see them: the API, the inspector's lines and the overlays. */
#include <inttypes.h>

#include "groups/packs.h"
#include "world/group_views.h"

static throng_pack show_pack(const packs *self, uint32_t number)
{
    const pack *one = pack_at(self, number);
    const uint64_t now = packs_now(self);
    const bool is_calling = pack_is_calling(self, one);
    throng_pack shown = {
        .number = number,
        .size = one->head.size,
        .kind = one->kind,
        .mode = one->mode,
        .stage = one->stage,
        .arrived = one->arrived,
        .target = figure_is_alive(self->all->around->actors, one->target) ? one->target : 0,
        .caller = one->caller ? ids_of_slot(self->roster.ids, one->caller - 1) : 0,
        .wave_radius = is_calling ? pack_wave_radius(self, one) : 0,
        .cooldown = one->cooldown_ends > now
                        ? (double)(one->cooldown_ends - now) / self->all->around->space->step_rate
                        : 0,
    };
    surroundings_to_world(self->all->around, one->centre, shown.centre);
    surroundings_to_world(self->all->around, one->goal, shown.goal);
    surroundings_to_world(self->all->around, one->call_point, shown.call_point);
    return shown;
}

throng_status throng_packs(throng_world *world, throng_pack *shown, uint32_t capacity, uint32_t *count)
{
    TRY(world_enter_to_list(world, shown, capacity, count));
    const packs *self = world->groups.packs;
    *count = 0;
    FOR_EACH_GROUP(number, &self->roster)
        if ((*count)++ < capacity)
            *shown++ = show_pack(self, number);
    return THRONG_OK;
}

throng_status throng_pack_members(throng_world *world, uint32_t number, throng_pack_member *members,
                                  uint32_t capacity, uint32_t *count)
{
    TRY(world_enter_to_list(world, members, capacity, count));
    const packs *self = world->groups.packs;
    if (roster_size(&self->roster, number) == 0)
        return fail(
            &world->error, THRONG_BAD_INPUT,
            "there is no pack %u; take a number from throng_packs or the column 'pack' after each step",
            number);
    *count = 0;
    FOR_EACH_MEMBER(slot, &self->roster, number) {
        const pack_member *member = pack_member_at(self, slot);
        if ((*count)++ >= capacity)
            continue;
        *members = (throng_pack_member){ids_of_slot(self->roster.ids, slot), .flags = member->flags,
                                        .role = member->role};
        surroundings_to_world(self->all->around, member->berth, members++->slot);
    }
    return THRONG_OK;
}

throng_status describe_pack(throng_world *world, throng_id agent, description *text)
{
    static const char *const flag_names[] = {"should_wander", "should_rally",  "should_flee",
                                             "should_call",   "should_answer", "calling",
                                             "waiting",       "behind",        "ahead"};
    const packs *self = world->groups.packs;
    const uint32_t number = roster_group_of(&self->roster, slot_of_id(agent));
    if (number == NO_GROUP)
        return THRONG_OK;
    const throng_pack own = show_pack(self, number);
    char flags[128] = "";
    for (uint32_t bit = 0; bit < COUNT_OF(flag_names); bit++)
        if (pack_flags_of(self, slot_of_id(agent)) >> bit & 1)
            text_add_to_list(flags, sizeof flags, flag_names[bit]);
    describe(text, "pack size", "%u", own.size);
    describe(text, "pack mode", "%s, %s", throng_pack_mode_name(own.mode), throng_pack_stage_name(own.stage));
    describe(text, "pack flags", "%s", flags[0] ? flags : "none");
    if (own.stage >= THRONG_PACK_TRAVELLING)
        describe(text, "pack goal", "%.1f, %.1f, %.1f m, where %u have arrived", own.goal[0], own.goal[1],
                 own.goal[2], own.arrived);
    if (own.caller)
        describe(text, "pack caller", "%" PRIu64 ", heard to %.1f m", own.caller, own.wave_radius);
    if (own.cooldown > 0)
        describe(text, "pack cooldown", "%.1f s", own.cooldown);
    return THRONG_OK;
}

static const ink mode_inks[THRONG_PACK_MODES] = {INK_GREEN, INK_YELLOW, INK_RED, INK_CYAN};

/* In metres: a caller's mast stands over a crowd. */
#define MAST_HEIGHT 5.0

/* From the mean of where they are now, so that it moves with them between the pack's turns. */
static void draw_members(const void *module, uint32_t number, canvas *sheet)
{
    const packs *self = module;
    const pack *one = pack_at(self, number);
    double centre[3] = {0}, at[3];
    FOR_EACH_MEMBER(slot, &self->roster, number) {
        point_over(self->all, packs_position(self, slot), OVER_GROUND, at);
        for (uint32_t axis = 0; axis < 3; axis++)
            centre[axis] += at[axis] / one->head.size;
    }
    FOR_EACH_MEMBER(slot, &self->roster, number) {
        point_over(self->all, packs_position(self, slot), OVER_GROUND, at);
        draw_line(sheet, centre, at, ink_faded(mode_inks[one->mode], 0.6));
    }
    point_over(self->all, one->goal, OVER_GROUND, at);
    if (one->stage != THRONG_PACK_TRAVELLING)
        return;
    draw_line(sheet, centre, at, ink_faded(mode_inks[one->mode], 0.3));
    draw_cross(sheet, at, 0.5, mode_inks[one->mode]);
}

static void draw_berths(const void *module, uint32_t number, canvas *sheet)
{
    const packs *self = module;
    const pack *one = pack_at(self, number);
    if (one->stage < THRONG_PACK_TRAVELLING)
        return;
    FOR_EACH_MEMBER(slot, &self->roster, number) {
        const pack_member *member = pack_member_at(self, slot);
        double at[3];
        point_over(self->all, member->berth, OVER_GROUND, at);
        draw_ring(sheet, at, UPRIGHT, pack_settings_of(self, one)->arrival_radius,
                  ink_faded(mode_inks[one->mode], member->flags & PACK_TRAVEL_FLAGS ? 0.8 : 0.3));
    }
}

static void draw_call(const void *module, uint32_t number, canvas *sheet)
{
    const packs *self = module;
    const pack *one = pack_at(self, number);
    if (!one->caller)
        return;
    double foot[3];
    point_over(self->all, one->call_point, OVER_GROUND, foot);
    const double top[3] = {foot[0], foot[1] + MAST_HEIGHT, foot[2]};
    draw_line(sheet, foot, top, INK_ORANGE);
    draw_ring(sheet, top, UPRIGHT, 0.1 * MAST_HEIGHT, INK_ORANGE);
    if (pack_is_calling(self, one))
        draw_ring(sheet, foot, UPRIGHT, pack_wave_radius(self, one), INK_ORANGE);
}

throng_status draw_packs(throng_world *world, canvas *sheet)
{
    return draw_group_bodies(world, &world->groups.packs->roster, sheet, draw_members);
}

throng_status draw_pack_slots(throng_world *world, canvas *sheet)
{
    draw_groups(&world->groups.packs->roster, sheet, draw_berths);
    return THRONG_OK;
}

throng_status draw_pack_calls(throng_world *world, canvas *sheet)
{
    draw_groups(&world->groups.packs->roster, sheet, draw_call);
    return THRONG_OK;
}

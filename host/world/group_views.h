/* The groups' rows of the tables of overlays and of an agent's description, and what those share. */
#ifndef WORLD_GROUP_VIEWS_H
#define WORLD_GROUP_VIEWS_H

#include "base/description.h"
#include "world/world.h"

throng_status describe_pack(throng_world *world, throng_id agent, description *text);
throng_status describe_squad(throng_world *world, throng_id agent, description *text);
throng_status describe_band(throng_world *world, throng_id agent, description *text);

throng_status draw_packs(throng_world *world, canvas *sheet);
throng_status draw_pack_slots(throng_world *world, canvas *sheet);
throng_status draw_pack_calls(throng_world *world, canvas *sheet);
throng_status draw_squads(throng_world *world, canvas *sheet);
throng_status draw_share_ranges(throng_world *world, canvas *sheet);
throng_status draw_roles(throng_world *world, canvas *sheet);
throng_status draw_bands(throng_world *world, canvas *sheet);
throng_status draw_band_leaders(throng_world *world, canvas *sheet);

/* In metres: what lies on the ground is drawn just clear of it. */
#define OVER_GROUND 0.05

/* The axis of a level ring. */
#define UPRIGHT ((const double[3]){0, 1, 0})

/* The place in the world that is so high over a point of the store's. */
static inline void point_over(const groups *all, const float point[3], double height, double over[3])
{
    surroundings_to_world(all->around, point, over);
    over[1] += height;
}

/* `module` is the one that has the roster. */
typedef void draw_group_fn(const void *module, uint32_t number, canvas *sheet);

/* Draws the chosen agent's group, or else all. */
static inline void draw_groups(const roster *seats, canvas *sheet, draw_group_fn *draw)
{
    FOR_EACH_GROUP(number, seats)
        if (!canvas_is_full(sheet) &&
            (!sheet->agent || number == roster_group_of(seats, slot_of_id(sheet->agent))))
            draw(seats->seats.module, number, sheet);
}

/* The same, for a drawing that needs the members' positions, which are costly to fetch. */
static inline throng_status draw_group_bodies(throng_world *world, const roster *seats, canvas *sheet,
                                              draw_group_fn *draw)
{
    if (!roster_is_open(seats))
        return THRONG_OK;
    TRY(world_view_bodies(world));
    draw_groups(seats, sheet, draw);
    return THRONG_OK;
}

#endif

/* The table of overlays, and throng_draw. A module adds a function and a row. */
#include <string.h>

#include "base/canvas.h"
#include "config/scene.h"
#include "motion/flock_knobs.h"
#include "world/flight_overlays.h"
#include "world/group_views.h"
#include "world/route_overlays.h"
#include "world/sense_views.h"
#include "world/world.h"

static throng_status draw_bounds(throng_world *world, canvas *sheet)
{
    const space_settings *space = &world->space;
    if (space->bounds != BOUNDS_OPEN)
        draw_box(sheet, space->centre,
                 (double[]){space->size[0], space->planar ? 0 : space->size[1], space->size[2]},
                 ink_faded(INK_GREY, 0.35));
    return THRONG_OK;
}

static throng_status draw_neighbour_radii(throng_world *world, canvas *sheet)
{
    for (uint32_t i = 0; i < sheet->subject_count; i++) {
        const subject *one = &sheet->subjects[i];
        flock_settings settings;
        scene_read(world->scene, &flock_knobs, one->kind, &settings);
        (world->space.planar ? draw_sector : draw_cone)(sheet, one->position, one->velocity,
                                                        settings.field_of_view, settings.radius,
                                                        ink_faded(INK_CYAN, 0.7));
    }
    return THRONG_OK;
}

static throng_status draw_abilities(throng_world *world, canvas *sheet)
{
    if (world->abilities.count == 0)
        return THRONG_OK;
    TRY(world_view_bodies(world));
    abilities_draw(&world->abilities, sheet);
    return THRONG_OK;
}

static throng_status draw_velocities(throng_world *world, canvas *sheet)
{
    (void)world;
    for (uint32_t i = 0; i < sheet->subject_count; i++) {
        const double *at = sheet->subjects[i].position, *velocity = sheet->subjects[i].velocity;
        draw_arrow(sheet, at, (double[]){at[0] + velocity[0], at[1] + velocity[1], at[2] + velocity[2]},
                   INK_WHITE);
    }
    return THRONG_OK;
}

static throng_status draw_navmeshes(throng_world *world, canvas *sheet)
{
    uint32_t kind = 0;
    if (sheet->agent)
        TRY(throng_read(world, &sheet->agent, 1, &(throng_output){"kind", &kind, sizeof kind, THRONG_U32},
                        1));
    const uint32_t own = sheet->agent ? world->navigation.mesh_of_kind[kind] : NO_NAVMESH;
    for (uint32_t place = 0; place < MOST_NAVMESHES; place++)
        if (own == NO_NAVMESH || own == place)
            navigation_draw(&world->navigation, place, sheet);
    return THRONG_OK;
}

static throng_status draw_query_points(throng_world *world, canvas *sheet)
{
    return spatial_draw(&world->spatial, sheet, &world->error);
}

typedef struct overlay {
    throng_overlay_info info;
    throng_status (*draw)(throng_world *world, canvas *sheet);
} overlay;

static const overlay overlay_table[] = {
    {{"bounds", "The box that steers or wraps the agents", .suggested = 1}, draw_bounds},
    {{"neighbour_radius", "How far and how widely an agent sees its neighbours", .per_agent = 1},
     draw_neighbour_radii},
    {{"velocity", "Where an agent would be in a second", .per_agent = 1}, draw_velocities},
    {{"navmesh", "Where walkers can stand, and the links between floors", .suggested = 0}, draw_navmeshes},
    {{"queries", "The points of the last spatial queries: taller is better, and picks are ringed",
      .suggested = 0},
     draw_query_points},
    {{"packs", "Each pack's members and its goal: green wanders, yellow rallies, red hunts and blue flees",
      .suggested = 1},
     draw_packs},
    {{"pack_slots", "The slots that packs have given their members, faint once reached", .suggested = 0},
     draw_pack_slots},
    {{"pack_calls", "A mast over each caller, and the wave of its call", .suggested = 1}, draw_pack_calls},
    {{"bands", "Each band's members: green is calm, red fights and blue is broken. An arrow leads its runner",
      .suggested = 1},
     draw_bands},
    {{"band_leaders", "A banner over each leader, and the ring in which it gives courage", .suggested = 1},
     draw_band_leaders},
    {{"squads", "Lines to a member's squadmates, green where its shares reach them", .suggested = 1},
     draw_squads},
    {{"share_range", "How far an agent's shares and broadcasts reach", .per_agent = 1}, draw_share_ranges},
    {{"roles",
      "A ball over each holder: orange approaches, violet flanks, red suppresses, yellow investigates and "
      "green supports",
      .suggested = 1},
     draw_roles},
    {{"targets", "Where the targets are", .suggested = 1}, draw_targets},
    {{"sphere_points",
      "The points that a flier picks from, hidden ones in red, and the place that it aims at",
      .per_agent = 1},
     draw_sphere_points},
    {{"rays", "The directions that a flier tries, up to the first clear one, which is green", .per_agent = 1},
     draw_look_ahead},
    {{"actors", "Actors, with their facing and health, and clues", .suggested = 1}, draw_actors},
    {{"sight", "An agent's cone of sight, in the colour of its awareness", .per_agent = 1}, draw_sight},
    {{"noises", "How far the last second's noises carried", .suggested = 1}, draw_noises},
    {{"beliefs", "Whom an agent sees, and the last known and predicted positions of the rest",
      .per_agent = 1},
     draw_beliefs},
    {{"abilities", "Shots in flight, and whom each wind-up is aimed at", .suggested = 1}, draw_abilities},
    {{"route", "The way to an agent's goal, in the colour of its status", .per_agent = 1}, draw_routes},
    {{"route_search", "The polygons that one walker's search has covered, each joined to the next",
      .per_agent = 1},
     draw_route_searches},
};

const throng_overlay_info *throng_overlay(uint32_t index)
{
    return index < COUNT_OF(overlay_table) ? &overlay_table[index].info : NULL;
}

static throng_status find_overlay(const char *name, const overlay **found, throng_error *error)
{
    for (*found = overlay_table; name && *found < overlay_table + COUNT_OF(overlay_table); ++*found)
        if (strcmp((*found)->info.name, name) == 0)
            return THRONG_OK;
    char known[1024] = "";
    for (size_t i = 0; i < COUNT_OF(overlay_table); i++)
        text_add_to_list(known, sizeof known, overlay_table[i].info.name);
    return fail(error, THRONG_BAD_INPUT, "'%.100s' is not an overlay; there are %s", name ? name : "", known);
}

/* The first living agent in each of equal runs of slots, so that the sample holds still as others go. */
static uint32_t sample_ids(const id_table *table, throng_id ids[THRONG_DRAWN_AGENTS])
{
    const bool takes_all = table->living <= THRONG_DRAWN_AGENTS;
    const uint32_t run = takes_all ? 1 : (table->slots - 1) / THRONG_DRAWN_AGENTS + 1;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < table->slots; slot++) {
        if (table->records[slot] & RECORD_ALIVE) {
            ids[count++] = ids_of_slot(table, slot);
            slot += run - 1 - slot % run;
        }
    }
    return count;
}

static throng_status read_subjects(throng_world *world, canvas *sheet)
{
    throng_id ids[THRONG_DRAWN_AGENTS] = {sheet->agent};
    sheet->subject_count = sheet->agent ? 1 : sample_ids(&world->agents.ids, ids);
    subject *first = sheet->subjects;
    const throng_output outputs[] = {
        {"id", &first->id, sizeof *first, THRONG_U64},
        {"position", first->position, sizeof *first, THRONG_F64},
        {"velocity", first->velocity, sizeof *first, THRONG_F64},
        {"kind", &first->kind, sizeof *first, THRONG_U32},
    };
    return throng_read(world, ids, sheet->subject_count, outputs, COUNT_OF(outputs));
}

throng_status throng_draw(throng_world *world, const char *const *overlays, uint32_t overlay_count,
                          throng_id agent, throng_draw_line *lines, uint32_t capacity, uint32_t *count)
{
    TRY(world_enter(world));
    if (!count || (overlay_count && !overlays) || (capacity && !lines))
        return fail(&world->error, THRONG_BAD_INPUT, "the overlays, the lines or the count is NULL");
    TRY(ids_check(&world->agents.ids, &agent, agent != 0, false, &world->error));
    const overlay *row = NULL;
    bool needs_subjects = false;
    for (uint32_t i = 0; i < overlay_count; i++) {
        TRY(find_overlay(overlays[i], &row, &world->error));
        needs_subjects |= row->info.per_agent;
    }
    canvas sheet = {.lines = lines, .capacity = capacity, .agent = agent};
    if (needs_subjects)
        TRY(read_subjects(world, &sheet));
    for (; sheet.overlay < overlay_count && !canvas_is_full(&sheet); sheet.overlay++) {
        TRY(find_overlay(overlays[sheet.overlay], &row, &world->error));
        TRY(row->draw(world, &sheet));
    }
    *count = sheet.count;
    return THRONG_OK;
}

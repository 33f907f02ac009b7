/* Where walkers stand: placing those who spawn, and putting back those who are off the navmesh. */
#include <stdlib.h>
#include <string.h>

#include "motion/walkers.h"

enum { STRAYS_PER_GROUP = 4096, USUAL_DRAWS = 64, SURVEYED_FLOORS = 16, MOST_SURVEYING_DRAWS = 256 };

/* Of the greatest island in an area. */
#define LEAST_ISLAND_SHARE 0.125F

/* Where tiles are built nearby, an island of as many square cells as this counts as large without being built
 * to its end. That is 45 m square for the usual body. */
#define AMPLE_CELLS 2e5

enum { MOST_OUTWARD_BUILDS = 64 };

static navmesh *mesh_of_input(const walkers *self, const bindings *inputs, uint32_t index)
{
    const binding *kinds = &inputs->of[COLUMN_KIND];
    return navigation_mesh_of(self->orders->navigation,
                              kinds->data ? (uint32_t)binding_whole(kinds, index) : 0);
}

static throng_status snap_spawns(walkers *self, uint32_t count, const bindings *inputs, placing *placings,
                                 throng_error *error)
{
    navigation *owner = self->orders->navigation;
    TRY(navigation_catch_up(owner, error));
    float point[3];
    for (uint32_t i = 0; i < count; i++) {
        navmesh *mesh = mesh_of_input(self, inputs, i);
        placings[i].polygon = NO_POLYGON;
        for (uint32_t axis = 0; axis < 3; axis++)
            placings[i].position[axis] = inputs->of[axis].data ? binding_real(&inputs->of[axis], i) : 0;
        if (!mesh)
            continue;
        navmesh_from_world(mesh, placings[i].position, point);
        orders_need_ground(self->orders, mesh, point);
    }
    TRY(navigation_build(owner, BUILD_NEEDED, error));
    for (uint32_t i = 0; i < count; i++) {
        const navmesh *mesh = mesh_of_input(self, inputs, i);
        if (!mesh)
            continue;
        navmesh_from_world(mesh, placings[i].position, point);
        const nav_place place = navigation_snap(owner, mesh, point);
        if (!place_is_found(&place)) {
            char what[64];
            text_format(what, sizeof what, "the position of new agent %u", i);
            return navigation_refuse_point(owner, mesh, what, placings[i].position, error);
        }
        navmesh_to_world(mesh, place.point, placings[i].position);
        placings[i].polygon = place.polygon;
    }
    return THRONG_OK;
}

throng_status walkers_place_spawns(walkers *self, uint32_t count, bindings *inputs, placing **placings,
                                   throng_error *error)
{
    if (!self->orders->walkers || count == 0)
        return THRONG_OK;
    *placings = malloc(count * sizeof **placings);
    if (!*placings)
        return fail_no_memory(error);
    TRY(snap_spawns(self, count, inputs, *placings, error));
    orders_bind_placings(self->orders, *placings, inputs);
    return THRONG_OK;
}

static void draw_point(const drawing_area *area, random_stream *stream, double point[3])
{
    do {
        for (uint32_t axis = 0; axis < 3; axis++)
            point[axis] = random_fraction(stream) - 0.5;
    } while (area->round && point[0] * point[0] + point[2] * point[2] > 0.25);
    for (uint32_t axis = 0; axis < 3; axis++)
        point[axis] = area->centre[axis] + point[axis] * area->size[axis];
}

static const nav_island *island_under(const navmesh *mesh, const nav_place *place)
{
    return &mesh->islands[mesh->island_of[place->polygon]];
}

static bool is_ample(const navmesh *mesh, const nav_island *island)
{
    return island->area >= AMPLE_CELLS * mesh->recipe.cell_size * mesh->recipe.cell_size;
}

static bool is_large_enough(const navmesh *mesh, const drawing_area *area, const nav_place *place)
{
    const nav_island *island = island_under(mesh, place);
    return (mesh->nearby && island->leaks && is_ample(mesh, island)) ||
           (area->main_island ? island == &mesh->islands[mesh->main_island]
                              : island->area >= area->least_island);
}

/* A roof looks like the ground until its end is seen, and a small island is the greatest only when no other
 * goes on. Returns whether tiles were asked for to settle that. */
static bool look_further(navigation *owner, navmesh *mesh, const nav_place *place)
{
    const nav_island *island = island_under(mesh, place);
    if (is_ample(mesh, island) || (!island->leaks && island != &mesh->islands[mesh->main_island]))
        return false;
    for (const nav_frontier *edge = mesh->frontier; edge != mesh->frontier + mesh->frontier_count; edge++) {
        if (island->leaks && navmesh_reaches(mesh, place->polygon, edge->polygon) != THRONG_REACHABLE)
            continue;
        const NavPortal *portal = navmesh_portal(mesh, edge->portal);
        float beyond[3];
        navmesh_point_beyond(mesh, portal, beyond);
        navigation_need(owner, mesh, beyond, navigation_reach_beyond(owner, portal));
    }
    return mesh->has_needs;
}

/* The floor under or over a random point, if that is within the area's height. */
static throng_status draw_floor(walkers *self, navmesh *mesh, const drawing_area *area, random_stream *stream,
                                nav_place *found, throng_error *error)
{
    navigation *owner = self->orders->navigation;
    const double depth = area->size[1] / 2 + owner->settings.snap_distance;
    double drawn[3];
    float point[3];
    draw_point(area, stream, drawn);
    navmesh_from_world(mesh, drawn, point);
    if (mesh->nearby) {
        navigation_need(owner, mesh, point, (float)owner->settings.reach);
        TRY(navigation_build(owner, BUILD_NEEDED, error));
    }
    *found = navmesh_snap(mesh, point, 0, (float)(2 * depth));
    for (uint32_t builds = 0; mesh->nearby && builds < MOST_OUTWARD_BUILDS && place_is_found(found) &&
                              look_further(owner, mesh, found);
         builds++) {
        TRY(navigation_build(owner, BUILD_NEEDED, error));
        *found = navmesh_snap(mesh, point, 0, (float)(2 * depth));
    }
    if (!(fabs(mesh->origin[1] + found->point[1] - area->centre[1]) <= depth))
        found->polygon = NO_POLYGON;
    return THRONG_OK;
}

throng_status walkers_survey_area(walkers *self, navmesh *mesh, drawing_area *area, throng_error *error)
{
    random_stream stream = {0};
    area->least_island = 0;
    uint32_t floors = 0;
    uint32_t draws = 0;
    for (; !area->main_island && floors < SURVEYED_FLOORS && draws < MOST_SURVEYING_DRAWS; draws++) {
        nav_place found;
        TRY(draw_floor(self, mesh, area, &stream, &found, error));
        floors += place_is_found(&found);
        if (place_is_found(&found))
            area->least_island =
                fmaxf(area->least_island, island_under(mesh, &found)->area * LEAST_ISLAND_SHARE);
    }
    area->extra_draws = floors ? USUAL_DRAWS * (draws - floors) / floors : 0;
    return THRONG_OK;
}

/* For a level that fills little of its box. */
static nav_place nearest_on_main_island(navmesh *mesh, const float point[3])
{
    uint32_t polygon = 0;
    while (mesh->island_of[polygon] != mesh->main_island)
        polygon++;
    return navmesh_snap_reachable(mesh, polygon, point, INFINITY, INFINITY);
}

throng_status walkers_draw_place(walkers *self, navmesh *mesh, const drawing_area *area,
                                 random_stream *stream, double place[3], throng_error *error)
{
    nav_place found = {.polygon = NO_POLYGON};
    for (uint32_t draw = 0; draw < USUAL_DRAWS + area->extra_draws && !place_is_found(&found); draw++) {
        TRY(draw_floor(self, mesh, area, stream, &found, error));
        if (place_is_found(&found) && !is_large_enough(mesh, area, &found))
            found.polygon = NO_POLYGON;
    }
    if (!place_is_found(&found) && area->main_island && mesh->island_count > 0)
        found = nearest_on_main_island(mesh, found.point);
    if (place_is_found(&found))
        navmesh_to_world(mesh, found.point, place);
    else
        memcpy(place, area->centre, 3 * sizeof *place);
    return THRONG_OK;
}

/* A frozen walker stays where it is, with no polygon, until its ground is back. */
static throng_status put_back(orders *book, const Report *report, footing_cause cause, throng_error *error)
{
    const uint32_t flags = order_row_of(book, report->slot)->flags;
    if (flags & SIGNAL_TAKEN)
        return THRONG_OK;
    navmesh *mesh = orders_mesh_of(book, report->slot);
    nav_place place = navigation_footing(book->navigation, mesh, report->position,
                                         flags & ROW_FROZEN ? FOOTING_FROZEN : cause);
    orders_freeze(book, report->slot, !place_is_found(&place));
    if (place.polygon != NO_POLYGON)
        navigation_want(book->navigation, mesh, report->position, (float)book->navigation->settings.reach);
    if (place_is_found(&place))
        return orders_place(book, report->slot, &place, error);
    memcpy(place.point, report->position, sizeof place.point);
    return report->polygon == NO_POLYGON ? THRONG_OK : orders_place(book, report->slot, &place, error);
}

static bool ground_has_changed(walkers *self)
{
    const WalkerKind *rows = self->kinds.rows;
    bool changed = false;
    for (uint32_t kind = 0; kind < self->kinds.bytes / sizeof *rows; kind++) {
        changed |= self->orders->seen_stamps[kind] != rows[kind].stamp;
        self->orders->seen_stamps[kind] = rows[kind].stamp;
    }
    return changed;
}

throng_status walkers_gather_strays(walkers *self, throng_error *error)
{
    orders *book = self->orders;
    const store *agents = book->agents;
    const footing_cause cause = ground_has_changed(self) ? FOOTING_CHANGED : FOOTING_MOVED;
    if (cause == FOOTING_MOVED && !agents->displaced)
        return THRONG_OK;
    const Walking layout = walkers_layout(self);
    LAUNCH(agents->device, self->find_strays, "orders",
           kernel_groups(self->find_strays, agents->ids.living, STRAYS_PER_GROUP), VALUE_ARGUMENT(layout),
           BUFFER_ARGUMENT(agents->memory.state), BUFFER_ARGUMENT(self->kinds.buffer),
           BUFFER_ARGUMENT(self->ground.words), BUFFER_ARGUMENT(book->reports));
    orders_request_reports(book);
    TRY(device_wait(agents->device, error));
    TRY(orders_collect_reports(book, error));
    FOR_EACH_NUMBER(slot, &book->reporting)
        TRY(put_back(book, orders_report_of(book, slot), cause, error));
    return orders_move_placed(book, false, error);
}

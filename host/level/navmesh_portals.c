/* Joins polygons to their neighbours: within a tile, across its sides, and by off-mesh links. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "level/navmesh_edit.h"

typedef struct joining {
    navmesh *mesh;
    NavPortal *portals; /* of the tile in hand */
    uint32_t count, room;
    uint32_t *link_ends; /* in that tile: twice the link's number, plus the end's */
    uint32_t end_count;
    throng_error *error;
} joining;

static throng_status add_portal(joining *self, NavPortal portal)
{
    if (self->count == self->room)
        TRY(GROW_ARRAY(self->portals, self->room, self->count + 1, self->error));
    self->portals[self->count++] = portal;
    return THRONG_OK;
}

static NavPortal whole_edge(const navmesh *mesh, uint32_t polygon, uint32_t edge, uint32_t neighbour)
{
    const NavPolygon *own = navmesh_polygon(mesh, polygon);
    const nav_tile *tile = &mesh->tiles[own->tile];
    const float *y = tile->plan.polygons[polygon - tile->polygons.first].y;
    const uint32_t next = edge + 1 < own->corners ? edge + 1 : 0;
    return (NavPortal){{{own->x[edge], y[edge], own->z[edge]}, {own->x[next], y[next], own->z[next]}},
                       neighbour,
                       (unsigned short)edge,
                       PORTAL_OUT | PORTAL_IN};
}

/* Cuts an edge on a tile's side down to the part that it shares with one which runs the other way. Both
 * edges come to the same verdict. */
static bool share_edge(const navmesh *mesh, uint32_t polygon, NavPortal *own, const NavPortal *other,
                       uint32_t axis)
{
    const float sense = own->ends[1][axis] > own->ends[0][axis] ? 1 : -1;
    for (uint32_t end = 0; end < 2; end++) {
        const float limit = other->ends[1 - end][axis];
        if ((limit - own->ends[end][axis]) * (end ? -sense : sense) > 0)
            own->ends[end][axis] = limit;
    }
    if (!((own->ends[1][axis] - own->ends[0][axis]) * sense > 0))
        return false;
    for (uint32_t end = 0; end < 2; end++)
        own->ends[end][1] = navmesh_height(mesh, polygon, own->ends[end][0], own->ends[end][2]);
    const float x = (own->ends[0][0] + own->ends[1][0]) / 2;
    const float z = (own->ends[0][2] + own->ends[1][2]) / 2;
    const float rise = navmesh_height(mesh, own->neighbour, x, z) - navmesh_height(mesh, polygon, x, z);
    return fabsf(rise) <= navmesh_climb(mesh) + 2 * mesh->recipe.cell_height;
}

static throng_status join_across(joining *self, uint32_t polygon, uint32_t edge, uint32_t side)
{
    const navmesh *mesh = self->mesh;
    const tile_place place = tile_beyond(mesh->tiles[navmesh_polygon(mesh, polygon)->tile].place, side);
    if (navmesh_awaits(mesh, place))
        return add_portal(self, whole_edge(mesh, polygon, edge, UNBUILT_POLYGON));
    const uint32_t tile = navmesh_find_tile(mesh, place);
    const uint32_t facing = PLAN_SIDE + (side + 2) % TILE_SIDES;
    for (uint32_t index = 0; tile != NO_TILE && index < mesh->tiles[tile].polygons.count; index++) {
        const plan_polygon *plan = &mesh->tiles[tile].plan.polygons[index];
        const uint32_t neighbour = mesh->tiles[tile].polygons.first + index;
        for (uint32_t i = 0; i < plan->corners; i++) {
            if (plan->neighbours[i] != facing)
                continue;
            NavPortal own = whole_edge(mesh, polygon, edge, neighbour);
            const NavPortal other = whole_edge(mesh, neighbour, i, polygon);
            if (share_edge(mesh, polygon, &own, &other, side % 2 ? 0 : 2))
                TRY(add_portal(self, own));
        }
    }
    return THRONG_OK;
}

static throng_status join_links(joining *self, uint32_t polygon)
{
    for (uint32_t i = 0; i < self->end_count; i++) {
        const nav_link *link = &self->mesh->links[self->link_ends[i] / 2];
        const uint32_t end = self->link_ends[i] % 2;
        if (link->ends[end].polygon != polygon)
            continue;
        NavPortal portal = {.neighbour = link->ends[1 - end].polygon,
                            .edge = (unsigned short)link->edge,
                            .ways = !link->one_way ? PORTAL_OUT | PORTAL_IN
                                    : end          ? PORTAL_IN
                                                   : PORTAL_OUT};
        memcpy(portal.ends[0], link->ends[end].point, sizeof portal.ends[0]);
        memcpy(portal.ends[1], link->ends[1 - end].point, sizeof portal.ends[1]);
        TRY(add_portal(self, portal));
    }
    return THRONG_OK;
}

static bool spans_edge(const NavPortal *portal, const NavPolygon *polygon)
{
    const uint32_t next = portal->edge + 1U < polygon->corners ? portal->edge + 1U : 0;
    return portal->neighbour != UNBUILT_POLYGON && portal->ends[0][0] == polygon->x[portal->edge] &&
           portal->ends[0][2] == polygon->z[portal->edge] && portal->ends[1][0] == polygon->x[next] &&
           portal->ends[1][2] == polygon->z[next];
}

/* Leaves `first_portal` counting from the tile's first. */
static throng_status join_polygon(joining *self, const nav_tile *tile, uint32_t index)
{
    const plan_polygon *plan = &tile->plan.polygons[index];
    const uint32_t polygon = tile->polygons.first + index;
    NavPolygon *own = (NavPolygon *)self->mesh->polygons.records + polygon;
    own->first_portal = self->count;
    for (uint32_t edge = 0; edge < plan->corners; edge++) {
        const uint32_t beyond = plan->neighbours[edge];
        if (beyond < PLAN_SIDE)
            TRY(add_portal(self, whole_edge(self->mesh, polygon, edge, tile->polygons.first + beyond)));
        else if (beyond != PLAN_WALL)
            TRY(join_across(self, polygon, edge, beyond - PLAN_SIDE));
    }
    own->open_edges = 0;
    for (uint32_t i = own->first_portal; i < self->count; i++)
        own->open_edges |= (uint32_t)spans_edge(&self->portals[i], own) << self->portals[i].edge;
    TRY(join_links(self, polygon));
    own->portal_count = self->count - own->first_portal;
    return THRONG_OK;
}

static throng_status join_tile(joining *self, nav_tile *tile)
{
    navmesh *mesh = self->mesh;
    self->count = self->end_count = 0;
    for (uint32_t i = 0; i < 2 * mesh->link_count; i++) {
        const nav_place *ends = mesh->links[i / 2].ends;
        if (ends[i % 2].polygon - tile->polygons.first < tile->polygons.count &&
            ends[1 - i % 2].polygon != NO_POLYGON)
            self->link_ends[self->end_count++] = i;
    }
    for (uint32_t i = 0; i < tile->polygons.count; i++)
        TRY(join_polygon(self, tile, i));
    pool_release(&mesh->portals, tile->portals, mesh->revision);
    tile->portals = pool_find_room(&mesh->portals, self->count);
    TRY(pool_take(&mesh->portals, tile->portals, mesh->revision, self->error));
    for (uint32_t i = 0; i < self->count; i++)
        ((NavPortal *)mesh->portals.records)[tile->portals.first + i] = self->portals[i];
    for (uint32_t i = 0; i < tile->polygons.count; i++)
        ((NavPolygon *)mesh->polygons.records)[tile->polygons.first + i].first_portal += tile->portals.first;
    pool_note_change(&mesh->polygons, tile->polygons, mesh->revision);
    tile->revision = mesh->revision;
    tile->needs_portals = false;
    return THRONG_OK;
}

static nav_link place_link(const navmesh *mesh, const throng_link *given, float snap_distance)
{
    nav_link made = {.edge = given->type == THRONG_LINK_LADDER ? PORTAL_LADDER : PORTAL_JUMP,
                     .one_way = given->one_way};
    for (uint32_t end = 0; end < 2; end++) {
        float point[3];
        navmesh_from_world(mesh, end ? given->to : given->from, point);
        made.ends[end] = navmesh_snap(mesh, point, snap_distance, snap_distance);
    }
    return made;
}

/* An end's polygon may have gone, but then its tile needs portals anyway. */
static void unsettle_link(navmesh *mesh, const nav_link *link)
{
    for (uint32_t end = 0; end < 2; end++)
        if (place_is_found(&link->ends[end]) && navmesh_polygon(mesh, link->ends[end].polygon)->corners)
            mesh->tiles[navmesh_polygon(mesh, link->ends[end].polygon)->tile].needs_portals = true;
}

static throng_status place_links(navmesh *mesh, const throng_link *links, uint32_t count, float snap_distance,
                                 throng_error *error)
{
    TRY(GROW_ARRAY(mesh->links, mesh->link_room, count, error));
    for (uint32_t i = 0; i < count || i < mesh->link_count; i++) {
        const nav_link none = {.ends = {{.polygon = NO_POLYGON}, {.polygon = NO_POLYGON}}};
        const nav_link before = i < mesh->link_count ? mesh->links[i] : none;
        mesh->links[i] = i < count ? place_link(mesh, &links[i], snap_distance) : none;
        if (memcmp((const char *)&before, (const char *)&mesh->links[i], sizeof before) != 0) {
            unsettle_link(mesh, &before);
            unsettle_link(mesh, &mesh->links[i]);
        }
    }
    mesh->link_count = count;
    return THRONG_OK;
}

static throng_status join_tiles(joining *self)
{
    navmesh *mesh = self->mesh;
    TRY(RESIZE_ARRAY(self->link_ends, 2 * (size_t)mesh->link_count + 1, self->error));
    for (uint32_t i = 0; i < mesh->tile_count; i++)
        if (mesh->tiles[i].needs_portals)
            TRY(join_tile(self, &mesh->tiles[i]));
    return THRONG_OK;
}

throng_status navmesh_join(navmesh *self, const throng_link *links, uint32_t count, float snap_distance,
                           throng_error *error)
{
    TRY(place_links(self, links, count, snap_distance, error));
    joining work = {.mesh = self, .error = error};
    const throng_status status = join_tiles(&work);
    free(work.portals);
    free(work.link_ends);
    TRY(status);
    self->unsettled = false;
    TRY(navmesh_reserve_search(self, error));
    return navmesh_find_islands(self, error);
}

void navmesh_point_beyond(const navmesh *self, const NavPortal *portal, float point[3])
{
    memcpy(point, portal->ends[1], sizeof portal->ends[1]);
    if (portal->edge >= NAV_CORNERS)
        return;
    const float along_x = portal->ends[1][0] - portal->ends[0][0];
    const float along_z = portal->ends[1][2] - portal->ends[0][2];
    const float outwards = (float)tile_side(&self->recipe) / 2 / (fabsf(along_x) + fabsf(along_z));
    point[0] -= along_x / 2 + along_z * outwards;
    point[2] -= along_z / 2 - along_x * outwards;
}

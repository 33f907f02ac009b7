/* The navmeshes as lines. */
#include "level/navigation.h"

/* Above the floor, which would otherwise hide the lines, in metres. */
#define LIFT 0.04

enum { ARC_PIECES = 8 };

static void lifted(const navmesh *mesh, const float point[3], double world[3])
{
    navmesh_to_world(mesh, point, world);
    world[1] += LIFT;
}

static void draw_between(const navmesh *mesh, const float from[3], const float to[3], ink colour,
                         canvas *sheet)
{
    double ends[2][3];
    lifted(mesh, from, ends[0]);
    lifted(mesh, to, ends[1]);
    draw_line(sheet, ends[0], ends[1], colour);
}

/* Walls are bright, and edges between polygons faint. */
static void draw_polygon(const navmesh *mesh, uint32_t number, ink colour, canvas *sheet)
{
    const NavPolygon *polygon = navmesh_polygon(mesh, number);
    const nav_tile *tile = &mesh->tiles[polygon->tile];
    const float *y = tile->plan.polygons[number - tile->polygons.first].y;
    uint32_t crossed = 0;
    for (uint32_t i = 0; i < polygon->portal_count; i++) {
        const NavPortal *portal = navmesh_portal(mesh, polygon->first_portal + i);
        crossed |= 1U << portal->edge;
        if (portal->edge < NAV_CORNERS && portal->neighbour > number)
            draw_between(mesh, portal->ends[0], portal->ends[1],
                         portal->neighbour == UNBUILT_POLYGON ? INK_ORANGE : ink_faded(colour, 0.2), sheet);
    }
    for (uint32_t i = 0; i < polygon->corners; i++) {
        const uint32_t next = (i + 1) % polygon->corners;
        if (!(crossed >> i & 1))
            draw_between(mesh, (float[]){polygon->x[i], y[i], polygon->z[i]},
                         (float[]){polygon->x[next], y[next], polygon->z[next]}, colour, sheet);
    }
}

static void draw_link(const navmesh *mesh, const nav_link *link, canvas *sheet)
{
    double from[3];
    double to[3];
    lifted(mesh, link->ends[0].point, from);
    lifted(mesh, link->ends[1].point, to);
    const ink colour =
        place_is_found(&link->ends[0]) && place_is_found(&link->ends[1]) ? INK_YELLOW : INK_RED;
    const double bow =
        link->edge == PORTAL_JUMP ? distance_between(link->ends[0].point, link->ends[1].point) : 0;
    double points[ARC_PIECES + 1][3];
    for (uint32_t i = 0; i <= ARC_PIECES; i++) {
        const double share = (double)i / ARC_PIECES;
        for (uint32_t axis = 0; axis < 3; axis++)
            points[i][axis] = from[axis] + share * (to[axis] - from[axis]);
        points[i][1] += bow * share * (1 - share);
    }
    for (uint32_t i = 0; i < ARC_PIECES; i++)
        (link->one_way && i + 1 == ARC_PIECES ? draw_arrow : draw_line)(sheet, points[i], points[i + 1],
                                                                        colour);
}

void navigation_draw(const navigation *self, uint32_t place, canvas *sheet)
{
    static const ink inks[] = {INK_CYAN, INK_GREEN, INK_VIOLET, INK_WHITE};
    const navmesh *mesh = &self->meshes[place];
    for (uint32_t i = 0; i < mesh->link_count; i++)
        draw_link(mesh, &mesh->links[i], sheet);
    for (uint32_t i = 0; i < mesh->polygons.count && !canvas_is_full(sheet); i++)
        if (navmesh_polygon(mesh, i)->corners)
            draw_polygon(mesh, i, inks[place % COUNT_OF(inks)], sheet);
}

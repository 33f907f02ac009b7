/* Turns a tile's plan into the navmesh's records, and into bins for finding them. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "level/navmesh_edit.h"

/* A polygon whose details all lie this near to one plane, in metres, does without them. */
#define FLATNESS 0.02F

enum { BIN_COUNT = TILE_BINS * TILE_BINS };

/* From whole cells, so that the tiles on both sides of a border agree on it to the last bit. */
static float coordinate_of(const navmesh *self, int32_t tile, uint16_t cell, uint32_t axis)
{
    return (float)(((double)tile * self->recipe.cells + cell) * self->recipe.cell_size - self->origin[axis]);
}

/* The centre, the area and the mean slope of a fan of triangles. */
static void fit_plane(NavPolygon *made, const float *y)
{
    float normal[3] = {0};
    float sum[3] = {0};
    for (uint32_t i = 1; i < made->corners; i++) {
        const uint32_t next = (i + 1) % made->corners;
        const float u[3] = {made->x[i] - made->x[0], y[i] - y[0], made->z[i] - made->z[0]};
        const float v[3] = {made->x[next] - made->x[0], y[next] - y[0], made->z[next] - made->z[0]};
        for (uint32_t axis = 0; axis < 3; axis++) {
            normal[axis] += u[(axis + 1) % 3] * v[(axis + 2) % 3] - u[(axis + 2) % 3] * v[(axis + 1) % 3];
            sum[axis] += u[axis] / (float)made->corners;
        }
    }
    made->centre[0] = made->x[0] + sum[0];
    made->centre[1] = y[0] + sum[1];
    made->centre[2] = made->z[0] + sum[2];
    if (normal[1] > 1e-6F) {
        made->area = normal[1] / 2;
        made->slope[0] = -normal[0] / normal[1];
        made->slope[1] = -normal[2] / normal[1];
    }
}

static NavDetail placed_detail(const navmesh *self, tile_place place, NavDetail detail)
{
    for (uint32_t i = 0; i < 3; i++) {
        detail.corners[i][0] += coordinate_of(self, place.x, 0, 0);
        detail.corners[i][2] += coordinate_of(self, place.z, 0, 2);
    }
    return detail;
}

static bool is_flat(const navmesh *self, tile_place place, const NavPolygon *polygon,
                    const NavDetail *details, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        const NavDetail placed = placed_detail(self, place, details[i]);
        for (uint32_t corner = 0; corner < 3; corner++) {
            const float *point = placed.corners[corner];
            if (fabsf(plane_height(polygon, point[0], point[2]) - point[1]) > FLATNESS)
                return false;
        }
    }
    return true;
}

static NavPolygon placed_polygon(const navmesh *self, uint32_t tile, const plan_polygon *plan)
{
    const nav_tile *own = &self->tiles[tile];
    NavPolygon made = {.corners = plan->corners, .born = own->born, .tile = tile};
    for (uint32_t i = 0; i < NAV_CORNERS; i++) {
        made.x[i] = coordinate_of(self, own->place.x, plan->x[i < plan->corners ? i : 0], 0);
        made.z[i] = coordinate_of(self, own->place.z, plan->z[i < plan->corners ? i : 0], 2);
    }
    fit_plane(&made, plan->y);
    return made;
}

static bool overlaps_bin(const plan_polygon *polygon, int32_t cells, int32_t bin)
{
    /* In eighths of a cell, with one to spare for the rounding of a point. */
    const int64_t low[2] = {bin % TILE_BINS * cells - 1, bin / TILE_BINS * cells - 1};
    const int64_t high[2] = {low[0] + cells + 2, low[1] + cells + 2};
    uint32_t outside = 0xF;
    for (uint32_t i = 0; i < polygon->corners; i++) {
        const uint32_t next = (i + 1) % polygon->corners;
        const int64_t x = (int64_t)polygon->x[i] * TILE_BINS;
        const int64_t z = (int64_t)polygon->z[i] * TILE_BINS;
        const int64_t along_x = polygon->x[next] - polygon->x[i];
        const int64_t along_z = polygon->z[next] - polygon->z[i];
        if (along_z * ((along_z > 0 ? high : low)[0] - x) < along_x * ((along_x > 0 ? low : high)[1] - z))
            return false;
        outside &= (uint32_t)((x < low[0]) | (x > high[0]) << 1 | (z < low[1]) << 2 | (z > high[1]) << 3);
    }
    return !outside;
}

static throng_status fill_bins(nav_tile *own, int32_t cells, throng_error *error)
{
    free(own->bins);
    own->bins = NULL;
    uint32_t room = 0;
    uint32_t used = BIN_COUNT + 1;
    for (int32_t bin = 0; bin < BIN_COUNT && own->polygons.count; bin++) {
        TRY(GROW_ARRAY(own->bins, room, used + own->polygons.count, error));
        own->bins[bin] = used;
        for (uint32_t i = 0; i < own->polygons.count; i++)
            if (overlaps_bin(&own->plan.polygons[i], cells, bin))
                own->bins[used++] = own->polygons.first + i;
        own->bins[BIN_COUNT] = used;
    }
    return THRONG_OK;
}

/* Returns how many details they need. */
static uint32_t lay_polygons(navmesh *self, uint32_t tile)
{
    const nav_tile *own = &self->tiles[tile];
    const NavDetail *details = own->plan.details;
    uint32_t needed = 0;
    for (uint32_t i = 0; i < own->polygons.count; i++) {
        const plan_polygon *plan = &own->plan.polygons[i];
        NavPolygon *made = (NavPolygon *)self->polygons.records + own->polygons.first + i;
        *made = placed_polygon(self, tile, plan);
        if (plan->detail_count && !is_flat(self, own->place, made, details, plan->detail_count))
            made->detail_count = plan->detail_count;
        details += plan->detail_count;
        needed += made->detail_count;
    }
    return needed;
}

static void lay_details(navmesh *self, const nav_tile *own)
{
    NavDetail *laid = self->details.records;
    uint32_t next = own->details.first;
    for (uint32_t i = 0, planned = 0; i < own->polygons.count;
         planned += own->plan.polygons[i++].detail_count) {
        NavPolygon *made = (NavPolygon *)self->polygons.records + own->polygons.first + i;
        made->first_detail = next;
        for (uint32_t detail = 0; detail < made->detail_count; detail++)
            laid[next++] = placed_detail(self, own->place, own->plan.details[planned + detail]);
    }
}

throng_status navmesh_lay_tile(navmesh *self, uint32_t tile, throng_error *error)
{
    nav_tile *own = &self->tiles[tile];
    TRY(pool_take(&self->polygons, own->polygons, self->revision, error));
    own->details = pool_find_room(&self->details, lay_polygons(self, tile));
    TRY(pool_take(&self->details, own->details, self->revision, error));
    lay_details(self, own);
    return fill_bins(own, self->recipe.cells, error);
}

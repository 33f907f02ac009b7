/* Turns a tile's plan into the navmesh's records, and into bins for finding them. */
#include "base/memory.h"
#include "base/number_set.h"
#include "level/navmesh_edit.h"

/* A polygon whose details all lie this near to one plane, in metres, does without them. */
#define FLATNESS 0.02F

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

/* The bins along one axis that the corners span. All is in eighths of a cell here and below, and a bin has
 * one to spare on each side for the rounding of a point. */
static void span_bins(const uint16_t *corners, uint32_t count, int32_t cells, int32_t span[2])
{
    int32_t low = corners[0], high = corners[0];
    for (uint32_t i = 1; i < count; i++) {
        low = corners[i] < low ? corners[i] : low;
        high = corners[i] > high ? corners[i] : high;
    }
    span[0] = low ? (low * TILE_BINS - 2) / cells : 0;
    span[1] = high < cells ? (high * TILE_BINS + 1) / cells : TILE_BINS - 1;
}

static uint64_t bins_overlapped(const plan_polygon *polygon, int32_t cells)
{
    int32_t across[2], along[2];
    span_bins(polygon->x, polygon->corners, cells, across);
    span_bins(polygon->z, polygon->corners, cells, along);
    /* How far inside each edge the innermost corner of the first bin is, and what a step to the next adds. */
    int32_t inside[NAV_CORNERS] = {0}, per_x[NAV_CORNERS] = {0}, per_z[NAV_CORNERS] = {0};
    for (uint32_t i = 0, last = polygon->corners - 1; i < polygon->corners; last = i++) {
        const int32_t x = polygon->x[i] - polygon->x[last], z = polygon->z[i] - polygon->z[last];
        inside[i] = z * ((z > 0 ? cells + 1 : -1) - polygon->x[last] * TILE_BINS) -
                    x * ((x > 0 ? -1 : cells + 1) - polygon->z[last] * TILE_BINS);
        per_x[i] = z * cells;
        per_z[i] = -x * cells;
    }
    uint64_t bins = 0;
    for (int32_t z = along[0]; z <= along[1]; z++)
        for (int32_t x = across[0]; x <= across[1]; x++) {
            int32_t signs = 0;
            for (uint32_t i = 0; i < NAV_CORNERS; i++)
                signs |= inside[i] + per_x[i] * x + per_z[i] * z;
            bins |= (uint64_t)(signs >= 0) << (z * TILE_BINS + x);
        }
    return bins;
}

/* In records of the pool: a polygon's details, and after them their index. */
static uint32_t detail_records(uint32_t count)
{
    const size_t words = (size_t)2 * DETAIL_STRIPS * DETAIL_SET_WORDS(count);
    return count <= MOST_UNINDEXED_DETAILS
               ? count
               : count + (uint32_t)((sizeof(NavDetailIndex) + words * sizeof(uint32_t)) / sizeof(NavDetail)) +
                     1;
}

/* The records that follow the details are zero. */
static void index_details(const NavPolygon *polygon, NavDetail *details)
{
    NavDetailIndex *index = (NavDetailIndex *)(details + polygon->detail_count);
    const uint32_t words = DETAIL_SET_WORDS(polygon->detail_count);
    for (size_t axis = 0; axis < 2; axis++) {
        const float *corners = axis ? polygon->z : polygon->x;
        float high = index->low[axis] = corners[0];
        for (uint32_t i = 1; i < polygon->corners; i++) {
            index->low[axis] = fminf(index->low[axis], corners[i]);
            high = fmaxf(high, corners[i]);
        }
        index->strips_a_metre[axis] = DETAIL_STRIPS / (high - index->low[axis] + FLATNESS);
        uint32_t *sets = (uint32_t *)(index + 1) + axis * DETAIL_STRIPS * words;
        for (uint32_t i = 0; i < polygon->detail_count; i++) {
            uint32_t strips = 0;
            for (uint32_t corner = 0; corner < 3; corner++)
                strips |= 1U << DETAIL_STRIP(index, axis, details[i].corners[corner][2 * axis]);
            for (uint32_t strip = lowest_bit(strips); strips >> strip; strip++)
                sets[strip * words + i / 32] |= 1U << i % 32;
        }
    }
}

/* Returns how many records their details need. */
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
        needed += detail_records(made->detail_count);
        self->bins_of[own->polygons.first + i] = bins_overlapped(plan, self->recipe.cells);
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
            laid[next + detail] = placed_detail(self, own->place, own->plan.details[planned + detail]);
        if (made->detail_count > MOST_UNINDEXED_DETAILS)
            index_details(made, laid + next);
        next += detail_records(made->detail_count);
    }
}

throng_status navmesh_lay_tile(navmesh *self, uint32_t tile, throng_error *error)
{
    nav_tile *own = &self->tiles[tile];
    TRY(pool_take(&self->polygons, own->polygons, self->revision, error));
    TRY(GROW_ARRAY(self->bins_of, self->bin_room, self->polygons.count, error));
    own->details = pool_find_room(&self->details, lay_polygons(self, tile));
    TRY(pool_take(&self->details, own->details, self->revision, error));
    lay_details(self, own);
    return THRONG_OK;
}

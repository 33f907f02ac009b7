/* Recast's stages for one tile. This is the library's only C++. */
#include "level/recast.h"

#include <recastnavigation/Recast.h>
#include <stdlib.h>

namespace
{

/* How far a wall's edge may stray from the cells' outline, in cells. */
constexpr float OUTLINE_ERROR = 1.1F;
constexpr float DETAIL_SPACING = 3; /* cells */
constexpr float DETAIL_ERROR = 2;   /* cell heights */

class listener : public rcContext
{
  public:
    bool complained() const
    {
        return heard;
    }

  private:
    void doLog(rcLogCategory category, const char * /*message*/, int /*length*/) override
    {
        heard |= category != RC_LOG_PROGRESS;
    }
    bool heard = false;
};

struct tile_builder {
    const tile_recipe &recipe;
    const float base;
    const float cell = static_cast<float>(recipe.cell_size);
    const int border = recipe.radius + TILE_MARGIN;
    listener context{};
    rcCompactHeightfield floors{};
    rcPolyMesh layers{};
    rcPolyMesh strips{};
    const rcPolyMesh *outline = &layers;
};

bool start_field(tile_builder &self, rcHeightfield &field)
{
    const float near = -static_cast<float>(self.border) * self.cell;
    const float far = static_cast<float>(self.recipe.cells + self.border) * self.cell;
    const float low[3] = {near, self.base, near};
    const float high[3] = {far, self.base + RC_SPAN_MAX_HEIGHT * self.recipe.cell_height, far};
    const int side = self.recipe.cells + 2 * self.border;
    return rcCreateHeightfield(&self.context, field, side, side, low, high, self.cell,
                               self.recipe.cell_height);
}

bool rasterise(tile_builder &self, const tile_triangle *first, const tile_triangle *end, rcHeightfield &field)
{
    for (const tile_triangle *next = first; next != end; next++)
        if (!rcRasterizeTriangle(&self.context, next->corners[0], next->corners[1], next->corners[2],
                                 next->walkable ? RC_WALKABLE_AREA : RC_NULL_AREA, field, self.recipe.climb))
            return false;
    return true;
}

/* Fills each column from the skin's lowest point to its highest, so that there is no floor inside. */
bool add_solid(tile_builder &self, const tile_triangle *first, const tile_triangle *end, rcHeightfield &field)
{
    rcHeightfield skin;
    if (!start_field(self, skin) || !rasterise(self, first, end, skin))
        return false;
    for (int column = 0; column < skin.width * skin.height; column++) {
        const rcSpan *bottom = skin.spans[column];
        const rcSpan *top = bottom;
        while (top && top->next)
            top = top->next;
        if (top && !rcAddSpan(&self.context, field, column % skin.width, column / skin.width, bottom->smin,
                              top->smax, top->area, self.recipe.climb))
            return false;
    }
    return true;
}

bool find_floors(tile_builder &self, const tile_triangle *first, const tile_triangle *end)
{
    rcHeightfield field;
    if (!start_field(self, field))
        return false;
    for (const tile_triangle *next = first; first != end; first = next) {
        while (next != end && next->solid == first->solid)
            next++;
        if (!(first->solid ? add_solid : rasterise)(self, first, next, field))
            return false;
    }
    const tile_recipe &recipe = self.recipe;
    rcFilterLowHangingWalkableObstacles(&self.context, recipe.climb, field);
    rcFilterLedgeSpans(&self.context, recipe.height, recipe.climb, field);
    rcFilterWalkableLowHeightSpans(&self.context, recipe.height, field);
    return rcBuildCompactHeightfield(&self.context, recipe.height, recipe.climb, field, self.floors) &&
           rcErodeWalkableArea(&self.context, recipe.radius, self.floors);
}

bool outline_regions(tile_builder &self, rcPolyMesh &outline)
{
    rcContourSet contours;
    return rcBuildContours(&self.context, self.floors, OUTLINE_ERROR, 0, contours) &&
           (contours.nconts == 0 || rcBuildPolyMesh(&self.context, contours, NAV_CORNERS, outline));
}

/* Layers take about half the time of a watershed, and give as few polygons. Where Recast cannot cut a hole
 * out of one it only complains, and the floor would run through a wall; strips are uglier, but have no holes.
 */
bool find_polygons(tile_builder &self)
{
    const int least_area = rcSqr(self.recipe.radius + 1);
    if (rcBuildLayerRegions(&self.context, self.floors, self.border, least_area) &&
        outline_regions(self, self.layers) && !self.context.complained())
        return true;
    self.outline = &self.strips;
    return rcBuildRegionsMonotone(&self.context, self.floors, self.border, least_area, 0) &&
           outline_regions(self, self.strips);
}

/* Most tiles of most levels are, and the details are then not worth their time. */
bool floors_are_level(const rcCompactHeightfield &floors)
{
    constexpr int REGIONS = 256;
    int heights[REGIONS] = {};
    for (int i = 0; i < floors.spanCount; i++) {
        const rcCompactSpan &span = floors.spans[i];
        if (span.reg == 0 || span.reg & RC_BORDER_REG)
            continue;
        int &height = heights[span.reg % REGIONS];
        if (height != 0 && height != span.y + 1)
            return false;
        height = span.y + 1;
    }
    return true;
}

template <typename record> bool lengthen(record *&records, uint32_t count)
{
    void *longer = realloc(records, (count + size_t{1}) * sizeof(record));
    if (longer)
        records = static_cast<record *>(longer);
    return longer != nullptr;
}

plan_polygon copy_polygon(const tile_builder &self, size_t index, uint32_t first)
{
    const unsigned short *numbers = self.outline->polys + index * 2 * NAV_CORNERS;
    plan_polygon made = {};
    for (uint32_t i = 0; i < NAV_CORNERS && numbers[i] != RC_MESH_NULL_IDX; i++) {
        const unsigned short *corner = self.outline->verts + size_t{3} * numbers[i];
        const unsigned short beyond = numbers[NAV_CORNERS + i];
        made.x[i] = corner[0];
        made.y[i] = self.base + static_cast<float>(corner[1]) * self.recipe.cell_height;
        made.z[i] = corner[2];
        made.neighbours[i] = static_cast<uint16_t>(beyond & PLAN_SIDE ? beyond : beyond + first);
        made.corners++;
    }
    return made;
}

bool copy_details(const tile_builder &self, const rcPolyMeshDetail &from, plan_polygon *polygons,
                  tile_plan &plan)
{
    if (!lengthen(plan.details, plan.detail_count + static_cast<uint32_t>(from.ntris)))
        return false;
    for (size_t index = 0; index < static_cast<size_t>(from.nmeshes); index++) {
        const unsigned *ranges = from.meshes + 4 * index;
        polygons[index].detail_count = ranges[3];
        for (size_t triangle = ranges[2]; triangle < ranges[2] + ranges[3]; triangle++) {
            NavDetail &made = plan.details[plan.detail_count++];
            for (size_t i = 0; i < 3; i++) {
                rcVcopy(made.corners[i], from.verts + size_t{3} * (ranges[0] + from.tris[4 * triangle + i]));
                made.corners[i][1] -= self.recipe.cell_height; /* Recast lifts them by this */
            }
        }
    }
    return true;
}

bool add_details(tile_builder &self, plan_polygon *polygons, tile_plan &plan)
{
    rcPolyMeshDetail *details = rcAllocPolyMeshDetail();
    const bool added =
        details &&
        rcBuildPolyMeshDetail(&self.context, *self.outline, self.floors, DETAIL_SPACING * self.cell,
                              DETAIL_ERROR * self.recipe.cell_height, *details) &&
        copy_details(self, *details, polygons, plan);
    rcFreePolyMeshDetail(details);
    return added;
}

} // namespace

bool recast_add_floors(const tile_recipe *recipe, const tile_triangle *triangles, uint32_t count, float base,
                       tile_plan *plan)
{
    tile_builder self{*recipe, base};
    if (!find_floors(self, triangles, triangles + count) || !find_polygons(self))
        return false;
    const uint32_t first = plan->polygon_count;
    const auto added = static_cast<uint32_t>(self.outline->npolys);
    if (first + added >= PLAN_SIDE || !lengthen(plan->polygons, first + added))
        return false;
    for (uint32_t i = 0; i < added; i++)
        plan->polygons[plan->polygon_count++] = copy_polygon(self, i, first);
    return added == 0 || floors_are_level(self.floors) || add_details(self, plan->polygons + first, *plan);
}

/* Recast's usual pipeline in one piece, and Detour's search. */
#include "detour.h"

#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include <cmath>
#include <vector>

struct detour {
    dtNavMesh mesh;
    dtNavMeshQuery query;
};

namespace
{

constexpr float CELL = 0.1F;
constexpr float LAYER = 0.05F;
constexpr int RADIUS = 4;
constexpr int HEIGHT = 36;
constexpr int CLIMB = 8;
constexpr int MOST_POLYGONS = 2048;

bool find_floors(rcContext *context, const float *corners, int count, rcCompactHeightfield &floors)
{
    float low[3];
    float high[3];
    rcCalcBounds(corners, 3 * count, low, high);
    low[1] -= LAYER / 2;
    high[1] += LAYER;
    int width = 0;
    int depth = 0;
    rcCalcGridSize(low, high, CELL, &width, &depth);
    rcHeightfield field;
    if (!rcCreateHeightfield(context, field, width, depth, low, high, CELL, LAYER))
        return false;
    static const int windings[] = {0, 1, 2, 0, 2, 1};
    for (const float *next = corners; next != corners + 9 * static_cast<size_t>(count); next += 9) {
        unsigned char areas[2] = {};
        rcMarkWalkableTriangles(context, 45, next, 3, windings, 2, areas);
        rcRasterizeTriangle(context, next, next + 3, next + 6, rcMax(areas[0], areas[1]), field, CLIMB);
    }
    rcFilterLowHangingWalkableObstacles(context, CLIMB, field);
    rcFilterLedgeSpans(context, HEIGHT, CLIMB, field);
    rcFilterWalkableLowHeightSpans(context, HEIGHT, field);
    return rcBuildCompactHeightfield(context, HEIGHT, CLIMB, field, floors) &&
           rcErodeWalkableArea(context, RADIUS, floors) && rcBuildDistanceField(context, floors) &&
           rcBuildRegions(context, floors, 0, 25, 1000);
}

bool give_to_detour(rcPolyMesh &polygons, const rcPolyMeshDetail &details, detour &self)
{
    const std::vector<unsigned short> flags(static_cast<size_t>(polygons.npolys), 1);
    dtNavMeshCreateParams given = {};
    given.verts = polygons.verts;
    given.vertCount = polygons.nverts;
    given.polys = polygons.polys;
    given.polyAreas = polygons.areas;
    given.polyFlags = flags.data();
    given.polyCount = polygons.npolys;
    given.nvp = polygons.nvp;
    given.detailMeshes = details.meshes;
    given.detailVerts = details.verts;
    given.detailVertsCount = details.nverts;
    given.detailTris = details.tris;
    given.detailTriCount = details.ntris;
    given.walkableClimb = CLIMB * LAYER;
    given.cs = CELL;
    given.ch = LAYER;
    rcVcopy(given.bmin, polygons.bmin);
    rcVcopy(given.bmax, polygons.bmax);
    unsigned char *data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&given, &data, &size) &&
           dtStatusSucceed(self.mesh.init(data, size, DT_TILE_FREE_DATA)) &&
           dtStatusSucceed(self.query.init(&self.mesh, 65535));
}

} // namespace

detour *detour_create(const float *corners, uint32_t triangle_count)
{
    rcContext context(false);
    rcCompactHeightfield floors;
    rcContourSet contours;
    rcPolyMesh polygons;
    rcPolyMeshDetail *details = rcAllocPolyMeshDetail();
    auto *self = new detour;
    const bool made = find_floors(&context, corners, static_cast<int>(triangle_count), floors) &&
                      rcBuildContours(&context, floors, 1.1F, 120, contours) &&
                      rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, polygons) &&
                      rcBuildPolyMeshDetail(&context, polygons, floors, 1, 0.2F, *details) &&
                      give_to_detour(polygons, *details, *self);
    rcFreePolyMeshDetail(details);
    if (!made)
        delete self;
    return made ? self : nullptr;
}

void detour_destroy(detour *self)
{
    delete self;
}

double detour_path_length(detour *self, const double from[3], const double to[3])
{
    const dtQueryFilter filter;
    const float reach[3] = {2, 2, 2};
    dtPolyRef ends[2] = {};
    float points[2][3];
    for (int end = 0; end < 2; end++) {
        const double *given = end ? to : from;
        const float point[3] = {static_cast<float>(given[0]), static_cast<float>(given[1]),
                                static_cast<float>(given[2])};
        self->query.findNearestPoly(point, reach, &filter, &ends[end], points[end]);
    }
    dtPolyRef path[MOST_POLYGONS];
    int count = 0;
    self->query.findPath(ends[0], ends[1], points[0], points[1], &filter, path, &count, MOST_POLYGONS);
    if (count == 0 || path[count - 1] != ends[1])
        return INFINITY;
    float corners[MOST_POLYGONS][3];
    self->query.findStraightPath(points[0], points[1], path, count, corners[0], nullptr, nullptr, &count,
                                 MOST_POLYGONS);
    double length = 0;
    for (int i = 1; i < count; i++)
        length += rcVdist(corners[i - 1], corners[i]);
    return length;
}

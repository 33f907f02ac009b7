/* The crowd's peer: DetourCrowd on a tiled Recast mesh of the same grain as Throng's. It has the settings of
 * Recast's own demonstration, with the cheapest of its four levels of avoidance. */
#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourCrowd.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

extern "C" {
#include "arrivals.h"
#include "cli/measure.h"
#include "exchange.h"
#include "program.h"
}

namespace
{

constexpr float LAYER = 0.05F;
constexpr float HEIGHT = 1.8F;
constexpr float CLIMB = 0.4F;
constexpr int REFERENCE_BITS = 22; /* for a tile and a polygon together */

struct input {
    peer_task task;
    crowd_settings settings;
    std::vector<float> vertices, goals, columns;
    std::vector<int> indices;
};

template <typename item> void receive_all(std::vector<item> &items, size_t count)
{
    items.resize(count);
    receive(items.data(), count * sizeof(item));
}

/* Faces count whichever way they are wound, as they do for Throng. */
void rasterise(rcContext &context, const input &given, rcHeightfield &field)
{
    const float *vertices = given.vertices.data();
    const int vertex_count = static_cast<int>(given.settings.vertex_count);
    for (size_t first = 0; first < given.indices.size(); first += 3) {
        const int *own = &given.indices[first];
        const int both[6] = {own[0], own[1], own[2], own[0], own[2], own[1]};
        unsigned char areas[2] = {};
        rcMarkWalkableTriangles(&context, 45, vertices, vertex_count, both, 2, areas);
        rcRasterizeTriangle(&context, vertices + 3L * own[0], vertices + 3L * own[1], vertices + 3L * own[2],
                            rcMax(areas[0], areas[1]), field, static_cast<int>(CLIMB / LAYER));
    }
}

bool make_polygons(const input &given, const float corner[3], float top, rcPolyMesh &polygons,
                   rcPolyMeshDetail &details)
{
    const float cell = given.settings.cell_size;
    const int radius = static_cast<int>(ceilf(given.settings.radius / cell - 0.01F));
    const int border = radius + 3;
    const int cells = static_cast<int>(given.settings.tile_cells) + 2 * border;
    const int height = static_cast<int>(HEIGHT / LAYER);
    const int climb = static_cast<int>(CLIMB / LAYER);
    const float margin = static_cast<float>(border) * cell;
    const float low[3] = {corner[0] - margin, corner[1], corner[2] - margin};
    const float high[3] = {low[0] + static_cast<float>(cells) * cell, top,
                           low[2] + static_cast<float>(cells) * cell};
    rcContext context(false);
    rcHeightfield field;
    rcCompactHeightfield floors;
    rcContourSet contours;
    if (!rcCreateHeightfield(&context, field, cells, cells, low, high, cell, LAYER))
        return false;
    rasterise(context, given, field);
    rcFilterLowHangingWalkableObstacles(&context, climb, field);
    rcFilterLedgeSpans(&context, height, climb, field);
    rcFilterWalkableLowHeightSpans(&context, height, field);
    return rcBuildCompactHeightfield(&context, height, climb, field, floors) &&
           rcErodeWalkableArea(&context, radius, floors) && rcBuildDistanceField(&context, floors) &&
           rcBuildRegions(&context, floors, border, 64, 400) &&
           rcBuildContours(&context, floors, 1.3F, static_cast<int>(12 / cell), contours) &&
           rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, polygons) &&
           rcBuildPolyMeshDetail(&context, polygons, floors, 1.8F, 0.2F, details);
}

void add_tile(const input &given, int x, int z, float top, dtNavMesh &mesh)
{
    const dtNavMeshParams &layout = *mesh.getParams();
    const float corner[3] = {layout.orig[0] + static_cast<float>(x) * layout.tileWidth, layout.orig[1],
                             layout.orig[2] + static_cast<float>(z) * layout.tileHeight};
    rcPolyMesh polygons;
    rcPolyMeshDetail details = {};
    if (!make_polygons(given, corner, top, polygons, details))
        give_up("Recast cannot build a tile");
    if (polygons.npolys == 0)
        return;
    const std::vector<unsigned short> flags(static_cast<size_t>(polygons.npolys), 1);
    dtNavMeshCreateParams tile = {};
    tile.verts = polygons.verts;
    tile.vertCount = polygons.nverts;
    tile.polys = polygons.polys;
    tile.polyAreas = polygons.areas;
    tile.polyFlags = flags.data();
    tile.polyCount = polygons.npolys;
    tile.nvp = polygons.nvp;
    tile.detailMeshes = details.meshes;
    tile.detailVerts = details.verts;
    tile.detailVertsCount = details.nverts;
    tile.detailTris = details.tris;
    tile.detailTriCount = details.ntris;
    tile.tileX = x;
    tile.tileY = z;
    tile.walkableHeight = HEIGHT;
    tile.walkableRadius = given.settings.radius;
    tile.walkableClimb = CLIMB;
    tile.cs = given.settings.cell_size;
    tile.ch = LAYER;
    tile.buildBvTree = true;
    rcVcopy(tile.bmin, polygons.bmin);
    rcVcopy(tile.bmax, polygons.bmax);
    unsigned char *data = nullptr;
    int size = 0;
    if (polygons.npolys > layout.maxPolys || !dtCreateNavMeshData(&tile, &data, &size) ||
        dtStatusFailed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)))
        give_up("the level is too large for Detour's references");
}

void build_mesh(const input &given, dtNavMesh &mesh)
{
    dtNavMeshParams layout = {};
    float high[3];
    rcCalcBounds(given.vertices.data(), static_cast<int>(given.settings.vertex_count), layout.orig, high);
    layout.orig[1] -= LAYER / 2;
    layout.tileWidth = layout.tileHeight =
        given.settings.cell_size * static_cast<float>(given.settings.tile_cells);
    const int columns = static_cast<int>((high[0] - layout.orig[0]) / layout.tileWidth) + 1;
    const int rows = static_cast<int>((high[2] - layout.orig[2]) / layout.tileWidth) + 1;
    const unsigned tiles = dtNextPow2(static_cast<unsigned>(columns * rows));
    layout.maxTiles = static_cast<int>(tiles);
    layout.maxPolys = (1 << REFERENCE_BITS) / layout.maxTiles;
    if (dtStatusFailed(mesh.init(&layout)))
        give_up("the level is too large for Detour's references");
    for (int tile = 0; tile < columns * rows; tile++)
        add_tile(given, tile % columns, tile / columns, high[1] + LAYER, mesh);
}

void gather_crowd(const input &given, dtNavMesh &mesh, dtCrowd &crowd)
{
    const size_t count = given.task.agents;
    if (!crowd.init(static_cast<int>(count), given.settings.radius, &mesh))
        give_up("out of memory");
    dtObstacleAvoidanceParams avoidance = *crowd.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5F;
    avoidance.adaptiveDivs = 5;
    avoidance.adaptiveRings = 2;
    avoidance.adaptiveDepth = 1;
    crowd.setObstacleAvoidanceParams(0, &avoidance);
    dtCrowdAgentParams body = {};
    body.radius = given.settings.radius;
    body.height = HEIGHT;
    body.maxAcceleration = given.settings.acceleration;
    body.maxSpeed = given.settings.speed;
    body.collisionQueryRange = 12 * body.radius;
    body.pathOptimizationRange = 30 * body.radius;
    body.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO |
                       DT_CROWD_OBSTACLE_AVOIDANCE;
    for (size_t i = 0; i < count; i++) {
        const float start[3] = {given.columns[i], given.columns[count + i], given.columns[2 * count + i]};
        dtPolyRef polygon = 0;
        float goal[3];
        crowd.getNavMeshQuery()->findNearestPoly(&given.goals[3 * i], crowd.getQueryExtents(),
                                                 crowd.getFilter(0), &polygon, goal);
        crowd.requestMoveTarget(crowd.addAgent(start, &body), polygon, goal);
    }
}

uint32_t count_planning(dtCrowd &crowd)
{
    uint32_t count = 0;
    for (int i = 0; i < crowd.getAgentCount(); i++) {
        const unsigned char state = crowd.getAgent(i)->targetState;
        count += state != DT_CROWDAGENT_TARGET_VALID && state != DT_CROWDAGENT_TARGET_FAILED &&
                 state != DT_CROWDAGENT_TARGET_NONE;
    }
    return count;
}

void time_steps(input &given, dtCrowd &crowd)
{
    const size_t count = given.task.agents;
    std::vector<double> step_ms(given.task.steps);
    for (uint32_t step = 0; step < given.task.steps; step++) {
        const double start_ms = clock_ms();
        crowd.update(1 / given.settings.step_rate, nullptr);
        step_ms[step] = clock_ms() - start_ms;
        for (size_t i = 0; step + 1 == given.task.checked_step && i < 3 * count; i++)
            given.columns[i] = crowd.getAgent(static_cast<int>(i % count))->npos[i / count];
    }
    reply(given.columns.data(), given.columns.size() * sizeof(float));
    char method[sizeof(peer_result::method)];
    snprintf(method, sizeof method, "%.0f%% have a full path at the end",
             100 - 100.0 * count_planning(crowd) / static_cast<double>(count));
    reply_times(step_ms.data(), given.task.steps, 1, method);
}

/* Time stands still until every path is found. */
void measure_quality(const input &given, dtCrowd &crowd)
{
    while (count_planning(crowd) > 0)
        crowd.update(0, nullptr);
    arrivals tally = {};
    tally.walkers = given.task.agents;
    auto *positions = static_cast<float(*)[3]>(allocate(tally.walkers, sizeof(float[3])));
    while (!arrivals_are_over(&tally) && tally.steps < given.task.steps) {
        crowd.update(1 / given.settings.step_rate, nullptr);
        uint32_t count = 0;
        for (int i = 0; i < crowd.getAgentCount(); i++) {
            const dtCrowdAgent *walker = crowd.getAgent(i);
            if (walker->active &&
                arrivals_take(&tally, walker->npos, &given.goals[3 * static_cast<size_t>(i)]))
                crowd.removeAgent(i);
            if (walker->active)
                dtVcopy(positions[count++], walker->npos);
        }
        arrivals_step(&tally, positions, count, given.settings.radius);
    }
    reply(&tally, sizeof tally);
    double no_time = 0;
    reply_times(&no_time, 1, 1, "");
}

} // namespace

int main()
{
    input given;
    receive(&given.task, sizeof given.task);
    receive(&given.settings, sizeof given.settings);
    receive_all(given.vertices, 3 * static_cast<size_t>(given.settings.vertex_count));
    receive_all(given.indices, 3 * static_cast<size_t>(given.settings.triangle_count));
    receive_all(given.goals, 3 * static_cast<size_t>(given.task.agents));
    receive_all(given.columns, 3 * static_cast<size_t>(given.task.agents));
    dtNavMesh mesh;
    dtCrowd crowd;
    build_mesh(given, mesh);
    gather_crowd(given, mesh, crowd);
    if (given.settings.measures_quality)
        measure_quality(given, crowd);
    else
        time_steps(given, crowd);
}

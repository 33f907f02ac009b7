/* Points on a navmesh: their heights, the nearest to a given one, and straight walks between them. */
#include <string.h>

#include "base/number_set.h"
#include "level/barriers.h"
#include "level/navmesh_edit.h"

/* How far inside its polygon a point from outside is put, in metres. */
#define INSET 0.002F

/* A floor above the point counts as this many times as far as one below. */
#define WEIGHT_ABOVE 4.0F

typedef struct snapping {
    const navmesh *mesh;
    navmesh *reaching; /* the same, if only what `from` reaches will do */
    uint32_t from;
    const float *point;
    float across;
    float vertical;
    const level *walls; /* if only places on the point's side of them will do */
    bool any_in_ball;   /* any place within `across` in all three dimensions will do */
    float best_square;
    nav_place best;
    bool pending;
} snapping;

/* The height of the detail that a point is furthest inside, or least outside, of those tried so far. */
typedef struct sounding {
    float x, z;
    float height;
    float inside;
} sounding;

static void try_detail(sounding *best, const NavDetail *detail)
{
    float height = 0;
    const float inside = triangle_height(detail->corners, best->x, best->z, &height);
    if (inside > best->inside)
        *best = (sounding){best->x, best->z, height, inside};
}

static void try_indexed_details(sounding *best, const NavDetail *details, uint32_t count)
{
    const NavDetailIndex *index = (const NavDetailIndex *)(details + count);
    const uint32_t *across = (const uint32_t *)(index + 1) + (size_t)DETAIL_SET(index, count, 0, best->x);
    const uint32_t *along = (const uint32_t *)(index + 1) + (size_t)DETAIL_SET(index, count, 1, best->z);
    for (uint32_t word = 0; word < DETAIL_SET_WORDS(count); word++)
        for (uint32_t bits = across[word] & along[word]; bits && best->inside < 0; bits &= bits - 1)
            try_detail(best, &details[32 * word + lowest_bit(bits)]);
}

float navmesh_height(const navmesh *self, uint32_t polygon, float x, float z)
{
    const NavPolygon *own = navmesh_polygon(self, polygon);
    sounding best = {x, z, plane_height(own, x, z), -INFINITY};
    if (own->detail_count == 0)
        return best.height;
    const NavDetail *details = (const NavDetail *)self->details.records + own->first_detail;
    if (own->detail_count > MOST_UNINDEXED_DETAILS)
        try_indexed_details(&best, details, own->detail_count);
    if (best.inside < WELL_OUTSIDE)
        for (uint32_t i = 0; i < own->detail_count && best.inside < 0; i++)
            try_detail(&best, &details[i]);
    return best.height;
}

static bool holds(const NavPolygon *polygon, float x, float z)
{
    bool inside = polygon->area > 0;
    for (uint32_t i = 0; i < NAV_CORNERS; i++)
        inside &= edge_side(polygon, i, x, z) >= 0;
    return inside;
}

static nav_place place_in(const navmesh *self, uint32_t polygon, float x, float z)
{
    return (nav_place){{x, navmesh_height(self, polygon, x, z), z}, polygon};
}

/* For a point on an edge, which rounding may have put on either side. */
static nav_place place_inside(const navmesh *self, uint32_t polygon, float x, float z)
{
    const NavPolygon *own = navmesh_polygon(self, polygon);
    const float inwards_x = own->centre[0] - x;
    const float inwards_z = own->centre[2] - z;
    float share = INSET / (sqrtf(inwards_x * inwards_x + inwards_z * inwards_z) + INSET);
    while (share < 0.25F && !holds(own, x + inwards_x * share, z + inwards_z * share))
        share *= 4;
    return place_in(self, polygon, x + inwards_x * share, z + inwards_z * share);
}

/* Returns the square of the distance to it. */
static float nearest_on_edges(const NavPolygon *polygon, const float point[3], float nearest[2])
{
    float least = INFINITY;
    nearest[0] = polygon->x[0];
    nearest[1] = polygon->z[0];
    for (uint32_t i = 0, last = polygon->corners - 1; i < polygon->corners; last = i++) {
        const float along_x = polygon->x[last] - polygon->x[i];
        const float along_z = polygon->z[last] - polygon->z[i];
        const float x = point[0] - polygon->x[i];
        const float z = point[2] - polygon->z[i];
        float share = (x * along_x + z * along_z) / (along_x * along_x + along_z * along_z);
        share = share > 0 ? share < 1 ? share : 1 : 0;
        const float square =
            (x - share * along_x) * (x - share * along_x) + (z - share * along_z) * (z - share * along_z);
        if (square < least) {
            least = square;
            nearest[0] = polygon->x[i] + share * along_x;
            nearest[1] = polygon->z[i] + share * along_z;
        }
    }
    return least;
}

nav_place navmesh_nearest_in(const navmesh *self, uint32_t polygon, const float point[3])
{
    if (holds(navmesh_polygon(self, polygon), point[0], point[2]))
        return place_in(self, polygon, point[0], point[2]);
    float nearest[2];
    nearest_on_edges(navmesh_polygon(self, polygon), point, nearest);
    return place_inside(self, polygon, nearest[0], nearest[1]);
}

static bool is_walled_off(const snapping *self, const nav_place *place)
{
    double ends[2][3];
    navmesh_to_world(self->mesh, self->point, ends[0]);
    navmesh_to_world(self->mesh, place->point, ends[1]);
    for (uint32_t i = 0; i < 2; i++)
        ends[i][1] += navmesh_step(self->mesh);
    return level_bars_way_out(self->walls, ends[0], ends[1]);
}

/* Ties go to the lower polygon, so that the order of looking does not matter. */
static void consider(snapping *self, nav_place place, float level_square)
{
    const float rise = place.point[1] - self->point[1];
    if (!(fabsf(rise) <= self->vertical) ||
        (self->any_in_ball && level_square + rise * rise > self->across * self->across))
        return;
    const float excess = (fabsf(rise) - navmesh_climb(self->mesh)) * (rise > 0 ? WEIGHT_ABOVE : 1);
    const float square = self->any_in_ball ? 0 : level_square + (excess > 0 ? excess * excess : 0);
    if (square > self->best_square || (square == self->best_square && place.polygon >= self->best.polygon))
        return;
    if (self->walls && is_walled_off(self, &place))
        return;
    const uint32_t reach =
        self->reaching ? navmesh_reaches(self->reaching, self->from, place.polygon) : THRONG_REACHABLE;
    self->pending |= reach == THRONG_PENDING;
    if (reach == THRONG_REACHABLE) {
        self->best = place;
        self->best_square = square;
    }
}

/* The bin along one axis of a tile that holds a coordinate, or is nearest to it. */
static uint32_t bin_along(const navmesh *mesh, const nav_tile *tile, float coordinate, uint32_t axis)
{
    const double side = tile_side(&mesh->recipe);
    const double offset = coordinate + mesh->origin[axis] - (axis ? tile->place.z : tile->place.x) * side;
    const double bin = offset * (TILE_BINS / side);
    return bin > 0 ? bin < TILE_BINS ? (uint32_t)bin : TILE_BINS - 1 : 0;
}

static void look_straight_down(snapping *self)
{
    const navmesh *mesh = self->mesh;
    const float x = self->point[0];
    const float z = self->point[2];
    const uint32_t found = navmesh_find_tile(mesh, navmesh_tile_place(mesh, x, z));
    if (found == NO_TILE)
        return;
    const nav_tile *tile = &mesh->tiles[found];
    const uint64_t bin =
        (uint64_t)1 << (bin_along(mesh, tile, z, 2) * TILE_BINS + bin_along(mesh, tile, x, 0));
    FOR_EACH_IN_RUN(polygon, tile->polygons) {
        if (!(mesh->bins_of[polygon] & bin) || !holds(navmesh_polygon(mesh, polygon), x, z))
            continue;
        consider(self, place_in(mesh, polygon, x, z), 0);
        if (self->best_square == 0)
            return;
    }
}

static void look_at_edges(snapping *self, uint32_t polygon)
{
    float nearest[2];
    const float square = nearest_on_edges(navmesh_polygon(self->mesh, polygon), self->point, nearest);
    if (square <= self->across * self->across && square <= self->best_square)
        consider(self, place_inside(self->mesh, polygon, nearest[0], nearest[1]), square);
}

static float reach_of(const snapping *self)
{
    return fminf(self->across, sqrtf(self->best_square) + INSET);
}

/* The tile's bins that could hold a nearer place than the best so far. */
static uint64_t bins_in_reach(const snapping *self, const nav_tile *tile)
{
    const float reach = reach_of(self);
    uint32_t low[2], high[2];
    for (uint32_t i = 0; i < 2; i++) {
        low[i] = bin_along(self->mesh, tile, self->point[i ? 2 : 0] - reach, 2 * i);
        high[i] = bin_along(self->mesh, tile, self->point[i ? 2 : 0] + reach, 2 * i);
    }
    const uint64_t columns = ((2U << high[0]) - (1U << low[0])) * UINT64_C(0x0101010101010101);
    return columns & UINT64_MAX << low[1] * TILE_BINS & UINT64_MAX >> (TILE_BINS - 1 - high[1]) * TILE_BINS;
}

static void look_round_tile(snapping *self, const nav_tile *tile)
{
    const uint64_t bins = bins_in_reach(self, tile);
    FOR_EACH_IN_RUN(polygon, tile->polygons)
        if (self->mesh->bins_of[polygon] & bins)
            look_at_edges(self, polygon);
}

/* Those that could hold a nearer place than the best so far. */
static tile_range tiles_in_reach(const snapping *self)
{
    return navmesh_tiles_round(self->mesh, self->point, self->point, reach_of(self));
}

static int32_t held_between(int32_t value, int32_t low, int32_t high)
{
    return value < low ? low : value > high ? high : value;
}

/* One who is shut in a yard and asks about a far point need not have the whole level searched. */
static tile_range tiles_to_search(const snapping *self)
{
    const tile_range range = tiles_in_reach(self);
    if (!self->reaching || self->from >= UNBUILT_POLYGON)
        return range;
    const nav_island *island = &self->mesh->islands[self->mesh->island_of[self->from]];
    if (island->leaks)
        return range;
    const tile_range own = navmesh_tiles_round(self->mesh, island->low, island->high, INSET);
    return (tile_range){
        {held_between(range.low.x, own.low.x, own.high.x), held_between(range.low.z, own.low.z, own.high.z)},
        {held_between(range.high.x, own.low.x, own.high.x),
         held_between(range.high.z, own.low.z, own.high.z)}};
}

static bool lacks_tiles(const navmesh *mesh, tile_range range)
{
    if (!mesh->nearby && mesh->due_count == 0)
        return false;
    uint32_t known = 0;
    for (uint32_t tile = NO_TILE; navmesh_next_tile_in(mesh, range, &tile); known++)
        if (!mesh->tiles[tile].built || mesh->tiles[tile].loading)
            return true;
    return mesh->nearby && known < tile_range_count(range);
}

static nav_place snap(snapping *self)
{
    const navmesh *mesh = self->mesh;
    self->best_square = INFINITY;
    self->best = (nav_place){{self->point[0], self->point[1], self->point[2]}, NO_POLYGON};
    look_straight_down(self);
    if (self->best_square == 0)
        return self->best;
    const tile_range range = tiles_to_search(self);
    for (uint32_t tile = NO_TILE; navmesh_next_tile_in(mesh, range, &tile);)
        look_round_tile(self, &mesh->tiles[tile]);
    if (self->best_square == 0)
        return self->best;
    const bool lacking = lacks_tiles(mesh, tiles_in_reach(self));
    if (!self->reaching)
        self->pending = lacking;
    else if (place_is_found(&self->best))
        self->pending = false;
    else if (lacking || mesh->loading_count)
        self->pending |= navmesh_reaches(self->reaching, self->from, UNBUILT_POLYGON) == THRONG_PENDING;
    if (!self->pending)
        return self->best;
    return (nav_place){{self->point[0], self->point[1], self->point[2]}, UNBUILT_POLYGON};
}

nav_place navmesh_snap(const navmesh *self, const float point[3], float across, float vertical)
{
    return snap(&(snapping){.mesh = self, .point = point, .across = across, .vertical = vertical});
}

nav_place navmesh_snap_this_side(const navmesh *self, const level *walls, const float point[3], float across,
                                 float vertical)
{
    return snap(
        &(snapping){.mesh = self, .point = point, .across = across, .vertical = vertical, .walls = walls});
}

nav_place navmesh_snap_reachable(navmesh *self, uint32_t from, const float point[3], float across,
                                 float vertical)
{
    return snap(&(snapping){self, self, from, point, across, vertical, .any_in_ball = false});
}

uint32_t navmesh_reaches_near(navmesh *self, uint32_t from, const float point[3], float range)
{
    const nav_place found = snap(&(snapping){self, self, from, point, range, range, .any_in_ball = true});
    return place_is_found(&found)        ? THRONG_REACHABLE
           : found.polygon == NO_POLYGON ? THRONG_UNREACHABLE
                                         : THRONG_PENDING;
}

/* The edge by which the line leaves, and in `exit` where. Both polygons at a corner put it on the same side
 * of the line, so a walk cannot go round in circles. */
static uint32_t exit_edge(const NavPolygon *polygon, const float start[3], float x, float z, float exit[2])
{
    float sides[NAV_CORNERS + 1];
    for (uint32_t i = 0; i < NAV_CORNERS; i++)
        sides[i] = (z - start[2]) * (polygon->x[i] - start[0]) - (x - start[0]) * (polygon->z[i] - start[2]);
    sides[NAV_CORNERS] = sides[0];
    uint32_t edge = NAV_CORNERS;
    for (uint32_t i = 0; i < polygon->corners; i++) {
        if (sides[i] <= 0 && sides[i + 1] > 0) {
            edge = i;
            break;
        }
        if (sides[i] < 0 && sides[i + 1] == 0) /* the line only grazes the polygon */
            edge = i;
    }
    if (edge < NAV_CORNERS) {
        const uint32_t next = (edge + 1) % NAV_CORNERS;
        const float share = sides[edge] / (sides[edge] - sides[edge + 1]);
        exit[0] = polygon->x[edge] + share * (polygon->x[next] - polygon->x[edge]);
        exit[1] = polygon->z[edge] + share * (polygon->z[next] - polygon->z[edge]);
    }
    return edge;
}

static uint32_t polygon_through(const navmesh *self, const NavPolygon *polygon, uint32_t edge,
                                const float at[2])
{
    for (uint32_t i = 0; i < polygon->portal_count && edge < NAV_CORNERS; i++) {
        const NavPortal *portal = navmesh_portal(self, polygon->first_portal + i);
        if (portal->edge != edge)
            continue;
        const float between = (at[0] - portal->ends[0][0]) * (at[0] - portal->ends[1][0]) +
                              (at[1] - portal->ends[0][2]) * (at[1] - portal->ends[1][2]);
        if (polygon->open_edges >> edge & 1 || between <= INSET * INSET)
            return portal->neighbour;
    }
    return NO_POLYGON;
}

bool navmesh_walk(const navmesh *self, nav_place *place, float x, float z)
{
    uint32_t polygon = place->polygon;
    float exit[2] = {place->point[0], place->point[2]};
    for (uint32_t steps = 0; steps <= self->polygons.count; steps++) {
        const NavPolygon *own = navmesh_polygon(self, polygon);
        const uint32_t edge = exit_edge(own, place->point, x, z, exit);
        if (edge < NAV_CORNERS ? edge_side(own, edge, x, z) >= 0 : x == exit[0] && z == exit[1]) {
            *place = place_in(self, polygon, x, z);
            return true;
        }
        const uint32_t next = polygon_through(self, own, edge, exit);
        if (next >= UNBUILT_POLYGON)
            break;
        polygon = next;
    }
    *place = place_inside(self, polygon, exit[0], exit[1]);
    return false;
}

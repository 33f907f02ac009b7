/* A navmesh's table of tiles. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "level/navmesh_edit.h"

void navmesh_destroy(navmesh *self)
{
    for (uint32_t i = 0; i < self->tile_count; i++) {
        tile_plan_destroy(&self->tiles[i].plan);
        tile_plan_destroy(&self->tiles[i].former_plan);
        free(self->tiles[i].pieces);
        free(self->tiles[i].borders);
    }
    pool_destroy(&self->polygons);
    pool_destroy(&self->portals);
    pool_destroy(&self->details);
    navmesh_destroy_search(self);
    free(self->tiles);
    free(self->tile_table);
    free(self->links);
    free(self->bins_of);
    free(self->root_of);
    free(self->island_of);
    free(self->islands);
    free(self->exits);
    free(self->frontier);
    free(self->stack);
    *self = (navmesh){.revision = self->revision};
}

static uint64_t plan_bytes(const tile_plan *plan)
{
    return plan->polygon_count * sizeof *plan->polygons + plan->detail_count * sizeof *plan->details;
}

uint64_t navmesh_bytes(const navmesh *self)
{
    uint64_t bytes =
        navmesh_search_bytes(self) + self->tile_count * sizeof *self->tiles +
        self->table_size * sizeof *self->tile_table + self->island_count * sizeof *self->islands +
        self->polygons.count *
            (sizeof(NavPolygon) + sizeof *self->bins_of + sizeof *self->root_of + sizeof *self->island_of) +
        self->portals.count * sizeof(NavPortal) + self->details.count * sizeof(NavDetail);
    for (const nav_tile *own = self->tiles; own != self->tiles + self->tile_count; own++)
        bytes += plan_bytes(&own->plan) + plan_bytes(&own->former_plan) +
                 own->piece_count * sizeof *own->pieces + own->border_room * sizeof *own->borders;
    return bytes;
}

void navmesh_restart(navmesh *self, const tile_recipe *recipe, const double origin[3], bool nearby)
{
    const navmesh fresh = {.recipe = *recipe,
                           .origin = {origin[0], origin[1], origin[2]},
                           .nearby = nearby,
                           .revision = self->revision + 1,
                           .born = self->revision + 1,
                           .polygons.record_size = sizeof(NavPolygon),
                           .portals.record_size = sizeof(NavPortal),
                           .details.record_size = sizeof(NavDetail)};
    navmesh_destroy(self);
    *self = fresh;
}

static int32_t tile_along(const navmesh *self, double coordinate, uint32_t axis)
{
    const double tiles = (coordinate + self->origin[axis]) / tile_side(&self->recipe);
    if (!(fabs(tiles) < FURTHEST_TILE))
        return tiles < 0 ? -FURTHEST_TILE : FURTHEST_TILE;
    const int32_t whole = (int32_t)tiles;
    return whole - (tiles < whole);
}

tile_place navmesh_tile_place(const navmesh *self, float x, float z)
{
    return (tile_place){tile_along(self, x, 0), tile_along(self, z, 2)};
}

tile_range navmesh_tiles_round(const navmesh *self, const float low[3], const float high[3], float margin)
{
    return (tile_range){navmesh_tile_place(self, low[0] - margin, low[2] - margin),
                        navmesh_tile_place(self, high[0] + margin, high[2] + margin)};
}

/* The entry that holds the place, or the empty one where it belongs. */
static uint32_t *table_entry(const navmesh *self, tile_place place)
{
    const uint64_t both = (uint64_t)(uint32_t)place.x << 32 | (uint32_t)place.z;
    for (uint32_t at = (uint32_t)((both ^ both >> 19) * 0x9E3779B97F4A7C15U >> 36);; at++) {
        uint32_t *entry = &self->tile_table[at & (self->table_size - 1)];
        if (*entry == NO_TILE ||
            (self->tiles[*entry].place.x == place.x && self->tiles[*entry].place.z == place.z))
            return entry;
    }
}

uint32_t navmesh_find_tile(const navmesh *self, tile_place place)
{
    return self->table_size ? *table_entry(self, place) : NO_TILE;
}

bool navmesh_awaits(const navmesh *self, tile_place place)
{
    const uint32_t tile = navmesh_find_tile(self, place);
    return tile == NO_TILE ? self->nearby : !self->tiles[tile].built;
}

static bool range_holds(tile_range range, tile_place place)
{
    return place.x >= range.low.x && place.x <= range.high.x && place.z >= range.low.z &&
           place.z <= range.high.z;
}

bool navmesh_next_tile_in(const navmesh *self, tile_range range, uint32_t *tile)
{
    if (tile_range_count(range) > self->tile_count) {
        while (++*tile < self->tile_count)
            if (range_holds(range, self->tiles[*tile].place))
                return true;
        return false;
    }
    tile_place place =
        *tile == NO_TILE ? (tile_place){range.low.x - 1, range.low.z} : self->tiles[*tile].place;
    do {
        place = place.x < range.high.x ? (tile_place){place.x + 1, place.z}
                                       : (tile_place){range.low.x, place.z + 1};
        if (place.z > range.high.z)
            return false;
        *tile = navmesh_find_tile(self, place);
    } while (*tile == NO_TILE);
    return true;
}

bool navmesh_next_changed_tile(const navmesh *self, uint32_t since, uint32_t *tile)
{
    while (since < self->revision && ++*tile < self->tile_count)
        if (self->tiles[*tile].revision > since)
            return true;
    return false;
}

static throng_status grow_table(navmesh *self, throng_error *error)
{
    const uint32_t size = self->table_size ? 2 * self->table_size : 64;
    TRY(RESIZE_ARRAY(self->tile_table, size, error));
    self->table_size = size;
    memset(self->tile_table, 0xFF, size * sizeof *self->tile_table);
    for (uint32_t i = 0; i < self->tile_count; i++)
        *table_entry(self, self->tiles[i].place) = i;
    return THRONG_OK;
}

void navmesh_unsettle(navmesh *self)
{
    self->revision += !self->unsettled;
    self->unsettled = true;
}

/* A tile's portals depend on the state of the tiles round it. */
static void unsettle_round(navmesh *self, uint32_t tile)
{
    navmesh_unsettle(self);
    self->tiles[tile].needs_portals = true;
    for (uint32_t side = 0; side < TILE_SIDES; side++) {
        const uint32_t other = navmesh_find_tile(self, tile_beyond(self->tiles[tile].place, side));
        if (other != NO_TILE)
            self->tiles[other].needs_portals = true;
    }
}

throng_status navmesh_add_tile(navmesh *self, tile_place place, uint32_t *tile, throng_error *error)
{
    *tile = navmesh_find_tile(self, place);
    if (*tile != NO_TILE)
        return THRONG_OK;
    TRY(GROW_ARRAY(self->tiles, self->tile_room, self->tile_count + 1, error));
    if (self->tile_count >= self->table_size / 4)
        TRY(grow_table(self, error));
    *tile = self->tile_count++;
    self->tiles[*tile] = (nav_tile){.place = place};
    *table_entry(self, place) = *tile;
    if (!self->nearby)
        unsettle_round(self, *tile);
    return THRONG_OK;
}

void navmesh_make_due(navmesh *self, uint32_t tile, uint32_t round)
{
    uint32_t *due = &self->tiles[tile].due;
    self->due_count += *due == 0;
    self->has_needs |= round == DUE_AT_ONCE;
    *due = *due && *due < round ? *due : round;
}

static throng_status survey_leaf(navmesh *self, const Leaf *leaf, const double level_origin[3],
                                 uint32_t round, uint32_t most, throng_error *error)
{
    float corners[2][3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        corners[0][axis] = (float)(leaf->low[axis] + (level_origin[axis] - self->origin[axis]));
        corners[1][axis] = (float)(leaf->high[axis] + (level_origin[axis] - self->origin[axis]));
    }
    const tile_range range = navmesh_tiles_round(self, corners[0], corners[1], 0);
    for (int32_t z = range.low.z; z <= range.high.z && self->tile_count <= most; z++)
        for (int32_t x = range.low.x; x <= range.high.x && self->tile_count <= most; x++) {
            uint32_t tile = 0;
            TRY(navmesh_add_tile(self, (tile_place){x, z}, &tile, error));
            if (!self->tiles[tile].built)
                navmesh_make_due(self, tile, round);
        }
    return THRONG_OK;
}

throng_status navmesh_survey(navmesh *self, const level_part *part, const double level_origin[3],
                             uint32_t round, uint32_t most, throng_error *error)
{
    const Leaf *leaves = part_leaves(part);
    for (const Leaf *leaf = leaves; leaf != leaves + part->leaf_count; leaf++)
        if (face_is_walkable(&leaf->faces[0], &self->recipe) ||
            face_is_walkable(&leaf->faces[1], &self->recipe))
            TRY(survey_leaf(self, leaf, level_origin, round, most, error));
    return THRONG_OK;
}

/* Leaves the order with the plan that is no longer needed. */
static void take_plan(nav_tile *own, tile_order *order)
{
    const bool goes_back = order->key == own->former_key;
    const tile_plan present = own->plan;
    own->plan = goes_back ? own->former_plan : order->plan;
    order->plan = goes_back ? order->plan : own->former_plan;
    own->former_plan = present;
    own->former_key = own->key;
    own->key = order->key;
}

throng_status navmesh_take_order(navmesh *self, uint32_t tile, tile_order *order, throng_error *error)
{
    nav_tile *own = &self->tiles[tile];
    own->due = 0;
    self->due_count--;
    /* Whoever was told to wait for it looks again at the next revision. */
    if (own->loading)
        navmesh_unsettle(self);
    self->loading_count -= own->loading;
    own->loading = false;
    if (own->built && !order->changed)
        return THRONG_OK;
    unsettle_round(self, tile);
    pool_release(&self->polygons, own->polygons, self->revision);
    pool_release(&self->details, own->details, self->revision);
    take_plan(own, order);
    own->built = true;
    own->born = self->revision;
    own->polygons = pool_find_room(&self->polygons, own->plan.polygon_count);
    return navmesh_lay_tile(self, tile, error);
}

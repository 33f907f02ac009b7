/* Keeps the navmeshes true to the knobs, the level and the links, by building the tiles that are due. */
#include "level/navigation.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/origin.h"
#include "level/navmesh_edit.h"

/* Tiles that are shared out among threads at once. */
enum { ORDERS_AT_ONCE = 256 };

/* With no agents to follow, a navmesh keeps an origin that is this near to the level, in metres. */
#define NEAR_ENOUGH 8192.0

typedef struct waiting_tile {
    uint32_t due;
    uint32_t mesh;
    uint32_t tile;
} waiting_tile;

typedef struct building {
    navigation *owner;
    const waiting_tile *tiles;
    tile_order *orders;
} building;

void navigation_destroy(navigation *self)
{
    for (uint32_t i = 0; i < MOST_NAVMESHES; i++)
        navmesh_destroy(&self->meshes[i]);
    free(self->scene_links.items);
    free(self->links.items);
    free(self->link_ids);
    free(self->joined_links.items);
    free(self->seen);
    free(self->lost);
}

static bool any_is_in_use(const navigation *self)
{
    for (uint32_t i = 0; i < MOST_NAVMESHES; i++)
        if (navmesh_is_in_use(&self->meshes[i]))
            return true;
    return false;
}

/* Before there are agents, it is what the store will most likely choose. */
static void choose_origin(const navigation *self, const navmesh *mesh, double origin[3])
{
    memcpy(origin, self->agents->origin, sizeof self->agents->origin);
    if (self->agents->ids.living)
        return;
    const level_part *part = self->level->parts;
    bool keeps = mesh->polygons.count > 0;
    for (uint32_t axis = 0; axis < 3 && self->level->count; axis++) {
        origin[axis] = origin_near((part->low[axis] + part->high[axis]) / 2);
        keeps &= fabs(origin[axis] - mesh->origin[axis]) <= NEAR_ENOUGH;
    }
    if (keeps)
        memcpy(origin, mesh->origin, sizeof mesh->origin);
}

static throng_status follow_knobs(navigation *self, uint32_t place, throng_error *error)
{
    navmesh *mesh = &self->meshes[place];
    if (!self->recipes[place].cells) {
        if (navmesh_is_in_use(mesh))
            navmesh_destroy(mesh);
        return THRONG_OK;
    }
    double origin[3];
    choose_origin(self, mesh, origin);
    if (navigation_has_made(self, place) && origin[0] == mesh->origin[0] && origin[1] == mesh->origin[1] &&
        origin[2] == mesh->origin[2])
        return THRONG_OK;
    navmesh_restart(mesh, &self->recipes[place], origin, self->settings.build == TILES_NEARBY);
    navmesh_unsettle(mesh);
    for (uint32_t i = 0; i < self->level->count; i++)
        TRY(navigation_survey(self, mesh, &self->level->parts[i], error));
    return THRONG_OK;
}

static bool same_links(const throng_link *one, const throng_link *other, uint32_t count)
{
    return count == 0 || memcmp((const char *)one, (const char *)other, count * sizeof *one) == 0;
}

static throng_status follow_links(navigation *self, throng_error *error)
{
    const link_list *first = &self->scene_links;
    const link_list *second = &self->links;
    link_list *joined = &self->joined_links;
    const uint32_t count = first->count + second->count;
    if (joined->count == count &&
        (count == 0 || (self->joined_snap_distance == (float)self->settings.snap_distance &&
                        same_links(joined->items, first->items, first->count) &&
                        same_links(joined->items + first->count, second->items, second->count))))
        return THRONG_OK;
    TRY(GROW_ARRAY(joined->items, joined->room, count, error));
    for (uint32_t i = 0; i < count; i++)
        joined->items[i] = i < first->count ? first->items[i] : second->items[i - first->count];
    joined->count = count;
    self->joined_snap_distance = (float)self->settings.snap_distance;
    for (uint32_t i = 0; i < MOST_NAVMESHES; i++)
        if (navmesh_is_in_use(&self->meshes[i]))
            navmesh_unsettle(&self->meshes[i]);
    return THRONG_OK;
}

static void fill_orders(void *context, uint32_t first, uint32_t end)
{
    const building *job = context;
    const navigation *self = job->owner;
    for (uint32_t i = first; i < end; i++) {
        const navmesh *mesh = &self->meshes[job->tiles[i].mesh];
        const nav_tile *tile = &mesh->tiles[job->tiles[i].tile];
        job->orders[i] = (tile_order){.place = tile->place, .key = tile->key, .former_key = tile->former_key};
        tile_fill_order(&(tile_source){self->level, &mesh->recipe, mesh->origin[1],
                                       self->settings.cache ? self->cache_folder : "", NULL,
                                       self->round == 0},
                        &job->orders[i]);
    }
}

static throng_status take_order(navigation *self, waiting_tile next, tile_order *order, throng_error *error)
{
    navmesh *mesh = &self->meshes[next.mesh];
    if (order->failed)
        return fail(error, THRONG_NO_MEMORY,
                    "the navmesh's tile at x = %g, z = %g is too intricate or memory has run out; lower "
                    "navmesh.tile_cells",
                    order->place.x * tile_side(&mesh->recipe), order->place.z * tile_side(&mesh->recipe));
    self->tiles_made += order->changed && order->key && order->key != order->former_key;
    self->tiles_from_cache += order->cached;
    return navmesh_take_order(mesh, next.tile, order, error);
}

static throng_status build_tiles(navigation *self, const waiting_tile *tiles, uint32_t count,
                                 throng_error *error)
{
    tile_order orders[ORDERS_AT_ONCE];
    throng_status status = THRONG_OK;
    for (uint32_t done = 0; done < count && status == THRONG_OK; done += ORDERS_AT_ONCE) {
        const uint32_t share = count - done < ORDERS_AT_ONCE ? count - done : ORDERS_AT_ONCE;
        jobs_run(self->level->jobs, fill_orders, &(building){self, tiles + done, orders}, share);
        for (uint32_t i = 0; i < share; i++) {
            if (status == THRONG_OK)
                status = take_order(self, tiles[done + i], &orders[i], error);
            tile_plan_destroy(&orders[i].plan);
        }
    }
    return status;
}

static int compare_waiting(const void *one, const void *other)
{
    const waiting_tile *a = one;
    const waiting_tile *b = other;
    if (a->due != b->due)
        return a->due < b->due ? -1 : 1;
    if (a->tile != b->tile)
        return a->tile < b->tile ? -1 : 1;
    return (a->mesh > b->mesh) - (a->mesh < b->mesh);
}

/* Builds the tiles that are needed, and the `budget` others that have waited longest. */
static throng_status build_due(navigation *self, uint32_t budget, throng_error *error)
{
    size_t due = 0;
    for (uint32_t i = 0; i < MOST_NAVMESHES; i++)
        due += budget || self->meshes[i].has_needs ? self->meshes[i].due_count : 0;
    if (due == 0)
        return THRONG_OK;
    waiting_tile *tiles = NULL;
    TRY(RESIZE_ARRAY(tiles, due, error));
    uint32_t count = 0;
    uint32_t needed = 0;
    for (uint32_t i = 0; i < MOST_NAVMESHES; i++) {
        navmesh *mesh = &self->meshes[i];
        for (uint32_t tile = 0; tile < mesh->tile_count && (budget || mesh->has_needs); tile++) {
            needed += mesh->tiles[tile].due == DUE_AT_ONCE;
            if (mesh->tiles[tile].due)
                tiles[count++] = (waiting_tile){mesh->tiles[tile].due, i, tile};
        }
        mesh->has_needs = false;
    }
    qsort(tiles, count, sizeof *tiles, compare_waiting);
    const throng_status status =
        build_tiles(self, tiles, count - needed < budget ? count : needed + budget, error);
    free(tiles);
    self->round += self->round < UINT32_MAX - DUE_AT_ONCE - 1;
    return status;
}

static throng_status follow_edits(navigation *self, throng_error *error)
{
    for (uint32_t place = 0; place < MOST_NAVMESHES; place++)
        TRY(follow_knobs(self, place, error));
    if (!any_is_in_use(self))
        self->seen_count = self->lost_count = 0;
    else if (self->edited || self->seen_revision != self->level->revision)
        TRY(navigation_follow_parts(self, error));
    if (self->edited)
        TRY(follow_links(self, error));
    self->edited = false;
    self->seen_revision = self->level->revision;
    for (navmesh *mesh = self->meshes; mesh != self->meshes + MOST_NAVMESHES; mesh++)
        for (uint32_t tile = 0; !mesh->nearby && !mesh->polygons.count && tile < mesh->tile_count; tile++)
            if (mesh->tiles[tile].due)
                navmesh_make_due(mesh, tile, DUE_AT_ONCE);
    return THRONG_OK;
}

static throng_status update(navigation *self, uint32_t budget, throng_error *error)
{
    if (self->failed) {
        self->failed = false;
        return fail_no_memory(error);
    }
    TRY(follow_edits(self, error));
    TRY(build_due(self, budget, error));
    for (navmesh *mesh = self->meshes; mesh != self->meshes + MOST_NAVMESHES; mesh++)
        if (mesh->unsettled)
            TRY(navmesh_join(mesh, self->joined_links.items, self->joined_links.count,
                             self->joined_snap_distance, error));
    return THRONG_OK;
}

throng_status navigation_build(navigation *self, build_extent extent, throng_error *error)
{
    const uint32_t budgets[] = {0, self->settings.tiles_per_step, UINT32_MAX};
    const throng_status status = update(self, budgets[extent], error);
    /* What is half changed starts afresh at the next attempt. */
    if (status != THRONG_OK)
        navigation_discard_meshes(self);
    return status;
}

throng_status navigation_catch_up(navigation *self, throng_error *error)
{
    return navigation_build(self, BUILD_NEEDED, error);
}

static void want_round_actors(navigation *self, navmesh *mesh)
{
    FOR_EACH_ACTOR(one, self->actors) {
        float point[3];
        navmesh_from_world(mesh, one->pose.position, point);
        navigation_want(self, mesh, point, (float)self->settings.reach);
    }
}

throng_status navigation_step(navigation *self, throng_error *error)
{
    for (navmesh *mesh = self->meshes; mesh != self->meshes + MOST_NAVMESHES; mesh++)
        if (mesh->nearby)
            want_round_actors(self, mesh);
    TRY(navigation_build(self, BUILD_SOME, error));
    navigation_age_lost_ground(self);
    return THRONG_OK;
}

static void ask_for_tiles(navigation *self, navmesh *mesh, const float point[3], float radius)
{
    const tile_range range = navmesh_tiles_round(mesh, point, point, radius);
    for (int32_t z = range.low.z; z <= range.high.z; z++)
        for (int32_t x = range.low.x; x <= range.high.x; x++) {
            uint32_t tile = 0;
            if (navmesh_add_tile(mesh, (tile_place){x, z}, &tile, NULL) != THRONG_OK)
                self->failed = true;
            else if (!mesh->tiles[tile].built)
                navmesh_make_due(mesh, tile, navigation_turn(self));
        }
}

void navigation_want(navigation *self, navmesh *mesh, const float point[3], float radius)
{
    if (mesh->nearby)
        ask_for_tiles(self, mesh, point, fminf(radius, (float)navigation_widest(self, &mesh->recipe)));
}

void navigation_need(navigation *self, navmesh *mesh, const float point[3], float radius)
{
    navigation_want(self, mesh, point, radius);
    if (mesh->due_count == 0)
        return;
    const tile_range range = navmesh_tiles_round(mesh, point, point, radius);
    for (uint32_t tile = NO_TILE; navmesh_next_tile_in(mesh, range, &tile);)
        if (mesh->tiles[tile].due)
            navmesh_make_due(mesh, tile, DUE_AT_ONCE);
}

/* Wants what lies beyond the island's open portal that is nearest to `towards`. */
static void push_frontier(navigation *self, navmesh *mesh, uint32_t polygon, uint32_t way,
                          const float towards[3])
{
    const NavPortal *portal = navmesh_nearest_frontier(mesh, polygon, way, towards);
    if (!portal)
        return;
    float beyond[3];
    navmesh_point_beyond(mesh, portal, beyond);
    navigation_want(self, mesh, beyond, navigation_reach_beyond(self, portal));
}

/* From both ends, so that a goal on a small island is found to be so without building the world. */
void navigation_explore(navigation *self, navmesh *mesh, uint32_t from, const float goal[3])
{
    if (!mesh->nearby)
        return;
    navigation_want(self, mesh, goal, (float)self->settings.snap_distance);
    if (from >= UNBUILT_POLYGON)
        return;
    push_frontier(self, mesh, from, PORTAL_OUT, goal);
    const nav_place end = navigation_snap(self, mesh, goal);
    if (place_is_found(&end))
        push_frontier(self, mesh, end.polygon, PORTAL_IN, navmesh_polygon(mesh, from)->centre);
}

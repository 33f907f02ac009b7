/* The navmeshes' section of a snapshot. It holds each tile's plan, so loading does not run Recast. */
#include <stdlib.h>

#include "base/memory.h"
#include "level/navigation.h"
#include "level/navmesh_edit.h"

enum { LINK_BYTES = 56, PART_BYTES = 112, LOST_BYTES = 52, POLYGON_BYTES = 68 };

/* Numbers that were once in use cost memory but no bytes here, so a snapshot may claim only so many. */
enum { MOST_SPARE_POLYGONS = 1 << 22 };

static void save_links(const link_list *links, byte_writer *out)
{
    bytes_put_u32(out, links->count);
    for (uint32_t i = 0; i < links->count; i++) {
        bytes_put_reals(out, links->items[i].from, 3);
        bytes_put_reals(out, links->items[i].to, 3);
        bytes_put_u32(out, links->items[i].type);
        bytes_put_u32(out, links->items[i].one_way);
    }
}

static void save_tile(const nav_tile *tile, byte_writer *out)
{
    const uint32_t words[] = {
        (uint32_t)tile->place.x, (uint32_t)tile->place.z, tile->built, tile->due, tile->loading, tile->born,
        tile->revision,          tile->polygons.first};
    bytes_put_words(out, words, COUNT_OF(words));
    bytes_put_u64(out, tile->key);
    bytes_put_u32(out, tile->plan.polygon_count);
    bytes_put_u32(out, tile->plan.detail_count);
    for (uint32_t index = 0; index < tile->plan.polygon_count; index++) {
        const plan_polygon *polygon = &tile->plan.polygons[index];
        bytes_put_words(out, polygon->y, NAV_CORNERS);
        for (uint32_t i = 0; i < NAV_CORNERS; i++)
            bytes_put_u32(out, polygon->x[i] | (uint32_t)polygon->z[i] << 16);
        for (uint32_t i = 0; i < NAV_CORNERS; i += 2)
            bytes_put_u32(out, polygon->neighbours[i] | (uint32_t)polygon->neighbours[i + 1] << 16);
        bytes_put_u32(out, polygon->corners);
        bytes_put_u32(out, polygon->detail_count);
    }
    if (tile->plan.detail_count)
        bytes_put_words(out, tile->plan.details, 9 * (size_t)tile->plan.detail_count);
}

static void save_mesh(const navmesh *mesh, byte_writer *out)
{
    bytes_put_u32(out, mesh->revision);
    bytes_put_u32(out, navmesh_is_in_use(mesh));
    if (!navmesh_is_in_use(mesh))
        return;
    const tile_recipe *recipe = &mesh->recipe;
    bytes_put_reals(out, &recipe->cell_size, 1);
    bytes_put_words(out, (const float[]){recipe->cell_height, recipe->least_upness}, 2);
    bytes_put_words(out, (const int32_t[]){recipe->cells, recipe->radius, recipe->height, recipe->climb}, 4);
    bytes_put_reals(out, mesh->origin, 3);
    bytes_put_words(out, (const uint32_t[]){mesh->nearby, mesh->born, mesh->polygons.count, mesh->tile_count},
                    4);
    for (uint32_t i = 0; i < mesh->tile_count; i++)
        save_tile(&mesh->tiles[i], out);
}

static void save_ground(const navigation *self, byte_writer *out)
{
    bytes_put_u32(out, self->seen_count);
    for (uint32_t i = 0; i < self->seen_count; i++) {
        const seen_part *part = &self->seen[i];
        bytes_put_u32(out, part->id);
        bytes_put_u32(out, part->obstacle);
        bytes_put_reals(out, part->pose.position, 3);
        bytes_put_reals(out, part->pose.rotation, 4);
        bytes_put_reals(out, part->low, 3);
        bytes_put_reals(out, part->high, 3);
    }
    bytes_put_u32(out, self->lost_count);
    for (uint32_t i = 0; i < self->lost_count; i++) {
        bytes_put_reals(out, self->lost[i].low, 3);
        bytes_put_reals(out, self->lost[i].high, 3);
        bytes_put_u32(out, self->lost[i].settled);
    }
}

void navigation_save(const navigation *self, byte_writer *out)
{
    bool used = self->last_link > 0;
    for (uint32_t i = 0; i < MOST_NAVMESHES; i++)
        used |= self->meshes[i].revision > 0;
    if (!used)
        return;
    bytes_put_u32(out, self->round);
    bytes_put_u32(out, self->last_link);
    save_links(&self->links, out);
    if (self->links.count)
        bytes_put_words(out, self->link_ids, self->links.count);
    save_links(&self->joined_links, out);
    bytes_put_words(out, &self->joined_snap_distance, 1);
    save_ground(self, out);
    for (uint32_t i = 0; i < MOST_NAVMESHES; i++)
        save_mesh(&self->meshes[i], out);
}

/* Refuses a count of more items than the input could hold. */
static throng_status load_count(byte_reader *in, size_t item_bytes, uint32_t *count, throng_error *error)
{
    *count = bytes_get_u32(in);
    TRY(bytes_check(in, error));
    if (*count > in->left / item_bytes)
        return fail(error, THRONG_BAD_INPUT, "it cannot hold %u items", *count);
    return THRONG_OK;
}

static throng_status load_links(link_list *links, byte_reader *in, throng_error *error)
{
    uint32_t count = 0;
    TRY(load_count(in, LINK_BYTES, &count, error));
    TRY(GROW_ARRAY(links->items, links->room, count, error));
    for (; links->count < count; links->count++) {
        throng_link *link = &links->items[links->count];
        bytes_get_reals(in, link->from, 3);
        bytes_get_reals(in, link->to, 3);
        link->type = bytes_get_u32(in);
        link->one_way = bytes_get_u32(in);
        TRY(link_check(link, links->count, error));
    }
    return THRONG_OK;
}

static throng_status load_link_ids(navigation *self, byte_reader *in, throng_error *error)
{
    TRY(RESIZE_ARRAY(self->link_ids, self->links.room, error));
    for (uint32_t i = 0; i < self->links.count; i++) {
        const throng_link_id id = self->link_ids[i] = bytes_get_u32(in);
        if (id <= (i ? self->link_ids[i - 1] : 0) || id > self->last_link || i >= THRONG_MAX_LINKS)
            return fail(error, THRONG_BAD_INPUT, "link %u is out of order", id);
    }
    return THRONG_OK;
}

static throng_status load_box(byte_reader *in, double low[3], double high[3], throng_error *error)
{
    bytes_get_reals(in, low, 3);
    bytes_get_reals(in, high, 3);
    for (uint32_t axis = 0; axis < 3; axis++)
        if (!(low[axis] <= high[axis] && fmax(-low[axis], high[axis]) <= 4 * FURTHEST_COORDINATE))
            return fail(error, THRONG_BAD_INPUT, "a part's box is out of range");
    return THRONG_OK;
}

static throng_status load_ground(navigation *self, byte_reader *in, throng_error *error)
{
    uint32_t count = 0;
    TRY(load_count(in, PART_BYTES, &count, error));
    TRY(GROW_ARRAY(self->seen, self->seen_room, count, error));
    for (; self->seen_count < count; self->seen_count++) {
        seen_part *part = &self->seen[self->seen_count];
        part->id = bytes_get_u32(in);
        part->obstacle = bytes_get_flag(in);
        bytes_get_reals(in, part->pose.position, 3);
        bytes_get_reals(in, part->pose.rotation, 4);
        TRY(load_box(in, part->low, part->high, error));
    }
    TRY(load_count(in, LOST_BYTES, &count, error));
    TRY(GROW_ARRAY(self->lost, self->lost_room, count, error));
    for (; self->lost_count < count; self->lost_count++) {
        lost_ground *lost = &self->lost[self->lost_count];
        TRY(load_box(in, lost->low, lost->high, error));
        lost->settled = bytes_get_flag(in);
    }
    return THRONG_OK;
}

static throng_status load_plan(tile_plan *plan, const tile_recipe *recipe, byte_reader *in,
                               throng_error *error)
{
    TRY(load_count(in, POLYGON_BYTES, &plan->polygon_count, error));
    TRY(load_count(in, sizeof(NavDetail), &plan->detail_count, error));
    TRY(RESIZE_ARRAY(plan->polygons, plan->polygon_count, error));
    TRY(RESIZE_ARRAY(plan->details, plan->detail_count, error));
    for (uint32_t index = 0; index < plan->polygon_count; index++) {
        plan_polygon *polygon = &plan->polygons[index];
        uint32_t pairs[NAV_CORNERS + NAV_CORNERS / 2];
        bytes_get_words(in, polygon->y, NAV_CORNERS);
        bytes_get_words(in, pairs, COUNT_OF(pairs));
        for (uint32_t i = 0; i < NAV_CORNERS; i++) {
            polygon->x[i] = (uint16_t)pairs[i];
            polygon->z[i] = (uint16_t)(pairs[i] >> 16);
            polygon->neighbours[i] = (uint16_t)(pairs[NAV_CORNERS + i / 2] >> i % 2 * 16);
        }
        polygon->corners = bytes_get_u32(in);
        polygon->detail_count = bytes_get_u32(in);
    }
    bytes_get_words(in, plan->details, 9 * (size_t)plan->detail_count);
    TRY(bytes_check(in, error));
    return tile_plan_is_sound(plan, recipe)
               ? THRONG_OK
               : fail(error, THRONG_BAD_INPUT, "a tile's polygons are out of range");
}

static throng_status load_tile(navmesh *mesh, uint32_t polygon_count, uint32_t *revision, byte_reader *in,
                               throng_error *error)
{
    tile_place place;
    bytes_get_words(in, &place.x, 1);
    bytes_get_words(in, &place.z, 1);
    TRY(bytes_check(in, error));
    if (fmax(fabs((double)place.x), fabs((double)place.z)) > FURTHEST_TILE ||
        navmesh_find_tile(mesh, place) != NO_TILE)
        return fail(error, THRONG_BAD_INPUT, "tile (%d, %d) is out of range or there twice", place.x,
                    place.z);
    uint32_t number = 0;
    TRY(navmesh_add_tile(mesh, place, &number, error));
    nav_tile *tile = &mesh->tiles[number];
    tile->built = bytes_get_flag(in);
    const uint32_t due = bytes_get_u32(in);
    if (due)
        navmesh_make_due(mesh, number, due);
    tile->loading = bytes_get_flag(in);
    mesh->loading_count += tile->loading;
    tile->born = bytes_get_u32(in);
    *revision = bytes_get_u32(in);
    const uint32_t first = bytes_get_u32(in);
    tile->key = bytes_get_u64(in);
    TRY(load_plan(&tile->plan, &mesh->recipe, in, error));
    if ((uint64_t)first + tile->plan.polygon_count > polygon_count || tile->born > mesh->revision ||
        (tile->plan.polygon_count && !tile->built) || (tile->loading && !due))
        return fail(error, THRONG_BAD_INPUT, "tile (%d, %d) contradicts itself", place.x, place.z);
    tile->polygons = (pool_run){first, tile->plan.polygon_count};
    tile->needs_portals = true;
    return navmesh_lay_tile(mesh, number, error);
}

static throng_status load_recipe(tile_recipe *recipe, double origin[3], byte_reader *in, throng_error *error)
{
    bytes_get_reals(in, &recipe->cell_size, 1);
    bytes_get_words(in, &recipe->cell_height, 1);
    bytes_get_words(in, &recipe->least_upness, 1);
    int32_t *const counts[] = {&recipe->cells, &recipe->radius, &recipe->height, &recipe->climb};
    bool sound = recipe->cell_size > 1e-3 && recipe->cell_size < 100 && recipe->cell_height > 1e-4F &&
                 recipe->cell_height < 100;
    for (uint32_t i = 0; i < COUNT_OF(counts); i++) {
        bytes_get_words(in, counts[i], 1);
        sound &= *counts[i] >= (i == 0) && *counts[i] <= MOST_TILE_CELLS;
    }
    bytes_get_reals(in, origin, 3);
    for (uint32_t axis = 0; axis < 3; axis++)
        sound &= fabs(origin[axis]) <= 1e30;
    TRY(bytes_check(in, error));
    return sound ? THRONG_OK : fail(error, THRONG_BAD_INPUT, "a navmesh's cells are out of range");
}

static throng_status load_tiles(const navigation *self, navmesh *mesh, uint32_t **revisions, byte_reader *in,
                                throng_error *error)
{
    const uint32_t polygon_count = bytes_get_u32(in);
    uint32_t tile_count = 0;
    TRY(load_count(in, 12 * sizeof(uint32_t), &tile_count, error));
    if (polygon_count > in->left / POLYGON_BYTES + MOST_SPARE_POLYGONS)
        return fail(error, THRONG_BAD_INPUT, "it cannot hold %u polygons", polygon_count);
    TRY(RESIZE_ARRAY(*revisions, tile_count, error));
    TRY(pool_take(&mesh->polygons, (pool_run){0, polygon_count}, mesh->revision, error));
    pool_release(&mesh->polygons, (pool_run){0, polygon_count}, mesh->revision);
    for (uint32_t i = 0; i < tile_count; i++)
        TRY(load_tile(mesh, polygon_count, &(*revisions)[i], in, error));
    TRY(navmesh_join(mesh, self->joined_links.items, self->joined_links.count, self->joined_snap_distance,
                     error));
    for (uint32_t i = 0; i < tile_count; i++)
        mesh->tiles[i].revision = (*revisions)[i];
    return THRONG_OK;
}

static throng_status load_mesh(const navigation *self, navmesh *mesh, byte_reader *in, throng_error *error)
{
    const uint32_t revision = mesh->revision = bytes_get_u32(in);
    if (!bytes_get_flag(in))
        return THRONG_OK;
    tile_recipe recipe;
    double origin[3];
    TRY(load_recipe(&recipe, origin, in, error));
    navmesh_restart(mesh, &recipe, origin, bytes_get_flag(in));
    mesh->revision = revision;
    mesh->born = bytes_get_u32(in);
    mesh->unsettled = true; /* so that no step of the loading makes a new revision */
    uint32_t *revisions = NULL;
    const throng_status status = load_tiles(self, mesh, &revisions, in, error);
    free(revisions);
    return status;
}

throng_status navigation_load(navigation *self, byte_reader *in, throng_error *error)
{
    self->round = bytes_get_u32(in);
    self->last_link = bytes_get_u32(in);
    TRY(load_links(&self->links, in, error));
    TRY(load_link_ids(self, in, error));
    TRY(load_links(&self->joined_links, in, error));
    bytes_get_words(in, &self->joined_snap_distance, 1);
    if (!(self->joined_snap_distance >= 0 && self->joined_snap_distance <= LONGEST_SNAP) ||
        self->round >= UINT32_MAX - DUE_AT_ONCE)
        return fail(error, THRONG_BAD_INPUT, "the round or the snap distance is out of range");
    TRY(load_ground(self, in, error));
    for (uint32_t i = 0; i < MOST_NAVMESHES; i++)
        TRY(load_mesh(self, &self->meshes[i], in, error));
    return THRONG_OK;
}

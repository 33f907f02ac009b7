/* Gathers a tile's triangles, has Recast outline their floors, and puts the outlines at their true height. */
#include "level/tile_plan.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/memory.h"
#include "level/tile_cache.h"

/* Raise it when the same triangles and recipe come to give another plan. */
enum { PLAN_VERSION = 2 };

typedef struct gathering {
    const tile_recipe *recipe;
    double corner[2]; /* the tile's, from the level's origin */
    double lift;      /* from the level's heights to the plan's */
    const Leaf **leaves;
    uint32_t leaf_count;
    uint32_t leaf_room;
    tile_triangle *triangles;
    uint32_t count;
    uint32_t room;
    uint32_t walkable_count;
    uint32_t solid_count;
} gathering;

typedef struct interval {
    float low;
    float high;
} interval;

/* Stops the visit when memory runs out. */
static bool take_leaf(void *context, const Leaf *leaf)
{
    gathering *self = context;
    if (grow_array(&self->leaves, &self->leaf_room, self->leaf_count + 1, sizeof(const Leaf *), NULL) !=
        THRONG_OK)
        return true;
    self->leaves[self->leaf_count++] = leaf;
    return false;
}

static throng_status gather_leaves(gathering *self, const level_part *part, const double origin[3])
{
    const double reach = tile_reach(self->recipe);
    const double far = tile_side(self->recipe) + reach;
    const double low[3] = {self->corner[0] - reach, -INFINITY, self->corner[1] - reach};
    const double high[3] = {self->corner[0] + far, INFINITY, self->corner[1] + far};
    self->leaf_count = 0;
    for (uint32_t axis = 0; axis < 3; axis++)
        if (part->high[axis] - origin[axis] < low[axis] || part->low[axis] - origin[axis] > high[axis])
            return THRONG_OK;
    return part_visit_leaves(part, low, high, take_leaf, self) ? THRONG_NO_MEMORY : THRONG_OK;
}

static int compare_leaves(const void *one, const void *other)
{
    const uint32_t a = (*(const Leaf *const *)one)->triangles[0];
    const uint32_t b = (*(const Leaf *const *)other)->triangles[0];
    return (a > b) - (a < b);
}

static void add_triangle(gathering *self, const Leaf *leaf, uint32_t half, uint32_t solid)
{
    tile_triangle *made = &self->triangles[self->count++];
    for (uint32_t i = 0; i < 3; i++) {
        const float *corner = leaf->corners[i ? i + half : 0];
        made->corners[i][0] = (float)(corner[0] - self->corner[0]);
        made->corners[i][1] = (float)(corner[1] + self->lift);
        made->corners[i][2] = (float)(corner[2] - self->corner[1]);
    }
    made->walkable = face_is_walkable(&leaf->faces[half], self->recipe);
    made->solid = solid;
    self->walkable_count += made->walkable;
}

/* In the mesh's order, because a moved obstacle's tree depends on where it has been. */
static throng_status gather_part(gathering *self, const level_part *part, const double origin[3])
{
    TRY(gather_leaves(self, part, origin));
    if (self->leaf_count == 0)
        return THRONG_OK;
    qsort(self->leaves, self->leaf_count, sizeof(const Leaf *), compare_leaves);
    TRY(GROW_ARRAY(self->triangles, self->room, self->count + 2 * (uint64_t)self->leaf_count, NULL));
    const uint32_t solid = part->obstacle ? ++self->solid_count : 0;
    for (uint32_t i = 0; i < self->leaf_count; i++) {
        const Leaf *leaf = self->leaves[i];
        add_triangle(self, leaf, 0, solid);
        if (leaf->triangles[1] != leaf->triangles[0])
            add_triangle(self, leaf, 1, solid);
    }
    return THRONG_OK;
}

static throng_status gather(gathering *self, const tile_source *source)
{
    for (uint32_t i = 0; i < source->level->count; i++) {
        const level_part *part = &source->level->parts[i];
        if (part != source->ignored)
            TRY(gather_part(self, part, source->level->origin));
    }
    return THRONG_OK;
}

/* The heights that a walkable triangle has over the tile, or a little more. */
static interval heights_of(const tile_triangle *triangle, const tile_recipe *recipe)
{
    const float sides[2] = {(float)-tile_reach(recipe), (float)(tile_side(recipe) + tile_reach(recipe))};
    interval plane = {INFINITY, -INFINITY};
    interval own = plane;
    for (uint32_t i = 0; i < 4; i++) {
        float height = triangle->corners[i % 3][1];
        own = (interval){fminf(own.low, height), fmaxf(own.high, height)};
        triangle_height(triangle->corners, sides[i & 1], sides[i >> 1], &height);
        plane = (interval){fminf(plane.low, height), fmaxf(plane.high, height)};
    }
    return (interval){fminf(fmaxf(own.low, plane.low), own.high),
                      fmaxf(fminf(own.high, plane.high), own.low)};
}

static int compare_intervals(const void *one, const void *other)
{
    const interval *a = one;
    const interval *b = other;
    return a->low != b->low ? (a->low > b->low) - (a->low < b->low)
                            : (a->high > b->high) - (a->high < b->high);
}

/* Recast counts heights in 13 bits, so floors that are far apart go to it in separate bands. Each starts
 * half a cell off the round numbers that floors are usually at. */
static bool add_bands(const gathering *self, interval *floors, tile_plan *plan)
{
    const tile_recipe *recipe = self->recipe;
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->count; i++)
        if (self->triangles[i].walkable)
            floors[count++] = heights_of(&self->triangles[i], recipe);
    qsort(floors, count, sizeof *floors, compare_intervals);
    float top = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        if (floors[i].high <= top)
            continue;
        const float base =
            (floorf(fmaxf(floors[i].low, top) / recipe->cell_height) - 1.5F) * recipe->cell_height;
        if (!recast_add_floors(recipe, self->triangles, self->count, base, plan))
            return false;
        top = base + BAND_HEIGHT * recipe->cell_height;
    }
    return true;
}

/* Recast rounds heights up to its cells. This is the height of the triangle that gave this one. */
static float true_height(const gathering *self, float x, float rounded, float z)
{
    const tile_recipe *recipe = self->recipe;
    const float slack = 1e-4F;
    float best = -INFINITY;
    for (const tile_triangle *next = self->triangles; next != self->triangles + self->count; next++) {
        float height = 0;
        if (next->walkable && triangle_height(next->corners, x, z, &height) >= -slack && height > best &&
            height <= rounded + 2 * recipe->cell_height)
            best = height;
    }
    return best >= rounded - (float)(recipe->climb + 1) * recipe->cell_height ? best : rounded;
}

static void settle_heights(const gathering *self, tile_plan *plan)
{
    const float cell = (float)self->recipe->cell_size;
    for (uint32_t index = 0; index < plan->polygon_count; index++) {
        plan_polygon *polygon = &plan->polygons[index];
        for (uint32_t i = 0; i < polygon->corners; i++)
            polygon->y[i] =
                true_height(self, (float)polygon->x[i] * cell, polygon->y[i], (float)polygon->z[i] * cell);
    }
    for (uint32_t index = 0; index < plan->detail_count; index++)
        for (uint32_t i = 0; i < 3; i++) {
            float *corner = plan->details[index].corners[i];
            corner[1] = true_height(self, corner[0], corner[1], corner[2]);
        }
}

static bool make_plan(const gathering *self, tile_plan *plan)
{
    interval *floors = malloc(self->walkable_count * sizeof *floors);
    const bool made = floors && add_bands(self, floors, plan);
    free(floors);
    if (made)
        settle_heights(self, plan);
    return made;
}

static uint64_t key_of(const gathering *self)
{
    if (self->walkable_count == 0)
        return 0;
    const uint64_t seed = XXH3_64bits_withSeed(self->recipe, sizeof *self->recipe, PLAN_VERSION);
    return XXH3_64bits_withSeed(self->triangles, self->count * sizeof *self->triangles, seed) | 1;
}

static bool fill_with(gathering *self, const tile_source *source, tile_order *order)
{
    if (gather(self, source) != THRONG_OK)
        return false;
    const uint64_t key = key_of(self);
    order->changed = key != order->key;
    order->key = key;
    if (!order->changed || key == 0 || key == order->former_key)
        return true;
    /* An obstacle on the move would fill the disk with tiles that never recur. */
    const bool lasting = self->solid_count == 0 || source->at_start;
    order->cached = lasting && tile_cache_load(source, key, &order->plan);
    if (order->cached)
        return true;
    if (!make_plan(self, &order->plan))
        return false;
    if (lasting)
        tile_cache_store(source, key, &order->plan);
    return true;
}

void tile_fill_order(const tile_source *source, tile_order *order)
{
    const double side = tile_side(source->recipe);
    const double *origin = source->level->origin;
    gathering self = {.recipe = source->recipe,
                      .lift = origin[1] - source->datum,
                      .corner = {order->place.x * side - origin[0], order->place.z * side - origin[2]}};
    order->failed = !fill_with(&self, source, order);
    free(self.leaves);
    free(self.triangles);
}

void tile_plan_destroy(tile_plan *self)
{
    free(self->polygons);
    free(self->details);
    *self = (tile_plan){0};
}

static bool coordinate_is_sound(float coordinate)
{
    return fabsf(coordinate) <= 8 * FURTHEST_COORDINATE;
}

static bool polygon_is_sound(const plan_polygon *polygon, uint32_t polygon_count, int32_t cells)
{
    bool sound = polygon->corners >= 3 && polygon->corners <= NAV_CORNERS;
    for (uint32_t i = 0; sound && i < polygon->corners; i++) {
        const uint32_t beyond = polygon->neighbours[i];
        sound = coordinate_is_sound(polygon->y[i]) && polygon->x[i] <= cells && polygon->z[i] <= cells &&
                (beyond < polygon_count || beyond == PLAN_WALL || beyond - PLAN_SIDE < TILE_SIDES);
    }
    return sound;
}

bool tile_plan_is_sound(const tile_plan *self, const tile_recipe *recipe)
{
    uint64_t details = 0;
    for (uint32_t i = 0; i < self->polygon_count; i++) {
        if (!polygon_is_sound(&self->polygons[i], self->polygon_count, recipe->cells))
            return false;
        details += self->polygons[i].detail_count;
    }
    for (uint32_t i = 0; i < self->detail_count; i++)
        for (uint32_t j = 0; j < 9; j++)
            if (!coordinate_is_sound(self->details[i].corners[j / 3][j % 3]))
                return false;
    return self->polygon_count < PLAN_SIDE && details == self->detail_count;
}

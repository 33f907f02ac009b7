/* Makes one tile's polygons from the level. Any number of threads may do so at once. */
#ifndef LEVEL_TILE_PLAN_H
#define LEVEL_TILE_PLAN_H

#include <string.h>

#include "level/level.h"
#include "level/recast.h"

/* Tiles are numbered from the world's (0, 0), whatever the level. */
typedef struct tile_place {
    int32_t x;
    int32_t z;
} tile_place;

typedef struct tile_source {
    const level *level;
    const tile_recipe *recipe;
    double datum;              /* the height in the world that the plan's are from */
    const char *cache_folder;  /* empty for none */
    const level_part *ignored; /* may be NULL */
    bool at_start;             /* obstacles are where the world began with them */
} tile_source;

typedef struct tile_order {
    tile_place place;
    uint64_t key;        /* a hash of all that the plan follows from; 0 if nothing there is walkable */
    uint64_t former_key; /* of a plan that the asker still has */
    bool changed;        /* whether the key that came in was another */
    bool cached;
    bool failed;
    tile_plan plan; /* made only if it changed, and not back to the former */
} tile_order;

void tile_fill_order(const tile_source *source, tile_order *order);
void tile_plan_destroy(tile_plan *self);

/* Whether all its numbers are in range, as those from a file need not be. */
bool tile_plan_is_sound(const tile_plan *self, const tile_recipe *recipe);

static inline bool same_recipe(const tile_recipe *one, const tile_recipe *other)
{
    return memcmp((const char *)one, (const char *)other, sizeof *one) == 0;
}

/* The side of a tile, and how far outside it a triangle can matter. */
static inline double tile_side(const tile_recipe *recipe)
{
    return recipe->cell_size * recipe->cells;
}

static inline double tile_reach(const tile_recipe *recipe)
{
    return recipe->cell_size * (recipe->radius + TILE_MARGIN);
}

static inline bool face_is_walkable(const Face *face, const tile_recipe *recipe)
{
    return fabsf(face->normal[1]) >= recipe->least_upness;
}

/* The height of a triangle's plane over (x, z). Returns the point's least barycentric weight, which is
 * negative outside the triangle, or minus infinity for one that is upright. */
static inline float triangle_height(const float corners[3][3], float x, float z, float *height)
{
    const float *a = corners[0];
    const float ux = corners[1][0] - a[0];
    const float uz = corners[1][2] - a[2];
    const float vx = corners[2][0] - a[0];
    const float vz = corners[2][2] - a[2];
    const float area = ux * vz - uz * vx;
    *height = a[1];
    if (area == 0)
        return -INFINITY;
    const float u = ((x - a[0]) * vz - (z - a[2]) * vx) / area;
    const float v = ((z - a[2]) * ux - (x - a[0]) * uz) / area;
    *height += u * (corners[1][1] - a[1]) + v * (corners[2][1] - a[1]);
    const float least = u < v ? u : v;
    return least < 1 - u - v ? least : 1 - u - v;
}

#endif

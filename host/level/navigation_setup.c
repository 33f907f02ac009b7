/* Works out the navmeshes that a scene needs, and refuses what cannot make one, with the likely cause. */
#include <string.h>

#include "base/angles.h"
#include "base/memory.h"
#include "config/scene.h"
#include "level/navigation.h"
#include "level/navmesh_edit.h"
#include "level/scenery.h"
#include "store/body_knobs.h"

/* A level with more tiles than this is given the benefit of the doubt if none of the first has a floor. */
enum { MOST_TRIALS = 256 };

/* A file that needs more tiles than this keeps its user waiting, and may be in the wrong unit. */
enum { SLOW_TILES = 4096 };

/* Keeps a quotient that should be whole from being rounded the wrong way. */
#define SLACK 1e-6

static throng_status make_recipe(const navmesh_settings *settings, const body_settings *figure,
                                 const char *kind, tile_recipe *recipe, throng_error *error)
{
    const double cell = isnan(settings->cell_size) ? fmax(figure->radius / 4, 0.05) : settings->cell_size;
    const double layer = isnan(settings->cell_height) ? figure->height / 36 : settings->cell_height;
    const double radius = ceil(figure->radius / cell - SLACK);
    const double height = fmax(ceil(figure->height / layer - SLACK), 3);
    if (radius > MOST_RADIUS_CELLS)
        return fail(
            error, THRONG_BAD_INPUT,
            "navmesh.cell_size: %g is too fine for kind '%s'; it must be at least 1/%d of body.radius", cell,
            kind, MOST_RADIUS_CELLS);
    if (height > MOST_HEIGHT_CELLS)
        return fail(
            error, THRONG_BAD_INPUT,
            "navmesh.cell_height: %g is too fine for kind '%s'; it must be at least 1/%d of body.height",
            layer, kind, MOST_HEIGHT_CELLS);
    /* Recast sees a slope as steps, and takes the rise across two cells for a ledge if it is over the climb.
     */
    const double upness = cosine_of_degrees(figure->max_slope);
    const double rise = ceil(2 * cell * sine_of_degrees(figure->max_slope) / upness / layer - SLACK);
    const double climb = fmin(fmax(floor(figure->step_height / layer + SLACK), rise), height - 1);
    *recipe = (tile_recipe){cell,
                            (float)layer,
                            (float)(upness - SLACK),
                            (int32_t)settings->tile_cells,
                            (int32_t)radius,
                            (int32_t)height,
                            (int32_t)climb};
    return THRONG_OK;
}

/* Of the navmesh that has the recipe or is to have it; else NO_NAVMESH. */
static uint32_t place_of(const navigation *self, const tile_recipe *recipe)
{
    for (uint32_t place = 0; place < MOST_NAVMESHES; place++)
        if (same_recipe(recipe,
                        self->recipes[place].cells ? &self->recipes[place] : &self->meshes[place].recipe))
            return place;
    return NO_NAVMESH;
}

/* The navmeshes that exist keep their places, so those kinds go first. */
static throng_status assign_meshes(navigation *self, const tile_recipe *wanted, throng_error *error)
{
    memset(self->recipes, 0, sizeof self->recipes);
    memset(self->mesh_of_kind, NO_NAVMESH, sizeof self->mesh_of_kind);
    for (uint32_t turn = 0; turn < 2 * THRONG_MAX_KINDS; turn++) {
        const uint32_t kind = turn % THRONG_MAX_KINDS;
        if (!wanted[kind].cells)
            continue;
        uint32_t place = place_of(self, &wanted[kind]);
        if (place == NO_NAVMESH && turn == kind)
            continue;
        for (uint32_t spare = 0; place == NO_NAVMESH && spare < MOST_NAVMESHES; spare++)
            place = self->recipes[spare].cells ? NO_NAVMESH : spare;
        if (place == NO_NAVMESH)
            return fail(error, THRONG_BAD_INPUT,
                        "the walkers come in more than %d sizes; give some the same body knobs",
                        MOST_NAVMESHES);
        self->recipes[place] = wanted[kind];
        self->mesh_of_kind[kind] = (uint8_t)place;
    }
    return THRONG_OK;
}

void navigation_discard_meshes(navigation *self)
{
    for (uint32_t place = 0; place < MOST_NAVMESHES; place++)
        navmesh_destroy(&self->meshes[place]);
    tile_recipe wanted[THRONG_MAX_KINDS] = {{0}};
    for (uint32_t kind = 0; kind < THRONG_MAX_KINDS; kind++)
        if (self->mesh_of_kind[kind] != NO_NAVMESH)
            wanted[kind] = self->recipes[self->mesh_of_kind[kind]];
    assign_meshes(self, wanted, NULL); /* which had room for these before */
}

throng_status navigation_configure(navigation *self, const throng_scene *scene, throng_error *error)
{
    self->edited = true;
    scene_read(scene, &navmesh_knobs, 0, &self->settings);
    tile_recipe wanted[THRONG_MAX_KINDS] = {{0}};
    for (uint32_t kind = 0; kind < throng_scene_kind_count(scene); kind++) {
        body_settings figure;
        scene_read(scene, &body_knobs, kind, &figure);
        if (figure.type == BODY_WALKER)
            TRY(make_recipe(&self->settings, &figure, throng_scene_kind_name(scene, kind), &wanted[kind],
                            error));
    }
    TRY(assign_meshes(self, wanted, error));
    link_list *links = &self->scene_links;
    const uint32_t count = scene_entry_count(scene, &link_collection);
    TRY(GROW_ARRAY(links->items, links->room, count, error));
    for (links->count = 0; links->count < count; links->count++)
        scene_read(scene, &link_knobs, links->count, &links->items[links->count]);
    return THRONG_OK;
}

typedef struct trial {
    const navigation *owner;
    const throng_scene *scene;
    const level_part *leaving;
    uint32_t place;
    navmesh mesh; /* which only lists tiles */
    throng_error *error;
} trial;

static double length_of(const level_part *part)
{
    return fmax(part->high[0] - part->low[0], part->high[2] - part->low[2]);
}

static void clear_trial(trial *self)
{
    navmesh_restart(&self->mesh, &self->owner->recipes[self->place], self->owner->level->origin, true);
}

static throng_status check_extent(trial *self, const level_part *part)
{
    const uint32_t most = self->owner->settings.max_tiles;
    const char *name = part->name[0] ? part->name : "the part";
    char scale[PART_NAME_SIZE + 8];
    text_format(scale, sizeof scale, "%s%sscale", part->name, part->name[0] ? "." : "its ");
    clear_trial(self);
    TRY(navmesh_survey(&self->mesh, part, self->owner->level->origin, 1, most, self->error));
    if (self->mesh.tile_count > most)
        return fail(
            self->error, THRONG_BAD_INPUT,
            "%s is %.0f m long, and its navmesh needs more than %u tiles of %.3g m. If it is in "
            "centimetres, set %s to 0.01; if not, set navmesh.build to nearby, or raise navmesh.max_tiles",
            name, length_of(part), most, tile_side(&self->mesh.recipe), scale);
    if (self->mesh.tile_count > SLOW_TILES)
        log_message(
            self->owner->log, THRONG_LOG_INFO,
            "%s is %.0f m long, so %u tiles will be built ahead. If it is in centimetres, set %s to 0.01",
            name, length_of(part), self->mesh.tile_count, scale);
    return THRONG_OK;
}

static throng_status refuse_level(const trial *self, const level_part *part)
{
    uint32_t kind = 0;
    while (self->owner->mesh_of_kind[kind] != self->place)
        kind++;
    body_settings figure;
    scene_read(self->scene, &body_knobs, kind, &figure);
    const char *name = throng_scene_kind_name(self->scene, kind);
    if (self->mesh.tile_count == 0)
        return fail(
            self->error, THRONG_BAD_INPUT,
            "the level has nowhere for kind '%s' to walk: every face is steeper than its body.max_slope "
            "of %g degrees. If the level's Z points up, set level.up to z",
            name, figure.max_slope);
    return fail(
        self->error, THRONG_BAD_INPUT,
        "the level has nowhere for kind '%s' to walk: no floor has room for its body.radius of %g m and "
        "body.height of %g m. The level measures %.3g x %.3g x %.3g m; if that is wrong, set level.scale, "
        "or level.up if its Z points up",
        name, figure.radius, figure.height, part->high[0] - part->low[0], part->high[1] - part->low[1],
        part->high[2] - part->low[2]);
}

static throng_status check_floors(trial *self, const level_part *scenes)
{
    const level *ground = self->owner->level;
    clear_trial(self);
    for (uint32_t i = 0; i < ground->count; i++)
        if (&ground->parts[i] != self->leaving)
            TRY(navmesh_survey(&self->mesh, &ground->parts[i], ground->origin, 1, MOST_TRIALS, self->error));
    const tile_source source = {ground, &self->mesh.recipe, ground->origin[1], "", self->leaving, false};
    for (uint32_t tile = 0; tile < self->mesh.tile_count; tile++) {
        tile_order order = {.place = self->mesh.tiles[tile].place};
        tile_fill_order(&source, &order);
        const bool has_floor = order.plan.polygon_count > 0;
        tile_plan_destroy(&order.plan);
        if (has_floor || order.failed)
            return THRONG_OK;
    }
    return self->mesh.tile_count > MOST_TRIALS ? THRONG_OK : refuse_level(self, scenes);
}

static throng_status check_parts(trial *self, uint32_t first)
{
    const level *ground = self->owner->level;
    for (const level_part *part = ground->parts + first; first++ < ground->count; part++) {
        if (part == self->leaving)
            continue;
        if (self->owner->settings.build == TILES_AHEAD)
            TRY(check_extent(self, part));
        if (self->scene && strcmp(part->name, LEVEL_NAME) == 0)
            TRY(check_floors(self, part));
    }
    return THRONG_OK;
}

throng_status navigation_check(const navigation *self, const throng_scene *scene, uint32_t first_new,
                               const level_part *leaving, throng_error *error)
{
    for (uint32_t place = 0; place < MOST_NAVMESHES && self->level->count; place++) {
        if (!self->recipes[place].cells)
            continue;
        trial work = {self, scene, leaving, place, .error = error};
        const throng_status status =
            check_parts(&work, !scene || navigation_has_made(self, place) ? first_new : 0);
        navmesh_destroy(&work.mesh);
        TRY(status);
    }
    return THRONG_OK;
}

throng_status navigation_refuse_point(const navigation *self, const navmesh *mesh, const char *what,
                                      const double point[3], throng_error *error)
{
    char cause[256] = "the level has no floor with room for this body";
    float near[3];
    navmesh_from_world(mesh, point, near);
    const nav_place nearest = navmesh_snap(mesh, near, INFINITY, INFINITY);
    if (self->level->count == 0) {
        text_format(cause, sizeof cause,
                    "the world has no level; give it one with level.file or level.shape");
    } else if (nearest.polygon == UNBUILT_POLYGON) {
        text_format(cause, sizeof cause, "move it, or raise navmesh.snap_distance");
    } else if (place_is_found(&nearest)) {
        double found[3];
        navmesh_to_world(mesh, nearest.point, found);
        text_format(cause, sizeof cause,
                    "the nearest place is (%.2f, %.2f, %.2f); move it, or raise navmesh.snap_distance",
                    found[0], found[1], found[2]);
    }
    return fail(error, THRONG_BAD_INPUT, "%s: (%g, %g, %g) is not within %g m of the navmesh: %s", what,
                point[0], point[1], point[2], self->settings.snap_distance, cause);
}

/* Copies what has changed in the navmeshes into the ground's mirror. */
#include "motion/ground.h"

#include <string.h>

#define WORDS_OF(type) (uint32_t)(sizeof(type) / sizeof(uint32_t))

_Static_assert(WORDS_OF(Patch) == 2 * PAGE_WORDS, "a patch is two cache lines");

static bool fits(const ground_mesh *own, const navmesh *mesh)
{
    return own->revision >= mesh->born && own->revision <= mesh->revision &&
           mesh->polygons.count <= own->patches.room && mesh->portals.count <= own->portals.room &&
           mesh->details.count <= own->details.room;
}

static ground_run take_room(const pool *records, uint32_t record_words, uint64_t *used)
{
    const ground_run run = {(uint32_t)*used, (records->count + records->count / 4 + 255) / 32 * 32};
    *used += (uint64_t)run.room * record_words;
    return run;
}

/* Every mesh is then at revision 0, and is copied whole. */
static throng_status lay_out(ground *self, const navigation *source, throng_error *error)
{
    ground_mesh laid[MOST_NAVMESHES] = {0};
    uint64_t used = 0;
    for (uint32_t i = 0; i < MOST_NAVMESHES; i++) {
        const navmesh *mesh = &source->meshes[i];
        if (!navmesh_is_in_use(mesh))
            continue;
        laid[i].patches = take_room(&mesh->polygons, WORDS_OF(Patch), &used);
        laid[i].portals = take_room(&mesh->portals, WORDS_OF(NavPortal), &used);
        laid[i].details = take_room(&mesh->details, WORDS_OF(NavDetail), &used);
    }
    self->words.is_quiet = true;
    TRY(mirror_reserve(&self->words, used, error));
    memset(mirror_edit(&self->words, 0, (uint32_t)used), 0, used * sizeof(uint32_t));
    memcpy(self->meshes, laid, sizeof laid);
    return THRONG_OK;
}

static Patch patch_of(const ground_mesh *own, const navmesh *mesh, const NavPolygon *polygon)
{
    Patch made = {.centre = {polygon->centre[0], polygon->centre[1], polygon->centre[2]},
                  .slope = {polygon->slope[0], polygon->slope[1]},
                  .corners = polygon->corners,
                  .portals = own->portals.first + polygon->first_portal * WORDS_OF(NavPortal),
                  .portal_count = polygon->portal_count,
                  .details = own->details.first + polygon->first_detail * WORDS_OF(NavDetail),
                  .detail_count = polygon->detail_count};
    for (uint32_t i = 0; i < COUNT_OF(made.x); i++) {
        made.x[i] = polygon->x[i < NAV_CORNERS ? i : 0];
        made.z[i] = polygon->z[i < NAV_CORNERS ? i : 0];
    }
    memset(made.across, 0xFF, sizeof made.across);
    for (uint32_t i = 0; i < polygon->portal_count; i++) {
        const NavPortal *portal = navmesh_portal(mesh, polygon->first_portal + i);
        if (portal->edge < NAV_CORNERS)
            made.across[portal->edge] =
                polygon->open_edges >> portal->edge & 1 ? portal->neighbour : PARTLY_OPEN;
    }
    return made;
}

static bool next_change(const pool *records, uint32_t since, pool_run *run)
{
    if (since > 0)
        return pool_next_change(records, since, run);
    const bool first = run->count == 0;
    *run = (pool_run){0, records->count};
    return first && records->count > 0;
}

static void copy_changes(ground *self, ground_run place, const pool *records, uint32_t since)
{
    const uint32_t words = records->record_size / (uint32_t)sizeof(uint32_t);
    for (pool_run run = {0}; next_change(records, since, &run);)
        memcpy(mirror_edit(&self->words, place.first + run.first * words, run.count * words),
               (const uint32_t *)records->records + (size_t)run.first * words,
               (size_t)run.count * records->record_size);
}

static void follow_mesh(ground *self, ground_mesh *own, const navmesh *mesh)
{
    for (pool_run run = {0}; next_change(&mesh->polygons, own->revision, &run);) {
        Patch *patches = mirror_edit(&self->words, own->patches.first + run.first * WORDS_OF(Patch),
                                     run.count * WORDS_OF(Patch));
        for (uint32_t i = 0; i < run.count; i++)
            patches[i] = patch_of(own, mesh, navmesh_polygon(mesh, run.first + i));
    }
    copy_changes(self, own->portals, &mesh->portals, own->revision);
    copy_changes(self, own->details, &mesh->details, own->revision);
    own->revision = mesh->revision;
}

throng_status ground_follow(ground *self, const navigation *source, throng_error *error)
{
    bool all_fit = true;
    for (uint32_t i = 0; i < MOST_NAVMESHES; i++)
        all_fit &= !navmesh_is_in_use(&source->meshes[i]) || fits(&self->meshes[i], &source->meshes[i]);
    if (!all_fit)
        TRY(lay_out(self, source, error));
    for (uint32_t i = 0; i < MOST_NAVMESHES; i++)
        if (navmesh_is_in_use(&source->meshes[i]) && self->meshes[i].revision != source->meshes[i].revision)
            follow_mesh(self, &self->meshes[i], &source->meshes[i]);
    return THRONG_OK;
}

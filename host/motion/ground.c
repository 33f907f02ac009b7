/* Copies what has changed in the navmeshes to the device. */
#include "motion/ground.h"

#include <stdlib.h>
#include <string.h>

/* Patches are made and sent this many at a time, so the host never holds a copy of them all. */
enum { BATCHED_PATCHES = 2048 };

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
    const ground_run run = {(uint32_t)*used, (records->count + records->count / 8 + 255) / 32 * 32};
    *used += (uint64_t)run.room * record_words;
    return run;
}

/* Every mesh is then at revision 0, and is copied whole. */
static throng_status lay_out(ground *self, device *owner, const navigation *source, throng_error *error)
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
    if (used > UINT32_MAX)
        return fail(error, THRONG_NO_MEMORY, "the navmeshes need more than 16 GiB");
    memset(self->meshes, 0, sizeof self->meshes);
    buffer_destroy(owner, &self->words);
    TRY(buffer_create(owner, used * sizeof(uint32_t), &self->words, error));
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

static void send_run(const ground *self, device *owner, ground_run place, pool_run run, const void *records,
                     size_t record_size)
{
    device_upload(owner, &self->words, place.first * sizeof(uint32_t) + run.first * record_size, records,
                  run.count * record_size);
}

static void send_changes(const ground *self, device *owner, ground_run place, const pool *records,
                         uint32_t since)
{
    for (pool_run run = {0}; next_change(records, since, &run);)
        send_run(self, owner, place, run,
                 (const char *)records->records + (size_t)run.first * records->record_size,
                 records->record_size);
}

static throng_status send_patches(const ground *self, device *owner, const ground_mesh *own,
                                  const navmesh *mesh, Patch *batch, throng_error *error)
{
    uint32_t used = 0;
    for (pool_run run = {0}; next_change(&mesh->polygons, own->revision, &run);)
        for (pool_run piece = {run.first, 0}; (piece.first += piece.count) < run.first + run.count;) {
            if (used == BATCHED_PATCHES) {
                TRY(device_wait(owner, error));
                used = 0;
            }
            const uint32_t left = run.first + run.count - piece.first;
            piece.count = left < BATCHED_PATCHES - used ? left : BATCHED_PATCHES - used;
            for (uint32_t i = 0; i < piece.count; i++)
                batch[used + i] = patch_of(own, mesh, navmesh_polygon(mesh, piece.first + i));
            send_run(self, owner, own->patches, piece, batch + used, sizeof *batch);
            used += piece.count;
        }
    return device_wait(owner, error);
}

static throng_status follow_mesh(const ground *self, device *owner, ground_mesh *own, const navmesh *mesh,
                                 throng_error *error)
{
    Patch *batch = malloc(BATCHED_PATCHES * sizeof *batch);
    if (!batch)
        return fail_no_memory(error);
    send_changes(self, owner, own->portals, &mesh->portals, own->revision);
    send_changes(self, owner, own->details, &mesh->details, own->revision);
    const throng_status status = send_patches(self, owner, own, mesh, batch, error);
    free(batch);
    own->revision = mesh->revision;
    return status;
}

throng_status ground_follow(ground *self, device *owner, const navigation *source, throng_error *error)
{
    bool all_fit = true;
    for (uint32_t i = 0; i < MOST_NAVMESHES; i++)
        all_fit &= !navmesh_is_in_use(&source->meshes[i]) || fits(&self->meshes[i], &source->meshes[i]);
    if (!all_fit)
        TRY(lay_out(self, owner, source, error));
    for (uint32_t i = 0; i < MOST_NAVMESHES; i++)
        if (navmesh_is_in_use(&source->meshes[i]) && self->meshes[i].revision != source->meshes[i].revision)
            TRY(follow_mesh(self, owner, &self->meshes[i], &source->meshes[i], error));
    return THRONG_OK;
}

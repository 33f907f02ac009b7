/* Finds the tiles that parts have come to, left or moved in, and remembers ground that was unloaded. */
#include <string.h>

#include "base/memory.h"
#include "level/navigation.h"
#include "level/navmesh_edit.h"

/* A part that comes back may miss its old box by this much, in metres. */
#define SAME_PLACE 0.01

/* The search for a free place widens this many times, fourfold each time. */
enum { WIDENINGS = 6 };

static tile_range tiles_under(const navmesh *mesh, const double low[3], const double high[3])
{
    float corners[2][3];
    navmesh_from_world(mesh, low, corners[0]);
    navmesh_from_world(mesh, high, corners[1]);
    return navmesh_tiles_round(mesh, corners[0], corners[1], (float)tile_reach(&mesh->recipe));
}

throng_status navigation_survey(navigation *self, navmesh *mesh, const level_part *part, throng_error *error)
{
    return mesh->nearby ? THRONG_OK
                        : navmesh_survey(mesh, part, self->level->origin, navigation_turn(self),
                                         mesh->tile_count + self->settings.max_tiles, error);
}

/* `arrival` is the part if it is now where it was seen, and else NULL. */
static throng_status disturb(navigation *self, const seen_part *seen, const level_part *arrival,
                             throng_error *error)
{
    for (navmesh *mesh = self->meshes; mesh != self->meshes + MOST_NAVMESHES; mesh++) {
        if (!navmesh_is_in_use(mesh))
            continue;
        if (arrival)
            TRY(navigation_survey(self, mesh, arrival, error));
        const tile_range range = tiles_under(mesh, seen->low, seen->high);
        for (uint32_t tile = NO_TILE; navmesh_next_tile_in(mesh, range, &tile);) {
            navmesh_make_due(mesh, tile, navigation_turn(self));
            if (arrival && !arrival->obstacle && mesh->tiles[tile].built && !mesh->tiles[tile].loading) {
                mesh->tiles[tile].loading = true;
                mesh->loading_count++;
            }
        }
    }
    return THRONG_OK;
}

static seen_part see(const level_part *part)
{
    seen_part seen = {.id = part->id, .obstacle = part->obstacle, .pose = part->pose};
    memcpy(seen.low, part->low, sizeof seen.low);
    memcpy(seen.high, part->high, sizeof seen.high);
    return seen;
}

static bool covers(const double low[3], const double high[3], const double point[3], double margin)
{
    return point[0] >= low[0] - margin && point[0] <= high[0] + margin && point[2] >= low[2] - margin &&
           point[2] <= high[2] + margin;
}

static throng_status note_leaving(navigation *self, const seen_part *part, throng_error *error)
{
    if (!part->obstacle) {
        TRY(GROW_ARRAY(self->lost, self->lost_room, self->lost_count + 1, error));
        lost_ground *lost = &self->lost[self->lost_count++];
        memcpy(lost->low, part->low, sizeof lost->low);
        memcpy(lost->high, part->high, sizeof lost->high);
        lost->settled = false;
    }
    return disturb(self, part, NULL, error);
}

/* Ground that takes the place of what went is a change to the level, and freezes nobody. */
static throng_status note_arrival(navigation *self, const level_part *part, throng_error *error)
{
    for (uint32_t i = self->lost_count; i-- > 0 && !part->obstacle;) {
        const lost_ground *lost = &self->lost[i];
        if (covers(part->low, part->high, lost->low, SAME_PLACE) &&
            covers(part->low, part->high, lost->high, SAME_PLACE) &&
            part->low[1] <= lost->low[1] + SAME_PLACE && part->high[1] >= lost->low[1] - SAME_PLACE)
            self->lost[i] = self->lost[--self->lost_count];
    }
    const seen_part seen = see(part);
    return disturb(self, &seen, part, error);
}

/* Both lists are in order of id, and new parts come last. */
throng_status navigation_follow_parts(navigation *self, throng_error *error)
{
    const level *ground = self->level;
    TRY(GROW_ARRAY(self->seen, self->seen_room, ground->count, error));
    uint32_t next = 0;
    for (uint32_t i = 0; i < self->seen_count; i++) {
        const seen_part *seen = &self->seen[i];
        const bool stays = next < ground->count && ground->parts[next].id == seen->id;
        const level_part *part = stays ? &ground->parts[next++] : NULL;
        if (stays && same_pose(&part->pose, &seen->pose))
            continue;
        TRY(note_leaving(self, seen, error));
        if (stays)
            TRY(note_arrival(self, part, error));
    }
    for (; next < ground->count; next++)
        TRY(note_arrival(self, &ground->parts[next], error));
    for (self->seen_count = 0; self->seen_count < ground->count; self->seen_count++)
        self->seen[self->seen_count] = see(&ground->parts[self->seen_count]);
    return THRONG_OK;
}

static bool has_due_tile(const navigation *self, const lost_ground *lost)
{
    for (const navmesh *mesh = self->meshes; mesh != self->meshes + MOST_NAVMESHES; mesh++) {
        if (mesh->due_count == 0)
            continue;
        const tile_range range = tiles_under(mesh, lost->low, lost->high);
        for (uint32_t tile = NO_TILE; navmesh_next_tile_in(mesh, range, &tile);)
            if (mesh->tiles[tile].due)
                return true;
    }
    return false;
}

void navigation_age_lost_ground(navigation *self)
{
    for (uint32_t i = self->lost_count; i-- > 0;)
        if (self->lost[i].settled)
            self->lost[i] = self->lost[--self->lost_count];
        else
            self->lost[i].settled = !has_due_tile(self, &self->lost[i]);
}

static bool is_on_lost_ground(const navigation *self, const navmesh *mesh, const float point[3])
{
    double world[3];
    navmesh_to_world(mesh, point, world);
    const double climb = navmesh_climb(mesh);
    for (uint32_t i = 0; i < self->lost_count; i++) {
        const lost_ground *lost = &self->lost[i];
        if (covers(lost->low, lost->high, world, 0) && world[1] >= lost->low[1] - climb &&
            world[1] <= lost->high[1] + climb)
            return true;
    }
    return false;
}

static bool is_by_obstacle(const navigation *self, const navmesh *mesh, const float point[3])
{
    double world[3];
    navmesh_to_world(mesh, point, world);
    const double head = world[1] + (double)mesh->recipe.height * mesh->recipe.cell_height;
    for (uint32_t i = 0; i < self->level->count; i++) {
        const level_part *part = &self->level->parts[i];
        if (part->obstacle && covers(part->low, part->high, world, tile_reach(&mesh->recipe)) &&
            part->low[1] <= head && part->high[1] >= world[1])
            return true;
    }
    return false;
}

nav_place navigation_footing(const navigation *self, const navmesh *mesh, const float point[3],
                             footing_cause cause)
{
    const float step = navmesh_step(mesh);
    float across = (float)(2 * mesh->recipe.cell_size);
    nav_place place = navmesh_snap(mesh, point, across, step);
    if (place.polygon != NO_POLYGON)
        return place;
    if (is_on_lost_ground(self, mesh, point))
        return place;
    const level *walls = cause != FOOTING_MOVED && is_by_obstacle(self, mesh, point) ? self->level : NULL;
    /* A part may come back with a wall where the sleeper is, or without the neighbour that it stood next to.
     */
    if (cause == FOOTING_FROZEN)
        return navmesh_snap_this_side(mesh, walls, point, (float)tile_reach(&mesh->recipe), step);
    /* Its own floor is preferred to the top of whatever came. */
    for (uint32_t i = 0; i < WIDENINGS && place.polygon == NO_POLYGON; i++) {
        across *= 4;
        place = navmesh_snap_this_side(mesh, walls, point, across, step + across / 8);
    }
    return place;
}

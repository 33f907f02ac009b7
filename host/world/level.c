/* The entry points of include/throng/level.h. */
#include <string.h>

#include "level/queries.h"
#include "level/scenery.h"
#include "world/world.h"

_Static_assert((int)THRONG_MAX_DIRECTIONS == (int)MOST_DIRECTIONS, "the spiral holds every direction");

static const throng_part_def default_part = {
    .size = sizeof default_part,
    .scale = 1,
    .extent = {1, 1, 1},
    .sides = 24,
    .seed = 1,
    .pose.rotation = {0, 0, 0, 1},
};

void throng_part_def_init(throng_part_def *def, uint32_t size)
{
    if (!def || size < sizeof def->size)
        return;
    memset(def, 0, size);
    memcpy(def, &default_part, size < sizeof *def ? size : sizeof *def);
    def->size = size;
}

static throng_status add_part(throng_world *world, const throng_part_def *def, level_part *part)
{
    TRY(pose_check(&def->pose, &part->pose, &world->error));
    TRY(mesh_create(&part->mesh, def, &world->error));
    const scenery_change change = {.kept_count = world->level.count, .last_id = world->level.last_id};
    TRY(level_insert(&world->level, part, 1, &world->error));
    const throng_status status =
        navigation_check(&world->navigation, NULL, change.kept_count, NULL, &world->error);
    if (status != THRONG_OK)
        scenery_undo(&world->level, &change);
    return status;
}

throng_status throng_part_add(throng_world *world, const throng_part_def *def, throng_part_id *id)
{
    TRY(world_enter(world));
    if (!def || def->size != sizeof *def)
        return fail(
            &world->error, THRONG_BAD_INPUT,
            "the part's definition is NULL or not of this library's size; start from throng_part_def_init");
    level_part part = {.id = world->level.last_id + 1, .obstacle = def->obstacle != 0};
    const throng_status status = add_part(world, def, &part);
    part_destroy(&part);
    if (status == THRONG_OK && id)
        *id = world->level.last_id;
    return status;
}

throng_status throng_part_remove(throng_world *world, throng_part_id id)
{
    TRY(world_enter(world));
    uint32_t index = 0;
    TRY(level_find(&world->level, id, &index, &world->error));
    const level_part *part = &world->level.parts[index];
    if (part->recipe)
        return fail(&world->error, THRONG_BAD_INPUT,
                    "part %u is the scene's; to remove it, set %s.shape to none and its file to nothing", id,
                    part->name);
    level_remove(&world->level, index);
    return THRONG_OK;
}

throng_status throng_part_move(throng_world *world, throng_part_id id, const throng_pose *pose)
{
    TRY(world_enter(world));
    uint32_t index = 0;
    TRY(level_find(&world->level, id, &index, &world->error));
    if (!world->level.parts[index].obstacle)
        return fail(&world->error, THRONG_BAD_INPUT, "part %u is fixed; add it as an obstacle to move it",
                    id);
    if (!pose)
        return fail(&world->error, THRONG_BAD_INPUT, "the pose is NULL");
    throng_pose checked;
    TRY(pose_check(pose, &checked, &world->error));
    level_move(&world->level, index, &checked);
    return THRONG_OK;
}

uint32_t throng_part_count(const throng_world *world)
{
    return world ? world->level.count : 0;
}

throng_status throng_part_at(const throng_world *world, uint32_t index, throng_part_info *info, uint32_t size)
{
    if (index >= throng_part_count(world) || !info)
        return THRONG_BAD_INPUT;
    const level_part *part = &world->level.parts[index];
    throng_part_info now = {.size = size < sizeof now ? size : sizeof now,
                            .id = part->id,
                            .obstacle = part->obstacle,
                            .vertex_count = part->mesh.vertex_count,
                            .triangle_count = part->mesh.triangle_count,
                            .revision = part->revision,
                            .name = part->name,
                            .vertices = part->mesh.vertices[0],
                            .indices = part->mesh.triangles[0],
                            .pose = part->pose};
    memcpy(now.low, part->low, sizeof now.low);
    memcpy(now.high, part->high, sizeof now.high);
    memset(info, 0, size);
    memcpy(info, &now, now.size);
    return THRONG_OK;
}

uint64_t throng_level_revision(const throng_world *world)
{
    return world ? world->level.revision : 0;
}

throng_status throng_cast_rays(throng_world *world, const throng_ray *rays, uint32_t count, throng_hit *hits)
{
    TRY(world_enter(world));
    return level_cast_rays(&world->level, rays, count, hits, &world->error);
}

throng_status throng_lines_of_sight(throng_world *world, const throng_line *lines, uint32_t count,
                                    uint8_t *clear)
{
    TRY(world_enter(world));
    return level_lines_of_sight(&world->level, lines, count, clear, &world->error);
}

throng_status throng_nearest_surfaces(throng_world *world, const throng_sphere *spheres, uint32_t count,
                                      throng_hit *hits)
{
    TRY(world_enter(world));
    return level_nearest_surfaces(&world->level, spheres, count, hits, &world->error);
}

throng_status throng_look_ahead(throng_world *world, float distance, uint32_t directions, throng_way *ways)
{
    TRY(world_enter(world));
    if (world->level.count == 0)
        return fail(&world->error, THRONG_BAD_INPUT, "the world has no level to look at");
    if (!(distance > 0))
        return fail(&world->error, THRONG_BAD_INPUT, "distance: %g is not above 0", distance);
    if (directions > THRONG_MAX_DIRECTIONS)
        return fail(&world->error, THRONG_BAD_INPUT, "directions: %u is more than %d", directions,
                    THRONG_MAX_DIRECTIONS);
    const Looking looking = {.planar = world->space.planar, .directions = directions, .distance = distance};
    return level_look_ahead(&world->level, &world->agents, looking, ways, &world->error);
}

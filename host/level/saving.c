/* The level's section of a snapshot, as docs/snapshots.md lays it out. */
#include "level/saving.h"

#include <math.h>
#include <stdlib.h>

void pose_save(const throng_pose *pose, byte_writer *out)
{
    bytes_put_reals(out, pose->position, 3);
    bytes_put_reals(out, pose->rotation, 4);
}

void level_save(const level *self, byte_writer *out)
{
    if (self->last_id == 0)
        return;
    bytes_put_u32(out, self->last_id);
    bytes_put_u32(out, self->count);
    for (uint32_t i = 0; i < self->count; i++) {
        const level_part *part = &self->parts[i];
        bytes_put_u32(out, part->id);
        bytes_put_u32(out, part->obstacle);
        bytes_put_name(out, part->name);
        bytes_put_u64(out, part->recipe);
        pose_save(&part->pose, out);
        if (part->recipe)
            pose_save(&part->scene_pose, out);
        bytes_put_u32(out, part->mesh.vertex_count);
        bytes_put_u32(out, part->mesh.triangle_count);
        bytes_put_words(out, part->mesh.vertices, 3 * (size_t)part->mesh.vertex_count);
        bytes_put_words(out, part->mesh.triangles, 3 * (size_t)part->mesh.triangle_count);
    }
}

/* Keeps the saved bits, which a second normalising could change. */
throng_status pose_load(throng_pose *pose, byte_reader *in, throng_error *error)
{
    bytes_get_reals(in, pose->position, 3);
    bytes_get_reals(in, pose->rotation, 4);
    TRY(bytes_check(in, error));
    throng_pose unit;
    TRY(pose_check(pose, &unit, error));
    for (uint32_t i = 0; i < 4; i++)
        if (fabs(pose->rotation[i] - unit.rotation[i]) > 1e-9)
            return fail(error, THRONG_BAD_INPUT, "a rotation is not of unit length");
    return THRONG_OK;
}

/* By way of a definition, so that the triangles meet the same checks as a caller's. */
static throng_status load_mesh(triangle_mesh *self, byte_reader *in, throng_error *error)
{
    throng_part_def def = {.shape = THRONG_SHAPE_TRIANGLES, .scale = 1};
    def.vertex_count = bytes_get_u32(in);
    def.triangle_count = bytes_get_u32(in);
    byte_reader vertices = bytes_take(in, def.vertex_count, sizeof *self->vertices);
    byte_reader triangles = bytes_take(in, def.triangle_count, sizeof *self->triangles);
    TRY(bytes_check(in, error));
    triangle_mesh saved = {0};
    throng_status status = mesh_reserve(&saved, def.vertex_count, def.triangle_count, error);
    if (status == THRONG_OK) {
        bytes_get_words(&vertices, saved.vertices, 3 * (size_t)def.vertex_count);
        bytes_get_words(&triangles, saved.triangles, 3 * (size_t)def.triangle_count);
        def.vertices = saved.vertices[0];
        def.indices = saved.triangles[0];
        status = mesh_create(self, &def, error);
    }
    mesh_destroy(&saved);
    return status;
}

static throng_status load_parts(level *self, byte_reader *in, level_part *parts, uint32_t count,
                                throng_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        level_part *part = &parts[i];
        part->id = bytes_get_u32(in);
        part->obstacle = bytes_get_flag(in);
        bytes_get_name(in, part->name, sizeof part->name);
        part->recipe = bytes_get_u64(in);
        TRY(pose_load(&part->pose, in, error));
        if (part->recipe)
            TRY(pose_load(&part->scene_pose, in, error));
        if (part->id <= (i > 0 ? parts[i - 1].id : 0))
            return fail(error, THRONG_BAD_INPUT, "part %u is out of order", part->id);
        TRY(load_mesh(&part->mesh, in, error));
    }
    return level_insert(self, parts, count, error);
}

throng_status level_load(level *self, byte_reader *in, throng_error *error)
{
    const throng_part_id last_id = bytes_get_u32(in);
    const uint32_t count = bytes_get_u32(in);
    if (count > THRONG_MAX_PARTS || count > in->left / sizeof(throng_pose))
        return fail(error, THRONG_BAD_INPUT, "it cannot hold %u parts", count);
    level_part *parts = calloc(count + 1, sizeof *parts);
    if (!parts)
        return fail_no_memory(error);
    const throng_status status = load_parts(self, in, parts, count, error);
    for (uint32_t i = 0; i < count; i++)
        part_destroy(&parts[i]);
    free(parts);
    TRY(status);
    if (last_id < self->last_id || last_id == UINT32_MAX)
        return fail(error, THRONG_BAD_INPUT, "%u cannot be the last id of a part", last_id);
    self->last_id = last_id;
    return THRONG_OK;
}

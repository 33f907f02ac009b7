/* The list of parts, and the edits to it. */
#include "level/level.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

void level_create(level *self, device *owner, const job_system *jobs)
{
    *self = (level){.device = owner, .jobs = jobs, .top_plan.width = BRANCHES_FOR(device_info(owner)->lanes)};
}

void level_destroy(level *self)
{
    if (!self->device)
        return;
    for (uint32_t i = 0; i < self->count; i++)
        part_destroy(&self->parts[i]);
    free(self->parts);
    buffer_destroy(self->device, &self->words);
    buffer_destroy(self->device, &self->queries);
    buffer_destroy(self->device, &self->answers);
    staging_destroy(self->device, &self->staged);
    program_destroy(self->program);
    tree_destroy(&self->top_plan);
    free(self->top_nodes);
    free(self->spiral);
}

static bool same_place(const double one[3], const double other[3])
{
    return one[0] == other[0] && one[1] == other[1] && one[2] == other[2];
}

/* The origin follows from the parts as they are, and not from how they came to be so. */
static void follow_parts(level *self)
{
    if (self->count == 0)
        return;
    uint32_t first = 0;
    while (first < self->count && self->parts[first].obstacle)
        first++;
    double origin[3];
    part_choose_origin(&self->parts[first % self->count], origin);
    if (same_place(origin, self->origin))
        return;
    memcpy(self->origin, origin, sizeof origin);
    for (uint32_t i = 0; i < self->count; i++)
        part_refit(&self->parts[i], origin);
    self->stale[TREE_OF_PARTS] = self->stale[TREE_OF_OBSTACLES] = true;
}

static void note_change(level *self, level_part *part)
{
    self->stale[part->obstacle ? TREE_OF_OBSTACLES : TREE_OF_PARTS] = true;
    part->revision = ++self->revision;
}

throng_status level_insert(level *self, level_part *parts, uint32_t count, throng_error *error)
{
    if (count == 0)
        return THRONG_OK;
    if (count > THRONG_MAX_PARTS - self->count || parts[count - 1].id == UINT32_MAX)
        return fail(error, THRONG_BAD_INPUT, "a level may have %d parts at once, and 2^32 - 2 in its life",
                    THRONG_MAX_PARTS);
    if (self->count + count > self->room) {
        TRY(RESIZE_ARRAY(self->parts, 2 * (self->count + count), error));
        self->room = 2 * (self->count + count);
    }
    for (uint32_t i = 0; i < count; i++) {
        const bool alone = self->count == 0 && i == 0;
        TRY(part_build(&parts[i], alone ? NULL : self->origin, self->top_plan.width, self->jobs, error));
        if (alone)
            part_choose_origin(&parts[i], self->origin);
    }
    TRY(level_make_room(self, parts, count, error));
    self->last_id = parts[count - 1].id;
    for (uint32_t i = 0; i < count; i++) {
        note_change(self, &parts[i]);
        self->parts[self->count++] = parts[i];
        parts[i] = (level_part){0};
    }
    follow_parts(self);
    return THRONG_OK;
}

static int compare_ids(const void *id, const void *part)
{
    const throng_part_id wanted = *(const throng_part_id *)id;
    const throng_part_id other = ((const level_part *)part)->id;
    return (wanted > other) - (wanted < other);
}

throng_status level_find(const level *self, throng_part_id id, uint32_t *index, throng_error *error)
{
    const level_part *found =
        self->count ? bsearch(&id, self->parts, self->count, sizeof *self->parts, compare_ids) : NULL;
    if (!found)
        return fail(error, THRONG_STALE_ID, "the level has no part %u", id);
    *index = (uint32_t)(found - self->parts);
    return THRONG_OK;
}

void level_remove(level *self, uint32_t index)
{
    level_part *part = &self->parts[index];
    note_change(self, part);
    part_destroy(part);
    memmove(part, part + 1, (--self->count - index) * sizeof *part);
    follow_parts(self);
}

void level_move(level *self, uint32_t index, const throng_pose *pose)
{
    level_part *part = &self->parts[index];
    part->pose = *pose;
    part_refit(part, self->origin);
    note_change(self, part);
    follow_parts(self);
}

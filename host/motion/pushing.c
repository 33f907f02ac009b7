/* Tells kernels/push.cl how each obstacle has moved since the fliers last met it. */
#include "motion/pushing.h"

#include <stdlib.h>

#include "base/memory.h"
#include "level/saving.h"

enum { PUSHED_PER_GROUP = 1024 };

void pushing_destroy(pushing *self)
{
    free(self->met);
    table_destroy(&self->obstacles);
    table_destroy(&self->reaches);
    program_destroy(self->program);
}

/* NULL for an obstacle that is new. `next` runs through the list as the parts are asked for in order. */
static const throng_pose *met_pose(const pushing *self, const level_part *part, uint32_t *next)
{
    while (*next < self->met_count && self->met[*next].id < part->id)
        ++*next;
    return *next < self->met_count && self->met[*next].id == part->id ? &self->met[*next].pose : NULL;
}

static uint32_t change_of(const level_part *part, const throng_pose *former)
{
    return !former ? OBSTACLE_ADDED : same_pose(former, &part->pose) ? OBSTACLE_STILL : OBSTACLE_MOVED;
}

/* Counts the obstacles, and says whether any has moved or is new. */
static bool survey(const pushing *self, uint32_t *count)
{
    const level *walls = self->flight->level;
    bool changed = false;
    uint32_t next = 0;
    *count = 0;
    for (uint32_t i = 0; i < walls->count; i++) {
        const level_part *part = &walls->parts[i];
        *count += part->obstacle;
        changed |= part->obstacle && change_of(part, met_pose(self, part, &next)) != OBSTACLE_STILL;
    }
    return changed;
}

/* The present pose after the inverse of the former one, whose turn is undone by its transpose. */
static void find_move(const throng_pose *former, const throng_pose *present, const double origin[3],
                      float move[3][4])
{
    double from[3][4], to[3][4];
    pose_matrix(former, origin, from);
    pose_matrix(present, origin, to);
    for (uint32_t i = 0; i < 3; i++) {
        double shift = to[i][3];
        for (uint32_t j = 0; j < 3; j++) {
            move[i][j] = (float)(to[i][0] * from[j][0] + to[i][1] * from[j][1] + to[i][2] * from[j][2]);
            shift -= move[i][j] * from[j][3];
        }
        move[i][3] = (float)shift;
    }
}

static void fill_rows(pushing *self)
{
    const level *walls = self->flight->level;
    const double *origin = self->flight->agents->origin;
    Obstacle *row = self->obstacles.rows;
    uint32_t next = 0;
    for (const level_part *part = walls->parts; part < walls->parts + walls->count; part++) {
        if (!part->obstacle)
            continue;
        const throng_pose *former = met_pose(self, part, &next);
        *row = (Obstacle){.root = part->offset, .change = change_of(part, former)};
        for (uint32_t axis = 0; axis < 3; axis++) {
            row->low[axis] = (float)(part->low[axis] - origin[axis]);
            row->high[axis] = (float)(part->high[axis] - origin[axis]);
        }
        find_move(former ? former : &part->pose, &part->pose, origin, row++->move);
    }
}

/* Round the obstacle, and the points that its move has carried into its box, with room for rounding. */
static box reach_of(const Obstacle *row)
{
    float centre[3], half[3], size = 0;
    for (uint32_t i = 0; i < 3; i++) {
        centre[i] = (row->low[i] + row->high[i]) / 2 - row->move[i][3];
        half[i] = (row->high[i] - row->low[i]) / 2;
        size += fabsf(centre[i]) + fabsf(row->move[i][3]) + half[i];
    }
    box reach = box_between(row->low, row->high);
    for (uint32_t axis = 0; axis < 3; axis++) {
        float former = 0, extent = 0;
        for (uint32_t i = 0; i < 3; i++) {
            former += row->move[i][axis] * centre[i];
            extent += fabsf(row->move[i][axis]) * half[i];
        }
        reach.low[axis] = fminf(reach.low[axis], former - extent) - size * 0x1p-16F;
        reach.high[axis] = fmaxf(reach.high[axis], former + extent) + size * 0x1p-16F;
    }
    return reach;
}

static throng_status fill_reaches(pushing *self, uint32_t count, throng_error *error)
{
    const uint32_t width = self->flight->level->top_plan.width;
    const size_t nodes = (count + width - 1) / width;
    TRY(table_resize(&self->reaches, self->flight->agents->device,
                     nodes * node_words(width) * sizeof(uint32_t), error));
    for (uint32_t i = 0; i < count; i++) {
        const Obstacle *row = (const Obstacle *)self->obstacles.rows + i;
        const tree_node run = {(uint32_t *)self->reaches.rows + (size_t)(i / width) * node_words(width),
                               width};
        if (i % width == 0)
            node_clear(run, 0);
        const box reach = reach_of(row);
        node_set_branch(run, i % width, 0, &reach);
    }
    return THRONG_OK;
}

static throng_status make_due(pushing *self, uint32_t count, throng_error *error)
{
    store *agents = self->flight->agents;
    if (!self->program)
        TRY(program_build(agents->device, "#include \"push.cl\"\n", &self->program, error));
    if (!self->kernel)
        TRY(program_kernel(self->program, "push_fliers", &self->kernel, error));
    TRY(table_resize(&self->obstacles, agents->device, count * sizeof(Obstacle), error));
    fill_rows(self);
    TRY(fill_reaches(self, count, error));
    self->due = true;
    agents->displaced = true; /* perhaps out of a wrapped box */
    return THRONG_OK;
}

throng_status pushing_prepare(pushing *self, throng_error *error)
{
    const level *walls = self->flight->level;
    if (self->met_revision == walls->revision)
        return THRONG_OK;
    uint32_t count = 0;
    const bool changed = survey(self, &count);
    TRY(GROW_ARRAY(self->met, self->met_room, count, error));
    if (changed && ids_population(&self->flight->agents->ids, self->flight->fliers) > 0)
        TRY(make_due(self, count, error));
    self->met_count = 0;
    for (uint32_t i = 0; i < walls->count; i++)
        if (walls->parts[i].obstacle)
            self->met[self->met_count++] = (met_obstacle){walls->parts[i].id, walls->parts[i].pose};
    self->met_revision = walls->revision;
    return THRONG_OK;
}

void pushing_queue(pushing *self, const Space *space)
{
    if (!self->due)
        return;
    self->due = false;
    const store *agents = self->flight->agents;
    const Flight layout = flight_layout(self->flight);
    const Level walls = level_for_kernels(self->flight->level, agents->origin);
    table_upload(&self->obstacles);
    table_upload(&self->reaches);
    LAUNCH(agents->device, self->kernel, "push", kernel_groups(self->kernel, layout.agents, PUSHED_PER_GROUP),
           VALUE_ARGUMENT(*space), VALUE_ARGUMENT(layout), BUFFER_ARGUMENT(agents->memory.state),
           BUFFER_ARGUMENT(self->obstacles.buffer), VALUE_ARGUMENT(self->met_count),
           BUFFER_ARGUMENT(self->reaches.buffer), LEVEL_ARGUMENTS(self->flight->level, walls));
}

void pushing_save(const pushing *self, byte_writer *out)
{
    uint32_t count = 0;
    if (!survey(self, &count))
        return;
    bytes_put_u32(out, self->met_count);
    for (uint32_t i = 0; i < self->met_count; i++) {
        bytes_put_u32(out, self->met[i].id);
        pose_save(&self->met[i].pose, out);
    }
}

throng_status pushing_load(pushing *self, byte_reader *in, throng_error *error)
{
    const uint32_t count = bytes_get_u32(in);
    if (count > THRONG_MAX_PARTS)
        return fail(error, THRONG_BAD_INPUT, "no level has %u obstacles", count);
    TRY(GROW_ARRAY(self->met, self->met_room, count, error));
    for (uint32_t i = 0; i < count; i++) {
        self->met[i].id = bytes_get_u32(in);
        TRY(pose_load(&self->met[i].pose, in, error));
        if (i > 0 && self->met[i].id <= self->met[i - 1].id)
            return fail(error, THRONG_BAD_INPUT, "part %u is out of order", self->met[i].id);
    }
    self->met_count = count;
    self->met_revision = 0;
    return THRONG_OK;
}

/* Gathering overlays, markers and the selection. Overlays come from the library's table, so a new one needs
 * no code here. */
#include "annotations.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const colour target_colour = {255, 110, 190, 255}, actor_colour = {255, 255, 255, 255},
                    clue_colour = {190, 255, 120, 255};

uint32_t overlay_count(void)
{
    uint32_t count = 0;
    while (count < MOST_OVERLAYS && throng_overlay(count))
        count++;
    return count;
}

static throng_status show_overlay(annotations *self, const char *name, throng_error *error)
{
    const char *names[MOST_OVERLAYS];
    const uint32_t count = overlay_count();
    for (uint32_t i = 0; i < count; i++) {
        names[i] = throng_overlay(i)->name;
        if (strcmp(name, names[i]) == 0) {
            self->shown[i] = true;
            return THRONG_OK;
        }
    }
    failure_write(error, "--overlays: '%s' is not an overlay", name);
    failure_hint(error, name, names, count, sizeof *names);
    return THRONG_BAD_INPUT;
}

throng_status annotations_choose(annotations *self, const char *names, throng_error *error)
{
    for (uint32_t i = 0; i < overlay_count(); i++)
        self->shown[i] = self->is_unasked[i] = !names && throng_overlay(i)->suggested;
    if (!names || strcmp(names, "none") == 0)
        return THRONG_OK;
    for (const char *next = names; *next; next += strspn(next, ", ")) {
        char name[64];
        const size_t length = strcspn(next, ", ");
        snprintf(name, sizeof name, "%.*s", (int)length, next);
        TRY(show_overlay(self, name, error));
        next += length;
    }
    return THRONG_OK;
}

static throng_status reserve_lines(annotations *self, uint32_t count, throng_error *error)
{
    if (count <= self->line_capacity)
        return THRONG_OK;
    throng_draw_line *grown = realloc(self->lines, count * sizeof *grown);
    if (!grown)
        return fail_no_memory(error);
    self->lines = grown;
    self->line_capacity = count;
    return THRONG_OK;
}

/* Room is made for the most at once. Pages that no line reaches cost nothing, and no overlay is drawn twice.
 */
static throng_status add_lines(annotations *self, throng_world *world, const char *const *names,
                               uint32_t name_count, throng_id agent, uint32_t most, throng_error *error)
{
    if (self->line_capacity - self->line_count < most)
        TRY(reserve_lines(self, self->line_count + 2 * most, error));
    uint32_t count = 0;
    TRY(from_world(world,
                   throng_draw(world, names, name_count, agent, self->lines + self->line_count, most, &count),
                   error));
    self->line_count += count;
    return THRONG_OK;
}

/* Round the selected agent if there is one. They go in one call, which reads its agents once. */
static throng_status gather_round_agents(annotations *self, throng_world *world, throng_error *error)
{
    const char *names[MOST_OVERLAYS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < overlay_count(); i++)
        if (self->shown[i] && throng_overlay(i)->per_agent)
            names[count++] = throng_overlay(i)->name;
    return count ? add_lines(self, world, names, count, self->selected.agent, MOST_LINES, error) : THRONG_OK;
}

/* Each has a limit of its own, so that a vast one leaves room for the rest. */
static throng_status gather_of_world(annotations *self, throng_world *world, uint32_t overlay,
                                     throng_error *error)
{
    const char *name = throng_overlay(overlay)->name;
    const uint32_t before = self->line_count;
    TRY(add_lines(self, world, &name, 1, 0, self->is_unasked[overlay] ? MOST_UNASKED_LINES : MOST_LINES,
                  error));
    if (self->is_unasked[overlay] && self->line_count - before == MOST_UNASKED_LINES) {
        self->shown[overlay] = self->is_unasked[overlay] = false;
        self->line_count = before;
        self->dropped = name;
    }
    return THRONG_OK;
}

static throng_status gather_targets(annotations *self, throng_world *world, throng_error *error)
{
    for (uint32_t target = 0; target < throng_target_count(world); target++) {
        marker *made = &self->markers[self->marker_count++];
        *made = (marker){
            .name = throng_target_name(world, target), .tint = target_colour, .target = target, .health = 1};
        TRY(from_world(world, throng_targets_read(world, &target, 1, made->position), error));
    }
    return THRONG_OK;
}

static throng_status gather_actors(annotations *self, throng_world *world, throng_error *error)
{
    throng_id ids[THRONG_MAX_ACTORS];
    const uint32_t count = throng_actors(world, ids, COUNT_OF(ids));
    for (uint32_t i = 0; i < count; i++) {
        throng_actor_info info;
        TRY(from_world(world, throng_actor_read(world, ids[i], &info, sizeof info), error));
        marker *made = &self->markers[self->marker_count++];
        *made = (marker){.name = info.def.name, .tint = clue_colour, .actor = ids[i], .health = 1};
        memcpy(made->position, info.pose.position, sizeof made->position);
        if (info.def.clue)
            continue;
        const double height = info.health <= 0                           ? info.def.height * CORPSE_HEIGHT
                              : info.pose.stance == THRONG_STANCE_CROUCH ? info.def.crouch_height
                                                                         : info.def.height;
        made->tint = info.health > 0 ? actor_colour : corpse_colour;
        made->body = (look){SHAPE_PAWN, (float)fmax(info.def.radius, 0.05), (float)height};
        made->facing[0] = (float)info.pose.facing[0];
        made->facing[2] = (float)info.pose.facing[2] + 1e-6F;
        made->health = (float)(info.health / info.def.health);
    }
    return THRONG_OK;
}

static throng_status gather_markers(annotations *self, throng_world *world, throng_error *error)
{
    const uint32_t count = throng_target_count(world) + throng_actors(world, NULL, 0);
    self->marker_count = 0;
    if (count > self->marker_capacity) {
        marker *grown = realloc(self->markers, count * sizeof *grown);
        if (!grown)
            return fail_no_memory(error);
        self->markers = grown;
        self->marker_capacity = count;
    }
    TRY(gather_targets(self, world, error));
    return gather_actors(self, world, error);
}

/* A line down to the ground shows where in the air a target is. */
static void add_stalks(annotations *self, double ground)
{
    for (uint32_t i = 0; i < self->marker_count && !self->markers[i].actor; i++) {
        const double *at = self->markers[i].position;
        const colour tint = self->markers[i].tint;
        self->lines[self->line_count++] = (throng_draw_line){
            {at[0], at[1], at[2]}, {at[0], ground, at[2]}, {tint.red, tint.green, tint.blue, 110}, 0};
    }
}

static throng_status gather_selection(selection *selected, throng_world *world, throng_error *error)
{
    const throng_output outputs[] = {{"position", selected->position, sizeof selected->position, THRONG_F64},
                                     {"kind", &selected->kind, sizeof selected->kind, THRONG_U32}};
    const throng_status status = selected->agent
                                     ? throng_read(world, &selected->agent, 1, outputs, COUNT_OF(outputs))
                                     : THRONG_STALE_ID;
    if (status == THRONG_STALE_ID) {
        selected->agent = 0;
        selected->followed = false;
        return THRONG_OK;
    }
    TRY(from_world(world, status, error));
    return from_world(
        world, throng_describe_agent(world, selected->agent, selected->description, DESCRIPTION_SIZE), error);
}

throng_status annotations_gather(annotations *self, throng_world *world, double ground, throng_error *error)
{
    if (self->is_current)
        return THRONG_OK;
    self->line_count = 0;
    TRY(gather_selection(&self->selected, world, error));
    TRY(gather_markers(self, world, error));
    TRY(reserve_lines(self, self->marker_count, error));
    add_stalks(self, ground);
    TRY(gather_round_agents(self, world, error));
    for (uint32_t i = 0; i < overlay_count(); i++)
        if (self->shown[i] && !throng_overlay(i)->per_agent)
            TRY(gather_of_world(self, world, i, error));
    self->is_current = true;
    return THRONG_OK;
}

void annotations_destroy(annotations *self)
{
    free(self->lines);
    free(self->markers);
}

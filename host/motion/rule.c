/* Compiles and launches a user's rule, and acts on its outcome. */
#include "motion/rule.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "motion/flock_knobs.h"
#include "motion/rule_source.h"
#include "store/batch.h"
#include "store/parcel.h"

void rule_destroy(user_rule *self)
{
    table_destroy(&self->kinds);
    program_destroy(self->program);
    free(self->source);
}

/* On failure `fresh` holds what there is to destroy. */
static throng_status build(const user_rule *self, const throng_scene *scene, user_rule *fresh,
                           throng_error *error)
{
    TRY(rule_source(scene, &fresh->source, error));
    if (self->source && strcmp(self->source, fresh->source) == 0)
        return THRONG_OK;
    TRY(program_build(self->grid->agents->device, fresh->source, &fresh->program, error));
    TRY(program_kernel(fresh->program, "rule_within_radius", &fresh->within_radius, error));
    return program_kernel(fresh->program, "rule_over_nearest", &fresh->over_nearest, error);
}

static throng_status compile(user_rule *self, const throng_scene *scene, throng_error *error)
{
    const scene_rule *rule = scene_read_rule(scene);
    if (!rule->trusted && !self->allows_code)
        return fail(error, THRONG_BAD_INPUT,
                    "%s: has a rule, which is code that would run with your rights; if you trust it, pass "
                    "--allow-code, or set allow_code in the world's definition",
                    rule->origin);
    user_rule spare = {0};
    const throng_status status = build(self, scene, &spare, error);
    if (status == THRONG_OK && spare.program) {
        const user_rule old = {.source = self->source, .program = self->program};
        self->source = spare.source;
        self->program = spare.program;
        self->within_radius = spare.within_radius;
        self->over_nearest = spare.over_nearest;
        spare = old;
    }
    rule_destroy(&spare);
    return status;
}

static throng_status add_fields(user_rule *self, const scene_rule *rule, column_table *columns,
                                throng_error *error)
{
    text_format(self->first_field, sizeof self->first_field, "%s",
                rule->field_count ? rule->fields[0].name : "");
    for (uint32_t i = 0; i < rule->field_count; i++) {
        column field = {.type = THRONG_F32,
                        .flags = COLUMN_READABLE | COLUMN_WRITABLE | COLUMN_STATE,
                        .initial = rule->fields[i].initial,
                        .most = FLT_MAX};
        text_format(field.name, sizeof field.name, "%s", rule->fields[i].name);
        TRY(columns_add(columns, &field, error));
    }
    return THRONG_OK;
}

static throng_status fill_table(user_rule *self, const throng_scene *scene, throng_error *error)
{
    const uint32_t kinds = throng_scene_kind_count(scene);
    const uint32_t parameters = scene_read_rule(scene)->parameter_count;
    const size_t words = RULE_KIND_PARAMETERS + parameters;
    TRY(table_resize(&self->kinds, self->grid->agents->device, kinds * words * sizeof(float), error));
    need needs[THRONG_MAX_KINDS];
    self->ranking_kinds = 0;
    for (uint32_t kind = 0; kind < kinds; kind++) {
        flock_settings settings;
        scene_read(scene, &flock_knobs, kind, &settings);
        needs[kind] = (need){.kind = kind, .seen_kinds = UINT32_MAX, .range = settings.radius};
        self->ranking_kinds |= (uint32_t)(settings.nearest > 0) << kind;
        float *row = (float *)self->kinds.rows + kind * words;
        row[RULE_KIND_RADIUS] = (float)settings.radius;
        memcpy(&row[RULE_KIND_NEAREST], &settings.nearest, sizeof *row);
        for (uint32_t i = 0; i < parameters; i++)
            row[RULE_KIND_PARAMETERS + i] = (float)scene_parameter(scene, kind, i);
    }
    /* A rule is exact: no cell counts as crowded. */
    plan_searches(needs, kinds, UINT32_MAX, &self->plan);
    return THRONG_OK;
}

throng_status rule_configure(user_rule *self, const throng_scene *scene, column_table *columns,
                             throng_error *error)
{
    const scene_rule *rule = scene_read_rule(scene);
    TRY(add_fields(self, rule, columns, error));
    self->active = rule->code != NULL;
    if (!self->active)
        return THRONG_OK;
    TRY(compile(self, scene, error));
    TRY(fill_table(self, scene, error));
    return add_carried_columns(&self->plan, RULE_CARRIED_BESIDE_FIELDS + rule->field_count, columns, error);
}

void rule_step(user_rule *self, const Space *space, uint64_t step)
{
    const store *agents = self->grid->agents;
    table_upload(&self->kinds);
    uint32_t order[MOST_SEARCHES];
    const uint32_t count = order_searches(&self->plan, &agents->ids, order);
    for (uint32_t i = 0; i < count; i++) {
        search wanted = self->plan.searches[order[i]];
        wanted.moves = i + 1 == count;
        const Grid layout = grid_sort(self->grid, space, &wanted);
        const RulePass pass = {
            .looking_kinds = self->plan.looking_kinds[order[i]],
            .first_field = columns_find(&agents->columns, self->first_field),
            .carried = first_carried_column(&agents->columns),
            .resumes = i > 0,
            .step = (uint32_t)step,
            .marks_fates = self->marks_fates,
            .origin = {(float)agents->origin[0], (float)agents->origin[1], (float)agents->origin[2]}};
        kernel *chosen = pass.looking_kinds & self->ranking_kinds ? self->over_nearest : self->within_radius;
        LAUNCH(agents->device, chosen, "rule", kernel_groups(chosen, layout.agents, SEARCHES_PER_GROUP),
               GRID_ARGUMENTS(self->grid, layout), VALUE_ARGUMENT(pass), BUFFER_ARGUMENT(self->kinds.buffer));
    }
}

/* A bad velocity or field spoils the position too, so the position is the last to be blamed. */
throng_status rule_blame(const column_table *columns, throng_id id, const float *values,
                         const char *consequence, throng_error *error)
{
    uint32_t blamed = columns_kept(columns) - 1;
    while (blamed > 0 && (columns->rows[blamed].type != THRONG_F32 || isfinite(values[blamed])))
        blamed--;
    return fail(error, THRONG_BAD_INPUT,
                "the rule gave agent %" PRIu64
                " a value of %s that is not finite%s; look for a division by 0, as "
                "when an agent has no neighbours",
                id, columns->rows[blamed].name, consequence);
}

/* Restores the state from the sorted copy. */
static throng_status undo_step(store *agents, uint32_t slot, throng_error *error)
{
    const throng_id id = ids_of_slot(&agents->ids, slot);
    float values[MOST_COLUMNS] = {0};
    bindings outputs = {0};
    const uint32_t kept = columns_kept(&agents->columns);
    for (uint32_t number = 0; number < kept; number++)
        if (agents->columns.rows[number].type == THRONG_F32)
            outputs.of[number] = (binding){(char *)&values[number], 0, THRONG_F32};
    TRY(store_read(agents, &id, 1, &outputs, error));
    const size_t column_bytes = agents->memory.stride * sizeof(uint32_t);
    for (size_t number = 0; number < kept; number++)
        if (number != COLUMN_NEIGHBOURS)
            device_copy(agents->device, &agents->memory.state, number * column_bytes, &agents->memory.sorted,
                        number * column_bytes, agents->ids.living * sizeof(uint32_t));
    return rule_blame(&agents->columns, id, values, ", and the step was undone", error);
}

static throng_status remove_agents(store *agents, uint32_t count, throng_error *error)
{
    TRY(events_reserve(&agents->events, count, error));
    throng_event *first = agents->events.events + agents->events.count;
    Rows rows = {0};
    for (uint32_t done = 0; done < count; done += rows.count) {
        TRY(parcel_open(agents, &rows, count - done, error));
        uint32_t *slots = parcel_slots(agents);
        device_download(agents->device, slots, &agents->memory.scratch, done * sizeof *slots,
                        rows.count * sizeof *slots);
        TRY(device_wait(agents->device, error));
        for (uint32_t row = 0; row < rows.count; row++)
            events_add(&agents->events, THRONG_EVENT_REMOVED, &agents->ids, slots[row]);
    }
    /* The device listed them in any order, and the order of despawns decides later ids. */
    events_sort_from(&agents->events, agents->events.count - count);
    return store_despawn_listed(agents, (id_cursor){(const char *)&first->agent, sizeof *first, 0}, count,
                                error);
}

throng_status rule_finish(user_rule *self, throng_error *error)
{
    static const Outcome none = {0, NO_SLOT};
    const Outcome outcome = self->grid->last.outcome;
    store *agents = self->grid->agents;
    if (outcome.removed == none.removed && outcome.broken_slot == none.broken_slot)
        return THRONG_OK;
    device_upload(agents->device, &self->grid->tally, offsetof(Tally, outcome), &none, sizeof none);
    if (outcome.broken_slot != none.broken_slot)
        return undo_step(agents, outcome.broken_slot, error);
    return remove_agents(agents, outcome.removed, error);
}

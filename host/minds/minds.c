/* Keeps the agents' minds in step with their births, deaths and trees, and has those decide who are due. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "config/scene.h"
#include "groups/bands.h"
#include "groups/packs.h"
#include "groups/squads.h"
#include "minds/abilities.h"
#include "minds/compiler.h"
#include "minds/thinker.h"
#include "minds/tree_knobs.h"
#include "motion/order_book.h"
#include "store/body_knobs.h"

/* Neighbouring slots take their turn together, so that they share cache lines. */
enum { SLOTS_A_TURN = 4 };

static mind_row *row_of(const minds *self, uint32_t slot)
{
    return ledger_row(&self->rows, slot);
}

static const state_tree *tree_of(const minds *self, uint32_t slot)
{
    return &self->tables.trees[ids_kind(&self->around->agents->ids, slot)];
}

bool minds_are_active(const minds *self)
{
    return self->rows.open_size > 0;
}

void minds_wake(minds *self, uint32_t slot)
{
    if (minds_are_active(self))
        alarms_set(&self->clock, slot, ALARM_AT_ONCE);
}

void minds_signal(minds *self, uint32_t slot, uint32_t signal)
{
    if (minds_are_active(self))
        row_of(self, slot)->signals |= 1U << signal;
    minds_wake(self, slot);
}

static bool is_label_of(const mind_tables *tables, uint32_t kind, uint32_t label)
{
    return label - tables->kinds[kind].first_label < tables->trees[kind].states.count;
}

/* Its kind may have been written since it entered them, so the label says which tree they are of. */
static void leave_states(minds *self, uint32_t slot)
{
    const uint32_t label = row_of(self, slot)->state;
    uint32_t kind = ids_kind(&self->around->agents->ids, slot);
    for (uint32_t other = 0; label && !is_label_of(&self->tables, kind, label); other++)
        kind = other;
    if (!label)
        return;
    thinker mind;
    thinker_start(&mind, self, &self->tables.trees[kind], slot);
    mind.leaf = &mind.tree->states.rows[label - self->tables.kinds[kind].first_label];
    leave_all_states(&mind);
    squads_note_mode(self->around->groups->squads, slot, THRONG_MODE_IDLE);
}

static void spawned(void *module, uint32_t slot)
{
    minds_wake(module, slot);
}

static void written(void *module, uint32_t slot, const column *changed)
{
    minds *self = module;
    mind_row *row = row_of(self, slot);
    if (!changed->ledger &&
        !is_label_of(&self->tables, ids_kind(&self->around->agents->ids, slot), row->state))
        leave_states(self, slot);
    minds_wake(self, slot);
}

static void despawning(void *module, uint32_t slot)
{
    leave_states(module, slot);
}

static throng_status loaded(void *module, throng_error *error)
{
    const minds *self = module;
    const id_table *ids = &self->around->agents->ids;
    FOR_EACH_LIVING(slot, ids) {
        const mind_row *row = row_of(self, slot);
        if ((row->state && !is_label_of(&self->tables, ids_kind(ids, slot), row->state)) ||
            row->outcome >= OUTCOMES || row->left >= self->tables.label_count ||
            !is_somewhere(spot_at(row->home)) || !isfinite(row->fear))
            return fail(error, THRONG_BAD_INPUT, "the mind in slot %u does not fit its tree", slot);
    }
    return THRONG_OK;
}

throng_status minds_create(const surroundings *around, const throng_vocabulary *own, minds **made,
                           throng_error *error)
{
    static const ledger_hooks row_hooks = {
        .spawned = spawned, .written = written, .despawning = despawning, .loaded = loaded};
    static const ledger_hooks no_hooks = {0};
    minds *self = *made = calloc(1, sizeof *self);
    if (!self)
        return fail_no_memory(error);
    self->around = around;
    self->own = own;
    self->rows = (ledger){"minds", sizeof(mind_row), &row_hooks, .module = self};
    self->memories = (ledger){"mind memories", .hooks = &no_hooks};
    return THRONG_OK;
}

static void clear_tables(mind_tables *tables)
{
    for (uint32_t kind = 0; kind < THRONG_MAX_KINDS; kind++)
        state_tree_destroy(&tables->trees[kind]);
    free(tables->labels);
    memset(tables, 0, sizeof *tables);
}

void minds_destroy(minds *self)
{
    if (!self)
        return;
    clear_tables(&self->tables);
    clear_tables(&self->waiting);
    alarms_destroy(&self->clock);
    ledger_close(&self->rows);
    ledger_close(&self->memories);
    free(self);
}

static uint32_t tree_entry(const throng_scene *scene, uint32_t kind)
{
    mind_settings settings;
    scene_read(scene, &mind_knobs, kind, &settings);
    return settings.tree;
}

bool scene_has_flying_minds(const throng_scene *scene)
{
    for (uint32_t kind = 0; kind < throng_scene_kind_count(scene); kind++) {
        body_settings shape;
        scene_read(scene, &body_knobs, kind, &shape);
        if (shape.type == BODY_FLIER && tree_entry(scene, kind) != NO_ENTRY)
            return true;
    }
    return false;
}

/* Kinds that share a tree share its labels. */
static throng_status add_labels(mind_tables *tables, const throng_scene *scene, uint32_t kind,
                                throng_error *error)
{
    const state_tree *tree = &tables->trees[kind];
    for (uint32_t other = 0; other < kind; other++)
        if (tree_entry(scene, other) == tree_entry(scene, kind)) {
            tables->kinds[kind].first_label = tables->kinds[other].first_label;
            return THRONG_OK;
        }
    if (!tables->label_count)
        tables->label_count = 1;
    TRY(resize_array(&tables->labels, tables->label_count + tree->states.count, sizeof(const char *), error));
    tables->labels[0] = "none";
    tables->kinds[kind].first_label = tables->label_count;
    for (uint32_t i = 0; i < tree->states.count; i++)
        tables->labels[tables->label_count++] = tree_text(tree, tree->states.rows[i].label);
    return THRONG_OK;
}

static throng_status fill_tables(minds *self, mind_tables *tables, const throng_scene *scene,
                                 throng_error *error)
{
    TRY(trees_compile(scene, self->own, tables->trees, error));
    tables->abilities = abilities_recipe(self->around->abilities);
    for (uint32_t kind = 0; kind < throng_scene_kind_count(scene); kind++) {
        mind_settings settings;
        scene_read(scene, &mind_knobs, kind, &settings);
        scene_read(scene, &task_knobs, kind, &tables->tasks[kind]);
        kind_mind *own = &tables->kinds[kind];
        own->period = (uint32_t)fmax(1, self->around->space->step_rate / settings.rate + 0.5);
        own->targets = groups_relationship_bits(&settings.targets);
        const state_tree *tree = &tables->trees[kind];
        if (tree->states.count)
            TRY(add_labels(tables, scene, kind, error));
        if (tree->bars + tree->states.count > tables->memory_words)
            tables->memory_words = tree->bars + tree->states.count;
    }
    return THRONG_OK;
}

throng_status minds_configure(minds *self, const throng_scene *scene, column_table *columns,
                              throng_error *error)
{
    mind_tables *tables = &self->waiting;
    clear_tables(tables);
    TRY(fill_tables(self, tables, scene, error));
    if (!tables->label_count)
        return THRONG_OK;
    self->memories.row_size = tables->memory_words * sizeof(uint32_t);
    alarms_configure(&self->clock, "mind alarms", columns);
    columns_add_ledger(columns, &self->memories);
    columns_add_ledger(columns, &self->rows);
    const column state_column = {"state",
                                 THRONG_U32,
                                 COLUMN_READABLE | COLUMN_CATEGORY,
                                 .labels = tables->labels,
                                 .label_count = tables->label_count,
                                 .ledger = &self->rows,
                                 .offset = offsetof(mind_row, state)};
    const column fear = {"fear",
                         THRONG_F32,
                         COLUMN_READABLE | COLUMN_WRITABLE,
                         .most = 1,
                         .ledger = &self->rows,
                         .offset = offsetof(mind_row, fear)};
    TRY(columns_add(columns, &state_column, error));
    return columns_add(columns, &fear, error);
}

/* A kind that is new has no agents yet, and so no say. */
static bool has_same_shape(const minds *self)
{
    const mind_tables *one = &self->tables, *other = &self->waiting;
    for (uint32_t kind = 0; kind < THRONG_MAX_KINDS; kind++)
        if (one->kinds[kind].period && (one->trees[kind].shape != other->trees[kind].shape ||
                                        one->kinds[kind].first_label != other->kinds[kind].first_label))
            return false;
    return one->memory_words == other->memory_words;
}

/* Any knob may bear on any condition, so all decide at once. That is left out if nothing has changed, since a
 * refused edit also leads here. */
void minds_adopt(minds *self)
{
    const bool restarts = !has_same_shape(self);
    bool differs = restarts || self->tables.abilities != self->waiting.abilities ||
                   memcmp((const char *)self->tables.tasks, (const char *)self->waiting.tasks,
                          sizeof self->tables.tasks) != 0;
    for (uint32_t kind = 0; kind < THRONG_MAX_KINDS; kind++)
        differs |= self->tables.trees[kind].content != self->waiting.trees[kind].content ||
                   memcmp(&self->tables.kinds[kind], &self->waiting.kinds[kind], sizeof(kind_mind)) != 0;
    if (minds_are_active(self) && differs)
        FOR_EACH_LIVING(slot, &self->around->agents->ids) {
            if (restarts)
                leave_states(self, slot);
            minds_wake(self, slot);
        }
    clear_tables(&self->tables);
    self->tables = self->waiting;
    memset(&self->waiting, 0, sizeof self->waiting);
    self->warned_kinds = differs ? 0 : self->warned_kinds;
}

bool minds_target(const minds *self, uint32_t slot, belief *found)
{
    const uint32_t kind = ids_kind(&self->around->agents->ids, slot);
    return beliefs_first(self->around->beliefs, slot, self->tables.kinds[kind].targets, found);
}

uint32_t minds_mode(const minds *self, uint32_t slot, uint32_t *steps)
{
    *steps = UINT32_MAX;
    const mind_row *row = minds_are_active(self) ? row_of(self, slot) : NULL;
    if (!row || !row->state)
        return THRONG_MODE_IDLE;
    const uint32_t kind = ids_kind(&self->around->agents->ids, slot);
    *steps = (uint32_t)steps_between(row->mode_since, moment_of(*self->around->step));
    return tree_of(self, slot)->states.rows[row->state - self->tables.kinds[kind].first_label].mode;
}

static void hear_events(minds *self)
{
    const uint64_t always = 1U << THRONG_EVENT_DAMAGED | 1U << THRONG_EVENT_HEALED | 1U << THRONG_EVENT_DIED;
    const store *agents = self->around->agents;
    for (; self->events_heard < agents->events.count; self->events_heard++) {
        const throng_event *event = &agents->events.events[self->events_heard];
        const state_tree *tree = is_actor(event->agent) ? NULL : &self->tables.trees[event->kind];
        if (!tree || !tree->states.count || !((tree->events | always) >> event->type & 1) ||
            !ids_is_living(&agents->ids, event->agent))
            continue;
        mind_row *row = row_of(self, slot_of_id(event->agent));
        row->events[event->type / 32] |= 1U << event->type % 32;
        if (event->type == THRONG_EVENT_DAMAGED)
            row->hurt_at = moment_of(*self->around->step);
        minds_wake(self, slot_of_id(event->agent));
    }
}

static void think(minds *self, uint32_t slot)
{
    const state_tree *tree = tree_of(self, slot);
    if (!tree->states.count)
        return;
    thinker mind;
    thinker_start(&mind, self, tree, slot);
    if (ids_is_corpse(&self->around->agents->ids, slot)) {
        leave_states(self, slot);
        return;
    }
    if (orders_is_asleep(self->around->orders, slot))
        return;
    mind_row *row = mind.row;
    if (!row->has_home)
        memcpy(row->home, mind.body->position, sizeof row->home);
    row->has_home = 1;
    decide(&mind);
    if (roster_is_open(&self->around->groups->squads->roster))
        squads_note_mode(self->around->groups->squads, slot, mind.leaf->mode);
    row->events[0] = row->events[1] = row->signals = 0;
    if (mind.decides_again) {
        const uint32_t period = self->tables.kinds[mind.kind].period;
        waits_for(&mind, moment_of(mind.now + period - (mind.now + slot / SLOTS_A_TURN) % period));
    }
    /* Unless another's task has woken it meanwhile, its alarm is clear. */
    if (!alarms_get(&self->clock, slot))
        alarms_set(&self->clock, slot, mind.alarm);
}

/* In a large world a decision would otherwise spend most of its time waiting for these, one after another. */
static void fetch(const minds *self, uint32_t slot)
{
    const surroundings *around = self->around;
    const order_row *order = order_row_of(around->orders, slot);
    PREFETCH(row_of(self, slot));
    PREFETCH(&row_of(self, slot)->cause);
    PREFETCH(ledger_row(&self->memories, slot));
    if (self->memories.open_size >=
        sizeof(mind_row)) /* the first frames may span two cache lines, as a row may */
        PREFETCH((char *)ledger_row(&self->memories, slot) + sizeof(mind_row) - 1);
    PREFETCH(around->view->bodies[slot].position);
    PREFETCH(around->view->bodies[slot].facing);
    PREFETCH(order);
    PREFETCH(order->face);
    if (around->abilities->count) {
        PREFETCH(abilities_use_of(around->abilities, slot));
        PREFETCH((char *)abilities_use_of(around->abilities, slot + 1) - 1);
        PREFETCH(ledger_row(&around->abilities->clock.book, slot));
    }
    roster_fetch(&around->groups->packs->roster, slot);
    roster_fetch(&around->groups->squads->roster, slot);
    roster_fetch(&around->groups->bands->roster, slot);
    beliefs_fetch(around->beliefs, slot);
}

/* What those rows lead to, once they have come. */
static void fetch_further(const minds *self, uint32_t slot)
{
    const band *own = band_of(self->around->groups->bands, slot);
    if (own) {
        PREFETCH(&own->leader);
        PREFETCH(&own->struck_before);
    }
    beliefs_fetch_targets(self->around->beliefs, slot);
}

throng_status minds_think(minds *self, uint64_t *decisions, throng_error *error)
{
    *decisions = 0;
    if (!minds_are_active(self))
        return THRONG_OK;
    const surroundings *around = self->around;
    uint32_t count = 0;
    for (const news *item = beliefs_news(around->beliefs, &count); count > 0; count--, item++)
        minds_wake(self, item->slot);
    self->events_heard = 0;
    hear_events(self);
    self->error = error;
    self->status = THRONG_OK;
    *decisions = count = alarms_ring(&self->clock, &around->agents->ids, moment_of(*around->step));
    const uint32_t *due = self->clock.due;
    for (uint32_t i = 0; i < count + 2 * FETCHED_AHEAD; i++) {
        if (i < count)
            fetch(self, due[i]);
        if (i - FETCHED_AHEAD < count)
            fetch_further(self, due[i - FETCHED_AHEAD]);
        if (i - 2 * FETCHED_AHEAD < count)
            think(self, due[i - 2 * FETCHED_AHEAD]);
    }
    self->error = NULL;
    return self->status;
}

void minds_listen(minds *self)
{
    if (!minds_are_active(self))
        return;
    hear_events(self);
    const surroundings *around = self->around;
    uint32_t count = 0;
    const uint32_t *changed = orders_changed(around->orders, &count);
    for (uint32_t i = 0; i < count; i++)
        if (around->agents->ids.records[changed[i]] & RECORD_ALIVE)
            minds_wake(self, changed[i]);
}

/* Keeps the bands in step with births, deaths and knobs, and orders their step. */
#include "groups/bands.h"

#include <stdlib.h>
#include <string.h>

#include "config/scene.h"

_Static_assert(offsetof(band, target) == offsetof(band, is_summoned) + sizeof(uint32_t) &&
                   sizeof(band) == offsetof(band, is_hurt) + sizeof(uint32_t),
               "no padding");

static throng_status reserve(void *module, uint32_t capacity, throng_error *error)
{
    bands *self = module;
    TRY(set_reserve(&self->newcomers, capacity + 1, error));
    TRY(set_reserve(&self->loose, capacity + 1, error));
    TRY(vicinity_reserve(&self->all->nearby, capacity, error));
    return roster_reserve(self, capacity, error);
}

static void spawned(void *module, uint32_t slot)
{
    bands *self = module;
    set_add(&self->newcomers, slot);
}

static void follow_kind(bands *self, uint32_t slot)
{
    const band *own = band_of(self, slot);
    if (own && own->kind != self->factions[ids_kind(self->roster.ids, slot)])
        bands_leave(self, slot);
    bands_derive_traits(self, slot);
}

static void written(void *module, uint32_t slot, const column *changed)
{
    (void)changed;
    follow_kind(module, slot);
}

static void despawning(void *module, uint32_t slot)
{
    bands_leave(module, slot);
}

static bool is_sound(const bands *self, uint32_t number)
{
    const band *one = band_at(self, number);
    uint32_t officers = 0;
    FOR_EACH_MEMBER(slot, &self->roster, number)
        officers += (uint32_t)(one->leader == slot + 1) + (one->runner == slot + 1);
    return one->kind < self->kind_count && one->head.size <= THRONG_MAX_BAND_SIZE &&
           officers == (uint32_t)(one->leader != 0) + (one->runner != 0) && !is_actor(one->ally) &&
           groups_point_is_sound(one->danger);
}

/* Traits are derived again in the next step, so they need no check. */
static throng_status loaded(void *module, throng_error *error)
{
    bands *self = module;
    self->is_retuned = true;
    FOR_EACH_LIVING(slot, self->roster.ids)
        if (!band_member_at(self, slot)->temper)
            set_add(&self->newcomers, slot);
    FOR_EACH_GROUP(number, &self->roster)
        if (!is_sound(self, number))
            return fail(error, THRONG_BAD_INPUT, "band %u is in a state that no band can be in", number);
    return THRONG_OK;
}

static throng_status create(groups *all, throng_error *error)
{
    static const ledger_hooks hooks = {reserve, spawned, written, despawning, loaded, ROSTER_HOOKS};
    all->bands = calloc(1, sizeof(bands));
    if (!all->bands)
        return fail_no_memory(error);
    all->bands->all = all;
    all->bands->roster = (roster){{"bands", sizeof(band_member), &hooks, .module = all->bands},
                                  &all->around->agents->ids,
                                  .group_size = sizeof(band)};
    return THRONG_OK;
}

static void destroy(groups *all)
{
    if (!all->bands)
        return;
    roster_destroy(&all->bands->roster);
    set_destroy(&all->bands->newcomers);
    set_destroy(&all->bands->loose);
    free(all->bands);
}

/* Gives whether the kind forms bands. The kinds before it have been read. */
static bool read_kind(bands *self, const throng_scene *scene, uint32_t kind)
{
    band_settings *own = &self->settings[kind];
    scene_read(scene, &band_knobs, kind, own);
    own->leave_distance = fmax(own->leave_distance, own->radius);
    self->hostile[kind] = groups_relationship_bits(&own->hostile);
    uint32_t first = 0;
    while (strcmp(self->settings[first].faction, own->faction) != 0)
        first++;
    self->factions[kind] = own->faction[0] ? first : NO_ENTRY;
    self->radii[kind] = (float)own->radius;
    self->help_ranges[kind] = (float)own->help_range;
    return own->faction[0];
}

static throng_status add_columns(ledger *seats, column_table *columns, throng_error *error)
{
    static const char *const roles[] = {"none", "member", "leader", "runner", "routed"};
    const uint32_t category = COLUMN_READABLE | COLUMN_CATEGORY;
    const column added[] = {
        {"band", THRONG_U32, category, .offset = offsetof(seat, group)},
        {"band_role", THRONG_U32, category, .labels = roles, .label_count = COUNT_OF(roles),
         .offset = offsetof(band_member, role)},
        {"courage", THRONG_F32, COLUMN_READABLE, .offset = offsetof(band_member, traits[TRAIT_COURAGE])},
        {"aggression", THRONG_F32, COLUMN_READABLE,
         .offset = offsetof(band_member, traits[TRAIT_AGGRESSION])},
        {"patience", THRONG_F32, COLUMN_READABLE, .offset = offsetof(band_member, traits[TRAIT_PATIENCE])},
        {"loyalty", THRONG_F32, COLUMN_READABLE, .offset = offsetof(band_member, traits[TRAIT_LOYALTY])},
    };
    columns_add_ledger(columns, seats);
    for (size_t i = 0; i < COUNT_OF(added); i++) {
        column row = added[i];
        row.ledger = seats;
        TRY(columns_add(columns, &row, error));
    }
    return THRONG_OK;
}

static throng_status configure(groups *all, const throng_scene *scene, column_table *columns,
                               throng_error *error)
{
    bands *self = all->bands;
    band_timing timing;
    scene_read(scene, &band_timing_knobs, 0, &timing);
    self->grouping_steps = groups_period(all, timing.grouping_interval);
    self->turn_steps = groups_period(all, timing.turn_interval);
    self->kind_count = throng_scene_kind_count(scene);
    self->is_retuned = true;
    bool is_used = false;
    for (uint32_t kind = 0; kind < self->kind_count; kind++)
        is_used |= read_kind(self, scene, kind);
    return is_used ? add_columns(&self->roster.seats, columns, error) : THRONG_OK;
}

static bool is_active(const groups *all)
{
    return all->bands && roster_is_open(&all->bands->roster);
}

/* The set may still hold slots whose agents have gone, or have been replaced by a load. */
static void greet_newcomers(bands *self)
{
    const id_table *ids = self->roster.ids;
    FOR_EACH_NUMBER(slot, &self->newcomers)
        if (slot < ids->slots && ids->records[slot] & RECORD_ALIVE && !band_member_at(self, slot)->temper)
            bands_draw_temper(self, slot);
    set_clear(&self->newcomers);
}

static throng_status take_turn(void *module, uint32_t number, throng_error *error)
{
    TRY(band_elect(module, number, error));
    band_watch(module, number);
    return THRONG_OK;
}

static throng_status step(groups *all, throng_error *error)
{
    bands *self = all->bands;
    if (self->newcomers.count > 0)
        greet_newcomers(self);
    if (self->is_retuned)
        FOR_EACH_LIVING(slot, self->roster.ids)
            follow_kind(self, slot);
    self->is_retuned = false;
    TRY(bands_take_blows(self, error));
    TRY(bands_regroup(self, error));
    const uint32_t phase = (uint32_t)(bands_now(self) % self->turn_steps);
    TRY(groups_take_turns(all, &self->roster, phase, self->turn_steps, take_turn, error));
    if (phase == 0)
        bands_send_runners(self);
    return THRONG_OK;
}

const group_sort band_sort = {create, destroy, configure, is_active, step};

/* Keeps agents in the squads of their names, and orders the squads' step. */
#include "groups/squads.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include "base/memory.h"
#include "base/text.h"
#include "config/scene.h"

enum { ALERT_WORDS = sizeof(raised_alert) / sizeof(uint32_t) };

_Static_assert(sizeof(squad_member) == 72 && ALERT_WORDS == 8, "no padding");

static void leave_squad(void *module, uint32_t slot)
{
    squads *self = module;
    squad_member *member = squad_member_at(self, slot);
    if (member->seat.group == NO_GROUP)
        return;
    squads_discharge(self, slot);
    if (squad_of(self, slot)->head.size == 1)
        squad_names_remove(self, member->seat.group);
    roster_leave(&self->roster, slot);
    *member =
        (squad_member){.flags = member->flags & SQUAD_ASSIGNED, .announced_role = member->announced_role};
}

static void move_to_squad(squads *self, uint32_t slot, const char *name)
{
    const squad *own = squad_of(self, slot);
    if (strcmp(own ? own->name : "", name) == 0 || (!own && ids_is_corpse(self->roster.ids, slot)))
        return;
    leave_squad(self, slot);
    if (!name[0])
        return;
    const uint32_t number = squad_named(self, name);
    if (number == NO_GROUP) {
        const uint32_t founded = roster_found(&self->roster, slot);
        memcpy(squad_at(self, founded)->name, name, strlen(name));
        squad_names_add(self, founded);
    } else {
        roster_join(&self->roster, slot, number);
    }
    squads_enrol(self, slot);
}

static void follow_kind(void *module, uint32_t slot)
{
    squads *self = module;
    const squad_member *member = squad_member_at(self, slot);
    const squad_rules *rules = squad_rules_of(self, slot);
    if (!(member->flags & SQUAD_ASSIGNED))
        move_to_squad(self, slot, rules->name);
    const bool keeps_claim = member->flags & SQUAD_CLAIMED && rules->eligible >> member->role & 1;
    if (squad_of(self, slot) && !keeps_claim)
        squads_release(self, slot);
}

/* The mind is woken if the agent's squad or role has changed. */
static void reassign(squads *self, uint32_t slot, const char *name)
{
    const squad_member *member = squad_member_at(self, slot);
    const uint32_t before = member->seat.group, role = member->role;
    if (name)
        move_to_squad(self, slot, name);
    follow_kind(self, slot);
    if (member->seat.group != before || member->role != role)
        groups_wake(self->all, slot);
}

void squads_assign(squads *self, uint32_t slot, const char *name)
{
    squad_member *member = squad_member_at(self, slot);
    member->flags = name ? member->flags | SQUAD_ASSIGNED : member->flags & ~(uint32_t)SQUAD_ASSIGNED;
    reassign(self, slot, name);
}

void squads_commit(squads *self)
{
    if (roster_is_open(&self->roster))
        FOR_EACH_LIVING(slot, self->roster.ids)
            reassign(self, slot, NULL);
}

static void written(void *module, uint32_t slot, const column *changed)
{
    (void)changed;
    follow_kind(module, slot);
}

static throng_status reserve(void *module, uint32_t capacity, throng_error *error)
{
    squads *self = module;
    number_set *const sets[] = {&self->senders,   &self->claimers, &self->recast,
                                &self->unsettled, &self->prompted, &self->speaking};
    for (size_t i = 0; i < COUNT_OF(sets); i++)
        TRY(set_reserve(sets[i], capacity + 1, error));
    TRY(roster_reserve(self, capacity, error));
    return squad_names_reserve(self, capacity, error);
}

static void clear(void *module)
{
    squads *self = module;
    roster_clear(self);
    squad_names_rebuild(self);
    self->alert_count = 0;
}

static uint64_t hash(const void *module)
{
    const squads *self = module;
    return XXH3_64bits_withSeed(self->alerts, self->alert_count * sizeof *self->alerts, roster_hash(self));
}

static void save(const void *module, byte_writer *out)
{
    const squads *self = module;
    roster_save(self, out);
    bytes_put_u32(out, self->alert_count);
    for (uint32_t i = 0; i < self->alert_count; i++)
        bytes_put_words(out, &self->alerts[i], ALERT_WORDS);
}

static bool alert_is_sound(const squad_alert *alert)
{
    return alert->threat <= THRONG_THREAT_HIGH && groups_point_is_sound(alert->point);
}

static throng_status load(void *module, byte_reader *in, throng_error *error)
{
    squads *self = module;
    clear(self);
    TRY(roster_load(self, in, error));
    for (uint32_t left = bytes_get_u32(in); left > 0; left--) {
        raised_alert alert = {0};
        bytes_get_words(in, &alert, ALERT_WORDS);
        TRY(bytes_check(in, error));
        if (!alert_is_sound(&alert.about) || is_actor(alert.receiver))
            return fail(error, THRONG_BAD_INPUT, "a squad's alert is one that no step could have raised");
        TRY(GROW_ARRAY(self->alerts, self->alert_room, (uint64_t)self->alert_count + 1, error));
        self->alerts[self->alert_count++] = alert;
    }
    return bytes_check(in, error);
}

static bool member_is_sound(const squad_member *member)
{
    const bool is_idle = !(member->flags & ~(uint32_t)SQUAD_ASSIGNED) && !member->role;
    return member->role < THRONG_ROLES && member->announced_role < THRONG_ROLES &&
           alert_is_sound(&member->broadcast) && (member->seat.group != NO_GROUP || is_idle);
}

static bool squad_is_sound(const squads *self, uint32_t number)
{
    const squad *one = squad_at(self, number);
    squad counted = {0};
    FOR_EACH_MEMBER(slot, &self->roster, number) {
        counted.holders[squad_member_at(self, slot)->role]++;
        counted.engaged += (squad_member_at(self, slot)->flags & SQUAD_ENGAGED) != 0;
    }
    return counted.engaged == one->engaged &&
           memcmp(counted.holders, one->holders, sizeof one->holders) == 0 && one->name[0] &&
           squad_name_check("", one->name, NULL) == THRONG_OK && squad_named(self, one->name) == NO_GROUP;
}

static throng_status loaded(void *module, throng_error *error)
{
    squads *self = module;
    FOR_EACH_LIVING(slot, self->roster.ids) {
        if (!member_is_sound(squad_member_at(self, slot)))
            return fail(error, THRONG_BAD_INPUT, "the agent in slot %u does not fit its squad", slot);
        set_add(&self->senders, slot);
        set_add(&self->claimers, slot);
        set_add(&self->recast, slot);
    }
    FOR_EACH_GROUP(number, &self->roster) {
        if (!squad_is_sound(self, number))
            return fail(error, THRONG_BAD_INPUT, "squad %u is in a state that no squad can be in", number);
        squad_names_add(self, number);
        set_add(&self->unsettled, number);
    }
    return THRONG_OK;
}

static throng_status create(groups *all, throng_error *error)
{
    static const ledger_hooks hooks = {
        reserve, follow_kind, written,      leave_squad,  loaded,
        clear,   hash,        .save = save, .load = load, .bytes = roster_bytes};
    all->squads = calloc(1, sizeof *all->squads);
    if (!all->squads)
        return fail_no_memory(error);
    *all->squads =
        (squads){.roster = {.seats = {"squads", sizeof(squad_member), &hooks, .module = all->squads},
                            .ids = &all->around->agents->ids,
                            .group_size = sizeof(squad)},
                 .all = all};
    return THRONG_OK;
}

static void destroy(groups *all)
{
    squads *self = all->squads;
    if (!self)
        return;
    roster_destroy(&self->roster);
    free(self->alerts);
    free(self->buckets);
    free(self->next_named);
    set_destroy(&self->senders);
    set_destroy(&self->claimers);
    set_destroy(&self->recast);
    set_destroy(&self->unsettled);
    set_destroy(&self->prompted);
    set_destroy(&self->speaking);
    earshot_destroy(&self->voices);
    free(self->messages);
    free(self);
}

static throng_status read_rules(squads *self, const throng_scene *scene, uint32_t kind, throng_error *error)
{
    squad_settings own;
    scene_read(scene, &squad_knobs, kind, &own);
    char path[3 * NAME_SIZE];
    text_format(path, sizeof path, "kinds.%s.squad.name", throng_scene_kind_name(scene, kind));
    TRY(squad_name_check(path, own.name, error));
    squad_rules *rules = &self->rules[kind];
    *rules = (squad_rules){.shares_at = THRONG_AWARENESS_DETECTED + own.shares_when,
                           .range = (float)own.range,
                           .least_threat = own.least_threat,
                           .most_heard = own.most_heard,
                           .eligible = own.eligible.count > 0 || own.fixed_role ? 0 : UINT32_MAX,
                           .fixed_role = own.fixed_role,
                           .hostile = groups_relationship_bits(&own.hostile),
                           .review_steps = groups_period(self->all, own.review_interval),
                           .debounce = groups_steps_in(self->all, own.debounce)};
    memcpy(rules->name, own.name, strlen(own.name));
    for (uint32_t i = 0; i < own.eligible.count && !own.fixed_role; i++)
        rules->eligible |= 2U << own.eligible.items[i].index;
    return THRONG_OK;
}

static throng_status configure(groups *all, const throng_scene *scene, column_table *columns,
                               throng_error *error)
{
    squads *self = all->squads;
    uint32_t is_used = 0;
    scene_read(scene, &squad_switch_knobs, 0, &is_used);
    for (uint32_t kind = 0; kind < throng_scene_kind_count(scene); kind++) {
        TRY(read_rules(self, scene, kind, error));
        is_used |= self->rules[kind].name[0] != 0;
    }
    if (!is_used)
        return THRONG_OK;
    column shown = {"squad", THRONG_U32, COLUMN_READABLE | COLUMN_CATEGORY, .ledger = &self->roster.seats,
                    .offset = offsetof(seat, group)};
    columns_add_ledger(columns, shown.ledger);
    TRY(columns_add(columns, &shown, error));
    text_format(shown.name, sizeof shown.name, "squad_role");
    shown.labels = squad_role_names;
    shown.label_count = THRONG_ROLES;
    shown.offset = offsetof(squad_member, role);
    return columns_add(columns, &shown, error);
}

static bool is_active(const groups *all)
{
    return all->squads && roster_is_open(&all->squads->roster);
}

static throng_status step(groups *all, throng_error *error)
{
    const blow_list *fatal = &all->around->health->fatal;
    for (const throng_blow *blow = fatal->items; fatal->count && blow < fatal->items + fatal->count; blow++)
        if (!is_actor(blow->victim))
            leave_squad(all->squads, slot_of_id(blow->victim));
    TRY(squads_spread_news(all->squads, error));
    return squads_keep_roles(all->squads, error);
}

const group_sort squad_sort = {create, destroy, configure, is_active, step};

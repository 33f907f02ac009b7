/* Keeps agents in packs from spawn to death, and orders the director's step. */
#include "groups/packs.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "config/scene.h"

enum { NEWS_AHEAD = 8 };

static const char *const role_names[] = {"none",    "wandering", "rallying", "hunting",
                                         "fleeing", "waiting",   "caller"};

_Static_assert(offsetof(pack, target) == offsetof(pack, arrived) + sizeof(uint32_t), "no padding");

const char *throng_pack_mode_name(uint32_t mode)
{
    return mode < THRONG_PACK_MODES ? role_names[1 + mode] : NULL;
}

const char *throng_pack_stage_name(uint32_t stage)
{
    static const char *const names[] = {"idle", "choosing", "spreading", "travelling", "resting"};
    return stage < COUNT_OF(names) ? names[stage] : NULL;
}

static bool is_restless(const packs *self, const pack *one)
{
    return one->stage == THRONG_PACK_CHOOSING || one->stage == THRONG_PACK_SPREADING || one->next_answer ||
           pack_is_calling(self, one) || pack_has_wave(self, one);
}

static void leave_pack(packs *self, uint32_t slot)
{
    pack *own = pack_of(self, slot);
    set_remove(&self->newcomers, slot);
    if (!own)
        return;
    packs_interrupt_call(self, slot, 0, NULL);
    if (own->caller == slot + 1) {
        own->caller = 0;
        own->may_call = true;
    }
    roster_leave(&self->roster, slot);
    *pack_member_at(self, slot) = (pack_member){0};
}

static uint32_t breed_of(const packs *self, uint32_t slot)
{
    const id_table *ids = self->roster.ids;
    return ids_is_corpse(ids, slot) ? NO_ENTRY : self->breeds[ids_kind(ids, slot)];
}

/* Unless the agent is in a pack of its breed, the next step gives it one. */
static void review_member(void *module, uint32_t slot)
{
    packs *self = module;
    const pack *own = pack_of(self, slot);
    if (own && own->kind == breed_of(self, slot))
        return;
    leave_pack(self, slot);
    if (breed_of(self, slot) != NO_ENTRY)
        set_add(&self->newcomers, slot);
}

static void written(void *module, uint32_t slot, const column *changed)
{
    (void)changed;
    review_member(module, slot);
}

static void despawning(void *module, uint32_t slot)
{
    leave_pack(module, slot);
}

static throng_status reserve(void *module, uint32_t capacity, throng_error *error)
{
    packs *self = module;
    TRY(set_reserve(&self->restless, capacity + 1, error));
    TRY(set_reserve(&self->newcomers, capacity, error));
    TRY(set_reserve(&self->alerted, capacity + 1, error));
    TRY(vicinity_reserve(&self->all->nearby, capacity, error));
    return roster_reserve(self, capacity, error);
}

static bool is_sound(const packs *self, uint32_t number)
{
    const pack *one = pack_at(self, number);
    bool sound = one->kind < self->kind_count && one->mode < THRONG_PACK_MODES &&
                 one->stage < THRONG_PACK_STAGES && one->head.size <= THRONG_MAX_PACK_SIZE &&
                 groups_point_is_sound(one->centre) && groups_point_is_sound(one->middle) &&
                 groups_point_is_sound(one->goal) && groups_point_is_sound(one->muster) &&
                 groups_point_is_sound(one->target_point) && groups_point_is_sound(one->call_point);
    uint32_t callers = 0;
    FOR_EACH_MEMBER(slot, &self->roster, number) {
        const pack_member *member = pack_member_at(self, slot);
        const bool is_caller = one->caller == slot + 1;
        callers += is_caller;
        sound &=
            groups_point_is_sound(member->berth) && is_caller == ((member->flags & PACK_CALLER_FLAGS) != 0);
    }
    return sound && callers == (one->caller != 0);
}

static throng_status loaded(void *module, throng_error *error)
{
    packs *self = module;
    FOR_EACH_LIVING(slot, self->roster.ids)
        if (!pack_of(self, slot) && pack_flags_of(self, slot))
            return fail(error, THRONG_BAD_INPUT, "the agent in slot %u has a pack's flags and no pack", slot);
    FOR_EACH_GROUP(number, &self->roster) {
        if (!is_sound(self, number))
            return fail(error, THRONG_BAD_INPUT, "pack %u is in a state that no pack can be in", number);
        set_add(&self->restless, number);
    }
    return THRONG_OK;
}

static throng_status create(groups *all, throng_error *error)
{
    static const ledger_hooks hooks = {reserve, review_member, written, despawning, loaded, ROSTER_HOOKS};
    packs *self = all->packs = calloc(1, sizeof *self);
    if (!self)
        return fail_no_memory(error);
    self->all = all;
    self->roster = (roster){{"packs", sizeof(pack_member), &hooks, .module = self},
                            &all->around->agents->ids,
                            .group_size = sizeof(pack)};
    return THRONG_OK;
}

static void destroy(groups *all)
{
    if (!all->packs)
        return;
    roster_destroy(&all->packs->roster);
    set_destroy(&all->packs->restless);
    set_destroy(&all->packs->newcomers);
    set_destroy(&all->packs->alerted);
    free(all->packs);
}

static void read_kind(packs *self, const throng_scene *scene, uint32_t kind)
{
    pack_settings *own = &self->settings[kind];
    scene_read(scene, &pack_knobs, kind, own);
    self->hostile[kind] = groups_relationship_bits(&own->hostile);
    own->hostile = (knob_names){0};
    own->with = own->with == NO_ENTRY ? kind : own->with;
    own->wave_end = fmax(own->wave_end, own->wave_start);
    own->flee_slot_query = own->flee_slot_query == NO_ENTRY ? own->slot_query : own->flee_slot_query;
    self->merge_distances[kind] = (float)own->merge_distance;
    if (own->size_limit > 0 && own->with == kind)
        self->greatest_wave = fmaxf(self->greatest_wave, (float)own->wave_end);
}

static throng_status find_breed(packs *self, const throng_scene *scene, uint32_t kind, throng_error *error)
{
    const uint32_t breed = self->settings[kind].with;
    const pack_settings *rules = &self->settings[breed];
    if (breed != kind && (rules->size_limit == 0 || rules->with != breed))
        return fail(error, THRONG_BAD_INPUT,
                    "kinds.%s.pack.with: '%s' forms no packs of its own; name a kind that has a "
                    "pack.size_limit and no pack.with",
                    throng_scene_kind_name(scene, kind), throng_scene_kind_name(scene, breed));
    self->breeds[kind] = rules->size_limit > 0 ? breed : NO_ENTRY;
    return THRONG_OK;
}

static throng_status configure(groups *all, const throng_scene *scene, column_table *columns,
                               throng_error *error)
{
    packs *self = all->packs;
    director_settings director;
    scene_read(scene, &director_knobs, 0, &director);
    self->turn_steps = groups_period(all, director.turn_interval);
    self->merge_steps = groups_period(all, director.merge_interval);
    self->greatest_wave = 0;
    self->kind_count = throng_scene_kind_count(scene);
    self->is_rebred = true;
    for (uint32_t kind = 0; kind < self->kind_count; kind++)
        read_kind(self, scene, kind);
    bool is_used = false;
    for (uint32_t kind = 0; kind < self->kind_count; kind++) {
        TRY(find_breed(self, scene, kind, error));
        is_used |= self->breeds[kind] != NO_ENTRY;
    }
    if (!is_used)
        return THRONG_OK;
    ledger *seats = &self->roster.seats;
    const uint32_t shown = COLUMN_READABLE | COLUMN_CATEGORY;
    const column number = {"pack", THRONG_U32, shown, .ledger = seats, .offset = offsetof(seat, group)};
    const column role = {"pack_role",
                         THRONG_U32,
                         shown,
                         .labels = role_names,
                         .label_count = COUNT_OF(role_names),
                         .ledger = seats,
                         .offset = offsetof(pack_member, role)};
    columns_add_ledger(columns, seats);
    TRY(columns_add(columns, &number, error));
    return columns_add(columns, &role, error);
}

static bool is_active(const groups *all)
{
    return all->packs && roster_is_open(&all->packs->roster);
}

/* The knobs may have changed who joins which packs, and how long a wave stays. */
static void follow_knobs(packs *self)
{
    self->is_rebred = false;
    set_clear(&self->newcomers);
    FOR_EACH_LIVING(slot, self->roster.ids) {
        const uint32_t before = roster_group_of(&self->roster, slot);
        review_member(self, slot);
        if (roster_group_of(&self->roster, slot) != before)
            groups_wake(self->all, slot);
    }
    FOR_EACH_GROUP(number, &self->roster)
        set_add(&self->restless, number);
}

/* Each founds a pack of one, and those that begin together set out at different times. If a pass is under way
 * it merges at once and frees the number, so a crowd that spawns together never has a pack for each agent. */
static throng_status seat_newcomers(packs *self, bool merges, throng_error *error)
{
    if (self->newcomers.count == 0)
        return THRONG_OK;
    FOR_EACH_NUMBER(slot, &self->newcomers) {
        const uint32_t number = roster_found(&self->roster, slot);
        pack *made = pack_at(self, number);
        random_stream dice = random_keyed(self->all->around->space->seed, RANDOM_PACK_START,
                                          ids_of_slot(self->roster.ids, slot));
        made->kind = breed_of(self, slot);
        made->stage_ends = packs_after(self, random_fraction(&dice) * pack_settings_of(self, made)->rest);
        pack_set_flags(self, slot, 0);
        pack_survey(self, number);
        if (merges)
            TRY(pack_merge(self, number, error));
    }
    set_clear(&self->newcomers);
    return THRONG_OK;
}

static throng_status take_blows(packs *self, throng_error *error)
{
    const blow_list *landed = &self->all->around->health->landed, *fatal = &self->all->around->health->fatal;
    for (uint32_t i = 0; i < landed->count; i++) {
        const throng_blow *blow = &landed->items[i];
        if (!is_actor(blow->victim) && blow->amount > 0)
            TRY(packs_interrupt_call(self, slot_of_id(blow->victim), blow->instigator, error));
    }
    for (uint32_t i = 0; i < fatal->count; i++)
        if (!is_actor(fatal->items[i].victim))
            leave_pack(self, slot_of_id(fatal->items[i].victim));
    return THRONG_OK;
}

/* A hunt that is under way needs no more than its turns, so a fight's news costs little. */
static void take_news(packs *self)
{
    const uint32_t alarming = NEWS_SEEN | NEWS_DAMAGED | NEWS_SUSPECTED | NEWS_DETECTED | NEWS_TRACKED;
    uint32_t count = 0;
    for (const news *item = beliefs_news(self->all->around->beliefs, &count); count > 0; count--, item++) {
        PREFETCH(pack_member_at(self, item[count > NEWS_AHEAD ? NEWS_AHEAD : 0].slot));
        const pack *own = pack_of(self, item->slot);
        if (!own)
            continue;
        const bool hunts = own->mode == THRONG_PACK_HUNTING;
        if ((item->what & alarming && (!hunts || own->may_call)) ||
            (hunts && !figure_is_alive(self->all->around->actors, own->target)))
            set_add(&self->alerted, roster_group_of(&self->roster, item->slot));
    }
}

static throng_status take_turn(void *module, uint32_t number, throng_error *error)
{
    packs *self = module;
    set_remove(&self->alerted, number);
    pack_survey(self, number);
    TRY(pack_watch(self, number, error));
    TRY(pack_listen(self, number, error));
    pack_travel(self, number);
    return THRONG_OK;
}

static throng_status take_turns(packs *self, throng_error *error)
{
    TRY(groups_take_turns(self->all, &self->roster, (uint32_t)(packs_now(self) % self->turn_steps),
                          self->turn_steps, take_turn, error));
    FOR_EACH_NUMBER(number, &self->alerted)
        if (roster_size(&self->roster, number) > 0)
            TRY(pack_watch(self, number, error));
    set_clear(&self->alerted);
    return THRONG_OK;
}

static throng_status attend_to_restless(packs *self, throng_error *error)
{
    FOR_EACH_NUMBER(number, &self->restless) {
        if (roster_size(&self->roster, number) > 0) {
            TRY(pack_keep_calling(self, number, error));
            TRY(pack_ask(self, number, error));
        }
        if (roster_size(&self->roster, number) == 0 || !is_restless(self, pack_at(self, number)))
            set_remove(&self->restless, number);
    }
    return THRONG_OK;
}

static throng_status step(groups *all, throng_error *error)
{
    packs *self = all->packs;
    TRY(take_blows(self, error));
    if (self->is_rebred)
        follow_knobs(self);
    const bool merges = packs_now(self) % self->merge_steps == 0;
    if (merges)
        TRY(packs_merge(self, error));
    TRY(seat_newcomers(self, merges, error));
    take_news(self);
    packs_gather_waves(self);
    TRY(take_turns(self, error));
    return attend_to_restless(self, error);
}

const group_sort pack_sort = {create, destroy, configure, is_active, step};

/* Resolves the kinds' lists of names into a table, and keeps single agents' overrides. */
#include "senses/relationships.h"

#include <string.h>

#include "base/spelling.h"
#include "config/scene.h"
#include "config/statement.h"
#include "store/actor_knobs.h"

enum { NO_RULE = THRONG_RELATIONSHIPS, MOST_LISTED = 64 };

typedef struct overrides {
    uint32_t words[OVERRIDE_WORDS];
} overrides;

_Static_assert(2 * OVERRIDE_WORDS == THRONG_MAX_OVERRIDES &&
                   THRONG_MAX_ACTORS << OVERRIDE_SHIFT <= UINT16_MAX,
               "an override is half a word");

void relationships_destroy(relationships *self)
{
    table_destroy(&self->regard);
    ledger_close(&self->overrides);
}

static bool is_listed(const knob_names *list, const char *name)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].text, name) == 0)
            return true;
    return false;
}

static uint32_t rule_for(const sense_settings *own, const char *name)
{
    uint32_t relationship = 0;
    while (relationship < NO_RULE && !is_listed(&own->listed[relationship], name))
        relationship++;
    return relationship;
}

/* A rule for a kind covers those that extend it, but not for one of them looking at its own. */
static uint32_t resolve(const relationships *self, uint32_t kind, const char *name, uint32_t other,
                        const char *team)
{
    const sense_settings *own = &self->settings[kind];
    uint32_t rule = rule_for(own, name);
    for (uint32_t cover = other; rule == NO_RULE && cover < self->kind_count; cover = self->parents[cover]) {
        rule = rule_for(own, self->kind_names[cover]);
        rule = rule == NO_RULE && other == kind ? THRONG_RELATIONSHIP_TEAMMATE : rule;
    }
    if (!team[0] && other < self->kind_count)
        team = self->settings[other].team;
    rule = rule == NO_RULE ? rule_for(own, team) : rule;
    if (rule != NO_RULE)
        return rule;
    return team[0] && strcmp(team, own->team) == 0 ? THRONG_RELATIONSHIP_TEAMMATE : own->fallback;
}

static const char *nearer_name(const char *word, const char *best, const char *other)
{
    return other[0] ? nearest_name(word, (const char *[]){best, other}, 2) : best;
}

/* Of all the names that a rule may use. The search ends at the word itself. */
static const char *nearest_known(const relationships *self, const throng_scene *scene,
                                 const knob_names *later, const char *word)
{
    const char *best = self->kind_names[0];
    uint32_t entry = 0;
    if (is_listed(later, word) || scene_find_entry(scene, &actor_collection, word, &entry, NULL) == THRONG_OK)
        return word;
    for (uint32_t kind = 0; kind < self->kind_count; kind++) {
        if (strcmp(word, self->kind_names[kind]) == 0 || strcmp(word, self->settings[kind].team) == 0)
            return word;
        best = nearer_name(word, nearer_name(word, best, self->kind_names[kind]), self->settings[kind].team);
    }
    for (entry = 0; entry < scene_entry_count(scene, &actor_collection); entry++) {
        actor_settings other;
        scene_read(scene, &actor_knobs, entry, &other);
        if (strcmp(word, other.def.team) == 0)
            return word;
        best = nearer_name(word, best, scene_entry_name(scene, &actor_collection, entry));
        best = nearer_name(word, best, other.def.team);
    }
    return best;
}

static throng_status check_list(const relationships *self, const throng_scene *scene, const knob_names *later,
                                const sense_settings *own, uint32_t relationship, throng_error *error)
{
    const knob_names *list = &own->listed[relationship];
    if (list->count > MOST_LISTED)
        return fail(error, THRONG_BAD_INPUT, "the list is over the limit of %d names; use a team",
                    MOST_LISTED);
    for (uint32_t i = 0; i < list->count; i++) {
        const char *name = list->items[i].text, *nearest = nearest_known(self, scene, later, name);
        if (nearest != name)
            return fail(error, THRONG_BAD_INPUT,
                        "no kind, team or actor is named '%s'; the nearest is '%s'. If a program will add "
                        "it, list it "
                        "in senses.later_names",
                        name, nearest);
        if (rule_for(own, name) != relationship)
            return fail(error, THRONG_BAD_INPUT, "'%s' is in relationships.%s too; take it out of one", name,
                        throng_relationship_name(rule_for(own, name)));
    }
    return THRONG_OK;
}

static throng_status check_kind(const relationships *self, const throng_scene *scene, const knob_names *later,
                                uint32_t kind, throng_error *error)
{
    const sense_settings *own = &self->settings[kind];
    char path[4 * NAME_SIZE];
    text_format(path, sizeof path, "kinds.%s.team", self->kind_names[kind]);
    if (own->team[0] && check_name(own->team, strlen(own->team), error) != THRONG_OK)
        return scene_blame(scene, path, error);
    for (uint32_t relationship = 0; relationship < THRONG_RELATIONSHIPS; relationship++) {
        text_format(path, sizeof path, "kinds.%s.relationships.%s", self->kind_names[kind],
                    throng_relationship_name(relationship));
        if (check_list(self, scene, later, own, relationship, error) != THRONG_OK)
            return scene_blame(scene, path, error);
    }
    return THRONG_OK;
}

static overrides *overrides_of(const relationships *self, uint32_t slot)
{
    return ledger_row(&self->overrides, slot);
}

static uint32_t override_at(const overrides *row, uint32_t place)
{
    return row->words[place / 2] >> (place % 2 * 16) & UINT16_MAX;
}

static void set_override(overrides *row, uint32_t place, uint32_t value)
{
    row->words[place / 2] ^= (override_at(row, place) ^ value) << (place % 2 * 16);
}

/* `owner` is one more than an actor's slot, or 0 to find a free place. THRONG_MAX_OVERRIDES if there is none.
 */
static uint32_t find_override(const overrides *row, uint32_t owner)
{
    uint32_t place = 0;
    while (place < THRONG_MAX_OVERRIDES && override_at(row, place) >> OVERRIDE_SHIFT != owner)
        place++;
    return place;
}

static void spawned(void *module, uint32_t slot)
{
    (void)slot;
    ((relationships *)module)->overrides_changed = true;
}

static throng_status loaded(void *module, throng_error *error)
{
    relationships *self = module;
    const actor_list *actors = self->actors;
    FOR_EACH_LIVING(slot, &actors->agents->ids) {
        for (uint32_t place = 0; place < THRONG_MAX_OVERRIDES; place++) {
            const uint32_t value = override_at(overrides_of(self, slot), place),
                           owner = value >> OVERRIDE_SHIFT;
            if (value && (value % RANKS == THRONG_NO_OVERRIDE || owner - 1 >= actors->slots ||
                          !is_actor(actors->items[owner - 1].id) ||
                          find_override(overrides_of(self, slot), owner) != place))
                return fail(error, THRONG_BAD_INPUT, "an agent has an override that no call could have made");
            self->overridden |= value != 0;
        }
    }
    self->overrides_changed = true;
    return THRONG_OK;
}

static const ledger_hooks hooks = {.spawned = spawned, .loaded = loaded};

static void drop_overrides(void *context, uint32_t actor_slot)
{
    relationships *self = context;
    if (!self->active || !self->overridden)
        return;
    FOR_EACH_LIVING(slot, &self->actors->agents->ids)
        relationships_override(self, slot, self->actors->items[actor_slot].id, THRONG_NO_OVERRIDE);
}

static throng_status size_table(relationships *self, throng_error *error)
{
    const size_t bytes = ((size_t)FIRST_ACTOR_CLASS + self->actors->room) * KIND_CLASSES;
    const size_t before = self->regard.bytes;
    if (bytes <= before)
        return THRONG_OK;
    TRY(table_resize(&self->regard, self->actors->agents->device, bytes, error));
    memset((uint8_t *)self->regard.rows + before, THRONG_RELATIONSHIP_UNKNOWN, bytes - before);
    return THRONG_OK;
}

throng_status relationships_configure(relationships *self, const throng_scene *scene, bool has_health,
                                      column_table *columns, throng_error *error)
{
    self->kind_count = throng_scene_kind_count(scene);
    self->active = has_health;
    for (uint32_t kind = 0; kind < self->kind_count; kind++) {
        self->settings[kind] = sense_settings_of(scene, kind);
        text_format(self->kind_names[kind], NAME_SIZE, "%s", throng_scene_kind_name(scene, kind));
        self->parents[kind] = scene_entry_parent(scene, &kind_collection, kind);
        self->active |= self->settings[kind].sight_radius > 0 || self->settings[kind].hearing_range > 0;
    }
    sense_limits limits;
    scene_read(scene, &sense_limit_knobs, 0, &limits);
    for (uint32_t kind = 0; kind < self->kind_count; kind++)
        TRY(check_kind(self, scene, &limits.later_names, kind, error));
    for (uint32_t kind = 0; kind < self->kind_count; kind++)
        for (uint32_t other = 0; other < self->kind_count; other++)
            self->between_kinds[other][kind] = (uint8_t)resolve(self, kind, "", other, "");
    if (!self->active)
        return THRONG_OK;
    TRY(size_table(self, error));
    memcpy(self->regard.rows, self->between_kinds, sizeof self->between_kinds);
    self->regard.changed = true;
    self->actors->removing = drop_overrides;
    self->actors->context = self;
    self->overrides.name = "overrides";
    self->overrides.row_size = sizeof(overrides);
    self->overrides.hooks = &hooks;
    self->overrides.module = self;
    columns_add_ledger(columns, &self->overrides);
    return THRONG_OK;
}

static uint32_t resolve_actor(const relationships *self, uint32_t kind, const actor *one)
{
    return one->overrides[kind] != THRONG_NO_OVERRIDE
               ? one->overrides[kind]
               : resolve(self, kind, one->name, one->def.kind, one->team);
}

throng_status relationships_refresh(relationships *self, throng_error *error)
{
    if (!self->active)
        return THRONG_OK;
    TRY(size_table(self, error));
    FOR_EACH_ACTOR(one, self->actors) {
        uint8_t *row = (uint8_t *)self->regard.rows + (size_t)(FIRST_ACTOR_CLASS + one_slot) * KIND_CLASSES;
        for (uint32_t kind = 0; !one->regarded && kind < self->kind_count; kind++)
            row[kind] = (uint8_t)resolve_actor(self, kind, one);
        self->regard.changed |= !one->regarded;
        one->regarded = true;
    }
    return THRONG_OK;
}

uint32_t relationships_class(const relationships *self, throng_id id)
{
    if (!figure_is_alive(self->actors, id))
        return CLASS_OF_NOBODY;
    return is_actor(id) ? FIRST_ACTOR_CLASS + slot_of_id(id)
                        : ids_kind(&self->actors->agents->ids, slot_of_id(id));
}

uint32_t relationship_of(const relationships *self, uint32_t slot, throng_id other)
{
    const id_table *ids = &self->actors->agents->ids;
    const uint32_t kind = ids_kind(ids, slot);
    if (!is_actor(other))
        return other ? self->between_kinds[ids_kind(ids, slot_of_id(other))][kind]
                     : THRONG_RELATIONSHIP_UNKNOWN;
    if (!self->active)
        return resolve_actor(self, kind, actors_get(self->actors, other));
    const uint32_t place = self->overridden ? find_override(overrides_of(self, slot), slot_of_id(other) + 1)
                                            : THRONG_MAX_OVERRIDES;
    if (place < THRONG_MAX_OVERRIDES)
        return override_at(overrides_of(self, slot), place) % RANKS;
    return (
        (const uint8_t *)self->regard.rows)[(FIRST_ACTOR_CLASS + slot_of_id(other)) * KIND_CLASSES + kind];
}

static uint32_t place_for(const relationships *self, uint32_t slot, throng_id actor_id)
{
    const uint32_t place = find_override(overrides_of(self, slot), slot_of_id(actor_id) + 1);
    return place < THRONG_MAX_OVERRIDES ? place : find_override(overrides_of(self, slot), 0);
}

bool relationships_can_override(const relationships *self, uint32_t slot, throng_id actor_id)
{
    return place_for(self, slot, actor_id) < THRONG_MAX_OVERRIDES;
}

void relationships_override(relationships *self, uint32_t slot, throng_id actor_id, uint32_t relationship)
{
    const uint32_t place = place_for(self, slot, actor_id);
    const uint32_t value =
        relationship == THRONG_NO_OVERRIDE ? 0 : (slot_of_id(actor_id) + 1) << OVERRIDE_SHIFT | relationship;
    if (place == THRONG_MAX_OVERRIDES || override_at(overrides_of(self, slot), place) == value)
        return;
    set_override(overrides_of(self, slot), place, value);
    self->overridden = self->overrides_changed = self->actors->revised = true;
}

/* Adds, poses and moves actors, and keeps those of the scene in step with its knobs. */
#include "store/actors.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

#include <throng/senses.h>

#include "base/memory.h"
#include "config/scene.h"
#include "store/actor_knobs.h"
#include "store/script.h"

/* m/s. An actor that is slower takes no footsteps. */
#define STANDING_SPEED 0.05

void actors_destroy(actor_list *self)
{
    free(self->items);
    free(self->cast.commands);
    free(self->cast.roles);
    free(self->next_cast.commands);
    free(self->next_cast.roles);
}

throng_status place_check(const char *field, const double place[3], throng_error *error)
{
    for (uint32_t axis = 0; axis < 3; axis++)
        if (!(fabs(place[axis]) <= FURTHEST_PLACE))
            return fail(error, THRONG_BAD_INPUT, "%s: %c is %g, which is not within %g of 0", field,
                        "xyz"[axis], place[axis], FURTHEST_PLACE);
    return THRONG_OK;
}

throng_status actor_check_pose(const throng_actor_pose *pose, throng_error *error)
{
    if (pose->stance >= THRONG_STANCES)
        return fail(error, THRONG_BAD_INPUT, "stance: %u is not a THRONG_STANCE_...", pose->stance);
    TRY(place_check("position", pose->position, error));
    return place_check("facing", pose->facing, error);
}

/* Returns false, and leaves the facing, if the way has no length. */
static bool turn_to(actor *self, const double way[3])
{
    const double length = sqrt(way[0] * way[0] + way[1] * way[1] + way[2] * way[2]);
    for (uint32_t axis = 0; length > 0 && axis < 3; axis++)
        self->pose.facing[axis] = way[axis] / length;
    return length > 0;
}

void actor_pose(actor *self, const throng_actor_pose *pose)
{
    const double *from = self->pose.position, *to = pose->position;
    if (!turn_to(self, pose->facing) && !pose->jump)
        turn_to(self, (const double[]){to[0] - from[0], 0, to[2] - from[2]});
    memcpy(self->pose.position, to, sizeof pose->position);
    if (pose->jump)
        memcpy(self->trail, to, sizeof pose->position);
    self->pose.stance = pose->stance;
}

void actors_cap(actor_list *self, actor *capped, double cap)
{
    self->revised |= capped->confidence_cap != cap;
    capped->confidence_cap = cap;
}

void actors_revive(actor_list *self, actor *revived)
{
    self->revised |= revived->health == 0;
    revived->health = revived->def.health;
}

static bool differ(const double one[3], const double other[3])
{
    return one[0] != other[0] || one[1] != other[1] || one[2] != other[2];
}

/* What the caller or the script has changed since stays, unless its own knob has changed. */
static void redefine(actor *self, const throng_actor_def *def)
{
    if (differ(def->position, self->def.position)) {
        memcpy(self->pose.position, def->position, sizeof def->position);
        memcpy(self->trail, def->position, sizeof def->position);
    }
    if (differ(def->facing, self->def.facing))
        turn_to(self, def->facing);
    if (def->confidence_cap != self->def.confidence_cap)
        self->confidence_cap = def->confidence_cap;
    if (def->health != self->def.health)
        self->health = self->def.health > 0 ? self->health / self->def.health * def->health : def->health;
    text_format(self->name, sizeof self->name, "%s", def->name);
    text_format(self->team, sizeof self->team, "%s", def->team);
    self->def = *def;
    self->def.name = self->def.team = NULL;
    self->regarded = false;
}

static actor *take_place(actor_list *self, const throng_actor_def *def)
{
    while (self->first_free < self->slots && is_actor(self->items[self->first_free].id))
        self->first_free++;
    const uint32_t slot = self->first_free;
    const throng_id last = slot < self->slots ? self->items[slot].id & LAST_GENERATION : 0;
    self->slots += slot == self->slots;
    self->count++;
    actor *made = &self->items[slot];
    *made =
        (actor){.id = THRONG_ACTOR_BIT | (throng_id)slot << GENERATION_BITS | (last % LAST_GENERATION + 1),
                .pose.facing = {0, 0, 1}};
    memset(made->overrides, THRONG_NO_OVERRIDE, sizeof made->overrides);
    redefine(made, def);
    return made;
}

static throng_status make_room(actor_list *self, uint32_t total, throng_error *error)
{
    if (total > THRONG_MAX_ACTORS)
        return fail(error, THRONG_BAD_INPUT, "a world is limited to %d actors", THRONG_MAX_ACTORS);
    return GROW_ARRAY(self->items, self->room, total, error);
}

throng_status actors_add(actor_list *self, const throng_actor_def *def, throng_id *id, throng_error *error)
{
    /* The texts may be another actor's, which is about to move. */
    char name[NAME_SIZE], team[NAME_SIZE];
    throng_actor_def own = *def;
    text_format(name, sizeof name, "%s", def->name);
    text_format(team, sizeof team, "%s", def->team);
    own.name = name;
    own.team = team;
    TRY(make_room(self, self->count + 1, error));
    *id = take_place(self, &own)->id;
    return THRONG_OK;
}

void actors_remove(actor_list *self, actor *removed)
{
    const uint32_t slot = slot_of_id(removed->id);
    if (self->removing)
        self->removing(self->context, slot);
    *removed = (actor){.id = removed->id & ~THRONG_ACTOR_BIT};
    self->count--;
    self->first_free = slot < self->first_free ? slot : self->first_free;
}

static actor_settings read_entry(const throng_scene *scene, uint32_t entry)
{
    actor_settings settings = {.def.size = sizeof settings.def};
    scene_read(scene, &actor_knobs, entry, &settings);
    settings.def.name = scene_entry_name(scene, &actor_collection, entry);
    return settings;
}

throng_status actors_configure(actor_list *self, const throng_scene *scene, const column_table *columns,
                               throng_error *error)
{
    const uint32_t entries = scene_entry_count(scene, &actor_collection);
    uint32_t total = entries;
    FOR_EACH_ACTOR(one, self)
        total += !one->of_scene;
    TRY(make_room(self, total, error));
    cast *next = &self->next_cast;
    TRY(GROW_ARRAY(next->roles, next->role_room, entries, error));
    next->command_count = 0;
    for (uint32_t entry = 0; entry < entries; entry++) {
        const actor_settings settings = read_entry(scene, entry);
        if (actor_def_check(&settings.def, THRONG_MAX_KINDS, error) != THRONG_OK)
            return fail(error, THRONG_BAD_INPUT, "actors.%s.%s", settings.def.name, error->message);
        const uint32_t first = next->command_count;
        char path[3 * NAME_SIZE];
        text_format(path, sizeof path, "actors.%s.script", settings.def.name);
        const throng_status status = script_read(next, settings.script, scene, columns, error);
        if (status != THRONG_OK)
            return status == THRONG_BAD_INPUT ? scene_blame(scene, path, error) : status;
        next->roles[entry] = (struct role){first, next->command_count - first, false};
    }
    return THRONG_OK;
}

/* A script that has changed starts again. */
static void fill_role(actor_list *self, actor *one, const actor_settings *settings, struct role *role)
{
    const uint64_t hash = XXH3_64bits(settings->script, strlen(settings->script));
    if (hash != one->script_hash || one->next_command > role->count) {
        one->next_command = 0;
        one->command_time = 0;
    }
    one->script_hash = hash;
    one->commands = role->count ? self->cast.commands + role->first : NULL;
    one->command_count = role->count;
    one->of_scene = role->filled = true;
}

void actors_commit(actor_list *self, const throng_scene *scene)
{
    const cast former = self->cast;
    self->cast = self->next_cast;
    self->next_cast = former;
    self->revised = true;
    FOR_EACH_ACTOR(one, self) {
        uint32_t entry = 0;
        one->regarded = false;
        if (!one->of_scene)
            continue;
        if (scene_find_entry(scene, &actor_collection, one->name, &entry, NULL) != THRONG_OK ||
            self->cast.roles[entry].filled) {
            actors_remove(self, one);
            continue;
        }
        const actor_settings settings = read_entry(scene, entry);
        redefine(one, &settings.def);
        fill_role(self, one, &settings, &self->cast.roles[entry]);
    }
    for (uint32_t entry = 0; entry < scene_entry_count(scene, &actor_collection); entry++) {
        if (self->cast.roles[entry].filled)
            continue;
        const actor_settings settings = read_entry(scene, entry);
        fill_role(self, take_place(self, &settings.def), &settings, &self->cast.roles[entry]);
    }
}

static throng_status take_footstep(actor_list *self, actor *one, double seconds, throng_error *error)
{
    const double *at = one->pose.position, *velocity = one->velocity;
    const double square = velocity[0] * velocity[0] + velocity[1] * velocity[1] + velocity[2] * velocity[2];
    /* The nearest step takes it, and the rest is carried, so that the pace is the same at any step rate. */
    one->footstep_wait -= seconds;
    if (square < STANDING_SPEED * STANDING_SPEED || one->def.clue || one->health == 0) {
        one->footstep_wait = fmax(one->footstep_wait, 0);
        return THRONG_OK;
    }
    if (one->footstep_wait > seconds / 2)
        return THRONG_OK;
    one->footstep_wait =
        (one->footstep_wait > -seconds / 2 ? one->footstep_wait : 0) + one->def.footstep_interval;
    return noises_add(self->noises,
                      &(throng_noise){{at[0], at[1], at[2]}, one->id, one->def.loudness[one->pose.stance]},
                      error);
}

throng_status actors_step(actor_list *self, double seconds, throng_error *error)
{
    FOR_EACH_ACTOR(one, self) {
        if (!one->paused)
            TRY(script_run(self, one, seconds, error));
        for (uint32_t axis = 0; axis < 3; axis++) {
            one->velocity[axis] = (one->pose.position[axis] - one->trail[axis]) / seconds;
            one->trail[axis] = one->pose.position[axis];
        }
        TRY(take_footstep(self, one, seconds, error));
    }
    actors_show_bodies(self);
    return THRONG_OK;
}

void actors_postpone_attacks(actor_list *self)
{
    FOR_EACH_ACTOR(one, self) {
        if (!one->attack)
            continue;
        one->next_command = (uint32_t)(one->attack - one->commands);
        one->attacking = false;
        one->attack = NULL;
    }
}

void actors_show_bodies(actor_list *self)
{
    FOR_EACH_ACTOR(one, self) {
        const double *way = one->pose.facing, level = sqrt(way[0] * way[0] + way[2] * way[2]);
        for (uint32_t axis = 0; axis < 3; axis++) {
            one->body.position[axis] = (float)(one->pose.position[axis] - self->agents->origin[axis]);
            one->body.velocity[axis] = (float)one->velocity[axis];
        }
        one->body.facing[0] = level > 0 ? (float)(way[0] / level) : 0;
        one->body.facing[1] = level > 0 ? (float)(way[2] / level) : 0;
    }
}

throng_event *figure_event(const actor_list *self, uint32_t type, throng_id id)
{
    store *agents = self->agents;
    const actor *one = actors_get(self, id);
    throng_event *event = NULL;
    if (one) {
        event = &agents->events.events[agents->events.count++];
        *event = (throng_event){.agent = id, .tag = one->def.tag, .type = type, .kind = one->def.kind};
    } else {
        event = events_add(&agents->events, type, &agents->ids, slot_of_id(id));
    }
    for (uint32_t axis = 0; axis < 3; axis++)
        event->position[axis] =
            one ? one->pose.position[axis] : agents->origin[axis] + figure_body(self, id)->position[axis];
    return event;
}

/* The actors, and one way to look up a body by its id, be it an actor's or an agent's. */
#ifndef STORE_ACTORS_H
#define STORE_ACTORS_H

#include "base/bytes.h"
#include "config/knob.h"
#include "store/bodies.h"
#include "store/noises.h"

/* `field` is its name in a refusal. */
throng_status place_check(const char *field, const double place[3], throng_error *error);

typedef struct command command;

typedef struct actor {
    throng_id id;         /* without THRONG_ACTOR_BIT while the place is free */
    throng_actor_def def; /* whose texts are NULL, and kept below */
    char name[NAME_SIZE];
    char team[NAME_SIZE];
    throng_actor_pose pose;
    double trail[3]; /* where the last step left it */
    double velocity[3];
    double health;
    double confidence_cap;
    double footstep_wait;                /* s */
    uint8_t overrides[THRONG_MAX_KINDS]; /* how each kind regards it, or THRONG_NO_OVERRIDE */
    bool attacking;
    const command *attack; /* the script's, which may choose its victim; within a step */

    /* For an actor that the scene describes. */
    bool of_scene;
    bool paused;
    const command *commands;
    uint32_t command_count;
    uint32_t next_command;
    double command_time; /* s */
    uint64_t script_hash;

    bool regarded; /* the senses know its name, kind, team and overrides */
    body body;     /* as of the view of the agents' bodies */
} actor;

/* The scene's scripts, end to end, and each entry's part of them. */
typedef struct cast {
    command *commands;
    uint32_t command_count;
    uint32_t command_room;
    struct role {
        uint32_t first;
        uint32_t count;
        bool filled;
    } * roles;
    uint32_t role_room;
} cast;

/* Starts zeroed, but for the first three. */
typedef struct actor_list {
    store *agents;
    const body_view *view;
    noise_list *noises;
    void (*removing)(void *context, uint32_t slot); /* may be NULL */
    void *context;
    actor *items; /* by the slot in their ids */
    uint32_t slots;
    uint32_t room;
    uint32_t count;
    uint32_t first_free; /* none before it is */
    bool revised;        /* beliefs about one of them may need another look; the senses clear it */
    cast cast;
    cast next_cast;
} actor_list;

void actors_destroy(actor_list *self);

/* The first reads and checks the scene's actors against the finished table of columns, and changes none. The
 * second then makes the world's actors follow. */
throng_status actors_configure(actor_list *self, const throng_scene *scene, const column_table *columns,
                               throng_error *error);
void actors_commit(actor_list *self, const throng_scene *scene);

/* Takes a checked definition. */
throng_status actors_add(actor_list *self, const throng_actor_def *def, throng_id *id, throng_error *error);
void actors_remove(actor_list *self, actor *removed);

throng_status actor_check_pose(const throng_actor_pose *pose, throng_error *error);
void actor_pose(actor *self, const throng_actor_pose *pose);
void actors_revive(actor_list *self, actor *revived);
void actors_cap(actor_list *self, actor *capped, double cap);

/* Runs the scripts, and works out velocities and footsteps. */
throng_status actors_step(actor_list *self, double seconds, throng_error *error);

/* After a step that failed, returns each script to an attack that it had begun. No snapshot holds whom such
 * an attack is meant for, and an edit of the scene would free its command. */
void actors_postpone_attacks(actor_list *self);

/* Fills in each one's `body`. */
void actors_show_bodies(actor_list *self);

/* Adds an event about an agent or an actor that is there, at its position, in room that is reserved. */
throng_event *figure_event(const actor_list *self, uint32_t type, throng_id id);

uint64_t actors_hash(const actor_list *self);
void actors_save(const actor_list *self, byte_writer *out);

/* Replaces the actors of a world that is configured with that scene. */
throng_status actors_load(actor_list *self, const throng_scene *scene, byte_reader *in, throng_error *error);

static inline bool is_actor(throng_id id)
{
    return (id & THRONG_ACTOR_BIT) != 0;
}

/* NULL unless the id is a present actor's. */
static inline actor *actors_get(const actor_list *self, throng_id id)
{
    const uint32_t slot = slot_of_id(id);
    return is_actor(id) && slot < self->slots && self->items[slot].id == id ? &self->items[slot] : NULL;
}

#define FOR_EACH_ACTOR(one, list)                                                                            \
    for (uint32_t one##_slot = 0; one##_slot < (list)->slots; one##_slot++)                                  \
        for (actor * (one) = &(list)->items[one##_slot]; (one) && is_actor((one)->id); (one) = NULL)

static inline double actor_height(const actor *self)
{
    return self->pose.stance == THRONG_STANCE_CROUCH ? self->def.crouch_height : self->def.height;
}

/* Agents look at this point over its feet, as they do at a walker's. */
#define EYES_IN_HEIGHT 0.9

/* Whether the id is that of an agent or an actor which is there and not dead. Any id may be asked about. */
static inline bool figure_is_alive(const actor_list *self, throng_id id)
{
    if (!is_actor(id))
        return ids_is_living(&self->agents->ids, id) && !ids_is_corpse(&self->agents->ids, slot_of_id(id));
    const actor *one = actors_get(self, id);
    return one && one->health > 0;
}

/* The body of an agent or an actor that is there, while the view of the bodies is valid. */
static inline const body *figure_body(const actor_list *self, throng_id id)
{
    return is_actor(id) ? &self->items[slot_of_id(id)].body : &self->view->bodies[slot_of_id(id)];
}

#endif
